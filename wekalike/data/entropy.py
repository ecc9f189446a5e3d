"""The term x ln x, of which every entropy is a sum. `_entropy` has the sums, for kernels."""

from functools import cache

import numpy as np

from wekalike.data.types import Floats
from wekalike.javacompat import log


def x_log_x(values: Floats) -> Floats:
    """x ln x, and 0 where x is not positive."""
    return values * log(np.where(values > 0, values, 1.0))


def whole_terms(count: float) -> Floats:
    """n ln n for the whole numbers n from 0 to at least `count`. Do not write to it."""
    return _terms(int(count).bit_length())


@cache
def _terms(bits: int) -> Floats:
    return x_log_x(np.arange(1 << bits, dtype=float))
