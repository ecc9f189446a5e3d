"""The middle and the spread of each cluster's rows. Empty clusters are left out."""

from functools import cached_property

import numpy as np

from wekalike.core import Record
from wekalike.data import Floats, Instances, Ints


class ClusterSummary(Record):
    """One row for each cluster, and one column for each attribute.

    Attributes:
        sizes: The weight of each cluster's rows.
        centres: The mean or median, or the index of the commonest label; NaN for missing.
        deviations: The standard deviations of numeric attributes.
        counts: For each nominal attribute, the weight of each label and then of missing values.
    """

    sizes: Floats
    centres: Floats
    deviations: Floats
    counts: tuple[Floats | None, ...]


class Centres:
    """Finds the centres of any grouping of some rows, adding them up in their order."""

    def __init__(self, data: Instances, medians: bool) -> None:
        self.data, self.medians = data, medians
        self.missing = np.isnan(data.values)
        self.incomplete = set(np.flatnonzero(self.missing.any(axis=0)).tolist())
        self.weighted = data.values * data.weights[:, None]
        self.weighted[self.missing] = 0

    def of(self, clusters: Ints) -> Floats:
        """Shape (clusters that have rows, attributes)."""
        sizes = np.bincount(clusters, self.data.weights).astype(float)

        def centres(j: int) -> Floats:
            if self.data.attributes[j].is_nominal:
                return _modes(self.label_counts(j, clusters))
            return (
                self.middle_values(j, clusters) if self.medians else self.means(j, clusters, sizes)
            )

        columns = [centres(j) for j in range(len(self.data.attributes))]
        return np.array(columns).T[np.bincount(clusters) > 0]

    def known_weights(self, index: int, clusters: Ints) -> Floats:
        weights = np.where(self.missing[:, index], 0, self.data.weights)
        return np.bincount(clusters, weights).astype(float)

    def means(self, index: int, clusters: Ints, sizes: Floats) -> Floats:
        known = self.known_weights(index, clusters) if index in self.incomplete else sizes
        return np.bincount(clusters, self.weighted[:, index]) / np.where(known > 0, known, np.nan)

    def middle_values(self, index: int, clusters: Ints) -> Floats:
        """The medians: unweighted, and with missing values as the largest, as in Weka."""
        rising, sizes = self._rising[index], np.bincount(clusters)
        # Small integers sort in linear time.
        grouped = np.argsort(clusters[rising].astype(np.min_scalar_type(len(sizes))), kind="stable")
        starts = sizes.cumsum() - sizes
        middles = rising[grouped[[starts + (sizes - 1) // 2, starts + sizes // 2]]]
        return np.asarray(self.data.column(index)[middles].sum(axis=0) / 2)

    @cached_property
    def _rising(self) -> Ints:
        return np.argsort(self.data.values.T)

    def deviations(self, index: int, clusters: Ints) -> Floats:
        known = self.known_weights(index, clusters)
        gaps = self.data.column(index) - self.means(index, clusters, known)[clusters]
        with np.errstate(over="ignore"):
            squares = np.where(self.missing[:, index], 0, gaps * gaps * self.data.weights)
        return np.sqrt(np.bincount(clusters, squares) / np.where(known > 1, known - 1, np.nan))

    def label_counts(self, index: int, clusters: Ints) -> Floats:
        labels = len(self.data.attributes[index].labels)
        codes = np.where(self.missing[:, index], labels, self.data.column(index)).astype(np.intp)
        size = (clusters.max() + 1) * (labels + 1)
        counts = np.bincount(clusters * (labels + 1) + codes, self.data.weights, size)
        return counts.reshape(-1, labels + 1).astype(float)

    def summary(self, clusters: Ints) -> ClusterSummary:
        attributes, used = self.data.attributes, np.bincount(clusters) > 0
        deviations, counts = np.full((used.sum(), len(attributes)), np.nan), []
        for j, attribute in enumerate(attributes):
            counts.append(self.label_counts(j, clusters)[used] if attribute.is_nominal else None)
            if not attribute.is_nominal:
                deviations[:, j] = self.deviations(j, clusters)[used]
        sizes = np.bincount(clusters, self.data.weights)[used]
        return ClusterSummary(sizes.astype(float), self.of(clusters), deviations, tuple(counts))


def _modes(counts: Floats) -> Floats:
    commonest = counts.argmax(axis=1)
    return np.where(commonest == counts.shape[1] - 1, np.nan, commonest)
