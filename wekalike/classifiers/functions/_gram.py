# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""What the solvers of support vector machines share: kernel values, and the rows in play.

The solvers' tolerance is loose, so the order of every scan and sum decides the digits. Lists of
rows are kept with the newest member last, and are read backwards.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
NAN = float("nan")
NO_ROWS = np.empty(0, dtype=np.intp)
POLYNOMIAL, NORMALISED, RADIAL, PEARSON = 0, 1, 2, 3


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


class Postings:
    """Some rows of wide, thin data, listed by column.

    One row then meets all of them at the cost of the cells that they share. Each dot product is
    still added up in the order of the columns.
    """

    def __init__(self, rows: Any) -> None:
        self.starts, self.columns, self.values = rows.starts, rows.columns, rows.values
        counts = np.bincount(rows.columns, minlength=rows.width)
        self.firsts = counts.cumsum() - counts
        self.ends, self.cells = np.array(self.firsts), np.empty(len(rows.values))
        self.holders = np.empty(len(rows.values), dtype=np.intc)
        self.places, self.dots = np.full(rows.shape[0], -1, np.intp), np.empty(rows.shape[0])
        self.size = 0

    def enter(self, j: int, dot: float) -> None:
        if self.places[j] < 0:
            self.places[j], self.dots[self.size] = self.size, dot
            for entry in range(self.starts[j], self.starts[j + 1]):
                end = self.ends[self.columns[entry]]
                self.holders[end], self.cells[end] = self.size, self.values[entry]
                self.ends[self.columns[entry]] = end + 1
            self.size += 1

    def clear(self) -> None:
        self.ends[:] = self.firsts
        self.places[:] = -1
        self.size = 0

    def meet(self, i: int) -> None:
        """Work out the `dots` of row i."""
        self.dots[: self.size] = 0.0
        for entry in range(self.starts[i], self.starts[i + 1]):
            value, column = self.values[entry], self.columns[entry]
            for other in range(self.firsts[column], self.ends[column]):
                self.dots[self.holders[other]] += value * self.cells[other]


class Gram:
    """The kernel's value for pairs of sparse rows, each worked out when it is first needed.

    `table` starts as NaN, or ready filled. It keeps the values of the first rows, or of all.
    """

    def __init__(
        self, rows: Any, squares: Any, kernel: tuple[int, float, float], table: Any
    ) -> None:
        self.starts, self.columns, self.values = rows.starts, rows.columns, rows.values
        self.shape, self.p, self.q = kernel
        self.count, self.squares, self.table = len(squares), squares, table
        self.whole = len(table) == self.count
        self.unpacked, self.held = np.zeros(rows.width), 0
        self.requests = self.evaluations = 0
        self.is_thin = 32 * len(rows.values) < self.count * rows.width
        self.postings, self.meetings = Postings(rows if self.is_thin else rows.take(NO_ROWS)), 0
        self.hold(0)

    def hold(self, i: int) -> None:
        for entry in range(self.starts[self.held], self.starts[self.held + 1]):
            self.unpacked[self.columns[entry]] = 0
        for entry in range(self.starts[i], self.starts[i + 1]):
            self.unpacked[self.columns[entry]] = self.values[entry]
        self.held, self.patience = i, 8 + self.postings.size // 128

    def evaluate(self, i: int, j: int) -> float:
        """Row i stays unpacked for the requests that follow."""
        if self.held != i:
            self.hold(i)
        dot = self.thin_dot(j) if self.is_thin else self.dot(j)
        self.evaluations += 1
        return formula(self.shape, self.p, self.q, dot, self.squares[i], self.squares[j])

    def dot(self, j: int) -> float:
        result = 0.0
        for entry in range(self.starts[j], self.starts[j + 1]):
            result += self.unpacked[self.columns[entry]] * self.values[entry]
        return result

    def thin_dot(self, j: int) -> float:
        """A row that is asked about again and again meets all the recent rows at once."""
        self.patience -= 1
        if self.patience == 0:
            self.meetings += 1
            if self.meetings % 512 == 0:
                self.postings.clear()
            self.postings.meet(self.held)
        if self.patience <= 0 and self.postings.places[j] >= 0:
            return self.postings.dots[self.postings.places[j]]
        result = self.dot(j)
        self.postings.enter(j, result)
        return result

    def value(self, i: int, j: int) -> float:
        if i >= self.table.shape[0]:
            return self.evaluate(i, j)
        result = self.table[i, j]
        if result != result:
            result = self.table[i, j] = self.evaluate(i, j)
            if self.whole:
                self.table[j, i] = result
        return result


class Support:
    """The support vectors: the rows whose coefficient is not 0."""

    def __init__(self, gram: Gram) -> None:
        self.gram, self.size = gram, 0
        self.rows, self.coefficients = np.empty(gram.count, np.intp), np.zeros(gram.count)

    def assign(self, i: int, coefficient: float) -> None:
        if self.coefficients[i] == 0 and coefficient != 0:
            self.rows[self.size] = i
            self.size += 1
        elif self.coefficients[i] != 0 and coefficient == 0:
            self.size = strike(self.rows, self.size, i)
        self.coefficients[i] = coefficient

    def output(self, i: int) -> float:
        result = 0.0
        for place in range(self.size - 1, -1, -1):
            j = self.rows[place]
            result += self.coefficients[j] * self.gram.value(i, j)
        self.gram.requests += self.size
        return result


def strike(rows: Any, size: int, row: int) -> int:
    """Take a row out of a list, and return the list's new length."""
    place = size - 1
    while rows[place] != row:
        place -= 1
    for later in range(place + 1, size):
        rows[later - 1] = rows[later]
    return size - 1


class FreeRows:
    """The rows whose multiplier lies inside its bounds, and each row's stored error.

    Every step moves the errors of all free rows, so those lie side by side, by *place*, as do
    their kernel values. A row that leaves makes a gap, whose error is NaN, until `tidy` runs.
    """

    def __init__(self, gram: Gram, cells: int) -> None:
        self.gram, count = gram, gram.count
        room = count + count // 2 + 64
        self.resting, self.is_free = np.zeros(count), np.zeros(count, dtype=np.uint8)
        self.places = np.full(count, -1, dtype=np.intp)
        self.rows, self.filled, self.kept, self.rising = np.zeros((4, room), dtype=np.intp)
        self.errors, self.shifts = np.zeros((2, room))
        self.spare = min(room * room, cells)
        self.store = np.empty(self.spare + 2 * room)
        self.size = self.end = self.cursor = 0
        self.stride = 32

    def error(self, i: int) -> float:
        return self.errors[self.places[i]] if self.is_free[i] else self.resting[i]

    def set_error(self, i: int, error: float) -> None:
        if self.is_free[i]:
            self.errors[self.places[i]] = error
        else:
            self.resting[i] = error

    def assign(self, i: int, is_free: bool, shift: float) -> None:
        """Say whether a row is free. Its error is to be set anew; `shift` is added to rank it."""
        if is_free and not self.is_free[i]:
            self.places[i], self.rows[self.end], self.filled[self.end] = self.end, i, 0
            place = self.size
            while place and self.rising[place - 1] > i:
                self.rising[place] = self.rising[place - 1]
                place -= 1
            self.rising[place] = i
            self.size, self.end = self.size + 1, self.end + 1
        elif self.is_free[i] and not is_free:
            self.errors[self.places[i]], self.rows[self.places[i]] = NAN, -1 - i
            self.size = strike(self.rising, self.size, i)
        self.is_free[i] = is_free
        if is_free:
            self.shifts[self.places[i]] = shift

    def following(self, i: int) -> int:
        """The first free row after row i, or -1."""
        place = min(self.cursor, self.size)
        while place and self.rising[place - 1] > i:
            place -= 1
        while place < self.size and self.rising[place] <= i:
            place += 1
        self.cursor = place
        return self.rising[place] if place < self.size else -1

    def tidy(self) -> None:
        """Make room for two more rows, and close the gaps if there are many."""
        if self.end + 2 <= self.stride and self.end - self.size <= 4 + self.size // 4:
            return
        size = 0
        for old in range(self.end):
            if self.rows[old] >= 0:
                self.kept[size] = old
                size += 1
            elif not self.is_free[-1 - self.rows[old]]:
                self.places[-1 - self.rows[old]] = -1
        outgrown = size + size // 8 + 8 > self.stride
        for place in range(size):
            old, known = self.kept[place], 0
            while not outgrown and known < size and self.kept[known] < self.filled[old]:
                cell = old * self.stride + self.kept[known]
                self.store[place * self.stride + known] = self.store[cell]
                known += 1
            self.rows[place], self.filled[place] = self.rows[old], known
            self.errors[place], self.shifts[place] = self.errors[old], self.shifts[old]
            self.places[self.rows[place]] = place
        self.end = size
        if outgrown:
            self.stride = size + size // 2 + 32

    def similarities(self, i: int, side: int) -> int:
        """Where in `store` the kernel's values for row i lie, by place."""
        own, start, first = self.places[i], self.spare + side * self.rows.shape[0], 0
        if own >= 0 and (own + 1) * self.stride <= self.spare:
            start, first = own * self.stride, self.filled[own]
            self.filled[own] = self.end
        for place in range(first, self.end):
            if self.rows[place] < 0:
                self.store[start + place] = 0.0
            elif 0 <= own < self.filled[place] and place != own and self.is_free[i]:
                self.store[start + place] = self.store[place * self.stride + own]
            else:
                self.store[start + place] = self.gram.value(i, self.rows[place])
        return start

    def spread(self, i: int, j: int, first: float, second: float) -> None:
        """Add so much of the kernel's values for two rows to the errors of the free rows."""
        left, right = self.similarities(i, 0), self.similarities(j, 1)
        for place in range(self.end):
            self.errors[place] += (
                first * self.store[left + place] + second * self.store[right + place]
            )
        self.gram.requests += 2 * (self.size - self.is_free[i] - self.is_free[j])

    def rank(self) -> None:
        """Find the first least and greatest shifted error, and their rows; -1 if there is none."""
        least, most, lowest, highest = INFINITY, -INFINITY, -1, -1
        for place in range(self.end - 1, -1, -1):
            value = self.errors[place] + self.shifts[place]
            if value < least:
                least, lowest = value, self.rows[place]
            if value > most:
                most, highest = value, self.rows[place]
        self.least, self.most, self.lowest, self.highest = least, most, lowest, highest
