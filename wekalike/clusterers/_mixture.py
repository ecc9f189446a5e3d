# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The loops of EM, and of k-means for it and for sparse rows. No value may be missing.

`columns` has a row for each attribute, so that the compiler can work on several rows of the data
at once, each in Java's order. Attribute j has the labels `starts[j]` up to `starts[j + 1]` of
any table of labels, and none if it is numeric. `labelled` lists the attributes that have some.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

# The rows that are worked on together: few enough to stay in the processor's first cache.
BLOCK = 512
INFINITY = float("inf")


def add_log_densities(
    columns: NDArray[np.float64],
    starts: NDArray[np.intp],
    log_shares: NDArray[np.float64],
    means: NDArray[np.float64],
    deviations: NDArray[np.float64],
    log_deviations: NDArray[np.float64],
    constant: float,
    scores: NDArray[np.float64],
) -> None:
    """Add to `scores`, of shape (clusters, rows), the log density of each attribute in turn."""
    count = columns.shape[1]
    with cython.nogil:
        for block in range((count + BLOCK - 1) // BLOCK):
            first, end = block * BLOCK, min(count, (block + 1) * BLOCK)
            for k in range(scores.shape[0]):
                for j in range(columns.shape[0]):
                    start, labels = starts[j], starts[j + 1] - starts[j]
                    if labels:
                        for i in range(first, end):
                            if 0 <= columns[j, i] < labels:
                                label = int(columns[j, i])
                                scores[k, i] += log_shares[k, start + label]
                        continue
                    mean, log_sd = means[k, j], log_deviations[k, j]
                    spread = 2 * deviations[k, j] * deviations[k, j]
                    for i in range(first, end):
                        gap = columns[j, i] - mean
                        scores[k, i] += -(gap * gap / spread) - constant - log_sd


def add_rows(
    rows: NDArray[np.float64],
    weights: NDArray[np.float64],
    memberships: NDArray[np.float64],
    starts: NDArray[np.intp],
    labelled: NDArray[np.intp],
    counts: NDArray[np.float64],
    totals: NDArray[np.float64],
    sums: NDArray[np.float64],
    squares: NDArray[np.float64],
) -> None:
    """Add the rows in order to each cluster, by `memberships` of shape (clusters, rows).

    `totals`, `sums` and `squares` have the shape (clusters, attributes), and get the weights,
    values and squared values. `counts` gets the weight of each label.
    """
    width = rows.shape[1]
    with cython.nogil:
        for i in range(rows.shape[0]):
            weight = weights[i]
            for k in range(memberships.shape[0]):
                share = memberships[k, i]
                if share == 0:
                    continue
                for j in range(width):
                    x = rows[i, j]
                    totals[k, j] += weight * share
                    sums[k, j] += x * weight * share
                    squares[k, j] += x * x * weight * share
                for n in range(labelled.shape[0]):
                    j = labelled[n]
                    if 0 <= rows[i, j] < starts[j + 1] - starts[j]:
                        label = int(rows[i, j])
                        counts[k, starts[j] + label] += weight * share


def measure_block(
    columns: NDArray[np.float64],
    starts: NDArray[np.intp],
    centres: NDArray[np.float64],
    squares: NDArray[np.float64],
    k: int,
    first: int,
    end: int,
) -> None:
    """The squared distances of some rows from centre k; numeric attributes go four at a time."""
    for i in range(first, end):
        squares[k, i] = 0
    j = 0
    while j < columns.shape[0]:
        c0 = centres[k, j]
        if j + 4 <= columns.shape[0] and starts[j + 4] == starts[j]:
            c1, c2, c3 = centres[k, j + 1], centres[k, j + 2], centres[k, j + 3]
            for i in range(first, end):
                d0, d1 = columns[j, i] - c0, columns[j + 1, i] - c1
                d2, d3 = columns[j + 2, i] - c2, columns[j + 3, i] - c3
                squares[k, i] = squares[k, i] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3
            j += 3
        elif starts[j + 1] > starts[j]:
            for i in range(first, end):
                d0 = 0.0 if columns[j, i] == c0 else 1.0
                squares[k, i] += d0
        else:
            for i in range(first, end):
                d0 = columns[j, i] - c0
                squares[k, i] += d0 * d0
        j += 1


def add_members(
    rows: NDArray[np.float64],
    weights: NDArray[np.float64],
    order: NDArray[np.intp],
    clusters: NDArray[np.intp],
    starts: NDArray[np.intp],
    labelled: NDArray[np.intp],
    counts: NDArray[np.float64],
    sizes: NDArray[np.float64],
    sums: NDArray[np.float64],
) -> None:
    """Add each row, in `order`, to its cluster's weight, sums of values and label weights."""
    width = rows.shape[1]
    with cython.nogil:
        for place in range(order.shape[0]):
            i = order[place]
            k, weight = clusters[i], weights[i]
            sizes[k] += weight
            for j in range(width):
                sums[k, j] += weight * rows[i, j]
            for n in range(labelled.shape[0]):
                j = labelled[n]
                if 0 <= rows[i, j] < starts[j + 1] - starts[j]:
                    label = int(rows[i, j])
                    counts[k, starts[j] + label] += weight


def move_centres(
    sizes: NDArray[np.float64],
    sums: NDArray[np.float64],
    counts: NDArray[np.float64],
    starts: NDArray[np.intp],
    clusters: NDArray[np.intp],
    low: NDArray[np.float64],
    width: NDArray[np.float64],
    centres: NDArray[np.float64],
) -> int:
    """Write the scaled centre of each cluster that has rows, and return how many do."""
    kept = 0
    for k in range(sizes.shape[0]):
        member = 0
        while sizes[k] <= 0 and member < clusters.shape[0] and clusters[member] != k:
            member += 1
        if member == clusters.shape[0]:
            continue
        for j in range(sums.shape[1]):
            centre = sums[k, j] / (sizes[k] if sizes[k] > 0 else 1.0)
            if starts[j + 1] > starts[j]:
                mode = starts[j]
                for label in range(starts[j], starts[j + 1]):
                    if counts[k, label] > counts[k, mode]:
                        mode = label
                centre = mode - starts[j]
            centres[kept, j] = (centre - low[j]) / width[j]
        kept += 1
    return kept


class KMeansSteps:
    """One run of k-means. `centres` and `columns` are scaled: less `low`, and over `width`.

    A cluster is `stale` if it gained or lost a row in the last step. The others keep their sums,
    and their distances in `squares`.
    """

    def __init__(self, rows: Any, columns: Any, low: Any, width: Any, centres: Any) -> None:
        self.rows, self.weights, self.starts = rows.rows, rows.weights, rows.starts
        self.columns, self.low, self.width, self.centres = columns, low, width, centres
        self.labelled, self.count, size = rows.labelled, len(centres), len(rows.rows)
        self.squares, self.least = np.empty((self.count, size)), np.empty(size)
        self.clusters, self.previous = np.zeros(size, np.intp), np.zeros(size, np.intp)
        self.picked, self.stale = np.empty(size, np.intp), np.ones(self.count, np.intp)
        self.sizes, self.sums = np.empty(self.count), np.empty_like(centres)
        self.counts, self.summed = np.empty((self.count, rows.starts[-1])), False

    def assign(self) -> None:
        """Put each row in its first nearest cluster, with the squared distance in `least`."""
        squares, least, clusters = self.squares, self.least, self.clusters
        size = least.shape[0]
        with cython.nogil:
            for block in range((size + BLOCK - 1) // BLOCK):
                first, end = block * BLOCK, min(size, (block + 1) * BLOCK)
                for i in range(first, end):
                    least[i], clusters[i] = INFINITY, 0
                for k in range(self.count):
                    if self.stale[k]:
                        measure_block(
                            self.columns, self.starts, self.centres, squares, k, first, end
                        )
                    for i in range(first, end):
                        nearer = squares[k, i] < least[i]
                        clusters[i] += nearer * (k - clusters[i])
                        least[i] = min(least[i], squares[k, i])

    def mark_stale(self) -> bool:
        """True if any row moved."""
        moved = False
        self.stale[:] = not self.summed
        for i in range(self.clusters.shape[0]):
            if self.clusters[i] != self.previous[i]:
                self.stale[self.clusters[i]] = self.stale[self.previous[i]] = moved = True
        return moved

    def recentre(self, order: NDArray[np.intp]) -> None:
        sizes, sums, counts, clusters = self.sizes, self.sums, self.counts, self.clusters
        for k in range(sizes.shape[0]):
            if self.stale[k]:
                sizes[k] = 0
                sums[k, :] = 0
                counts[k, :] = 0
        taken = 0
        for i in range(order.shape[0]):
            self.picked[taken] = order[i]
            taken += self.stale[clusters[order[i]]]
        picked, starts = self.picked[:taken], self.starts
        add_members(
            self.rows, self.weights, picked, clusters, starts, self.labelled, counts, sizes, sums
        )
        kept = move_centres(
            sizes, sums, counts, starts, clusters, self.low, self.width, self.centres
        )
        # To drop an empty cluster renumbers the others.
        self.count, self.summed = kept, kept == self.count
        if not self.summed:
            self.stale[:] = True

    def advance(self, order: NDArray[np.intp], steps: int) -> bool:
        """Take up to so many steps, adding rows in `order`. True if no row moved in the last."""
        for _ in range(steps):
            self.previous[:] = self.clusters
            self.assign()
            moved = self.mark_stale()
            self.recentre(order)
            if not moved:
                return True
        return False


def sum_sparse(
    starts: NDArray[np.intp],
    columns: NDArray[np.intp],
    terms: NDArray[np.float64],
    usual_columns: NDArray[np.intp],
    usual_terms: NDArray[np.float64],
    sums: NDArray[np.float64],
) -> None:
    """Add up each sparse row's `terms` and, where it has none, the usual ones, in column order."""
    count = usual_columns.shape[0]
    with cython.nogil:
        for i in range(sums.shape[0]):
            total, usual = 0.0, 0
            for place in range(starts[i], starts[i + 1]):
                while usual < count and usual_columns[usual] < columns[place]:
                    total += usual_terms[usual]
                    usual += 1
                usual += usual < count and usual_columns[usual] == columns[place]
                total += terms[place]
            for place in range(usual, count):
                total += usual_terms[place]
            sums[i] = total
