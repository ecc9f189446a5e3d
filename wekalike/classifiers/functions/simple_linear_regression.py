"""SimpleLinearRegression: a straight line through the best single attribute."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.functions.linear_regression import RegressionStatistics
from wekalike.core import Capabilities, Classifier, Model, option
from wekalike.data import Floats, Header, Instances, SparseCells
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError
from wekalike.javacompat import fixed, java_double, ordered_sum
from wekalike.monitor import checkpoint


class SimpleLinearModel(Model):
    """With no `column`, the intercept predicts. `for_missing` is for rows that lack the value."""

    column: int | None
    slope: float
    intercept: float
    for_missing: float
    statistics: RegressionStatistics | None = None

    def distribution(self, data: Instances) -> Floats:
        if self.column is None:
            return np.full((len(data), 1), self.intercept)
        x = data.column(self.column)
        return np.where(np.isnan(x), self.for_missing, self.intercept + self.slope * x)[:, None]

    def describe(self, header: Header) -> str:
        if self.column is None:
            return f"Predicting constant {java_double(self.intercept)}\n"
        name, sign = header.names[self.column], "+" if self.intercept > 0 else "-"
        text = (
            f"Linear regression on {name}\n\n"
            f"{fixed(self.slope, 2)} * {name} {sign} {fixed(abs(self.intercept), 2)}\n\n"
            f"Predicting {fixed(self.for_missing, 2)} if attribute value is missing."
        )
        if self.statistics:
            coefficients = np.array([self.slope, self.intercept])
            text += self.statistics.text([name], coefficients, 4, 5) + "\n"
        return text + "\n"


class _Line(NamedTuple):
    error: float
    slope: float
    intercept: float
    for_missing: float


class SimpleLinearRegression(Classifier, name="weka.classifiers.functions.SimpleLinearRegression"):
    """Fit a straight line to each attribute, and keep the one with the least squared error."""

    capabilities = Capabilities(
        nominal=False, nominal_class=False, numeric_class=True, weights=True
    )

    output_additional_stats: bool = option(
        "-additional-stats", "Print standard errors, t, R^2 and F.", default=False
    )

    def build(self, data: Instances) -> SimpleLinearModel:
        refuse_huge(data, "SimpleLinearRegression")
        if self.output_additional_stats and (data.weights != 1).any():
            raise DataError("SimpleLinearRegression -additional-stats needs rows of weight 1.")
        if not data.weights.any():
            raise DataError("SimpleLinearRegression needs a training row whose weight is above 0.")
        y, weights = data.class_values, data.weights
        sums = ordered_sum(weights), ordered_sum(weights * y)
        column, best = None, _Line(math.inf, 0.0, sums[1] / sums[0], 0.0)
        for j in _contenders(data):
            checkpoint()
            line = _line(data.column(j), y, weights, *sums)
            if line and line.error < best.error:
                column, best = j, line
        if column is None or not self.output_additional_stats:
            return SimpleLinearModel(column, *best[1:])
        return SimpleLinearModel(column, *best[1:], _statistics(data.column(column), y, best))


def _contenders(data: Instances) -> list[int]:
    """The inputs, without those whose stored cells show that another one fits clearly better."""
    cells, inputs = data.cells, np.array(data.header.inputs, np.intp)
    if not isinstance(cells, SparseCells):
        return list(data.header.inputs)
    total, weights, x = data.weights.sum(), data.weights[cells.rows], cells.values
    dy = data.class_values - np.average(data.class_values, weights=data.weights)
    stored, sums, squares, xy = (
        np.bincount(cells.columns, weights * each, cells.width)[inputs]
        for each in (1, x, x * x, x * dy[cells.rows])
    )
    with np.errstate(all="ignore"):
        gains = xy * xy / (squares - sums * sums / total)
    # That difference loses its digits in a column that is seldom 0.
    is_sure = (stored < total / 2) & np.isfinite(gains)
    least = gains[is_sure].max(initial=0) - 1e-9 * (data.weights @ data.class_values**2)
    return list(inputs[np.where(is_sure, gains >= least, stored > 0)].tolist())


def _line(x: Floats, y: Floats, weights: Floats, total: float, y_total: float) -> _Line | None:
    """None if `x` does not vary. Rows that lack it are predicted by their own mean."""
    unknown_sum = unknown_error = for_missing = 0.0
    if (unknown := np.isnan(x)).any():
        their_y, their_weights = y[unknown], weights[unknown]
        unknown_sum = ordered_sum(their_weights * their_y)
        for_missing = unknown_sum / (ordered_sum(their_weights) or math.inf)
        unknown_error = ordered_sum(their_y * their_y * their_weights) - for_missing * unknown_sum
        x, y, weights = x[~unknown], y[~unknown], weights[~unknown]
        total = ordered_sum(weights)
    if not total > 0:
        return None
    x_mean, y_mean = ordered_sum(weights * x) / total, (y_total - unknown_sum) / total
    dx, dy = x - x_mean, y - y_mean
    xx, weighted = ordered_sum(weights * dx * dx), weights * dy
    if xx == 0:
        return None
    xy = ordered_sum(weighted * dx)
    slope = xy / xx
    error = ordered_sum(weighted * dy) - slope * xy + unknown_error
    return _Line(error, slope, y_mean - slope * x_mean, for_missing)


def _statistics(x: Floats, y: Floats, line: _Line) -> RegressionStatistics:
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    n, error = len(x), np.square(y - (line.intercept + line.slope * x)).sum()
    with np.errstate(all="ignore"):
        spread, fitted = np.square(x - x.mean()).sum(), 1 - error / np.square(y - y.mean()).sum()
        errors = np.sqrt(np.array([1 / spread, 1 / n + x.mean() ** 2 / spread]) * error / (n - 2))
    return RegressionStatistics.of(errors, n, float(fitted))
