"""Scores for training rows from models that have not seen them, and what tuning shares."""

import numpy as np

from wekalike.core import Classifier, Fitted
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Instances, Ints, data_random, find_index
from wekalike.evaluation.protocols import fold_splits

__all__ = [
    "cross_validated_scores",
    "fit_member",
    "out_of_bag_scores",
    "positive_class",
    "split_scores",
    "with_odds",
]


def positive_class(data: Instances, label: str | None) -> int:
    """The index of a class given by name or number; the rarest for `minority` or None."""
    labels = data.header.class_attribute.labels
    if label in labels:
        return labels.index(label)
    if label is None or label.lower() == "minority":
        return data.minority_class()
    return find_index(label, labels, "class label")


def fit_member(member: Classifier, data: Instances, seed: int) -> Fitted:
    """Fit a member, on a weighted bootstrap if it cannot take the rows' weights."""
    if member.needs_resampling(data):
        data = member.resampled(data, data_random(data, seed))
    return member.fit(data)


def split_scores(
    member: Classifier, data: Instances, splits: list[tuple[Ints, Ints]], seed: int
) -> Floats:
    """Each row's distribution from the split that tests it; zeros if none does."""

    def scored(split: tuple[Ints, Ints]) -> Floats:
        return fit_member(member, data.take(split[0]), seed).distribution(data.take(split[1]))

    scores = np.zeros((len(data), data.header.num_classes))
    for (_, test), result in zip(splits, parallel_map(scored, splits), strict=True):
        scores[test] = result
    return scores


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


def with_odds(distribution: Floats, label: int, chance: Floats) -> Floats:
    """Distributions in which `label` wins just where `chance` is above a half.

    With two classes its probability is `chance`. With more, `chance` sets its odds against the
    likeliest other class, and the other classes keep their proportions.
    """
    others = distribution.copy()
    others[~(np.delete(others, label, axis=1) > 0).any(axis=1)] = 1
    others[:, label] = 0
    result = others / np.maximum(others.max(axis=1, keepdims=True), 5e-324) * (1 - chance)[:, None]
    result[:, label] = chance
    if result.shape[1] == 1:
        return np.ones(result.shape)
    return np.asarray(result / (1 if result.shape[1] == 2 else result.sum(axis=1, keepdims=True)))
