# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Logistic's likelihood and gradient, with each rounding where Weka has it.

Separable data magnifies a last bit into a printed digit. So every sum keeps Weka's order, and the
vector instructions run across a block of rows, or across the inputs.
"""

import math
from typing import Any

import numpy as np

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

BLOCK = 128


def _log_table() -> list[list[float]]:
    """For each 256th from 1 to 2: a short inverse, and minus its logarithm in two parts."""
    one, rows = 1 << 100, []
    for step in range(257):
        inverse = round(512 * 256 / (256 + step))
        ratio = one * (512 - inverse) // (512 + inverse)
        term, square, exact, divisor = 2 * ratio, ratio * ratio >> 100, 0, 1
        while term:
            exact, term, divisor = exact + term // divisor, term * square >> 100, divisor + 2
        rows.append([inverse / 512, (exact >> 47 << 47) / one, exact % (1 << 47) / one])
    return rows


LOGS = _log_table()


class Likelihood:
    """`rows` start with a 1. Parameters have a row for each class but the last, which scores 0."""

    def __init__(self, rows: Any, classes: Any, weights: Any, scored: int) -> None:
        self.rows, self.classes, self.weights = np.ascontiguousarray(rows), classes, weights
        blocks = (len(rows) + BLOCK - 1) // BLOCK
        columns = np.empty((blocks, rows.shape[1], min(BLOCK, len(rows))))
        for block, room in enumerate(columns):
            part = rows[block * BLOCK : (block + 1) * BLOCK]
            room[:, : len(part)] = part.T
        self.columns, self.scores = columns, np.empty((blocks, scored, columns.shape[2]))
        self.shares = np.empty((scored + 1, BLOCK))
        self.totals, self.gaps = np.empty((2, BLOCK))
        if not cython.compiled:
            self.places, self.steps = np.empty((2, BLOCK), dtype=np.intp)
            self.inverses, self.logs, self.errors = np.empty((3, BLOCK))

    def score(self, x: Any, beta: Any, block: int, c: int, count: int) -> None:
        """A class's scores for a block of rows, from their `columns`."""
        for i in range(count):
            self.scores[block, c, i] = beta[c, 0]
        k = 1
        while k + 4 <= beta.shape[1]:
            b0, b1, b2, b3 = beta[c, k], beta[c, k + 1], beta[c, k + 2], beta[c, k + 3]
            for i in range(count):
                half = self.scores[block, c, i] + b0 * x[block, k, i] + b1 * x[block, k + 1, i]
                self.scores[block, c, i] = half + b2 * x[block, k + 2, i] + b3 * x[block, k + 3, i]
            k += 4
        while k < beta.shape[1]:
            b0 = beta[c, k]
            for i in range(count):
                self.scores[block, c, i] += b0 * x[block, k, i]
            k += 1

    def log_of_one_more(self, count: int) -> None:
        """Turn gaps from 0 to 1 into `java_log(1 + gap)`, but faster. Up to `r`, all is exact.

        The look-ups have a loop of their own, so that the others can use vector instructions.
        """
        for i in range(count):
            self.gaps[i] += 1
            self.steps[i] = int((self.gaps[i] - 1) * 256 + 0.5)
        for i in range(count):
            step = self.steps[i]
            self.inverses[i], self.logs[i] = LOGS[step][0], LOGS[step][1]
            self.errors[i] = LOGS[step][2]
        for i in range(count):
            near, inverse, whole = 1 + self.steps[i] * 0.00390625, self.inverses[i], self.logs[i]
            r = (near * inverse - 1) + (self.gaps[i] - near) * inverse
            square, total = r * r, whole + r
            series = (r * (1.0 / 3) - 0.5) + square * (
                (r * 0.2 - 0.25) + square * (r * (1.0 / 7) - 1.0 / 6)
            )
            self.logs[i] = total + ((whole - total + r) + (self.errors[i] + square * series))

    def fold(self, block: int, c: int, count: int) -> None:
        """Bring a class's score into each row's log of the sum of exponentials."""
        for i in range(count):
            total, score = self.totals[i], self.scores[block, c, i]
            self.totals[i], self.gaps[i] = max(total, score), -math.fabs(total - score)
        kept = 0
        for i in range(count):
            gap = self.gaps[i]
            self.gaps[kept], self.places[kept] = gap, i
            # Below that, the exponential is lost when 1 is added to it.
            kept += gap > -37
        _arithmetic.exp_each(self.gaps[:kept])
        self.log_of_one_more(kept)
        for i in range(kept):
            self.totals[self.places[i]] += self.logs[i]

    def loss(self, beta: Any) -> float:
        """The negative log-likelihood."""
        result, scored = 0.0, beta.shape[0]
        with cython.nogil:
            for block in range(self.scores.shape[0]):
                start = block * BLOCK
                count = min(BLOCK, self.rows.shape[0] - start)
                self.totals[:] = 0.0
                for c in range(scored):
                    self.score(self.columns, beta, block, c, count)
                    self.fold(block, c, count)
                for i in range(count):
                    c = self.classes[start + i]
                    own = self.scores[block, c, i] if c < scored else 0.0
                    result -= self.weights[start + i] * (own - self.totals[i])
        return result

    def share_out(self, block: int, count: int) -> None:
        """Divide the weight of each row of a block among the classes, by their probabilities."""
        start, scored = block * BLOCK, self.scores.shape[1]
        for i in range(count):
            self.gaps[i] = self.scores[block, 0, i]
        for c in range(1, scored):
            for i in range(count):
                self.gaps[i] = max(self.gaps[i], self.scores[block, c, i])
        for i in range(count):
            self.totals[i] = -self.gaps[i]
        _arithmetic.exp_each(self.totals[:count])
        for c in range(scored):
            for i in range(count):
                self.shares[c, i] = self.scores[block, c, i] - self.gaps[i]
            _arithmetic.exp_each(self.shares[c, :count])
            for i in range(count):
                self.totals[i] += self.shares[c, i]
        for c in range(scored):
            for i in range(count):
                self.shares[c, i] = self.weights[start + i] * (self.shares[c, i] / self.totals[i])

    def pull(self, x: Any, labels: Any, out: Any, c: int, start: int, end: int) -> None:
        """Add a block's rows to a class's gradient; four at once while none is of that class."""
        i = start
        while i < end:
            s0 = self.shares[c, i - start]
            if labels[i] == c:
                s1 = self.weights[i]
                for k in range(out.shape[1]):
                    out[c, k] = out[c, k] + s0 * x[i, k] - s1 * x[i, k]
            elif i + 4 <= end and labels[i + 1] != c and labels[i + 2] != c and labels[i + 3] != c:
                s1, s2 = self.shares[c, i - start + 1], self.shares[c, i - start + 2]
                s3 = self.shares[c, i - start + 3]
                for k in range(out.shape[1]):
                    half = out[c, k] + s0 * x[i, k] + s1 * x[i + 1, k]
                    out[c, k] = half + s2 * x[i + 2, k] + s3 * x[i + 3, k]
                i += 3
            else:
                for k in range(out.shape[1]):
                    out[c, k] += s0 * x[i, k]
            i += 1

    def add_gradient(self, out: Any) -> None:
        """The gradient where `loss` was last asked for."""
        with cython.nogil:
            for block in range(self.scores.shape[0]):
                start, end = block * BLOCK, min((block + 1) * BLOCK, self.rows.shape[0])
                self.share_out(block, end - start)
                for c in range(out.shape[0]):
                    self.pull(self.rows, self.classes, out, c, start, end)


# A unit lower triangle L is kept transposed in `upper`, so that each of its columns is a row.


def solve_forward(upper: Any, pivots: Any, b: Any) -> None:
    """Solve (L D) y = b in place, where D has the `pivots`."""
    with cython.nogil:
        for j in range(b.shape[0]):
            pivot = pivots[j]
            value = b[j] = b[j] / pivot
            for r in range(j + 1, b.shape[0]):
                b[r] -= upper[j, r] * pivot * value


def solve_backward(upper: Any, b: Any) -> None:
    with cython.nogil:
        for j in range(b.shape[0] - 1, -1, -1):
            value = b[j]
            for r in range(j + 1, b.shape[0]):
                value -= upper[j, r] * b[r]
            b[j] = value


def change_triangle(upper: Any, v: Any, p: Any, beta: Any) -> None:
    """L's part in a change of rank one along v = L p. It uses v up."""
    with cython.nogil:
        for j in range(v.shape[0]):
            amount, share = p[j], beta[j]
            for r in range(j + 1, v.shape[0]):
                rest = v[r] - amount * upper[j, r]
                v[r] = rest
                upper[j, r] += share * rest
