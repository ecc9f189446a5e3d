"""EM: fit a mixture by expectation and maximisation, and cross-validate its number of clusters."""

import itertools
import math
from typing import Self

import numpy as np

from wekalike.clusterers import _mixture
from wekalike.clusterers.base import Clusterer, ClusterModel, softmax_rows
from wekalike.clusterers.em_model import EMModel
from wekalike.clusterers.em_start import LOG_ROOT_TWO_PI, first_mixture
from wekalike.clusterers.mixture import FilledRows, Mixture
from wekalike.core import Capabilities, Seeded, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Instances, fold_rows
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError, OptionError, warn
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, log, ordered_sum
from wekalike.monitor import checkpoint, report_progress

_FEWEST_ROWS_TO_CHOOSE = 10
_RESTARTS_FOR_EACH_COUNT = 6


class _Collapsed(Exception):
    """A cluster has lost all its weight, or the arithmetic has overflowed."""


class EM(Seeded, Clusterer, name="weka.clusterers.EM"):
    """Give each row a probability for each cluster, by fitting a mixture of distributions.

    Within a cluster the attributes are independent, and numbers are normal. Without -N, clusters
    are added for as long as the cross-validated log likelihood rises.
    """

    capabilities = Capabilities(date=False, no_class=True, weights=True)
    has_density = True

    max_iterations: int = option("-I", "The most iterations.", default=100, min=1)
    num_clusters: int = option(
        "-N",
        "The number of clusters; -1 to choose it by cross-validation.",
        default=-1,
        convert=lambda count: max(count, -1),
    )
    num_folds: int = option("-X", "The folds of that cross-validation.", default=10, min=2)
    maximum_number_of_clusters: int = option(
        "-max", "The most clusters that it tries; -1 for no limit.", default=-1
    )
    min_log_likelihood_improvement_cv: float = option(
        "-ll-cv",
        "The least rise in log likelihood that justifies another cluster.",
        default=1e-6,
        gui="minLogLikelihoodImprovementCV",
    )
    min_log_likelihood_improvement_iterating: float = option(
        "-ll-iter", "The least rise in log likelihood for another iteration.", default=1e-6
    )
    min_std_dev: float = option("-M", "The least standard deviation.", default=1e-6, min=0)
    num_k_means_runs: int = option(
        "-K", "Start from the best of this many runs of k-means.", default=10, min=1
    )
    display_model_in_old_format: bool = option(
        "-O", "Print one cluster after another, and not a table.", default=False
    )
    verbose: bool = option(
        "-V", "Accepted as in Weka; no effect.", default=False, when=lambda _: False
    )
    num_execution_slots: int = option("-num-slots", "Accepted as in Weka; no effect.", default=1)
    seed: int = option("-S", "Seed of the k-means runs and the folds.", default=100)

    def validate(self) -> None:
        if self.num_clusters == 0:
            raise OptionError("EM: -N (num_clusters) must be at least 1, or -1 to let EM choose.")

    def after(self, model: ClusterModel) -> Self:
        return self if self.num_clusters < 0 else self.replace(num_clusters=model.num_clusters())

    def build(self, data: Instances) -> EMModel:
        refuse_huge(data, self.short_name())
        fill, filled = ReplaceMissingValues().build(data)
        rows = FilledRows(filled)
        count = self.num_clusters if self.num_clusters > 0 else self._best_count(rows)
        mixture, iterations = self._fit(rows, rows, count)
        if len(mixture.priors) < self.num_clusters:
            warn(
                f"EM found {len(mixture.priors)} clusters, not {self.num_clusters}: "
                "there are too few different rows, or a cluster became empty."
            )
        return EMModel(fill, mixture, self, iterations)

    def _best_count(self, rows: FilledRows) -> int:
        data, random = rows.data, Random(self.seed)
        if len(data) < _FEWEST_ROWS_TO_CHOOSE:
            return 1
        folds, order = min(self.num_folds, len(data)), random.permutation(len(data))
        splits = [fold_rows(order, folds, fold, random) for fold in range(folds)]
        most = min(len(train) for train, _ in splits)
        if self.maximum_number_of_clusters > 0:
            most = min(most, self.maximum_number_of_clusters)
        best = -math.inf
        for count in range(1, most + 1):
            report_progress(f"Cross-validating {count} cluster(s)")

            def score(fold: int, count: int = count) -> float:
                train, test = (FilledRows(data.take(part)) for part in splits[fold])
                return _expect(self._fit(train, rows, count)[0], test)[0]

            try:
                likelihood = ordered_sum(parallel_map(score, range(folds))) / folds
            except _Collapsed:
                likelihood = -math.inf
            if not likelihood - best > self.min_log_likelihood_improvement_cv:
                return max(count - 1, 1)
            best = likelihood
        return most

    def _fit(self, rows: FilledRows, whole: FilledRows, count: int) -> tuple[Mixture, int]:
        """The mixture and its iterations. Weka restarts from the `whole` data, even in a fold."""
        for restart in itertools.count():
            if restart and restart % _RESTARTS_FOR_EACH_COUNT == 0:
                count -= 1
            if count < 1:
                break
            random = Random(self.seed + restart)
            for _ in range(10):
                random.next_double()
                if restart:
                    random.next_seed()
            source = whole if restart else rows
            try:
                with np.errstate(all="ignore"):
                    runs, least = self.num_k_means_runs, self.min_std_dev
                    mixture = first_mixture(source, count, runs, least, random)
                    count = len(mixture.priors)
                    return self._iterate(mixture, rows, source)
            except _Collapsed:
                continue
        raise DataError(
            "EM cannot fit even one cluster: the rows have no weight, -M is too small, or some "
            "values are too large to square. Limit those with the filter NumericCleaner."
        )

    def _iterate(
        self, mixture: Mixture, rows: FilledRows, source: FilledRows
    ) -> tuple[Mixture, int]:
        previous, before = mixture, -math.inf
        for done in range(self.max_iterations):
            checkpoint()
            likelihood, memberships = _expect(mixture, rows)
            if done and likelihood - before < self.min_log_likelihood_improvement_iterating:
                return (previous, done - 1) if likelihood < before else (mixture, done)
            previous, before = mixture, likelihood
            mixture = self._maximise(rows, memberships, source)
        return mixture, self.max_iterations

    def _maximise(self, rows: FilledRows, memberships: Floats, source: FilledRows) -> Mixture:
        count, starts = memberships.shape[1], rows.starts
        counts = np.ones((count, starts[-1]))
        totals, sums, squares = np.zeros((3, count, len(rows.columns)))
        totals += rows.sizes
        shares = memberships.T
        _mixture.add_rows(
            rows.rows, rows.weights, shares, starts, rows.labelled, counts, totals, sums, squares
        )
        sizes = ordered_sum(shares * rows.weights, axis=1)
        if not (sizes > 0).all():
            raise _Collapsed
        # What cancellation leaves of a constant column decides whether it counts as narrow.
        deviations = np.sqrt(np.maximum((squares - sums * sums / totals) / totals, 0))
        narrow = ~(deviations > self.min_std_dev)
        deviations = source.widened(deviations, narrow, self.min_std_dev)
        priors = sizes / ordered_sum(sizes)
        return Mixture(priors, sums / totals, deviations, starts, counts, totals, LOG_ROOT_TWO_PI)


def _expect(mixture: Mixture, rows: FilledRows) -> tuple[float, Floats]:
    """The mean log density, and each row's membership of each cluster."""
    densities, memberships = softmax_rows(mixture.log_densities(rows) + log(mixture.priors))
    if np.isnan(densities).any():
        raise _Collapsed
    total = ordered_sum(rows.weights)
    return (ordered_sum(rows.weights * densities) / total if total > 0 else 0.0), memberships
