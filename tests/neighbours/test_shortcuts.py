"""The samplers' shortcuts to the nearest rows find what a full search finds."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.neighbours import UnscaledMetric
from wekalike.neighbours.shortcuts import quick_nearest


@pytest.mark.parametrize(
    "spec", ["EuclideanDistance", "EuclideanDistance -D", "ManhattanDistance", "as in SMOTE"]
)
@pytest.mark.parametrize("empty_column", [False, True])
def test_groups_change_no_neighbour(spec, empty_column):
    random = np.random.default_rng(4)
    values = random.integers(0, [2, 2, 40, 40, 9], (1500, 5)) * [1, 0.3, 0.02, 0.02, 0.1]
    values[random.random(1500) < 0.02, 0] = np.nan
    values[random.random(1500) < 0.02, 2] = np.nan
    values[:, 4] = np.nan if empty_column else values[:, 4]
    attributes = wk.Attribute.nominal("a", "xy"), *map(wk.Attribute, "bcde")
    data = wk.Instances(wk.Header("toy", attributes), values)
    metric = UnscaledMetric(np.arange(4)) if "SMOTE" in spec else wk.parse(spec).build(data)
    distances = metric.between(values, values)
    np.fill_diagonal(distances, np.nan)
    expected = np.argsort(distances, kind="stable")[:, :4]
    rows, found = quick_nearest(metric, values, values, 4, np.arange(1500))
    assert np.array_equal(rows, expected)
    assert np.array_equal(found, np.take_along_axis(distances, expected, 1))


@pytest.mark.parametrize("spec", ["EuclideanDistance", "EuclideanDistance -D"])
@pytest.mark.parametrize("digits", [1, 9])
def test_the_tree_changes_no_neighbour(spec, digits):
    values = np.random.default_rng(4).normal(100, [1, 3, 0.5], (4500, 3)).round(digits)
    data = wk.Instances(wk.Header("toy", tuple(map(wk.Attribute, "abc"))), values)
    metric, own = wk.parse(spec).build(data), np.arange(4500)
    expected = metric.nearest(values, values, 3, own)
    assert np.array_equal(quick_nearest(metric, values, values, 3, own), expected)
