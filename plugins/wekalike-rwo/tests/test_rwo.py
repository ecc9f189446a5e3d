import pytest
from wekalike_rwo import RandomWalkOverSampler

import wekalike as wk
from wekalike.testing import check_scheme


def test_it_passes_the_battery():
    check_scheme(RandomWalkOverSampler)


def test_steps_are_as_long_as_the_standard_error():
    # The four rare rows have a deviation of 2, so their mean has a standard error of 1.
    data = wk.from_numpy([[x] for x in (8, 12, 8, 12, 0, 0, 0, 0, 0)], list("bbbbaaaaa"))
    new = RandomWalkOverSampler(copies=1000).fit(data)[1].take(range(9, 4009))
    assert new.class_counts().tolist() in ([0, 4000], [4000, 0])
    steps = new.column(0).reshape(1000, 4) - [8, 12, 8, 12]
    assert (steps.mean(), steps.std()) == pytest.approx((0, 1), abs=0.05)
