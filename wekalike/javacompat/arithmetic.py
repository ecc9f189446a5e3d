"""Array arithmetic that rounds as Java does.

NumPy adds pairwise and picks a vectorised `log` and `exp` to suit the processor. Either can
move a last bit, and a last bit decides ties between splits, networks and thresholds.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekalike.javacompat import _arithmetic
from wekalike.javacompat._random import Random

# Weka takes two numbers as equal if they differ by less than this.
NEAR = 1e-6
COMPILED = not str(_arithmetic.__file__).endswith(".py")


def ordered_sum(values: ArrayLike, axis: int | None = None) -> Any:
    """Add left to right: a float, or with `axis` an array."""
    array = np.asarray(values, dtype=float)
    if array.size == 0:
        return array.sum(axis=axis)
    if axis is None:
        return _arithmetic.sum_in_order(array.ravel())
    return array.cumsum(axis=axis).take(-1, axis=axis)


def _each(kernel: Callable[[NDArray[np.float64]], None], values: ArrayLike) -> NDArray[np.float64]:
    result = np.array(values, dtype=float, order="C")
    kernel(result.reshape(-1))
    return result


def log(values: ArrayLike) -> NDArray[np.float64]:
    """The natural logarithm of each value, nearly always rounded as Java's is."""
    return _each(_arithmetic.log_each, values)


def exp(values: ArrayLike) -> NDArray[np.float64]:
    """The exponential of each value, as Java rounds it."""
    return _each(_arithmetic.exp_each, values)


def normal_cdf(values: ArrayLike) -> NDArray[np.float64]:
    """The standard normal distribution function of each value."""
    return _each(_arithmetic.normal_cdf_each, values)


def ln_gamma(values: ArrayLike) -> NDArray[np.float64]:
    """The logarithm of the gamma function of each positive value."""
    return _each(_arithmetic.ln_gamma_each, values)


def gaussians(random: Random, count: int) -> NDArray[np.float64]:
    """The next `count` results of `random.next_gaussian`."""
    return np.fromiter(iter(random.next_gaussian, None), float, count)


def weka_argsort(values: ArrayLike) -> NDArray[np.intp]:
    """Ascending order, missing values last, with ties where Weka's unstable sort leaves them."""
    keys = np.array(values, dtype=float)
    keys[np.isnan(keys)] = sys.float_info.max
    order = np.arange(len(keys), dtype=np.intp)
    _arithmetic.quicksort(keys, order, 0, len(keys) - 1)
    return order


def grouping_order(values: ArrayLike) -> NDArray[np.intp]:
    """The order in which Weka's stratification groups equal codes; missing is one more code."""
    keys = np.nan_to_num(np.array(values, dtype=float), nan=-1.0)
    order = np.arange(len(keys), dtype=np.intp)
    _arithmetic.group_by_swaps(keys, order)
    return order
