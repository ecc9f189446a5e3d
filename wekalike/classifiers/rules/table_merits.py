"""What a set of attributes is worth to a decision table, by cross-validation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike.attribute_selection.base import Scorer, Subset
from wekalike.classifiers.rules import _cells
from wekalike.data import Floats, Instances, Ints, fold_rows, stratified_order
from wekalike.evaluation.counts import Curve
from wekalike.evaluation.protocols import class_prior
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import checkpoint


def cell_numbers(data: Instances, columns: Sequence[int]) -> tuple[NDArray[np.int64], int]:
    """Each row's combination of labels, numbered in order of first appearance; and how many."""
    keys, reach = np.zeros(len(data), dtype=np.int64), 1
    for j in columns:
        labels = len(data.attributes[j].labels)
        if reach * (labels + 1) > 1 << 40:
            reach = _cells.renumber(keys)
        _cells.extend_keys(keys, data.column(j), labels)
        reach *= labels + 1
    return keys, _cells.renumber(keys)


class HeldOut(NamedTuple):
    """Predictions for `rows`, which are in the order of the `folds`, if there are any."""

    rows: Ints
    distribution: Floats
    folds: list[Ints]


class TableScorer(Scorer):
    """The inputs of `data` are nominal. `prior` has class counts, or the mean of the class.

    With more than one fold, each merit shuffles `order` again, as in Weka.
    """

    def __init__(self, data: Instances, prior: Floats, folds: int, measure: str) -> None:
        self.data, self.folds, self.measure = data, folds, measure
        self.nominal, self.repeatable = data.header.class_attribute.is_nominal, folds == 1
        self.targets, self.total = data.class_values.copy(), ordered_sum(data.weights)
        self.prior, self.classes = prior, data.select([data.header.class_column])
        self.table = _cells.Table(self.targets, data.weights, prior.copy(), self.nominal)
        self.order, self.random = np.arange(len(data)), Random(1)

    def merit(self, subset: Subset) -> float:
        held = self.held_out(subset)
        return self.judge(held.rows, held.distribution)

    def held_out(self, subset: Subset) -> HeldOut:
        checkpoint()
        self.table.fill(*cell_numbers(self.data, subset), self.order)
        distribution = np.empty((len(self.data), len(self.prior)))
        if self.folds == 1:
            self.table.leave_each_out(distribution)
            return HeldOut(self.order, distribution, [])
        shuffled = stratified_order(self.classes.take(self.order), self.folds, self.random)
        self.order, start = self.order[shuffled], 0
        folds = [fold_rows(self.order, self.folds, fold)[1] for fold in range(self.folds)]
        for rows in folds:
            self.table.leave_out(rows, distribution[start : start + len(rows)])
            start += len(rows)
        return HeldOut(self.order, distribution, folds)

    def judge(self, rows: Ints, distribution: Floats) -> float:
        """More is better, so errors are negative."""
        targets, weights = self.targets, self.data.weights
        if self.folds > 1:
            targets, weights = targets[rows], weights[rows]
        if self.measure == "acc":
            correct = _cells.total_correct(distribution, targets.astype(np.intp), weights)
            return float(100 * correct / self.total)
        if self.measure == "auc":
            curves = (Curve.of(p, targets == c, weights) for c, p in enumerate(distribution.T))
            areas = np.array([curve.roc_area() for curve in curves]) * class_prior(self.data)
            return float(ordered_sum(areas[~np.isnan(areas)]))
        squared = self.measure == "rmse"
        error = _cells.total_error(distribution, targets, weights, self.nominal, squared)
        return -math.sqrt(error / self.total) if squared else -error / self.total
