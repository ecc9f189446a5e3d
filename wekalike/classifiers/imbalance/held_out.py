"""Scores for training rows from models that have not seen them."""

from functools import partial

import numpy as np

from wekalike.core import Classifier, Fitted
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Instances, Ints
from wekalike.data.shared import SharedInstances, once
from wekalike.evaluation.protocols import fold_splits


def split_scores(
    member: Classifier, data: Instances, splits: list[tuple[Ints, Ints]], seed: int
) -> Floats:
    """Each row's distribution from the split that tests it; zeros if none does."""

    def scored(split: tuple[Ints, Ints]) -> Floats:
        train, test = (once(data, rows.tobytes(), partial(_part, data, rows)) for rows in split)
        return member.fit_resampled(train, seed).distribution(test)

    scores = np.zeros((len(data), data.header.num_classes))
    for (_, test), result in zip(splits, parallel_map(scored, splits), strict=True):
        scores[test] = result
    return scores


def _part(data: Instances, rows: Ints) -> Instances:
    part = data.take(rows)
    return SharedInstances.of(part) if isinstance(data, SharedInstances) else part


def out_of_bag_scores(fitted: Fitted, data: Instances) -> Floats | None:
    """The out-of-bag distributions of a model's training rows, if it has any."""
    method = getattr(fitted.model, "out_of_bag", None)
    if method is None or fitted.scheme.needs_resampling(data):
        return None
    scores: Floats | None = method(data)
    return scores if scores is not None and scores.any() else None


def cross_validated_scores(fitted: Fitted, data: Instances, folds: int, seed: int) -> Floats:
    """Distributions from the folds of a model's scheme; the model's own if rows are too few."""
    if len(data) < 2 * max(fitted.scheme.supports().min_rows, 1):
        return fitted.distribution(data)
    return split_scores(fitted.scheme, data, fold_splits(data, min(folds, len(data)), seed), seed)
