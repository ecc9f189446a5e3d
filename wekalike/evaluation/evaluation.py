"""A set of predictions, and Weka's statistics about them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wekalike.core.classifier import predictions
from wekalike.data import Bools, Floats, Header, Ints, find_index
from wekalike.data.arrays import as_codes, sorted_distinct
from wekalike.errors import DataError
from wekalike.evaluation.counts import Counts, Curve, confusion_among, ratio
from wekalike.evaluation.information import Information, row_bits
from wekalike.javacompat import ordered_sum

if TYPE_CHECKING:
    import pandas as pd

    from wekalike.evaluation.costs import CostMatrix


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Predictions for test rows, pooled over any folds. Counts are total weights.

    Attributes:
        header: The data's header.
        actual: Each row's label index or value; NaN if it is unknown.
        distribution: What the model gave for each row.
        weights: Each row's weight.
        rows: Where each row stands in the data that was tested.
        fold: The fold that tested each row, from 0.
        priors: For each fold, what ZeroR would predict; None without training data.
        costs: The cost matrix behind `total_cost`, if any.
        forecasts: For a numeric class, how well its densities fit each row; see `densities`.
    """

    header: Header
    actual: Floats
    distribution: Floats
    weights: Floats
    rows: Ints
    fold: Ints
    priors: Floats | None = None
    costs: "CostMatrix | None" = None
    forecasts: Floats | None = None

    @classmethod
    def pooled(cls, folds: Sequence["Evaluation"]) -> "Evaluation":
        """Join the evaluations of single folds."""
        priors = [each.priors for each in folds if each.priors is not None]
        forecasts = [each.forecasts for each in folds if each.forecasts is not None]
        return replace(
            folds[0],
            actual=np.concatenate([each.actual for each in folds]),
            distribution=np.concatenate([each.distribution for each in folds]),
            weights=np.concatenate([each.weights for each in folds]),
            rows=np.concatenate([each.rows for each in folds]),
            fold=np.repeat(np.arange(len(folds)), [len(each.actual) for each in folds]),
            priors=np.concatenate(priors) if priors else None,
            forecasts=np.concatenate(forecasts) if len(forecasts) == len(folds) else None,
        )

    def with_costs(self, costs: "CostMatrix | None") -> "Evaluation":
        if costs is not None:
            costs.check_fits(self.header)
        return replace(self, costs=costs)

    @property
    def is_nominal(self) -> bool:
        return self.header.class_attribute.is_nominal

    @cached_property
    def predicted(self) -> Floats:
        """Each row's predicted label index or value; NaN if it is unclassified."""
        return predictions(self.distribution, self.header)

    @cached_property
    def _scored(self) -> Bools:
        return ~np.isnan(self.actual) & ~np.isnan(self.predicted)

    def _sum(self, name: str, values: Floats) -> float:
        """Every sum over rows has a name, by which one block of a large file hands it on."""
        return float(ordered_sum(values))

    def _tallied(self, pairs: Ints, weights: Floats) -> tuple[Ints, Floats]:
        return confusion_among(pairs, weights, len(self._labels()))

    def _weight(self, name: str, rows: Bools) -> float:
        return self._sum(name, self.weights[rows])

    def _total(self, name: str, per_scored_row: Floats) -> float:
        return self._sum(name, self.weights[self._scored] * per_scored_row)

    def percent(self, weight: float) -> float:
        """A weight as a percentage of the rows with a known class."""
        return float(ratio(100 * weight, self.total))

    @cached_property
    def total(self) -> float:
        """The weight of the rows with a known class."""
        return self._weight("total", ~np.isnan(self.actual))

    @property
    def ignored(self) -> float:
        """The weight of the rows with an unknown class."""
        return self._weight("ignored", np.isnan(self.actual))

    @cached_property
    def unclassified(self) -> float:
        return self._weight("unclassified", ~np.isnan(self.actual) & np.isnan(self.predicted))

    @property
    def classified(self) -> float:
        return self.total - self.unclassified

    @property
    def correct(self) -> float:
        return self._weight("correct", self.actual == self.predicted)

    @property
    def incorrect(self) -> float:
        return self._weight("incorrect", self._scored & (self.actual != self.predicted))

    @property
    def accuracy(self) -> float:
        return float(ratio(self.correct, self.total))

    @property
    def error_rate(self) -> float:
        """The share of rows that are wrong; for a numeric class, the root mean squared error."""
        if not self.is_nominal:
            return self.root_mean_squared_error
        return float(ratio(self.incorrect, self.total))

    @cached_property
    def confusion_matrix(self) -> Floats:
        """Weights by true class (rows) and predicted class (columns)."""
        (labels, table), size = self._occurring, len(self._labels())
        matrix = np.zeros((size, size))
        matrix[np.ix_(labels, labels)] = table
        return matrix

    @cached_property
    def _occurring(self) -> tuple[Ints, Floats]:
        """The labels that are true or predicted of some row, and their confusion matrix."""
        pairs = np.array([self.actual[self._scored], self.predicted[self._scored]], dtype=np.intp)
        return self._tallied(pairs, self.weights[self._scored])

    def _by_label(self, values: Floats) -> Floats:
        """A figure of the `_occurring` labels, with 0 for the others."""
        figures = np.zeros(len(self._labels()))
        figures[self._occurring[0]] = values
        return figures

    @property
    def kappa(self) -> float:
        return kappa_of(self._occurring[1])

    @cached_property
    def per_class(self) -> Counts:
        """Each class against the rest, as arrays by class."""
        matrix = self._occurring[1]
        # Adding up the other rows, not subtracting, keeps a count of 0 exact.
        wrong = matrix * (1 - np.eye(len(matrix)))
        sums = matrix.diagonal(), wrong.sum(axis=0), wrong.sum(axis=1), matrix.sum(axis=1)
        tp, fp, fn, actual = map(self._by_label, sums)
        none = np.isclose(actual + fp, matrix.sum(axis=0).sum(), 1e-12, 0)
        return Counts(tp, fp, fn, np.where(none, 0, matrix.sum() - actual - fp))

    def class_totals(self) -> tuple[Floats, Floats]:
        """The weight of each true and of each predicted class, added up as Weka does."""
        matrix = self._occurring[1]
        return self._by_label(ordered_sum(matrix, 1)), self._by_label(ordered_sum(matrix, 0))

    def label_index(self, label: int | str) -> int:
        """The index of a class label that is given by index or by name."""
        labels = self._labels()
        if isinstance(label, str):
            return labels.index(label) if label in labels else find_index(label, labels, "class")
        return range(len(labels))[label]

    def counts(self, label: int | str) -> Counts:
        """One class against the rest."""
        index = self.label_index(label)
        return Counts(*(column[index] for column in self.per_class))

    def curve(self, label: int | str) -> Curve:
        """The threshold curve of one class. As in Weka, an unknown class counts as negative."""
        index = self.label_index(label)
        if index not in self._curves:
            scores = self.distribution[:, index]
            self._curves[index] = Curve.of(scores, self.actual == index, self.weights)
        return self._curves[index]

    @cached_property
    def _curves(self) -> dict[int, Curve]:
        return {}

    @cached_property
    def _areas(self) -> Floats:
        areas, unweighted = np.full((len(self._labels()), 2), np.nan), (self.weights == 1).all()
        for label in sorted_distinct(self.actual[~np.isnan(self.actual)]).astype(int).tolist():
            sides = self.distribution[:, label], self.actual == label
            curve = Curve.for_areas(*sides) if unweighted else self.curve(label)
            areas[label] = curve.roc_area(), curve.prc_area()
        return areas

    @property
    def roc_areas(self) -> Floats:
        return self._areas[:, 0]

    @property
    def prc_areas(self) -> Floats:
        return self._areas[:, 1]

    def weighted_average(self, by_class: Floats) -> float:
        """Average a figure over the classes that occur, by their true weights."""
        weights = self._by_label(self._occurring[1].sum(axis=1))
        return float(ratio(ordered_sum((by_class * weights)[weights > 0]), weights.sum()))

    def _error_totals(self, name: str, estimates: Floats) -> tuple[float, float]:
        actual = self.actual[self._scored]
        if self.is_nominal:
            estimates[np.arange(len(actual)), actual.astype(np.intp)] -= 1
        else:
            estimates[:, 0] -= actual
        absolute = np.abs(estimates, out=estimates).mean(axis=1)
        squared = np.square(estimates, out=estimates).mean(axis=1)
        return self._total(f"{name} absolute", absolute), self._total(f"{name} squared", squared)

    @cached_property
    def _errors(self) -> Floats:
        totals = self._error_totals("model", self.distribution[self._scored])
        return np.array(ratio(totals, self.classified))

    @cached_property
    def _prior_errors(self) -> Floats:
        if self.priors is None:
            return np.full(2, np.nan)
        totals = self._error_totals("prior", self.priors[self.fold[self._scored]])
        return np.array(ratio(totals, self.total))

    @property
    def mean_absolute_error(self) -> float:
        return float(self._errors[0])

    @property
    def root_mean_squared_error(self) -> float:
        return float(np.sqrt(self._errors[1]))

    @property
    def relative_absolute_error(self) -> float:
        """The mean absolute error as a percentage of the prior's."""
        return float(ratio(100 * self._errors[0], self._prior_errors[0]))

    @property
    def root_relative_squared_error(self) -> float:
        """The root mean squared error as a percentage of the prior's."""
        return float(ratio(100 * self.root_mean_squared_error, np.sqrt(self._prior_errors[1])))

    @property
    def correlation(self) -> float:
        """Pearson's correlation of actual and predicted values."""
        sides = {"x": self.actual[self._scored], "y": self.predicted[self._scored]}

        def spread(a: str, b: str) -> float:
            apart = self._total(a, sides[a]) * self._total(b, sides[b])
            return self._total(a + b, sides[a] * sides[b]) - float(ratio(apart, self.classified))

        variances, shared = spread("x", "x") * spread("y", "y"), spread("x", "y")
        return 0.0 if variances <= 0 else shared / math.sqrt(variances)

    @property
    def total_cost(self) -> float:
        """The cost of all predictions; an unclassified row costs the most that it could."""
        if self.costs is None:
            return 0.0
        known = ~np.isnan(self.actual)
        table = np.column_stack([self.costs.matrix, self.costs.matrix.max(axis=1)])
        chosen = as_codes(self.predicted[known])
        costs = table[self.actual[known].astype(np.intp), chosen]
        return self._sum("cost", self.weights[known] * costs)

    @cached_property
    def information(self) -> Information:
        if self.forecasts is not None:
            model, prior = self.forecasts[self._scored][:, [0, 3]].T / -math.log(2)
            return Information(math.nan, self._total("prior", prior), self._total("model", model))
        if self.priors is None or not self.is_nominal:
            return Information(math.nan, math.nan, math.nan)
        rows, actual = np.flatnonzero(self._scored), self.actual[self._scored].astype(np.intp)
        shares = self.distribution[rows, actual], self.priors[self.fold[rows], actual]
        gained, prior, given = row_bits(*shares)
        # Taken from 0 and not negated, since a total of 0 would print as -0.
        return Information(
            self._total("gained", gained),
            0 - self._total("prior bits", prior),
            0 - self._total("model bits", given),
        )

    @cached_property
    def regions(self) -> tuple[float, float]:
        """Coverage and mean size, in percent, of the likeliest classes that make up 95%."""
        if self.forecasts is not None:
            _, inside, sizes, _ = self.forecasts[self._scored].T
            return self.percent(self._total("in", inside)), self.percent(self._total("size", sizes))
        size, shares = len(self._labels()), self.distribution[self._scored]
        order = np.argsort(shares, axis=1, kind="stable")[:, ::-1]
        running = np.take_along_axis(shares, order, axis=1).cumsum(axis=1)
        taken = np.minimum((running < 0.95).sum(axis=1) + 1, size)
        rank = (order == self.actual[self._scored, None]).argmax(axis=1)
        covered, spanned = self._total("covered", rank < taken), self._total("size", taken / size)
        return self.percent(covered), self.percent(spanned)

    def margins(self) -> tuple[Floats, Floats]:
        """For each row of known class, that class's lead over the best other, and its weight."""
        known = ~np.isnan(self.actual)
        shares = self.distribution[known]
        own = np.arange(len(shares)), self.actual[known].astype(np.intp)
        true_shares = shares[own]
        shares[own] = 0
        return true_shares - shares.max(axis=1), self.weights[known]

    def measure(self, name: str, positive: int | str | None = None) -> float:
        """A measure by name, such as `f1` or `auc`. The positive class defaults to the rarest."""
        from wekalike.evaluation.measures import find_measure

        if positive is None and self.is_nominal:
            known = self.actual[~np.isnan(self.actual)].astype(np.intp)
            sizes = np.bincount(known, minlength=len(self._labels()))
            positive = int(np.where(sizes > 0, sizes, len(known) + 1).argmin())
        return find_measure(name).of(self, self.label_index(positive or 0))

    def summary(self) -> str:
        """Weka's summary block."""
        from wekalike.evaluation.text import summary_text

        return summary_text(self)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each prediction, indexed by its row in the data."""
        from wekalike.evaluation.frames import predictions_frame

        return predictions_frame(self)

    def class_frame(self) -> "pd.DataFrame":
        """The figures of each class against the rest."""
        from wekalike.evaluation.frames import class_frame

        return class_frame(self)

    def confusion_frame(self) -> "pd.DataFrame":
        """Actual classes as rows, and predicted ones as columns."""
        from wekalike.evaluation.frames import confusion_frame

        return confusion_frame(self)

    def _repr_html_(self) -> str:
        from wekalike.evaluation.frames import notebook_html

        return notebook_html(self)

    def __str__(self) -> str:
        from wekalike.evaluation.text import report_text

        return report_text(self)

    def __repr__(self) -> str:
        if self.is_nominal:
            figures = f"accuracy {self.accuracy:.4f}, kappa {self.kappa:.4f}"
        else:
            figures = f"RMSE {self.root_mean_squared_error:.4g}, correlation {self.correlation:.4f}"
        return f"<Evaluation of {len(self.actual)} rows of {self.header.relation!r}: {figures}>"

    def _labels(self) -> tuple[str, ...]:
        if not self.is_nominal:
            name = self.header.class_attribute.name
            raise DataError(f"This figure needs a nominal class, and '{name}' is numeric.")
        return self.header.class_attribute.labels


def kappa_of(matrix: Floats) -> float:
    """Cohen's kappa of a confusion matrix."""
    # The order of these sums decides whether a kappa of zero prints as 0 or -0.
    total, agreed = ordered_sum(matrix.ravel()), ordered_sum(matrix.diagonal())
    products = ordered_sum(matrix, axis=0) * ordered_sum(matrix, axis=1)
    chance = ratio(ordered_sum(products), total * total)
    return float((agreed / total - chance) / (1 - chance)) if chance < 1 else 1.0
