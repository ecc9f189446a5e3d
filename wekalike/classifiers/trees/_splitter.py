# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The search for the best split by a `Criterion`, for RandomTree, REPTree and DecisionStump."""

from typing import Any

import numpy as np

from wekalike.classifiers.trees._criterion import Criterion
from wekalike.classifiers.trees._grower import Grower
from wekalike.javacompat._random import Random

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

LN2 = 0.6931471805599453
NEAR = 1e-6
NAN = float("nan")
INFINITY = float("inf")
# With fewer at the root, handing the interpreter to another thread costs more than the work.
FEW_CELLS = 500


class Splitter(Grower):
    """Finds the best cut or label of one attribute."""

    def __init__(self, columns: Any, strict: bool) -> None:
        Grower.__init__(self, columns, strict, 0.0)
        most = max(4, int((columns.spans * columns.nominal).max()) + 1)
        self.criterion = Criterion(columns, most, strict)
        self.criterion.present, self.sides = self.present, self.criterion.sides
        self.saved, self.chosen = np.zeros((2, most, columns.classes or 3))
        self.totals = np.empty(columns.classes or 3)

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

        The rows are sorted, and `start_right` has laid out their ranks.
        """
        most, low, high, line = -INFINITY, 0, 0, 0 if self.sparse else a
        self.criterion.copy(self.sides, self.saved, branches)
        for i in range(begin, end - 1):
            self.criterion.move_left(self.entries[i])
            rank = self.ranks[line, self.entries[i].row]
            above = self.ranks[line, self.entries[i + 1].row]
            if above > rank:
                gain = prior - self.criterion.impurity(branches)
                if gain > most:
                    most, low, high = gain, rank, above
                    self.criterion.copy(self.sides, self.saved, branches)
        self.criterion.copy(self.saved, self.sides, branches)
        self.cut = self.midpoint(a, low, high) if high else 0.0
        return most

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
                a = self.inputs[i]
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


class GainGrower(Splitter):
    """Grows one tree after another by the greatest gain.

    A node tries a few random attributes, or else it tries them all, and sums each over the rows
    in the order of that attribute's `places`.
    """

    def __init__(self, columns: Any, places: Any) -> None:
        Splitter.__init__(self, columns, True)
        self.places, self.all_inputs = places, columns.inputs
        self.tallies = np.zeros((2, len(columns.spans)))
        self.gains, self.uses = self.tallies
        self.shares = np.empty(self.sides.shape[0])
        self.moved = np.empty(columns.classes, dtype=np.intp)
        self.holders = np.empty(len(columns.targets), dtype=np.intp)

    def order_rows(self, node: int, a: int) -> None:
        if self.tries:
            if not self.nominal[a]:
                self.sort_rows(node, a)
            return
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        for i in range(count):
            self.scratch[i] = self.entries[begin + i]
            self.distinct[i] = self.places[a, self.scratch[i].row]
            self.holders[self.distinct[i]] = i
        self.sort_distinct(count, self.holders.shape[0])
        for i in range(count):
            self.entries[begin + i] = self.scratch[self.holders[self.distinct[i]]]

    def quick_gain(self, node: int, a: int) -> float:
        """What `sweep` would find, in whole numbers and without sorting the rows."""
        found, total = self.tabulate(node, a), int(self.nodes[node].weight)
        for k in range(self.present_count):
            self.moved[k] = 0
        most, best, left = -INFINITY, 0, 0
        for i in range(found):
            result = 0.0
            for k in range(self.present_count):
                weight = int(self.table[self.distinct[i], self.present[k]])
                self.moved[k] += weight
                left += weight
                result += self.terms[self.moved[k]]
            result -= self.terms[left]
            for k in range(self.present_count):
                self.table[self.distinct[i], self.present[k]] = 0.0
                weight = int(self.counts[node, self.present[k]])
                result += self.terms[weight - self.moved[k]]
            gain = self.prior + (result - self.terms[total - left]) / (total * LN2)
            if gain > most and i + 1 < found:
                most, best = gain, i
        if found > 1:
            self.cut = self.midpoint(a, self.distinct[best], self.distinct[best + 1])
        return most

    def gain(self, node: int, a: int) -> float:
        """An attribute's gain. Its table is left in `sides`, and its shares in `branch_shares`."""
        if not self.exact:
            self.order_rows(node, a)
        if self.nominal[a]:
            first, branches, self.cut = self.count_labels(node, a), self.spans[a], NAN
            self.criterion.pool(branches)
        elif self.exact:
            return self.quick_gain(node, a)
        else:
            first, branches = self.nodes[node].begin + self.start_right(node, a), 2
            self.criterion.pool(2)
            prior = self.criterion.entropy(0, 2) if self.classes else 0.0
            self.sweep(a, self.nodes[node].begin, first, 2, prior)
        if self.find_shares(branches) < 2:
            return -INFINITY
        line = 0 if self.sparse else a
        for i in range(first, self.nodes[node].end):
            # With a numeric class, Weka also spreads the known rows that follow an unknown one.
            if not self.classes or self.ranks[line, self.entries[i].row] == self.spans[a]:
                for b in range(branches):
                    self.criterion.add(b, self.entries[i], self.branch_shares[b])
                self.criterion.add(branches, self.entries[i], 1.0)
        prior = (
            self.criterion.entropy(0, branches)
            if self.classes
            else self.criterion.squared_error(branches)
        )
        return prior - self.criterion.impurity(branches)

    def find_shares(self, branches: int) -> int:
        """Fill `branch_shares`, and count the branches that have any weight."""
        total, used = 0.0, 0
        for b in range(branches):
            self.branch_shares[b] = self.criterion.weight_of(b)
            total += self.branch_shares[b]
            used += self.branch_shares[b] > 0
        for b in range(branches):
            self.branch_shares[b] = (
                self.branch_shares[b] / total if total >= NEAR else 1.0 / branches
            )
        return used

    def must_be_leaf(self, node: int) -> bool:
        """Whether a node must be a leaf. For a numeric class, it also gets its squared `error`."""
        weight, most = self.nodes[node].weight, 0.0
        for c in range(self.classes):
            most = max(most, self.counts[node, c])
        pure = weight - most < NEAR
        if not self.classes and weight > 0:
            if not (self.exact or self.tries):
                self.order_rows(node, self.inputs[0])
            self.criterion.clear(1)
            for i in range(self.nodes[node].begin, self.nodes[node].end):
                self.criterion.add(0, self.entries[i], 1.0)
            self.nodes[node].error = self.criterion.squared_error(0)
            pure = self.nodes[node].error / weight < self.least_variance
        return pure or weight < 2 * self.least or 0 <= self.deepest <= self.nodes[node].depth

    def expand(self, node: int) -> int:
        self.turn_to(node)
        if self.exact:
            for k in range(self.present_count):
                self.sides[0, self.present[k]] = self.counts[node, self.present[k]]
            self.prior = self.criterion.entropy(0, 1)
        best, most, cut, left, tried = -1, -INFINITY, 0.0, self.inputs.shape[0], 0
        while left and (tried < self.tries or not self.tries or most <= NEAR):
            a = self.inputs[tried]
            if self.tries:
                i = self.random.next_int(left)
                a = self.inputs[i]
                self.inputs[i], self.inputs[left - 1] = self.inputs[left - 1], a
            left, tried, gain = left - 1, tried + 1, self.gain(node, a)
            if gain > most or (gain == most and a < best and not self.first_drawn_wins):
                best, most, cut = a, gain, self.cut
                if not self.exact:
                    self.keep(self.spans[a] if self.nominal[a] else 2)
        if most > NEAR:
            self.gains[best] += most
            self.uses[best] += 1
            self.add_children(node, best, cut)
            self.fill_children(node)
        return 0

    def keep(self, branches: int) -> None:
        self.criterion.copy(self.sides, self.chosen, branches)
        for b in range(branches):
            self.shares[b] = self.branch_shares[b]

    def fill_children(self, node: int) -> int:
        """Children take their counts from the chosen table, which rounds unlike a recount."""
        first, branches, heavy = self.nodes[node].first, self.nodes[node].branches, 0
        if self.exact:
            self.split_exactly(node)
        else:
            for b in range(branches):
                self.nodes[first + b].share = self.shares[b]
            self.split_rows(node, True)
            self.criterion.copy(self.chosen, self.sides, branches)
        for b in range(branches):
            if not self.exact:
                for k in range(self.present_count):
                    self.counts[first + b, self.present[k]] = self.sides[b, self.present[k]]
                self.nodes[first + b].weight = self.criterion.weight_of(b)
            heavy += self.nodes[first + b].weight >= self.least
        if heavy < 2 and not self.tries:
            self.nodes[node].branches = 0
        return 0

    def forget(self) -> None:
        """Become what a new grower is."""
        for node in range(self.size):
            if self.nodes[node].first:
                self.gains[self.nodes[node].attribute] = self.uses[self.nodes[node].attribute] = 0.0
            self.nodes[node].attribute = self.nodes[node].test = 0
            self.nodes[node].first = self.nodes[node].branches = 0
            self.nodes[node].threshold = self.nodes[node].error = 0.0
            for c in range(self.width):
                self.counts[node, c] = 0.0
        for i in range(self.inputs.shape[0]):
            self.inputs[i] = self.all_inputs[i]
        self.size = 1

    def grow_nodes(self) -> int:
        self.count(0)
        self.turn_to(0)
        self.stack[0], waiting = 0, 1
        while waiting:
            node = self.stack[waiting - 1]
            if not self.must_be_leaf(node):
                self.expand(node)
            waiting = self.push_children(node, waiting - 1)
        return 0

    def grow(self, rows: Any, weights: Any, limits: Any, random: Random) -> None:
        """Replace the tree by one for these rows. `limits` is a `Limits`."""
        self.least, self.least_variance, self.deepest = limits.least, limits.variance, limits.depth
        self.tries, self.first_drawn_wins = limits.tries, limits.first_drawn_wins
        self.random = random
        self.forget()
        self.set_root_rows(rows, weights)
        if len(rows) * (self.tries or self.inputs.shape[0]) < FEW_CELLS:
            self.grow_nodes()
            return
        with cython.nogil:
            self.grow_nodes()
