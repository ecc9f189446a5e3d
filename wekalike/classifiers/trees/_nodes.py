# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The nodes of a tree that is growing, and the rows in each.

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
        self.spans, self.sparse = columns.spans, columns.ranks is None
        if self.sparse:
            self.starts, self.zeros = columns.starts, columns.zeros
            self.cell_rows, self.cell_ranks = columns.cell_rows, columns.cell_ranks
            self.members = records(np.zeros(len(columns.targets), dtype=ENTRY))
        self.ranks = np.empty((1, len(columns.targets)), np.int32) if self.sparse else columns.ranks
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
        self.stack = self.stack_array = np.empty(len(self.node_array), dtype=np.intp)
        self.nodes, self.counts = records(self.node_array), self.count_array
        self.entries = records(self.entry_array)
        self.size, self.width, self.keeps_row_order, self.exact = 1, width, False, False
        self.turns = 0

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
        zero = self.zeros[a]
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
        """Take a node in hand, and list its classes. The others would only add zeros to sums."""
        if self.sparse and self.exact:
            self.turns += 1
            for i in range(self.nodes[node].begin, self.nodes[node].end):
                self.members[self.entries[i].row] = self.entries[i]
                self.members[self.entries[i].row].row = self.turns
        self.present_count = 0 if self.classes else self.width
        for i in range(self.nodes[node].begin, self.nodes[node].end if self.classes else 0):
            self.seen[self.entries[i].label] = 1
        for c in range(self.classes):
            self.present[self.present_count] = c
            self.present_count += self.seen[c]
            self.seen[c] = 0

    def tabulate(self, node: int, attribute: int) -> int:
        """Add class weights to `table` by rank, and list in `distinct` the ranks that occur.

        Returns their number. The node must be counted and in hand, and the caller sets those rows
        of the table back to zero.
        """
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        found, scanning = 0, self.spans[attribute] < 4 * count
        if self.sparse and self.exact:
            self.tabulate_stored(node, attribute)
            scanning = True
        else:
            line = self.line_of(node, attribute)
            # Fetching the ranks in a loop of their own lets the processor overlap the fetches.
            for i in range(count):
                self.rank_of[i] = self.ranks[line, self.entries[begin + i].row]
            for i in range(count):
                rank = self.rank_of[i]
                self.table[rank, self.entries[begin + i].label] += self.entries[begin + i].weight
                self.seen[rank] = 1
        for i in range(self.spans[attribute] + 1 if scanning else count):
            rank = i if scanning else self.rank_of[i]
            self.distinct[found] = rank
            found += self.seen[rank]
            self.seen[rank] = 0
        if not scanning:
            self.sort_distinct(found, self.spans[attribute])
        return found

    def tabulate_stored(self, node: int, a: int) -> None:
        """Visit only a sparse column's stored cells. The rest of the node's counts are zeros."""
        zero, others = self.zeros[a], self.nodes[node].end - self.nodes[node].begin
        for k in range(self.present_count):
            self.table[zero, self.present[k]] = self.counts[node, self.present[k]]
        for i in range(self.starts[a], self.starts[a + 1]):
            member = self.members[self.cell_rows[i]]
            if member.row == self.turns:
                self.table[self.cell_ranks[i], member.label] += member.weight
                self.table[zero, member.label] -= member.weight
                self.seen[self.cell_ranks[i]] = 1
                others -= 1
        self.seen[zero] |= others > 0

    def clear_table(self, found: int) -> None:
        """Undo `tabulate`, which gave `found`."""
        for i in range(found):
            for k in range(self.present_count):
                self.table[self.distinct[i], self.present[k]] = 0.0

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
        line = self.line_of(node, attribute)
        for i in range(count):
            self.scratch[i] = self.entries[begin + i]
            self.keys[i], self.permutation[i] = self.ranks[line, self.scratch[i].row], i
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
        return np.array(self.stack_array[:found])
