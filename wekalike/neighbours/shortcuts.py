"""Ways to find most of the nearest rows without a search through all, for the samplers."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wekalike.data import Floats, Ints
from wekalike.neighbours.metric import Metric
from wekalike.neighbours.power_metric import RangeMetric, UnscaledMetric

_Plain = RangeMetric | UnscaledMetric
# Some queries, their nearest points and distances, and how near any other point can be.
_Finds = Iterator[tuple[Ints, Ints, Floats, Floats | float]]

# Preparing the search of one group costs about as much as this many pairs of rows.
_FEWEST_PAIRS = 50_000
# A smaller step could be lost in rounding.
_LEAST_STEP = 1e-4
# A k-d tree pays for SciPy's import only on so many pairs, and with so few columns.
_PAIRS_FOR_A_TREE, _COLUMNS_FOR_A_TREE = 20_000_000, 6


def quick_nearest(
    metric: Metric, points: Any, queries: Any, k: int, exclude: Ints | None = None
) -> tuple[Ints, Floats]:
    """What `metric.nearest` gives, but sooner on many rows with few columns, labels or flags."""
    is_plain = isinstance(points, np.ndarray) and isinstance(queries, np.ndarray)
    pairs = points.shape[0] * queries.shape[0]
    if not (is_plain and isinstance(metric, _Plain) and pairs >= 40 * _FEWEST_PAIRS):
        return metric.nearest(points, queries, k, exclude)
    own = np.full(len(queries), -1) if exclude is None else exclude
    rows, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    left = np.ones(len(queries), dtype=bool)
    shortcut = _in_tree if _suits_a_tree(metric, points, queries, k) else _in_groups
    for asked, found, lengths, reach in shortcut(metric, points, queries, k, own):
        rows[asked], distances[asked] = found, lengths
        left[asked] = ~(lengths[:, -1] < reach * (1 - 1e-9))
    if left.any():
        spared = None if exclude is None else exclude[left]
        rows[left], distances[left] = metric.nearest(points, queries[left], k, spared)
    return rows, distances


def _suits_a_tree(metric: _Plain, points: Floats, queries: Floats, k: int) -> bool:
    widths = _widths(metric)
    return bool(
        0 < len(widths) <= _COLUMNS_FOR_A_TREE
        and all(0 < width < np.inf for width in widths)
        and getattr(metric, "power", 2) == 2
        and len(points) * len(queries) >= _PAIRS_FOR_A_TREE
        and 20 * k < len(points)
        and all((abs(each[:, metric.columns] / widths) < 1e100).all() for each in (points, queries))
    )


def _in_tree(metric: _Plain, points: Floats, queries: Floats, k: int, own: Ints) -> _Finds:
    """The tree rounds and breaks ties in its own way, so it names two more, to be measured."""
    from scipy.spatial import KDTree

    ours, theirs = (each[:, metric.columns] / _widths(metric) for each in (points, queries))
    rough, found = KDTree(ours, balanced_tree=False).query(theirs, k + 2)
    lengths = np.column_stack([metric.paired(points[each], queries) for each in found.T])
    lengths[found == own[:, None]] = np.inf
    best = np.arange(len(found))[:, None], np.lexsort((found, lengths))[:, :k]
    rounding = 1e-14 * max(abs(ours).max(), abs(theirs).max(), 1)
    yield np.arange(len(found)), found[best], lengths[best], rough[:, -1] - rounding


def _in_groups(metric: _Plain, points: Floats, queries: Floats, k: int, own: Ints) -> _Finds:
    """Search among the rows with a query's labels and flags. Others are a whole step away."""
    keys, step = _keys(metric, points, queries)
    # A missing value is far from everything, so its row would only be searched twice.
    keys[len(points) :][np.isnan(queries)[:, metric.columns].any(axis=1)] = -2
    for among, asked in _groups(keys, len(points), k) if step < np.inf else ():
        places = np.searchsorted(among, own[asked]).clip(0, len(among) - 1)
        places[among[places] != own[asked]] = -1
        found, lengths = metric.nearest(points[among], queries[asked], k, places)
        yield asked, among[found], lengths, step


def _keys(metric: _Plain, points: Floats, queries: Floats) -> tuple[Ints, float]:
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


def _widths(metric: _Plain) -> list[float]:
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
