"""Finding the nearest centre of each row, again and again as the centres move."""

import numpy as np

from wekalike.clusterers.sparse_rows import SparseNearest, stays_sparse
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import sorted_distinct
from wekalike.neighbours import Metric, RangeMetric
from wekalike.neighbours.metric import query_blocks


class NearestCentres:
    """A matrix product settles most Euclidean distances; only close calls are measured exactly."""

    def __init__(self, metric: RangeMetric, rows: Floats) -> None:
        self.metric, self.rows = metric, rows
        self.labels = rows.T[metric.columns[metric.nominal]]
        with np.errstate(all="ignore"):
            self.numbers = self._scaled(rows)
            self.norms = (self.numbers**2).sum(axis=0)

    def of(self, centres: Floats) -> Ints:
        """The nearest of these centres for every row; the first of equals."""
        clusters = np.full(len(self.rows), -1, dtype=np.intp)
        if self.metric.power == 2:
            with np.errstate(all="ignore"):
                for block in query_blocks(len(centres), len(self.rows)):
                    clusters[block] = self._clear_winners(centres, block)
        unsure = np.flatnonzero(clusters < 0)
        # With `ties`, sums of squares are compared as in Weka, and not their rounded roots.
        for found in self.metric.search(centres, self.rows[unsure], 1, ties=True):
            first = found.take(found.ranks() == 0)
            clusters[unsure[first.queries]] = first.rows
        return clusters

    def distances(self, point: Floats, rows: Ints) -> Floats:
        """From a point to some of the rows."""
        return np.asarray(self.metric.between(self.rows[rows], point[None])[0])

    def _scaled(self, rows: Floats) -> Floats:
        """The numeric attributes as the metric scales them, one in each row."""
        metric, numeric = self.metric, ~self.metric.nominal
        low, high = metric.low[numeric, None], metric.high[numeric, None]
        width = np.where(high > low, high - low, np.inf) if metric.normalize else 1.0
        return (rows.T[metric.columns[numeric]] - low) / width

    def _clear_winners(self, centres: Floats, block: slice) -> Ints:
        """-1 where a number is missing, or two centres are too close to call."""
        numbers = self._scaled(centres)
        norms = (numbers**2).sum(axis=0)
        # The squared distance, less the row's own norm, which is the same for all centres.
        scores = (-2 * numbers.T) @ self.numbers[:, block]
        scores += norms[:, None]
        labels = centres.T[self.metric.columns[self.metric.nominal]]
        for ours, theirs in zip(labels, self.labels, strict=True):
            scores += ours[:, None] != theirs[block]
        # The margin is far wider than any rounding error, so no result can change.
        margin = 1e-9 * (len(labels) + norms.max() + self.norms[block])
        close = np.less_equal(scores, scores.min(axis=0) + margin, out=scores)
        count, number = np.array([np.ones(len(close)), np.arange(len(close))]) @ close
        return np.where(count == 1, number, -1).astype(np.intp)


def centre_search(metric: RangeMetric, data: Instances) -> NearestCentres | SparseNearest:
    return (
        SparseNearest(metric, data) if stays_sparse(data) else NearestCentres(metric, data.values)
    )


def nearest_centres(metric: Metric, centres: Floats, data: Instances) -> Ints:
    """For any metric, each row's nearest centre; the first of those at equal distances."""
    if search := _sparse_search(metric, centres, data):
        return search.of(centres, rooted=True)
    return np.concatenate([metric.nearest(centres, part.values)[0][:, 0] for part in data.blocks()])


def centre_distances(metric: Metric, centres: Floats, data: Instances) -> Floats:
    """Shape (rows, centres)."""
    if search := _sparse_search(metric, centres, data):
        return np.column_stack([search.distances(each, np.arange(len(data))) for each in centres])
    return np.concatenate([metric.between(centres, part.values) for part in data.blocks()])


def own_distances(metric: Metric, centres: Floats, data: Instances, clusters: Ints) -> Floats:
    """From each row to the centre of its cluster."""
    if not isinstance(data.cells, SparseCells):
        return metric.paired(data.values, centres[clusters])
    distances = np.empty(len(data))
    for k in sorted_distinct(clusters).tolist():
        own = clusters == k
        distances[own] = centre_distances(metric, centres[k : k + 1], data.take(own))[:, 0]
    return distances


def _sparse_search(metric: Metric, centres: Floats, data: Instances) -> SparseNearest | None:
    if not (isinstance(metric, RangeMetric) and metric.power in (1, 2) and stays_sparse(data)):
        return None
    return SparseNearest(metric, data) if len(centres) and not np.isnan(centres).any() else None
