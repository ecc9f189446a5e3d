# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""A binary tree whose weakest links can be cut one by one, and the way of rows down it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython


NAN = float("nan")


class Links:
    """`tree` is a `BinaryTree`. A node becomes a leaf when its entry in `right` becomes 0."""

    def __init__(self, tree: Any) -> None:
        size = len(tree.right)
        self.right, self.attribute, self.cut = tree.right.copy(), tree.attribute, tree.cut
        self.starts, self.places, self.share = tree.starts, tree.places, tree.share
        self.outputs, self.errors = tree.outputs, tree.errors
        self.stack, self.leaves, self.left_over, self.weakest = np.zeros((4, size + 1), np.intp)
        self.scales, self.below, self.alphas = np.zeros((3, size + 1))
        self.stale = np.ones(size, np.uint8)

    def goes_left(self, node: int, value: float) -> bool:
        span = self.starts[node + 1] - self.starts[node]
        if not span:
            return value < self.cut[node]
        label = int(value)
        return 0 <= value < span and self.places[self.starts[node] + label] >= 0

    def distribution(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The output for each row. `values` are by attribute and row."""
        result = np.zeros((values.shape[1], self.outputs.shape[1]))
        totals = result
        with cython.nogil:
            for row in range(values.shape[1]):
                self.stack[0], self.scales[0], waiting = 0, 1.0, 1
                while waiting:
                    waiting -= 1
                    node, scale = self.stack[waiting], self.scales[waiting]
                    while self.right[node]:
                        value = values[self.attribute[node], row]
                        if value == value:
                            node = node + 1 if self.goes_left(node, value) else self.right[node]
                            continue
                        self.stack[waiting] = self.right[node]
                        self.scales[waiting] = scale * self.share[self.right[node]]
                        node, scale, waiting = node + 1, scale * self.share[node + 1], waiting + 1
                    for c in range(totals.shape[1]):
                        totals[row, c] += scale * self.outputs[node, c]
        return result

    def least_alpha(self, rows: int) -> float:
        """Rate the nodes that have changed, and give the least cost of a cut; NaN for a leaf."""
        self.stack[0], done, found = 0, 0, 1
        while done < found:
            node = self.stack[done]
            done += 1
            if self.stale[node] and self.right[node]:
                self.stack[found], self.stack[found + 1] = node + 1, self.right[node]
                found += 2
        for i in range(found - 1, -1, -1):
            if self.stale[self.stack[i]]:
                self.rate(self.stack[i], rows)
        return self.alphas[self.weakest[0]] if self.right[0] else NAN

    def rate(self, node: int, rows: int) -> None:
        left, right = node + 1, self.right[node]
        self.stale[node], self.left_over[node], self.weakest[node] = 0, 1, -1
        if not right:
            self.below[node], self.leaves[node] = self.errors[node], 1
            return
        self.below[node] = self.below[left] + self.below[right]
        self.leaves[node] = self.leaves[left] + self.leaves[right]
        saved = self.errors[node] - self.below[node]
        if saved <= 0:
            # As in Weka, the nodes above count this subtree until they are next rated.
            self.right[node], self.stale[node] = 0, 1
            return
        alpha = saved / rows / (self.leaves[node] - 1)
        self.alphas[node] = math.floor(alpha * 1e10 + 0.5) / 1e10
        self.stale[node] = self.stale[left] | self.stale[right]
        self.left_over[node] = self.left_over[left] + self.left_over[right]
        self.weakest[node] = self.weaker(self.weaker(node, self.weakest[left]), self.weakest[right])

    def weaker(self, first: int, second: int) -> int:
        """The node of less alpha, then that of more leaves, then the first."""
        if second < 0 or self.alphas[first] < self.alphas[second]:
            return first
        tied = self.alphas[first] == self.alphas[second]
        return first if tied and self.left_over[first] >= self.left_over[second] else second

    def cut_weakest(self) -> None:
        """Make a leaf of the node whose cost `least_alpha` has just given."""
        node, target = 0, self.weakest[0]
        while node != target:
            self.stale[node] = 1
            node = node + 1 if target < self.right[node] else self.right[node]
        self.right[node], self.stale[node] = 0, 1
