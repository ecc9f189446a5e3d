# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The best binary split of a node by the Gini index.

Rounding decides ties, and Weka's way of adding up takes a pass over the rows for each candidate.
So each is first estimated from class totals, and only those near the best are added up exactly.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
MARGIN = 1e-9
LEFT, RIGHT, UNKNOWN, WHOLE = 0, 1, 2, 3


class GiniSplitter:
    """A node is given as a list of its rows for each input, sorted and with unknown values last.

    `heuristic(input, labels present)` orders the labels when there are more than `most_in_full`.
    """

    def __init__(self, data: Any, most_in_full: int, heuristic: Callable[..., Any]) -> None:
        inputs, self.classes = data.without_class(), data.header.num_classes
        self.values, self.labels = inputs.values.T, data.class_codes
        self.spans = np.array(
            [len(a.labels) if a.is_nominal else -1 for a in inputs.attributes], np.intp
        )
        self.class_place, self.original = data.header.class_column, data.weights
        self.most_in_full, self.heuristic = most_in_full, heuristic
        span = int(np.max(self.spans, initial=0)) + 1
        self.weights, self.side = np.empty(len(data)), np.empty(len(data), np.uint8)
        self.sums, self.trial = np.zeros((4, self.classes)), np.zeros((2, self.classes))
        self.table, self.shares = np.zeros((2, self.classes)), np.zeros(2)
        self.parent, self.chosen_count = np.zeros(self.classes), 0
        self.by_label, self.originals = np.zeros((span, self.classes)), np.zeros((span, 2))
        self.keys, self.in_left = np.zeros(span), np.zeros(span, np.uint8)
        self.present, self.chosen = np.zeros((2, span), np.intp)

    def choose(self, lists: NDArray[np.int32], weights: NDArray[np.float64]) -> None:
        """Find the best split. `weights` are those of the rows of the first list."""
        self.lists, self.count, self.gain, self.attribute = lists, lists.shape[1], -INFINITY, -1
        with cython.nogil:
            for i in range(self.count):
                self.weights[lists[0, i]] = weights[i]
            for a in range(lists.shape[0] + 1):
                # Weka lets the class compete, with a gain of 0.
                if a == self.class_place and self.gain < 0:
                    self.gain, self.attribute = 0.0, -1
                if a < lists.shape[0]:
                    self.consider(a)

    def consider(self, a: int) -> int:
        self.add_up(a)
        if self.spans[a] < 0:
            most = self.try_cuts(a, INFINITY)
            if most > self.gain - MARGIN:
                self.try_cuts(a, most - MARGIN)
            return 0
        self.list_labels(a)
        if self.found < 2 and self.gain < 0:
            self.gain, self.attribute = 0.0, a
        most = self.try_sets(a, INFINITY)
        if most > self.gain - MARGIN:
            self.try_sets(a, most - MARGIN)
        return 0

    def add_up(self, a: int) -> None:
        """Count the known rows, and weigh the classes of the unknown ones and of all."""
        self.known = self.count
        for c in range(self.classes):
            self.sums[UNKNOWN, c], self.sums[WHOLE, c] = 0.0, 0.0
        while self.known:
            row = self.lists[a, self.known - 1]
            if self.values[a, row] == self.values[a, row]:
                break
            self.sums[UNKNOWN, self.labels[row]] += self.weights[row]
            self.known -= 1
        for i in range(self.known):
            self.sums[WHOLE, self.labels[self.lists[a, i]]] += self.weights[self.lists[a, i]]

    def start_sweep(self) -> None:
        for c in range(self.classes):
            self.sums[LEFT, c], self.sums[RIGHT, c] = 0.0, self.sums[WHOLE, c]

    def try_cuts(self, a: int, floor: float) -> float:
        """Offer the cuts whose estimate reaches `floor`, and return the best estimate."""
        most = -INFINITY
        self.start_sweep()
        for i in range(self.known - 1):
            row = self.lists[a, i]
            self.sums[LEFT, self.labels[row]] += self.weights[row]
            self.sums[RIGHT, self.labels[row]] -= self.weights[row]
            low, high = self.values[a, row], self.values[a, self.lists[a, i + 1]]
            if low < high:
                estimate = self.estimate()
                most = max(most, estimate)
                if estimate >= floor and self.offer(a):
                    self.cut = (low + high) / 2 if (low + high) / 2 > low else high
        return most

    def list_labels(self, a: int) -> int:
        """Weigh each label's classes, and list the labels that occur in the order to try them."""
        self.found = 0
        for i in range(self.known):
            row = self.lists[a, i]
            label = int(self.values[a, row])
            if not self.in_left[label]:
                self.in_left[label], self.present[self.found] = 1, label
                self.found += 1
                self.keys[label], self.originals[label, 0], self.originals[label, 1] = label, 0, 0
                for c in range(self.classes):
                    self.by_label[label, c] = 0.0
            self.by_label[label, self.labels[row]] += self.weights[row]
            self.originals[label, min(self.labels[row], 1)] += self.original[row]
        for k in range(self.found):
            self.in_left[self.present[k]] = 0
        if self.classes == 2:
            self.order_by_share()
            return 0
        _arithmetic.quicksort(self.keys, self.present, 0, self.found - 1)
        return self.order_by_heuristic(a) if self.found > self.most_in_full else 0

    def order_by_share(self) -> None:
        """By rising share of the first class, and equal shares in declared order."""
        for k in range(self.found):
            label = self.present[k]
            total = self.originals[label, 0] + self.originals[label, 1]
            self.keys[label] = self.originals[label, 0] / total if total > 0 else 0.0
        _arithmetic.quicksort(self.keys, self.present, 0, self.found - 1)
        start = 0
        while start < self.found:
            share, end = self.keys[self.present[start]], start
            while end < self.found and (end == start or self.keys[self.present[end]] == share):
                self.keys[self.present[end]] = self.present[end]
                end += 1
            _arithmetic.quicksort(self.keys, self.present, start, end - 1)
            start = end

    def order_by_heuristic(self, a: int) -> int:
        present = np.asarray(self.present)[: self.found]
        present[:] = self.heuristic(a, tuple(present.tolist()))
        return 0

    def try_sets(self, a: int, floor: float) -> float:
        """Like `try_cuts`, for all subsets of the labels, or for the prefixes of their order."""
        most, one = -INFINITY, 1
        in_full = self.classes != 2 and self.found <= self.most_in_full
        self.start_sweep()
        for number in range(one << self.found >> 1 if in_full else self.found - 1):
            if in_full:
                self.start_sweep()
                for k in range(self.found):
                    self.place(self.present[self.found - 1 - k], number >> k & 1)
            else:
                self.place(self.present[number], 1)
            estimate = self.estimate()
            most = max(most, estimate)
            if estimate >= floor:
                self.offer_set(a, in_full)
        for k in range(self.found):
            self.in_left[self.present[k]] = 0
        return most

    def place(self, label: int, left: int) -> None:
        self.in_left[label] = left
        for c in range(self.classes if left else 0):
            self.sums[LEFT, c] += self.by_label[label, c]
            self.sums[RIGHT, c] -= self.by_label[label, c]

    def offer_set(self, a: int, backwards: bool) -> None:
        for c in range(self.classes):
            self.sums[LEFT, c], self.sums[RIGHT, c] = 0.0, 0.0
        for i in range(self.known):
            row = self.lists[a, i]
            label = int(self.values[a, row])
            self.sums[1 - self.in_left[label], self.labels[row]] += self.weights[row]
        if self.offer(a):
            self.chosen_count = 0
            for k in range(self.found):
                label = self.present[self.found - 1 - k if backwards else k]
                self.chosen[self.chosen_count] = label
                self.chosen_count += self.in_left[label]

    def share_of(self, side: int) -> float:
        left, right = 0.0, 0.0
        for c in range(self.classes):
            left += self.sums[LEFT, c]
            right += self.sums[RIGHT, c]
        return (right if side else left) / (left + right) if left + right != 0 else 0.5

    def estimate(self) -> float:
        """The gain, but for rounding."""
        share = self.share_of(LEFT)
        left, right, left_squares, right_squares, squares = 0.0, 0.0, 0.0, 0.0, 0.0
        for c in range(self.classes):
            x = self.sums[LEFT, c] + share * self.sums[UNKNOWN, c]
            y = self.sums[RIGHT, c] + (1 - share) * self.sums[UNKNOWN, c]
            left, left_squares = left + x, left_squares + x * x
            right, right_squares = right + y, right_squares + y * y
            squares += (x + y) * (x + y)
        if left <= 0 or right <= 0:
            return 0.0
        total = left + right
        return (left_squares / left + right_squares / right - squares / total) / total

    def offer(self, a: int) -> bool:
        """Work out the gain of the two sides in `sums` as Weka does, and keep them if they lead."""
        left, right = self.share_of(LEFT), self.share_of(RIGHT)
        for c in range(self.classes):
            self.trial[LEFT, c], self.trial[RIGHT, c] = self.sums[LEFT, c], self.sums[RIGHT, c]
            self.parent[c] = self.sums[WHOLE, c]
        for i in range(self.known, self.count):
            row = self.lists[a, i]
            self.trial[LEFT, self.labels[row]] += left * self.weights[row]
            self.trial[RIGHT, self.labels[row]] += right * self.weights[row]
            self.parent[self.labels[row]] += self.weights[row]
        total = self.weight(self.parent)
        if total == 0:
            return False
        gain = self.gini(self.parent)
        for side in range(2):
            gain -= self.weight(self.trial[side]) / total * self.gini(self.trial[side])
        if not gain > self.gain:
            return False
        left, right = self.weight(self.trial[LEFT]), self.weight(self.trial[RIGHT])
        self.shares[LEFT], self.shares[RIGHT] = left / (left + right), right / (left + right)
        self.gain, self.attribute = gain, a
        for c in range(self.classes):
            self.table[LEFT, c], self.table[RIGHT, c] = self.trial[LEFT, c], self.trial[RIGHT, c]
        return True

    def weight(self, counts: NDArray[np.float64]) -> float:
        total = 0.0
        for c in range(self.classes):
            total += counts[c]
        return total

    def gini(self, counts: NDArray[np.float64]) -> float:
        total, squares = self.weight(counts), 0.0
        if total == 0:
            return 0.0
        for c in range(self.classes):
            squares += (counts[c] / total) * (counts[c] / total)
        return 1 - squares

    def error(self, label: int) -> float:
        """The weight of the node's rows outside a class. Weka loses them if the class has won."""
        total = 0.0
        for i in range(self.count if self.attribute >= 0 else 0):
            row = self.lists[self.attribute, i]
            total += self.weights[row] * (self.labels[row] != label)
        return total

    def assign(self) -> tuple[int, int]:
        """Find each row's side of the chosen split, and count the rows that each side gets."""
        a, lefts, rights = self.attribute, 0, 0
        for k in range(self.chosen_count if self.spans[a] >= 0 else 0):
            self.in_left[self.chosen[k]] = 1
        for i in range(self.count):
            row = self.lists[a, i]
            value = self.values[a, row]
            if value != value:
                self.side[row] = UNKNOWN
            elif self.spans[a] < 0:
                self.side[row] = value >= self.cut
            else:
                label = int(value)
                self.side[row] = 1 - self.in_left[label]
            lefts += self.side[row] != RIGHT
            rights += self.side[row] != LEFT
        for k in range(self.chosen_count):
            self.in_left[self.chosen[k]] = 0
        return lefts, rights

    def child(self, side: int, count: int) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """The lists and the weights of the `count` rows that `assign` gave to one side."""
        # The spare place takes the writes that no row of this side follows.
        room = np.empty((self.lists.shape[0], count + 1), np.int32)
        parts = np.empty(count)
        lists, weights = room, parts
        with cython.nogil:
            for a in range(lists.shape[0]):
                place = 0
                for i in range(self.count):
                    lists[a, place] = self.lists[a, i]
                    place += self.side[self.lists[a, i]] != 1 - side
            for i in range(count):
                row = lists[0, i]
                weights[i] = self.weights[row] * (
                    self.shares[side] if self.side[row] == UNKNOWN else 1
                )
        return room[:, :count], parts

    def absent_labels(self) -> NDArray[np.intp]:
        """The labels of the chosen input that none of the node's rows has."""
        absent = np.ones(self.spans[self.attribute], np.uint8)
        flags = absent
        for i in range(self.count):
            value = self.values[self.attribute, self.lists[0, i]]
            if value == value:
                label = int(value)
                flags[label] = 0
        return absent.nonzero()[0]
