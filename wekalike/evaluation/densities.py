"""Judging a model that gives a numeric class a density, and not only a value."""

import math
from typing import Protocol, runtime_checkable

import numpy as np

from wekalike.core import Model
from wekalike.data import Floats, Instances

LEVEL, Z = 0.95, 1.959963984540054


@runtime_checkable
class Forecaster(Protocol):
    def forecast(self, data: Instances, values: Floats) -> Floats:
        """Three figures a row: the log density of its value, whether that lies in the likeliest
        region of probability `LEVEL`, and the size of that region."""


def log_normal(gaps: Floats, width: float | Floats) -> Floats:
    return np.asarray(-0.5 * (gaps / width) ** 2 - np.log(width * math.sqrt(2 * math.pi)))


def normal_forecast(gaps: Floats, width: float | Floats) -> Floats:
    """For values that lie so far from the means of their normal distributions."""
    sizes = np.broadcast_to(2 * Z * width, gaps.shape)
    return np.column_stack([log_normal(gaps, width), np.abs(gaps) <= Z * width, sizes])


def mean_and_spread(values: Floats, weights: Floats) -> tuple[float, float]:
    mean = float(weights @ values / weights.sum())
    return mean, math.sqrt(weights @ (values - mean) ** 2 / weights.sum())


def kernel_width(values: Floats, weights: Floats) -> float:
    return max(1e-6, float(weights.sum() ** -0.25 * mean_and_spread(values, weights)[1]))


def log_kernel_density(points: Floats, values: Floats, weights: Floats) -> Floats:
    """At some points, with a normal kernel on each weighted value."""
    width, used = kernel_width(values, weights), weights > 0
    result, step = np.empty(len(points)), max(1, 2**20 // len(values))
    for at in range(0, len(points), step):
        logs = log_normal(points[at : at + step, None] - values[used], width)
        top = logs.max(axis=1)
        shares = np.exp(logs - top[:, None]) @ weights[used] / weights.sum()
        result[at : at + step] = top + np.log(shares)
    return result


def forecasts(model: Model, test: Instances, train: Instances) -> Floats | None:
    """The model's `forecast` with sizes relative to the training range, and last the log density
    of the training rows' own estimate. None if the model gives no densities."""
    train = train.labelled()
    if not isinstance(model, Forecaster) or not train.weights.any():
        return None
    actual, seen = np.nan_to_num(test.class_values), train.class_values
    result = model.forecast(test.hide_class(), actual)
    with np.errstate(all="ignore"):
        result[:, 2] /= np.ptp(seen)
    return np.column_stack([result, log_kernel_density(actual, seen, train.weights)])
