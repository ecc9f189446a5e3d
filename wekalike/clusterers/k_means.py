"""SimpleKMeans: move each centre to the middle of its rows until no row changes cluster."""

from typing import Self

import numpy as np

from wekalike.clusterers import starts
from wekalike.clusterers.base import Clusterer, ClusterModel
from wekalike.clusterers.centres import Centres, summarize
from wekalike.clusterers.k_means_model import KMeansModel
from wekalike.clusterers.nearest import NearestCentres
from wekalike.core import Capabilities, Seeded, nested, option
from wekalike.data import Floats, Instances, Ints
from wekalike.errors import OptionError, too_large, warn
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, ordered_sum
from wekalike.neighbours import DistanceFunction, EuclideanDistance, ManhattanDistance, RangeMetric

_CANOPY = "For canopies, which are not built in; no effect."


class SimpleKMeans(Seeded, Clusterer, name="weka.clusterers.SimpleKMeans"):
    """Split the rows into k clusters, each around the mean, or commonest label, of its rows.

    With ManhattanDistance a centre is the median.
    """

    capabilities = Capabilities(date=False, no_class=True, weights=True)

    initialization_method: str = option(
        "-init",
        "How to choose the first centres; canopy is not built in.",
        default="random",
        choices={"0": "random", "1": "k-means++", "2": "canopy", "3": "farthest first"},
    )
    reduce_number_of_distance_calcs_via_canopies: bool = option(
        "-C", "Use canopies. Not built in, and so refused.", default=False
    )
    canopy_max_num_canopies_to_hold_in_memory: int = option("-max-candidates", _CANOPY, default=100)
    canopy_periodic_pruning_rate: int = option("-periodic-pruning", _CANOPY, default=10000)
    canopy_minimum_canopy_density: float = option("-min-density", _CANOPY, default=2.0)
    canopy_t1: float = option("-t1", _CANOPY, default=-1.25)
    canopy_t2: float = option("-t2", _CANOPY, default=-1.0)
    display_std_devs: bool = option(
        "-V", "Also print standard deviations and the counts of labels.", default=False
    )
    dont_replace_missing_values: bool = option(
        "-M", "Do not fill missing values with the mean or the mode.", default=False
    )
    num_clusters: int = option("-N", "The number of clusters.", default=2, min=1)
    distance_function: DistanceFunction = nested(
        "-A",
        "EuclideanDistance or ManhattanDistance, with its options.",
        default="weka.core.EuclideanDistance",
    )
    max_iterations: int = option("-I", "The most iterations.", default=500, min=1)
    preserve_instances_order: bool = option(
        "-O", "Add the rows up in file order; it can change the last digits.", default=False
    )
    fast_distance_calc: bool = option("-fast", "Do not print the sum of errors.", default=False)
    num_execution_slots: int = option("-num-slots", "Accepted as in Weka; no effect.", default=1)
    seed: int = option("-S", "Seed of the first centres.", default=10)

    def validate(self) -> None:
        if self.reduce_number_of_distance_calcs_via_canopies:
            raise OptionError(
                "SimpleKMeans has no canopies here. Leave out -C: it is fast without."
            )
        if self.initialization_method == "canopy":
            raise OptionError("SimpleKMeans has no canopies here. Use -init 0, 1 or 3.")
        if not isinstance(self.distance_function, EuclideanDistance | ManhattanDistance):
            raise OptionError(
                f"SimpleKMeans cannot find centres under {self.distance_function.short_name()}. "
                "Use EuclideanDistance or ManhattanDistance."
            )

    @property
    def uses_medians(self) -> bool:
        return isinstance(self.distance_function, ManhattanDistance)

    def after(self, model: ClusterModel) -> Self:
        return self.replace(num_clusters=model.num_clusters())

    def build(self, data: Instances) -> KMeansModel:
        check_finite(data, self.short_name())
        fill, filled = ReplaceMissingValues().build(data)
        rows = data if self.dont_replace_missing_values else filled
        metric = self.distance_function.build(rows)
        assert isinstance(metric, RangeMetric)
        whole = summarize(rows, np.zeros(len(rows), np.intp), self.uses_medians)
        first, rows = self._start(rows, filled, metric)
        clusters, iterations = self._iterate(rows, first.values, metric)
        parts = summarize(rows, clusters, self.uses_medians)
        if len(parts.sizes) < self.num_clusters:
            warn(
                f"SimpleKMeans found {len(parts.sizes)} clusters, not {self.num_clusters}: "
                "there are too few different rows, or a cluster became empty."
            )
        return KMeansModel(
            self,
            None if self.dont_replace_missing_values else fill,
            metric,
            first,
            iterations,
            self._error(rows, parts.centres, metric),
            whole,
            parts,
        )

    def _start(
        self, rows: Instances, filled: Instances, metric: RangeMetric
    ) -> tuple[Instances, Instances]:
        """The first centres, and the rows in the order in which Weka goes on to add them up."""
        count, random = self.num_clusters, Random(self.seed)
        if self.initialization_method == "k-means++":
            return rows.take(starts.spread_rows(rows.values, count, random, metric)), rows
        if self.initialization_method == "farthest first":
            plain = EuclideanDistance().build(filled)
            return filled.take(starts.farthest_rows(filled.values, count, Random(1), plain)), rows
        chosen, order = starts.random_rows(rows.values, count, random)
        return rows.take(chosen), rows if self.preserve_instances_order else rows.take(order)

    def _iterate(self, rows: Instances, centres: Floats, metric: RangeMetric) -> tuple[Ints, int]:
        nearest, middles = NearestCentres(metric, rows.values), Centres(rows, self.uses_medians)
        clusters, iterations = np.zeros(len(rows), np.intp), 0
        while True:
            previous, clusters = clusters, nearest.of(centres)
            iterations += 1
            if iterations == self.max_iterations or np.array_equal(previous, clusters):
                return clusters, iterations
            centres = middles.of(clusters)

    def _error(self, rows: Instances, centres: Floats, metric: RangeMetric) -> float:
        clusters, distances = NearestCentres(metric, rows.values).of(centres), np.empty(len(rows))
        for k, centre in enumerate(centres):
            members = np.flatnonzero(clusters == k)
            distances[members] = metric.between(rows.values[members], centre[None])[0]
        errors = distances if self.uses_medians else distances * (distances * rows.weights)
        return float(ordered_sum(np.bincount(clusters, errors)))


def check_finite(data: Instances, name: str) -> None:
    """Refuse values so large that their sums and distances are infinite."""
    if len(columns := np.flatnonzero((np.abs(data.values) > 1e300).any(axis=0))):
        raise too_large(name, data.header.names[columns[0]])
