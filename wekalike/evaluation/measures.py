"""Measures by name, for one positive class against the rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from wekalike.errors import OptionError, did_you_mean
from wekalike.evaluation.counts import Counts, ratio

if TYPE_CHECKING:
    from wekalike.evaluation.evaluation import Evaluation


@dataclass(frozen=True)
class Measure:
    """A named figure. It has one formula: `of_counts` if a threshold can be tuned for it."""

    name: str
    description: str
    higher_is_better: bool = True
    undefined: float = math.nan
    of_counts: Callable[[Counts], Any] | None = None
    of_evaluation: Callable[["Evaluation", int], float] | None = None

    def of(self, evaluation: "Evaluation", positive: int) -> float:
        """The figure for some predictions, given the index of the positive class."""
        if self.of_evaluation:
            value = self.of_evaluation(evaluation, positive)
        elif self.of_counts:
            value = self.of_counts(evaluation.counts(positive))
        return self.undefined if math.isnan(value) else float(value)


def measures() -> list[Measure]:
    """Every measure, in the order of a result file's columns."""
    return [
        Measure("accuracy", "Share of rows that are right", of_evaluation=lambda e, _: e.accuracy),
        Measure("precision", "TP / (TP + FP)", undefined=0, of_counts=lambda c: c.precision),
        Measure("recall", "TP / (TP + FN)", of_counts=lambda c: c.recall),
        Measure(
            "f1",
            "Harmonic mean of precision and recall",
            undefined=0,
            of_counts=lambda c: ratio(2 * c.tp, 2 * c.tp + c.fp + c.fn),
        ),
        Measure(
            "gmean",
            "Geometric mean of recall and specificity",
            of_counts=lambda c: np.sqrt(c.recall * c.true_negative_rate),
        ),
        Measure(
            "auc", "Area under the ROC curve", of_evaluation=lambda e, c: e.curve(c).roc_area()
        ),
    ]


def find_measure(name: str) -> Measure:
    known = {measure.name: measure for measure in measures()}
    if name.lower() not in known:
        raise OptionError(f"There is no measure named '{name}'.{did_you_mean(name, known)}")
    return known[name.lower()]
