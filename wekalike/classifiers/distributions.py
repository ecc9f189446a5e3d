"""Arithmetic on distributions: arrays with a row for each row of data and a column a class."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wekalike.core import Model
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.javacompat import exp, ordered_sum


def normalised(rows: Floats, empty: ArrayLike = 0.0) -> Floats:
    """Each row over its sum, added as Java adds. A row that sums to 0 becomes `empty`."""
    totals = ordered_sum(rows, axis=1)[:, None]
    return np.where(totals == 0, empty, rows / np.where(totals == 0, 1, totals))


def member_partitions(models: Sequence[Model], data: Instances) -> SparseCells | None:
    """The `partitions` of all members side by side, if each has them."""
    parts = [part for model in models if (part := model.partitions(data)) is not None]
    return SparseCells.abreast(parts) if len(parts) == len(models) else None


def softmax(scores: Floats) -> Floats:
    """Probabilities in proportion to the exponentials of the scores."""
    return normalised(exp(scores - scores.max(axis=1, keepdims=True)))


def one_hot(labels: Ints, classes: int) -> Floats:
    """Rows that are 1 at the given label and 0 elsewhere."""
    return np.asarray(labels[:, None] == np.arange(classes), dtype=float)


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
