"""One class against the rest: the four counts, and the curve that a moving threshold traces."""

from typing import Any, NamedTuple

import numpy as np

from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints
from wekalike.data.arrays import renumbered, sorted_distinct
from wekalike.javacompat import ordered_sum


def ratio(top: Any, bottom: Any) -> Any:
    """A quotient of numbers or arrays, with NaN for 0/0 and no warning."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(top, bottom)


def confusion_among(pairs: Ints, weights: Floats, classes: int) -> tuple[Ints, Floats]:
    """The labels that occur in two rows, of true and of predicted classes, and their table."""
    labels, places = renumbered(pairs.ravel(), classes)
    size, (actual, predicted) = len(labels), places.reshape(pairs.shape)
    totals = np.bincount(actual * size + predicted, weights, size * size)
    return labels, totals.astype(float).reshape(size, size)


class Counts(NamedTuple):
    """True and false positives and negatives: numbers, or arrays of one shape.

    The rates are Weka's, with NaN where one is undefined.
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @property
    def recall(self) -> Any:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def precision(self) -> Any:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def false_positive_rate(self) -> Any:
        return ratio(self.fp, self.fp + self.tn)

    @property
    def true_negative_rate(self) -> Any:
        return ratio(self.tn, self.fp + self.tn)

    @property
    def false_negative_rate(self) -> Any:
        return ratio(self.fn, self.tp + self.fn)

    @property
    def f_measure(self) -> Any:
        precision, recall = self.precision, self.recall
        harmonic = ratio(2 * precision * recall, precision + recall)
        return np.where(precision + recall == 0, 0.0, harmonic)[()]

    @property
    def mcc(self) -> Any:
        tp, fp, fn, tn = self
        return ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


class Curve(NamedTuple):
    """The counts at each distinct score, rising, and at a last threshold that no row reaches.

    A row is called positive when its score is at least the threshold.
    """

    thresholds: Floats
    counts: Counts

    @classmethod
    def of(cls, scores: Floats, positive: Bools, weights: Floats) -> "Curve":
        distinct, group = np.unique(scores, return_inverse=True)
        size = len(distinct)
        below = [
            np.concatenate([[0.0], np.bincount(group, weights * side, size).cumsum()])
            for side in (positive, ~positive)
        ]
        fn, tn = below
        top = distinct[-1] if size else 0.0
        return cls(np.append(distinct, top + 1e-5), Counts(fn[-1] - fn, tn[-1] - tn, fn, tn))

    @classmethod
    def for_areas(cls, scores: Floats, positive: Bools) -> "Curve":
        """For rows that weigh 1: the points that add area, beside positive rows; no thresholds."""
        every, own = np.sort(scores), np.sort(scores[positive])
        steps = sorted_distinct(own)

        def below(ordered: Floats) -> Floats:
            counts = np.zeros(2 * len(steps) + 2)
            counts[1:-1:2] = ordered.searchsorted(steps)
            counts[2:-1:2], counts[-1] = ordered.searchsorted(steps, "right"), len(ordered)
            return counts

        fn = below(own)
        tn = below(every) - fn
        return cls(np.full(len(fn), np.nan), Counts(fn[-1] - fn, tn[-1] - tn, fn, tn))

    def roc_area(self) -> float:
        """The chance that a positive row outscores a negative one, ties counting a half."""
        tp, fp = self.counts.tp, self.counts.fp
        negatives_here = fp[:-1] - fp[1:]
        area = ordered_sum((tp[:-1] - tp[1:]) * (self.counts.tn[:-1] + 0.5 * negatives_here))
        return float(ratio(area, tp[0] * fp[0]))

    def prc_area(self) -> float:
        """Average precision, with no interpolation."""
        rise = -np.diff(self.counts.recall)
        area = ordered_sum(np.where(rise > 0, self.counts.precision[:-1] * rise, 0.0)[::-1])
        return float(area) or np.nan

    def to_instances(self) -> Instances:
        """The table that `-threshold-file` writes."""
        counts = self.counts
        tp, fp, fn, tn = counts
        sample = ratio(tp + fp, tp + fp + fn + tn)
        by_chance = sample * (tp + fn)
        columns = {
            "True Positives": tp,
            "False Negatives": fn,
            "False Positives": fp,
            "True Negatives": tn,
            "False Positive Rate": counts.false_positive_rate,
            "True Positive Rate": counts.recall,
            "Precision": counts.precision,
            "Recall": counts.recall,
            "Fallout": ratio(fp, tp + fp),
            "FMeasure": np.where(tp > 0, counts.f_measure, np.nan),
            "Sample Size": sample,
            "Lift": np.where(by_chance < 1, np.nan, ratio(tp, by_chance)),
            "Threshold": self.thresholds,
        }
        header = Header("ThresholdCurve", tuple(map(Attribute, columns)))
        return Instances(header, np.column_stack(list(columns.values())))
