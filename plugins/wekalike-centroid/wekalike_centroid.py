"""Nearest shrunken centroids: Tibshirani, Hastie, Narasimhan and Chu, PNAS 99 (2002), 6567-6572."""

import numpy as np

from wekalike import Capabilities, Classifier, Header, Instances, Model, hookimpl, option


class CentroidModel(Model):
    """A centroid and a prior for each class. `scales` has each attribute's spread in a class."""

    centroids: np.ndarray
    scales: np.ndarray
    priors: np.ndarray

    def distribution(self, data: Instances) -> np.ndarray:
        rows = data.without_class().values
        distances = [(((rows - each) / self.scales) ** 2).sum(axis=1) for each in self.centroids]
        scores = np.where(self.priors > 0, -np.transpose(distances) / 2, -np.inf)
        odds = self.priors * np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def describe(self, header: Header) -> str:
        useful = np.flatnonzero(np.ptp(self.centroids[self.priors > 0], axis=0))
        names = ", ".join(header.names[header.inputs[j]] for j in useful)
        return f"The centroids differ in: {names or 'nothing'}"


class ShrunkenCentroids(Classifier, name="examples.classifiers.ShrunkenCentroids"):
    """Predict the class with the nearest mean, once the means are drawn towards that of all rows.

    An attribute in which they all meet plays no part, which suits data with very many.
    """

    capabilities = Capabilities(nominal=False, missing=False)
    shrinkage: float = option("-D", "How far to draw, in standard errors.", default=1.0, min=0)

    def build(self, data: Instances) -> CentroidModel:
        rows, counts = data.without_class().values, data.class_counts()
        sizes = np.maximum(counts, 1)[:, None]
        means = (
            np.array([rows[data.class_codes == c].sum(axis=0) for c in range(len(sizes))]) / sizes
        )
        squares = ((rows - means[data.class_codes]) ** 2).sum(axis=0)
        spreads = np.sqrt(squares / max(len(rows) - np.count_nonzero(counts), 1))
        # Adding the median keeps an attribute that hardly varies from deciding everything.
        scales = spreads + (np.median(spreads) if spreads.size else 0) + 1e-12
        reach = self.shrinkage * np.sqrt(1 / sizes - 1 / len(rows)) * scales
        gaps = means - rows.mean(axis=0)
        centroids = rows.mean(axis=0) + np.sign(gaps) * np.maximum(np.abs(gaps) - reach, 0)
        return CentroidModel(centroids, scales, counts / len(rows))


@hookimpl
def wekalike_schemes() -> list[type[Classifier]]:
    return [ShrunkenCentroids]
