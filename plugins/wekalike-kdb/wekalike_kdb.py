"""k-dependence networks: M. Sahami, Learning limited dependence Bayesian classifiers, KDD 1996."""

import numpy as np

from wekalike import Instances, hookimpl, option
from wekalike.classifiers.bayes import BayesNetEstimator, LocalScore, SearchAlgorithm, Structure


class KDependence(SearchAlgorithm, name="examples.search.KDependence"):
    """Give each attribute the class and up to K more informative attributes as parents."""

    k: int = option("-K", "Most parents besides the class.", default=2, min=0)

    def search(self, data: Instances, estimator: BayesNetEstimator) -> Structure:
        # What a parent adds to the ENTROPY score is its mutual information, times the rows.
        score, target = LocalScore(data, "ENTROPY"), data.header.class_column
        order = sorted(data.header.inputs, key=lambda node: score(node) - score(node, [target]))
        parents: list[list[int]] = [[] for _ in data.attributes]
        for place, node in enumerate(order):
            gains = score.with_each(node, [target], order[:place])
            best = np.argsort(-gains, kind="stable")[: self.k]
            parents[node] = [target, *(order[i] for i in best)]
        return Structure(parents)


@hookimpl
def wekalike_schemes() -> list[type[SearchAlgorithm]]:
    return [KDependence]
