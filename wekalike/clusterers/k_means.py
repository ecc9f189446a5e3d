"""SimpleKMeans: move each centre to the middle of its rows until no row changes cluster."""

from typing import Self

import numpy as np

from wekalike.clusterers import starts
from wekalike.clusterers.base import Clusterer, ClusterModel
from wekalike.clusterers.canopy import Canopy, CanopyModel
from wekalike.clusterers.k_means_model import KMeansModel
from wekalike.clusterers.nearest import centre_distances, centre_search
from wekalike.clusterers.sparse_rows import centre_finder
from wekalike.core import Capabilities, Seeded, nested, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import OptionError, warn
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import checkpoint
from wekalike.neighbours import DistanceFunction, EuclideanDistance, ManhattanDistance, RangeMetric


class SimpleKMeans(Seeded, Clusterer, name="weka.clusterers.SimpleKMeans"):
    """Split the rows into k clusters, each around the mean, or commonest label, of its rows.

    With ManhattanDistance a centre is the median.
    """

    capabilities = Capabilities(date=False, no_class=True, weights=True)

    initialization_method: str = option(
        "-init",
        "How to choose the first centres.",
        default="random",
        choices={"0": "random", "1": "k-means++", "2": "canopy", "3": "farthest first"},
    )
    reduce_number_of_distance_calcs_via_canopies: bool = option(
        "-C", "While iterating, a row meets only centres that share a canopy.", default=False
    )
    canopy_max_num_canopies_to_hold_in_memory: int = option(
        "-max-candidates", "As in Canopy, for -C and -init 2.", default=100
    )
    canopy_periodic_pruning_rate: int = option("-periodic-pruning", "As in Canopy.", default=10000)
    canopy_minimum_canopy_density: float = option("-min-density", "As in Canopy.", default=2.0)
    canopy_t1: float = option("-t1", "As in Canopy.", default=-1.25)
    canopy_t2: float = option("-t2", "As in Canopy.", default=-1.0)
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
        if not isinstance(self.distance_function, EuclideanDistance | ManhattanDistance):
            raise OptionError(
                f"SimpleKMeans cannot find centres under {self.distance_function.short_name()}. "
                "Use EuclideanDistance or ManhattanDistance."
            )

    @property
    def uses_medians(self) -> bool:
        return isinstance(self.distance_function, ManhattanDistance)

    @property
    def uses_canopies(self) -> bool:
        return self.reduce_number_of_distance_calcs_via_canopies

    def after(self, model: ClusterModel) -> Self:
        return self.replace(num_clusters=model.num_clusters())

    def build(self, data: Instances) -> KMeansModel:
        refuse_huge(data, self.short_name(), squared=False)
        fill, filled = ReplaceMissingValues().build(data)
        rows = data if self.dont_replace_missing_values else filled
        metric = self.distance_function.build(rows)
        assert isinstance(metric, RangeMetric)
        whole = centre_finder(rows, self.uses_medians).summary(np.zeros(len(rows), np.intp))
        canopies = self._canopies(rows)
        first, rows = self._start(rows, filled, metric, canopies)
        clusters, iterations = self._iterate(rows, first.values, metric, canopies)
        parts = centre_finder(rows, self.uses_medians).summary(clusters)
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
            canopies,
        )

    def _canopies(self, rows: Instances) -> CanopyModel | None:
        if not (self.uses_canopies or self.initialization_method == "canopy"):
            return None
        most = self.canopy_max_num_canopies_to_hold_in_memory
        return Canopy(
            num_clusters=self.num_clusters,
            max_num_candidate_canopies_to_hold_in_memory=most,
            periodic_pruning_rate=self.canopy_periodic_pruning_rate,
            minimum_canopy_density=self.canopy_minimum_canopy_density,
            t1=self.canopy_t1,
            t2=self.canopy_t2,
            seed=self.seed,
        ).build(rows)

    def _start(
        self, rows: Instances, filled: Instances, metric: RangeMetric, canopies: CanopyModel | None
    ) -> tuple[Instances, Instances]:
        """The first centres, and the rows in the order in which Weka goes on to add them up."""
        count, random = self.num_clusters, Random(self.seed)
        if canopies and self.initialization_method == "canopy":
            return canopies.centres, rows
        if self.initialization_method == "k-means++":
            return rows.take(starts.spread_rows(rows, count, random, metric)), rows
        if self.initialization_method == "farthest first":
            plain = EuclideanDistance().build(filled)
            return filled.take(starts.farthest_rows(filled, count, Random(1), plain)), rows
        chosen, order = starts.random_rows(rows, count, random)
        return rows.take(chosen), rows if self.preserve_instances_order else rows.take(order)

    def _iterate(
        self, rows: Instances, centres: Floats, metric: RangeMetric, canopies: CanopyModel | None
    ) -> tuple[Ints, int]:
        covered = canopies.covering(rows) if canopies and self.uses_canopies else None
        nearest, middles = centre_search(metric, rows), centre_finder(rows, self.uses_medians)
        clusters, iterations = np.zeros(len(rows), np.intp), 0
        while True:
            checkpoint()
            previous, clusters = clusters, nearest.of(centres)
            if canopies and covered is not None:
                # A row that shares a canopy with no centre goes to cluster 0.
                allowed = covered @ canopies.covering(Instances(rows.header, centres)).T
                barred = np.flatnonzero(~allowed[np.arange(len(rows)), clusters])
                distances = centre_distances(metric, centres, rows.take(barred))
                clusters[barred] = np.where(allowed[barred], distances, np.inf).argmin(axis=1)
            iterations += 1
            if iterations == self.max_iterations or np.array_equal(previous, clusters):
                return clusters, iterations
            centres = middles.of(clusters)

    def _error(self, rows: Instances, centres: Floats, metric: RangeMetric) -> float:
        search = centre_search(metric, rows)
        clusters, distances = search.of(centres), np.empty(len(rows))
        for k, centre in enumerate(centres):
            members = np.flatnonzero(clusters == k)
            distances[members] = search.distances(centre, members)
        errors = distances if self.uses_medians else distances * (distances * rows.weights)
        return float(ordered_sum(np.bincount(clusters, errors)))
