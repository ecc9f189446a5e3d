# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Growing a tree of random slanted tests until its leaves are pure, and applying it."""

import math

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat._random import Random

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython


NAN = float("nan")


class Grower:
    """Grows a tree on `columns`, which are indexed by coordinate and row.

    A row of `nodes` is the left child, or 0 for a leaf, and the j, k and sign of a test. A point x
    goes left if x[j] + sign * x[k] is at most the node's number, and else to the node after that.
    A leaf's number is its rare share. `hits` is the weight of a rare row, and 0 for any other.
    """

    def __init__(
        self,
        columns: NDArray[np.float64],
        weights: NDArray[np.float64],
        hits: NDArray[np.float64],
        tries: int,
        random: Random,
    ) -> None:
        self.columns, self.weights, self.hits = columns, weights, hits
        self.tries, self.random = tries, random
        self.values = np.empty(len(weights))
        self.ends, self.starts = np.empty((2, 2 * len(weights)), dtype=np.intp)

    def grow(
        self,
        rows: NDArray[np.intp],
        nodes: NDArray[np.intp],
        numbers: NDArray[np.float64],
        gains: NDArray[np.float64],
    ) -> int:
        """Fill the arrays, which have room for twice the rows, and return the number of nodes."""
        self.rows, self.nodes, self.numbers = rows, nodes, numbers
        self.starts[0], self.ends[0] = 0, rows.shape[0]
        node, size = 0, 1
        with cython.nogil:
            while node < size:
                gain = self.choose_test(node)
                if gain >= 0:
                    gains[nodes[node, 1]] += gain / 2
                    gains[nodes[node, 2]] += gain / 2
                    self.split(node, size)
                    size += 2
                node += 1
        return size

    def choose_test(self, node: int) -> float:
        """Keep the best of some random tests, and return its gain; -1 if the node is a leaf."""
        start, end, width = self.starts[node], self.ends[node], self.columns.shape[0]
        weight = hits = 0.0
        for i in range(start, end):
            weight += self.weights[self.rows[i]]
            hits += self.hits[self.rows[i]]
        self.numbers[node], best, tried = hits / weight, -1.0, 0
        for _ in range(4 * self.tries + width if 0 < hits < weight else 0):
            j, k = self.random.next_int(width), self.random.next_int(width)
            sign = 2 * self.random.next_int(2) - 1
            if j == k or self.random.next_bool():
                k, sign = j, 0
            cut = self.random_cut(start, end, j, k, sign)
            if cut != cut:
                continue
            gain = self.gain(start, end, cut, weight, hits)
            if gain > best:
                best, self.numbers[node] = gain, cut
                self.nodes[node, 1], self.nodes[node, 2], self.nodes[node, 3] = j, k, sign
            tried += 1
            if tried == self.tries:
                break
        return best

    def random_cut(self, start: int, end: int, j: int, k: int, sign: float) -> float:
        """Put the rows' values in `values`, and draw a cut that parts them; NaN if none does."""
        low, high = 1e300, -1e300
        for i in range(start, end):
            value = self.columns[j, self.rows[i]] + sign * self.columns[k, self.rows[i]]
            self.values[i], low, high = value, min(low, value), max(high, value)
        cut = low + (high - low) * self.random.next_double()
        return cut if high - low > 1e-12 and cut < high else NAN

    def gain(self, start: int, end: int, cut: float, weight: float, hits: float) -> float:
        left = left_hits = 0.0
        for i in range(start, end):
            goes_left = self.values[i] <= cut
            left += goes_left * self.weights[self.rows[i]]
            left_hits += goes_left * self.hits[self.rows[i]]
        after = entropy(left, left_hits) + entropy(weight - left, hits - left_hits)
        return max(entropy(weight, hits) - after, 0.0)

    def split(self, node: int, child: int) -> None:
        j, k, sign = self.nodes[node, 1], self.nodes[node, 2], self.nodes[node, 3]
        middle: int = self.starts[node]
        for i in range(self.starts[node], self.ends[node]):
            row = self.rows[i]
            if self.columns[j, row] + sign * self.columns[k, row] <= self.numbers[node]:
                self.rows[i], self.rows[middle] = self.rows[middle], row
                middle += 1
        self.nodes[node, 0] = child
        self.starts[child], self.ends[child] = self.starts[node], middle
        self.starts[child + 1], self.ends[child + 1] = middle, self.ends[node]


def entropy(weight: float, hits: float) -> float:
    """The nats that it takes to tell which of some rows are rare."""
    # Not `data._entropy`: it rounds otherwise, and the last bit picks among equally good tests.
    if not 0 < hits < weight:
        return 0.0
    return -hits * math.log(hits / weight) - (weight - hits) * math.log((weight - hits) / weight)


def find_leaves(
    points: NDArray[np.float64],
    nodes: NDArray[np.intp],
    numbers: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    """The number of the leaf that each point reaches."""
    with cython.nogil:
        for row in range(points.shape[0]):
            node = 0
            while nodes[node, 0] != 0:
                value = points[row, nodes[node, 1]] + nodes[node, 3] * points[row, nodes[node, 2]]
                node = nodes[node, 0] + (value > numbers[node])
            out[row] = numbers[node]
