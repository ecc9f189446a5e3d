import itertools

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from wekalike.clusterers.matching import match_classes


def matched_rows(counts, classes):
    return sum(counts[k, c] for k, c in enumerate(classes) if c is not None)


def first_best(counts):
    """Try every matching, in Weka's order."""
    choices = [[None, *np.flatnonzero(row).tolist()] for row in counts]
    valid = (
        classes
        for classes in itertools.product(*choices)
        if len(set(classes) - {None}) == len(classes) - classes.count(None)
    )
    return list(max(valid, key=lambda classes: matched_rows(counts, classes)))


def test_ties_fall_as_in_a_search_of_every_matching():
    random = np.random.default_rng(1)
    for _ in range(300):
        counts = random.integers(0, 3, random.integers(1, 5, 2))
        assert match_classes(counts) == first_best(counts), counts


@pytest.mark.parametrize("shape", [(10, 26), (26, 26), (200, 26)])
def test_large_tables_reach_scipys_optimum(shape):
    counts = np.random.default_rng(2).integers(0, 500, shape)
    best = counts[linear_sum_assignment(counts, maximize=True)].sum()
    assert matched_rows(counts, match_classes(counts)) == best
