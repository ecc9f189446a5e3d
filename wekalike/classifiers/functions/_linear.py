# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The inner loops of linear models. Every sum is in Java's order, which BLAS does not promise."""

import math

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython


def add_product(
    left: NDArray[np.float64], right: NDArray[np.float64], out: NDArray[np.float64]
) -> None:
    with cython.nogil:
        for i in range(left.shape[0]):
            for k in range(left.shape[1]):
                factor = left[i, k]
                for j in range(right.shape[1]):
                    out[i, j] += factor * right[k, j]


def add_sparse_product(
    starts: NDArray[np.intp],
    columns: NDArray[np.intp],
    values: NDArray[np.float64],
    right: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    with cython.nogil:
        for i in range(starts.shape[0] - 1):
            for entry in range(starts[i], starts[i + 1]):
                factor, k = values[entry], columns[entry]
                for j in range(right.shape[1]):
                    out[i, j] += factor * right[k, j]


def add_product_of_sparse(
    starts: NDArray[np.intp],
    columns: NDArray[np.intp],
    values: NDArray[np.float64],
    firsts: NDArray[np.intp],
    places: NDArray[np.intp],
    cells: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    with cython.nogil:
        for i in range(starts.shape[0] - 1):
            for entry in range(starts[i], starts[i + 1]):
                factor, k = values[entry], columns[entry]
                for other in range(firsts[k], firsts[k + 1]):
                    out[i, places[other]] += factor * cells[other]


def factorise(a: NDArray[np.float64]) -> bool:
    """Put the transposed Cholesky factor in the lower triangle; False if there is none."""
    for j in range(a.shape[0]):
        for k in range(j, a.shape[0]):
            total = 0.0
            for i in range(j):
                total += a[k, i] * a[j, i]
            rest = a[k, j] - total
            if k > j:
                a[k, j] = rest * (1 / a[j, j])
            elif rest > 0:
                a[j, j] = math.sqrt(rest)
            else:
                return False
    return True


def solve_in_place(a: NDArray[np.float64], b: NDArray[np.float64]) -> bool:
    """Solve a symmetric system into `b`, spoiling `a`; False unless it is positive definite."""
    if not factorise(a):
        return False
    for i in range(a.shape[0]):
        for k in range(i):
            b[i] -= a[i, k] * b[k]
        b[i] /= a[i, i]
    for k in range(a.shape[0] - 1, -1, -1):
        b[k] /= a[k, k]
        for i in range(k):
            b[i] -= b[k] * a[k, i]
    return True


# The rest keeps a matrix as L D L', where L is a product of unit lower triangles. Below its
# diagonal each holds p[row] * beta[column], so `factors[:, k]` is just p and beta. A solution
# goes through all factors at once, with a running total for each, which starts at 0.


def solve_lower(
    factors: NDArray[np.float64], first: int, totals: NDArray[np.float64], b: NDArray[np.float64]
) -> None:
    for j in range(b.shape[0]):
        value = b[j]
        for k in range(totals.shape[0]):
            value -= factors[j, first + k, 0] * totals[k]
            totals[k] += factors[j, first + k, 1] * value
        b[j] = value


def solve_upper(
    factors: NDArray[np.float64], totals: NDArray[np.float64], b: NDArray[np.float64]
) -> None:
    for j in range(b.shape[0] - 1, -1, -1):
        value = b[j]
        for k in range(totals.shape[0] - 1, -1, -1):
            value -= factors[j, k, 1] * totals[k]
            totals[k] += factors[j, k, 0] * value
        b[j] = value


def add_rank_one(
    p: NDArray[np.float64], beta: NDArray[np.float64], d: NDArray[np.float64], alpha: float
) -> None:
    """Factorise D + alpha p p' for alpha > 0: method C1 of Gill, Golub, Murray and Saunders."""
    for j in range(d.shape[0]):
        old = d[j]
        d[j] = old + alpha * p[j] * p[j]
        beta[j] = p[j] * alpha / d[j]
        alpha *= old / d[j]


def drop_rank_one(
    p: NDArray[np.float64], beta: NDArray[np.float64], d: NDArray[np.float64], alpha: float
) -> None:
    """The same for alpha < 0, by their method C2, which keeps D positive."""
    rest = 0.0
    for j in range(d.shape[0]):
        rest += p[j] * p[j] / d[j]
    sigma = alpha / (1 + math.sqrt(max(1 + alpha * rest, 0.0)))
    for j in range(d.shape[0]):
        q = p[j] * p[j] / d[j]
        theta, rest = 1 + sigma * q, max(rest - q, 0.0)
        # Weka's pivots show this floor of 2^-26, which moves its path in the ninth digit.
        floor = 1.4901161193847656e-08 if j < d.shape[0] - 1 else 0.0
        square = theta * theta + max(sigma * sigma * q * rest, floor)
        d[j] *= square
        beta[j] = alpha * p[j] / d[j]
        alpha /= square
        rho = math.sqrt(square)
        sigma *= (1 + rho) / (rho * (theta + rho))
