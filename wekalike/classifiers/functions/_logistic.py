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
TILE = 32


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


def _aligned(*shape: int) -> Any:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape))
    room = np.zeros(size + 7)
    first = -room.ctypes.data // 8 % 8
    return room[first : first + size].reshape(shape)


class Likelihood:
    """Parameters have a row for each class but the last, which scores 0; the intercept is first.

    The rows are padded to whole tiles and the inputs to fours, with zeros, which add nothing.
    """

    def __init__(self, classes: Any, weights: Any, scored: int, width: int) -> None:
        self.size = len(weights)
        padded = (self.size + TILE - 1) // TILE * TILE
        self.classes = np.append(classes, np.full(padded - self.size, scored))
        self.weights = np.append(weights, np.zeros(padded - self.size))
        self.rows = _aligned(padded, (width + 3) // 4 * 4)
        self.tiles = _aligned(padded // TILE, width, TILE)
        self.pulls = _aligned(scored, self.rows.shape[1])
        self.scores = _aligned((padded + BLOCK - 1) // BLOCK, scored + 1, min(BLOCK, padded))
        self.shares = _aligned(scored, BLOCK)
        self.totals, self.gaps = _aligned(2, BLOCK)
        if not cython.compiled:
            self.places, self.steps = np.empty((2, BLOCK), dtype=np.intp)
            self.inverses, self.logs, self.errors = np.empty((3, BLOCK))

    def take(self, inputs: Any, means: Any, deviations: Any) -> None:
        """Standardise the `inputs`, each a row of the array, and keep them in both layouts."""
        with cython.nogil:
            for tile in range(self.tiles.shape[0]):
                start = tile * TILE
                count = min(TILE, self.size - start)
                for i in range(count):
                    self.tiles[tile, 0, i] = 1
                for k in range(inputs.shape[0]):
                    for i in range(count):
                        centred = inputs[k, start + i] - means[k]
                        self.tiles[tile, k + 1, i] = centred / deviations[k]
                for i in range(count):
                    for k in range(self.tiles.shape[1]):
                        self.rows[start + i, k] = self.tiles[tile, k, i]

    def score(self, x: Any, beta: Any, block: int, c: int, count: int) -> None:
        """A class's scores for a block of rows. A tile's sums stay in the registers."""
        if not cython.compiled:
            low, high = np.empty((2, 16))
        for part in range((count + TILE - 1) // TILE):
            tile, at = block * (BLOCK // TILE) + part, part * TILE
            for i in range(16):
                low[i] = high[i] = beta[c, 0]
            for k in range(1, beta.shape[1]):
                for i in range(16):
                    low[i] += beta[c, k] * x[tile, k, i]
                    high[i] += beta[c, k] * x[tile, k, 16 + i]
            for i in range(16):
                self.scores[block, c, at + i], self.scores[block, c, at + 16 + i] = low[i], high[i]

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
            near, inverse = 1 + self.steps[i] * 0.00390625, self.inverses[i]
            self.gaps[i] = (near * inverse - 1) + (self.gaps[i] - near) * inverse
        for i in range(count):
            r, whole = self.gaps[i], self.logs[i]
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
                count = min(BLOCK, self.size - start)
                self.totals[:] = 0.0
                for c in range(scored):
                    self.score(self.tiles, beta, block, c, count)
                    self.fold(block, c, count)
                for i in range(count):
                    own = self.scores[block, self.classes[start + i], i]
                    result -= self.weights[start + i] * (own - self.totals[i])
        return result

    def share_out(self, block: int, count: int) -> None:
        """Divide the weight of each row of a block among the classes, by their probabilities."""
        start, scored = block * BLOCK, self.shares.shape[0]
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

    def pull(self, x: Any, out: Any, c: int, start: int, count: int) -> None:
        """Add a block's rows to a class's gradient, four at once."""
        for four in range(count // 4):
            at, i = 4 * four, start + 4 * four
            s0, s1 = self.shares[c, at], self.shares[c, at + 1]
            s2, s3 = self.shares[c, at + 2], self.shares[c, at + 3]
            w0, w1 = self.weight_in(c, i), self.weight_in(c, i + 1)
            w2, w3 = self.weight_in(c, i + 2), self.weight_in(c, i + 3)
            if math.fabs(w0) + math.fabs(w1) + math.fabs(w2) + math.fabs(w3) == 0:
                for k in range(out.shape[1]):
                    total = out[c, k] + s0 * x[i, k] + s1 * x[i + 1, k]
                    out[c, k] = total + s2 * x[i + 2, k] + s3 * x[i + 3, k]
                continue
            for k in range(out.shape[1]):
                total = out[c, k] + s0 * x[i, k] - w0 * x[i, k]
                total = total + s1 * x[i + 1, k] - w1 * x[i + 1, k]
                total = total + s2 * x[i + 2, k] - w2 * x[i + 2, k]
                out[c, k] = total + s3 * x[i + 3, k] - w3 * x[i + 3, k]

    def weight_in(self, c: int, row: int) -> float:
        return self.weights[row] * (self.classes[row] == c)

    def gradient(self) -> Any:
        """The gradient where `loss` was last asked for."""
        with cython.nogil:
            self.pulls[:, :] = 0.0
            for block in range(self.scores.shape[0]):
                count = min(BLOCK, self.rows.shape[0] - block * BLOCK)
                self.share_out(block, count)
                for c in range(self.pulls.shape[0]):
                    self.pull(self.rows, self.pulls, c, block * BLOCK, count)
        return np.array(self.pulls[:, : self.tiles.shape[1]])


def find_moments(inputs: Any, weights: Any, sums: Any, squares: Any) -> None:
    """Each input's sums of w x and of w x x."""
    with cython.nogil:
        for k in range(inputs.shape[0]):
            total, square = 0.0, 0.0
            for i in range(inputs.shape[1]):
                weighted = weights[i] * inputs[k, i]
                total, square = total + weighted, square + weighted * inputs[k, i]
            sums[k], squares[k] = total, square


def add_odds(scores: Any, odds: Any) -> None:
    """For each class and row, the sum over all classes of exp(their score - its own)."""
    terms = np.empty(BLOCK)
    with cython.nogil:
        for block in range((scores.shape[1] + BLOCK - 1) // BLOCK):
            start = block * BLOCK
            count = min(BLOCK, scores.shape[1] - start)
            for own in range(scores.shape[0]):
                for c in range(scores.shape[0]):
                    for i in range(count):
                        terms[i] = scores[c, start + i] - scores[own, start + i]
                    _arithmetic.exp_each(terms[:count])
                    for i in range(count):
                        odds[own, start + i] += terms[i]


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


def dot(left: Any, right: Any) -> float:
    total = 0.0
    for i in range(min(left.shape[0], right.shape[0])):
        total += left[i] * right[i]
    return float(total)


def relative(move: Any, x: Any) -> float:
    """The largest part of a move, as a share of its part of x, or of 1; NaN if any is."""
    most = 0.0
    for i in range(min(move.shape[0], x.shape[0])):
        share = math.fabs(move[i]) / (1.0 if math.fabs(x[i]) < 1 else math.fabs(x[i]))
        most = share if share > most or share != share else most
    return float(most)
