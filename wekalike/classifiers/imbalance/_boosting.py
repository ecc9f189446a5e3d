# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Growing one regression tree on binned inputs, best leaf first, and applying many trees."""

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

# A side with less curvature than this would get a wild value.
LEAST_HESSIAN = 1e-3


class Grower:
    """Grows trees on `bins`, which has a row for each row of the data.

    Input j has the histogram cells from `offsets[j]` to `offsets[j + 1]`; the last is for missing
    values. After `grow`, node i is a leaf if `left[i]` is 0. Otherwise a row goes to `left[i]` if
    its bin is at most `cut[i]` (equals it, for a nominal input), and else to the node after that.
    """

    def __init__(
        self,
        bins: NDArray[np.uint8],
        offsets: NDArray[np.intp],
        nominal: NDArray[np.intp],
        leaves: int,
        min_rows: int,
        ridge: float,
        nodes: NDArray[np.intp],
        value: NDArray[np.float64],
    ) -> None:
        self.bins, self.offsets, self.nominal = bins, offsets, nominal
        self.leaves, self.min_rows, self.ridge, self.value = leaves, min_rows, ridge, value
        self.left, self.feature, self.cut = nodes[0], nodes[1], nodes[2]
        self.missing_left = nodes[3]
        self.start, self.end, self.slot = np.zeros((3, 2 * leaves), dtype=np.intp)
        self.gain, self.gradient, self.hessian = np.zeros((3, 2 * leaves))
        self.rows, self.spare = np.zeros((2, len(bins)), dtype=np.intp)
        # For each leaf and cell: the sum of gradients, the sum of hessians, and the rows.
        self.cells = np.zeros((leaves, 3 * offsets[len(nominal)]))

    def grow(
        self, g: NDArray[np.float64], h: NDArray[np.float64], rate: float, raw: NDArray[np.float64]
    ) -> int:
        """Fit a tree to gradients and hessians, add it to `raw`, and return its number of nodes."""
        with cython.nogil:
            size = self.grow_nodes(g, h)
            for node in range(size):
                curvature = max(self.hessian[node] + self.ridge, LEAST_HESSIAN)
                self.value[node] = -rate * self.gradient[node] / curvature
                if self.left[node] == 0:
                    for i in range(self.start[node], self.end[node]):
                        raw[self.rows[i]] += self.value[node]
        return size

    def grow_nodes(self, g: NDArray[np.float64], h: NDArray[np.float64]) -> int:
        for i in range(self.rows.shape[0]):
            self.rows[i] = i
        self.open(0, 0, self.rows.shape[0], 0, g, h)
        self.count_cells(0, g, h)
        self.find_split(0)
        size = 1
        while size < 2 * self.leaves - 1:
            best = 0
            for node in range(size):
                if self.gain[node] > self.gain[best]:
                    best = node
            if not self.gain[best] > 0:
                break
            self.split(best, size, g, h)
            size += 2
        return size

    def open(
        self,
        node: int,
        start: int,
        end: int,
        slot: int,
        g: NDArray[np.float64],
        h: NDArray[np.float64],
    ) -> None:
        self.start[node], self.end[node], self.slot[node] = start, end, slot
        self.left[node] = self.feature[node] = self.cut[node] = self.missing_left[node] = 0
        gradient = hessian = 0.0
        for i in range(start, end):
            gradient += g[self.rows[i]]
            hessian += h[self.rows[i]]
        self.gradient[node], self.hessian[node] = gradient, hessian

    def count_cells(self, node: int, g: NDArray[np.float64], h: NDArray[np.float64]) -> None:
        cells, bins, offsets = self.cells[self.slot[node]], self.bins, self.offsets
        for cell in range(cells.shape[0]):
            cells[cell] = 0.0
        for i in range(self.start[node], self.end[node]):
            row = self.rows[i]
            gradient, hessian = g[row], h[row]
            for j in range(bins.shape[1]):
                cell = 3 * (offsets[j] + bins[row, j])
                cells[cell] += gradient
                cells[cell + 1] += hessian
                cells[cell + 2] += 1.0

    def split(self, node: int, child: int, g: NDArray[np.float64], h: NDArray[np.float64]) -> None:
        """Only the smaller child is counted; the larger gets its parent's cells less those."""
        start, end, middle = self.start[node], self.end[node], self.partition(node)
        small = child if middle - start <= end - middle else child + 1
        old, fresh = self.slot[node], (child + 1) // 2
        self.open(child, start, middle, fresh if small == child else old, g, h)
        self.open(child + 1, middle, end, old if small == child else fresh, g, h)
        self.left[node], self.gain[node] = child, 0.0
        self.count_cells(small, g, h)
        whole, part = self.cells[old], self.cells[fresh]
        for cell in range(whole.shape[0]):
            whole[cell] -= part[cell]
        self.find_split(child)
        self.find_split(child + 1)

    def partition(self, node: int) -> int:
        j, cut, others = self.feature[node], self.cut[node], 0
        middle: int = self.start[node]
        missing = self.offsets[j + 1] - self.offsets[j] - 1
        for i in range(self.start[node], self.end[node]):
            row = self.rows[i]
            place = self.bins[row, j]
            goes_left = place == cut if self.nominal[j] else place <= cut
            if place == missing:
                goes_left = self.missing_left[node] != 0
            self.rows[middle] = self.spare[others] = row
            middle += goes_left
            others += not goes_left
        for i in range(others):
            self.rows[middle + i] = self.spare[i]
        return middle

    def find_split(self, node: int) -> None:
        self.gain[node] = 0.0
        total, cells = self.end[node] - self.start[node], self.cells[self.slot[node]]
        if total < 2 * self.min_rows or self.hessian[node] < 2 * LEAST_HESSIAN:
            return
        whole = self.gradient[node] * self.gradient[node] / (self.hessian[node] + self.ridge)
        best = whole + 1e-12
        for j in range(self.bins.shape[1]):
            first, last = self.offsets[j], self.offsets[j + 1] - 1
            g = h = rows = 0.0
            for cell in range(first, last):
                if cells[3 * cell + 2] == 0:
                    continue
                if self.nominal[j]:
                    g = h = rows = 0.0
                g, h, rows = (
                    g + cells[3 * cell],
                    h + cells[3 * cell + 1],
                    rows + cells[3 * cell + 2],
                )
                score, absent = self.score(node, g, h, rows), cells[3 * last + 2]
                # Where no training row lacks the value, rows that do will follow the most.
                missing_left = absent == 0 and 2 * rows > total
                if absent > 0:
                    other = self.score(
                        node, g + cells[3 * last], h + cells[3 * last + 1], rows + absent
                    )
                    score, missing_left = max(score, other), other > score
                if score > best:
                    best, self.gain[node] = score, score - whole
                    self.feature[node], self.cut[node] = j, cell - first
                    self.missing_left[node] = missing_left

    def score(self, node: int, g: float, h: float, rows: float) -> float:
        """How much the loss falls with a left side of these sums; 0 if a side is too small."""
        other_g, other_h = self.gradient[node] - g, self.hessian[node] - h
        other_rows = self.end[node] - self.start[node] - rows
        if min(rows, other_rows) < self.min_rows or min(h, other_h) < LEAST_HESSIAN:
            return 0.0
        h, other_h = h + self.ridge, other_h + self.ridge
        return float((g * g * other_h + other_g * other_g * h) / (h * other_h))


def add_trees(
    values: NDArray[np.float64],
    roots: NDArray[np.intp],
    nodes: NDArray[np.intp],
    numbers: NDArray[np.float64],
    raw: NDArray[np.float64],
) -> None:
    """Add each tree's leaf value to `raw`, whose columns the trees take in turn.

    A row of `nodes` is the left child, the column, whether to test for equality, and whether
    missing values go left. `numbers` has the value that a node tests, or that a leaf gives.
    """
    with cython.nogil:
        for tree in range(roots.shape[0]):
            column = tree % raw.shape[1]
            for row in range(values.shape[0]):
                node = roots[tree]
                while nodes[node, 0] != 0:
                    x = values[row, nodes[node, 1]]
                    goes_left = x == numbers[node] if nodes[node, 2] else x <= numbers[node]
                    if x != x:
                        goes_left = nodes[node, 3] != 0
                    node = nodes[node, 0] + (not goes_left)
                raw[row, column] += numbers[node]
