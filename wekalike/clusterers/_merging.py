# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The loops of hierarchical clustering. A cluster is known by its lowest row."""

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")
# A queued pair is packed into one number: its two clusters, and the merges made before it.
BITS, FIELD = 20, 0xFFFFF


class Queue:
    """The binary heap of all pairs ever measured, whose shape decides Weka's ties.

    Keeping it up would cost far more than the clustering. So pairs wait in line behind the heap,
    in the same arrays, and it catches up with the merges only when there is a tie to decide.
    """

    def __init__(self, count: int) -> None:
        self.keys, self.pairs = np.empty(count * count), np.empty(count * count, np.int64)
        self.changed = np.zeros(count, np.intp)
        self.size = self.waiting = self.end = self.merges = 0
        self.ahead = 0.0

    def enter(self, key: float, low: int, high: int, merges: int) -> None:
        self.keys[self.end], self.pairs[self.end] = key, (((merges << BITS) | low) << BITS) | high
        self.end += 1

    def winner(self, merges: int) -> int:
        """The pair that Weka takes after so many merges."""
        pair = 0
        while self.merges <= merges:
            while self.waiting < self.end and self.pairs[self.waiting] >> 2 * BITS == self.merges:
                self.push(self.keys[self.waiting], self.pairs[self.waiting])
                self.waiting += 1
            pair = self.pop()
            while self.is_stale(pair):
                pair = self.pop()
            self.merges += 1
            self.changed[(pair >> BITS) & FIELD] = self.changed[pair & FIELD] = self.merges
        return pair

    def is_stale(self, pair: int) -> bool:
        latest: int = max(self.changed[(pair >> BITS) & FIELD], self.changed[pair & FIELD])
        return latest > pair >> 2 * BITS

    def push(self, key: float, pair: int) -> None:
        place = self.size
        self.size += 1
        while place > 0 and key < self.keys[(place - 1) >> 1]:
            parent = (place - 1) >> 1
            self.keys[place], self.pairs[place] = self.keys[parent], self.pairs[parent]
            place = parent
        self.keys[place], self.pairs[place] = key, pair

    def pop(self) -> int:
        self.size -= 1
        size, place, child = self.size, 0, 1
        top: int = self.pairs[0]
        key, pair = self.keys[size], self.pairs[size]
        while child < size:
            # Reading ahead brings the levels below into the processor's cache.
            self.ahead += self.keys[min(8 * child + 7, size)] + self.keys[min(8 * child + 15, size)]
            child += (child + 1 < size) & (self.keys[child + 1] < self.keys[child])
            if key <= self.keys[child]:
                break
            self.keys[place], self.pairs[place] = self.keys[child], self.pairs[child]
            place, child = child, 2 * child + 1
        self.keys[place], self.pairs[place] = key, pair
        return top


class Closest:
    """Finds the closest two clusters, by keeping each one's nearest.

    `links` is symmetric and has no NaN; it is changed in place. The first `count` entries of
    `clusters` are those that are left, rising.
    """

    def __init__(self, links: NDArray[np.float64]) -> None:
        self.links, self.count, self.merges = links, links.shape[0], 0
        self.clusters, self.nearest = np.arange(self.count), np.zeros(self.count, np.intp)
        self.least, self.queue = np.empty(self.count), Queue(self.count)
        self.start()

    def start(self) -> None:
        with cython.nogil:
            for i in range(self.count):
                self.search(i)
                for j in range(i + 1, self.count):
                    self.queue.enter(self.links[i, j], i, j, 0)

    def search(self, i: int) -> None:
        """Find the first nearest cluster of cluster `i`."""
        nearest = self.clusters[1] if self.clusters[0] == i else self.clusters[0]
        least = self.links[i, nearest]
        for place in range(self.count):
            j = self.clusters[place]
            if self.links[i, j] < least and j != i:
                nearest, least = j, self.links[i, j]
        self.nearest[i], self.least[i] = nearest, least

    def pair(self, by_queue: bool) -> tuple[int, int]:
        """The closest clusters, the lower first. Ties go to the queue, or else to the first."""
        low, reaching = self.clusters[0], 0
        with cython.nogil:
            for place in range(self.count):
                i = self.clusters[place]
                if self.least[i] < self.least[low]:
                    low, reaching = i, 0
                reaching += self.least[i] == self.least[low]
            self.search(low)
            high = self.nearest[low]
            if by_queue and reaching > 2:
                packed = self.queue.winner(self.merges)
                low, high = (packed >> BITS) & FIELD, packed & FIELD
        return low, high

    def merge(self, low: int, high: int, links: NDArray[np.float64]) -> None:
        """`links` has the distance from the merged cluster to each that is left, by its row."""
        with cython.nogil:
            self.merges += 1
            self.count -= 1
            for place in range(self.count):
                if self.clusters[place] >= high:
                    self.clusters[place] = self.clusters[place + 1]
            for place in range(self.count):
                i = self.clusters[place]
                if i == low:
                    continue
                link = links[i] if links[i] == links[i] else INFINITY
                self.links[i, low] = self.links[low, i] = link
                self.queue.enter(link, min(i, low), max(i, low), self.merges)
                if link <= self.least[i]:
                    self.nearest[i], self.least[i] = low, link
                elif self.nearest[i] == low or self.nearest[i] == high:
                    self.search(i)
            self.search(low)


def sum_pairs(
    distances: NDArray[np.float64],
    order: NDArray[np.intp],
    starts: NDArray[np.intp],
    own: int,
    within: bool,
    sums: NDArray[np.float64],
) -> None:
    """Add up, in Weka's order, the distances between cluster `own` and each other cluster.

    Cluster k has the rows `order[starts[k] : starts[k + 1]]`. With `within`, the pairs inside
    either cluster count too.
    """
    with cython.nogil:
        for k in range(sums.shape[0]):
            if k == own:
                continue
            low, high, total = min(k, own), max(k, own), 0.0
            for a in range(starts[low], starts[low + 1]):
                for b in range(a + 1, starts[low + 1] if within else 0):
                    total += distances[order[a], order[b]]
                for b in range(starts[high], starts[high + 1]):
                    total += distances[order[a], order[b]]
            for a in range(starts[high], starts[high + 1] if within else 0):
                for b in range(a + 1, starts[high + 1]):
                    total += distances[order[a], order[b]]
            sums[k] = total


def sum_joined(
    rows: NDArray[np.float64],
    order: NDArray[np.intp],
    starts: NDArray[np.intp],
    own: int,
    sums: NDArray[np.float64],
) -> None:
    """Turn each cluster's sum of `rows` into that of it joined with `own`, the lower first."""
    with cython.nogil:
        for k in range(sums.shape[0]):
            if k == own:
                continue
            high = max(k, own)
            for j in range(rows.shape[1] if k > own else 0):
                sums[k, j] = sums[own, j]
            for a in range(starts[high], starts[high + 1]):
                for j in range(rows.shape[1]):
                    sums[k, j] += rows[order[a], j]


def neighbours_to_join(
    distances: NDArray[np.float64], clusters: NDArray[np.intp], separations: NDArray[np.float64]
) -> tuple[int, int]:
    """The places in `clusters` of the first pair that is closest, less its `separations`."""
    least, low, high = INFINITY, 0, 1
    with cython.nogil:
        for a in range(clusters.shape[0]):
            for b in range(a + 1, clusters.shape[0]):
                value = distances[clusters[a], clusters[b]] - separations[a] - separations[b]
                if value < least:
                    least, low, high = value, a, b
    return low, high
