# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The search for the conditions of one of RIPPER's rules.

Gains are compared exactly. So unless weights are whole, the rows are sorted for one attribute
after another and added up in that order, as Weka does.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees._grower import Grower
from wekalike.classifiers.trees._nodes import records
from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

LN2 = 0.6931471805599453
NEAR = 1e-6
EQUAL, AT_LEAST, AT_MOST = 0, 1, 2


class ConditionSearch(Grower):
    """A rule is the root alone, whose entries shrink to the rows that it covers.

    An entry's label is 1 if its row is positive, and 0 otherwise.
    """

    def __init__(self, columns: Any, least: float) -> None:
        Grower.__init__(self, columns, False, 0.0)
        self.least, self.used = least, np.zeros(len(columns.spans), dtype=np.uint8)
        self.best_order = records(np.empty_like(self.entry_array))

    def start(
        self, rows: NDArray[np.intp], weights: NDArray[np.float64], target: int, used: Any
    ) -> None:
        """Begin with a rule that covers these rows, and already tests the `used` labels."""
        self.set_root_rows(rows, weights)
        for i in range(rows.shape[0]):
            self.entries[i].label = self.entries[i].label == target
        for a in range(self.used.shape[0]):
            self.used[a] = 0
        for a in used:
            self.used[a] = 1
        self.count(0)
        self.purity = (self.counts[0, 1] + 1) / (self.nodes[0].weight + 1)

    def find(self) -> bool:
        """Look for the first condition with the greatest gain; false if none will do."""
        self.gain, self.attribute = 0.0, -1
        if 1 - self.purity <= NEAR or not self.nodes[0].end:
            return False
        with cython.nogil:
            self.before = _arithmetic.java_log(self.purity) / LN2
            self.count(0)
            self.list_classes(0)
            for i in range(self.inputs.shape[0]):
                if not self.used[self.inputs[i]]:
                    self.consider(self.inputs[i])
        return bool(self.attribute >= 0 and self.least - self.right <= NEAR)

    def consider(self, a: int) -> None:
        if self.nominal[a]:
            self.try_labels(a)
        elif self.exact:
            self.try_values(a)
        else:
            self.try_sorted(a)
        for i in range(self.nodes[0].end if self.attribute == a and not self.exact else 0):
            self.best_order[i] = self.entries[i]

    def offer(self, a: int, test: int, rank: int, positive: float, weight: float) -> None:
        purity = (positive + 1) / (weight + 1)
        # ln x is at most x - 1, which spares most of the logarithms.
        if positive * (purity - self.purity + 1e-12) < self.gain * LN2 * self.purity:
            return
        gain = positive * (_arithmetic.java_log(purity) / LN2 - self.before)
        if gain > self.gain:
            self.gain, self.attribute, self.test, self.rank = gain, a, test, rank
            self.right, self.next_purity = positive, purity

    def try_labels(self, a: int) -> None:
        found = self.tabulate(0, a)
        for i in range(found):
            rank = self.distinct[i]
            self.branch_shares[rank] = (
                self.table[rank, 0] + self.table[rank, 1] if self.exact else 0
            )
        if not self.exact:
            line = self.line_of(0, a)
            for i in range(self.nodes[0].end):
                self.branch_shares[self.ranks[line, self.entries[i].row]] += self.entries[i].weight
        for i in range(found):
            rank = self.distinct[i]
            if rank < self.spans[a]:
                self.offer(a, EQUAL, rank, self.table[rank, 1], self.branch_shares[rank])
        self.clear_table(found)

    def try_values(self, a: int) -> None:
        found, unknown = self.tabulate(0, a), self.spans[a]
        below, positive_below = 0.0, 0.0
        above = self.nodes[0].weight - self.table[unknown, 0] - self.table[unknown, 1]
        positive_above = self.counts[0, 1] - self.table[unknown, 1]
        for i in range(found - (self.distinct[found - 1] == unknown)):
            rank = self.distinct[i]
            positive, weight = self.table[rank, 1], self.table[rank, 0] + self.table[rank, 1]
            below, positive_below = below + weight, positive_below + positive
            self.offer(a, AT_LEAST, rank, positive_above, above)
            self.offer(a, AT_MOST, rank, positive_below, below)
            above, positive_above = above - weight, positive_above - positive
        self.clear_table(found)

    def try_sorted(self, a: int) -> None:
        self.sort_rows(0, a)
        line, known = 0 if self.sparse else a, 0
        below, positive_below, above, positive_above = 0.0, 0.0, 0.0, 0.0
        while (
            known < self.nodes[0].end and self.ranks[line, self.entries[known].row] < self.spans[a]
        ):
            above += self.entries[known].weight
            positive_above += self.entries[known].weight * self.entries[known].label
            known += 1
        i = 0
        while i < known:
            rank = self.ranks[line, self.entries[i].row]
            self.offer(a, AT_LEAST, rank, positive_above, above)
            while i < known and self.ranks[line, self.entries[i].row] == rank:
                weight = self.entries[i].weight
                positive = weight * self.entries[i].label
                below, positive_below = below + weight, positive_below + positive
                above, positive_above = above - weight, positive_above - positive
                i += 1
            self.offer(a, AT_MOST, rank, positive_below, below)

    def accept(self) -> tuple[int, int, float]:
        """Keep the rows that meet the condition found, and give its attribute, test and value."""
        a, kept, line = self.attribute, 0, self.line_of(0, self.attribute)
        low = 0 if self.test == AT_MOST else self.rank
        high = self.spans[a] - 1 if self.test == AT_LEAST else self.rank
        for i in range(self.nodes[0].end):
            self.entries[kept] = self.entries[i] if self.exact else self.best_order[i]
            kept += low <= self.ranks[line, self.entries[kept].row] <= high
        self.nodes[0].end, self.purity, self.used[a] = kept, self.next_purity, self.nominal[a]
        return a, self.test, self.levels[self.offsets[a] + self.rank]
