"""Measures by name, for one positive class against the rest."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from wekalike.core import registry
from wekalike.errors import OptionError, did_you_mean
from wekalike.evaluation import ranking
from wekalike.evaluation.counts import Counts, ratio
from wekalike.evaluation.ranking import known_curve

if TYPE_CHECKING:
    from wekalike.evaluation.evaluation import Evaluation


@dataclass(frozen=True)
class Measure:
    """A named figure. A plugin returns its own from the hook `wekalike_measures`.

    Attributes:
        name: What commands and result files call it. Letter case does not matter.
        description: Its definition, in a few words.
        higher_is_better: Its direction.
        undefined: Its value where the formula gives none, as for 0/0.
        of_counts: The formula on `Counts`, whose fields may be arrays. A threshold can be tuned
            only for a measure that has one.
        of_evaluation: The formula on all predictions and the positive class's index. If there
            are both, this one gives the figure, and `of_counts` only tunes.
    """

    name: str
    description: str
    higher_is_better: bool = True
    undefined: float = math.nan
    of_counts: Callable[[Counts], Any] | None = None
    of_evaluation: Callable[["Evaluation", int], float] | None = None

    def __post_init__(self) -> None:
        if self.of_counts is None and self.of_evaluation is None:
            raise TypeError(f"The measure '{self.name}' needs of_counts or of_evaluation")

    def of(self, evaluation: "Evaluation", positive: int) -> float:
        """The figure for some predictions, given the index of the positive class."""
        counts = evaluation.counts(positive)
        with np.errstate(divide="ignore", invalid="ignore"):
            if self.of_evaluation:
                value = self.of_evaluation(evaluation, positive)
            elif self.of_counts:
                value = self.of_counts(counts)
        return float(value if math.isfinite(value) else self.undefined)

    def along(self, counts: Counts) -> Any:
        """The figure at each threshold of a curve."""
        if self.of_counts is None:
            raise OptionError(
                f"No threshold changes {self.name}, so none can be tuned for it. "
                "Choose a measure such as f1, gmean, cost=1:10 or recall@fpr=0.05."
            )
        with np.errstate(divide="ignore", invalid="ignore"):
            values = self.of_counts(counts)
        return np.where(np.isfinite(values), values, self.undefined)

    def merit(self, values: Any) -> Any:
        """Figures turned so that more is better, with an undefined one worst of all."""
        return np.where(np.isnan(values), -np.inf, values if self.higher_is_better else -values)


def _npv(c: Counts) -> Any:
    return ratio(c.tn, c.tn + c.fn)


def _dominance(c: Counts) -> Any:
    return c.recall - c.true_negative_rate


# Each row: name, definition, whether higher is better, value when undefined, formula.
_NAN = math.nan
_RATES: list[tuple[str, str, bool, float, Callable[[Counts], Any]]] = [
    ("precision", "TP / (TP + FP)", True, 0, lambda c: c.precision),
    ("recall", "TP / (TP + FN)", True, _NAN, lambda c: c.recall),
    ("specificity", "TN / (TN + FP)", True, _NAN, lambda c: c.true_negative_rate),
    ("npv", "Negative predictive value: TN / (TN + FN)", True, 0, _npv),
    ("fnr", "False negative rate: FN / (TP + FN)", False, _NAN, lambda c: c.false_negative_rate),
    ("fpr", "False positive rate: FP / (TN + FP)", False, _NAN, lambda c: c.false_positive_rate),
    ("fdr", "False discovery rate: FP / (TP + FP)", False, 1, lambda c: ratio(c.fp, c.tp + c.fp)),
    ("for", "False omission rate: FN / (TN + FN)", False, 1, lambda c: ratio(c.fn, c.tn + c.fn)),
    (
        "balanced_accuracy",
        "(recall + specificity) / 2",
        True,
        _NAN,
        lambda c: (c.recall + c.true_negative_rate) / 2,
    ),
    (
        "gmean",
        "sqrt(recall x specificity)",
        True,
        _NAN,
        lambda c: np.sqrt(c.recall * c.true_negative_rate),
    ),
    ("mcc", "Matthews correlation of truth and prediction", True, 0, lambda c: c.mcc),
    (
        "informedness",
        "recall + specificity - 1",
        True,
        _NAN,
        lambda c: c.recall - c.false_positive_rate,
    ),
    ("markedness", "precision + npv - 1", True, 0, lambda c: c.precision + _npv(c) - 1),
    (
        "lr_plus",
        "Positive likelihood ratio: recall / fpr",
        True,
        _NAN,
        lambda c: ratio(c.recall, c.false_positive_rate),
    ),
    (
        "lr_minus",
        "Negative likelihood ratio: fnr / specificity",
        False,
        _NAN,
        lambda c: ratio(c.false_negative_rate, c.true_negative_rate),
    ),
    (
        "dor",
        "Diagnostic odds ratio: (TP x TN) / (FP x FN)",
        True,
        _NAN,
        lambda c: ratio(c.tp * c.tn, c.fp * c.fn),
    ),
    ("dominance", "recall - specificity", True, _NAN, _dominance),
    (
        "iba",
        "Index of balanced accuracy: (1 + 0.1 dominance) x gmean^2",
        True,
        _NAN,
        lambda c: (1 + 0.1 * _dominance(c)) * c.recall * c.true_negative_rate,
    ),
]


def _f_beta(beta: float) -> Measure:
    weight = beta * beta
    return Measure(
        f"f{beta:g}",
        f"Harmonic mean of precision and recall, with beta {beta:g}",
        undefined=0,
        of_counts=lambda c: ratio((1 + weight) * c.tp, (1 + weight) * c.tp + c.fp + weight * c.fn),
    )


def _precision_at(count: float | None) -> Measure:
    rows = "as many best-scored rows as there are positives"
    return Measure(
        "precision@n" if count is None else f"precision@{count:.0f}",
        f"Precision among {rows if count is None else f'the {count:.0f} best-scored rows'}",
        of_evaluation=lambda e, c: ranking.precision_at(known_curve(e, c), count),
    )


def _recall_at(limit: float) -> Measure:
    def allowed_recall(c: Counts) -> Any:
        return np.where(c.false_positive_rate <= limit, c.recall, np.nan)

    if limit > 1:
        raise OptionError(f"A false positive rate lies between 0 and 1, so {limit:g} will not do.")
    return Measure(
        f"recall@fpr={limit:g}",
        f"The most recall at any threshold with fpr at most {limit:g}",
        of_counts=allowed_recall,
        of_evaluation=lambda e, c: np.fmax.reduce(allowed_recall(known_curve(e, c).counts)),
    )


def _cost_per_row(false_positive: float, false_negative: float, c: Counts) -> Any:
    return ratio(false_positive * c.fp + false_negative * c.fn, c.tp + c.fp + c.fn + c.tn)


def _cost(false_positive: float, false_negative: float) -> Measure:
    return Measure(
        f"cost={false_positive:g}:{false_negative:g}",
        f"({false_positive:g} FP + {false_negative:g} FN) / rows",
        higher_is_better=False,
        of_counts=partial(_cost_per_row, false_positive, false_negative),
    )


def _matrix_cost(evaluation: "Evaluation", _: int) -> float:
    if evaluation.costs is None:
        return 1 - evaluation.accuracy
    return float(ratio(evaluation.total_cost, evaluation.total))


def builtin_measures() -> list[Measure]:
    """What the built-in plugin returns from `wekalike_measures`."""
    return [
        Measure(
            "accuracy",
            "Share of rows that are right, over all classes",
            of_counts=lambda c: ratio(c.tp + c.tn, c.tp + c.fp + c.fn + c.tn),
            of_evaluation=lambda e, _: e.accuracy,
        ),
        _f_beta(1),
        _f_beta(2),
        *(Measure(*row) for row in _RATES),
        _precision_at(None),
        _recall_at(0.05),
        Measure(
            "auc",
            "Area under the ROC curve",
            of_evaluation=lambda e, c: known_curve(e, c).roc_area(),
        ),
        Measure(
            "auprc",
            "Area under the precision-recall curve (average precision)",
            of_evaluation=lambda e, c: known_curve(e, c).prc_area(),
        ),
        Measure(
            "aucc",
            "Area under the cost curve",
            higher_is_better=False,
            of_evaluation=lambda e, c: ranking.cost_curve_area(known_curve(e, c)),
        ),
        Measure(
            "cost",
            "Expected cost of a row: by the matrix of -m, or else 1 for each error",
            higher_is_better=False,
            of_counts=partial(_cost_per_row, 1, 1),
            of_evaluation=_matrix_cost,
        ),
        Measure(
            "brier",
            "Mean squared error of the positive class's probability",
            higher_is_better=False,
            of_evaluation=ranking.brier_score,
        ),
        Measure(
            "log_loss",
            "Mean of -ln(probability of the true class)",
            higher_is_better=False,
            of_evaluation=lambda e, _: ranking.log_loss(e),
        ),
    ]


_NUMBER = r"(\d{1,15}(?:\.\d*)?(?:e[+-]?\d\d?)?|\.\d+)"
_FAMILIES: dict[str, Callable[..., Measure]] = {
    rf"f(?:_?beta=)?{_NUMBER}": _f_beta,
    r"precision@(?:n=)?([1-9]\d{0,14})": _precision_at,
    rf"recall@fpr={_NUMBER}": _recall_at,
    rf"cost={_NUMBER}:{_NUMBER}": _cost,
}
_OTHER_NAMES = {
    "sensitivity": "recall",
    "tpr": "recall",
    "tnr": "specificity",
    "ppv": "precision",
    "g_mean": "gmean",
    "lr+": "lr_plus",
    "lr_": "lr_minus",
    "roc_auc": "auc",
    "pr_auc": "auprc",
    "average_precision": "auprc",
    "expected_cost": "cost",
    "logloss": "log_loss",
}


def cost_pair(text: str) -> tuple[float, float]:
    """Read `1:10`, the costs of a false positive and a false negative, or raise `ValueError`."""
    match = re.fullmatch(f"{_NUMBER}:{_NUMBER}", text.strip().lower())
    if not match or not min(map(float, match.groups())) > 0:
        raise ValueError(f"must be two costs above 0 written FP:FN, such as 1:10, not {text!r}")
    return float(match[1]), float(match[2])


@cache
def _builtin() -> tuple[Measure, ...]:
    return tuple(registry.plugins().gather("wekalike_measures", Measure, installed=False))


def measures(*, installed: bool = False) -> list[Measure]:
    """The built-in measures in the order of a result file's columns, then any `installed` ones."""
    return registry.plugins().gather("wekalike_measures", Measure) if installed else [*_builtin()]


def find_measure(name: str) -> Measure:
    """A measure by name, with any numbers in it: `f1`, `f0.5`, `precision@20`, `cost=1:10`."""
    typed = name.strip().lower()
    key = _OTHER_NAMES.get(_plain(typed), _plain(typed))
    if found := next((each for each in _builtin() if each.name == key), None):
        return found
    for pattern, family in _FAMILIES.items():
        if match := re.fullmatch(pattern, typed):
            return family(*map(float, match.groups()))
    known = {_plain(each.name): each for each in measures(installed=True)}
    if key not in known:
        hint = did_you_mean(name, known) or f" Choose from: {', '.join(known)}."
        if re.match(r"cost|recall@|precision@|f_?beta", key):
            hint = " Write its numbers as in f2, precision@20, recall@fpr=0.05 or cost=1:10."
        raise OptionError(f"There is no measure named '{name}'.{hint}")
    return known[key]


def _plain(name: str) -> str:
    return name.lower().replace("-", "_").replace(" ", "_")
