"""LinearRegression: ridge least squares, with attributes dropped by Akaike's criterion."""

import math
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions import _linear
from wekalike.classifiers.functions.decimals import coefficient_decimals
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, product, refuse_huge
from wekalike.core import Capabilities, Classifier, Model, Record, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.errors import DataError
from wekalike.filters.attribute.nominal_to_binary import SupervisedNominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import fixed, ordered_sum


class RegressionStatistics(Record):
    """`errors` has the standard error of each slope and then that of the intercept."""

    errors: Floats
    freedom: int
    r_squared: float
    adjusted: float
    f: float


class LinearRegressionModel(Model):
    """`slopes` belong to the coded inputs that `columns` lists."""

    coding: InputCoding
    columns: Ints
    slopes: Floats
    intercept: float
    decimals: int = 4
    minimal: bool = False
    statistics: RegressionStatistics | None = None

    def distribution(self, data: Instances) -> Floats:
        inputs = self.coding.apply(data).select(self.columns.tolist())
        return product(inputs.cells, self.slopes[:, None]) + self.intercept

    def describe(self, header: Header) -> str:
        if self.minimal:
            return "Linear Regression: Model built."
        inputs = self.coding.names
        names = [inputs[j] for j in self.columns]
        terms = " +\n".join(
            f"{fixed(slope, self.decimals, 12)} * {name}"
            for slope, name in zip(self.slopes.tolist(), names, strict=True)
        )
        return (
            f"\nLinear Regression Model\n\n{header.class_attribute.name} =\n\n"
            f"{terms} +\n{fixed(self.intercept, self.decimals, 12)}"
        ) + (self._analysis(names, self.statistics) if self.statistics else "")

    def _analysis(self, names: list[str], statistics: RegressionStatistics) -> str:
        width, decimals = 3 + max(map(len, [*names, "Variable"])), self.decimals
        coefficients = np.append(self.slopes, self.intercept)
        with np.errstate(all="ignore"):
            table = np.array([coefficients, statistics.errors, coefficients / statistics.errors])
        lines = "".join(
            name.ljust(width) + "   ".join(fixed(value, decimals, 12) for value in row) + "\n"
            for name, row in zip([*names, "const"], table.T.tolist(), strict=True)
        )
        return (
            f"\n\nRegression Analysis:\n\n"
            f"{'Variable'.ljust(width)}  Coefficient     SE of Coef        t-Stat\n{lines}\n"
            f"Degrees of freedom = {statistics.freedom}\n"
            f"R^2 value = {fixed(statistics.r_squared, decimals)}\n"
            f"Adjusted R^2 = {fixed(statistics.adjusted, 5)}\n"
            f"F-statistic = {fixed(statistics.f, decimals)}"
        )


class _Fit(NamedTuple):
    columns: Ints
    slopes: Floats
    intercept: float


class _Problem:
    """The sums that the fits on all subsets of columns share.

    Where two columns are equal, rounding decides which is dropped; hence the ordered sums.
    """

    def __init__(self, data: Instances, ridge: float, use_qr: bool) -> None:
        limits.CELLS.check(2 * len(data.attributes) ** 2, "LinearRegression on so many columns")
        self.x, self.y, weights = data.without_class().values.T, data.class_values, data.weights
        self.ridge, self.use_qr, self.total = ridge, use_qr, ordered_sum(weights)
        if not self.total > 0:
            raise DataError("LinearRegression needs a training row whose weight is above 0.")
        self.means = ordered_sum(self.x * weights, axis=1) / self.total
        self.class_mean = ordered_sum(self.y * weights) / self.total
        self.deviations = np.array([self._deviation(column, weights) for column in self.x])
        self.class_deviation = self._deviation(self.y, weights)
        z = (self.x - self.means[:, None]) / self.deviations[:, None] * np.sqrt(weights)
        self.z, self.t = np.where(self.deviations[:, None] > 0, z, 0), self.y * np.sqrt(weights)
        self.gram = product(self.z, self.z.T) + ridge * np.eye(len(z))
        self.moments = product(self.z, self.t[:, None])[:, 0]

    def _deviation(self, values: Floats, weights: Floats) -> float:
        squares = _linear.squared_deviations(np.ascontiguousarray(values), weights.copy())
        return math.sqrt(max(squares, 0) / (self.total - 1)) if self.total > 1 else math.nan

    def fit(self, columns: Ints) -> _Fit:
        slopes = self._solve(columns) / self.deviations[columns]
        intercept = ordered_sum(np.append(self.class_mean, -slopes * self.means[columns]))
        return _Fit(columns, slopes, intercept)

    def _solve(self, columns: Ints) -> Floats:
        if self.use_qr:
            penalty = math.sqrt(self.ridge) * np.eye(len(columns))
            q, r = np.linalg.qr(np.vstack([self.z[columns].T, penalty]))
            if r.diagonal().all():
                return np.asarray(np.linalg.solve(r, self.t @ q[: len(self.t)]), dtype=float)
        else:
            solution = self.moments[columns]
            if _linear.solve_in_place(self.gram.take(columns, 0).take(columns, 1), solution):
                return solution
        raise DataError("LinearRegression finds attributes that repeat each other. Raise -R.")

    def without(self, fit: _Fit, place: int) -> _Fit:
        return self.fit(np.delete(fit.columns, place))

    def strengths(self, fit: _Fit) -> Floats:
        """The size of each slope when both the input and the class are standardised."""
        scaled: Floats = fit.slopes * self.deviations[fit.columns] / self.class_deviation
        return np.abs(scaled)

    def squared_error(self, fit: _Fit) -> np.float64:
        residuals = product(fit.slopes[None], self.x[fit.columns])[0] + fit.intercept - self.y
        return np.float64(ordered_sum(residuals * residuals))

    def statistics(self, fit: _Fit) -> RegressionStatistics:
        n, k, error = len(self.y), len(fit.columns) + 1, self.squared_error(fit)
        z, means = self.z[fit.columns], self.means[fit.columns] / self.deviations[fit.columns]
        if n <= k or np.linalg.matrix_rank(z) < k - 1:
            raise DataError(
                "LinearRegression -additional-stats needs more rows than coefficients, "
                "and no attributes that repeat each other. Remove some attributes."
            )
        inverse = np.linalg.inv(z @ z.T)
        factors = inverse.diagonal() / self.deviations[fit.columns] ** 2
        errors = np.sqrt(np.append(factors, 1 / n + means @ inverse @ means) * error / (n - k))
        fitted = 1 - error / ordered_sum((self.y - self.class_mean) ** 2)
        adjusted = 1 - (1 - fitted) * (n - 1) / (n - k) if k > 1 else math.nan
        f = fitted / (k - 1) / ((1 - fitted) / (n - k)) if k > 1 else math.nan
        return RegressionStatistics(errors, n - k, float(fitted), float(adjusted), float(f))


class LinearRegression(Classifier, name="weka.classifiers.functions.LinearRegression"):
    """Least-squares regression that drops attributes while Akaike's criterion improves.

    Nominal attributes become 0/1 columns by their mean class, and missing values are filled.
    """

    capabilities = Capabilities(nominal_class=False, numeric_class=True, weights=True)

    attribute_selection_method: str = option(
        "-S",
        "Which attribute to try dropping: the weakest, none, or each in turn.",
        default="m5",
        choices={"0": "m5", "1": "none", "2": "greedy"},
    )
    eliminate_colinear_attributes: bool = option(
        "-C", "Keep attributes that nearly repeat others.", default=True
    )
    ridge: float = option("-R", "The penalty on squared slopes.", default=1e-8, min=0, max=1e100)
    minimal: bool = option("-minimal", "Do not print the model.", default=False)
    output_additional_stats: bool = option(
        "-additional-stats", "Print standard errors, t, R^2 and F.", default=False
    )
    use_qr_decomposition: bool = option(
        "-use-qr", "Solve by QR decomposition.", default=False, gui="useQRDecomposition"
    )
    num_decimal_places: int = coefficient_decimals()

    def build(self, data: Instances) -> LinearRegressionModel:
        refuse_huge(data, "LinearRegression")
        if self.output_additional_stats and (data.weights != 1).any():
            raise DataError("LinearRegression -additional-stats needs rows of weight 1.")
        coding, data = code_inputs(data, [SupervisedNominalToBinary(), ReplaceMissingValues()])
        with np.errstate(all="ignore"):
            problem = _Problem(data, self.ridge, self.use_qr_decomposition)
            fit = problem.fit(np.flatnonzero(problem.deviations > 0))
            while self.eliminate_colinear_attributes and (problem.strengths(fit) > 1.5).any():
                fit = problem.without(fit, int(np.nanargmax(problem.strengths(fit))))
            if self.attribute_selection_method != "none":
                fit = self._selected(problem, fit)
            statistics = problem.statistics(fit) if self.output_additional_stats else None
        return LinearRegressionModel(
            coding, *fit, self.num_decimal_places, self.minimal, statistics
        )

    def _selected(self, problem: _Problem, fit: _Fit) -> _Fit:
        count, parameters = len(problem.y), len(fit.columns) + 1
        full_error, least = problem.squared_error(fit), float(count + parameters)
        while len(fit.columns):
            best, places = fit, range(len(fit.columns))
            weakest = [int(problem.strengths(fit).argmin())]
            for place in places if self.attribute_selection_method == "greedy" else weakest:
                trial = problem.without(fit, place)
                ratio = problem.squared_error(trial) / full_error
                score = float(ratio * (count - parameters) + 2 * len(fit.columns))
                if score < least:
                    best, least = trial, score
            if best is fit:
                break
            fit = best
        return fit
