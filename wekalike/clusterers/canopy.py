"""Canopy: McCallum, Nigam and Ungar's (2000) rough clusters, from one pass over the rows."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from wekalike.clusterers.base import ClusterModel, IncrementalClusterer
from wekalike.clusterers.nearest import centre_distances
from wekalike.clusterers.sparse_rows import centre_finder, standard_deviations
from wekalike.clusterers.starts import random_rows
from wekalike.core import Capabilities, Seeded, Transform, option
from wekalike.data import Bools, Floats, Header, Instances, Ints, SparseCells
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.sparse import rows_of
from wekalike.data.text import row_text, weight_text
from wekalike.errors import warn
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, ordered_sum, rounded
from wekalike.monitor import checkpoint
from wekalike.neighbours import EuclideanDistance, RangeMetric
from wekalike.neighbours.metric import BLOCK_PAIRS, query_blocks


class CanopyModel(ClusterModel):
    """`centres` weigh as much as they have rows. `t2` is the tight radius, and `t1` the loose."""

    fill: Transform | None
    metric: RangeMetric
    centres: Instances
    t1: float
    t2: float

    def num_clusters(self) -> int:
        return len(self.centres)

    def distribution(self, data: Instances) -> Floats:
        refuse_huge(data, "Canopy")
        rows = self.fill.apply(data) if self.fill else data
        nearness = 1 / (1 + centre_distances(self.metric, self.centres.values, rows))
        return np.asarray(nearness / ordered_sum(nearness, axis=1)[:, None])

    def assign(self, data: Instances) -> Ints:
        if not len(self.centres):
            return np.full(len(data), -1)
        # Blocks are sized by their distances, so that wide sparse rows still come many at a time.
        blocks = data.blocks(len(data.attributes) * (BLOCK_PAIRS // len(self.centres)))
        return np.concatenate([self.distribution(part).argmax(axis=1) for part in blocks])

    def covering(self, points: Instances) -> Bools:
        """For each point, the canopies within T1, or else the nearest."""
        distances = centre_distances(self.metric, self.centres.values, points)
        within: Bools = distances < self.t1
        if len(self.centres):
            within[np.arange(len(points)), distances.argmin(axis=1)] = True
        return within

    def describe(self, header: Header) -> str:
        return (
            "\nCanopy clustering\n=================\n\n"
            f"Number of canopies (cluster centers) found: {self.num_clusters()}\n"
            f"{self.radii_text()}\n{self.centres_text()}"
        )

    def radii_text(self, prefix: str = "") -> str:
        radii = {"T2": self.t2, "T1": self.t1}
        return "".join(f"{prefix}{t} radius: {rounded(r, 3):10}\n" for t, r in radii.items())

    def centres_text(self) -> str:
        centres = self.centres
        sets = (",".join(map(str, np.flatnonzero(own))) for own in self.covering(centres))
        return "".join(
            f"Cluster {k}: {row_text(centres, k)}{weight_text(centres.weights[k])} <{own}>\n"
            for k, own in enumerate(sets)
        )


class Canopy(Seeded, IncrementalClusterer, name="weka.clusterers.Canopy"):
    """Let each row join the first canopy whose first row is within T2, or else start one.

    The command line feeds it row by row, with nothing filled, unless -force-batch-training is set.
    """

    capabilities = Capabilities(date=False, no_class=True, weights=True)

    num_clusters: int = option("-N", "The number of clusters; -1 for all canopies.", default=-1)
    max_num_candidate_canopies_to_hold_in_memory: int = option(
        "-max-candidates", "The most canopies at any time.", default=100, min=1
    )
    periodic_pruning_rate: int = option(
        "-periodic-pruning", "Drop small canopies after every so many rows.", default=10000, min=1
    )
    minimum_canopy_density: float = option(
        "-min-density", "A canopy with fewer rows is small.", default=2.0
    )
    t2: float = option(
        "-t2", "The tight radius; below 0, one from the spread of the attributes.", default=-1.0
    )
    t1: float = option("-t1", "The loose radius; below 0, a multiple of T2.", default=-1.25)
    dont_replace_missing_values: bool = option(
        "-M", "Do not fill missing values with the mean or the mode.", default=False
    )
    seed: int = option("-S", "Seed of the order of the rows.", default=1)

    def build(self, data: Instances) -> CanopyModel:
        refuse_huge(data, self.short_name())
        fill, filled = ReplaceMissingValues().build(data)
        fills = not self.dont_replace_missing_values
        rows = (filled if fills else data).take(self._random().permutation(len(data)))
        metric = EuclideanDistance().build(rows)
        t2 = self.t2 if self.t2 >= 0 else _radius_from_spread(rows, metric)
        centres = _Pass(self, rows, t2, metric, widening=False).centres()
        if len(centres) < self.num_clusters:
            extra, _ = random_rows(rows, self.num_clusters, self._random(), centres.values)
            centres = centres.append(rows.take(extra))
        return self._model(fill if fills else None, metric, centres, t2)

    def build_incrementally(self, data: Instances) -> CanopyModel:
        refuse_huge(data, self.short_name())
        if self.t2 < 0:
            warn("Row by row, Canopy's T2 is 1. Give -t2, or add -force-batch-training.")
        metric, t2 = EuclideanDistance().build(data), self.t2 if self.t2 >= 0 else 1.0
        return self._model(None, metric, _Pass(self, data, t2, metric, widening=True).centres(), t2)

    def _random(self) -> Random:
        random = Random(self.seed)
        for _ in range(10):
            random.next_seed()
        return random

    def _model(
        self, fill: Transform | None, metric: RangeMetric, centres: Instances, t2: float
    ) -> CanopyModel:
        if not len(centres):
            warn(
                f"No canopy has {self.minimum_canopy_density:g} rows within the radius {t2:.3g}. "
                "Raise -t2, or lower -min-density."
            )
        if len(centres) > self.num_clusters > 0:
            largest = np.argsort(centres.weights, kind="stable")[::-1]
            centres = centres.take(largest[: self.num_clusters])
        return CanopyModel(fill, metric, centres, self.t1 if self.t1 > 0 else -self.t1 * t2, t2)


def _radius_from_spread(rows: Instances, metric: RangeMetric) -> float:
    deviations = standard_deviations(rows)
    cells = rows.cells
    missing = (
        np.bincount(cells.columns[np.isnan(cells.values)], minlength=cells.width)
        if isinstance(cells, SparseCells)
        else np.isnan(cells).sum(axis=0)
    )
    counted = (metric.high > metric.low) & (len(rows) - missing > 2)
    spreads = 0.5 * deviations / np.where(counted, metric.high - metric.low, np.inf)
    return math.sqrt(ordered_sum(np.where(metric.nominal, 0.25, np.nan_to_num(spreads))))


def _widened(rows: Instances, metric: RangeMetric) -> Iterator[tuple[int, int, RangeMetric]]:
    """Runs of rows: each one's start and end, and the metric that spans the rows up to there."""
    low, high = np.full((2, 1, len(metric.low)), [[[np.inf]], [[-np.inf]]])
    done = 0
    for block in rows.blocks():
        before = low[-1:], high[-1:]
        low = np.fmin.accumulate(np.vstack([before[0], block.values]))
        high = np.fmax.accumulate(np.vstack([before[1], block.values]))
        wider = (((low[1:] < low[:-1]) | (high[1:] > high[:-1])) & ~metric.nominal).any(axis=1)
        for start, end in pairwise(sorted({0, *np.flatnonzero(wider).tolist(), len(block)})):
            yield done + start, done + end, replace(metric, low=low[end], high=high[end])
        done += len(block)


class _Pass:
    """A canopy is known by its first row. With `widening`, only the rows so far set the ranges."""

    def __init__(
        self, scheme: Canopy, rows: Instances, radius: float, metric: RangeMetric, widening: bool
    ) -> None:
        self.scheme, self.rows, self.radius = scheme, rows, radius
        self.canopies: list[int] = []
        self.owners, self.sizes = np.full(len(rows), -1), np.zeros(len(rows), np.intp)
        self.pruned = True
        self.cells, period = metric.rows(rows), scheme.periodic_pruning_rate
        # Rows are taken in runs, within which the ranges stand and nothing is pruned.
        for first, last, ranged in _widened(rows, metric) if widening else [(0, len(rows), metric)]:
            cuts = first, *range(first + period - first % period, last, period), last
            for start, end in pairwise(cuts):
                self.offer(np.arange(start, end), ranged)
                if end % period == 0 or end == len(rows):
                    self.prune()

    @property
    def full(self) -> bool:
        return len(self.canopies) >= self.scheme.max_num_candidate_canopies_to_hold_in_memory

    def offer(self, waiting: Ints, metric: RangeMetric) -> None:
        waiting = self.join(waiting, self.canopies, metric)
        while len(waiting) and not self.full:
            first = int(waiting[0])
            self.canopies.append(first)
            self.owners[first], self.sizes[first] = first, 1
            waiting = self.join(waiting[1:], [first], metric)

    def join(self, waiting: Ints, canopies: list[int], metric: RangeMetric) -> Ints:
        """Put each row into the first of these canopies that is near; return the other rows."""
        checkpoint()
        points = rows_of(self.cells, np.array(canopies, np.intp))
        for block in query_blocks(len(canopies), len(waiting)):
            near = metric.between(points, rows_of(self.cells, waiting[block])) < self.radius
            found = near.any(axis=1)
            self.owners[waiting[block][found]] = chosen = np.take(canopies, near[found].argmax(1))
            np.add.at(self.sizes, chosen, 1)
        return waiting[self.owners[waiting] < 0]

    def prune(self) -> None:
        if self.full and not self.pruned:
            return
        canopies, before = self.canopies, len(self.canopies)
        for place in reversed(range(before)):
            if self.sizes[canopies[place]] < self.scheme.minimum_canopy_density:
                canopies[place] = canopies[-1]
                canopies.pop()
        self.pruned = len(canopies) < before

    def centres(self) -> Instances:
        """The mean of each canopy's rows, with their number as its weight."""
        places = np.full(len(self.rows) + 1, -1)
        places[self.canopies] = np.arange(len(self.canopies))
        clusters = places[self.owners]
        members = self.rows.take(clusters >= 0).with_weights(None)
        if not len(members):
            return members
        means = centre_finder(members).of(clusters[clusters >= 0])
        first = self.canopies
        return Instances(members.header, means, self.sizes[first], self.rows.sparse[first])
