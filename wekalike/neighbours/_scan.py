# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Exact distances, added up in Java's order, to the rows that a screen has not ruled out."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
NUMBER, LABEL, TABLE, STRICT_NUMBER = 0, 1, 2, 3
# Takes more off a term than rounding can add to a sum of such terms.
SHRINK = 1 - 1e-9


class Scan:
    """One search through `points`. `low` and `high` are changed in place if it widens them."""

    def __init__(
        self,
        points: Any,
        kinds: NDArray[np.intp],
        low: NDArray[np.float64],
        high: NDArray[np.float64],
        tables: NDArray[np.float64],
        table_starts: NDArray[np.intp],
        table_sizes: NDArray[np.intp],
        normalize: bool,
        power: float,
    ) -> None:
        self.count, self.kinds, self.low, self.high = points.shape[0], kinds, low, high
        self.tables, self.table_starts, self.table_sizes = tables, table_starts, table_sizes
        self.normalize, self.power = normalize, power
        self.query = np.zeros(len(kinds))
        self.widen = self.ties = self.rooted = self.skip_identical = self.raw = False
        self.heap = np.empty(1)
        self.least, self.hopes = np.empty(32, np.float32), np.empty(32, np.int32)
        self.hold(points)

    def hold(self, points: Any) -> None:
        self.points = points

    def ask(self, queries: Any) -> None:
        """Name the queries that the next call is about."""
        self.queries, self.asked = queries, queries.shape[0]

    def configure(self, k: int, ties: bool, rooted: bool, widen: bool, skip: bool) -> None:
        self.heap = np.empty(k)
        self.ties, self.rooted, self.widen, self.skip_identical = ties, rooted, widen, skip

    def scaled(self, j: int, x: float) -> float:
        if not self.normalize or x != x or self.kinds[j] != NUMBER:
            return x
        width = self.high[j] - self.low[j]
        return (x - self.low[j]) / width if width > 0 else 0.0

    def stretch(self, j: int, x: float) -> None:
        self.low[j], self.high[j] = min(self.low[j], x), max(self.high[j], x)

    def admit(self, j: int, x: float) -> None:
        """Widen a range to hold a query's value, if the search does that."""
        if self.widen and self.kinds[j] == NUMBER and (x < self.low[j] or x > self.high[j]):
            self.stretch(j, x)

    def load(self, i: int) -> None:
        for j in range(self.queries.shape[1]):
            self.admit(j, self.queries[i, j])
            self.query[j] = self.scaled(j, self.queries[i, j])

    def worst_gap(self, j: int, known: float) -> float:
        """How far an unknown number may lie from `known`, which may itself be unknown."""
        if self.normalize:
            return 1.0 if known != known else 1.0 - known if known < 0.5 else known
        low: float = self.low[j]
        high: float = self.high[j]
        if low > high:
            return 0.0
        return high - low if known != known else max(high - known, known - low)

    def term(self, j: int, a: float, b: float) -> float:
        """What an attribute adds, for the scaled values of a query and a point."""
        kind = self.kinds[j]
        if kind == LABEL:
            return 0.0 if a == b else 1.0
        if kind == TABLE:
            cell = int(a * self.table_sizes[j] + b)
            return self.tables[self.table_starts[j] + cell]
        gap = a - b
        if kind == NUMBER and (a != a or b != b):
            gap = self.worst_gap(j, b if a != a else a)
        if self.power == 2:
            return gap * gap
        if self.power == 1 or self.power == INFINITY:
            return math.fabs(gap)
        return math.pow(math.fabs(gap), self.power)

    def total(self, row: int, cutoff: float) -> float:
        """The sum of powers from the loaded query to a row; any larger sum once past `cutoff`."""
        result = 0.0
        for j in range(self.points.shape[1]):
            term = self.term(j, self.query[j], self.scaled(j, self.points[row, j]))
            result = max(result, term) if self.power == INFINITY else result + term
            if result > cutoff:
                break
        return result if result == result else INFINITY

    def root(self, total: float) -> float:
        if self.power == 2:
            return math.sqrt(total)
        if self.power == 1 or self.power == INFINITY:
            return total
        return math.pow(total, 1 / self.power)

    def all_distances(self, out: NDArray[np.float64]) -> None:
        with cython.nogil:
            for i in range(self.asked):
                self.load(i)
                for row in range(self.count):
                    out[i, row] = self.root(self.total(row, INFINITY))

    def paired_distances(self, out: NDArray[np.float64]) -> None:
        with cython.nogil:
            for i in range(self.asked):
                self.load(i)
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
        factor = math.pow(self.kinds.shape[0], 1 - 2 / self.power) if self.power > 2 else 1.0
        reach = self.root(cutoff)
        return reach * reach * factor * 1.000001

    def ceiling(self, bounds: NDArray[np.float32], i: int, excluded: int) -> float:
        """A sum that k rows do not exceed, from some whose bounds are least; or infinity."""
        if self.raw or self.skip_identical or self.heap.shape[0] > 12 or bounds.shape[1] < 128:
            return INFINITY
        # Any rows give a ceiling, and a few thousand give one that is low enough.
        least_by_lane(bounds[i, : min(bounds.shape[1], 4096)], self.least, self.hopes)
        if excluded >= 0 and self.hopes[excluded % 32] == excluded:
            self.least[excluded % 32] = INFINITY
        result = 0.0
        for _ in range(self.heap.shape[0]):
            best = 0
            for lane in range(1, 32):
                best = lane if self.least[lane] < self.least[best] else best
            self.least[best] = INFINITY
            result = max(result, self.total(self.hopes[best], INFINITY))
        return result * (1 + 1e-14)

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
        count, first, screened = self.count, end, bounds.shape[1] > 0
        cutoff = ceiling = self.ceiling(bounds, i, excluded)
        limit = self.screen_limit(cutoff)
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
                    cutoff = min(ceiling, self.heap[0] * (1 + 1e-14 * self.rooted))
                    limit = self.screen_limit(cutoff)
            if self.heap[0] == 0 and not self.ties:
                break
        return end

    def search(
        self,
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
            for i in range(self.asked):
                self.load(i)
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


class SparseScan(Scan):
    """The same among sparse rows, at a cost that follows their stored cells.

    Two rows' sum is what each would give with an empty row, corrected where both have a cell.
    That rounds otherwise than Weka's sum, so it serves as a screen: a floor under the sum.
    """

    def hold(self, points: Any) -> None:
        self.starts, self.columns, self.values = points.starts, points.columns, points.values
        self.floors, self.indexed = np.full(self.count, -INFINITY), False
        self.zeros = np.empty(points.width)
        for j in range(self.zeros.shape[0]):
            self.zeros[j] = self.scaled(j, 0.0)
        # A range that lacks 0 moves when a query leaves its column out.
        self.lacking = np.flatnonzero((np.asarray(self.low) > 0) | (np.asarray(self.high) < 0))

    def index(self, by_column: Any) -> None:
        """Switch the screen on, given the points transposed. It needs a sum, not a maximum."""
        self.firsts, self.holders, self.cells = (
            by_column.starts,
            by_column.columns,
            by_column.values,
        )
        self.alone, self.indexed = np.zeros(self.count), self.power != INFINITY
        for j in range(self.zeros.shape[0]):
            self.count_alone(j, SHRINK)

    def ask(self, queries: Any) -> None:
        self.asked, self.query_starts = queries.shape[0], queries.starts
        self.query_columns, self.query_values = queries.columns, queries.values

    def count_alone(self, j: int, factor: float) -> None:
        """Add so much of a column's terms to the points' sums with an empty row."""
        if self.indexed:
            for entry in range(self.firsts[j], self.firsts[j + 1]):
                term = self.term(j, self.zeros[j], self.scaled(j, self.cells[entry]))
                self.alone[self.holders[entry]] += factor * term

    def stretch(self, j: int, x: float) -> None:
        self.count_alone(j, -1.0)
        Scan.stretch(self, j, x)
        self.zeros[j] = self.scaled(j, 0.0)
        self.count_alone(j, SHRINK)

    def load(self, i: int) -> None:
        self.first, self.last = self.query_starts[i], self.query_starts[i + 1]
        entry = self.first
        for place in range(self.lacking.shape[0]):
            j = self.lacking[place]
            while entry < self.last and self.query_columns[entry] < j:
                entry += 1
            if entry == self.last or self.query_columns[entry] != j:
                self.admit(j, 0.0)
        for entry in range(self.first, self.last):
            j = self.query_columns[entry]
            self.admit(j, self.query_values[entry])
            self.query[j] = self.scaled(j, self.query_values[entry])
        if self.indexed:
            self.set_floors()

    def set_floors(self) -> None:
        own = 0.0
        for entry in range(self.first, self.last):
            j = self.query_columns[entry]
            own += SHRINK * self.term(j, self.query[j], self.zeros[j])
        for row in range(self.count):
            self.floors[row] = self.alone[row] + own
        for entry in range(self.first, self.last):
            j, seen, change = self.query_columns[entry], 0.0, 0.0
            a, zero = self.query[j], self.zeros[j]
            for place in range(self.firsts[j], self.firsts[j + 1]):
                # Counts repeat, and so does their correction.
                if self.cells[place] != seen:
                    seen = self.cells[place]
                    b = self.scaled(j, seen)
                    change = SHRINK * self.term(j, a, b) - self.term(j, a, zero)
                    change -= self.term(j, zero, b)
                self.floors[self.holders[place]] += change

    def total(self, row: int, cutoff: float) -> float:
        if self.floors[row] > cutoff:
            return INFINITY
        result, ours, theirs, end = 0.0, self.first, self.starts[row], self.starts[row + 1]
        while (ours < self.last or theirs < end) and not result > cutoff:
            j = self.query_columns[ours] if ours < self.last else self.zeros.shape[0]
            j = min(j, self.columns[theirs]) if theirs < end else j
            a = b = self.zeros[j]
            if ours < self.last and self.query_columns[ours] == j:
                a, ours = self.query[j], ours + 1
            if theirs < end and self.columns[theirs] == j:
                b, theirs = self.scaled(j, self.values[theirs]), theirs + 1
            term = self.term(j, a, b)
            result = max(result, term) if self.power == INFINITY else result + term
        return result if result == result else INFINITY


def least_by_lane(bounds: NDArray[np.float32], least: Any, rows: Any) -> None:
    """Deal the rows out to 32 lanes, and find each lane's least bound and its row."""
    if not cython.compiled:
        low, at = np.empty(32, np.float32), np.empty(32, np.int32)
    for lane in range(32):
        low[lane], at[lane] = bounds[lane], 0
    for turn in range(1, bounds.shape[0] // 32):
        for lane in range(32):
            bound = bounds[32 * turn + lane]
            at[lane] = turn if bound < low[lane] else at[lane]
            low[lane] = bound if bound < low[lane] else low[lane]
    for lane in range(32):
        least[lane], rows[lane] = low[lane], 32 * at[lane] + lane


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
