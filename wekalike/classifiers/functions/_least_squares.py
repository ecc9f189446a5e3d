# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Ridge regression that drops attributes: LinearRegression, and each of M5's many node models.

Where two columns are equal, rounding decides which is dropped; so every sum is in Java's order.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.functions import _linear

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

WEAKEST, NONE, EACH = 0, 1, 2
NAN = float("nan")


class LeastSquares:
    """Fits chosen rows of `x` on chosen columns. `rules` is a `FitRules`.

    The result is the first `size` of `columns` and of `slopes`, and the `intercept`.
    """

    def __init__(self, x: Any, y: Any, weights: Any, rules: Any) -> None:
        self.x, self.y, self.weights = x, y, weights
        self.ridge, self.drops_collinear = rules.ridge, rules.drops_collinear
        self.selection, self.solver = rules.selection, rules.solver
        self.has_solver = rules.solver is not None
        count, width = x.shape
        self.cells, self.errors = np.empty(count * (width + 1)), np.empty(count)
        self.gram, self.factor = np.empty((width, width + 1)), np.empty((width, width))
        self.means, self.deviations, self.z, self.slopes = np.empty((4, width + 1))
        self.sources, self.places, self.columns = np.empty((3, width), dtype=np.intp)

    def fit(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> bool:
        """False if the equations have no solution, for want of a ridge."""
        with cython.nogil:
            solved = self.fit_part(rows, columns, columns.shape[0])
        return bool(solved)

    def fit_part(self, rows: NDArray[np.intp], columns: NDArray[np.intp], width: int) -> int:
        """`fit`, on the first `width` columns."""
        self.load(rows, columns, width)
        self.find_deviations(rows)
        self.cross_products(rows)
        self.size = 0
        for j in range(width):
            self.places[self.size] = j
            self.size += self.deviations[j] > 0
        if not self.solve():
            return 0
        while self.drops_collinear and self.size and self.strength(self.extreme(1.0)) > 1.5:
            self.remove(self.extreme(1.0))
            self.solve()
        if self.selection != NONE:
            self.select()
        for k in range(self.size):
            self.columns[k] = self.sources[self.places[k]]
        return 1

    def load(self, rows: NDArray[np.intp], columns: NDArray[np.intp], width: int) -> None:
        """Copy the cells, each row with its class last, and find their means."""
        self.count, self.width, self.total = rows.shape[0], width, 0.0
        for j in range(width):
            self.sources[j], self.means[j] = columns[j], 0.0
        self.means[width] = 0.0
        for i in range(self.count):
            at, weight = i * (width + 1), self.weights[rows[i]]
            for j in range(width):
                self.cells[at + j] = self.x[rows[i], columns[j]]
            self.cells[at + width] = self.y[rows[i]]
            self.total += weight
            for j in range(width + 1):
                self.means[j] += self.cells[at + j] * weight
        for j in range(width + 1):
            self.means[j] = self.means[j] / self.total if self.total > 0 else 0.0

    def find_deviations(self, rows: NDArray[np.intp]) -> None:
        """By Welford's update, with the running means in `z`."""
        total, width = 0.0, self.width + 1
        for j in range(width):
            self.deviations[j] = 0.0
        for i in range(self.count):
            at, weight = i * width, self.weights[rows[i]]
            if total > 0:
                total += weight
                for j in range(width):
                    step = weight * (self.cells[at + j] - self.z[j])
                    self.z[j] += step / total
                    self.deviations[j] += step * (self.cells[at + j] - self.z[j])
            else:
                total = weight
                for j in range(width):
                    self.z[j] = self.cells[at + j]
        for j in range(width):
            squares = max(self.deviations[j], 0.0)
            self.deviations[j] = math.sqrt(squares / (total - 1)) if total > 1 else NAN

    def cross_products(self, rows: NDArray[np.intp]) -> None:
        """The upper triangle of Z'Z for standardised columns Z, and beside it Z'y."""
        width = self.width
        for j in range(width):
            for k in range(j, width + 1):
                self.gram[j, k] = 0.0
        for i in range(self.count):
            at, root = i * (width + 1), math.sqrt(self.weights[rows[i]])
            for j in range(width):
                self.z[j] = (self.cells[at + j] - self.means[j]) / self.deviations[j] * root
            self.z[width] = self.cells[at + width] * root
            for j in range(width):
                z = self.z[j]
                for k in range(j, width + 1):
                    self.gram[j, k] += z * self.z[k]

    def solve(self) -> int:
        """Fit the columns in `places`."""
        size = self.size
        for j in range(size):
            self.slopes[j] = self.gram[self.places[j], self.width]
            for k in range(j, size):
                self.factor[k, j] = self.gram[self.places[j], self.places[k]]
            self.factor[j, j] += self.ridge
        if self.has_solver:
            solved = self.ask_solver()
        else:
            solved = not size or _linear.solve_in_place(self.factor[:size], self.slopes)
        self.intercept = self.means[self.width]
        for j in range(size):
            self.slopes[j] /= self.deviations[self.places[j]]
            self.intercept -= self.slopes[j] * self.means[self.places[j]]
        return solved

    def ask_solver(self) -> int:
        slopes = self.solver(self, np.array(self.places[: self.size]))
        if slopes is not None:
            np.asarray(self.slopes)[: self.size] = slopes
        return slopes is not None

    def strength(self, k: int) -> float:
        """The size of a slope when both its input and the class are standardised."""
        scaled = self.slopes[k] * self.deviations[self.places[k]]
        return math.fabs(scaled / self.deviations[self.width])

    def extreme(self, sign: float) -> int:
        """The first strongest slope or, with a sign of -1, the first weakest."""
        best = 0
        for k in range(1, self.size):
            gap = sign * (self.strength(k) - self.strength(best))
            if gap > 0 or (sign > 0 and self.strength(best) != self.strength(best)):
                best = k
        return best

    def remove(self, k: int) -> int:
        place = self.places[k]
        self.size -= 1
        for j in range(k, self.size):
            self.places[j] = self.places[j + 1]
        return place

    def restore(self, k: int, place: int) -> None:
        for j in range(self.size, k, -1):
            self.places[j] = self.places[j - 1]
        self.places[k] = place
        self.size += 1

    def squared_error(self) -> float:
        """Unweighted. It leaves each row's prediction less its class in `errors`."""
        result = 0.0
        for i in range(self.count):
            at, total = i * (self.width + 1), 0.0
            for k in range(self.size):
                total += self.slopes[k] * self.cells[at + self.places[k]]
            error = total + self.intercept - self.cells[at + self.width]
            self.errors[i] = error
            result += error * error
        return result

    def select(self) -> int:
        """Drop columns for as long as Akaike's criterion falls."""
        freedom, least = self.count - self.size - 1, self.count + self.size + 1.0
        full_error = self.squared_error()
        while self.size:
            best, first = -1, 0 if self.selection == EACH else self.extreme(-1.0)
            for k in range(first, self.size if self.selection == EACH else first + 1):
                place = self.remove(k)
                self.solve()
                score = self.squared_error() / full_error * freedom + 2 * (self.size + 1)
                if score < least:
                    best, least = k, score
                self.restore(k, place)
            if best >= 0:
                self.remove(best)
            if best < 0 or self.selection == EACH:
                self.solve()
            if best < 0:
                break
        return 0
