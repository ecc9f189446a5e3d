"""The variance as Weka works it out, since its last bit can decide a tie in what follows."""

import numpy as np

from wekalike.data import _moments
from wekalike.data.types import Floats


def sample_variances(values: Floats, weights: Floats) -> Floats:
    """Of each column's known values, by a running update; NaN if they weigh 1 or less."""
    return running_moments(values, weights)[1]


def running_moments(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The means that the running update arrives at, and the sample variances."""
    if weights.shape != values.shape[:1]:
        raise ValueError("expected one weight for each row")
    total, means, squares = sums = np.zeros((3, values.shape[1]))
    _moments.add_rows(values, weights, sums)
    return means, np.maximum(squares, 0) / np.where(total > 1, total - 1, np.nan)
