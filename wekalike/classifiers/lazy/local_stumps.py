"""DecisionStump under LWL, which would otherwise sort every attribute for every test row."""

import math

import numpy as np

from wekalike.classifiers.lazy._local import ChosenSplitter, StumpScreen
from wekalike.classifiers.trees.columns import Columns
from wekalike.data import Floats, Instances, Ints
from wekalike.javacompat import ordered_sum

_NO_ORDERS = np.empty((0, 0), dtype=np.int32)


class LocalStumps:
    """What the stump of some weighted training rows predicts for a test row.

    Each method gives None where it cannot be sure of Weka's digits.
    """

    def __init__(self, train: Instances) -> None:
        columns = self.columns = Columns(train)
        self.splitter = ChosenSplitter(columns, False)
        self.wanted = np.ones(len(columns.spans), dtype=np.uint8)
        self.order = columns.ranks[columns.inputs].argsort(axis=1, kind="stable").astype(np.int32)
        edges = [self._edges(a, rows) for a, rows in zip(columns.inputs, self.order, strict=True)]
        firsts = np.cumsum([0, *map(len, edges)])
        self.screen = StumpScreen(columns, self.order, np.concatenate(edges), firsts)
        self.sizes = np.ones(len(train)) if columns.classes else columns.targets**2

    def _edges(self, a: int, rows: Ints) -> Ints:
        """Where the blocks start: each label, or runs of whole values, and then the unknowns."""
        ranks, span = self.columns.ranks[a, rows], self.columns.spans[a]
        firsts = np.arange(span)
        if not self.columns.nominal[a]:
            firsts = np.intersect1d(firsts, ranks[:: max(4, math.isqrt(len(rows)))])
        return np.append(np.searchsorted(ranks, np.append(firsts, span)), len(rows))

    def screened(self, weights: Floats, query: Floats) -> Floats | None:
        """For weights of all rows. Failing that, it narrows the next search of `exact`."""
        screen, margin = self.screen, 1e-10 * float(weights @ self.sizes)
        screen.search(weights, margin)
        if not screen.best < np.inf:
            return None
        if screen.second > screen.best + margin:
            output = self._branch_output(weights, query)
            if output is not None:
                return output
        self.wanted[:] = np.asarray(screen.scores) <= screen.best + margin
        return None

    def _branch_output(self, weights: Floats, query: Floats) -> Floats | None:
        columns, a = self.columns, self.columns.inputs[self.screen.input]
        values, rows = columns.values[a], self.order[self.screen.input, self.screen.place :]
        subtracted = False
        if query[a] != query[a]:
            members = np.isnan(values) if np.isnan(values).any() else np.ones(len(values), bool)
        elif columns.nominal[a]:
            if self.screen.place < 0 or values[rows[0]] != values[rows[0]]:
                return None
            members = (values == values[rows[0]]) == (query[a] == values[rows[0]])
            members &= ~np.isnan(values)
        else:
            subtracted = query[a] > (values[rows[0]] + values[rows[1]]) / 2
            members = values > values[rows[0]] if subtracted else values <= values[rows[0]]
        weights = weights * members
        if not (total := weights.sum()) > 0:
            return None
        if not columns.classes:
            return np.array([weights @ columns.targets / total])
        sums = np.bincount(columns.labels, weights, columns.classes)
        # Weka's subtraction leaves a trace of a class that is gone, and traces rank the rows.
        if subtracted and np.count_nonzero(sums) < np.count_nonzero(np.bincount(columns.labels)):
            return None
        return np.asarray(sums / sums.sum())

    def exact(self, rows: Ints, weights: Floats, query: Floats) -> Floats | None:
        """For weights of some rows, summed in this order."""
        self.splitter.set_root_rows(rows, weights)
        self.splitter.want(self.wanted.copy())
        self.wanted[:] = 1
        a, cut, table = self.splitter.best_stump(_NO_ORDERS, False)
        if a < 0:
            return None
        value = query[a]
        sums = table[
            2 if value != value else int(value != cut if self.columns.nominal[a] else value > cut)
        ]
        if not self.columns.classes:
            return np.array([sums[0] / sums[2]]) if sums[2] > 0 else None
        present = np.bincount(self.columns.labels[rows], minlength=len(sums)) > 0
        total = ordered_sum(sums := np.where(present, sums, 0))
        return np.asarray(sums / total) if total > 0 else None
