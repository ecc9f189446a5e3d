# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Sequential minimal optimisation for regression (Smola and Schölkopf, 1998).

Each row has one signed coefficient, and its residual is its class less the machine's output.
"""

import math
from typing import Any

import numpy as np

from wekalike.classifiers.functions._gram import FreeRows, Gram, Support
from wekalike.javacompat._random import Random

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
PAUSE = 20_000_000


def snapped(size: float, bound: float) -> float:
    return bound if size > bound - 1e-10 * bound else 0.0 if size <= 1e-10 * bound else size


class Regression:
    """The step that both solvers take. `tube` is the error that costs nothing."""

    def __init__(self, gram: Gram, y: Any, bounds: Any, tube: float, epsilon: float) -> None:
        self.gram, self.y, self.bounds, self.tube, self.epsilon = gram, y, bounds, tube, epsilon
        self.support = Support(gram)
        self.beta, self.b = self.support.coefficients, 0.0
        self.b1 = self.b2 = self.gap = 0.0

    def is_free(self, i: int) -> bool:
        return 0 < math.fabs(self.beta[i]) < self.bounds[i]

    def is_open(self, s1: float, s2: float) -> bool:
        """Whether each row of the pair has its sign already, or is 0 and is pushed that way."""
        margin = 0.0 if s1 == s2 else 2 * self.tube
        return (s1 * self.b1 > 0 or (self.b1 == 0 and s1 * self.gap > margin)) and (
            s2 * self.b2 > 0 or (self.b2 == 0 and -s2 * self.gap > margin)
        )

    def slide(self, i: int, j: int, s1: float, s2: float, eta: float) -> bool:
        """Move the pair to its optimum within these signs; False if it has no room."""
        total = s2 * (self.beta[i] + self.beta[j])
        if s1 == s2:
            low, high = max(0.0, total - self.bounds[i]), min(self.bounds[j], total)
        else:
            low, high = max(0.0, total), min(self.bounds[j], total + self.bounds[i])
        if not low < high:
            return False
        a1, a2 = math.fabs(self.b1), math.fabs(self.b2)
        wanted = a2 - s2 * (self.gap - (s1 - s2) * self.tube) / eta
        new2 = snapped(max(low, min(wanted, high)), self.bounds[j])
        new1 = snapped(a1 - s1 * s2 * (new2 - a2), self.bounds[i])
        if math.fabs(new1 - a1) > self.epsilon:
            self.gap += eta * s2 * (new2 - a2)
            self.b1, self.b2 = s1 * new1, s2 * new2
        return True

    def has_moved(self, old: float, new: float) -> bool:
        above, below = max(new, 0.0) - max(old, 0.0), min(new, 0.0) - min(old, 0.0)
        return math.fabs(above) > self.epsilon or math.fabs(below) > self.epsilon

    def solve_pair(self, i: int, j: int, gap: float) -> bool:
        """Optimise two rows whose residuals differ by `gap`; their changes go to `d1` and `d2`."""
        if i == j:
            return False
        self.k11, self.k12 = self.gram.value(i, i), self.gram.value(i, j)
        self.k22 = self.gram.value(j, j)
        self.gram.requests += 3
        eta = self.k11 - 2 * self.k12 + self.k22
        self.b1, self.b2, self.gap = self.beta[i], self.beta[j], gap
        used, signs = 0, 0
        while eta > 0 and signs < 4:
            s1, s2 = 1.0 - (signs & 2), 1.0 - 2 * (signs & 1)
            if used >> signs & 1 or not self.is_open(s1, s2):
                signs += 1
            elif self.slide(i, j, s1, s2, eta):
                used, signs = used | 1 << signs, 0
            else:
                break
        if not (self.has_moved(self.beta[i], self.b1) or self.has_moved(self.beta[j], self.b2)):
            return False
        self.d1, self.d2 = self.b1 - self.beta[i], self.b2 - self.beta[j]
        self.support.assign(i, self.b1)
        self.support.assign(j, self.b2)
        return True


class Improved(Regression):
    """Shevade, Keerthi, Bhattacharyya and Murthy (2000): two thresholds in place of one."""

    def __init__(self, free: FreeRows, problem: Any, tolerance: float, sweeps_list: bool) -> None:
        Regression.__init__(self, free.gram, *problem)
        self.free, self.margin, self.sweeps_list = free, 2 * tolerance, sweeps_list
        self.b_up, self.b_low = self.y[0] + self.tube, self.y[0] - self.tube
        self.i_up = self.i_low = 0
        self.waiting = np.empty(self.gram.count, dtype=np.intp)
        self.stayed = np.zeros(self.gram.count, dtype=np.uint8)
        self.examine_all = True

    def advance(self) -> bool:
        """Work for a moment, so that an interrupt is heard; True when the problem is solved."""
        pause, solved = self.gram.requests + PAUSE, False
        with cython.nogil:
            while not solved and self.gram.requests < pause:
                if self.examine_all:
                    solved, self.examine_all = not self.sweep_all(), False
                elif self.sweeps_list:
                    self.examine_all = not self.sweep_free()
                else:
                    moved = self.step(self.i_up, self.i_low)
                    self.examine_all = not moved or self.b_up > self.b_low - self.margin
        self.b = -(self.b_low + self.b_up) / 2
        return solved

    def sweep_all(self) -> bool:
        changed = False
        for i in range(self.gram.count):
            changed = self.examine(i) or changed
        return changed

    def sweep_free(self) -> bool:
        """Examine the free rows, newest first. A row that joins meanwhile waits."""
        changed, count = False, 0
        for place in range(self.free.end - 1, -1, -1):
            i = self.free.rows[place]
            if i >= 0:
                self.waiting[count], self.stayed[i] = i, True
                count += 1
        for place in range(count):
            if self.stayed[self.waiting[place]]:
                changed = self.examine(self.waiting[place]) or changed
                if self.b_low - self.b_up < self.margin:
                    return False
        return changed

    def low_of(self, i: int, residual: float) -> float:
        if self.beta[i] >= self.bounds[i]:
            return -INFINITY
        return residual + self.tube if self.beta[i] < 0 else residual - self.tube

    def up_of(self, i: int, residual: float) -> float:
        if self.beta[i] <= -self.bounds[i]:
            return INFINITY
        return residual - self.tube if self.beta[i] > 0 else residual + self.tube

    def examine(self, i: int) -> bool:
        if not self.free.is_free[i]:
            self.free.resting[i] = self.y[i] - self.support.output(i)
        residual = self.free.error(i)
        low, up = self.low_of(i, residual), self.up_of(i, residual)
        if not self.free.is_free[i]:
            if up < self.b_up:
                self.b_up, self.i_up = up, i
            elif low > self.b_low:
                self.b_low, self.i_low = low, i
        if self.b_low - up > self.margin:
            farther = low > -INFINITY and up - self.b_up > self.b_low - up
            return self.step(self.i_up if farther else self.i_low, i)
        if low - self.b_up > self.margin:
            farther = up < INFINITY and self.b_low - low > low - self.b_up
            return self.step(self.i_low if farther else self.i_up, i)
        return False

    def step(self, i: int, j: int) -> bool:
        first, second = self.free.error(i), self.free.error(j)
        if not self.solve_pair(i, j, first - second):
            return False
        self.free.tidy()
        self.relist(i)
        self.relist(j)
        self.free.spread(i, j, -self.d1, -self.d2)
        self.free.set_error(i, first - (self.d1 * self.k11 + self.d2 * self.k12))
        self.free.set_error(j, second - (self.d1 * self.k12 + self.d2 * self.k22))
        self.free.rank()
        self.b_up, self.b_low = self.free.least, self.free.most
        if self.free.lowest >= 0 and self.free.highest >= 0:
            self.i_up, self.i_low = self.free.lowest, self.free.highest
        self.compete(i)
        self.compete(j)
        return True

    def relist(self, i: int) -> None:
        self.free.assign(i, self.is_free(i), self.tube if self.beta[i] < 0 else -self.tube)
        self.stayed[i] &= self.free.is_free[i]

    def compete(self, i: int) -> None:
        residual = self.free.error(i)
        if self.up_of(i, residual) < self.b_up:
            self.b_up, self.i_up = self.up_of(i, residual), i
        if self.low_of(i, residual) > self.b_low:
            self.b_low, self.i_low = self.low_of(i, residual), i


class Original(Regression):
    """The tutorial's own search, with one threshold. As in Weka, it always makes 2,500 sweeps."""

    def __init__(self, gram: Gram, problem: Any, cost: float, random: Random) -> None:
        Regression.__init__(self, gram, *problem)
        self.cost, self.random, self.residuals = cost, random, np.array(self.y)
        self.sweeps, self.examine_all, self.changes = 0, True, np.empty(gram.count)

    def advance(self) -> bool:
        """Make one sweep; True if it was the last."""
        steps = examined = 0
        with cython.nogil:
            for i in range(self.gram.count):
                if self.examine_all or self.is_free(i):
                    steps += self.examine(i)
                    examined += 1
        self.sweeps += 1
        enough = 1 if self.sweeps % 2 else int(max(1.0, 0.1 * examined))
        self.examine_all = not self.examine_all and steps < enough
        return self.sweeps == 2500

    def examine(self, j: int) -> bool:
        e, beta = -self.residuals[j] - self.b, self.beta[j]
        if not (
            e < -self.tube or (e > self.tube and beta > -self.cost) or (e < self.tube and beta < 0)
        ):
            return False
        for _draw in range(59):
            i = self.random.next_int(self.gram.count)
            if self.is_inside(i) and (i != j or beta < 0):
                if self.step(i, j):
                    return True
                break
        return self.try_partners(j, True) or self.try_partners(j, False)

    def is_inside(self, i: int) -> bool:
        """In choosing a partner, Weka takes no notice of a row's weight."""
        return 0 < math.fabs(self.beta[i]) < self.cost

    def try_partners(self, j: int, only_free: bool) -> bool:
        i = 0
        while i < self.gram.count and not (
            (self.is_inside(i) or not only_free) and self.step(i, j)
        ):
            i += 1
        return i < self.gram.count

    def step(self, i: int, j: int) -> bool:
        if not self.solve_pair(i, j, self.residuals[i] - self.residuals[j]):
            return False
        for k in range(self.gram.count):
            self.changes[k] = self.d1 * self.gram.value(i, k)
        for k in range(self.gram.count):
            self.residuals[k] -= self.changes[k] + self.d2 * self.gram.value(j, k)
        self.gram.requests += 2 * self.gram.count
        proposals = self.is_free(i) + self.is_free(j)
        if proposals:
            self.b = (self.proposal(i) + self.proposal(j)) / proposals
        elif self.b == 0:
            self.b = (-self.residuals[i] - self.residuals[j]) / 2
        return True

    def proposal(self, i: int) -> float:
        if not self.is_free(i):
            return 0.0
        return -self.residuals[i] - (self.tube if self.beta[i] > 0 else -self.tube)
