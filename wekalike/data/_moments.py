# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The loop behind `moments`."""

import numpy as np
from numpy.typing import NDArray


def add_rows(
    values: NDArray[np.float64], weights: NDArray[np.float64], sums: NDArray[np.float64]
) -> None:
    """West's (1979) update of `sums`: each column's weight, mean and sum of squared gaps."""
    for j in range(values.shape[1]):
        total, mean, squares = sums[0, j], sums[1, j], sums[2, j]
        for i in range(values.shape[0]):
            x = values[i, j]
            if x != x:
                continue
            step = weights[i] * (x - mean)
            total += weights[i]
            if total > 0:
                mean += step / total
                squares += step * (x - mean)
        sums[0, j], sums[1, j], sums[2, j] = total, mean, squares
