# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Growing one of Ridor's rules. Its choices have a tolerance, so the order of a sum is free."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees._grower import Grower

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

LN2 = 0.6931471805599453
NEAR = 1e-6
EQUALS, AT_MOST, ABOVE = 0, 1, 2


class RuleGrower(Grower):
    """A rule is the root alone, whose entries shrink to the rows that it covers."""

    def __init__(self, columns: Any, least: float) -> None:
        Grower.__init__(self, columns, False, 0.0)
        self.least, self.used = least, np.zeros(len(columns.spans), dtype=np.uint8)

    def grow(
        self, rows: NDArray[np.intp], weights: NDArray[np.float64], default: int
    ) -> list[tuple[int, int, float]]:
        """The attribute, test and value of each condition of a rule for the other classes."""
        self.nodes[0].end, conditions = rows.shape[0], []
        for i in range(rows.shape[0]):
            self.entries[i].row, self.entries[i].weight = rows[i], weights[rows[i]]
            self.entries[i].label = self.labels[rows[i]] != default
        for a in range(self.used.shape[0]):
            self.used[a] = 0
        while self.add_condition():
            conditions.append((self.attribute, self.test, self.value))
        return conditions

    def add_condition(self) -> bool:
        with cython.nogil:
            self.count(0)
            wanted, self.total = self.counts[0, 1], self.nodes[0].weight
            self.gain, self.attribute = 0.0, -1
            if wanted > 0 and 1 - wanted / self.total >= NEAR:
                self.before = math.log(wanted / self.total)
                for i in range(self.inputs.shape[0]):
                    # Weka looks up the place among the inputs, which past the class is one less.
                    if not self.used[i]:
                        self.consider(self.inputs[i])
            if self.attribute >= 0:
                self.used[self.attribute] = self.nominal[self.attribute]
                self.keep_covered()
        return bool(self.attribute >= 0)

    def consider(self, a: int) -> None:
        found = self.tabulate(0, a)
        known = found - (self.distinct[found - 1] == self.spans[a])
        self.own_gain = 0.0
        if self.nominal[a]:
            self.try_labels(known)
        else:
            self.try_cuts(a, known)
        if self.own_gain - self.gain > NEAR:
            self.gain, self.attribute = self.own_gain, a
            self.test, self.value = self.own_test, self.own_value
        for i in range(found):
            self.table[self.distinct[i], 0], self.table[self.distinct[i], 1] = 0.0, 0.0

    def gain_of(self, wanted: float, weight: float) -> float:
        if not wanted > NEAR * weight:
            return 0.0
        return wanted * (math.log(wanted / weight) - self.before) / LN2

    def try_labels(self, known: int) -> None:
        heavy = 0
        for i in range(known):
            label = self.distinct[i]
            weight = self.table[label, 0] + self.table[label, 1]
            if self.least - weight < NEAR:
                # Weka's gain is then NaN, which nothing beats if it comes first.
                if label == 0 and self.table[label, 1] == 0:
                    return
                heavy += 1
                gain = self.gain_of(self.table[label, 1], weight)
                if gain > self.own_gain:
                    self.own_gain, self.own_test, self.own_value = gain, EQUALS, label
        if heavy < 2:
            self.own_gain = 0.0

    def try_cuts(self, a: int, known: int) -> None:
        least = 0.1 * self.total / 2
        least = self.least if least - self.least < NEAR else min(least, 25.0)
        left, left_wanted, right, right_wanted = 0.0, 0.0, 0.0, 0.0
        for i in range(known):
            right += self.table[self.distinct[i], 0] + self.table[self.distinct[i], 1]
            right_wanted += self.table[self.distinct[i], 1]
        for i in range(known - 1):
            wanted = self.table[self.distinct[i], 1]
            weight = wanted + self.table[self.distinct[i], 0]
            left, left_wanted = left + weight, left_wanted + wanted
            right, right_wanted = right - weight, right_wanted - wanted
            low = self.levels[self.offsets[a] + self.distinct[i]]
            high = self.levels[self.offsets[a] + self.distinct[i + 1]]
            if high - low >= NEAR and least - min(left, right) < NEAR:
                self.offer((low + high) / 2, left_wanted, left, right_wanted, right)

    def offer(self, cut: float, p1: float, t1: float, p2: float, t2: float) -> None:
        first, second = self.gain_of(p1, t1), self.gain_of(p2, t2)
        tied = math.fabs(first - second) < NEAR and p2 * t1 - p1 * t2 < NEAR * t1 * t2
        test = AT_MOST if first - second > NEAR or tied else ABOVE
        gain = first if test == AT_MOST else second
        if gain - self.own_gain > NEAR:
            self.own_gain, self.own_test, self.own_value = gain, test, cut

    def keep_covered(self) -> None:
        a, kept, line = self.attribute, 0, self.line_of(0, self.attribute)
        for i in range(self.nodes[0].end):
            gap = self.levels[self.offsets[a] + self.ranks[line, self.entries[i].row]] - self.value
            self.entries[kept] = self.entries[i]
            if self.test == EQUALS:
                kept += gap == 0
            else:
                kept += gap < NEAR if self.test == AT_MOST else gap > NEAR
        self.nodes[0].end = kept
