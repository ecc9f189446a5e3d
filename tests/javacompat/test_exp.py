import math

import numpy as np
import pytest

from wekalike.javacompat import _arithmetic, exp


def test_exp_rounds_as_java_does_where_the_system_does_not():
    # Math.exp of OpenJDK 17 on x86-64; glibc gives the neighbouring double for each.
    java = {
        6.545151405588882: 695.8620283743226,
        7.815454549993076: 2478.6133506735578,
        2.53668395654592: 12.637694267662189,
        -2.9289133053171756: 0.053455095962475316,
        -1.4919607799630743: 0.22493118230960657,
    }
    assert exp(list(java)).tolist() == list(java.values())


def test_exp_is_right_over_the_whole_range():
    points = np.linspace(-708, 709, 2001).tolist()
    assert exp(points).tolist() == pytest.approx([math.exp(x) for x in points], rel=3e-16, abs=0)
    assert exp([0, 710, -math.inf]).tolist() == [1, math.inf, 0]
    assert math.isnan(exp([math.nan])[0])


def test_exp_of_many_values_equals_that_of_each():
    points = np.random.default_rng(1).uniform(-800, 800, 1000)
    points[[0, 127, 128, 999]] = math.nan, -700, 700, -math.inf
    np.testing.assert_array_equal(exp(points), [_arithmetic.java_exp(x) for x in points.tolist()])
