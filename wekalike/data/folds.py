"""Weka's cross-validation folds, as row indices."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.data.instances import Instances
from wekalike.data.types import Ints
from wekalike.errors import DataError
from wekalike.javacompat import Random
from wekalike.javacompat.arithmetic import grouping_order


def stratified_order(data: Instances, folds: int, random: Random | None = None) -> Ints:
    """Shuffle with `random`, if given, then deal the classes evenly into `folds` blocks."""
    if data.header.class_index is None or not data.header.class_attribute.is_nominal:
        return random.permutation(len(data)) if random else np.arange(len(data))
    return stratified_by(data.class_values, folds, random)


def stratified_by(labels: NDArray[Any], folds: int, random: Random | None = None) -> Ints:
    """`stratified_order`, for rows that have these labels."""
    order = random.permutation(len(labels)) if random else np.arange(len(labels))
    grouped = order[grouping_order(labels[order])]
    return np.concatenate([grouped[start::folds] for start in range(min(folds, len(labels) + 1))])


def fold_rows(
    order: Ints, folds: int, fold: int, random: Random | None = None
) -> tuple[Ints, Ints]:
    """The training and test rows of one fold (from 0); `random` shuffles the training rows."""
    if not 2 <= folds <= len(order):
        raise DataError(
            f"Cannot make {folds} folds from {len(order)} rows: "
            "use at least 2 folds, and no more folds than rows."
        )
    size, extra = divmod(len(order), folds)
    start = fold * size + min(fold, extra)
    end = start + size + (fold < extra)
    train = np.concatenate([order[:start], order[end:]])
    return (train[random.permutation(len(train))] if random else train), order[start:end]


def cross_validation_rows(
    data: Instances, folds: int, random: Random | None
) -> Iterator[tuple[Ints, Ints]]:
    """The training and test rows of each fold. Without `random`, nothing is shuffled."""
    order = stratified_order(data, max(folds, 1), random)
    for fold in range(max(folds, 1)):
        yield fold_rows(order, folds, fold, random)
