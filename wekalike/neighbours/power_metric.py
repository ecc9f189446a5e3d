"""Metrics that add up a power of each attribute's difference, and their fast search."""

import itertools
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.errors import DataError
from wekalike.neighbours import _scan
from wekalike.neighbours.metric import Metric, Neighbours, query_blocks
from wekalike.neighbours.screen import Embedding, Screen

_NUMBER, _LABEL, _TABLE, _STRICT_NUMBER = range(4)

# With fewer points or queries than these, preparing the screen costs more than it saves.
_FEWEST_POINTS, _FEWEST_QUERIES = 64, 8
# Sparse rows are searched as they are if under one cell in so many is stored.
_THIN = 8

Cells = Floats | SparseCells


def _are_few(points: Cells, queries: Cells) -> bool:
    return bool(points.shape[0] < _FEWEST_POINTS or queries.shape[0] < _FEWEST_QUERIES)


def _run(rows: Cells, run: slice) -> Cells:
    return rows.take(np.arange(run.start, run.stop)) if isinstance(rows, SparseCells) else rows[run]


class _Scanned:
    """The search of both metrics, each of which says how to scan and screen its `columns`."""

    columns: Ints

    def rules(self, points: Cells, queries: Cells) -> tuple[Any, ...]:
        """What a `Scan` takes after its points."""
        raise NotImplementedError

    def embedding(self, points: Floats, queries: Floats, widen: bool) -> Embedding:
        raise NotImplementedError

    def rows(self, data: Instances) -> Any:
        cells = data.cells
        is_thin = isinstance(cells, SparseCells) and _THIN * len(cells.values) < prod(cells.shape)
        return cells if is_thin else data.values

    def between(self, points: Cells, queries: Cells) -> Floats:
        result = np.empty((queries.shape[0], points.shape[0]))
        self._scan_of(*self._chosen(points, queries)).all_distances(result)
        return result

    def paired(self, points: Cells, queries: Cells) -> Floats:
        if points.shape[0] != queries.shape[0]:
            raise ValueError("expected one query for each point")
        result = np.empty(queries.shape[0])
        self._scan_of(*self._chosen(points, queries)).paired_distances(result)
        return result

    def search(
        self,
        points: Cells,
        queries: Cells,
        k: int,
        exclude: Ints | None = None,
        *,
        ties: bool = False,
        widen: bool = False,
        skip_identical: bool = False,
    ) -> Iterator[Neighbours]:
        # Where Weka keeps ties it compares the sums, and elsewhere their roots.
        settings = min(k, points.shape[0]), ties, not ties, widen, skip_identical
        for block, ends, rows, distances in self._scanned(points, queries, exclude, settings):
            numbers = np.repeat(np.arange(block.start, block.stop), np.diff(ends, prepend=0))
            yield Neighbours.sorting(numbers, rows[: ends[-1]], distances[: ends[-1]])

    def candidates(
        self,
        points: Cells,
        queries: Cells,
        k: int,
        skip_identical: bool = False,
        widen: bool = True,
    ) -> Iterator[tuple[Ints, Floats]]:
        settings = min(k, points.shape[0]), True, False, widen, skip_identical
        for _, ends, rows, sums in self._scanned(points, queries, None, settings, raw=True):
            for start, end in itertools.pairwise([0, *ends.tolist()]):
                yield rows[start:end], sums[start:end]

    def _scanned(
        self,
        points: Cells,
        queries: Cells,
        exclude: Ints | None,
        settings: tuple[int, bool, bool, bool, bool],
        raw: bool = False,
    ) -> Iterator[tuple[slice, Ints, Ints, Floats]]:
        """For each block of queries: where each one's finds end, in two buffers that are reused."""
        k, _, _, widen, _ = settings
        blocks = query_blocks(points.shape[0], queries.shape[0])
        if not blocks or k < 1:
            return
        points, queries = self._chosen(points, queries)
        scan = self._scan_of(points, queries)
        excluded = np.empty(queries.shape[0], np.intp)
        excluded[:] = -1 if exclude is None else exclude
        screen = self._screen(scan, points, queries, widen) if k < points.shape[0] else None
        scan.configure(*settings)
        scan.raw = raw
        # Room for every pair, should all tie. Memory that is never written costs nothing.
        room = blocks[0].stop * points.shape[0]
        rows, distances = np.empty(room, np.intp), np.empty(room)
        for block in blocks:
            bounds = screen.bounds(block) if screen else np.empty((0, 0), np.float32)
            ends = np.empty(block.stop - block.start, np.intp)
            scan.ask(_run(queries, block))
            scan.search(bounds, excluded[block], rows, distances, ends)
            yield block, ends, rows, distances

    def _chosen(self, points: Cells, queries: Cells) -> tuple[Cells, Cells]:
        """The columns that count, with the queries stored as the points are."""
        if isinstance(points, SparseCells):
            queries = queries if isinstance(queries, SparseCells) else points.from_dense(queries)
            return points.select(self.columns), queries.select(self.columns)
        queries = queries.dense() if isinstance(queries, SparseCells) else queries
        return self._columns_of(points), np.ascontiguousarray(self._columns_of(queries))

    def _columns_of(self, rows: Floats) -> Floats:
        """Usually they come first, and need no copy."""
        leads = np.array_equal(self.columns, np.arange(min(len(self.columns), rows.shape[1])))
        return np.asarray(rows, dtype=float)[:, slice(len(self.columns)) if leads else self.columns]

    def _scan_of(self, points: Cells, queries: Cells) -> _scan.Scan:
        """A scan of all the queries."""
        rules = self.rules(points, queries)
        scan = (
            _scan.SparseScan(points, *rules)
            if isinstance(points, SparseCells)
            else _scan.Scan(np.ascontiguousarray(points), *rules)
        )
        scan.ask(queries)
        return scan

    def _screen(self, scan: _scan.Scan, points: Any, queries: Any, widen: bool) -> Screen | None:
        if _are_few(points, queries):
            return None
        if isinstance(scan, _scan.SparseScan):
            scan.index(points.transposed())
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            screen = Screen(self.embedding(points, queries, widen), points, queries)
        return screen if screen.usable else None


class RangeMetric(_Scanned, Metric):
    """Weka's usual distances. Each array has one entry for each of the `columns` that count.

    Labels differ by 0 or 1, numbers are scaled by the range from `low` to `high` if `normalize`,
    and a missing value is as far away as it could be. With `widen`, each query widens
    the ranges for itself and all later queries, as in Weka.
    """

    columns: Ints
    nominal: Bools
    low: Floats
    high: Floats
    normalize: bool = True
    power: float = 2.0

    def __post_init__(self) -> None:
        if not self.columns.shape == self.nominal.shape == self.low.shape == self.high.shape:
            raise ValueError("a metric needs one range for each column")

    @classmethod
    def spanning(
        cls, data: Instances, columns: Sequence[int], normalize: bool = True, power: float = 2.0
    ) -> "RangeMetric":
        """The metric over some columns, with the ranges that they have in `data`."""
        chosen = np.array(columns, dtype=np.intp)
        nominal = np.array([data.attributes[j].is_nominal for j in columns], dtype=bool)
        if isinstance(data.cells, SparseCells):
            low, high = data.cells.extremes()
        else:
            low = np.fmin.reduce(data.cells, axis=0, initial=np.inf)
            high = np.fmax.reduce(data.cells, axis=0, initial=-np.inf)
        return cls(chosen, nominal, low[chosen], high[chosen], normalize, power)

    def root(self, keys: Floats) -> Floats:
        return keys if self.power == np.inf else keys ** (1 / self.power)

    def between(self, points: Cells, queries: Cells) -> Floats:
        if isinstance(points, SparseCells) or isinstance(queries, SparseCells):
            return super().between(points, queries)
        if self.power != 2 or _are_few(points, queries):
            return super().between(points, queries)
        scaled = self.scaled(points), self.scaled(queries)
        if not all(np.isfinite(each).all() for each in scaled):
            return super().between(points, queries)
        result, columns = np.zeros((len(queries), len(points))), np.ascontiguousarray(scaled[0].T)
        _scan.euclidean_table(columns, self._kinds(), scaled[1], result)
        return result

    def scaled(self, rows: Floats) -> Floats:
        """The columns that count, with numbers as they are compared."""
        with np.errstate(all="ignore"):
            low, width = self.scales()
            return np.asarray((self._columns_of(rows) - low) / width, order="C")

    def scales(self) -> tuple[Floats, Floats]:
        """What `scaled` subtracts from each of the columns, and what it divides by."""
        plain, varies = self.nominal | (not self.normalize), self.high > self.low
        width = np.where(plain, 1, np.where(varies, self.high - self.low, np.inf))
        return np.where(plain | ~varies, 0, self.low), width

    def _kinds(self) -> Ints:
        return np.where(self.nominal, _LABEL, _NUMBER).astype(np.intp)

    def rules(self, points: Cells, queries: Cells) -> tuple[Any, ...]:
        kinds = self._kinds()
        low, high = self.low.astype(float), self.high.astype(float)
        return kinds, low, high, low, kinds, kinds, self.normalize, self.power

    def embedding(self, points: Floats, queries: Floats, widen: bool) -> Embedding:
        numbers = ~self.nominal
        low, high = self.low[numbers], self.high[numbers]
        known = low <= high
        centre, half = np.where(known, (low + high) / 2, 0), np.where(known, (high - low) / 2, 0)
        if widen:
            # Distances only shrink as ranges grow, so the last ranges give a bound for all.
            low = np.fmin(low, np.fmin.reduce(queries[:, numbers], axis=0))
            high = np.fmax(high, np.fmax.reduce(queries[:, numbers], axis=0))
        scale = known.astype(float)
        if self.normalize:
            scale = np.divide(scale, high - low, out=np.zeros(len(low)), where=high > low)
        # In a column with no range, a missing number is 1 from any cell, even a missing one.
        penalty = np.where((low > high) & self.normalize, 0.5, (half * scale) ** 2)
        return Embedding(numbers, self.nominal, centre, scale, penalty)


class UnscaledMetric(_Scanned, Metric):
    """Euclidean distance over `columns` as they are, as SMOTE measures it.

    A missing number makes the distance infinite. `tables` is empty or has an entry for each of
    the columns: None for a number, or for labels what each pair adds to the sum of squares.
    Labels must not be missing.
    """

    columns: Ints
    tables: tuple[Floats | None, ...] = ()

    def root(self, keys: Floats) -> Floats:
        return np.sqrt(keys)

    def rules(self, points: Cells, queries: Cells) -> tuple[Any, ...]:
        given = self.tables or (None,) * len(self.columns)
        tables = [np.empty((0, 0)) if table is None else table for table in given]
        sizes = np.array([len(table) for table in tables], dtype=np.intp)
        cells = np.concatenate([np.empty(0), *(table.ravel() for table in tables)])
        if len(sizes) != len(self.columns) or len(cells) != (sizes**2).sum():
            raise DataError("A metric needs None or a square table for each column.")
        for rows in (points, queries):
            if isinstance(rows, SparseCells):
                codes, labels = rows.values, sizes[rows.columns]
            else:
                codes, labels = rows[:, sizes > 0], sizes[sizes > 0]
            if not ((labels == 0) | ((codes >= 0) & (codes <= labels - 1))).all():
                raise DataError("A label is missing, or lies outside its table of distances.")
        kinds = np.where(sizes > 0, _TABLE, _STRICT_NUMBER).astype(np.intp)
        starts, unused = np.cumsum(sizes**2) - sizes**2, np.zeros(len(sizes))
        return kinds, unused, unused, cells, starts, sizes, False, 2.0

    def embedding(self, points: Floats, queries: Floats, widen: bool) -> Embedding:
        numbers = np.array([table is None for table in self.tables] or [True] * len(self.columns))
        numbers = numbers.astype(bool)
        centre = np.nan_to_num(points[:, numbers]).mean(axis=0)
        ones = np.ones(len(centre))
        return Embedding(numbers, np.zeros_like(numbers), centre, ones, 0 * ones)
