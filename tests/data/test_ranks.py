"""Ranks by hashing and by sorting, against NumPy's."""

import numpy as np
import pytest

from wekalike.data.arrays import sorted_distinct
from wekalike.data.ranks import Ranks, ranked_values


@pytest.mark.parametrize("rows", [0, 1, 500, 20_000])
def test_ranks_are_those_of_numpy_however_often_values_repeat(rows):
    random = np.random.default_rng(rows)
    # The kernel keeps the first lines, and gives up early or late on the others.
    cells = np.array([random.integers(-size, size, rows) / 8 for size in (1, 300, 1500, 10**9)])
    cells[2].sort()
    cells[:, 3::7], cells[:, 5::90] = np.nan, np.inf
    found = Ranks.of(cells, np.arange(len(cells)))
    for line, ranks, span, start in zip(cells, *found[:3], strict=True):
        levels, places = np.unique(line, return_inverse=True)
        np.testing.assert_array_equal(sorted_distinct(line), levels)
        np.testing.assert_array_equal(ranks, places)
        wanted = [*levels[~np.isnan(levels)], np.nan]
        np.testing.assert_array_equal(found.levels[start : start + span + 1], wanted)


@pytest.mark.parametrize("others", [3, 3000])
@pytest.mark.parametrize("first", [0.0, -0.0])
def test_the_first_zero_stands_for_both_signs(first, others):
    levels, ranks = ranked_values(np.array([*range(1, others), first, *[-first] * 40]))
    assert np.signbit(levels[0]) == np.signbit(first)
    assert ranks[others - 1 :].tolist() == [0] * 41
