# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Naive Bayes' loops: along a column, the kernels of a density, a sparse row, and a stream."""

import math
from typing import TYPE_CHECKING, Any

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

if TYPE_CHECKING:
    from wekalike.data import Floats, Ints


def add_kernels(
    values: "Floats",
    starts: "Ints",
    centres: "Floats",
    weights: "Floats",
    total: float,
    precision: float,
    deviation: float,
    sums: "Floats",
) -> None:
    """Add kernels upward from each value's start and then downward, into `sums`.

    As in Weka, each walk ends once the rest of the `total` weight can add under 1%.
    """
    half, count = precision / 2, min(centres.shape[0], weights.shape[0])
    with cython.nogil:
        for i in range(values.shape[0]):
            visited = 0.0
            for downward in range(2):
                place = starts[i] - downward
                while 0 <= place < count:
                    offset = centres[place] - values[i]
                    mass = _arithmetic.normal_cdf((offset + half) / deviation)
                    mass -= _arithmetic.normal_cdf((offset - half) / deviation)
                    sums[i] += mass * weights[place]
                    visited += weights[place]
                    if not mass * (total - visited) >= 0.01 * sums[i]:
                        break
                    place += -1 if downward else 1


def mean_gap(rising: "Floats") -> float:
    """Between neighbouring distinct values, which is Weka's precision. Missing ones come last."""
    total, count = 0.0, 0
    for i in range(1, rising.shape[0]):
        if rising[i] > rising[i - 1]:
            total, count = total + (rising[i] - rising[i - 1]), count + 1
    return total / count if count else 0.01


def add_numbers(
    values: "Floats", classes: "Ints", weights: "Floats", precision: float, sums: "Floats"
) -> None:
    """Add each row's weight, and its weighted value and square, to its class's column."""
    with cython.nogil:
        for i in range(min(values.shape[0], classes.shape[0], weights.shape[0])):
            x, c = snapped(values[i], precision), classes[i]
            if 0 <= c < sums.shape[1] and sums.shape[0] == 3:
                sums[0, c] += weights[i]
                sums[1, c] += x * weights[i]
                sums[2, c] += x * x * weights[i]


def multiply_dense(places: "Ints", table: "Floats", floor: float, products: "Floats") -> None:
    """Multiply each row by its row of `table`, if that has one."""
    with cython.nogil:
        for i in range(products.shape[0]):
            place, large = places[i], 0
            for c in range(min(products.shape[1], table.shape[1]) if place < table.shape[0] else 0):
                products[i, c] *= table[place, c]
            while large < products.shape[1] and products[i, large] < floor:
                large += 1
            for c in range(products.shape[1] if large == products.shape[1] else 0):
                products[i, c] *= 1e75


def multiply_sparse(
    starts: "Ints",
    columns: "Ints",
    places: "Ints",
    table: "Floats",
    usual: "Floats",
    floor: float,
    products: "Floats",
) -> None:
    """Multiply by a row of `table` for each stored cell, and by one of `usual` for each zero."""
    with cython.nogil:
        for i in range(products.shape[0]):
            entry = starts[i]
            for j in range(usual.shape[0]):
                is_stored, are_small = entry < starts[i + 1] and columns[entry] == j, True
                for c in range(products.shape[1]):
                    products[i, c] *= table[places[entry], c] if is_stored else usual[j, c]
                    are_small &= products[i, c] < floor
                entry += is_stored
                for c in range(products.shape[1] if are_small else 0):
                    products[i, c] *= 1e75


class Prequential:
    """Naive Bayes in one `table`, with a column for each class. Its first row is the prior.

    From its place in `starts`, a nominal input has its totals and then its counts. A number, whose
    precision is not 0, has its three sums, its mean, its deviation and the log of its peak density.
    """

    def __init__(
        self, table: "Floats", starts: "Ints", precisions: "Floats", powers: "Floats"
    ) -> None:
        self.table, self.starts, self.precisions, self.powers = table, starts, precisions, powers
        self.products = table[0].copy()
        for j in range(len(starts)):
            for c in range(table.shape[1] if precisions[j] else 0):
                self.refresh(j, c)

    def refresh(self, j: int, c: int) -> None:
        at, mean, deviation = self.starts[j], 0.0, 0.0
        if self.table[at, c] > 0:
            mean = self.table[at + 1, c] / self.table[at, c]
            squares = math.fabs(self.table[at + 2, c] - mean * self.table[at + 1, c])
            deviation = math.sqrt(squares / self.table[at, c])
        deviation = max(deviation, self.precisions[j] / 6)
        self.table[at + 3, c], self.table[at + 4, c] = mean, deviation
        self.table[at + 5, c] = -math.log(2.5066 * deviation)

    def chance(self, j: int, x: float, c: int) -> float:
        """The factor that a known value brings to a class."""
        at, precision = self.starts[j], self.precisions[j]
        if precision == 0:
            label = int(x)
            result = self.table[at + 1 + label, c] / self.table[at, c]
        else:
            offset = snapped(x, precision) - self.table[at + 3, c]
            result = _arithmetic.normal_cdf((offset + precision / 2) / self.table[at + 4, c])
            result -= _arithmetic.normal_cdf((offset - precision / 2) / self.table[at + 4, c])
            result /= precision
        return max(result if self.powers[j] == 1 else math.pow(result, self.powers[j]), 1e-75)

    def score(self, row: "Floats", c: int, is_bound: bool) -> float:
        """The log of a class's product; or, at less cost, something that is no smaller."""
        result, product = 0.0, self.table[0, c]
        for j in range(row.shape[0]):
            at, x, precision = self.starts[j], row[j], self.precisions[j]
            if x != x:
                continue
            if is_bound and precision != 0:
                gap = max(math.fabs(x - self.table[at + 3, c]) - precision, 0.0)
                z = gap / self.table[at + 4, c]
                # Far in the tail, a difference of two probabilities is only rounding noise.
                result += self.powers[j] * max(self.table[at + 5, c] - z * z / 2 + 0.01, -25.0)
                continue
            product *= self.chance(j, x, c)
            if not 1e-150 < product < 1e150:
                result, product = result + math.log(product), 1.0
        return result + math.log(product)

    def winner(self, row: "Floats") -> int:
        """By Weka's products, in which a class that falls far behind is lost for good."""
        classes, total, best = self.table.shape[1], 0.0, 0
        for c in range(classes):
            total += self.table[0, c]
        for c in range(classes):
            self.products[c] = self.table[0, c] / total
        for j in range(row.shape[0]):
            if row[j] != row[j]:
                continue
            best = 0
            for c in range(classes):
                if self.products[c] > 0:
                    self.products[c] *= self.chance(j, row[j], c)
                best = c if self.products[c] > self.products[best] else best
            for c in range(classes if self.products[best] < 1e-75 else 0):
                self.products[c] *= 1e75
        return best

    def is_right(self, row: "Floats", label: int) -> bool:
        own = self.score(row, label, False)
        if own < -400:
            return self.winner(row) == label
        for c in range(self.table.shape[1]):
            if c != label and self.score(row, c, True) >= own:
                other = self.score(row, c, False)
                if other > own or (other == own and c < label):
                    return False
        return True

    def learn(self, row: "Floats", c: int, weight: float) -> None:
        self.table[0, c] += weight
        for j in range(row.shape[0]):
            at, x = self.starts[j], row[j]
            if x != x:
                continue
            self.table[at, c] += weight
            if self.precisions[j] == 0:
                label = int(x)
                self.table[at + 1 + label, c] += weight
            else:
                x = snapped(x, self.precisions[j])
                self.table[at + 1, c] += x * weight
                self.table[at + 2, c] += x * x * weight
                self.refresh(j, c)

    def run(self, values: "Floats", labels: "Ints", weights: "Floats", right: Any) -> None:
        with cython.nogil:
            for i in range(values.shape[0]):
                right[i] = self.is_right(values[i], labels[i])
                self.learn(values[i], labels[i], weights[i])


def snapped(x: float, precision: float) -> float:
    """The nearest multiple, or the even one of two."""
    steps = x / precision
    if math.fabs(steps) < 2251799813685248.0:
        steps = (steps + 6755399441055744.0) - 6755399441055744.0
    return steps * precision
