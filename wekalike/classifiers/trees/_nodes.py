# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The nodes of a tree that is growing, and the rows in each.

Nothing here or in the other tree kernels recurses, so a tree may be of any depth.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

BY_LABEL, AT_MOST, BELOW, EQUALS = 0, 1, 2, 3

_WHOLE = ("attribute", "test", "first", "branches", "depth", "begin", "end", "ceiling", "cursor")
NODE = np.dtype(
    [(name, np.intp) for name in _WHOLE]
    + [(name, float) for name in ("threshold", "share", "weight", "guess", "error")],
    align=True,
)
ENTRY = np.dtype([("row", np.int32), ("label", np.int32), ("weight", float)], align=True)


def enlarged(array: Any, length: int) -> Any:
    result = np.zeros((length, *array.shape[1:]), dtype=array.dtype)
    result[: len(array)] = array
    return result


def records(array: Any) -> Any:
    """A view whose items have their fields as attributes even in plain Python."""
    return array if cython.compiled else array.view(np.recarray)


class Nodes:
    """A tree under construction.

    A node's children are the `branches` nodes from `first` on, and its rows are the entries from
    `begin` to `end`. Children share out their parent's entries in place. If some row must go down
    several branches, or with `keeps_row_order`, they get copies, above the parent's `ceiling`.
    """

    def __init__(self, columns: Any, strict: bool, least_share: float) -> None:
        self.strict, self.least_share = strict, least_share
        self.spans, self.sparse = columns.spans, columns.ranks is None
        if self.sparse:
            self.starts = columns.starts
            self.cell_rows, self.cell_ranks = columns.cell_rows, columns.cell_ranks
        self.ranks = np.empty((1, len(columns.targets)), np.int32) if self.sparse else columns.ranks
        self.levels, self.offsets = columns.levels, columns.offsets
        self.nominal, self.usual = columns.nominal, columns.usual
        self.targets, self.labels, self.classes = columns.targets, columns.labels, columns.classes
        count, width = len(columns.targets), columns.classes or 3
        span = max(int(columns.spans[columns.inputs].max(initial=0)), 2) + 1
        self.node_array = np.zeros(count // 4 + 8, dtype=NODE)
        self.count_array = np.zeros((len(self.node_array), width))
        self.entry_array = np.empty(count, dtype=ENTRY)
        self.scratch = records(np.empty(count, dtype=ENTRY))
        self.branch_of = np.empty(count, dtype=np.intp)
        self.branch_shares, self.branch_ends = np.empty(span), np.empty(span, dtype=np.intp)
        self.stack = self.stack_array = np.empty(len(self.node_array), dtype=np.intp)
        self.nodes, self.counts = records(self.node_array), self.count_array
        self.entries = records(self.entry_array)
        self.size, self.width, self.keeps_row_order, self.exact = 1, width, False, False

    def set_root_rows(self, rows: Any, weights: Any) -> None:
        """Give the root these rows. Any tests that the tree has stay."""
        for i in range(rows.shape[0]):
            self.entries[i].row, self.entries[i].label = rows[i], self.labels[rows[i]]
            self.entries[i].weight = weights[i]
        self.nodes[0].end = self.nodes[0].ceiling = rows.shape[0]

    def line_of(self, node: int, a: int) -> int:
        """The line of `ranks` in which a node's rows find their ranks for an attribute."""
        if not self.sparse:
            return a
        zero = self.usual[a]
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            self.ranks[0, self.entries[i].row] = zero
        for i in range(self.starts[a], self.starts[a + 1]):
            self.ranks[0, self.cell_rows[i]] = self.cell_ranks[i]
        return 0

    def make_room(self, nodes: int, entries: int) -> int:
        if nodes > len(self.node_array):
            self.node_array = enlarged(self.node_array, 2 * nodes)
            self.count_array = enlarged(self.count_array, 2 * nodes)
            self.stack = self.stack_array = enlarged(self.stack_array, 2 * nodes)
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
        line = self.line_of(node, a)
        for i in range(count):
            self.scratch[i] = self.entries[begin + i]
            value = self.levels[self.offsets[a] + self.ranks[line, self.scratch[i].row]]
            if value != value:
                self.branch_of[i] = -1
                unknown += 1
            elif test == BY_LABEL:
                self.branch_of[i] = int(value)
            else:
                self.branch_of[i] = (value > cut) | ((test == BELOW) & (value == cut))
                self.branch_of[i] |= (test == EQUALS) & (value < cut)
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

    def part(self, node: int) -> int:
        """Share out a node's rows by new shares. With `exact` sums, a cut takes a shorter way."""
        if not self.exact or self.nominal[self.nodes[node].attribute]:
            return self.distribute_rows(node, self.assign_branches(node))
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        a, cut = self.nodes[node].attribute, self.nodes[node].threshold
        line, offset, strict, right = self.line_of(node, a), self.offsets[a], self.strict, 0
        for i in range(count):
            value = self.levels[offset + self.ranks[line, self.entries[begin + i].row]]
            self.branch_of[i] = value >= cut if strict else value > cut
        # Each row is written to both sides, which is quicker than a jump that is hard to guess.
        for i in range(count):
            self.scratch[right] = self.entries[begin + i]
            self.entries[begin + i - right] = self.entries[begin + i]
            right += self.branch_of[i]
        first, middle = self.nodes[node].first, begin + count - right
        for i in range(right):
            self.entries[middle + i] = self.scratch[i]
        self.nodes[first].begin, self.nodes[first].end = begin, middle
        self.nodes[first + 1].begin, self.nodes[first + 1].end = middle, begin + count
        self.nodes[first].ceiling = self.nodes[first + 1].ceiling = self.nodes[node].ceiling
        return 0

    def split_exactly(self, node: int) -> int:
        """If sums are `exact`: part a counted node, and count and weigh its children."""
        self.part(node)
        first, branches, total = self.nodes[node].first, self.nodes[node].branches, 0.0
        large, most = first, 0
        for child in range(first, first + branches):
            if self.nodes[child].end - self.nodes[child].begin > most:
                large, most = child, self.nodes[child].end - self.nodes[child].begin
        # The largest child has what the others leave.
        for c in range(self.width):
            self.counts[large, c] = self.counts[node, c]
        for child in range(first, first + branches):
            if child != large:
                self.count(child)
                total += self.nodes[child].weight
                for c in range(self.width):
                    self.counts[large, c] -= self.counts[child, c]
        self.nodes[large].weight, total = self.nodes[node].weight - total, self.nodes[node].weight
        for child in range(first, first + branches):
            self.nodes[child].share = self.nodes[child].weight / total if total else 1.0 / branches
        return 0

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
        return np.array(self.stack_array[:found])
