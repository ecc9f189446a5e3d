# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# mypy: warn-return-any=False
"""EISPACK's tred2 and tql2 (Wilkinson and Reinsch, 1971), rounded as the JAMA library does.

The sign of an eigenvector is arbitrary, but Weka 3.6 has it from these steps, and trees show it.
"""

import math

import numpy as np
from numpy.typing import NDArray

EPSILON = 2.0**-52


def hypot(a: float, b: float) -> float:
    large, small = max(math.fabs(a), math.fabs(b)), min(math.fabs(a), math.fabs(b))
    return large * math.sqrt(1 + (small / large) * (small / large)) if large else 0.0


def symmetric_eigen(matrix: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The rising eigenvalues of a finite symmetric matrix, and an eigenvector in each column."""
    solver = Solver(matrix)
    for i in range(solver.n - 1, 0, -1):
        solver.reflect(i)
    solver.accumulate()
    solver.diagonalise()
    solver.sort()
    return np.asarray(solver.d), np.asarray(solver.v)


class Solver:
    def __init__(self, matrix: NDArray[np.float64]) -> None:
        self.n, self.v = len(matrix), np.array(matrix, dtype=float, order="C")
        self.d, self.e = np.array(matrix[len(matrix) - 1], dtype=float), np.zeros(len(matrix))

    def reflect(self, i: int) -> None:
        """Clear row i to the left of its subdiagonal, by Householder's reflection."""
        d, e, v, scale, h = self.d, self.e, self.v, 0.0, 0.0
        for k in range(i):
            scale += math.fabs(d[k])
        if scale == 0:
            e[i] = d[i - 1]
            for j in range(i):
                v[j, i] = 0.0
        else:
            for k in range(i):
                d[k] /= scale
                h += d[k] * d[k]
            g = -math.sqrt(h) if d[i - 1] > 0 else math.sqrt(h)
            e[i], h = scale * g, h - d[i - 1] * g
            d[i - 1] -= g
            self.transform(i, h)
        for j in range(i):
            d[j], v[i, j] = v[i - 1, j], 0.0
        d[i] = h

    def transform(self, i: int, h: float) -> None:
        """Apply the reflection whose vector is in `d` to the first i rows and columns."""
        d, e, v, f = self.d, self.e, self.v, 0.0
        for j in range(i):
            e[j] = 0.0
        for j in range(i):
            v[j, i], g = d[j], e[j] + v[j, j] * d[j]
            for k in range(j + 1, i):
                g += v[k, j] * d[k]
                e[k] += v[k, j] * d[j]
            e[j] = g
        for j in range(i):
            e[j] /= h
            f += e[j] * d[j]
        for j in range(i):
            e[j] -= f / (h + h) * d[j]
        for j in range(i):
            for k in range(j, i):
                v[k, j] -= d[j] * e[k] + e[j] * d[k]

    def accumulate(self) -> None:
        """Multiply the reflections into `v`, and leave the tridiagonal matrix in `d` and `e`."""
        d, v, last = self.d, self.v, self.n - 1
        for i in range(last):
            v[last, i], v[i, i] = v[i, i], 1.0
            for j in range(i + 1 if d[i + 1] != 0 else 0):
                g = 0.0
                for k in range(i + 1):
                    g += v[k, i + 1] * v[k, j]
                for k in range(i + 1):
                    v[k, j] -= g * (v[k, i + 1] / d[i + 1])
            for k in range(i + 1):
                v[k, i + 1] = 0.0
        for j in range(self.n):
            d[j], v[last, j] = v[last, j], 0.0
            self.e[j] = self.e[j + 1] if j < last else 0.0
        v[last, last] = 1.0

    def diagonalise(self) -> None:
        d, e, shifts, size = self.d, self.e, 0.0, 0.0
        for low in range(self.n):
            size, high = max(size, math.fabs(d[low]) + math.fabs(e[low])), low
            while math.fabs(e[high]) > EPSILON * size:
                high += 1
            while math.fabs(e[low]) > EPSILON * size:
                shifts += self.sweep(low, high)
            d[low], e[low] = d[low] + shifts, 0.0

    def sweep(self, low: int, high: int) -> float:
        """One step of the QL method. Returns its shift."""
        d, e, v = self.d, self.e, self.v
        g = d[low]
        p = (d[low + 1] - g) / (2 * e[low])
        r = -hypot(p, 1) if p < 0 else hypot(p, 1)
        d[low], d[low + 1] = e[low] / (p + r), e[low] * (p + r)
        shift, next_d, next_e = g - d[low], d[low + 1], e[low + 1]
        for i in range(low + 2, self.n):
            d[i] -= shift
        p, c, c2, c3, s, s2 = d[high], 1.0, 1.0, 1.0, 0.0, 0.0
        for i in range(high - 1, low - 1, -1):
            c3, c2, s2 = c2, c, s
            g, h, r = c * e[i], c * p, hypot(p, e[i])
            e[i + 1] = s * r
            s, c = e[i] / r, p / r
            p = c * d[i] - s * g
            d[i + 1] = h + s * (c * g + s * d[i])
            for k in range(self.n):
                g, h = v[k, i], v[k, i + 1]
                v[k, i + 1], v[k, i] = s * g + c * h, c * g - s * h
        p = -s * s2 * c3 * next_e * e[low] / next_d
        e[low], d[low] = s * p, c * p
        return shift

    def sort(self) -> None:
        d, v = self.d, self.v
        for i in range(self.n):
            least = i
            for j in range(i + 1, self.n):
                if d[j] < d[least]:
                    least = j
            d[i], d[least] = d[least], d[i]
            for j in range(self.n):
                v[j, i], v[j, least] = v[j, least], v[j, i]
