# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Growing and pruning M5's trees.

A child has at most four fifths of its parent's rows, so recursion stays shallow. The fifth root
in the score magnifies rounding, so rows are summed in the order in which Weka's sorts leave them.
"""

import math
from typing import Any

import numpy as np

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

NEAR = 1e-6
INFINITY = float("inf")


def variance(total: float, squares: float, count: float) -> float:
    return math.fabs((squares - total * total / count) / count) if count > 1 else 0.0


def root_floor(value: float, near: float, its_root: float) -> float:
    """A lower bound on a fifth root, from that of a value near by."""
    return its_root * (1.2 - 0.2 * near / value) if value > 0 else 0.0


def charge(error: float, count: int, parameters: int) -> float:
    """The error that is expected on new rows."""
    if count <= parameters:
        return error * 10
    return error * ((count + 2.0 * parameters) / (count - parameters))


class M5Grower:
    """Nodes are numbered in pre-order, so a left child follows its parent."""

    def __init__(self, problem: Any, least: float, prunes: bool, constant: bool) -> None:
        self.x, self.y, self.weights = problem.x.T.copy(), problem.y, problem.weights
        self.fitter = problem.kernel
        self.least, self.prunes, self.constant = least, prunes, constant
        self.class_place, self.misplaced = problem.class_place, False
        count, width = problem.x.shape
        self.rows = np.empty(5 * count + 8, dtype=np.intp)
        self.order, self.moved = np.empty((2, count), dtype=np.intp)
        self.keys, self.targets, self.misses = np.empty((3, count))
        self.attribute, self.right, self.counts = np.empty((3, count + 1), dtype=np.intp)
        self.threshold, self.errors = np.empty((2, count + 1))
        self.models = np.empty((count + 1, width + 1))
        self.tested = np.empty((count + 1, width), dtype=np.uint8)
        self.listed = np.empty(width, dtype=np.intp)

    def grow(self, rows: Any) -> Any:
        """Build a tree on these rows, and give them back in the order that its root left."""
        count = len(rows)
        np.asarray(self.rows)[:count] = rows
        with cython.nogil:
            self.size, self.root_deviation = 0, self.deviation(0, count)
            self.subtree(0, count)
        return np.array(self.rows[:count])

    def deviation(self, begin: int, count: int) -> float:
        total = squares = 0.0
        for i in range(begin, begin + count):
            y = self.y[self.rows[i]]
            total += y
            squares += y * y
        return math.sqrt(variance(total, squares, count))

    def subtree(self, begin: int, count: int) -> int:
        """Add a node for the rows from `begin`, and all below it. Returns its parameters."""
        node = self.size
        self.size += 1
        self.counts[node], self.right[node], self.attribute[node] = count, 0, -1
        for j in range(self.tested.shape[1]):
            self.tested[node, j] = 0
        if count >= self.least and not self.deviation(begin, count) < 0.05 * self.root_deviation:
            self.choose_test(node, begin, count)
        below = 1
        if self.attribute[node] >= 0:
            below += self.child(node, begin, True)
            self.right[node] = self.size
            below += self.child(node, begin, False)
        own = self.fit_model(node, begin, count)
        if self.right[node]:
            as_leaf = charge(self.errors[node], count, own)
            as_tree = charge(self.subtree_error(begin, count), count, below)
            if not self.prunes or not (as_leaf <= as_tree or as_leaf < self.root_deviation * 1e-5):
                return below
        self.size, self.right[node] = node + 1, 0
        for i in range(count):
            self.misses[self.rows[begin + i]] = self.fitter.errors[i]
        return own

    def child(self, node: int, begin: int, left: bool) -> int:
        """A child gets a copy of its rows, as its parent still needs their order."""
        a, end, count, child = self.attribute[node], begin + self.counts[node], 0, self.size
        for i in range(begin, end):
            self.rows[end + count] = self.rows[i]
            count += (self.x[a, self.rows[i]] <= self.threshold[node]) == left
        parameters = self.subtree(end, count)
        for j in range(self.tested.shape[1]):
            self.tested[node, j] |= self.tested[child, j]
        self.tested[node, a] = 1
        return parameters

    def choose_test(self, node: int, begin: int, count: int) -> None:
        most = -INFINITY
        for a in range(self.x.shape[0]):
            self.sort_rows(a, begin, count)
            score = self.best_cut(count, most + NEAR)
            if score - most > NEAR:
                most, self.attribute[node], self.threshold[node] = score, a, self.cut

    def sort_rows(self, a: int, begin: int, count: int) -> None:
        """Sort in place, and leave the sorted values in `keys` and their classes in `targets`."""
        for i in range(count):
            self.moved[i], self.order[i] = self.rows[begin + i], i
            self.keys[i] = self.x[a, self.moved[i]]
        _arithmetic.quicksort(self.keys, self.order, 0, count - 1)
        for i in range(count):
            row = self.moved[self.order[i]]
            self.rows[begin + i], self.keys[i], self.targets[i] = row, self.x[a, row], self.y[row]

    def best_cut(self, count: int, to_beat: float) -> float:
        """The best score of the sorted rows, if it reaches `to_beat`. Its place is `cut`."""
        edge = max(1, count // 5)
        total = squares = left = left_squares = right = right_squares = 0.0
        for i in range(count):
            y = self.targets[i]
            total, squares = total + y, squares + y * y
            if i < edge:
                left, left_squares = total, squares
            else:
                right, right_squares = right + y, right_squares + y * y
        whole = math.pow(variance(total, squares, count), 0.2)
        most, last_left, last_right, left_root, right_root = -INFINITY, 0.0, 0.0, 0.0, 0.0
        for i in range(edge, count - edge - 1):
            y, k, rest = self.targets[i], i + 1.0, count - i - 1.0
            left, left_squares = left + y, left_squares + y * y
            right, right_squares = right - y, right_squares - y * y
            if self.keys[i + 1] - self.keys[i] < NEAR:
                continue
            on_left = math.fabs((k * left_squares - left * left) / (k * k))
            on_right = math.fabs((rest * right_squares - right * right) / (rest * rest))
            # Roots are slow, and a bound shows most cuts to be hopeless.
            floor = k * root_floor(on_left, last_left, left_root)
            floor += rest * root_floor(on_right, last_right, right_root)
            if floor > count * (whole * (1 + 1e-9) - max(most, to_beat)):
                continue
            last_left, left_root = on_left, math.pow(on_left, 0.2)
            last_right, right_root = on_right, math.pow(on_right, 0.2)
            score = whole - k / count * left_root - rest / count * right_root
            if score > most:
                most, self.cut = score, (self.keys[i] + self.keys[i + 1]) * 0.5
                if not self.cut < self.keys[i + 1]:
                    self.cut = self.keys[i]
        return most

    def fit_model(self, node: int, begin: int, count: int) -> int:
        """Regress on the columns that are tested at or below a node. Returns its parameters."""
        width, listed, parameters = self.tested.shape[1], 0, 1
        for j in range(width):
            self.models[node, j] = 0.0
            if self.tested[node, j] and not self.constant:
                self.listed[listed] = j
                listed += 1
        if not self.fitter.fit_part(self.rows[begin : begin + count], self.listed, listed):
            self.fitter.fit_part(self.rows[begin : begin + count], self.listed, 0)
        if listed == width:
            self.misplace_slopes()
        for k in range(self.fitter.size):
            self.models[node, self.fitter.columns[k]] = self.fitter.slopes[k]
            parameters += self.fitter.slopes[k] != 0
        self.models[node, width] = self.fitter.intercept
        self.fitter.squared_error()
        self.errors[node] = self.root_mean_square(begin, count, self.fitter.errors)
        return parameters

    def misplace_slopes(self) -> None:
        """In a model on all columns, Weka gives each slope after the class to the next column."""
        for k in range(self.fitter.size):
            if self.fitter.places[k] >= self.class_place:
                self.fitter.places[k] += 1
                self.fitter.columns[k] += 1
                self.misplaced = True
        last = self.fitter.size - 1
        if last >= 0 and self.fitter.places[last] == self.tested.shape[1]:
            self.fitter.size = last

    def subtree_error(self, begin: int, count: int) -> float:
        for i in range(count):
            self.keys[i] = self.misses[self.rows[begin + i]]
        return self.root_mean_square(begin, count, self.keys)

    def root_mean_square(self, begin: int, count: int, errors: Any) -> float:
        squares = total = 0.0
        for i in range(count):
            squares += self.weights[self.rows[begin + i]] * (errors[i] * errors[i])
            total += self.weights[self.rows[begin + i]]
        return math.sqrt(squares / total) if total > 0 else 0.0
