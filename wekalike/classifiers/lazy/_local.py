# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""LWL's loops: the order of a row's neighbours, and a stump for each set of weights."""

import math
from typing import Any

import numpy as np

from wekalike.classifiers.trees._splitter import Splitter

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")


class Heap:
    """Lists the nearest rows as Weka does, whose heap decides the order of equally near ones."""

    def __init__(self, count: int) -> None:
        self.items, self.ties = np.empty((2, count + 1), dtype=np.intp)
        self.size = 0

    def add(self, item: int) -> None:
        place = self.size = self.size + 1
        while place > 1 and self.keys[item] > self.keys[self.items[place // 2]]:
            self.items[place] = self.items[place // 2]
            place //= 2
        self.items[place] = item

    def pop(self) -> int:
        top, item, place = self.items[1], self.items[self.size], 1
        self.size -= 1
        while 2 * place <= self.size:
            child = 2 * place
            if child < self.size:
                child += not self.keys[self.items[child]] > self.keys[self.items[child + 1]]
            if not self.keys[item] < self.keys[self.items[child]]:
                break
            self.items[place], place = self.items[child], child
        self.items[place] = item
        return top

    def nearest(self, keys: Any, k: int) -> Any:
        """The places of the k least keys, least first, and then of those that tie with the last."""
        self.keys, self.size, tied = keys, 0, 0
        with cython.nogil:
            for item in range(keys.shape[0]):
                if self.size < k:
                    self.add(item)
                elif keys[item] <= keys[self.items[1]]:
                    self.ties[tied] = item
                    if keys[item] < keys[self.items[1]]:
                        self.ties[tied] = self.pop()
                        self.add(item)
                    tied = tied + 1 if keys[self.ties[tied]] == keys[self.items[1]] else 0
            count = self.size
            while self.size:
                item = self.pop()
                self.items[self.size + 1] = item
            for item in range(tied):
                self.items[count + 1 + item] = self.ties[item]
        return np.array(self.items[1 : count + tied + 1])


class ChosenSplitter(Splitter):
    """Finds Weka's stump, given that it tests one of the `wanted` attributes.

    Earlier attributes are still sorted, since the order that they leave decides how sums round.
    """

    def want(self, wanted: Any) -> None:
        self.wanted, self.last = wanted, wanted.shape[0] - 1
        while self.last > 0 and not wanted[self.last]:
            self.last -= 1

    def start_right(self, node: int, a: int) -> int:
        return Splitter.start_right(self, node, a) if self.wanted[a] else 0

    def sort_rows(self, node: int, attribute: int) -> None:
        if attribute <= self.last:
            Splitter.sort_rows(self, node, attribute)

    def sweep(self, a: int, begin: int, end: int, branches: int, prior: float) -> float:
        return Splitter.sweep(self, a, begin, end, branches, prior) if self.wanted[a] else -INFINITY

    def best_label(self, a: int) -> float:
        return Splitter.best_label(self, a) if self.wanted[a] else -INFINITY


class StumpScreen:
    """Finds the best stump of all rows under new weights, to within rounding, without sorting.

    The sorted rows of an attribute lie in blocks. A side's impurity only grows with its rows, so
    no cut inside a block can beat the two sides of it taken without it.
    """

    def __init__(self, columns: Any, order: Any, edges: Any, firsts: Any) -> None:
        self.ranks, self.nominal, self.inputs = columns.ranks, columns.nominal, columns.inputs
        self.labels, self.targets, self.classes = columns.labels, columns.targets, columns.classes
        self.order, self.edges, self.firsts = order, edges, firsts
        self.sums, self.before, self.after = np.zeros((3, len(edges), columns.classes or 3))
        self.left, self.right = np.zeros((2, len(edges)))
        self.sides = np.zeros((2, columns.classes or 3))
        self.scores = np.full(len(columns.nominal), INFINITY)
        self.best = self.second = INFINITY

    def add(self, table: Any, side: int, row: int, weight: float) -> None:
        if self.classes:
            table[side, self.labels[row]] += weight
        else:
            table[side, 0] += weight * self.targets[row]
            table[side, 1] += weight * self.targets[row] * self.targets[row]
            table[side, 2] += weight

    def impurity(self, table: Any, side: int) -> float:
        if not self.classes:
            total = table[side, 2]
            return table[side, 1] - table[side, 0] * table[side, 0] / total if total > 0 else 0.0
        total = result = 0.0
        for c in range(self.classes):
            if table[side, c] > 0:
                total += table[side, c]
                result -= table[side, c] * math.log(table[side, c])
        return result + total * math.log(total) if total > 0 else 0.0

    def note(self, i: int, place: int, score: float) -> None:
        """A split that ends its first branch with the row at this place in the order."""
        self.scores[self.inputs[i]] = min(self.scores[self.inputs[i]], score)
        if score < self.best:
            self.second, self.best, self.input, self.place = self.best, score, i, place
        else:
            self.second = min(self.second, score)

    def tabulate(self, i: int) -> None:
        """Sum each block, and all blocks before it and from it on. The last holds the unknowns."""
        first, last, width = self.firsts[i], self.firsts[i + 1] - 2, self.sums.shape[1]
        for block in range(first, last + 1):
            for c in range(width):
                self.sums[block, c] = 0.0
            for place in range(self.edges[block], self.edges[block + 1]):
                row = self.order[i, place]
                self.add(self.sums, block, row, self.weights[row])
        for c in range(width):
            for block in range(first, last):
                self.before[block + 1, c] = self.before[block, c] + self.sums[block, c]
            for block in range(last - 1, first - 1, -1):
                self.after[block, c] = self.after[block + 1, c] + self.sums[block, c]

    def try_labels(self, i: int) -> None:
        first, last = self.firsts[i], self.firsts[i + 1] - 2
        unknown = self.impurity(self.sums, last)
        for block in range(first, first + 1 if last - first == 2 else last):
            for c in range(self.sums.shape[1]):
                self.sides[0, c] = self.before[block, c] + self.after[block + 1, c]
            score = self.impurity(self.sums, block) + self.impurity(self.sides, 0) + unknown
            self.note(i, self.edges[block + 1] - 1, score)

    def try_edges(self, i: int) -> None:
        first, last = self.firsts[i], self.firsts[i + 1] - 2
        unknown = self.impurity(self.sums, last)
        for block in range(first, last + 1):
            self.left[block] = self.impurity(self.before, block) + unknown
            self.right[block] = self.impurity(self.after, block)
            if first < block < last:
                self.note(i, self.edges[block] - 1, self.left[block] + self.right[block])

    def try_inside(self, i: int, block: int) -> None:
        a, last = self.inputs[i], self.edges[block + 1] - 1
        if self.ranks[a, self.order[i, self.edges[block]]] == self.ranks[a, self.order[i, last]]:
            return
        for c in range(self.sums.shape[1]):
            self.sides[0, c], self.sides[1, c] = self.before[block, c], self.after[block, c]
        for place in range(self.edges[block], last):
            row = self.order[i, place]
            self.add(self.sides, 0, row, self.weights[row])
            self.add(self.sides, 1, row, -self.weights[row])
            if self.ranks[a, row] < self.ranks[a, self.order[i, place + 1]]:
                score = self.impurity(self.sides, 0) + self.impurity(self.sides, 1)
                self.note(i, place, score + self.left[self.firsts[i]])

    def search(self, weights: Any, margin: float) -> None:
        """Fill `scores` for the attributes that come within `margin` of the best."""
        self.weights, self.best, self.second = weights, INFINITY, INFINITY
        with cython.nogil:
            for i in range(self.inputs.shape[0]):
                self.scores[self.inputs[i]] = INFINITY
                self.tabulate(i)
                if self.nominal[self.inputs[i]]:
                    self.try_labels(i)
                else:
                    self.try_edges(i)
            for i in range(self.inputs.shape[0]):
                end = self.firsts[i] if self.nominal[self.inputs[i]] else self.firsts[i + 1] - 2
                for block in range(self.firsts[i], end):
                    if self.left[block] + self.right[block + 1] <= self.best + margin:
                        self.try_inside(i, block)
