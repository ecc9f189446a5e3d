"""The clusterers' work on sparse rows that miss no value: the dense results, with no dense copy."""

import numpy as np

from wekalike.clusterers import _mixture
from wekalike.clusterers.centres import Centres, ClusterSummary
from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.data.moments import sample_variances
from wekalike.monitor import checkpoint
from wekalike.neighbours import RangeMetric


def stays_sparse(data: Instances) -> bool:
    return isinstance(data.cells, SparseCells) and not np.isnan(data.cells.values).any()


class SparseNearest:
    """Finds nearest centres under a Euclidean or Manhattan metric.

    A row's distance is that of an empty row, corrected at its few cells. As that rounds otherwise
    than Weka's sum over all attributes, close calls are added up in full.
    """

    def __init__(self, metric: RangeMetric, data: Instances) -> None:
        self.metric, cells = metric, data.sparse_cells()
        if len(metric.columns) < cells.width:
            cells = cells.select(metric.columns)
        low, width = metric.scales()
        scaled = (cells.values - low[cells.columns]) / width[cells.columns]
        self.cells = SparseCells(cells.starts, cells.columns, scaled, cells.width)
        self.empty_row = -low / width

    def of(self, centres: Floats, rooted: bool = False) -> Ints:
        """The nearest of these centres for every row; the first of equal sums, or roots."""
        cells, scaled = self.cells, self.metric.scaled(centres)
        sums, margin = np.empty((len(centres), cells.shape[0])), 0.0
        for k, centre in enumerate(scaled):
            checkpoint()
            usual, terms = self._terms(cells, centre)
            sums[k] = np.bincount(cells.rows, terms - usual[cells.columns], cells.shape[0])
            sums[k] += usual.sum()
            margin = max(margin, usual.sum())
        least = sums.min(axis=0)
        unsure = np.flatnonzero((sums <= least + 1e-9 * (margin + least)).sum(axis=0) != 1)
        close = cells.take(unsure)
        exact = np.array([self._sums(close, centre) for centre in scaled])
        sums[:, unsure] = np.sqrt(exact) if rooted and self.metric.power == 2 else exact
        return np.asarray(sums.argmin(axis=0), dtype=np.intp)

    def distances(self, point: Floats, rows: Ints) -> Floats:
        """From a point to some of the rows."""
        sums = self._sums(self.cells.take(rows), self.metric.scaled(point[None])[0])
        return np.sqrt(sums) if self.metric.power == 2 else sums

    def _terms(self, cells: SparseCells, centre: Floats) -> tuple[Floats, Floats]:
        """What each attribute adds for an empty row, and what each stored cell adds instead."""

        def powers(gaps: Floats, nominal: Bools) -> Floats:
            return np.where(
                nominal, gaps != 0, gaps * gaps if self.metric.power == 2 else abs(gaps)
            )

        nominal, columns = self.metric.nominal, cells.columns
        stored = powers(cells.values - centre[columns], nominal[columns])
        return powers(self.empty_row - centre, nominal), stored

    def _sums(self, cells: SparseCells, centre: Floats) -> Floats:
        checkpoint()
        usual, terms = self._terms(cells, centre)
        counted, sums = np.flatnonzero(usual), np.empty(cells.shape[0])
        _mixture.sum_sparse(cells.starts, cells.columns, terms, counted, usual[counted], sums)
        return sums


class SparseCentres:
    """Finds the centres of any grouping of some rows. Empty clusters are left out."""

    def __init__(self, data: Instances, medians: bool) -> None:
        self.data, self.cells, self.medians = data, data.sparse_cells(), medians
        self.weights = data.weights[self.cells.rows]
        self.nominal = np.array([a.is_nominal for a in data.attributes])
        # In a table of labels, each attribute ends with a spare place for missing values.
        sizes = [len(a.labels) + 1 for a in data.attributes if a.is_nominal]
        self.starts = np.cumsum([0, *sizes], dtype=np.intp)

    def of(self, clusters: Ints) -> Floats:
        """Shape (clusters that have rows, attributes)."""
        clusters = np.unique(clusters, return_inverse=True)[1]
        centres = self._medians(clusters) if self.medians else self._means(clusters)
        if self.nominal.any():
            counts, firsts = self.label_counts(clusters), self.starts[:-1]
            most = np.maximum.reduceat(counts, firsts, axis=1).repeat(np.diff(self.starts), axis=1)
            places = np.where(counts == most, np.arange(self.starts[-1]), self.starts[-1])
            centres[:, self.nominal] = np.minimum.reduceat(places, firsts, axis=1) - firsts
        return centres

    def summary(self, clusters: Ints) -> ClusterSummary:
        clusters = np.unique(clusters, return_inverse=True)[1]
        sizes, _, squares = self.moments(clusters)
        deviations = np.sqrt(squares / np.where(sizes > 1, sizes - 1, np.nan))
        deviations[:, self.nominal] = np.nan
        tables = iter(np.split(self.label_counts(clusters), self.starts[1:], axis=1))
        counts = tuple(next(tables) if nominal else None for nominal in self.nominal.tolist())
        return ClusterSummary(sizes[:, 0].astype(float), self.of(clusters), deviations, counts)

    def moments(self, clusters: Ints) -> tuple[Floats, Floats, Floats]:
        """Up to the last cluster that has rows: its weight, means and sums of squared gaps."""
        sizes, means = np.bincount(clusters, self.data.weights)[:, None], self._means(clusters)
        gaps = self.cells.values - means.ravel()[self._places(clusters)]
        empty = np.maximum(sizes - self._table(clusters, self.weights), 0)
        squares = self._table(clusters, gaps * gaps * self.weights) + empty * means * means
        return sizes.astype(float), means, squares

    def _places(self, clusters: Ints) -> Ints:
        """Where each stored cell counts, in a flat table of shape (clusters, attributes)."""
        return clusters[self.cells.rows] * self.cells.width + self.cells.columns

    def _table(self, clusters: Ints, amounts: Floats | Bools) -> Floats:
        shape = clusters.max() + 1, self.cells.width
        sums = np.bincount(self._places(clusters), amounts, shape[0] * shape[1])
        return sums.astype(float).reshape(shape)

    def _means(self, clusters: Ints) -> Floats:
        sizes = np.bincount(clusters, self.data.weights)[:, None]
        sums = self._table(clusters, self.cells.values * self.weights)
        return sums / np.where(sizes > 0, sizes, np.nan)

    def _medians(self, clusters: Ints) -> Floats:
        """Unweighted. In order, a column has its negative values, its zeros, and then the rest."""
        values, sizes = self.cells.values, np.bincount(clusters)[:, None]
        rising = np.append(values[np.lexsort((values, self._places(clusters)))], 0)
        stored, negative = (
            self._table(clusters, x).astype(np.intp) for x in (values * 0 + 1, values < 0)
        )
        starts, zeros = stored.cumsum().reshape(stored.shape) - stored, sizes - stored

        def ranked(rank: Ints) -> Floats:
            places = starts + np.where(rank < negative, rank, rank - zeros)
            return rising[np.where((negative <= rank) & (rank < negative + zeros), -1, places)]

        return (ranked((sizes - 1) // 2) + ranked(sizes // 2)) / 2

    def label_counts(self, clusters: Ints) -> Floats:
        """The weight of each label in each cluster, laid out by `starts`."""
        cells, sizes = self.cells, np.bincount(clusters, self.data.weights)[:, None]
        own, width = self.nominal[cells.columns], self.starts[-1]
        labels = self.starts[self.nominal.cumsum()[cells.columns[own]] - 1]
        places = clusters[cells.rows[own]] * width + labels + cells.values[own].astype(np.intp)
        counts = np.bincount(places, self.weights[own], len(sizes) * width).astype(float)
        counts = counts.reshape(len(sizes), width)
        counts[:, self.starts[:-1]] += sizes - self._table(clusters, self.weights)[:, self.nominal]
        return counts


def centre_finder(data: Instances, medians: bool = False) -> Centres | SparseCentres:
    return (SparseCentres if stays_sparse(data) else Centres)(data, medians)


def standard_deviations(data: Instances) -> Floats:
    """Of each column over all rows; NaN if its known values weigh 1 or less."""
    if not stays_sparse(data):
        return np.sqrt(sample_variances(data.values, data.weights))
    size, _, squares = SparseCentres(data, False).moments(np.zeros(len(data), np.intp))
    return np.asarray(np.sqrt(squares / np.where(size > 1, size - 1, np.nan))[0])
