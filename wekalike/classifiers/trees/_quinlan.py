# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Growing and pruning C4.5's trees.

Choices have a tolerance, so rounding never moves a test. It does split ties between predicted
probabilities, which shows in ROC areas, so fractions are added up in Weka's order of rows.
"""

import math
from typing import Any

import numpy as np

from wekalike.classifiers.trees._grower import Grower

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

LN2 = 0.6931471805599453
NEAR = 1e-6
NAN = float("nan")
INFINITY = float("inf")


class C45Grower(Grower):
    """Splits by gain ratio. `rules` is a `C45Rules`."""

    def __init__(self, columns: Any, rules: Any) -> None:
        Grower.__init__(self, columns, False, NEAR)
        self.least, self.binary, self.mdl = rules.least, rules.binary, rules.mdl
        self.actual_cuts, self.confidence, self.z = rules.actual_cuts, rules.confidence, rules.z
        self.slack, self.top = rules.slack, 0
        crowded = columns.nominal * (0.3 * len(columns.targets) - columns.spans <= NEAR)
        self.averaged = (1 - crowded | crowded[columns.inputs].all()).astype(np.uint8)
        self.gains, self.ratios, self.cuts = np.empty((3, len(columns.spans)))
        self.whole, self.left = np.empty((2, columns.classes))
        most_labels = int((columns.spans * columns.nominal).max())
        self.sums = np.empty((len(columns.spans), columns.classes + 3 + most_labels))

    def term(self, x: float) -> float:
        """x ln x, with C4.5's tolerance. Its choices have one too, so C's quicker log will do."""
        if self.exact:
            index = int(x)
            return self.terms[index]
        if x < NEAR:
            return 0.0
        if x < self.terms.shape[0]:
            index = int(x)
            if index == x:
                return self.terms[index]
        return x * math.log(x)

    def entropy(self, node: int) -> float:
        """The entropy of a node's classes, in bits; infinite if it is empty."""
        weight, terms = self.nodes[node].weight, 0.0
        if weight < NEAR:
            return INFINITY
        for c in range(self.classes):
            terms += self.term(self.counts[node, c])
        return (self.term(weight) - terms) / (weight * LN2)

    def majority(self, node: int) -> float:
        """The weight of a node's commonest class."""
        most = 0.0
        for c in range(self.classes):
            if self.counts[node, c] - most > NEAR:
                most = self.counts[node, c]
        return most

    def two_way_gain(self, left: float) -> float:
        """The gain of parting `self.left`, which weighs `left`, from the other known rows."""
        after = self.term(left) + self.term(self.known - left)
        for k in range(self.present_count):
            after -= self.term(self.left[k]) + self.term(self.whole[k] - self.left[k])
        return self.gain_of(after)

    def gain_of(self, after: float) -> float:
        gain = (self.before - after) / (self.total * LN2)
        return 0.0 if math.fabs(gain * self.known) < NEAR else gain

    def ratio_of(self, gain: float, branch_terms: float) -> float:
        """Unknown values count as one more branch."""
        spread = (self.term(self.total) - branch_terms - self.term(self.total - self.known)) / LN2
        return 0.0 if math.fabs(spread) < NEAR else gain / (spread / self.total)

    def score(self, node: int, a: int) -> None:
        """Set an attribute's gain, ratio and cut. The gain is NaN if it has no valid split."""
        found, self.gains[a], self.cuts[a] = self.tabulate(node, a), NAN, NAN
        if found > 1 or self.nominal[a]:
            self.score_table(node, a, found)
        self.clear_table(found)

    def score_table(self, node: int, a: int, found: int) -> None:
        for k in range(self.present_count):
            self.whole[k] = self.counts[node, self.present[k]]
            self.whole[k] -= self.table[self.spans[a], self.present[k]]
        self.known, self.before = 0.0, 0.0
        for k in range(self.present_count):
            self.known += self.whole[k]
            self.before -= self.term(self.whole[k])
        self.before += self.term(self.known)
        if not self.nominal[a]:
            self.score_cuts(node, a, found)
        elif self.binary:
            self.score_each_label(a)
        else:
            self.score_all_labels(a, found)

    def score_all_labels(self, a: int, found: int) -> None:
        heavy, after, branch_terms = 0, 0.0, 0.0
        for i in range(found):
            if self.distinct[i] < self.spans[a]:
                weight = 0.0
                for k in range(self.present_count):
                    weight += self.table[self.distinct[i], self.present[k]]
                    after -= self.term(self.table[self.distinct[i], self.present[k]])
                branch_terms += self.term(weight)
                heavy += self.least - weight < NEAR
        if (heavy if self.least > 0 else self.spans[a]) > 1:
            self.gains[a] = self.gain_of(after + branch_terms)
            self.ratios[a] = self.ratio_of(self.gains[a], branch_terms)

    def score_each_label(self, a: int) -> None:
        self.ratios[a] = 0.0
        for label in range(self.spans[a]):
            left = 0.0
            for k in range(self.present_count):
                self.left[k] = self.table[label, self.present[k]]
                left += self.left[k]
            if self.least - min(left, self.known - left) < NEAR:
                gain = self.two_way_gain(left)
                ratio = self.ratio_of(gain, self.term(left) + self.term(self.known - left))
                if label == 0 or ratio - self.ratios[a] > NEAR:
                    self.gains[a], self.ratios[a], self.cuts[a] = gain, ratio, label
                elif self.gains[a] != self.gains[a]:
                    self.gains[a] = 0.0

    def score_cuts(self, node: int, a: int, found: int) -> None:
        least = 0.1 * self.known / self.classes
        least = self.least if least - self.least < NEAR else min(least, 25.0)
        rows = self.nodes[node].end - self.nodes[node].begin
        if self.distinct[found - 1] == self.spans[a]:
            found, line = found - 1, self.line_of(node, a)
            for i in range(self.nodes[node].begin, self.nodes[node].end):
                rows -= self.ranks[line, self.entries[i].row] == self.spans[a]
        if 2 * least - rows > NEAR:
            return
        for k in range(self.present_count):
            self.left[k] = 0.0
        cuts, best, most, left, best_left, offset = 0, 0, 0.0, 0.0, 0.0, self.offsets[a]
        for i in range(found - 1):
            rank = self.distinct[i]
            for k in range(self.present_count):
                self.left[k] += self.table[rank, self.present[k]]
                left += self.table[rank, self.present[k]]
            apart = self.levels[offset + rank] + 1e-5 < self.levels[offset + self.distinct[i + 1]]
            if apart and least - min(left, self.known - left) < NEAR:
                cuts += 1
                gain = self.two_way_gain(left)
                if gain - most > NEAR:
                    best, most, best_left = i, gain, left
        if cuts and self.mdl:
            most -= math.log(cuts) / LN2 / self.total
        if most >= NEAR:
            self.gains[a] = most
            self.ratios[a] = self.ratio_of(
                most, self.term(best_left) + self.term(self.known - best_left)
            )
            low = self.levels[offset + self.distinct[best]]
            high = self.levels[offset + self.distinct[best + 1]]
            self.cuts[a] = (low + high) / 2 if (low + high) / 2 < high else low

    def lowered(self, a: int, cut: float) -> float:
        """The largest value in all the training rows that is at most `cut`."""
        low, high = self.offsets[a], self.offsets[a] + self.spans[a]
        while high - low > 1:
            middle = (low + high) // 2
            if self.levels[middle] <= cut + self.slack:
                low = middle
            else:
                high = middle
        return self.levels[low]

    def best_attribute(self, node: int) -> int:
        """The best ratio among the gains that are not below average; -1 if there is none."""
        self.list_classes(node)
        gains, valid = 0.0, 0
        for i in range(self.inputs.shape[0]):
            a = self.inputs[i]
            if self.keeps_row_order and not self.nominal[a]:
                self.sort_rows(node, a)
            self.score(node, a)
            if self.keeps_row_order and self.gains[a] > 0:
                self.weigh_known(node, a, self.cuts[a], True)
            if self.averaged[a] and self.gains[a] == self.gains[a]:
                gains += self.gains[a]
                valid += 1
        best, most = -1, 0.0
        for i in range(self.inputs.shape[0] if valid else 0):
            a = self.inputs[i]
            if self.gains[a] >= gains / valid - 1e-3 and self.ratios[a] - most > NEAR:
                best, most = a, self.ratios[a]
        return best

    def expand(self, node: int) -> int:
        """Split a counted leaf if that is worthwhile, and count its children."""
        self.total = self.nodes[node].weight
        if 2 * self.least - self.total > NEAR or self.total - self.majority(node) < NEAR:
            return 0
        a = self.best_attribute(node)
        if a < 0:
            return 0
        actual = self.actual_cuts and not self.nominal[a]
        self.add_children(node, a, self.lowered(a, self.cuts[a]) if actual else self.cuts[a])
        return self.share_out(node)

    def weigh_known(self, node: int, a: int, cut: float, growing: bool) -> None:
        """Fill `sums[a]` with the known rows' class weights, total and branch weights."""
        base, line = self.classes + 1, self.line_of(node, a)
        for j in range(base + (self.spans[a] if cut != cut else 2)):
            self.sums[a, j] = 0.0
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            value = self.levels[self.offsets[a] + self.ranks[line, self.entries[i].row]]
            if value == value:
                b = int(value) if cut != cut else value > cut or (self.nominal[a] and value < cut)
                self.sums[a, self.entries[i].label] += self.entries[i].weight
                self.sums[a, base - 1] += self.entries[i].weight
                self.sums[a, base + b] += self.entries[i].weight
        if growing and not self.nominal[a]:
            self.sums[a, base - 1] = self.sums[a, base] + self.sums[a, base + 1]
        elif growing and self.binary:
            self.sums[a, base + 1] = self.sums[a, base - 1] - self.sums[a, base]

    def weigh_unknown(self, node: int) -> None:
        """Add the unknown rows to `sums`, and take counts and shares from the result."""
        a, base, branches = self.nodes[node].attribute, self.classes + 1, self.nodes[node].branches
        total = self.sums[a, base - 1]
        for b in range(branches if total >= NEAR else 0):
            self.branch_shares[b] = self.sums[a, base + b] / total
        for i in range(self.nodes[node].end - self.nodes[node].begin):
            if self.branch_of[i] < 0:
                self.sums[a, self.scratch[i].label] += self.scratch[i].weight
                total += self.scratch[i].weight
                for b in range(branches):
                    self.sums[a, base + b] += self.branch_shares[b] * self.scratch[i].weight
        for b in range(branches if total > 0 else 0):
            self.branch_shares[b] = self.sums[a, base + b] / total
        for c in range(self.classes):
            self.counts[node, c] = self.sums[a, c]
        self.nodes[node].weight = total

    def share_out(self, node: int) -> int:
        """Distribute a node's rows and count its children. Each keeps its rows, for raising."""
        self.nodes[node].ceiling = self.top
        if self.exact:
            return self.split_exactly(node)
        unknown, first = self.assign_branches(node), self.nodes[node].first
        self.weigh_unknown(node)
        self.distribute_rows(node, unknown)
        self.top = self.nodes[first].ceiling
        for b in range(self.nodes[node].branches):
            self.nodes[first + b].share = self.branch_shares[b]
            self.count(first + b)
        return 0

    def start(self, rows: Any, weights: Any, exact: bool) -> None:
        """Become a single leaf with these rows. `exact` says that no sum will be rounded."""
        self.set_root_rows(rows, weights)
        self.size, self.nodes[0].branches, self.top = 1, 0, len(rows)
        self.exact, self.keeps_row_order = exact, not exact
        self.count(0)

    def split(self, node: int) -> None:
        """Grow by one test."""
        with cython.nogil:
            self.expand(node)

    def grow(self) -> None:
        self.stack[0], waiting = 0, 1
        with cython.nogil:
            while waiting:
                node = self.stack[waiting - 1]
                self.expand(node)
                waiting = self.push_children(node, waiting - 1)

    def pessimistic(self, n: float, errors: float) -> float:
        """The upper confidence limit of the errors among rows of weight `n`."""
        if n < NEAR:
            return 0.0
        if self.confidence > 0.5:
            return errors
        if errors < 1:
            base = n * (1 - math.pow(self.confidence, 1 / n))
            return errors + base + errors * (self.pessimistic(n, 1.0) - 1 - base)
        if errors + 0.5 >= n:
            return max(n, errors)
        q, z = (errors + 0.5) / n, self.z
        root = math.sqrt(q / n - q * q / n + z * z / (4 * n * n))
        return n * (q + z * z / (2 * n) + z * root) / (1 + z * z / n)

    def leaf_estimate(self, node: int) -> float:
        weight = self.nodes[node].weight
        return self.pessimistic(weight, weight - self.majority(node))

    def lend_rows(self, node: int, child: int) -> int:
        """For a trial, give a child all the node's rows if shares may change, else the new ones."""
        begin, end = self.nodes[node].begin, self.nodes[node].end
        if not self.keeps_row_order:
            place = self.top
            if place + end - begin > self.entries.shape[0]:
                self.make_room(0, place + end - begin)
            for i in range(begin, end):
                if not self.nodes[child].begin <= i < self.nodes[child].end:
                    self.entries[place] = self.entries[i]
                    place += 1
            begin, end = self.top, place
        self.nodes[child].begin, self.nodes[child].end = begin, end
        self.nodes[child].ceiling = self.top
        return 0

    def raised_estimate(self, node: int, child: int) -> float:
        """The estimate of a child's subtree if it had all the node's rows. No count changes."""
        self.lend_rows(node, child)
        self.stack[0], waiting, estimate, trial = child, 1, 0.0, self.size
        while waiting:
            waiting -= 1
            node = self.stack[waiting]
            if self.nodes[node].begin == self.nodes[node].end and not self.keeps_row_order:
                estimate += self.nodes[node].error
            elif self.nodes[node].branches:
                self.part(node)
                waiting = self.push_children(node, waiting)
            else:
                self.nodes[trial] = self.nodes[node]
                self.count(trial)
                for c in range(0 if self.keeps_row_order else self.classes):
                    self.counts[trial, c] += self.counts[node, c]
                    self.nodes[trial].weight += self.counts[node, c]
                estimate += self.leaf_estimate(trial)
        return estimate

    def raise_child(self, node: int, child: int) -> int:
        """Put a child's subtree in the node's place, and count it again."""
        self.nodes[node].attribute = self.nodes[child].attribute
        self.nodes[node].test = self.nodes[child].test
        self.nodes[node].threshold = self.nodes[child].threshold
        self.nodes[node].first = self.nodes[child].first
        self.nodes[node].branches = self.nodes[child].branches
        self.stack[0], waiting = node, 1
        while waiting:
            node = self.stack[waiting - 1]
            if self.nodes[node].branches:
                a, cut = self.nodes[node].attribute, self.nodes[node].threshold
                self.weigh_known(node, a, cut, False)
                self.share_out(node)
            waiting = self.push_children(node, waiting - 1)
        return 0

    def prune_node(self, node: int, raising: bool) -> int:
        """Keep a node whose children are pruned, cut it, or (giving 1) raise its largest child.

        The node's `error` becomes the estimate for its leaves.
        """
        as_leaf, as_tree, heaviest = self.leaf_estimate(node), 0.0, self.nodes[node].first
        most = 0.0
        for child in range(heaviest, heaviest + self.nodes[node].branches):
            as_tree += self.nodes[child].error
            if most - self.nodes[child].weight < NEAR:
                heaviest, most = child, self.nodes[child].weight
        raised = INFINITY
        if raising and self.nodes[node].branches and self.nodes[heaviest].branches:
            raised = self.raised_estimate(node, heaviest)
        self.nodes[node].error = as_tree
        if not self.nodes[node].branches or as_leaf - (min(as_tree, raised) + 0.1) < NEAR:
            self.nodes[node].branches, self.nodes[node].error = 0, as_leaf
        elif raised - (as_tree + 0.1) < NEAR:
            self.raise_child(node, heaviest)
            return 1
        return 0

    def prune(self, raising: bool) -> None:
        """Prune from the leaves up. A raised subtree is pruned again."""
        self.make_room(self.size + 1, 0)
        path = np.zeros(self.size, dtype=np.intp)
        depth, self.nodes[0].cursor = 0, 0
        with cython.nogil:
            while depth >= 0:
                node = path[depth]
                if self.nodes[node].cursor < self.nodes[node].branches:
                    depth += 1
                    path[depth] = self.nodes[node].first + self.nodes[node].cursor
                    self.nodes[node].cursor += 1
                    self.nodes[path[depth]].cursor = 0
                elif self.prune_node(node, raising):
                    self.nodes[node].cursor = 0
                else:
                    depth -= 1
