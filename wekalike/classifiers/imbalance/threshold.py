"""ThresholdSelector: move the point at which a classifier calls a row positive."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from wekalike.classifiers.distributions import with_odds
from wekalike.classifiers.imbalance.cost_sensitive import INVERSE_PRIOR, checked_costs
from wekalike.classifiers.imbalance.held_out import out_of_bag_scores, split_scores
from wekalike.core import (
    Capabilities,
    Classifier,
    Fitted,
    Record,
    Seeded,
    WrapperModel,
    nested,
    option,
)
from wekalike.data import Floats, Header, Instances
from wekalike.errors import CapabilityError, OptionError
from wekalike.evaluation.counts import Counts, Curve
from wekalike.evaluation.measures import Measure, cost_pair, find_measure
from wekalike.evaluation.protocols import fold_splits
from wekalike.javacompat import java_double

_WEKA_MEASURES: dict[str, Callable[[Counts], Any]] = {
    "FMEASURE": lambda c: c.f_measure,
    "ACCURACY": lambda c: c.tp + c.tn,
    "TRUE_POS": lambda c: c.tp,
    "TRUE_NEG": lambda c: c.tn,
    "TP_RATE": lambda c: c.recall,
    "PRECISION": lambda c: c.precision,
    "RECALL": lambda c: c.recall,
}


class Threshold(Record):
    """The score of one class that maps to a half; `low` maps to 0 and `high` to 1.

    Near a threshold such as 1e-30, Weka's formula rounds to exactly a half, and the first class
    wins. If `exact`, the class wins just where its score is at least the threshold.
    """

    label: int
    value: float = 0.5
    low: float = 0.0
    high: float = 1.0
    exact: bool = False

    def apply(self, distribution: Floats) -> Floats:
        score, cut = distribution[:, self.label], self.value
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            above = 0.5 + (score - cut) / ((self.high - cut) * 2)
            below = (score - self.low) / ((cut - self.low) * 2)
        # A score that equals both the threshold and `low` gives 0/0.
        chance = np.nan_to_num(np.clip(np.where(score > cut, above, below), 0, 1), nan=0.5)
        if self.exact:
            chance = np.where(score >= cut, chance.clip(0.5 + 1e-15), chance.clip(0, 0.5 - 1e-15))
        return with_odds(distribution, self.label, chance) * distribution.any(axis=1, keepdims=True)


class ThresholdTuning(Record):
    """The `best` value that a `measure` reached, on the scores that `mode` names.

    `stretched` says that the threshold's `low` and `high` are the extremes of those scores.
    """

    mode: str
    measure: str
    best: float
    stretched: bool


class ThresholdModel(WrapperModel):
    """`given` says that the user set the threshold.

    Older files hold that and the `tuning` only as text, in `report`.
    """

    threshold: Threshold
    tuning: ThresholdTuning | None = None
    given: bool = False
    report: str = ""

    def distribution(self, data: Instances) -> Floats:
        return self.threshold.apply(self.member.model.distribution(data))

    def describe(self, header: Header) -> str:
        return (
            f"Threshold Selector.\nClassifier: {self.member.scheme.name}\n"
            f"Index of designated class: {self.threshold.label}\n"
            f"{self.report or self._origin()}{self.member.describe()}"
        )

    def _origin(self) -> str:
        threshold, tuning = self.threshold, self.tuning
        value, low, high = map(java_double, (threshold.value, threshold.low, threshold.high))
        if tuning is None:
            return f"{'User supplied threshold' if self.given else 'Threshold'}: {value}\n"
        return (
            f"Evaluation mode: {tuning.mode}\nThreshold: {value}\n"
            f"Best value: {java_double(tuning.best)}\n"
            + f"Expanding range [{low},{high}] to [0, 1]\n" * tuning.stretched
            + f"Measure: {tuning.measure}\n"
        )


def tunable(name: str) -> str:
    """Check that a threshold can be tuned for the measure of this name."""
    find_measure(name).along(Counts(*np.ones((4, 1))))
    return name


def tuned_threshold(curve: Curve, measure: Measure) -> tuple[float, float]:
    """The best threshold for a measure, and the measure there; a half if it is never defined.

    The threshold lies midway between two scores, so no tuned row sits on it. Of equally good
    ones it is the highest, which raises the fewest false alarms.
    """
    values = measure.along(curve.counts)
    merits = measure.merit(values)
    best = len(merits) - 1 - int(merits[::-1].argmax())
    if not np.isfinite(merits[best]):
        return 0.5, np.nan
    # Past the ends, where every row is positive or none, a threshold may need to leave [0, 1].
    scores = curve.thresholds[:-1]
    edges = [-1e-9 if scores[0] <= 0 else 0], scores, [1 + 1e-9 if scores[-1] >= 1 else 1]
    below, above = np.concatenate(edges)[best : best + 2].tolist()
    return max((below + above) / 2, math.nextafter(below, above)), float(values[best])


class ThresholdSelector(Seeded, Classifier, name="weka.classifiers.meta.ThresholdSelector"):
    """Choose the probability above which one class is predicted, so as to get the best measure.

    The threshold is tuned on training rows that the member has not seen. Probabilities are then
    stretched so that the threshold lies at a half.
    """

    capabilities = Capabilities.everything(no_class=False, numeric_class=False, unlabelled=False)

    manual_threshold_value: float = option(
        "-manual",
        "Use this threshold and tune nothing; a negative value tunes.",
        default=-1.0,
        max=1,
        always=False,
    )
    designated_class: int = option(
        "-C",
        "The class: 1 the first, 2 the second, 3 the rarer, 4 the commoner, "
        "5 the first named yes..., pos... or 1, and otherwise the rarer.",
        default=5,
        min=1,
        max=5,
    )
    num_x_val_folds: int = option("-X", "Folds for -E 0 and -E 1.", default=3, min=2)
    evaluation_mode: int = option(
        "-E", "Tune on 0 all folds, 1 one fold, 2 the training rows.", default=1, min=0, max=2
    )
    range_correction: int = option(
        "-R", "1 stretches the scores seen in tuning to fill [0, 1].", default=0, min=0, max=1
    )
    measure: str = option(
        "-M", "What to maximise.", default="FMEASURE", choices=tuple(_WEKA_MEASURES)
    )
    metric: str | None = option(
        "--metric",
        "Tune any measure in place of -M, such as gmean, f2, cost=1:10 or recall@fpr=0.05.",
        default=None,
        convert=tunable,
    )
    costs: str | None = option(
        "--costs",
        "Tune nothing, and use FP / (FP + FN) for the costs FP:FN, or for inverse-prior.",
        default=None,
        convert=checked_costs,
    )
    positive: str | None = option(
        "--positive",
        "The class in place of -C: a label, or minority. It allows more than two classes.",
        default=None,
    )
    out_of_bag: bool = option(
        "--out-of-bag", "Tune on out-of-bag scores, if the member has them.", default=False
    )
    old_debug: bool = option("-D", "Accepted as in Weka 3.6; no effect.", default=False)
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.functions.Logistic", style="tail"
    )

    def validate(self) -> None:
        rules = {
            "-manual": self.manual_threshold_value >= 0,
            "-M": self.measure != "FMEASURE" and self.manual_threshold_value < 0,
            "--metric": self.metric is not None,
            "--costs": self.costs is not None,
        }
        if len(given := [flag for flag, is_given in rules.items() if is_given]) > 1:
            raise OptionError(f"ThresholdSelector: give only one of {' and '.join(given)}.")
        if self.positive is not None and self.designated_class != 5:
            raise OptionError("ThresholdSelector: give only one of -C and --positive.")

    def supports(self) -> Capabilities:
        allowed = Capabilities.everything(multiclass=self.positive is not None)
        return super().supports().narrowed(allowed)

    def check(self, data: Instances) -> None:
        header = data.header
        if header.class_index is not None and header.num_classes > 2 and self.positive is None:
            raise CapabilityError(
                f"ThresholdSelector needs two classes, but '{header.class_attribute.name}' has "
                f"{header.num_classes}. To tune one against the rest, add --positive minority."
            )
        super().check(data)

    def build(self, data: Instances) -> ThresholdModel:
        member, label = self.classifier.fit_resampled(data, self.seed), self._label(data)
        if (given := self._given(data, label)) is not None:
            return ThresholdModel(member, Threshold(label, given), given=True)
        if not 0 < data.class_counts()[label] < len(data):
            return ThresholdModel(member, Threshold(label))
        scores, mode = self._scores(member, data, label)
        rows = scores.any(axis=1) if scores.any() else slice(None)
        curve = Curve.of(scores[rows, label], data.class_codes[rows] == label, data.weights[rows])
        value, best = self._tuned(curve)
        threshold = Threshold(label, value, exact=self.metric is not None)
        if self.range_correction:
            low, high = curve.thresholds[[1, -1]].tolist()
            threshold = replace(threshold, low=low, high=high)
        tuning = ThresholdTuning(mode, self.metric or self.measure, best, self.range_correction > 0)
        return ThresholdModel(member, threshold, tuning)

    def _label(self, data: Instances) -> int:
        labels = data.header.class_attribute.labels
        if self.positive is not None or len(labels) < 2:
            return data.positive_class(self.positive)
        named = [i for i, label in enumerate(labels) if _sounds_positive(label.lower())]
        rarer = int(data.class_counts().argmin())
        return (0, 1, rarer, 1 - rarer, named[0] if named else rarer)[self.designated_class - 1]

    def _given(self, data: Instances, label: int) -> float | None:
        if self.costs == INVERSE_PRIOR:
            weights = data.class_weights()
            return float(weights[label] / weights.sum()) if weights[label] > 0 else 0.5
        if self.costs is not None:
            false_positive, false_negative = cost_pair(self.costs)
            return false_positive / (false_positive + false_negative)
        return self.manual_threshold_value if self.manual_threshold_value >= 0 else None

    def _scores(self, member: Fitted, data: Instances, label: int) -> tuple[Floats, str]:
        """The distributions to tune on, with zeros for unused rows, and how they were made."""
        if self.out_of_bag and (scores := out_of_bag_scores(member, data)) is not None:
            return scores, "out-of-bag scores"
        folds = min(self.num_x_val_folds, int(data.class_counts()[label]))
        if self.evaluation_mode == 2 or folds == 1:
            return member.distribution(data), "tuning on the training data"
        splits, mode = fold_splits(data, folds, self.seed), f"{folds}-fold cross-validation"
        if self.evaluation_mode == 1:
            usable = (
                s for s in splits if all((data.class_codes[part] == label).any() for part in s)
            )
            splits, mode = [next(usable, splits[-1])], f"tuning on 1/{folds} of the data"
        return split_scores(self.classifier, data, splits, self.seed), mode

    def _tuned(self, curve: Curve) -> tuple[float, float]:
        if self.metric is not None:
            return tuned_threshold(curve, find_measure(self.metric))
        values = np.nan_to_num(_WEKA_MEASURES[self.measure](curve.counts))
        best = int(values.argmax())
        return (
            (float(curve.thresholds[best]), float(values[best]))
            if values[best] > 0.05
            else (0.5, 0.05)
        )


def _sounds_positive(label: str) -> bool:
    return label == "1" or label.startswith(("yes", "pos"))
