# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Exact distances, added up in Java's order, to the rows that a screen has not ruled out."""

import math

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
NUMBER, LABEL, TABLE, STRICT_NUMBER = 0, 1, 2, 3


class Scan:
    """One search through `points`. `low` and `high` are changed in place if it widens them."""

    def __init__(
        self,
        points: NDArray[np.float64],
        kinds: NDArray[np.intp],
        low: NDArray[np.float64],
        high: NDArray[np.float64],
        tables: NDArray[np.float64],
        table_starts: NDArray[np.intp],
        table_sizes: NDArray[np.intp],
        normalize: bool,
        power: float,
    ) -> None:
        self.points, self.kinds, self.low, self.high = points, kinds, low, high
        self.tables, self.table_starts, self.table_sizes = tables, table_starts, table_sizes
        self.normalize, self.power = normalize, power
        self.query = np.empty(len(kinds))
        self.widen = self.ties = self.rooted = self.skip_identical = self.raw = False
        self.heap = np.empty(1)

    def configure(self, k: int, ties: bool, rooted: bool, widen: bool, skip: bool) -> None:
        self.heap = np.empty(k)
        self.ties, self.rooted, self.widen, self.skip_identical = ties, rooted, widen, skip

    def scaled(self, j: int, x: float) -> float:
        if not self.normalize or x != x:
            return x
        width = self.high[j] - self.low[j]
        return (x - self.low[j]) / width if width > 0 else 0.0

    def load(self, queries: NDArray[np.float64], i: int) -> None:
        for j in range(queries.shape[1]):
            x = queries[i, j]
            if self.kinds[j] == NUMBER:
                if self.widen and x < self.low[j]:
                    self.low[j] = x
                if self.widen and x > self.high[j]:
                    self.high[j] = x
                x = self.scaled(j, x)
            self.query[j] = x

    def worst_gap(self, j: int, known: float) -> float:
        """How far an unknown number may lie from `known`, which may itself be unknown."""
        if self.normalize:
            return 1.0 if known != known else 1.0 - known if known < 0.5 else known
        low: float = self.low[j]
        high: float = self.high[j]
        if low > high:
            return 0.0
        return high - low if known != known else max(high - known, known - low)

    def total(self, row: int, cutoff: float) -> float:
        """The sum of powers from the loaded query to a row; any larger sum once past `cutoff`."""
        result = 0.0
        for j in range(self.points.shape[1]):
            a, b, kind = self.query[j], self.points[row, j], self.kinds[j]
            if kind == LABEL:
                gap = 0.0 if a == b else 1.0
            elif kind == TABLE:
                cell = int(a * self.table_sizes[j] + b)
                result += self.tables[self.table_starts[j] + cell]
                continue
            elif kind == STRICT_NUMBER:
                gap = a - b
            else:
                b = self.scaled(j, b)
                gap = a - b if a == a and b == b else self.worst_gap(j, b if a != a else a)
            if self.power == 2:
                result += gap * gap
            elif self.power == 1:
                result += math.fabs(gap)
            elif self.power == INFINITY:
                result = max(result, math.fabs(gap))
            else:
                result += math.pow(math.fabs(gap), self.power)
            if result > cutoff:
                break
        return result if result == result else INFINITY

    def root(self, total: float) -> float:
        if self.power == 2:
            return math.sqrt(total)
        if self.power == 1 or self.power == INFINITY:
            return total
        return math.pow(total, 1 / self.power)

    def all_distances(self, queries: NDArray[np.float64], out: NDArray[np.float64]) -> None:
        with cython.nogil:
            for i in range(queries.shape[0]):
                self.load(queries, i)
                for row in range(self.points.shape[0]):
                    out[i, row] = self.root(self.total(row, INFINITY))

    def paired_distances(self, queries: NDArray[np.float64], out: NDArray[np.float64]) -> None:
        with cython.nogil:
            for i in range(queries.shape[0]):
                self.load(queries, i)
                out[i] = self.root(self.total(i, INFINITY))

    def replace_largest(self, total: float) -> None:
        """The heap holds the k least sums so far, with the largest of them first."""
        place, child, size = 0, 1, self.heap.shape[0]
        while child < size:
            child += child + 1 < size and self.heap[child + 1] > self.heap[child]
            if self.heap[child] <= total:
                break
            self.heap[place] = self.heap[child]
            place, child = child, 2 * child + 1
        self.heap[place] = total

    def screen_limit(self, cutoff: float) -> float:
        """The greatest squared Euclidean distance that a row within `cutoff` can have."""
        stretch = math.pow(self.points.shape[1], 1 - 2 / self.power) if self.power > 2 else 1.0
        reach = self.root(cutoff)
        return reach * reach * stretch * 1.000001

    def collect(
        self,
        bounds: NDArray[np.float32],
        i: int,
        excluded: int,
        rows: NDArray[np.intp],
        totals: NDArray[np.float64],
        end: int,
    ) -> int:
        """Append the rows that are among the nearest when they are met; return the new end."""
        count, first, screened = self.points.shape[0], end, bounds.shape[1] > 0
        cutoff = limit = INFINITY
        for row in range(self.heap.shape[0]):
            self.heap[row] = INFINITY
        for start in range(0, count, 32):
            if screened and start + 32 <= count and not any_within(bounds, i, start, limit):
                continue
            for row in range(start, min(start + 32, count)):
                if row == excluded or (screened and bounds[i, row] > limit):
                    continue
                total = self.total(row, cutoff)
                if total > cutoff or (total == 0 and self.skip_identical):
                    continue
                if total < self.heap[0] or self.ties or end - first < self.heap.shape[0]:
                    rows[end], totals[end] = row, total
                    end += 1
                    if self.heap.shape[0] < count:
                        self.replace_largest(total)
                    # Two sums a few bits apart can have the same root.
                    cutoff = self.heap[0] * (1 + 1e-14) if self.rooted else self.heap[0]
                    limit = self.screen_limit(cutoff)
            if cutoff == 0 and not self.ties:
                break
        return end

    def search(
        self,
        queries: NDArray[np.float64],
        bounds: NDArray[np.float32],
        excluded: NDArray[np.intp],
        rows: NDArray[np.intp],
        distances: NDArray[np.float64],
        ends: NDArray[np.intp],
    ) -> None:
        """List each query's rows up to the distance of its k-th, in row order.

        If the scan is `raw`, list all that `collect` found, with their sums.
        """
        end = 0
        with cython.nogil:
            for i in range(queries.shape[0]):
                self.load(queries, i)
                stop = self.collect(bounds, i, excluded[i], rows, distances, end)
                ends[i] = end = stop if self.raw else self.keep_nearest(rows, distances, end, stop)

    def keep_nearest(
        self, rows: NDArray[np.intp], totals: NDArray[np.float64], start: int, stop: int
    ) -> int:
        """Close up the rows that stayed among the nearest, and turn their sums into distances."""
        end, reach = start, self.root(self.heap[0])
        for place in range(start, stop):
            total = totals[place]
            if total <= self.heap[0] or (self.rooted and self.root(total) <= reach):
                rows[end], totals[end] = rows[place], self.root(total)
                end += 1
        return end


def any_within(bounds: NDArray[np.float32], i: int, start: int, limit: float) -> bool:
    """Written without a branch, so that the compiler tests several bounds at once."""
    count = 0
    for offset in range(32):
        count += bounds[i, start + offset] <= limit
    return count > 0


def euclidean_table(
    columns: NDArray[np.float64],
    kinds: NDArray[np.intp],
    queries: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    """Fill zeros with the distances between scaled rows that miss no value.

    `columns` has a row for each attribute, so that the compiler works on several points at once.
    """
    count = columns.shape[1]
    with cython.nogil:
        for first in range(0, count, 256):
            end = min(count, first + 256)
            for i in range(queries.shape[0]):
                for j in range(columns.shape[0]):
                    x = queries[i, j]
                    if kinds[j] == LABEL:
                        for row in range(first, end):
                            out[i, row] += 0.0 if x == columns[j, row] else 1.0
                    else:
                        for row in range(first, end):
                            out[i, row] += (x - columns[j, row]) * (x - columns[j, row])
                for row in range(first, end):
                    out[i, row] = math.sqrt(out[i, row])
