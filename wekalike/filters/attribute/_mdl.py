# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The search for the best cut. Ties are decided by rounding, so the order of each sum matters."""

import math

import numpy as np
from numpy.typing import NDArray

LN2 = 0.6931471805599453


def x_log_x(x: float) -> float:
    return x * math.log(x) if x > 0 else 0.0


def entropy(weights: NDArray[np.float64]) -> float:
    """The entropy of some class weights, in bits."""
    result = total = 0.0
    for c in range(weights.shape[0]):
        result -= x_log_x(weights[c])
        total += weights[c]
    return (result + x_log_x(total)) / (total * LN2) if total >= 1e-6 else 0.0


def split_entropy(left: NDArray[np.float64], right: NDArray[np.float64]) -> float:
    """The entropy of the class given the side, in bits."""
    result = left_total = right_total = 0.0
    for c in range(left.shape[0]):
        result += x_log_x(left[c])
        left_total += left[c]
    result -= x_log_x(left_total)
    for c in range(right.shape[0]):
        result += x_log_x(right[c])
        right_total += right[c]
    result -= x_log_x(right_total)
    total = left_total + right_total
    return -result / (total * LN2) if total >= 1e-6 else 0.0


def one_class(table: NDArray[np.float64], row: int) -> bool:
    """Whether this row and the one before it hold a single class between them."""
    present = 0
    for c in range(table.shape[1]):
        present += table[row - 1, c] != 0 or table[row, c] != 0
    return present == 1


def best_gap(table: NDArray[np.float64], start: int, end: int, sides: NDArray[np.float64]) -> int:
    """The row of `table[start:end]` that the best cut comes before, or 0 if no cut gains.

    `sides` receives the class weights of the whole range and of the cut's two sides.
    """
    whole, left, right = sides[0], sides[1], sides[2]
    for c in range(table.shape[1]):
        whole[c] = left[c] = 0.0
        for row in range(start, end):
            whole[c] += table[row, c]
        right[c] = whole[c]
    best, least = 0, entropy(whole)
    for row in range(start + 1, end):
        for c in range(table.shape[1]):
            left[c] += table[row - 1, c]
            right[c] -= table[row - 1, c]
        # Fayyad and Irani showed that the best cut never lies inside a run of one class.
        if not one_class(table, row):
            score = split_entropy(left, right)
            if score < least:
                best, least = row, score
    for c in range(table.shape[1]):
        left[c], right[c] = 0.0, whole[c]
        for row in range(start, best):
            left[c] += table[row, c]
            right[c] -= table[row, c]
    return best
