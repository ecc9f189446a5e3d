"""Searches among some rows of one data set, on all cores."""

from typing import Any, NamedTuple

import numpy as np

from wekalike.core.parallel import available_cores, parallel_map
from wekalike.data import Floats, Instances, Ints
from wekalike.data.sparse import rows_of
from wekalike.neighbours import Metric
from wekalike.neighbours.metric import query_blocks
from wekalike.neighbours.shortcuts import quick_nearest

# Each search first prepares all the rows, which only this many queries repay.
_ROWS_FOR_A_THREAD = 1500


class Nearby(NamedTuple):
    """Rows are named by their places in `values`. A list to search `among` is in rising order."""

    metric: Metric
    values: Any

    @classmethod
    def of(cls, metric: Metric, data: Instances) -> "Nearby":
        return cls(metric, metric.rows(data))

    def search(self, rows: Ints, k: int, among: Ints | None = None) -> tuple[Ints, Floats]:
        """The `k` nearest other rows of each of `rows`, and their distances."""
        pool = np.arange(self.values.shape[0]) if among is None else among
        points, places = rows_of(self.values, pool), np.full(self.values.shape[0], -1)
        places[pool] = np.arange(len(pool))

        def part(queries: Ints) -> tuple[Ints, Floats]:
            own = places[queries] if (places[queries] >= 0).any() else None
            return quick_nearest(self.metric, points, rows_of(self.values, queries), k, own)

        count = min(available_cores(), 1 + len(rows) // _ROWS_FOR_A_THREAD)
        found, distances = zip(*parallel_map(part, np.array_split(rows, count)), strict=True)
        return pool[np.concatenate(found)], np.concatenate(distances)

    def between(self, rows: Ints, others: Ints) -> Floats:
        """The distance from each of `rows` to each of `others`."""
        return self.metric.between(rows_of(self.values, others), rows_of(self.values, rows))

    def farthest(self, rows: Ints, k: int, among: Ints) -> Floats:
        """The `k` greatest distances from each of `rows`, in rising order."""

        def part(block: slice) -> Floats:
            return np.sort(np.partition(self.between(rows[block], among), -k)[:, -k:])

        return np.concatenate(parallel_map(part, query_blocks(len(among), len(rows))))
