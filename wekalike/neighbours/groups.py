"""A search that first looks among the rows which agree with a query in all labels and flags."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wekalike.data import Floats, Ints, SparseCells
from wekalike.neighbours.metric import Metric
from wekalike.neighbours.power_metric import RangeMetric, UnscaledMetric

# Preparing the search of one group costs about as much as this many pairs of rows.
_FEWEST_PAIRS = 50_000
# A smaller step could be lost in rounding.
_LEAST_STEP = 1e-4


def grouped_nearest(
    metric: Metric, points: Any, queries: Any, k: int, exclude: Ints | None = None
) -> tuple[Ints, Floats]:
    """What `metric.nearest` gives, but sooner on many rows with nominal or two-valued columns.

    Rows that differ in such a column are a whole step apart, so nearer neighbours are final.
    """
    few = points.shape[0] * queries.shape[0] < 40 * _FEWEST_PAIRS
    if (
        few
        or isinstance(points, SparseCells)
        or not isinstance(metric, RangeMetric | UnscaledMetric)
    ):
        return metric.nearest(points, queries, k, exclude)
    keys, step = _keys(metric, points, queries)
    # A missing value is far from everything, so its row would only be searched twice.
    keys[len(points) :][np.isnan(queries)[:, metric.columns].any(axis=1)] = -2
    rows, distances = np.empty((len(queries), k), np.intp), np.full((len(queries), k), np.inf)
    for among, asked in _groups(keys, len(points), k) if step < np.inf else ():
        own = None
        if exclude is not None:
            places = np.searchsorted(among, exclude[asked]).clip(0, len(among) - 1)
            own = np.where(among[places] == exclude[asked], places, -1)
        found, distances[asked] = metric.nearest(points[among], queries[asked], k, own)
        rows[asked] = among[found]
    if (left := ~(distances[:, -1] < step * (1 - 1e-9))).any():
        own = None if exclude is None else exclude[left]
        rows[left], distances[left] = metric.nearest(points, queries[left], k, own)
    return rows, distances


def _keys(
    metric: RangeMetric | UnscaledMetric, points: Floats, queries: Floats
) -> tuple[Ints, float]:
    """A hash of each point's and query's labels and flags, and how far apart unlike rows are."""
    keys, step = np.zeros(len(points) + len(queries), np.intp), np.inf
    for j, width in zip(metric.columns, _widths(metric), strict=True):
        if width == np.inf or (width and np.isnan(_gap(queries[:64, j]))):
            continue
        cells = np.concatenate([points[:, j], queries[:, j]])
        if (gap := _gap(cells) / width if width else 1.0) > _LEAST_STEP:
            codes = cells == cells[0] if width else np.fmax(cells, -1)
            keys, step = keys * 1_000_003 + codes.astype(np.intp), min(step, gap)
    return keys, step


def _widths(metric: RangeMetric | UnscaledMetric) -> list[float]:
    """What each column's differences are divided by; 0 if they are all 1, infinity if unknown."""
    if isinstance(metric, RangeMetric):
        return list(np.where(metric.nominal, 0, metric.scales()[1]))
    return [1 if each is None else np.inf for each in metric.tables or [None] * len(metric.columns)]


def _gap(cells: Floats) -> float:
    """The difference between the cells' two values; NaN if they have more."""
    low, high = float(cells.min()), float(cells.max())
    return high - low if ((cells == low) | (cells == high)).all() else np.nan


def _groups(keys: Ints, points: int, k: int) -> Iterator[tuple[Ints, Ints]]:
    """The points and the queries, in rising order, of each key that has enough of both."""
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.r_[True, keys[order[1:]] != keys[order[:-1]]])
    middles, ends = starts + np.add.reduceat(order < points, starts), np.r_[starts[1:], len(keys)]
    large = (middles - starts > k) & ((middles - starts) * (ends - middles) >= _FEWEST_PAIRS)
    for start, middle, end in zip(starts[large], middles[large], ends[large], strict=True):
        yield order[start:middle], order[middle:end] - points
