# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The loops of EM, and of k-means for it and for sparse rows. No value may be missing.

`columns` has a row for each attribute, so that the compiler can work on several rows of the data
at once, each in Java's order. Attribute j has the labels `starts[j]` up to `starts[j + 1]` of
any table of labels, and none if it is numeric.
"""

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
    counts: NDArray[np.float64],
    totals: NDArray[np.float64],
    sums: NDArray[np.float64],
    squares: NDArray[np.float64],
) -> None:
    """Add the rows in order to each cluster, by `memberships` of shape (clusters, rows).

    `totals`, `sums` and `squares` have the shape (clusters, attributes), and get the weights,
    values and squared values. `counts` gets the weight of each label.
    """
    width, labelled = rows.shape[1], counts.shape[1] > 0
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
                for j in range(width if labelled else 0):
                    if 0 <= rows[i, j] < starts[j + 1] - starts[j]:
                        label = int(rows[i, j])
                        counts[k, starts[j] + label] += weight * share


def nearest_centres(
    columns: NDArray[np.float64],
    starts: NDArray[np.intp],
    centres: NDArray[np.float64],
    trial: NDArray[np.float64],
    least: NDArray[np.float64],
    clusters: NDArray[np.intp],
) -> None:
    """The first nearest centre of each row, and the squared distance. `trial` is spare room."""
    count = columns.shape[1]
    with cython.nogil:
        for block in range((count + BLOCK - 1) // BLOCK):
            first, end = block * BLOCK, min(count, (block + 1) * BLOCK)
            for i in range(first, end):
                least[i], clusters[i] = INFINITY, 0
            for k in range(centres.shape[0]):
                for i in range(first, end):
                    trial[i] = 0
                for j in range(columns.shape[0]):
                    centre = centres[k, j]
                    if starts[j + 1] > starts[j]:
                        for i in range(first, end):
                            trial[i] += 0.0 if columns[j, i] == centre else 1.0
                    else:
                        for i in range(first, end):
                            trial[i] += (columns[j, i] - centre) * (columns[j, i] - centre)
                for i in range(first, end):
                    nearer = trial[i] < least[i]
                    clusters[i] += nearer * (k - clusters[i])
                    least[i] = min(least[i], trial[i])


def add_members(
    rows: NDArray[np.float64],
    weights: NDArray[np.float64],
    order: NDArray[np.intp],
    clusters: NDArray[np.intp],
    starts: NDArray[np.intp],
    counts: NDArray[np.float64],
    sizes: NDArray[np.float64],
    sums: NDArray[np.float64],
) -> None:
    """Add each row, in `order`, to its cluster's weight, sums of values and label weights."""
    width, labelled = rows.shape[1], counts.shape[1] > 0
    with cython.nogil:
        for place in range(order.shape[0]):
            i = order[place]
            k, weight = clusters[i], weights[i]
            sizes[k] += weight
            for j in range(width):
                sums[k, j] += weight * rows[i, j]
            for j in range(width if labelled else 0):
                if 0 <= rows[i, j] < starts[j + 1] - starts[j]:
                    label = int(rows[i, j])
                    counts[k, starts[j] + label] += weight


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
