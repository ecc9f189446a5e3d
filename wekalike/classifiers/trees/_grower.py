# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""What every search for a test needs: a node's class weights by rank, or its rows in order."""

from typing import Any

import numpy as np

from wekalike.classifiers.trees._nodes import ENTRY, Nodes, records
from wekalike.javacompat import _arithmetic

# The powers of two below 2**32 leave different remainders by 37, which finds a word's lowest bit.
BIT_BY_REMAINDER = np.zeros(37, dtype=np.intp)
BIT_BY_REMAINDER[[pow(2, bit, 37) for bit in range(32)]] = range(32)


class Grower(Nodes):
    """Tabulates and sorts the rows of the node in hand. Subclasses choose its test."""

    def __init__(self, columns: Any, strict: bool, least_share: float) -> None:
        Nodes.__init__(self, columns, strict, least_share)
        count, span = len(columns.targets), self.branch_ends.shape[0]
        self.terms, self.inputs, self.turns = columns.terms, columns.inputs.copy(), 0
        if self.sparse:
            self.members = records(np.zeros(count, dtype=ENTRY))
        else:
            self.low_bytes = columns.low_bytes
        self.keys = np.empty(count + self.width)
        # No two of these are in use at once, so they share their memory, and so the cache.
        self.rank_of = self.permutation = self.branch_of
        self.distinct = np.empty(count + 1, dtype=np.intp)
        self.seen = np.zeros(span + self.width, dtype=np.intp)
        self.marks, self.bits = np.zeros(max(count, span) // 32 + 1, np.int64), BIT_BY_REMAINDER
        table = np.zeros((span, self.width))
        self.table, self.flat = table, table.ravel()
        self.present = np.arange(self.width + 1, dtype=np.intp)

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
        if self.sparse and self.exact:
            self.tabulate_stored(node, attribute)
            count = self.spans[attribute]
        elif self.exact and self.usual[attribute] >= 0:
            count = self.tabulate_unusual(node, attribute)
        elif self.spans[attribute] < 32 and not self.sparse:
            return self.tabulate_few(node, attribute)
        else:
            count = self.tabulate_all(node, attribute)
        found, scanning = 0, self.spans[attribute] <= 4 * count
        for i in range(self.spans[attribute] + 1 if scanning else count):
            rank = i if scanning else self.rank_of[i]
            self.distinct[found] = rank
            found += self.seen[rank]
            self.seen[rank] = 0
        if not scanning:
            self.sort_distinct(found, self.spans[attribute])
        return found

    def tabulate_all(self, node: int, a: int) -> int:
        """Gives how many ranks it leaves in `rank_of`."""
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        line = self.line_of(node, a)
        # Fetching the ranks in a loop of their own lets the processor overlap the fetches.
        for i in range(count):
            self.rank_of[i] = self.ranks[line, self.entries[begin + i].row]
        for i in range(count):
            rank = self.rank_of[i]
            self.table[rank, self.entries[begin + i].label] += self.entries[begin + i].weight
            self.seen[rank] = 1
        return count

    def tabulate_few(self, node: int, a: int) -> int:
        """`tabulate`, for so few ranks that one word has a bit for each."""
        begin, count = self.nodes[node].begin, self.nodes[node].end - self.nodes[node].begin
        one, word, width, found = 1, 0, self.width, 0
        for i in range(count):
            rank = int(self.low_bytes[a, self.entries[begin + i].row])
            self.rank_of[i] = rank * width + self.entries[begin + i].label
            word |= one << rank
        # A processor may hold back a load until it knows where the stores before it go.
        for i in range(0, count - 3, 4):
            p, q = self.rank_of[i], self.rank_of[i + 1]
            r, s = self.rank_of[i + 2], self.rank_of[i + 3]
            self.flat[p] += self.entries[begin + i].weight
            self.flat[q] += self.entries[begin + i + 1].weight
            self.flat[r] += self.entries[begin + i + 2].weight
            self.flat[s] += self.entries[begin + i + 3].weight
        for i in range(count - count % 4, count):
            self.flat[self.rank_of[i]] += self.entries[begin + i].weight
        while word:
            self.distinct[found] = self.bits[(word & -word) % 37]
            word, found = word & (word - 1), found + 1
        return found

    def tabulate_unusual(self, node: int, a: int) -> int:
        """Like `tabulate_all`, but the counts of the `usual` rank are what the others leave."""
        usual, count = self.usual[a], 0
        for i in range(self.nodes[node].begin, self.nodes[node].end):
            rank = self.ranks[a, self.entries[i].row]
            self.scratch[count] = self.entries[i]
            self.scratch[count].row = rank
            count += rank != usual
        self.presume(node, usual)
        for i in range(count):
            rank = self.rank_of[i] = self.scratch[i].row
            self.table[rank, self.scratch[i].label] += self.scratch[i].weight
            self.table[usual, self.scratch[i].label] -= self.scratch[i].weight
            self.seen[rank] = 1
        if count == self.nodes[node].end - self.nodes[node].begin:
            return count
        self.rank_of[count], self.seen[usual] = usual, 1
        return count + 1

    def presume(self, node: int, rank: int) -> None:
        for k in range(self.present_count):
            self.table[rank, self.present[k]] = self.counts[node, self.present[k]]

    def tabulate_stored(self, node: int, a: int) -> None:
        """Visit only a sparse column's stored cells. The rest of the node's counts are zeros."""
        zero, others = self.usual[a], self.nodes[node].end - self.nodes[node].begin
        self.presume(node, zero)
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
