# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Sequential minimal optimisation: Platt's step in modification 1 of Keerthi et al. (2001).

The tolerance is loose, so the order of every scan and sum decides the digits. Both lists of
rows are kept with the newest member last, and are read backwards.
"""

import math

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
POLYNOMIAL, NORMALISED, RADIAL, PEARSON = 0, 1, 2, 3
FREE, UP, DOWN = 0, 1, 2


def raised(base: float, exponent: float) -> float:
    if exponent == 1:
        return base
    if exponent == 2:
        return base * base
    if base < 0 and exponent != math.floor(exponent):
        return INFINITY - INFINITY
    return math.pow(base, exponent)


def formula(shape: int, p: float, q: float, xz: float, xx: float, zz: float) -> float:
    """A built-in kernel with the parameters p and q, from the dot products of rows x and z."""
    if shape == POLYNOMIAL:
        return raised(xz + q, p)
    if shape == NORMALISED:
        size = math.sqrt((xx + q) * (zz + q))
        return raised((xz + q) / size, p) if size != 0 else 0.0
    if shape == RADIAL:
        return _arithmetic.java_exp(-p * (xx - 2 * xz + zz))
    spread = q * math.sqrt(max(-2 * xz + xx + zz, 0.0))
    return 1 / raised(1 + spread * spread, p)


def apply_formula(
    shape: int,
    p: float,
    q: float,
    dots: NDArray[np.float64],
    xx: NDArray[np.float64],
    zz: NDArray[np.float64],
) -> None:
    """Turn dot products, with a row for each z and a column for each x, into kernel values."""
    with cython.nogil:
        for i in range(dots.shape[0]):
            for j in range(dots.shape[1]):
                dots[i, j] = formula(shape, p, q, dots[i, j], xx[j], zz[i])


class Gram:
    """The kernel's value for pairs of sparse rows, each worked out when it is first needed.

    `table` starts as NaN, or ready filled. If it cannot hold all pairs, its size is a power of
    two and `keys` says which pair each cell holds.
    """

    def __init__(
        self,
        starts: NDArray[np.intp],
        columns: NDArray[np.intp],
        values: NDArray[np.float64],
        width: int,
        squares: NDArray[np.float64],
        kernel: tuple[int, float, float],
        table: NDArray[np.float64],
    ) -> None:
        self.starts, self.columns, self.values, self.squares = starts, columns, values, squares
        self.shape, self.p, self.q = kernel
        self.count, self.table = len(squares), table
        self.whole = len(table) >= self.count * self.count
        self.keys = np.full(0 if self.whole else len(table), -1, dtype=np.intp)
        self.unpacked, self.held = np.zeros((2, width)), np.zeros(2, dtype=np.intp)
        self.requests = self.evaluations = 0
        self.hold(0, 0)
        self.hold(1, 0)

    def hold(self, side: int, i: int) -> None:
        for entry in range(self.starts[self.held[side]], self.starts[self.held[side] + 1]):
            self.unpacked[side, self.columns[entry]] = 0
        for entry in range(self.starts[i], self.starts[i + 1]):
            self.unpacked[side, self.columns[entry]] = self.values[entry]
        self.held[side] = i

    def evaluate(self, side: int, i: int, j: int) -> float:
        if self.held[side] != i:
            self.hold(side, i)
        dot = 0.0
        for entry in range(self.starts[j], self.starts[j + 1]):
            dot += self.unpacked[side, self.columns[entry]] * self.values[entry]
        self.evaluations += 1
        return formula(self.shape, self.p, self.q, dot, self.squares[i], self.squares[j])

    def value(self, side: int, i: int, j: int) -> float:
        """Row i stays unpacked on its `side`, 0 or 1, for the requests that follow."""
        self.requests += 1
        key = i * self.count + j
        if self.whole:
            result: float = self.table[key]
            if result != result:
                result = self.evaluate(side, i, j)
                self.table[key] = self.table[j * self.count + i] = result
            return result
        if self.table.shape[0] == 0:
            return self.evaluate(side, i, j)
        cell = key & (self.table.shape[0] - 1)
        result = self.table[cell]
        if self.keys[cell] != key:
            self.table[cell] = result = self.evaluate(side, i, j)
            self.keys[cell] = key
        return result


def relist(rows: NDArray[np.intp], count: int, row: int, was: bool, belongs: bool) -> int:
    """Add a row to a list or take it out, and return the list's new length."""
    if belongs == was:
        return count
    if belongs:
        rows[count] = row
        return count + 1
    place = count - 1
    while rows[place] != row:
        place -= 1
    for later in range(place + 1, count):
        rows[later - 1] = rows[later]
    return count - 1


class Solver:
    """One two-class problem. `y` holds both -1 and +1; a linear machine fills in `weights`."""

    def __init__(
        self,
        gram: Gram,
        y: NDArray[np.float64],
        bounds: NDArray[np.float64],
        linear: bool,
        tolerance: float,
        epsilon: float,
    ) -> None:
        self.gram, self.y, self.bounds = gram, y, bounds
        self.linear, self.tolerance, self.epsilon = linear, tolerance, epsilon
        self.alpha, self.errors = np.zeros(len(y)), np.zeros(len(y))
        self.weights = np.zeros(self.gram.unpacked.shape[1])
        self.status = np.where(y > 0, UP, DOWN).astype(np.intp)
        self.free, self.support = np.empty(len(y), np.intp), np.empty(len(y), np.intp)
        self.free_count = self.support_count = 0
        self.i_up, self.i_low = np.flatnonzero(y > 0).max(), np.flatnonzero(y < 0).max()
        self.errors[self.i_up] = self.b_up = -1.0
        self.errors[self.i_low] = self.b_low = 1.0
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
        changed = False
        for i in range(self.y.shape[0]):
            if self.status[i] == FREE:
                changed = self.examine(i) or changed
                if self.b_up > self.b_low - 2 * self.tolerance:
                    return False
        return changed

    def output(self, i: int) -> float:
        result = 0.0
        if self.linear:
            for entry in range(self.gram.starts[i], self.gram.starts[i + 1]):
                result += self.weights[self.gram.columns[entry]] * self.gram.values[entry]
            return result
        for place in range(self.support_count - 1, -1, -1):
            j = self.support[place]
            result += self.y[j] * self.alpha[j] * self.gram.value(1, i, j)
        return result

    def compete(self, i: int) -> None:
        error = self.errors[i]
        if self.status[i] != DOWN and error < self.b_up:
            self.b_up, self.i_up = error, i
        if self.status[i] != UP and error > self.b_low:
            self.b_low, self.i_low = error, i

    def examine(self, i: int) -> bool:
        status = self.status[i]
        if status != FREE:
            self.errors[i] = self.output(i) - self.y[i]
            self.compete(i)
        below, above = self.b_low - self.errors[i], self.errors[i] - self.b_up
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
        self.k11, self.k12 = self.gram.value(0, i, i), self.gram.value(0, i, j)
        self.k22 = self.gram.value(1, j, j)
        eta = 2 * self.k12 - self.k11 - self.k22
        if eta < 0:
            moved = min(max(a2 - self.y[j] * (self.errors[i] - self.errors[j]) / eta, low), high)
        else:
            moved = self.better_end(i, j, low, high)
        if not math.fabs(moved - a2) >= self.epsilon * (moved + a2 + self.epsilon):
            return False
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
        old, was_free = self.alpha[i], self.status[i] == FREE
        is_free = 0 < moved < self.bounds[i]
        self.alpha[i] = moved
        self.status[i] = FREE if is_free else UP if (moved == 0) == (self.y[i] > 0) else DOWN
        self.free_count = relist(self.free, self.free_count, i, was_free, is_free)
        change: float = self.y[i] * (moved - old)
        if self.linear:
            for entry in range(self.gram.starts[i], self.gram.starts[i + 1]):
                self.weights[self.gram.columns[entry]] += change * self.gram.values[entry]
        else:
            self.support_count = relist(self.support, self.support_count, i, old > 0, moved > 0)
        return change

    def spread(self, i: int, j: int, first: float, second: float) -> None:
        """Bring the stored errors up to date after a step, and find the extreme ones."""
        self.errors[i] += first * self.k11 + second * self.k12
        self.errors[j] += first * self.k12 + second * self.k22
        b_up, b_low, i_up, i_low = INFINITY, -INFINITY, i, i
        for place in range(self.free_count - 1, -1, -1):
            row = self.free[place]
            error = self.errors[row]
            if row != i and row != j:
                error += first * self.gram.value(0, i, row) + second * self.gram.value(1, j, row)
                self.errors[row] = error
            if error < b_up:
                b_up, i_up = error, row
            if error > b_low:
                b_low, i_low = error, row
        self.b_up, self.b_low, self.i_up, self.i_low = b_up, b_low, i_up, i_low
        self.compete(i)
        self.compete(j)
