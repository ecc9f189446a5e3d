# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Sequential minimal optimisation: Platt's step in modification 1 of Keerthi et al. (2001)."""

import math
from typing import Any

import numpy as np

from wekalike.classifiers.functions._gram import FreeRows, Support

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

FREE, UP, DOWN = 0, 1, 2


class Solver:
    """One two-class problem. `y` holds both -1 and +1; a linear machine fills in `weights`."""

    def __init__(self, free: FreeRows, y: Any, bounds: Any, linear: bool, limits: Any) -> None:
        self.free, self.gram, self.y, self.bounds = free, free.gram, y, bounds
        self.linear, (self.tolerance, self.epsilon) = linear, limits
        self.alpha, self.support = np.zeros(len(y)), Support(self.gram)
        self.weights = np.zeros(self.gram.unpacked.shape[0])
        self.status = np.where(y > 0, UP, DOWN).astype(np.intp)
        self.i_up, self.i_low = np.flatnonzero(y > 0).max(), np.flatnonzero(y < 0).max()
        self.free.resting[self.i_up] = self.b_up = -1.0
        self.free.resting[self.i_low] = self.b_low = 1.0
        self.examine_all = True

    def advance(self) -> bool:
        """Work for a moment, so that an interrupt is heard; True when the problem is solved."""
        pause, solved = self.gram.requests + 20000000, False
        with cython.nogil:
            while not solved and self.gram.requests < pause:
                if self.examine_all:
                    solved, self.examine_all = not self.sweep_all(), False
                else:
                    self.examine_all = not self.sweep_free()
        return solved

    def sweep_all(self) -> bool:
        changed = False
        for i in range(self.y.shape[0]):
            changed = self.examine(i) or changed
        return changed

    def sweep_free(self) -> bool:
        changed, i = False, self.free.following(-1)
        while i >= 0:
            changed = self.examine(i) or changed
            if self.b_up > self.b_low - 2 * self.tolerance:
                return False
            i = self.free.following(i)
        return changed

    def output(self, i: int) -> float:
        if not self.linear:
            return self.support.output(i)
        result = 0.0
        for entry in range(self.gram.starts[i], self.gram.starts[i + 1]):
            result += self.weights[self.gram.columns[entry]] * self.gram.values[entry]
        return result

    def compete(self, i: int, error: float) -> None:
        if self.status[i] != DOWN and error < self.b_up:
            self.b_up, self.i_up = error, i
        if self.status[i] != UP and error > self.b_low:
            self.b_low, self.i_low = error, i

    def examine(self, i: int) -> bool:
        status = self.status[i]
        if status != FREE:
            self.free.resting[i] = self.output(i) - self.y[i]
            self.compete(i, self.free.resting[i])
        error = self.free.error(i)
        below, above = self.b_low - error, error - self.b_up
        margin = 2 * self.tolerance
        if not ((status != DOWN and below > margin) or (status != UP and above > margin)):
            return False
        low = status == UP or (status == FREE and below > above)
        return self.step(self.i_low if low else self.i_up, i)

    def step(self, i: int, j: int) -> bool:
        a1, a2, sign = self.alpha[i], self.alpha[j], self.y[i] * self.y[j]
        if sign < 0:
            low, high = max(0.0, a2 - a1), min(self.bounds[j], self.bounds[i] + a2 - a1)
        else:
            low, high = max(0.0, a1 + a2 - self.bounds[i]), min(self.bounds[j], a1 + a2)
        if i == j or low >= high:
            return False
        self.k11, self.k12 = self.gram.value(i, i), self.gram.value(i, j)
        self.k22 = self.gram.value(j, j)
        self.gram.requests += 3
        self.e1, self.e2 = self.free.error(i), self.free.error(j)
        eta = 2 * self.k12 - self.k11 - self.k22
        if eta < 0:
            moved = min(max(a2 - self.y[j] * (self.e1 - self.e2) / eta, low), high)
        else:
            moved = self.better_end(i, j, low, high)
        if not math.fabs(moved - a2) >= self.epsilon * (moved + a2 + self.epsilon):
            return False
        self.free.tidy()
        first = self.move(i, min(max(a1 + sign * (a2 - moved), 0.0), self.bounds[i]))
        self.spread(i, j, first, self.move(j, moved))
        return True

    def better_end(self, i: int, j: int, low: float, high: float) -> float:
        """Where the objective is not concave, its maximum lies at an end of the segment."""
        pull1, pull2 = self.y[i] * self.alpha[i], self.y[j] * self.alpha[j]
        v1 = self.output(i) - pull1 * self.k11 - pull2 * self.k12
        v2 = self.output(j) - pull1 * self.k12 - pull2 * self.k22
        at_low, at_high = self.objective(i, j, low, v1, v2), self.objective(i, j, high, v1, v2)
        if at_low > at_high + self.epsilon:
            return low
        return high if at_low < at_high - self.epsilon else self.alpha[j]

    def objective(self, i: int, j: int, a2: float, v1: float, v2: float) -> float:
        sign = self.y[i] * self.y[j]
        a1 = self.alpha[i] + sign * self.alpha[j] - sign * a2
        result = a1 + a2 - 0.5 * self.k11 * a1 * a1 - 0.5 * self.k22 * a2 * a2
        result -= sign * self.k12 * a1 * a2
        result -= self.y[i] * a1 * v1
        result -= self.y[j] * a2 * v2
        return float(result)

    def move(self, i: int, moved: float) -> float:
        """Give a row a new multiplier, and return the change times the row's sign."""
        old, is_free = self.alpha[i], 0 < moved < self.bounds[i]
        self.alpha[i] = moved
        self.status[i] = FREE if is_free else UP if (moved == 0) == (self.y[i] > 0) else DOWN
        self.free.assign(i, is_free, 0.0)
        change: float = self.y[i] * (moved - old)
        if self.linear:
            for entry in range(self.gram.starts[i], self.gram.starts[i + 1]):
                self.weights[self.gram.columns[entry]] += change * self.gram.values[entry]
        else:
            self.support.assign(i, self.y[i] * moved)
        return change

    def spread(self, i: int, j: int, first: float, second: float) -> None:
        """Bring the stored errors up to date after a step, and find the extreme ones."""
        self.free.spread(i, j, first, second)
        self.e1 += first * self.k11 + second * self.k12
        self.e2 += first * self.k12 + second * self.k22
        self.free.set_error(i, self.e1)
        self.free.set_error(j, self.e2)
        self.free.rank()
        self.b_up, self.i_up = self.free.least, self.free.lowest if self.free.lowest >= 0 else i
        self.b_low, self.i_low = self.free.most, self.free.highest if self.free.highest >= 0 else i
        self.compete(i, self.e1)
        self.compete(j, self.e2)
