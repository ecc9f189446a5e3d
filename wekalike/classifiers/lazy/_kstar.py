# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""K* (Cleary and Trigg, 1995): the chance that a test value turns into each training value.

Each test value gets one parameter s. The searches for it are loose, so their paths decide it.
"""

import math
from typing import Any

import numpy as np

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
CLOSE, ACCURACY, LOWEST, HIGHEST = 1e-5, 0.01, 0.005, 0.995


class Transitions:
    """One attribute, whose distinct known values are the rising `levels`. A number has 0 `labels`.

    `tables` has, for each level, its rows in each class: of the true class column and then of
    scrambled ones. It is empty unless the blend is entropic.
    """

    def __init__(self, levels: Any, codes: Any, labels: int, tables: Any, classes: int) -> None:
        self.levels, self.codes, self.labels = levels, codes, labels
        self.tables, self.classes = tables, classes
        self.counts = np.bincount(codes, minlength=len(levels) + 1).astype(float)
        self.known = len(codes) - self.counts[len(levels)]
        self.chances, self.shares = np.empty(len(levels) + 1), np.empty(tables.shape[1])

    def chance(self, level: int, s: float) -> float:
        if self.labels:
            return (1 - s) / self.labels + (s if self.levels[level] == self.value else 0.0)
        return s * _arithmetic.java_exp(-2 * math.fabs(self.levels[level] - self.value) * s)

    def size(self, s: float) -> float:
        """The effective number of rows within reach. Their mean chance goes to `mean`."""
        if self.labels:
            other = (1 - s) / self.labels / self.known
            same = (s + (1 - s) / self.labels) / self.known
            total = self.nearest * same + (self.known - self.nearest) * other
            squares = self.nearest * same * same + (self.known - self.nearest) * other * other
        else:
            total = squares = 0.0
            for downward in range(2):
                level, share = self.above - downward, INFINITY
                # Chances fall on either side of the value, and soon add nothing.
                while 0 <= level < self.levels.shape[0] and share > 1e-22 * total:
                    share = self.chance(level, s) / self.known
                    total += self.counts[level] * share
                    squares += self.counts[level] * share * share
                    level += -1 if downward else 1
        self.mean = total
        return total * total / squares if squares != 0 else 0.0

    def find_gap(self) -> float:
        """How much farther the second nearest value lies; infinite if there is none."""
        first = second = INFINITY
        for row in range(self.codes.shape[0]):
            if self.codes[row] < self.levels.shape[0]:
                distance = math.fabs(self.levels[self.codes[row]] - self.value)
                if distance + CLOSE >= second:
                    continue
                if distance + CLOSE < first:
                    first, second, self.nearest = distance, first, 1
                elif math.fabs(distance - first) < CLOSE:
                    self.nearest += 1
                else:
                    second = distance
        return second - first if second < INFINITY else INFINITY

    def bisect(self, low: float, high: float, s: float, goal: float) -> float:
        """A label takes its 40th trial, and a number the best of 41."""
        best, least = s, INFINITY
        for _trial in range(40 if self.labels else 41):
            miss = self.size(s) - goal
            if self.labels or math.fabs(miss) < least:
                best, least = s, math.fabs(miss)
            if math.fabs(miss) <= ACCURACY:
                break
            if miss > 0:
                low = s
            else:
                high = s
            s = (low + high) / 2
        return best

    def blend(self, percent: float, start: float) -> float:
        """The s that reaches this percentage of the rows beyond the nearest."""
        goal = (self.known - self.nearest) * percent / 100 + self.nearest
        if self.labels:
            self.capped = self.size(HIGHEST) > goal
            return HIGHEST if self.capped else self.bisect(LOWEST, HIGHEST, 1 - percent / 100, goal)
        goal += percent == 0
        if self.size(LOWEST) < goal:
            return LOWEST
        if self.size(16 * start) > goal:
            return 16 * start
        return self.bisect(LOWEST, 16 * start, start, goal)

    def entropies(self, s: float) -> None:
        """Set the entropy of the class among the rows within reach, and its mean if scrambled."""
        self.shares[:] = 0.0
        for level in range(self.levels.shape[0]):
            share = self.chance(level, s) / self.known
            for cell in range(self.shares.shape[0]):
                self.shares[cell] += share * self.tables[level, cell]
        total, copies = 0.0, self.shares.shape[0] // self.classes
        for c in range(self.classes):
            total += self.shares[c]
        self.scrambled = 0.0
        for copy in range(copies):
            entropy = 0.0
            for c in range(self.classes - 1, -1, -1):
                share = self.shares[copy * self.classes + c] / total if total > 0 else 0.0
                entropy -= share * math.log(share) / 0.693147181 if share > 0 else 0.0
            if copy:
                self.scrambled += entropy
            else:
                self.actual = entropy
        self.scrambled /= copies - 1

    def gain(self, s: float) -> float:
        self.entropies(s)
        if self.unit == 0:
            return INFINITY - INFINITY
        actual = (self.actual - self.actual_base) / self.unit
        return (self.scrambled - self.scrambled_base) / self.unit - actual

    def climb(self, s: float, step: float, high: float, floor: float) -> float:
        """The s at which the true classes are purest, compared with scrambled ones."""
        best, most, gain = s, floor, floor
        for _move in range(41):
            previous, fell = gain, True
            s += step if self.labels else math.log(s + 1) * step
            if s <= LOWEST or s >= high:
                s, gain = LOWEST if s <= LOWEST else high, 0.0
            else:
                gain = self.gain(s)
                if gain < floor:
                    gain = floor
                    if math.fabs(step) < 0.05 and most == 0 if self.labels else step < 0:
                        return LOWEST
                fell = gain < previous
            if gain > most:
                best, most = s, gain
            if fell:
                if math.fabs(step) < ACCURACY:
                    break
                step /= -2 if self.labels else -4
        return best

    def entropic(self, start: float) -> float:
        self.unit, self.actual_base, self.scrambled_base = 1.0, 0.0, 0.0
        if self.labels:
            if self.gain(LOWEST) > max(self.gain(HIGHEST), 0.0):
                return self.climb(LOWEST, 0.05, HIGHEST, 0.0)
            return self.climb(HIGHEST, -0.05, HIGHEST, 0.0)
        self.entropies(8 * start)
        self.actual_base, self.scrambled_base = self.actual, self.scrambled
        self.entropies(LOWEST)
        self.unit = self.scrambled - self.scrambled_base
        return self.climb(LOWEST, (8 * start - LOWEST) / 20, 8 * start, 0.1)

    def fit(self, percent: float, out: Any) -> None:
        """Give s and the chance of a missing training value: as the mean, 0, the least, and 1."""
        last, gap, self.capped = self.levels.shape[0] - 1, 1.0, False
        out[0], out[1], out[2], out[3], out[4] = 1.0, 0.0, 0.0, 1.0, 1.0
        if self.labels:
            is_known = self.above <= last and self.levels[self.above] == self.value
            self.nearest = self.counts[self.above] if is_known else 0
        else:
            gap = self.find_gap()
        if gap == INFINITY:
            out[1] = out[2] = 1.0
        if gap == INFINITY or not self.known:
            return
        s = self.entropic(1 / gap) if self.shares.shape[0] else self.blend(percent, 1 / gap)
        self.size(s)
        out[0] = 1.0 if self.labels and math.fabs(self.mean - self.known) < CLOSE else s
        out[1] = self.mean
        out[3] = 0.0 if self.capped else min(self.chance(0, s), self.chance(last, s), 1.0)

    def fit_all(self, values: Any, places: Any, percent: float, out: Any) -> None:
        """`fit` for each value. `places` says where it would go among the levels."""
        with cython.nogil:
            for i in range(values.shape[0]):
                self.value, self.above = values[i], places[i]
                self.fit(percent, out[i])

    def multiply(self, tests: Any, scores: Any) -> None:
        """Bring this attribute into the `scores` of all training rows, for each of some test rows.

        A row of `tests` has the value, its s, a missing value's chance, and the power to raise to.
        """
        with cython.nogil:
            for i in range(tests.shape[0]):
                self.value, power = tests[i, 0], tests[i, 3]
                if self.value != self.value:
                    continue
                for level in range(self.levels.shape[0]):
                    self.chances[level] = self.chance(level, tests[i, 1])
                self.chances[self.levels.shape[0]] = tests[i, 2]
                for row in range(self.codes.shape[0]):
                    scores[i, row] *= self.chances[self.codes[row]]
                for row in range(0 if power == 1 else self.codes.shape[0]):
                    scores[i, row] = math.pow(scores[i, row], power)
