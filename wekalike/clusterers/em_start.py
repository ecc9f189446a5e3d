"""Where EM starts: the best of several runs of k-means.

The runs give SimpleKMeans' clusters and errors to the last bit. They have a loop of their own as
a search for the number of clusters makes hundreds, and needs none of that scheme's options.
"""

import math
from typing import NamedTuple

import numpy as np

from wekalike.clusterers import _mixture
from wekalike.clusterers.mixture import FilledRows, Mixture
from wekalike.clusterers.starts import random_rows
from wekalike.data import Floats, Ints
from wekalike.data.arrays import renumbered
from wekalike.data.moments import sample_variances
from wekalike.javacompat import Random, log, ordered_sum
from wekalike.monitor import checkpoint

_MOST_ITERATIONS, _AT_A_TIME = 500, 20
LOG_ROOT_TWO_PI = float(log(math.sqrt(2 * math.pi)))


class Groups(NamedTuple):
    """Of each cluster: its weight, its means, and the weights of its labels."""

    sizes: Floats
    centres: Floats
    counts: Floats


def group_rows(rows: FilledRows, order: Ints, clusters: Ints, count: int) -> Groups:
    """Add the rows up in `order`. `clusters` must lie below `count`."""
    sizes, sums = np.zeros(count), np.zeros((count, len(rows.columns)))
    counts = np.zeros((count, rows.starts[-1]))
    _mixture.add_members(
        rows.rows, rows.weights, order, clusters, rows.starts, rows.labelled, counts, sizes, sums
    )
    return Groups(sizes, sums / np.where(sizes > 0, sizes, 1)[:, None], counts)


def smoothed(rows: FilledRows, counts: Floats) -> tuple[Floats, Floats]:
    """The counts with 1 added, and their total for each attribute."""
    totals = np.ones((len(counts), len(rows.sizes)))
    for j in rows.labelled.tolist():
        own = counts[:, rows.starts[j] : rows.starts[j + 1]]
        totals[:, j] = ordered_sum(np.insert(own, 0, own.shape[1], axis=1), axis=1)
    return counts + 1, totals


class _Run(NamedTuple):
    error: float
    order: Ints
    clusters: Ints


class _KMeans:
    def __init__(self, rows: FilledRows) -> None:
        self.rows = rows
        low, high = rows.columns.min(axis=1), rows.columns.max(axis=1)
        self.low = np.where(rows.nominal, 0, low)
        self.width = np.where(rows.nominal, 1, np.where(high > low, high - low, np.inf))
        self.scaled = (rows.columns - self.low[:, None]) / self.width[:, None]

    def run(self, count: int, seed: int) -> _Run:
        chosen, order = random_rows(self.rows.data, count, Random(seed))
        centres = np.ascontiguousarray(self.scaled[:, chosen].T)
        steps = _mixture.KMeansSteps(self.rows, self.scaled, self.low, self.width, centres)
        for _ in range(_MOST_ITERATIONS // _AT_A_TIME):
            checkpoint()
            if steps.advance(order, _AT_A_TIME):
                break
        clusters = np.array(steps.clusters)
        steps.assign()
        final, distances = np.asarray(steps.clusters), np.sqrt(steps.least)
        errors = np.bincount(final[order], (distances * (distances * self.rows.weights))[order])
        return _Run(ordered_sum(errors), order, clusters)


def first_mixture(rows: FilledRows, count: int, runs: int, least: float, random: Random) -> Mixture:
    """A mixture of up to `count` clusters, whose deviations are at least `least`."""
    k_means = _KMeans(rows)
    best = min((k_means.run(count, random.next_seed()) for _ in range(runs)), key=lambda r: r.error)
    used, clusters = renumbered(best.clusters, count)
    sizes, centres, counts = group_rows(rows, best.order, clusters, len(used))
    members = (best.order[clusters[best.order] == k] for k in range(len(used)))
    deviations = np.sqrt([sample_variances(rows.rows[own], rows.weights[own]) for own in members])
    # A cluster of one row has no deviation, and Weka leaves it a spike.
    deviations = np.where(np.isnan(deviations), least, deviations)
    deviations = rows.widened(deviations, deviations < least, least)
    priors = sizes / ordered_sum(sizes)
    counts, totals = smoothed(rows, counts)
    return Mixture(priors, centres, deviations, rows.starts, counts, totals, LOG_ROOT_TWO_PI)
