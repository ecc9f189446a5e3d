"""The Python side of the least-squares kernel."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions._least_squares import LeastSquares
from wekalike.data import Floats, Instances, Ints
from wekalike.data.sparse import narrowing_advice
from wekalike.errors import DataError

SELECTIONS = ("m5", "none", "greedy")


class FitRules(NamedTuple):
    """The defaults are LinearRegression's. `selection` is a position in `SELECTIONS`.

    `solver` gives the standardised slopes of some columns, or None if there are none.
    """

    ridge: float = 1e-8
    drops_collinear: bool = True
    selection: int = 0
    solver: Callable[[LeastSquares, Ints], Floats | None] | None = None


class LinearFit(NamedTuple):
    columns: Ints
    slopes: Floats
    intercept: float


class Regression:
    """Numeric data without missing values, to any part of which a line can be fitted."""

    def __init__(self, data: Instances, rules: FitRules, scheme: str) -> None:
        advice = narrowing_advice(data.cells)
        limits.CELLS.check(2 * len(data.attributes) ** 2, f"{scheme} on so many columns", advice)
        if not data.weights.sum() > 0:
            raise DataError(f"{scheme} needs a training row whose weight is above 0.")
        self.x = np.ascontiguousarray(data.without_class().values)
        self.y, self.weights = data.class_values.copy(), data.weights.copy()
        self.class_place = data.header.class_column
        self.kernel = LeastSquares(self.x, self.y, self.weights, rules)

    def fit(self, rows: Ints) -> LinearFit:
        kernel = self.kernel
        with np.errstate(all="ignore"):
            if not kernel.fit(rows, np.arange(self.x.shape[1])):
                raise DataError(
                    "LinearRegression finds attributes that repeat each other. Raise -R."
                )
        columns, slopes = kernel.columns[: kernel.size], kernel.slopes[: kernel.size]
        return LinearFit(np.array(columns), np.array(slopes), float(kernel.intercept))
