"""Figures that depend on the scores of rows, and not on one threshold."""

import math
from typing import TYPE_CHECKING

import numpy as np

from wekalike.data import Floats
from wekalike.evaluation.counts import Curve, ratio
from wekalike.evaluation.hull import rising_blocks

if TYPE_CHECKING:
    from wekalike.evaluation.evaluation import Evaluation


def known_curve(evaluation: "Evaluation", positive: int) -> Curve:
    """The threshold curve without rows of unknown class, which Weka's counts as negatives."""
    known = ~np.isnan(evaluation.actual)
    if known.all():
        return evaluation.curve(positive)
    scores, actual = evaluation.distribution[known, positive], evaluation.actual[known]
    return Curve.of(scores, actual == positive, evaluation.weights[known])


def precision_at(curve: Curve, count: float | None = None) -> float:
    """Precision among the `count` best-scored rows; by default as many as there are positives.

    Rows that tie for the last places share them.
    """
    found, called = curve.counts.tp[::-1], (curve.counts.tp + curve.counts.fp)[::-1]
    count = min(found[-1] if count is None else count, called[-1])
    return float(ratio(np.interp(count, called, found), count))


def _hull_steps(curve: Curve) -> tuple[Floats, Floats]:
    """The share of all positives, and of all negatives, on each edge of the ROC convex hull."""
    positives, negatives = np.diff(curve.counts.fn), np.diff(curve.counts.tn)
    if not (positives.any() and negatives.any()):
        return np.full(1, np.nan), np.full(1, np.nan)
    weighty = positives + negatives > 0
    positives, negatives = positives[weighty], negatives[weighty]
    starts = rising_blocks(positives, negatives)
    return (
        np.add.reduceat(positives, starts) / positives.sum(),
        np.add.reduceat(negatives, starts) / negatives.sum(),
    )


def cost_curve(curve: Curve) -> tuple[Floats, Floats]:
    """The corners of Drummond and Holte's cost curve: probability cost, and least expected cost."""
    positives, negatives = _hull_steps(curve)
    corners = np.concatenate([[0], (negatives / (positives + negatives))[::-1], [1]])
    costs = np.minimum(np.outer(corners, positives), np.outer(1 - corners, negatives))
    return corners, costs.sum(axis=1)


def cost_curve_area(curve: Curve) -> float:
    """The area under the cost curve: 0 for a perfect ranking, and 0.25 for a useless one."""
    positives, negatives = _hull_steps(curve)
    return float((positives * negatives / (positives + negatives)).sum() / 2)


def _mean(evaluation: "Evaluation", losses: Floats) -> float:
    known = ~np.isnan(evaluation.actual)
    return float(ratio(losses[known] @ evaluation.weights[known], evaluation.total))


def brier_score(evaluation: "Evaluation", positive: int) -> float:
    errors = evaluation.distribution[:, positive] - (evaluation.actual == positive)
    return _mean(evaluation, errors * errors)


def log_loss(evaluation: "Evaluation") -> float:
    """A probability of 0 counts as 2^-52, so that one row cannot make the mean infinite."""
    actual = np.nan_to_num(evaluation.actual).astype(np.intp)
    given = evaluation.distribution[np.arange(len(actual)), actual]
    return _mean(evaluation, -np.log(np.maximum(given, math.ulp(1.0))))


def reliability(evaluation: "Evaluation", positive: int, bins: int = 10) -> tuple[Floats, Floats]:
    """The mean score and the share of positives, in each occupied bin of equal width."""
    known = ~np.isnan(evaluation.actual)
    scores, weights = evaluation.distribution[known, positive], evaluation.weights[known]
    places = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], scores)
    hits = evaluation.actual[known] == positive
    sizes, said, seen = (np.bincount(places, weights * v, bins) for v in (1, scores, hits))
    return said[sizes > 0] / sizes[sizes > 0], seen[sizes > 0] / sizes[sizes > 0]
