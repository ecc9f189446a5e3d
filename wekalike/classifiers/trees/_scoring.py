# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Splits by entropy or squared error, for RandomTree, REPTree and DecisionStump.

Scores are compared exactly, so rounding decides ties and the order of every sum matters.
"""

from typing import Any

import numpy as np

from wekalike.classifiers.trees._nodes import Grower
from wekalike.javacompat import _arithmetic
from wekalike.javacompat._random import Random

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

LN2 = 0.6931471805599453
NEAR = 1e-6
NAN = float("nan")
INFINITY = float("inf")


class Scorer(Grower):
    """Scores the split in `sides`, which has a row for each branch.

    A row holds class weights or, for a numeric class y, the sums of y w, y y w and w.
    """

    def __init__(self, columns: Any, strict: bool) -> None:
        Grower.__init__(self, columns, strict, 0.0)
        most = max(3, int((columns.spans * columns.nominal).max()) + 1)
        self.sides, self.saved, self.chosen = np.zeros((3, most, columns.classes or 3))

    def term(self, x: float) -> float:
        """x ln x."""
        if x <= 0:
            return 0.0
        if x < self.terms.shape[0]:
            index = int(x)
            if index == x:
                return self.terms[index]
        return x * _arithmetic.java_log(x)

    def clear(self, branches: int) -> None:
        for b in range(branches):
            for k in range(self.kinds):
                self.sides[b, self.present[k]] = 0.0

    def copy(self, source: Any, target: Any, branches: int) -> None:
        for b in range(branches):
            for k in range(self.kinds):
                target[b, self.present[k]] = source[b, self.present[k]]

    def add(self, b: int, i: int, part: float) -> None:
        """Add a part of entry `i` to a branch."""
        weight = self.entries[i].weight
        if self.classes:
            self.sides[b, self.entries[i].label] += part * weight
        else:
            y = self.targets[self.entries[i].row]
            self.sides[b, 0] += part * y * weight
            self.sides[b, 1] += part * y * y * weight
            self.sides[b, 2] += part * weight

    def move_left(self, i: int) -> None:
        weight = self.entries[i].weight
        if self.classes:
            self.sides[0, self.entries[i].label] += weight
            self.sides[1, self.entries[i].label] -= weight
            return
        y = self.targets[self.entries[i].row]
        square = y * (y * weight) if self.strict else y * y * weight
        self.sides[0, 0] += y * weight
        self.sides[1, 0] -= y * weight
        self.sides[0, 1] += square
        self.sides[1, 1] -= square
        self.sides[0, 2] += weight
        self.sides[1, 2] -= weight

    def weight_of(self, b: int) -> float:
        weight = 0.0
        for k in range(0 if self.classes else 2, self.kinds):
            weight += self.sides[b, self.present[k]]
        return weight

    def squared_error(self, b: int) -> float:
        weight = self.sides[b, 2]
        return (
            self.sides[b, 1] - self.sides[b, 0] * self.sides[b, 0] / weight if weight > 0 else 0.0
        )

    def class_entropy(self, branches: int) -> float:
        result, total = 0.0, 0.0
        for k in range(self.kinds):
            weight = 0.0
            for b in range(branches):
                weight += self.sides[b, self.present[k]]
            result -= self.term(weight)
            total += weight
        return (result + self.term(total)) / (total * LN2) if total >= NEAR else 0.0

    def impurity(self, branches: int) -> float:
        """The entropy of the class given the branch, or the squared error of all branches."""
        result, total = 0.0, 0.0
        if not self.classes:
            for b in range(branches):
                result += self.squared_error(b)
            return result
        for b in range(branches):
            weight = 0.0
            for k in range(self.kinds):
                result += self.term(self.sides[b, self.present[k]])
                weight += self.sides[b, self.present[k]]
            result -= self.term(weight)
            total += weight
        return -result / (total * LN2) if total >= NEAR else 0.0

    def start_right(self, node: int, a: int) -> int:
        """Put the known rows in branch 1 and the others in branch 2; count the known."""
        self.clear(3)
        unknown = 0
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            lacks = self.ranks[a, self.entries[i].row] == self.spans[a]
            self.add(1 + lacks, i, 1.0)
            unknown += lacks
        return self.nodes[node].end - self.nodes[node].begin - unknown

    def sweep(self, a: int, begin: int, end: int, branches: int, prior: float) -> float:
        """The most that a cut of sorted rows takes off `prior`; it is left in `sides` and `cut`."""
        most, low, high = -INFINITY, 0, 0
        self.copy(self.sides, self.saved, branches)
        for i in range(begin, end - 1):
            self.move_left(i)
            rank, above = self.ranks[a, self.entries[i].row], self.ranks[a, self.entries[i + 1].row]
            if above > rank:
                gain = prior - self.impurity(branches)
                if gain > most:
                    most, low, high = gain, rank, above
                    self.copy(self.sides, self.saved, branches)
        self.copy(self.saved, self.sides, branches)
        self.cut = self.midpoint(a, low, high) if high else 0.0
        return most

    def midpoint(self, a: int, low: int, high: int) -> float:
        below, above = self.levels[self.offsets[a] + low], self.levels[self.offsets[a] + high]
        middle = (below + above) / 2
        if self.strict:
            return middle if below < middle <= above else above
        return middle if middle <= above else below

    def tally(self, node: int, a: int) -> int:
        """Fill a branch for each label and one for unknowns; give the first unknown entry."""
        self.clear(self.spans[a] + 1)
        first = self.nodes[node].end
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            label = self.ranks[a, self.entries[i].row]
            self.add(label, i, 1.0)
            if label == self.spans[a]:
                first = min(first, i)
        return first

    def best_label(self, a: int) -> float:
        """Like `sweep`, for one label of the root's rows against the others."""
        self.tally(0, a)
        labels, most = self.spans[a], -INFINITY
        self.copy(self.sides, self.table, labels + 1)
        for k in range(self.kinds):
            self.keys[k] = 0.0
            for label in range(labels):
                self.keys[k] += self.table[label, self.present[k]]
        for label in range(labels):
            for k in range(self.kinds):
                self.sides[0, self.present[k]] = self.table[label, self.present[k]]
                self.sides[1, self.present[k]] = self.keys[k] - self.table[label, self.present[k]]
                self.sides[2, self.present[k]] = self.table[labels, self.present[k]]
            gain = -self.impurity(3)
            if gain > most:
                most, self.cut = gain, label
                self.copy(self.sides, self.saved, 3)
        self.copy(self.saved, self.sides, 3)
        return most

    def best_stump(self) -> tuple[int, float, Any]:
        """The root's best three-way test: its attribute, its cut or label, and its table."""
        best, most, cut = -1, -INFINITY, 0.0
        with cython.nogil:
            self.find_present(0)
            for i in range(self.inputs.shape[0]):
                a = self.inputs[i]
                if self.nominal[a]:
                    gain = self.best_label(a)
                else:
                    known = self.start_right(0, a)
                    self.sort_rows(0, a)
                    gain = self.sweep(a, 0, known, 3, 0.0)
                if gain > most:
                    best, most, cut = a, gain, self.cut
                    self.copy(self.sides, self.chosen, 3)
        return best, cut, np.array(self.chosen[:3])


class GainGrower(Scorer):
    """Grows a tree by the greatest gain. `limits` is a `Limits`.

    With `random`, each node tries a few random attributes. Without, it tries them all, and sums
    each over the rows in the order of that attribute's `places`.
    """

    def __init__(self, columns: Any, limits: Any, exact: bool, random: Random, places: Any) -> None:
        Scorer.__init__(self, columns, True)
        self.least, self.least_variance, self.deepest = limits.least, limits.variance, limits.depth
        self.tries, self.first_drawn_wins = limits.tries, limits.first_drawn_wins
        self.exact, self.random, self.places = exact, random, places
        self.gains, self.uses = np.zeros((2, len(columns.spans)))
        self.shares = np.empty(self.sides.shape[0])
        self.moved = np.empty(columns.classes, dtype=np.intp)
        self.holders = np.empty(len(columns.targets), dtype=np.intp)

    def arrange(self, node: int, a: int) -> None:
        if self.tries:
            if not self.nominal[a]:
                self.sort_rows(node, a)
            return
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        for i in range(count):
            self.spare[i] = self.entries[begin + i]
            self.distinct[i] = self.places[a, self.spare[i].row]
            self.holders[self.distinct[i]] = i
        self.sort_distinct(count, self.holders.shape[0])
        for i in range(count):
            self.entries[begin + i] = self.spare[self.holders[self.distinct[i]]]

    def quick_gain(self, node: int, a: int) -> float:
        """What `sweep` would find, in whole numbers and without sorting the rows."""
        found, total = self.tabulate(node, a), int(self.nodes[node].weight)
        for k in range(self.kinds):
            self.moved[k] = 0
        most, best, left = -INFINITY, 0, 0
        for i in range(found):
            result = 0.0
            for k in range(self.kinds):
                weight = int(self.table[self.distinct[i], self.present[k]])
                self.moved[k] += weight
                left += weight
                result += self.terms[self.moved[k]]
            result -= self.terms[left]
            for k in range(self.kinds):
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
        """An attribute's gain. Its table is left in `sides`, and its shares in `portion`."""
        if not self.exact:
            self.arrange(node, a)
        if self.nominal[a]:
            first, branches, self.cut = self.tally(node, a), self.spans[a], NAN
            self.pool(branches)
        elif self.exact:
            return self.quick_gain(node, a)
        else:
            first, branches = self.nodes[node].begin + self.start_right(node, a), 2
            self.pool(2)
            prior = self.class_entropy(2) if self.classes else 0.0
            self.sweep(a, self.nodes[node].begin, first, 2, prior)
        if self.find_shares(branches) < 2:
            return -INFINITY
        for i in range(first, self.nodes[node].end):
            # With a numeric class, Weka also spreads the known rows that follow an unknown one.
            if not self.classes or self.ranks[a, self.entries[i].row] == self.spans[a]:
                for b in range(branches):
                    self.add(b, i, self.portion[b])
                self.add(branches, i, 1.0)
        prior = self.class_entropy(branches) if self.classes else self.squared_error(branches)
        return prior - self.impurity(branches)

    def pool(self, branches: int) -> None:
        """Add up the branches in the row after them."""
        for k in range(0 if self.classes else 3):
            self.sides[branches, k] = 0.0
            for b in range(branches):
                self.sides[branches, k] += self.sides[b, k]

    def find_shares(self, branches: int) -> int:
        """Fill `portion`, and count the branches that have any weight."""
        total, used = 0.0, 0
        for b in range(branches):
            self.portion[b] = self.weight_of(b)
            total += self.portion[b]
            used += self.portion[b] > 0
        for b in range(branches):
            self.portion[b] = self.portion[b] / total if total >= NEAR else 1.0 / branches
        return used

    def is_settled(self, node: int) -> bool:
        """Whether a node must be a leaf. For a numeric class, it also gets its squared `error`."""
        weight, most = self.nodes[node].weight, 0.0
        for c in range(self.classes):
            most = max(most, self.counts[node, c])
        pure = weight - most < NEAR
        if not self.classes and weight > 0:
            if not (self.exact or self.tries):
                self.arrange(node, self.inputs[0])
            self.clear(1)
            for i in range(self.nodes[node].begin, self.nodes[node].end):
                self.add(0, i, 1.0)
            self.nodes[node].error = self.squared_error(0)
            pure = self.nodes[node].error / weight < self.least_variance
        return pure or weight < 2 * self.least or 0 <= self.deepest <= self.nodes[node].depth

    def expand(self, node: int) -> int:
        self.find_present(node)
        if self.exact:
            for k in range(self.kinds):
                self.sides[0, self.present[k]] = self.counts[node, self.present[k]]
            self.prior = self.class_entropy(1)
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
            self.sprout(node, best, cut)
            self.fill_children(node)
        return 0

    def keep(self, branches: int) -> None:
        self.copy(self.sides, self.chosen, branches)
        for b in range(branches):
            self.shares[b] = self.portion[b]

    def fill_children(self, node: int) -> int:
        """Children take their counts from the chosen table, which rounds unlike a recount."""
        first, branches, heavy = self.nodes[node].first, self.nodes[node].branches, 0
        for b in range(0 if self.exact else branches):
            self.nodes[first + b].share = self.shares[b]
        self.divide(node, not self.exact)
        self.copy(self.chosen, self.sides, 0 if self.exact else branches)
        for b in range(branches):
            if self.exact:
                self.count(first + b)
            else:
                for k in range(self.kinds):
                    self.counts[first + b, self.present[k]] = self.sides[b, self.present[k]]
                self.nodes[first + b].weight = self.weight_of(b)
            heavy += self.nodes[first + b].weight >= self.least
        if heavy < 2 and not self.tries:
            self.nodes[node].branches = 0
        return 0

    def grow(self, rows: Any, weights: Any) -> None:
        self.plant(rows, weights)
        self.pending[0], waiting = 0, 1
        with cython.nogil:
            self.count(0)
            self.find_present(0)
            while waiting:
                node = self.pending[waiting - 1]
                if not self.is_settled(node):
                    self.expand(node)
                waiting = self.push_children(node, waiting - 1)
