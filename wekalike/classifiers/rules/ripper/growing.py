"""Growing and pruning one rule."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.data import Bools, Floats, Instances, Ints
from wekalike.data.arrays import sorted_distinct
from wekalike.javacompat import log
from wekalike.javacompat.arithmetic import NEAR

EQUAL, AT_LEAST, AT_MOST = range(3)
LN2 = math.log(2)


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


class Bins:
    """Numbers each value of each input, so that one count serves all possible conditions.

    `codes` has a bin for each cell; the last bin takes the missing values.
    """

    def __init__(self, data: Instances) -> None:
        inputs = data.header.inputs
        self.codes = np.empty((len(data), len(inputs)), dtype=np.intp)
        parts, start = [np.empty(0)], 0
        for place, j in enumerate(inputs):
            column, attribute = data.column(j), data.attributes[j]
            known = ~np.isnan(column)
            labels = np.arange(len(attribute.labels), dtype=float)
            parts.append(labels if attribute.is_nominal else sorted_distinct(column[known]))
            self.codes[:, place] = np.where(known, start + np.searchsorted(parts[-1], column), -1)
            start += len(parts[-1])
        self.codes[self.codes < 0] = start
        self.values, sizes = np.concatenate(parts), [len(part) for part in parts[1:]]
        self.columns = np.repeat(np.array(inputs, dtype=np.intp), sizes)
        self.nominal = np.array([a.is_nominal for a in data.attributes])[self.columns]
        self.condition_count = 2 * start - int(self.nominal.sum())


class Grower:
    """Makes rules for one class, whose rows are the positive ones."""

    def __init__(self, data: Instances, bins: Bins, target: int, min_weight: float) -> None:
        self.data, self.bins, self.min_weight = data, bins, min_weight
        self.positive = data.class_codes == target
        self.unit_weights = bool((data.weights == 1).all())

    def weigh(self, rows: Ints) -> tuple[float, float]:
        """The weight of the negative rows and that of the positive ones."""
        negative, positive = np.bincount(self.positive[rows], self.data.weights[rows], 2).tolist()
        return negative, positive

    def grow(self, conditions: Conditions, rows: Ints) -> Conditions:
        """Add the condition that gains most, again and again, until the rule is pure."""
        rows = covered(conditions, self.data, rows)
        negative, positive = self.weigh(rows)
        purity = (positive + 1) / (negative + positive + 1)
        while positive + negative > NEAR and 1 - purity > NEAR:
            best = self._best(rows, purity, conditions)
            if best is None:
                break
            condition, purity = best
            conditions, rows = (*conditions, condition), covered((condition,), self.data, rows)
        return conditions

    def _best(
        self, rows: Ints, purity: float, conditions: Conditions
    ) -> tuple[Condition, float] | None:
        """The first condition with the greatest gain, and the purity that it leaves."""
        bins, totals = self.bins, self._bin_weights(rows)
        for column, test, _ in conditions:
            if test == EQUAL:
                totals[slice(*bins.columns.searchsorted((column, column + 1)))] = 0
        present = np.flatnonzero(totals > 0)
        if not len(present):
            return None
        own = np.array([totals[present], self._bin_weights(rows[self.positive[rows]])[present]])
        t, p = self._coverage(own, present)
        purities = (p + 1) / (t + 1)
        better = np.flatnonzero(purities > purity)
        if not len(better):
            return None
        gains = p[better] * (log(purities[better]) / LN2 - math.log(purity) / LN2)
        best = better[gains.argmax()]
        if not gains.max() > 0 or self.min_weight - p[best] > NEAR:
            return None
        chosen = present[best // 2]
        test = EQUAL if bins.nominal[chosen] else (AT_LEAST, AT_MOST)[best % 2]
        condition = Condition(int(bins.columns[chosen]), test, float(bins.values[chosen]))
        return condition, float(purities[best])

    def _bin_weights(self, rows: Ints) -> Floats:
        codes = self.bins.codes.take(rows, axis=0)
        weights = None if self.unit_weights else self.data.weights[rows].repeat(codes.shape[1])
        return np.bincount(codes.ravel(), weights, len(self.bins.values) + 1)[:-1].astype(float)

    def _coverage(self, own: Floats, present: Ints) -> Floats:
        """For all rows and for positive rows, the weight with `>=` and then `<=` each value."""
        columns, nominal = self.bins.columns[present], self.bins.nominal[present]
        running = np.zeros((2, len(present) + 1))
        own.cumsum(axis=1, out=running[:, 1:])
        edges = np.append(0, np.bincount(columns).cumsum())
        at_edges = running.take(edges, axis=1)
        result = np.empty((2, len(present), 2))
        result[:, :, 0] = at_edges.take(columns + 1, axis=1) - running[:, :-1]
        result[:, :, 1] = running[:, 1:] - at_edges.take(columns, axis=1)
        np.copyto(result, own[:, :, None], where=nominal[:, None])
        return result.reshape(2, -1)

    def prune(self, conditions: Conditions, rows: Ints, by_accuracy: bool) -> Conditions:
        """Keep the first conditions: as many as do best on the pruning rows."""
        negatives, positives = self.weigh(rows)
        total = negatives + positives
        if not total > NEAR:
            return conditions
        kept, best = 0, (positives + 1) / (total + 2)
        for length, condition in enumerate(conditions, 1):
            rows = covered((condition,), self.data, rows)
            n, p = self.weigh(rows)
            worth = (p + negatives - n) / total if by_accuracy else (p + 1) / (p + n + 2)
            if worth > best:
                kept, best = length, worth
        return conditions[:kept]
