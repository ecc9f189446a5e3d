"""Expected values were printed by Java 17 and Weka 3.9.7, or come from scipy."""

import math

import numpy as np
import pytest
from scipy import special

from wekalike import javacompat as java
from wekalike.javacompat import Random
from wekalike.javacompat._random import ints_and_doubles


def test_random_whole_numbers():
    random = Random(42)
    assert [random.next_seed() for _ in range(3)] == [-1170105035, 234785527, -1360544799]
    random, bounds = Random(-7), (10, 16, 1000, 1, 2000000011, 2000000011, 2000000011)
    drawn = [random.next_int(bound) for bound in bounds]
    assert drawn == [2, 14, 590, 0, 1119890478, 314447087, 1829394591]


def test_random_doubles_gaussians_and_booleans():
    random = Random(1)
    assert random.doubles(2).tolist() == [0.7308781907032909, 0.41008081149220166]
    gaussians = [random.next_gaussian() for _ in range(3)]
    expected = [-1.0912278829447088, -0.6245401364066232, -1.1182832102556484]
    assert gaussians == pytest.approx(expected, rel=1e-15)
    assert [random.next_bool() for _ in range(4)] == [False, False, True, True]


@pytest.mark.parametrize(
    "text",
    ["1.0E7", "9999999.0", "0.001", "1.234E-4", "-0.0", "100.0", "1.0E21", "NaN", "-Infinity"],
)
def test_doubles_print_as_in_java(text):
    assert java.java_double(java.parse_double(text)) == text


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (2.5, 0, "3"),
        (0.125, 2, "0.13"),
        (1.005, 2, "1"),
        (-0.00001, 4, "-0"),
        (1e10, 2, "10000000000"),
        (0.1 + 0.2, 6, "0.3"),
        (-2.675, 2, "-2.67"),
    ],
)
def test_fixed_rounds_as_weka_does(value, decimals, text):
    assert java.fixed(value, decimals) == text


def test_fixed_aligns_the_decimal_point():
    assert [java.fixed(3.14159, 2, 8), java.fixed(3, 2, 8)] == ["    3.14", "    3   "]


def test_string_hash_counts_utf16_units():
    texts = ["", "weka", "5.1,3.5,1.4,0.2,Iris-setosa", "\u00e9\U0001f600"]
    assert list(map(java.string_hash, texts)) == [0, 3645604, 752962594, 1996812]


def test_quoting():
    quoted = map(java.quote, ["a b", "it's", "?", "", "{x}", "50%", "plain"])
    assert list(quoted) == ["'a b'", r"'it\'s'", "'?'", "''", "'{x}'", r"'50\%'", "plain"]


def test_sort_leaves_ties_where_weka_does():
    order = java.weka_argsort([3, 1, 2, 1, 3, math.nan, 2, 1, 3, 2, 1, 0])
    assert order.tolist() == [11, 10, 3, 1, 7, 2, 9, 6, 0, 4, 8, 5]


def test_sums_go_left_to_right():
    assert java.ordered_sum([1e16] + [1.0] * 200) == 1e16


def test_special_functions_agree_with_scipy():
    x = np.linspace(-30, 9, 400)
    np.testing.assert_allclose(java.normal_cdf(x), special.ndtr(x), rtol=1e-13)
    x = np.geomspace(1e-3, 1e9, 400)
    np.testing.assert_allclose(java.ln_gamma(x), special.gammaln(x), rtol=1e-12, atol=1e-14)


def test_ints_and_doubles_take_turns():
    random = Random(3)
    expected = [(random.next_int(5), random.doubles(2).tolist()) for _ in range(4)]
    ints, rows = ints_and_doubles(Random(3), 5, 4, 2)
    assert list(zip(ints.tolist(), rows.tolist(), strict=True)) == expected
