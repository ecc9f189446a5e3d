"""Each command line in `tests/weka` prints what real Weka printed."""

from functools import cache

import pytest
from weka_cases import areas, cases, comparable, output_of, recorded, run_wekalike

CASES = [
    pytest.param(area, case, id=f"{area}-{number}-{case.split(' -')[0].rpartition('.')[2]}")
    for area in areas()
    for number, case in enumerate(cases(area), 1)
]
expected = cache(recorded)


@pytest.mark.parametrize(("area", "case"), CASES)
def test_output_is_wekas(area, case):
    ours = output_of(case, run_wekalike)
    assert comparable(case, ours) == comparable(case, expected(area)[case])
