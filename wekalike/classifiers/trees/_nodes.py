# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Sending rows down a tree, both one that is growing and one that is finished.

Nothing here or in the other tree kernels recurses, so a tree may be of any depth.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

BY_LABEL, AT_MOST, BELOW, EQUALS = 0, 1, 2, 3
BLOCK = 128

_WHOLE = ("attribute", "test", "first", "branches", "depth", "begin", "end", "ceiling", "cursor")
NODE = np.dtype(
    [(name, np.intp) for name in _WHOLE]
    + [(name, float) for name in ("threshold", "share", "weight", "guess", "error")],
    align=True,
)
ENTRY = np.dtype([("row", np.int32), ("label", np.int32), ("weight", float)], align=True)

# The powers of two below 2**32 leave different remainders by 37, which finds a word's lowest bit.
BIT_BY_REMAINDER = np.zeros(37, dtype=np.intp)
BIT_BY_REMAINDER[[pow(2, bit, 37) for bit in range(32)]] = range(32)


def goes_right(test: int, threshold: float, value: Any) -> bool:
    """The outcome of a two-way test, without a jump that the processor would guess wrongly."""
    tied = (test == BELOW) & (value == threshold)
    return bool((value > threshold) | tied | ((test == EQUALS) & (value < threshold)))


def enlarged(array: Any, length: int) -> Any:
    result = np.zeros((length, *array.shape[1:]), dtype=array.dtype)
    result[: len(array)] = array
    return result


def records(array: Any) -> Any:
    """A view whose items have their fields as attributes even in plain Python."""
    return array if cython.compiled else array.view(np.recarray)


class Grower:
    """A tree under construction. Subclasses choose its tests.

    A node's children are the `branches` nodes from `first` on, and its rows are the entries from
    `begin` to `end`. Children share out their parent's entries in place. If some row must go down
    several branches, or with `keeps_row_order`, they get copies, above the parent's `ceiling`.
    """

    def __init__(self, columns: Any, strict: bool, least_share: float) -> None:
        self.strict, self.least_share = strict, least_share
        self.ranks, self.spans = columns.ranks, columns.spans
        self.levels, self.offsets, self.terms = columns.levels, columns.offsets, columns.terms
        self.nominal, self.inputs = columns.nominal, columns.inputs.copy()
        self.targets, self.labels, self.classes = columns.targets, columns.labels, columns.classes
        count, width = len(columns.targets), columns.classes or 3
        span = max(int(columns.spans[columns.inputs].max(initial=0)), 2) + 1
        self.node_array = np.zeros(count // 4 + 8, dtype=NODE)
        self.count_array = np.zeros((len(self.node_array), width))
        self.entry_array = np.empty(count, dtype=ENTRY)
        self.scratch = records(np.empty(count, dtype=ENTRY))
        self.keys = np.empty(count + width)
        # No two of these are in use at once, so they share their memory, and so the cache.
        self.branch_of = self.rank_of = self.permutation = np.empty(count, dtype=np.intp)
        self.distinct = np.empty(count + 1, dtype=np.intp)
        self.seen = np.zeros(span + width, dtype=np.intp)
        self.marks, self.bits = np.zeros(max(count, span) // 32 + 1, np.int64), BIT_BY_REMAINDER
        self.table, self.present = np.zeros((span, width)), np.arange(width + 1, dtype=np.intp)
        self.branch_shares, self.branch_ends = np.empty(span), np.empty(span, dtype=np.intp)
        self.stack = np.empty(len(self.node_array), dtype=np.intp)
        self.nodes, self.counts = records(self.node_array), self.count_array
        self.entries = records(self.entry_array)
        self.size, self.width, self.keeps_row_order = 1, width, False

    def set_root_rows(self, rows: Any, weights: Any) -> None:
        """Give the root these rows. Any tests that the tree has stay."""
        entries = self.entry_array[: len(rows)]
        entries["row"], entries["weight"] = rows, weights
        entries["label"] = np.asarray(self.labels)[rows]
        self.nodes[0].end = len(rows)
        self.nodes[0].ceiling = len(rows)

    def make_room(self, nodes: int, entries: int) -> int:
        if nodes > len(self.node_array):
            self.node_array = enlarged(self.node_array, 2 * nodes)
            self.count_array = enlarged(self.count_array, 2 * nodes)
            self.stack = enlarged(np.asarray(self.stack), 2 * nodes)
            self.nodes, self.counts = records(self.node_array), self.count_array
        if entries > len(self.entry_array):
            self.entry_array = enlarged(self.entry_array, 2 * entries)
            self.entries = records(self.entry_array)
        return 0

    def add_children(self, node: int, attribute: int, threshold: float) -> int:
        """Give a leaf a test and children. With NaN for `threshold`, each label gets a branch."""
        branches, test = 2, BELOW if self.strict else AT_MOST
        if threshold != threshold:
            branches, test = self.spans[attribute], BY_LABEL
        elif self.nominal[attribute]:
            test = EQUALS
        if self.size + branches > self.nodes.shape[0]:
            self.make_room(self.size + branches, 0)
        self.nodes[node].attribute, self.nodes[node].threshold = attribute, threshold
        self.nodes[node].test, self.nodes[node].branches = test, branches
        self.nodes[node].first = self.size
        for child in range(self.size, self.size + branches):
            self.nodes[child].branches = 0
            self.nodes[child].depth = self.nodes[node].depth + 1
        self.size += branches
        return 0

    def push_children(self, node: int, waiting: int) -> int:
        """Put a node's children on the `stack` stack, the first on top; give its new height."""
        branches = self.nodes[node].branches
        for b in range(branches):
            self.stack[waiting + b] = self.nodes[node].first + branches - 1 - b
        return waiting + branches

    def assign_branches(self, node: int) -> int:
        """Find each row's branch and each branch's share of the known weight; count unknowns."""
        begin, branches = self.nodes[node].begin, self.nodes[node].branches
        a, test, cut = self.nodes[node].attribute, self.nodes[node].test, self.nodes[node].threshold
        count, unknown, known = self.nodes[node].end - begin, 0, 0.0
        for i in range(count):
            self.scratch[i] = self.entries[begin + i]
            value = self.levels[self.offsets[a] + self.ranks[a, self.scratch[i].row]]
            if value != value:
                self.branch_of[i] = -1
                unknown += 1
            elif test == BY_LABEL:
                self.branch_of[i] = int(value)
            else:
                self.branch_of[i] = goes_right(test, cut, value)
        for b in range(branches):
            self.branch_shares[b], self.branch_ends[b] = 0.0, 0
        for i in range(count):
            b = self.branch_of[i]
            if b >= 0:
                self.branch_ends[b] += 1
                self.branch_shares[b] += self.scratch[i].weight
        for b in range(branches):
            known += self.branch_shares[b]
        for b in range(branches):
            self.branch_shares[b] = (
                self.branch_shares[b] / known if known >= 1e-6 else 1.0 / branches
            )
        return unknown

    def distribute_rows(self, node: int, unknown: int) -> int:
        """Hand the assigned rows to the children, in order; unknowns go by `branch_shares`."""
        first, branches = self.nodes[node].first, self.nodes[node].branches
        copying = unknown > 0 or self.keeps_row_order
        place = self.nodes[node].ceiling if copying else self.nodes[node].begin
        for b in range(branches):
            length = self.branch_ends[b] + (
                unknown if self.branch_shares[b] > self.least_share else 0
            )
            self.nodes[first + b].begin, self.nodes[first + b].end = place, place + length
            self.branch_ends[b] = place
            place += length
        for b in range(branches):
            self.nodes[first + b].ceiling = place if copying else self.nodes[node].ceiling
        if place > self.entries.shape[0]:
            self.make_room(0, place)
        for i in range(self.nodes[node].end - self.nodes[node].begin):
            b = self.branch_of[i]
            if b >= 0:
                self.entries[self.branch_ends[b]] = self.scratch[i]
                self.branch_ends[b] += 1
                continue
            for b in range(branches):
                if self.branch_shares[b] > self.least_share:
                    self.entries[self.branch_ends[b]] = self.scratch[i]
                    self.entries[self.branch_ends[b]].weight *= self.branch_shares[b]
                    self.branch_ends[b] += 1
        return 0

    def split_rows(self, node: int, keep_shares: bool) -> int:
        """Send a node's rows to its children, by the shares they have or by new ones."""
        unknown, first = self.assign_branches(node), self.nodes[node].first
        for b in range(self.nodes[node].branches):
            if keep_shares:
                self.branch_shares[b] = self.nodes[first + b].share
            else:
                self.nodes[first + b].share = self.branch_shares[b]
        return self.distribute_rows(node, unknown)

    def count(self, node: int) -> None:
        """Add up a node's weight, and its class weights or the weighted sum of a numeric class."""
        for c in range(self.width):
            self.counts[node, c] = 0.0
        total = 0.0
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            weight = self.entries[i].weight
            total += weight
            if not self.classes:
                weight *= self.targets[self.entries[i].row]
            self.counts[node, self.entries[i].label] += weight
        self.nodes[node].weight = total

    def list_classes(self, node: int) -> None:
        """List a node's classes. The others would only add zeros to every sum."""
        self.present_count = 0 if self.classes else self.width
        for i in range(self.nodes[node].begin, self.nodes[node].end if self.classes else 0):
            self.seen[self.entries[i].label] = 1
        for c in range(self.classes):
            self.present[self.present_count] = c
            self.present_count += self.seen[c]
            self.seen[c] = 0

    def tabulate(self, node: int, attribute: int) -> int:
        """Add class weights to `table` by rank, and list in `distinct` the ranks that occur.

        Returns their number. The caller sets those rows of the table back to zero.
        """
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        # Fetching the ranks in a loop of their own lets the processor overlap the fetches.
        for i in range(count):
            self.rank_of[i] = self.ranks[attribute, self.entries[begin + i].row]
        for i in range(count):
            rank = self.rank_of[i]
            self.table[rank, self.entries[begin + i].label] += self.entries[begin + i].weight
            self.seen[rank] = 1
        found, scanning = 0, self.spans[attribute] < 4 * count
        for i in range(self.spans[attribute] + 1 if scanning else count):
            rank = i if scanning else self.rank_of[i]
            self.distinct[found] = rank
            found += self.seen[rank]
            self.seen[rank] = 0
        if not scanning:
            self.sort_distinct(found, self.spans[attribute])
        return found

    def sort_distinct(self, count: int, span: int) -> None:
        """Sort the first `count` of `distinct`, which are different and at most `span`."""
        if span > 512 * count:
            for i in range(count):
                self.keys[i], self.permutation[i] = self.distinct[i], i
            _arithmetic.quicksort(self.keys, self.permutation, 0, count - 1)
            for i in range(count):
                self.distinct[i] = int(self.keys[self.permutation[i]])
            return
        one, lowest = 1, span
        for i in range(count):
            self.marks[self.distinct[i] >> 5] |= one << (self.distinct[i] & 31)
            lowest = min(lowest, self.distinct[i])
        i, place = 0, lowest >> 5
        while i < count:
            word = self.marks[place]
            self.marks[place] = 0
            while word:
                self.distinct[i] = 32 * place + self.bits[(word & -word) % 37]
                word &= word - 1
                i += 1
            place += 1

    def sort_rows(self, node: int, attribute: int) -> None:
        """Put a node's rows where Weka's unstable sort does, which decides how sums round."""
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        for i in range(count):
            self.scratch[i] = self.entries[begin + i]
            self.keys[i], self.permutation[i] = self.ranks[attribute, self.scratch[i].row], i
        _arithmetic.quicksort(self.keys, self.permutation, 0, count - 1)
        for i in range(count):
            self.entries[begin + i] = self.scratch[self.permutation[i]]

    def refill(self, rows: Any, weights: Any, keep_shares: bool) -> None:
        """Replace each node's counts by those of other rows, and find the error of its `guess`."""
        self.set_root_rows(rows, weights)
        self.stack[0], waiting = 0, 1
        with cython.nogil:
            while waiting:
                node = self.stack[waiting - 1]
                self.count(node)
                self.nodes[node].error = self.error_of(node)
                if self.nodes[node].branches:
                    self.split_rows(node, keep_shares)
                waiting = self.push_children(node, waiting - 1)

    def error_of(self, node: int) -> float:
        error = 0.0
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            miss = self.nodes[node].guess - self.targets[self.entries[i].row]
            if miss != 0:
                error += self.entries[i].weight * (1.0 if self.classes else miss * miss)
        return error

    def reachable(self) -> NDArray[np.intp]:
        """The nodes that pruning has left, level by level."""
        self.stack[0], done, found = 0, 0, 1
        while done < found:
            node = self.stack[done]
            for b in range(self.nodes[node].branches):
                self.stack[found + b] = self.nodes[node].first + b
            found += self.nodes[node].branches
            done += 1
        return np.array(self.stack[:found])


class Router:
    """Finds what a finished `Tree` says about rows."""

    def __init__(self, tree: Any, values: NDArray[np.float64]) -> None:
        self.attribute, self.test, self.threshold = tree.attribute, tree.test, tree.threshold
        self.first, self.branches, self.share = tree.first, tree.branches, tree.share
        self.outputs, self.from_root, self.values = tree.outputs, tree.from_root, values
        levels = len(tree.first) // 2 + 2
        self.path, self.cursor = np.empty(levels, dtype=np.intp), np.empty(levels, dtype=np.intp)
        self.reached, self.moving, self.onward = np.empty((3, BLOCK), dtype=np.intp)
        self.scale, self.sums = np.empty(levels), np.empty((levels, tree.outputs.shape[1]))

    def step(self, node: int, row: int) -> int:
        """The child that a row goes to; the node itself at a leaf or for a missing value."""
        value = self.values[self.attribute[node], row]
        if self.test[node] == BY_LABEL and self.branches[node]:
            if not 0 <= value < self.branches[node]:
                return node
            child = int(value)
            return self.first[node] + child
        child = self.first[node] + goes_right(self.test[node], self.threshold[node], value)
        return node + (child - node) * ((self.branches[node] > 0) & (value == value))

    def descend(self, node: int, row: int) -> int:
        child = self.step(node, row)
        while child != node:
            node, child = child, self.step(child, row)
        return node

    def descend_together(self, rows: NDArray[np.intp], start: int, count: int) -> None:
        """Move a block of rows a level at a time, so that their waits for memory overlap."""
        for i in range(count):
            self.reached[i], self.moving[i] = 0, i
        while count:
            for j in range(count):
                self.onward[j] = self.step(
                    self.reached[self.moving[j]], rows[start + self.moving[j]]
                )
            still = 0
            for j in range(count):
                i = self.moving[j]
                self.moving[still] = i
                still += self.onward[j] != self.reached[i]
                self.reached[i] = self.onward[j]
            count = still

    def enter(self, level: int, node: int, scale: float) -> None:
        self.path[level], self.cursor[level], self.scale[level] = node, 0, scale
        for c in range(self.sums.shape[1]):
            self.sums[level, c] = 0.0 if self.branches[node] else scale * self.outputs[node, c]

    def blend(self, node: int, row: int) -> None:
        """Leave in `sums[0]` the mixture of a node's branches, added up subtree by subtree."""
        level = 0
        self.enter(0, node, 1.0)
        while True:
            node = self.path[level]
            if self.cursor[level] < self.branches[node]:
                child = self.first[node] + self.cursor[level]
                self.cursor[level] += 1
                if self.share[child] > 0:
                    scale = self.scale[level] * self.share[child] if self.from_root else 1.0
                    level += 1
                    self.enter(level, self.descend(child, row), scale)
            elif level == 0:
                return
            else:
                level -= 1
                child = self.first[self.path[level]] + self.cursor[level] - 1
                scale = 1.0 if self.from_root else self.share[child]
                for c in range(self.sums.shape[1]):
                    self.sums[level, c] += scale * self.sums[level + 1, c]

    def add_outputs(self, rows: NDArray[np.intp], totals: NDArray[np.float64]) -> None:
        """Add the output for each of `rows` to `totals`, which has a row for each."""
        with cython.nogil:
            for i in range(rows.shape[0]):
                if i & (BLOCK - 1) == 0:
                    self.descend_together(rows, i, min(BLOCK, rows.shape[0] - i))
                node = self.reached[i & (BLOCK - 1)]
                if self.branches[node]:
                    self.blend(node, rows[i])
                    for c in range(totals.shape[1]):
                        totals[i, c] += self.sums[0, c]
                else:
                    for c in range(totals.shape[1]):
                        totals[i, c] += self.outputs[node, c]
