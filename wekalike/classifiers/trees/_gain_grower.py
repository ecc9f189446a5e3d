# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Growing the trees of RandomTree and REPTree."""

from typing import Any

import numpy as np

from wekalike.classifiers.trees._splitter import Splitter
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
        found, self.best = self.tabulate(node, a), 0
        self.most = self.most_terms = -INFINITY
        if self.present_count == 2:
            self.try_cuts_of_two(node, found)
        else:
            self.try_cuts(node, found)
        self.clear_table(found)
        if found > 1:
            self.cut = self.midpoint(a, self.distinct[self.best], self.distinct[self.best + 1])
        return self.most

    def try_cuts(self, node: int, found: int) -> None:
        for k in range(self.present_count):
            self.moved[k] = 0
        left, total = 0, int(self.nodes[node].weight)
        for i in range(found - 1):
            terms = 0.0
            for k in range(self.present_count):
                weight = int(self.table[self.distinct[i], self.present[k]])
                self.moved[k] += weight
                left += weight
                terms += self.terms[self.moved[k]]
            terms -= self.terms[left]
            for k in range(self.present_count):
                weight = int(self.counts[node, self.present[k]])
                terms += self.terms[weight - self.moved[k]]
            self.offer(i, terms - self.terms[total - left], total)

    def try_cuts_of_two(self, node: int, found: int) -> None:
        """The same for two classes, whose counts then stay in registers."""
        one, other = self.present[0], self.present[1]
        ones, others = int(self.counts[node, one]), int(self.counts[node, other])
        x = y = 0
        for i in range(found - 1):
            rank = self.distinct[i]
            more_x, more_y = int(self.table[rank, one]), int(self.table[rank, other])
            x, y = x + more_x, y + more_y
            terms = self.terms[x] + self.terms[y] - self.terms[x + y]
            terms = terms + self.terms[ones - x] + self.terms[others - y]
            self.offer(i, terms - self.terms[ones + others - x - y], ones + others)

    def offer(self, place: int, terms: float, total: int) -> None:
        """Gains rise with their sums of terms, but rounding can make two of them tie."""
        if terms > self.most_terms:
            gain, self.most_terms = self.prior + terms / (total * LN2), terms
            if gain > self.most:
                self.most, self.best = gain, place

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
