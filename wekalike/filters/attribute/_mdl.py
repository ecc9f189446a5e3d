# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The search for cuts, and the binning and counting of a column.

Ties are decided by rounding, so the order of each sum matters.
"""

import math

import numpy as np
from numpy.typing import NDArray

from wekalike.data._entropy import ClassTable
from wekalike.data.types import Floats
from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

LN2 = 0.6931471805599453
MIXED = -1
BLOCK = 64
FEW_CUTS = 16


def weigh_labels(column: Floats, weights: Floats, totals: Floats) -> None:
    """Add each row's weight to its label's total, unless the label is missing."""
    limit = totals.shape[0]
    for i in range(column.shape[0]):
        if 0 <= column[i] < limit:
            label = int(column[i])
            totals[label] += weights[i]


def find_bins(column: Floats, cuts: Floats, out: Floats) -> None:
    """The number of cuts below each value, or NaN."""
    with cython.nogil:
        for block in range((column.shape[0] + BLOCK - 1) // BLOCK):
            start = block * BLOCK
            if cuts.shape[0] <= FEW_CUTS:
                compare_all(column, cuts, out, start, min(BLOCK, column.shape[0] - start))
            else:
                bisect_all(column, cuts, out, start, min(BLOCK, column.shape[0] - start))


def compare_all(column: Floats, cuts: Floats, out: Floats, start: int, count: int) -> None:
    """Each cut meets a block of values, in vector instructions."""
    if not cython.compiled:
        below = np.empty(BLOCK)
    for i in range(count):
        below[i] = 0.0
    for k in range(cuts.shape[0]):
        cut = cuts[k]
        for i in range(count):
            below[i] += 1.0 if cut < column[start + i] else 0.0
    for i in range(count):
        value = column[start + i]
        out[start + i] = below[i] if value == value else value


def bisect_all(column: Floats, cuts: Floats, out: Floats, start: int, count: int) -> None:
    """A block of binary searches goes in step, so that none waits for memory or for a branch."""
    if not cython.compiled:
        low = np.empty(BLOCK, dtype=np.intp)
    for i in range(count):
        low[i] = 0
    length = cuts.shape[0] + 1
    while length > 1:
        half = length >> 1
        for i in range(count):
            low[i] += half * (cuts[low[i] + half - 1] < column[start + i])
        length -= half
    for i in range(count):
        value = column[start + i]
        out[start + i] = low[i] if value == value else value


class CutFinder(ClassTable):
    """Finds the cuts between the `distinct` values of a column. `terms[n]` is n ln n.

    Values are gathered into runs, since Fayyad and Irani showed that the best cut never lies
    inside a run of one class. `table` holds each run's class weights; `rows` and `values` say
    how many rows and distinct values come before it.
    """

    def __init__(
        self,
        distinct: int,
        class_count: int,
        terms: Floats,
        by_values: bool,
        kononenko: bool,
    ) -> None:
        ClassTable.__init__(self, 3, class_count, terms)
        self.width, self.presumed = class_count, -1
        self.by_values, self.kononenko = by_values, kononenko
        self.table = np.zeros((distinct, class_count))
        self.rows = np.zeros(distinct + 1, dtype=np.intp)
        self.values = np.empty(distinct + 1, dtype=np.intp)

    def add_rows(self, rank: int, count: int) -> None:
        """Count more rows of a value, whose weight `gaps` will be given with others."""
        self.rows[rank] += count

    def presume(self, label: int, sizes: NDArray[np.intp]) -> None:
        """Take the `sizes` rows of each value, which all weigh 1, to be of one class.

        `gaps` must then be given only the rows of the other classes.
        """
        self.presumed = label
        for value in range(self.table.shape[0]):
            self.table[value, label] = sizes[value]
            self.rows[value] = sizes[value]

    def gaps(self, ranks: Floats, classes: NDArray[np.intp], weights: Floats) -> NDArray[np.intp]:
        """The distinct values that the cuts come before, given which of them each row has."""
        result = np.empty(self.rows.shape[0], dtype=np.intp)
        # `ends` is a stack of the ranges that wait to the right of `start`.
        out, ends = result, np.empty_like(result)
        start, waiting, found = 0, 1, 0
        with cython.nogil:
            self.count(ranks, classes, weights)
            ends[0] = self.gather()
            while waiting:
                gap = self.accepted_gap(start, ends[waiting - 1])
                if gap:
                    ends[waiting] = gap
                    waiting += 1
                else:
                    waiting -= 1
                    start = ends[waiting]
                    out[found] = self.values[start]
                    found += 1
        return result[: found - 1]

    def count(self, ranks: Floats, classes: NDArray[np.intp], weights: Floats) -> None:
        for i in range(ranks.shape[0]):
            if ranks[i] == ranks[i]:
                rank = int(ranks[i])
                # Weka takes a missing class for the first class.
                self.table[rank, max(classes[i], 0)] += weights[i]
                if self.presumed >= 0:
                    self.table[rank, self.presumed] -= 1
                else:
                    self.rows[rank] += 1

    def gather(self) -> int:
        """Merge the counts of values into those of runs, in place. Returns how many runs."""
        runs, rows, last_kind = 0, 0, MIXED
        for value in range(self.table.shape[0]):
            present, kind, added = 0, 0, self.rows[value]
            for c in range(self.width):
                self.table[runs, c] = self.table[value, c]
                present += self.table[value, c] != 0
                kind += c * (self.table[value, c] != 0)
            if present == 1 and kind == last_kind:
                self.table[runs - 1, kind] += self.table[value, kind]
            else:
                self.rows[runs], self.values[runs] = rows, value
                runs += 1
            rows += added
            last_kind = kind if present == 1 else MIXED
        self.rows[runs], self.values[runs] = rows, self.table.shape[0]
        return runs

    def accepted_gap(self, start: int, end: int) -> int:
        """The run that the best cut of a range comes before, or 0 if no cut pays."""
        gap = self.best_gap(start, end) if end - start > 1 else 0
        if not gap:
            return 0
        if self.by_values:
            choices = self.values[end] - self.values[start] - 1
        else:
            choices = self.rows[end] - self.rows[start] - 1
        pays = self.kononenko_pays(choices) if self.kononenko else self.fayyad_irani_pays(choices)
        return gap if pays else 0

    def best_gap(self, start: int, end: int) -> int:
        """Leaves in `sides` the class weights of the range and of the best cut's two sides."""
        for c in range(self.width):
            whole = 0.0
            for run in range(start, end):
                whole += self.table[run, c]
            self.sides[0, c], self.sides[1, c], self.sides[2, c] = whole, 0.0, whole
        best, least = 0, self.entropy(0, 1)
        for run in range(start + 1, end):
            self.shift(run - 1)
            score = self.conditional_entropy(1, 3)
            if score < least:
                best, least = run, score
        for c in range(self.width):
            self.sides[1, c], self.sides[2, c] = 0.0, self.sides[0, c]
        for run in range(start, best):
            self.shift(run)
        return best

    def shift(self, run: int) -> None:
        for c in range(self.width):
            self.sides[1, c] += self.table[run, c]
            self.sides[2, c] -= self.table[run, c]

    def classes_in(self, side: int) -> float:
        count = 0.0
        for c in range(self.width):
            count += self.sides[side, c] > 0
        return count

    def weight(self, side: int) -> float:
        total = 0.0
        for c in range(self.width):
            total += self.sides[side, c]
        return total

    def fayyad_irani_pays(self, choices: float) -> bool:
        k, whole = self.classes_in(0), self.entropy(0, 1)
        saved = (
            k * whole
            - self.classes_in(2) * self.entropy(2, 3)
            - self.classes_in(1) * self.entropy(1, 2)
        )
        # 3^k overflows past 646 classes, long after the 2 has stopped mattering.
        delta = (math.log(math.pow(3, k) - 2) if k < 600 else k * math.log(3)) / LN2 - saved
        return whole - self.conditional_entropy(1, 3) > (
            math.log(choices) / LN2 + delta
        ) / self.weight(0)

    def kononenko_pays(self, choices: float) -> bool:
        return self.nats(0) > math.log(choices) + self.nats(1) + self.nats(2)

    def nats(self, side: int) -> float:
        """The length of a code for the classes of one row of `sides`."""
        k, orders = self.classes_in(0), 0.0
        for c in range(self.width):
            orders += _arithmetic.ln_gamma(self.sides[side, c] + 1)
        return _arithmetic.ln_gamma(self.weight(side) + k) - _arithmetic.ln_gamma(k) - orders
