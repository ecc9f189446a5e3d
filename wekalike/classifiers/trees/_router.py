# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Sending rows down a finished tree."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

BY_LABEL, AT_MOST, BELOW, EQUALS = 0, 1, 2, 3
BLOCK = 128
# With fewer rows, handing the interpreter to another thread costs more than the work.
FEW_ROWS = 500


def is_tree(branches: NDArray[np.integer], attribute: NDArray[np.integer]) -> bool:
    """Whether each node but the root is the child of one earlier node."""
    found = 1
    for node in range(branches.shape[0]):
        if node >= found or branches[node] < 0 or branches[node] == 1 or attribute[node] < 0:
            return False
        found += branches[node]
    return bool(found == branches.shape[0])


def goes_right(test: int, threshold: float, value: Any) -> bool:
    """The outcome of a two-way test, without a jump that the processor would guess wrongly."""
    tied = (test == BELOW) & (value == threshold)
    return bool((value > threshold) | tied | ((test == EQUALS) & (value < threshold)))


class Router:
    """Finds what a finished `Tree` says about rows."""

    def __init__(self, tree: Any) -> None:
        self.attribute, self.test, self.threshold = tree.attribute, tree.test, tree.threshold
        self.first, self.branches, self.share = tree.first, tree.branches, tree.share
        self.outputs, self.from_root = tree.outputs, tree.from_root
        levels = len(tree.first) // 2 + 2
        self.path, self.cursor = np.empty(levels, dtype=np.intp), np.empty(levels, dtype=np.intp)
        if not cython.compiled:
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

    def add_output(self, node: int, row: int, totals: NDArray[np.float64], place: int) -> None:
        """Add to `totals[place]` the output of a row that can descend no further than `node`."""
        if self.branches[node]:
            self.blend(node, row)
            for c in range(totals.shape[1]):
                totals[place, c] += self.sums[0, c]
        else:
            for c in range(totals.shape[1]):
                totals[place, c] += self.outputs[node, c]

    def add_blocks(self, rows: NDArray[np.intp], totals: NDArray[np.float64]) -> None:
        for i in range(rows.shape[0]):
            if i & (BLOCK - 1) == 0:
                self.descend_together(rows, i, min(BLOCK, rows.shape[0] - i))
            self.add_output(self.reached[i & (BLOCK - 1)], rows[i], totals, i)

    def add_outputs(self, cells: Any, rows: NDArray[np.intp], totals: NDArray[np.float64]) -> None:
        """Add the output for each of `rows` to `totals`, which has a row for each."""
        self.values = cells.T
        if rows.shape[0] < FEW_ROWS:
            self.add_blocks(rows, totals)
            return
        with cython.nogil:
            self.add_blocks(rows, totals)

    def add_sparse_outputs(
        self, cells: Any, rows: NDArray[np.intp], totals: NDArray[np.float64]
    ) -> None:
        """The same for `SparseCells`. Each row is laid out in turn, as the only one of `values`."""
        starts, columns, stored = cells.starts, cells.columns, cells.values
        line = np.zeros((cells.width, 1))
        self.values = line
        with cython.nogil:
            for i in range(rows.shape[0]):
                for k in range(starts[rows[i]], starts[rows[i] + 1]):
                    line[columns[k], 0] = stored[k]
                self.add_output(self.descend(0, 0), 0, totals, i)
                for k in range(starts[rows[i]], starts[rows[i] + 1]):
                    line[columns[k], 0] = 0.0
