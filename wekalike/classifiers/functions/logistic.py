"""Logistic: multinomial logistic regression with a ridge penalty."""

import numpy as np

from wekalike.classifiers.functions._logistic import Likelihood, add_odds, find_moments
from wekalike.classifiers.functions.decimals import coefficient_decimals
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, product
from wekalike.classifiers.functions.optimise import minimise
from wekalike.classifiers.trees.columns import check_labels
from wekalike.core import Capabilities, Classifier, Model, option
from wekalike.data import Floats, Header, Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_classes, refuse_many_labels
from wekalike.errors import DataError
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.remove import RemoveUseless
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import exp, fixed, java_double, log, ordered_sum


class LogisticModel(Model):
    """`slopes` has a row for each input and, like `intercepts`, a column for each class.

    The last class has none: its score is 0.
    """

    coding: InputCoding
    slopes: Floats
    intercepts: Floats
    ridge: float
    decimals: int = 4

    def distribution(self, data: Instances) -> Floats:
        scores, odds = np.zeros((2, len(self.intercepts) + 1, len(data)))
        scores[:-1] = product(self.coding.apply(data).cells, self.slopes, self.intercepts).T
        add_odds(scores, odds)
        shares: Floats = np.nan_to_num(1 / np.ascontiguousarray(odds.T), copy=False)
        return shares

    def describe(self, header: Header) -> str:
        names, labels = self.coding.names, header.class_attribute.labels[:-1]
        slopes = [[fixed(x, self.decimals) for x in row] for row in self.slopes.tolist()]
        odds = [[self._odds_text(x) for x in row] for row in exp(self.slopes).tolist()]
        intercepts = [fixed(x, self.decimals) for x in self.intercepts.tolist()]
        left = 2 + max(map(len, [*names, "Intercept"]))
        width = 2 + max(len(cell) for row in (["Class"], labels, *slopes, *odds) for cell in row)

        def table(first: list[str], rows: list[list[str]]) -> str:
            lines = [
                name.ljust(left) + "".join(cell.rjust(width) for cell in row) + "\n"
                for name, row in zip(
                    ["", "Variable", *first], [["Class"], list(labels), *rows], strict=True
                )
            ]
            lines.insert(2, "=" * (left + width * len(labels)) + "\n")
            return "".join(lines)

        return (
            f"Logistic Regression with ridge parameter of {java_double(self.ridge)}\n"
            f"Coefficients...\n{table([*names, 'Intercept'], [*slopes, intercepts])}\n\n"
            f"Odds Ratios...\n{table(names, odds)}"
        )

    def _odds_text(self, ratio: float) -> str:
        return java_double(ratio) if ratio > 1e10 else fixed(ratio, self.decimals)


class _Loss:
    """The negative log-likelihood plus the penalty. Parameters go class by class."""

    def __init__(self, likelihood: Likelihood, shape: tuple[int, int], ridge: float) -> None:
        self.likelihood, self.shape, self.ridge = likelihood, shape, ridge

    def value(self, x: Floats) -> float:
        parameters = x.reshape(self.shape)
        self.slopes = parameters[:, 1:]
        penalties = (self.ridge * self.slopes * self.slopes).ravel()
        return float(ordered_sum(np.concatenate([[self.likelihood.loss(parameters)], penalties])))

    def gradient(self) -> Floats:
        result: Floats = self.likelihood.gradient()
        result[:, 1:] += 2 * self.ridge * self.slopes
        return result.ravel()


class Logistic(Classifier, name="weka.classifiers.functions.Logistic"):
    """Multinomial logistic regression with a ridge penalty.

    Missing values are filled with the mean or mode, and nominal attributes become 0/1 columns.
    The coefficients compare each class with the last.
    """

    capabilities = Capabilities(weights=True)

    use_conjugate_gradient_descent: bool = option(
        "-C", "Use conjugate gradients in place of BFGS.", default=False
    )
    do_not_standardize_attributes: bool = option(
        "-S", "Do not standardise the attributes before fitting.", default=False
    )
    ridge: float = option("-R", "The penalty on squared slopes.", default=1e-8, min=0, max=1e100)
    max_its: int = option("-M", "The most iterations; -1 for no limit.", default=-1, min=-1)
    num_decimal_places: int = coefficient_decimals()
    flag_order = ("-C", "-S", "-R", "-M", "-output-debug-info", "-do-not-check-capabilities")

    def build(self, data: Instances) -> LogisticModel:
        check_labels(data)
        refuse_huge(data, "Logistic")
        refuse_many_classes(data, "Logistic")
        tidying, useful = code_inputs(data, [ReplaceMissingValues(), RemoveUseless()])
        paired = not self.use_conjugate_gradient_descent
        refuse_many_labels(useful, "Logistic", paired=paired, source=data.header)
        binarizing, data = code_inputs(useful, [NominalToBinary()])
        coding = InputCoding(tidying.transforms + binarizing.transforms, data.header)
        columns = data.without_class().values.T
        means, deviations = self._scales(columns, data.weights)
        shape = data.header.num_classes - 1, len(columns) + 1
        likelihood = Likelihood(data.class_codes, data.weights, *shape)
        likelihood.take(columns, means, deviations)
        parameters = self._fitted(_Loss(likelihood, shape, self.ridge), data)
        slopes = parameters[:, 1:].T / deviations[:, None]
        intercepts = product(-means[None], slopes, parameters[:, 0])[0]
        return LogisticModel(coding, slopes, intercepts, self.ridge, self.num_decimal_places)

    def _scales(self, columns: Floats, weights: Floats) -> tuple[Floats, Floats]:
        total = ordered_sum(weights)
        if total <= 1 and len(weights) > 1:
            raise DataError("Logistic needs row weights that add up to more than 1. Scale them up.")
        if self.do_not_standardize_attributes or len(weights) < 2:
            return np.zeros(len(columns)), np.ones(len(columns))
        sums, squares = np.empty((2, len(columns)))
        find_moments(columns, weights, sums, squares)
        means = sums / total
        deviations = np.sqrt(np.abs(squares - total * means * means) / (total - 1))
        return np.where(deviations > 0, means, 0), np.where(deviations > 0, deviations, 1)

    def _fitted(self, loss: _Loss, data: Instances) -> Floats:
        counts = log(data.class_counts() + 1)
        start = np.zeros(loss.shape)
        start[:, 0] = counts[:-1] - counts[-1]
        conjugate = self.use_conjugate_gradient_descent
        iterations = None if self.max_its < 0 else self.max_its
        with np.errstate(all="ignore"):
            return minimise(loss, start.ravel(), iterations, conjugate).reshape(start.shape)
