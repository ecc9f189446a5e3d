"""The screened search must agree with distances worked out plainly."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.neighbours import (
    ChebyshevDistance,
    EuclideanDistance,
    ManhattanDistance,
    Metric,
    MinkowskiDistance,
    UnscaledMetric,
)

NAN = np.nan


def mixed(rows, seed, spread=1.0):
    """Coarse values, so that many distances tie, with holes and a constant column."""
    random = np.random.default_rng(seed)
    values = np.column_stack(
        [
            random.integers(0, 5, rows) * spread,
            random.normal(1e6, spread, rows).round(1),
            np.full(rows, 7.0),
            random.integers(0, 40, rows),
            random.integers(0, 2, rows),
        ]
    )
    values[random.random(values.shape) < 0.1] = NAN
    numbers = [wk.Attribute(name) for name in "abc"]
    labels = [wk.Attribute.nominal(name, map(str, range(40))) for name in "de"]
    return wk.Instances(wk.Header("mixed", (*numbers, *labels)), values)


class PlainMetric(Metric):
    inner: Metric

    def between(self, points, queries):
        return self.inner.between(points, queries)


@pytest.mark.parametrize(
    ("distance", "expected"),
    [
        (EuclideanDistance(), (0.25**2 + 0.75**2 + 1) ** 0.5),
        (ManhattanDistance(), 0.25 + 0.75 + 1),
        (ChebyshevDistance(attribute_indices="1,2"), 0.75),
        (MinkowskiDistance(order=3), (0.25**3 + 0.75**3 + 1) ** (1 / 3)),
        (ManhattanDistance(dont_normalize=True), 1 + 6 + 1),
        (ManhattanDistance(attribute_indices="b", invert_selection=True), 0.25 + 1),
    ],
)
def test_distances_by_hand(distance, expected):
    attributes = (wk.Attribute("a"), wk.Attribute("b"), wk.Attribute.nominal("c", "xy"))
    data = wk.Instances(wk.Header("t", attributes), [[0, 0, 0], [4, 8, 0], [1, 2, 0], [2, NAN, 1]])
    assert distance.build(data).between(data.values, data.values)[2, 3] == pytest.approx(expected)


@pytest.mark.parametrize(
    "distance",
    [
        EuclideanDistance(),
        EuclideanDistance(dont_normalize=True),
        ManhattanDistance(),
        ChebyshevDistance(),
        MinkowskiDistance(order=3),
        MinkowskiDistance(order=0.5),
    ],
    ids=str,
)
def test_nearest_rows_are_those_of_a_stable_sort(distance):
    data, queries = mixed(300, 1), mixed(60, 2, spread=2).values
    metric = distance.build(data)
    table = metric.between(data.values, queries)
    table[np.arange(60), np.arange(60)] = np.inf
    for searcher in (metric, PlainMetric(metric)):
        rows, distances = searcher.nearest(data.values, queries, 4, exclude=np.arange(60))
        assert rows.tolist() == table.argsort(kind="stable")[:, :4].tolist()
        assert distances.tolist() == np.sort(table)[:, :4].tolist()


def test_voters_include_ties_and_each_query_widens_the_ranges():
    data, queries = mixed(300, 3), mixed(40, 4, spread=3)
    distance = ManhattanDistance()
    (found,) = distance.build(data).search(data.values, queries.values, 3, ties=True, widen=True)
    assert len(found.rows) > 3 * 40
    for i in range(40):
        widened = distance.build(data.append(queries.take(range(i + 1))))
        (table,) = widened.between(data.values, queries.values[i : i + 1])
        expected = np.flatnonzero(table <= np.sort(table)[2])
        assert sorted(found.rows[found.queries == i]) == expected.tolist()


@pytest.mark.parametrize("size", [1e-25, 1.0, 1e25])
def test_unscaled_metric_adds_tables_and_puts_missing_numbers_last(size):
    values = mixed(100, 5).values * [size, size, 1, 1, 1]
    values[:, 4] = np.nan_to_num(values[:, 4])
    table = np.array([[0, 0.3], [0.3, 0]]) * size**2
    codes = values[:, 4].astype(int)
    squares = sum((values[:, j, None] - values[:, j]) ** 2 for j in (0, 1))
    expected = np.sqrt(squares + table[codes[:, None], codes]).argsort(kind="stable")
    metric = UnscaledMetric(np.array([0, 1, 4]), (None, None, table))
    for k in (5, 100):
        assert metric.nearest(values, values, k)[0].tolist() == expected[:, :k].tolist()


def test_too_few_rows_are_refused():
    values = np.zeros((2, 1))
    with pytest.raises(wk.DataError, match=r"2 neighbour.* among 1 row"):
        UnscaledMetric(np.array([0])).nearest(values, values, 2, exclude=np.arange(2))
