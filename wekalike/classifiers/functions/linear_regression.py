"""LinearRegression: ridge least squares, with attributes dropped by Akaike's criterion."""

import math
from functools import partial

import numpy as np

from wekalike.classifiers.functions._least_squares import LeastSquares
from wekalike.classifiers.functions.decimals import coefficient_decimals
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, product
from wekalike.classifiers.functions.least_squares import SELECTIONS, FitRules, LinearFit, Regression
from wekalike.core import Capabilities, Classifier, Model, Record, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_labels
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

    @classmethod
    def of(cls, errors: Floats, count: int, r_squared: float) -> "RegressionStatistics":
        slopes, freedom, rest = len(errors) - 1, count - len(errors), 1 - np.float64(r_squared)
        if not (slopes and freedom > 0):
            return cls(errors, freedom, r_squared, math.nan, math.nan)
        with np.errstate(all="ignore"):
            adjusted, f = 1 - rest * (count - 1) / freedom, r_squared / slopes / (rest / freedom)
        return cls(errors, freedom, r_squared, float(adjusted), float(f))

    def text(self, names: list[str], coefficients: Floats, decimals: int, others: int) -> str:
        """The coefficients have `decimals`, and most other figures `others`."""
        width = 3 + max(map(len, [*names, "Variable"]))
        with np.errstate(all="ignore"):
            table = np.array([coefficients, self.errors, coefficients / self.errors])
        lines = "".join(
            f"{name:{width}}{fixed(value, decimals, 12)}   "
            f"{fixed(error, others, 12)}   {fixed(t, others, 12)}\n"
            for name, (value, error, t) in zip([*names, "const"], table.T.tolist(), strict=True)
        )
        return (
            f"\n\nRegression Analysis:\n\n"
            f"{'Variable'.ljust(width)}  Coefficient     SE of Coef        t-Stat\n{lines}\n"
            f"Degrees of freedom = {self.freedom}\n"
            f"R^2 value = {fixed(self.r_squared, others)}\n"
            f"Adjusted R^2 = {fixed(self.adjusted, 5)}\n"
            f"F-statistic = {fixed(self.f, others)}"
        )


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
        text = (
            f"\nLinear Regression Model\n\n{header.class_attribute.name} =\n\n"
            f"{terms} +\n{fixed(self.intercept, self.decimals, 12)}"
        )
        if self.statistics:
            coefficients = np.append(self.slopes, self.intercept)
            text += self.statistics.text(names, coefficients, self.decimals, self.decimals)
        return text


def _standardised(data: Instances, kernel: LeastSquares, columns: Ints) -> Floats:
    centred = data.without_class().values[:, columns] - np.asarray(kernel.means)[columns]
    z = centred / np.asarray(kernel.deviations)[columns] * np.sqrt(data.weights)[:, None]
    return np.asarray(z)


def _solve_by_qr(
    data: Instances, ridge: float, kernel: LeastSquares, columns: Ints
) -> Floats | None:
    penalty = math.sqrt(ridge) * np.eye(len(columns))
    q, r = np.linalg.qr(np.vstack([_standardised(data, kernel, columns), penalty]))
    if not r.diagonal().all():
        return None
    targets = data.class_values * np.sqrt(data.weights)
    return np.asarray(np.linalg.solve(r, targets @ q[: len(data)]), dtype=float)


def _statistics(data: Instances, problem: Regression, fit: LinearFit) -> RegressionStatistics:
    n, k, y = len(data), len(fit.columns) + 1, problem.y
    residuals = product(problem.x[:, fit.columns], fit.slopes[:, None])[:, 0] + fit.intercept - y
    error = np.float64(ordered_sum(residuals * residuals))
    z = _standardised(data, problem.kernel, fit.columns)
    if n <= k or np.linalg.matrix_rank(z) < k - 1:
        raise DataError(
            "LinearRegression -additional-stats needs more rows than coefficients, "
            "and no attributes that repeat each other. Remove some attributes."
        )
    deviations = np.asarray(problem.kernel.deviations)[fit.columns]
    means = np.asarray(problem.kernel.means)[fit.columns] / deviations
    inverse = np.linalg.inv(z.T @ z)
    factors = np.append(inverse.diagonal() / deviations**2, 1 / n + means @ inverse @ means)
    fitted = 1 - error / ordered_sum((y - ordered_sum(y) / n) ** 2)
    return RegressionStatistics.of(np.sqrt(factors * error / (n - k)), n, float(fitted))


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
        refuse_many_labels(data, "LinearRegression")
        if self.output_additional_stats and (data.weights != 1).any():
            raise DataError("LinearRegression -additional-stats needs rows of weight 1.")
        coding, data = code_inputs(data, [SupervisedNominalToBinary(), ReplaceMissingValues()])
        rules = FitRules(
            self.ridge,
            self.eliminate_colinear_attributes,
            SELECTIONS.index(self.attribute_selection_method),
            partial(_solve_by_qr, data, self.ridge) if self.use_qr_decomposition else None,
        )
        problem = Regression(data, rules, "LinearRegression")
        fit = problem.fit(np.arange(len(data)))
        with np.errstate(all="ignore"):
            statistics = _statistics(data, problem, fit) if self.output_additional_stats else None
        return LinearRegressionModel(
            coding, *fit, self.num_decimal_places, self.minimal, statistics
        )
