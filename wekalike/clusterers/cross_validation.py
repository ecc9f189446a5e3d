"""The log likelihood of rows that a density-based clusterer has not seen."""

from wekalike.clusterers.base import Clusterer
from wekalike.data import Instances, fold_rows
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import report_progress


def cross_validate_density(
    clusterer: Clusterer, data: Instances, folds: int = 10, seed: int = 1
) -> float:
    """The mean log density of each row under the model of the other folds."""
    random, densities = Random(seed), []
    # Weka shuffles twice.
    order = random.permutation(len(data))
    order = order[random.permutation(len(data))]
    for fold in range(max(folds, 1)):
        report_progress("Cross-validating", fold, folds)
        train, test = fold_rows(order, folds, fold, random)
        fitted = clusterer.fit(data.take(train))
        densities += fitted.log_density(data.take(test)).tolist()
        clusterer = clusterer.after(fitted.model)
    return float(ordered_sum(densities)) / len(data)
