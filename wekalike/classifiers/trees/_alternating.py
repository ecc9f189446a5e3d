# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""ADTree's search for the test with the least Z. Ties go by rounding, so sums keep their order."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
NEAR = 1e-6


class ZSearch:
    """Keeps the best test of a round. The caller changes `weights` in place between rounds."""

    def __init__(self, data: Any, weights: NDArray[np.float64]) -> None:
        self.values, self.labels, self.weights = data.values.T, data.class_codes, weights
        self.spans = np.array([len(each.labels) for each in data.attributes], dtype=np.intp)
        inputs = np.array(data.header.inputs, dtype=np.intp)
        numeric = np.array([data.attributes[j].is_numeric for j in inputs], dtype=bool)
        self.nominal, self.numeric = inputs[~numeric], inputs[numeric]
        self.table = np.zeros((int(np.max(self.spans)), 2))
        self.start(0.0)

    def start(self, total: float) -> None:
        """Begin a round, in which all rows weigh `total`."""
        self.total, self.z, self.attribute, self.threshold = total, INFINITY, -1, 0.0

    def visit(self, lists: NDArray[np.int32]) -> bool:
        """Try the tests of one node, and say whether one of them now leads.

        The first list has its rows. Each further one is the list before it, sorted by the next
        numeric attribute.
        """
        before = self.z
        with cython.nogil:
            for k in range(self.nominal.shape[0]):
                self.try_labels(self.nominal[k], lists[0])
            for k in range(self.numeric.shape[0]):
                self.try_cuts(self.numeric[k], lists[k], lists[k + 1])
        return bool(self.z < before)

    def offer(self, a: int, threshold: float, w1: float, w2: float, w3: float, w4: float) -> None:
        z = 2 * (math.sqrt(w1 * w2) + math.sqrt(w3 * w4)) + (self.total + 4 - (w1 + w2 + w3 + w4))
        if z < self.z:
            self.z, self.attribute, self.threshold = z, a, threshold

    def try_labels(self, a: int, rows: NDArray[np.int32]) -> None:
        for label in range(self.spans[a]):
            self.table[label, 0], self.table[label, 1] = 0.0, 0.0
        for i in range(rows.shape[0]):
            value = self.values[a, rows[i]]
            if 0 <= value < self.spans[a]:
                label = int(value)
                self.table[label, self.labels[rows[i]]] += self.weights[rows[i]]
        negative, positive = 0.0, 0.0
        for label in range(self.spans[a]):
            negative += self.table[label, 0]
            positive += self.table[label, 1]
        for label in range(1 if self.spans[a] == 2 else self.spans[a]):
            w1, w2 = self.table[label, 1] + 1, self.table[label, 0] + 1
            self.offer(a, label, w1, w2, positive - w1 + 2, negative - w2 + 2)

    def try_cuts(self, a: int, unsorted: NDArray[np.int32], rows: NDArray[np.int32]) -> None:
        n1, p1, n2, p2 = 0.0, 0.0, 0.0, 0.0
        for i in range(unsorted.shape[0]):
            row = unsorted[i]
            weight = self.weights[row] * (self.values[a, row] == self.values[a, row])
            # Multiplying by the class is exact, and saves a jump that is hard to predict.
            n2, p2 = n2 + weight * (1 - self.labels[row]), p2 + weight * self.labels[row]
        for i in range(rows.shape[0] - 1):
            row = rows[i]
            positive = self.weights[row] * self.labels[row]
            negative = self.weights[row] - positive
            n1, p1, n2, p2 = n1 + negative, p1 + positive, n2 - negative, p2 - positive
            low, high = self.values[a, row], self.values[a, rows[i + 1]]
            if high - low > NEAR:
                self.offer(a, (low + high) / 2, n1 + 1, p1 + 1, n2 + 1, p2 + 1)
