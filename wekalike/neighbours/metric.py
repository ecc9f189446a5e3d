"""What every way of measuring rows offers: all distances, and the nearest rows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from wekalike.core import Record
from wekalike.data import Bools, Floats, Instances, Ints
from wekalike.errors import DataError

# The pairs of rows that are handled at once: few enough to stay in the processor's cache.
BLOCK_PAIRS = 1 << 20


class Neighbours(NamedTuple):
    """The neighbours of some consecutive queries: by query, then distance, then row."""

    queries: Ints
    rows: Ints
    distances: Floats

    @classmethod
    def sorting(cls, queries: Ints, rows: Ints, distances: Floats) -> "Neighbours":
        """Put pairs that come by query and row into order."""
        order = np.lexsort((distances, queries))
        return cls(queries[order], rows[order], distances[order])

    def ranks(self) -> Ints:
        """Each neighbour's place among those of its query, from 0."""
        return np.arange(len(self.queries)) - np.searchsorted(self.queries, self.queries)

    def places(self) -> Ints:
        """Like `ranks`, but equally distant neighbours share the first of their ranks."""
        ranks, positions = self.ranks(), np.arange(len(self.queries))
        leads = (ranks == 0) | (self.distances != np.roll(self.distances, 1))
        return ranks[np.maximum.accumulate(np.where(leads, positions, 0))]

    def take(self, chosen: Ints | Bools) -> "Neighbours":
        return Neighbours(self.queries[chosen], self.rows[chosen], self.distances[chosen])


class Metric(Record):
    """What a distance function has learned. Only `between` must be written.

    Rows are given as matrices with all the columns of the data, such as `data.values`.
    """

    def rows(self, data: Instances) -> Any:
        """The data in the form that this metric reads best: its `values`, or its sparse cells."""
        return data.values

    def between(self, points: Floats, queries: Floats) -> Floats:
        """The distance from each query to each point, shape (queries, points)."""
        raise NotImplementedError(f"{type(self).__name__} must define between(points, queries)")

    def paired(self, points: Floats, queries: Floats) -> Floats:
        """The distance from each query to the point of the same number."""
        runs = (slice(start, start + 32) for start in range(0, len(points), 32))
        parts = (self.between(points[run], queries[run]).diagonal() for run in runs)
        return np.concatenate([np.empty(0), *parts])

    def nearest(
        self, points: Floats, queries: Floats, k: int = 1, exclude: Ints | None = None
    ) -> tuple[Ints, Floats]:
        """The `k` nearest points of each query and their distances, both of shape (queries, k).

        The nearest comes first, and the first row wins a tie. `exclude` has, for each query, a
        point to leave out, such as its own row, or -1 for none.
        """
        available = points.shape[0] - (exclude is not None)
        if not 1 <= k <= available:
            raise DataError(f"Cannot find {k} neighbour(s) among {available} row(s).")
        shape = queries.shape[0], k
        rows, distances = np.empty(shape, np.intp), np.empty(shape)
        for block in self.search(points, queries, k, exclude):
            first = block.take(block.ranks() < k)
            places = first.queries, first.ranks()
            rows[places], distances[places] = first.rows, first.distances
        return rows, distances

    def search(
        self,
        points: Floats,
        queries: Floats,
        k: int,
        exclude: Ints | None = None,
        *,
        ties: bool = False,
        widen: bool = False,
        skip_identical: bool = False,
    ) -> Iterator[Neighbours]:
        """At least the `k` nearest points of each query, if there are so many, block by block.

        With `ties`, every point that ties with the k-th is among them. `widen` lets a metric
        adapt to each query in turn. `skip_identical` ignores distances of 0.
        """
        for block in query_blocks(len(points), len(queries)):
            distances = _nan_last(self.between(points, queries[block]))
            if exclude is not None:
                distances[np.arange(len(points)) == exclude[block, None]] = np.nan
            if skip_identical:
                distances[distances == 0] = np.nan
            kth = min(k, len(points)) - 1
            reach = _nan_last(np.partition(distances, kth)[:, kth, None])
            numbers, rows = np.nonzero(distances <= reach)
            yield Neighbours.sorting(numbers + block.start, rows, distances[numbers, rows])

    def candidates(
        self, points: Floats, queries: Floats, k: int, skip_identical: bool = False
    ) -> Iterator[tuple[Ints, Floats]]:
        """For each query, the points that a search in row order would hold at some time, or more.

        They come in row order, each with a key that grows with its distance; see `root`. Each
        query may widen the metric, and the arrays last only until the next is asked for.
        """
        for block in query_blocks(len(points), len(queries)):
            for keys in _nan_last(self.between(points, queries[block])):
                rows = np.flatnonzero(keys) if skip_identical else np.arange(len(keys))
                yield rows, keys[rows]

    def root(self, keys: Floats) -> Floats:
        """The distances that the keys of `candidates` stand for."""
        return keys


def query_blocks(points: int, queries: int) -> list[slice]:
    """The queries in runs that are handled at once; none if there is nothing to find."""
    size = max(32, BLOCK_PAIRS // max(points, 1))
    return [slice(i, min(i + size, queries)) for i in range(0, queries if points else 0, size)]


def _nan_last(distances: Floats) -> Floats:
    return np.where(np.isnan(distances), np.inf, distances)
