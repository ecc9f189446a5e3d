# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The cells of a decision table: numbering them, filling them and testing on held-out rows."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

NEAR = 1e-6


def extend_keys(keys: NDArray[np.int64], column: NDArray[np.float64], labels: int) -> None:
    """Append a digit to each key: the row's label, or `labels` if it is missing."""
    with cython.nogil:
        for i in range(keys.shape[0]):
            value, digit = column[i], labels
            if value == value:
                digit = int(value)
            keys[i] = keys[i] * (labels + 1) + digit


def renumber(keys: NDArray[np.int64]) -> int:
    """Replace keys below 2**40 by numbers in order of first appearance, and count those."""
    size, count = 2 * keys.shape[0] + 1, 0
    slots = np.full((size, 2), -1, dtype=np.int64)
    with cython.nogil:
        for i in range(keys.shape[0]):
            slot = keys[i] * 4194301 % size
            while slots[slot, 0] >= 0 and slots[slot, 0] != keys[i]:
                slot = slot + 1 if slot + 1 < size else 0
            if slots[slot, 0] < 0:
                slots[slot, 0], slots[slot, 1] = keys[i], count
                count += 1
            keys[i] = slots[slot, 1]
    return count


def normalise(counts: NDArray[np.float64], i: int) -> None:
    total = 0.0
    for c in range(counts.shape[1]):
        total += counts[i, c]
    for c in range(counts.shape[1] if total != 0 else 0):
        counts[i, c] /= total


def total_correct(shares: Any, labels: Any, weights: Any) -> float:
    """The weight of the rows whose class is the first likeliest."""
    result = 0.0
    with cython.nogil:
        for i in range(shares.shape[0]):
            own, right = labels[i], True
            for c in range(own):
                right &= shares[i, c] < shares[i, own]
            for c in range(own + 1, shares.shape[1]):
                right &= shares[i, c] <= shares[i, own]
            result += weights[i] * right
    return result


def total_error(shares: Any, targets: Any, weights: Any, nominal: bool, squared: bool) -> float:
    """The weighted sum of each row's mean absolute or squared error."""
    result = 0.0
    with cython.nogil:
        for i in range(shares.shape[0]):
            total = 0.0
            for c in range(shares.shape[1]):
                gap = shares[i, c] - (1.0 * (c == targets[i]) if nominal else targets[i])
                total += gap * gap if squared else math.fabs(gap)
            result += weights[i] * total / shares.shape[1]
    return result


class Table:
    """`prior` has class counts, or just the mean of a numeric class."""

    def __init__(self, targets: Any, weights: Any, prior: Any, nominal: bool) -> None:
        self.targets, self.weights, self.prior, self.nominal = targets, weights, prior, nominal
        self.labels = targets.astype(np.intp) if nominal else np.zeros(len(targets), dtype=np.intp)

    def fill(self, cells: Any, count: int, order: Any) -> Any:
        """By cell: class counts, or the sums of w y and of w."""
        result = np.zeros((count, self.prior.shape[0] if self.nominal else 2))
        self.cells, self.counts, seen = cells, result, np.zeros(count, dtype=np.uint8)
        with cython.nogil:
            for i in range(order.shape[0]):
                row, cell = order[i], self.cells[order[i]]
                if self.nominal and not seen[cell]:
                    # Each class starts at 1, which Weka's first row replaces for its own.
                    for c in range(self.counts.shape[1]):
                        self.counts[cell, c] = c != self.labels[row]
                seen[cell] = 1
                self.add(row, 1.0)
        return result

    def add(self, row: int, sign: float) -> None:
        cell, weight = self.cells[row], sign * self.weights[row]
        if self.nominal:
            self.counts[cell, self.labels[row]] += weight
        else:
            self.counts[cell, 0] += self.targets[row] * weight
            self.counts[cell, 1] += weight

    def leave_each_out(self, out: Any) -> None:
        """Predict each row from the filled table without it."""
        with cython.nogil:
            for row in range(out.shape[0]):
                cell, own = self.cells[row], self.labels[row]
                kept, last = self.counts[cell, own], self.counts[cell, self.counts.shape[1] - 1]
                self.add(row, -1.0)
                self.predict(row, out, row, self.weights[row])
                self.counts[cell, own], self.counts[cell, self.counts.shape[1] - 1] = kept, last

    def leave_out(self, rows: Any, out: Any) -> None:
        """Predict some rows from the filled table without any of them."""
        with cython.nogil:
            for i in range(rows.shape[0]):
                self.add(rows[i], -1.0)
                if self.nominal:
                    self.prior[self.labels[rows[i]]] -= self.weights[rows[i]]
            for i in range(rows.shape[0]):
                self.predict(rows[i], out, i, 0.0)
            for i in range(rows.shape[0]):
                self.add(rows[i], 1.0)
                if self.nominal:
                    self.prior[self.labels[rows[i]]] += self.weights[rows[i]]

    def predict(self, row: int, out: Any, i: int, surplus: float) -> None:
        """If the cell has nothing left, use the prior less a `surplus` of the row's class."""
        cell, informed = self.cells[row], False
        if not self.nominal:
            weight, out[i, 0] = self.counts[cell, 1], self.prior[0]
            if math.fabs(weight) >= NEAR:
                out[i, 0] = self.counts[cell, 0] / weight
            return
        for c in range(out.shape[1]):
            out[i, c] = self.counts[cell, c]
            informed |= out[i, c] - 1 > NEAR
        if not informed:
            for c in range(out.shape[1]):
                out[i, c] = self.prior[c]
            out[i, self.labels[row]] -= surplus
            normalise(out, i)
        normalise(out, i)
