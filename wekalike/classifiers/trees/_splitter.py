# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The search for the best split by a `Criterion`, for RandomTree, REPTree and DecisionStump."""

from typing import Any

import numpy as np

from wekalike.classifiers.trees._criterion import Criterion
from wekalike.classifiers.trees._grower import Grower

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")


class Splitter(Grower):
    """Finds the best cut or label of one attribute."""

    def __init__(self, columns: Any, strict: bool) -> None:
        Grower.__init__(self, columns, strict, 0.0)
        most = max(4, int((columns.spans * columns.nominal).max()) + 1)
        self.criterion = Criterion(columns, most, strict)
        self.criterion.present, self.sides = self.present, self.criterion.sides
        self.saved, self.chosen = np.zeros((2, most, columns.classes or 3))
        self.totals, self.rival = np.empty(columns.classes or 3), -INFINITY

    def turn_to(self, node: int) -> None:
        """Make this the node in hand."""
        self.list_classes(node)
        self.criterion.present_count = self.present_count

    def start_right(self, node: int, a: int) -> int:
        """Put the known rows in branch 1 and the others in branch 2; count the known."""
        self.criterion.clear(3)
        unknown, line = 0, self.line_of(node, a)
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            lacks = self.ranks[line, self.entries[i].row] == self.spans[a]
            self.criterion.add(1 + lacks, self.entries[i], 1.0)
            unknown += lacks
        return self.nodes[node].end - self.nodes[node].begin - unknown

    def sweep(self, a: int, begin: int, end: int, branches: int, prior: float) -> float:
        """The most that a cut takes off `prior`; it is left in `sides` and `cut`.

        The rows are sorted, and `start_right` has laid out their ranks. A cut is passed over if it
        is sure to be worse than an earlier one, or than the `rival`.
        """
        most, low, high, line = -INFINITY, 0, 0, 0 if self.sparse else a
        self.criterion.copy(self.sides, self.saved, branches)
        # A cut's entropy, in nats times weight, is at least `slack` above what it has to beat.
        slack, right, scale = 0.0, 0.0, self.entropy_scale(begin, end, branches)
        for i in range(begin, end - 1):
            self.criterion.move_left(self.entries[i])
            if slack > 0:
                # The left's cannot fall, and the right's by at most the row's weight times ln(1/p).
                own = self.sides[1, self.entries[i].label]
                slack -= self.entries[i].weight * (right / own - 1) if own > 0 else INFINITY
                if slack > 0:
                    continue
            rank = self.ranks[line, self.entries[i].row]
            above = self.ranks[line, self.entries[i + 1].row]
            if above > rank:
                gain = prior - self.criterion.impurity(branches)
                if gain > most:
                    most, low, high = gain, rank, above
                    self.criterion.copy(self.sides, self.saved, branches)
                if scale > 0:
                    slack = (max(most, self.rival) - gain - 1e-9) * scale
                    right = self.criterion.weight_of(1)
        self.criterion.copy(self.saved, self.sides, branches)
        self.cut = self.midpoint(a, low, high) if high else 0.0
        return most

    def entropy_scale(self, begin: int, end: int, branches: int) -> float:
        """The rows' weight times ln 2; 0 for a numeric class, or if some weight is negative."""
        least = total = 0.0
        if not self.classes:
            return 0.0
        for i in range(begin, end):
            least = min(least, self.entries[i].weight)
        for b in range(branches):
            total += self.criterion.weight_of(b)
        return 0.0 if least < 0 else total * 0.6931471805599453

    def sweep_table(self, a: int) -> float:
        """What `sweep` would find for the root, if sums are exact, without sorting the rows."""
        found, most = self.tabulate(0, a), -INFINITY
        self.criterion.clear(3)
        for k in range(self.present_count):
            self.sides[1, self.present[k]] = self.totals[k] = self.counts[0, self.present[k]]
        self.criterion.copy(self.sides, self.saved, 3)
        self.cut = 0.0
        for i in range(found - 1):
            for k in range(self.present_count):
                self.sides[0, self.present[k]] += self.table[self.distinct[i], self.present[k]]
                self.sides[1, self.present[k]] -= self.table[self.distinct[i], self.present[k]]
            gain = -self.criterion.impurity(3)
            if gain > most:
                most, self.cut = gain, self.midpoint(a, self.distinct[i], self.distinct[i + 1])
                self.criterion.copy(self.sides, self.saved, 3)
        self.criterion.copy(self.saved, self.sides, 3)
        self.clear_table(found)
        return most

    def midpoint(self, a: int, low: int, high: int) -> float:
        below, above = self.levels[self.offsets[a] + low], self.levels[self.offsets[a] + high]
        middle = (below + above) / 2
        if self.strict:
            return middle if below < middle <= above else above
        return middle if middle <= above else below

    def count_labels(self, node: int, a: int) -> int:
        """Fill a branch for each label and one for unknowns; give the first unknown entry."""
        first = self.nodes[node].end
        if self.sparse and self.exact:
            found = self.tabulate(node, a)
            self.criterion.copy(self.table, self.sides, self.spans[a] + 1)
            self.clear_table(found)
            return first
        self.criterion.clear(self.spans[a] + 1)
        line = self.line_of(node, a)
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            label = self.ranks[line, self.entries[i].row]
            self.criterion.add(label, self.entries[i], 1.0)
            if label == self.spans[a]:
                first = min(first, i)
        return first

    def best_label(self, a: int) -> float:
        """Like `sweep`, for one label of the root's rows against the others."""
        self.count_labels(0, a)
        labels, most = self.spans[a], -INFINITY
        self.criterion.copy(self.sides, self.table, labels + 1)
        for k in range(self.present_count):
            self.keys[k] = 0.0
            for label in range(labels):
                self.keys[k] += self.table[label, self.present[k]]
            if self.classes:
                self.totals[k] = self.keys[k]
        for label in range(labels):
            for k in range(self.present_count):
                self.sides[0, self.present[k]] = self.table[label, self.present[k]]
                self.sides[1, self.present[k]] = self.keys[k] - self.table[label, self.present[k]]
                self.sides[2, self.present[k]] = self.table[labels, self.present[k]]
            gain = -self.criterion.impurity(3)
            if gain > most:
                most, self.cut = gain, label
                self.criterion.copy(self.sides, self.saved, 3)
        self.criterion.clear(labels + 1)
        self.criterion.copy(self.sides, self.table, labels + 1)
        self.criterion.copy(self.saved, self.sides, 3)
        return most

    def best_stump(self, orders: Any, known_orders: bool) -> tuple[int, float, Any]:
        """The root's best three-way test: its attribute, its cut or label, and its table.

        A fourth row has the known rows' sums, in the order before that attribute's sort.
        `orders` has a row for each numeric attribute, or none. It gets the moves of each sort,
        which with `known_orders` are repeated in place of sorting.
        """
        best, most, cut, sorts = -1, -INFINITY, 0.0, 0
        with cython.nogil:
            self.count(0)
            self.turn_to(0)
            for i in range(self.inputs.shape[0]):
                a, self.rival = self.inputs[i], most
                tabled = self.exact or (self.classes and self.nominal[a])
                known = 0 if tabled else self.start_right(0, a)
                for k in range(self.present_count):
                    self.totals[k] = self.sides[1, self.present[k]]
                if self.nominal[a]:
                    gain = self.best_label(a)
                elif self.exact:
                    gain = self.sweep_table(a)
                else:
                    if known_orders:
                        self.move_rows(orders, sorts)
                    else:
                        self.sort_rows(0, a)
                        for j in range(orders.shape[1] if orders.shape[0] else 0):
                            orders[sorts, j] = self.permutation[j]
                    sorts += 1
                    gain = self.sweep(a, 0, known, 3, 0.0)
                if gain > most:
                    best, most, cut = a, gain, self.cut
                    self.criterion.copy(self.sides, self.chosen, 3)
                    for k in range(self.present_count):
                        self.chosen[3, self.present[k]] = self.totals[k]
        return best, cut, np.array(self.chosen[:4])

    def move_rows(self, orders: Any, sort: int) -> None:
        for i in range(orders.shape[1]):
            self.scratch[i] = self.entries[orders[sort, i]]
        for i in range(orders.shape[1]):
            self.entries[i] = self.scratch[i]
