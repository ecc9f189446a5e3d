# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Ranking the values of a column by hashing, which beats sorting its cells if values repeat."""

from typing import Any

import numpy as np

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

MOST = 2048
SLOTS = 8192
# Knuth's multiplier, 2^32 over the golden ratio.
SPREAD = 2654435761
NAN = float("nan")


class Ranker:
    """Ranks lines of `cells` into the same lines of `ranks`."""

    def __init__(self, cells: Any, ranks: Any) -> None:
        self.cells, self.halves, self.ranks = cells, cells.view(np.int32), ranks
        if not cython.compiled:
            self.slots, self.slot_of, self.place = np.zeros((3, SLOTS), dtype=np.intp)
        self.values, self.order = np.empty(MOST + 1), np.empty(MOST + 1, dtype=np.intp)

    def number(self, line: int) -> int:
        """Number a line's values from 1 as they come, and count them; a missing one gets 0.

        Gives up, with the count negated, once most values are new or there are too many.
        """
        found, size = 0, self.cells.shape[1]
        for i in range(size):
            value = self.cells[line, i]
            if value != value:
                self.ranks[line, i] = 0
                continue
            # Without the signs, so that 0 and -0 meet.
            bits = int((self.halves[line, 2 * i] ^ self.halves[line, 2 * i + 1]) & 0x7FFFFFFF)
            slot = (bits * SPREAD >> 19) & (SLOTS - 1)
            while self.slots[slot] and self.values[self.slots[slot]] != value:
                slot = (slot + 1) & (SLOTS - 1)
            if not self.slots[slot]:
                if found == MOST or (size > 512 and 4 * found > 3 * i + 256):
                    return -found
                found += 1
                self.slots[slot], self.slot_of[found], self.values[found] = found, slot, value
            self.ranks[line, i] = self.slots[slot]
        return found

    def rank(self, line: int, levels: Any, start: int) -> int:
        """Put a line's distinct values and NaN in `levels`, and count the former; or give -1."""
        found = self.number(line)
        for k in range(1, max(found, -found) + 1):
            self.slots[self.slot_of[k]], self.order[k] = 0, k
        if found < 0:
            return -1
        _arithmetic.quicksort(self.values, self.order, 1, found)
        for k in range(found):
            levels[start + k], self.place[self.order[k + 1]] = self.values[self.order[k + 1]], k
        levels[start + found], self.place[0] = NAN, found
        for i in range(self.cells.shape[1]):
            self.ranks[line, i] = self.place[self.ranks[line, i]]
        return found

    def rank_each(self, lines: Any, spans: Any, offsets: Any) -> Any:
        """Fill the `spans` and `offsets` of some lines, and give their levels."""
        result = np.empty(lines.shape[0] * (min(self.cells.shape[1], MOST) + 1))
        levels, start = result, 0
        with cython.nogil:
            for k in range(lines.shape[0]):
                spans[lines[k]], offsets[lines[k]] = self.rank(lines[k], levels, start), start
                start += spans[lines[k]] + 1
        return result[:start]
