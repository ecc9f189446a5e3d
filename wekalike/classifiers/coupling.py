"""Hastie and Tibshirani's pairwise coupling: one distribution from those of pairs of classes."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from wekalike.data import Floats
from wekalike.javacompat import ordered_sum


def coupled(shares: Sequence[Floats], weights: Sequence[float], classes: int) -> Floats:
    """For each pair i < j in order, `shares` has the rows' chances of i, and `weights` its weight.

    Each row stops in its own round.
    """
    pairs, count = list(combinations(range(classes), 2)), len(shares[0])

    def wins(chances: Sequence[Floats]) -> Floats:
        totals = np.zeros((classes, len(chances[0])))
        for (i, j), weight, chance in zip(pairs, weights, chances, strict=True):
            if weight > 0:
                totals[i] += weight * chance
                totals[j] += weight * (1 - chance)
        return totals

    observed, result = wins(shares), np.full((classes, count), 1 / classes)
    moving = np.arange(count)
    with np.errstate(invalid="ignore", divide="ignore"):
        while len(moving):
            old, seen = result[:, moving], observed[:, moving]
            expected = wins([old[i] / (old[i] + old[j]) for i, j in pairs])
            new = np.where((seen == 0) | (expected == 0), 0, old * (seen / expected))
            result[:, moving] = new / ordered_sum(new, axis=0)
            moving = moving[(np.abs(new - old) > 1e-3).any(axis=0)]
    return np.where(np.isnan(result), 0.0, result).T
