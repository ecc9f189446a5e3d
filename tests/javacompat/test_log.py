import math

import numpy as np
import pytest

from wekalike.javacompat._arithmetic import java_log


def test_log_rounds_as_java_does_where_the_system_does_not():
    # Math.log of OpenJDK 17 on x86-64; glibc gives the neighbouring double for each.
    java = {
        0.839622641509434: -0.17480272437992725,
        0.2323943661971831: -1.4593194961347804,
        0.7569444444444444: -0.2784654173468569,
        0.7171052631578947: -0.3325326386171328,
    }
    assert [java_log(x) for x in java] == list(java.values())


def test_log_is_right_over_the_whole_range():
    points = [1.0, *np.geomspace(1e-300, 1e300, 1000), *np.linspace(0.9, 1.1, 1000)]
    expected = pytest.approx([math.log(x) for x in points], rel=3e-16, abs=0)
    assert [java_log(x) for x in points] == expected
