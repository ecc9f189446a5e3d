"""Growing and pruning one rule."""

from typing import NamedTuple

import numpy as np

from wekalike.classifiers.rules.ripper._search import ConditionSearch
from wekalike.classifiers.trees.columns import ranked
from wekalike.data import Bools, Floats, Instances, Ints
from wekalike.javacompat import ordered_sum
from wekalike.javacompat.arithmetic import NEAR

EQUAL, AT_LEAST, AT_MOST = range(3)


class Condition(NamedTuple):
    column: int
    test: int
    value: float

    def holds(self, values: Floats) -> Bools:
        """Missing values never pass."""
        compare = (np.equal, np.greater_equal, np.less_equal)[self.test]
        return np.asarray(compare(values, self.value))


Conditions = tuple[Condition, ...]


def covered(conditions: Conditions, data: Instances, rows: Ints) -> Ints:
    """Those of the rows that meet all the conditions."""
    for condition in conditions:
        rows = rows[condition.holds(data.column(condition.column)[rows])]
    return rows


class Grower:
    """Makes rules for one class after another. The rows of the `target` are the positive ones."""

    def __init__(self, data: Instances, min_weight: float) -> None:
        columns, weights = ranked(data), data.weights
        self.data, self.search = data, ConditionSearch(columns, min_weight)
        self.search.exact = bool((weights == np.floor(weights)).all() and weights.sum() < 2**53)
        sizes = columns.spans * (2 - columns.nominal)
        self.condition_count = int(sizes[columns.inputs].sum())
        self.aim_at(0)

    def aim_at(self, target: int) -> None:
        self.target, self.positive = target, self.data.class_codes == target

    def weigh(self, rows: Ints) -> tuple[float, float]:
        """The weight of some rows, and that of the positive ones among them."""
        weights = self.data.weights[rows]
        return ordered_sum(weights), ordered_sum(weights[self.positive[rows]])

    def grow(self, conditions: Conditions, rows: Ints) -> tuple[Conditions, Ints]:
        """Add the condition that gains most, again and again, until the rule is pure.

        Also gives the rows that it began with, in the order that its first search left.
        """
        rows, search = covered(conditions, self.data, rows), self.search
        used = [column for column, test, _ in conditions if test == EQUAL]
        search.start(rows, self.data.weights[rows], self.target, used)
        found = search.find()
        rows = search.entry_array["row"][: len(rows)].astype(np.intp)
        while found:
            conditions, found = (*conditions, Condition(*search.accept())), search.find()
        return conditions, rows

    def prune(self, conditions: Conditions, rows: Ints, by_accuracy: bool) -> Conditions:
        """Keep the first conditions: as many as do best on the pruning rows."""
        total, positives = self.weigh(rows)
        if not total > NEAR:
            return conditions
        kept, best, rejected = 0, (positives + 1) / (total + 2), 0.0
        for length, condition in enumerate(conditions, 1):
            holds = condition.holds(self.data.column(condition.column)[rows])
            if by_accuracy:
                negatives = self.data.weights[rows[~(holds | self.positive[rows])]]
                rejected = ordered_sum(np.append(rejected, negatives))
            rows = rows[holds]
            weight, right = self.weigh(rows)
            worth = (right + rejected) / total if by_accuracy else (right + 1) / (weight + 2)
            if worth > best:
                kept, best = length, worth
        return conditions[:kept]
