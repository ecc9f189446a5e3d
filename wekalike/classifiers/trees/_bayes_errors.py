# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""What NBTree asks of each set of rows: C4.5's tests, and the errors of discretised naive Bayes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees._quinlan import C45Grower
from wekalike.filters.attribute._mdl import CutFinder

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

FLOOR = 1e-75
FOLDS = 5
NAN = float("nan")


def valid_tests(grower: C45Grower) -> dict[int, float]:
    """The cut of each attribute that has a valid test at the root; NaN for a nominal one."""
    tests = {}
    grower.total = grower.nodes[0].weight
    grower.list_classes(0)
    for i in range(grower.inputs.shape[0]):
        a = grower.inputs[i]
        grower.score(0, a)
        if grower.gains[a] == grower.gains[a]:
            tests[a] = grower.cuts[a]
    return tests


class BayesErrors:
    """`columns` is a `Columns`."""

    def __init__(self, columns: Any) -> None:
        self.ranks, self.spans, self.inputs = columns.ranks, columns.spans, columns.inputs
        self.nominal, self.labels, self.terms = columns.nominal, columns.labels, columns.terms
        count, span = len(columns.labels), int(np.max(columns.spans)) + 1
        self.classes, self.numbers = columns.classes, np.zeros(span, dtype=np.intp)
        self.codes, self.own_labels = np.empty(count), np.empty(count, dtype=np.intp)
        self.cells = np.empty((count, len(columns.inputs)), dtype=np.int32)
        self.starts = np.zeros(len(columns.inputs) + 1, dtype=np.intp)
        self.prior, self.products = np.empty((2, columns.classes))

    def of(self, rows: NDArray[np.intp], weights: NDArray[np.float64]) -> float:
        """The weight that is misclassified in five consecutive folds, with cuts from all rows."""
        self.rows, self.weights, count = rows, weights, rows.shape[0]
        for i in range(count):
            self.own_labels[i] = self.labels[rows[i]]
        for k in range(self.inputs.shape[0]):
            self.starts[k + 1] = self.starts[k] + self.encode(k)
        self.counts = np.ones((self.starts[self.inputs.shape[0]], self.classes))
        self.totals = np.empty((self.inputs.shape[0], self.classes))
        self.shares = np.empty((self.counts.shape[0], self.classes))
        wrong, end = 0.0, 0
        with cython.nogil:
            self.clear()
            self.add(0, count, 1)
            for fold in range(FOLDS):
                start, end = end, end + count // FOLDS + (fold < count % FOLDS)
                self.add(start, end, -1)
                self.divide()
                for i in range(start, end):
                    wrong += weights[i] * (self.predict(i) != self.own_labels[i])
                self.add(start, end, 1)
        return wrong

    def encode(self, k: int) -> int:
        """Put each row's label or bin for one input into `cells`. Returns how many there are."""
        a, count = self.inputs[k], self.rows.shape[0]
        span = self.spans[a]
        size = span if self.nominal[a] else self.find_bins(a)
        for i in range(count):
            rank = self.ranks[a, self.rows[i]]
            code = rank if self.nominal[a] else self.numbers[rank]
            self.cells[i, k] = self.starts[k] + code if rank < span else -1
        return size

    def find_bins(self, a: int) -> int:
        """Leave the bin of each rank in `numbers`, and return the number of bins."""
        count, span, distinct = self.rows.shape[0], self.spans[a], 0
        for rank in range(span):
            self.numbers[rank] = 0
        for i in range(count):
            self.numbers[self.ranks[a, self.rows[i]]] = 1
        for rank in range(span):
            self.numbers[rank], distinct = distinct, distinct + self.numbers[rank]
        for i in range(count):
            rank = self.ranks[a, self.rows[i]]
            self.codes[i] = self.numbers[rank] if rank < span else NAN
        found = 0
        if distinct > 1:
            finder = CutFinder(distinct, self.classes, self.terms, False, False)
            self.gaps = finder.gaps(self.codes[:count], self.own_labels, self.weights)
            found = self.gaps.shape[0]
        passed = 0
        for rank in range(span):
            passed += passed < found and self.numbers[rank] >= self.gaps[passed]
            self.numbers[rank] = passed
        return found + 1

    def clear(self) -> None:
        for c in range(self.classes):
            self.prior[c] = 1.0
            for k in range(self.inputs.shape[0]):
                self.totals[k, c] = self.starts[k + 1] - self.starts[k]

    def add(self, start: int, end: int, sign: float) -> None:
        for i in range(start, end):
            c, weight = self.own_labels[i], sign * self.weights[i]
            self.prior[c] += weight
            for k in range(self.inputs.shape[0]):
                if self.cells[i, k] >= 0:
                    self.counts[self.cells[i, k], c] += weight
                    self.totals[k, c] += weight

    def divide(self) -> None:
        self.prior_total = 0.0
        for c in range(self.classes):
            self.prior_total += self.prior[c]
        for k in range(self.inputs.shape[0]):
            for cell in range(self.starts[k], self.starts[k + 1]):
                for c in range(self.classes):
                    self.shares[cell, c] = self.counts[cell, c] / self.totals[k, c]

    def predict(self, i: int) -> int:
        for c in range(self.classes):
            self.products[c] = self.prior[c] / self.prior_total
        for k in range(self.inputs.shape[0]):
            cell, most = self.cells[i, k], 0.0
            if cell >= 0:
                for c in range(self.classes):
                    self.products[c] *= self.shares[cell, c]
                    most = max(most, self.products[c])
                for c in range(self.classes if most < FLOOR else 0):
                    self.products[c] *= 1e75
        total, best = 0.0, 0
        for c in range(self.classes):
            total += self.products[c]
        for c in range(self.classes):
            if self.products[c] / total > self.products[best] / total:
                best = c
        return best
