"""Metrics that add up a power of each attribute's difference, and their fast search."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.errors import DataError
from wekalike.neighbours import _scan
from wekalike.neighbours.metric import Metric, Neighbours, query_blocks
from wekalike.neighbours.screen import Embedding, Screen

_NUMBER, _LABEL, _TABLE, _STRICT_NUMBER = range(4)

# With fewer points or queries than these, preparing the screen costs more than it saves.
_FEWEST_POINTS, _FEWEST_QUERIES = 64, 8


class _Scanned:
    """The search of both metrics, each of which says how to scan and screen its `columns`."""

    columns: Ints

    def scan(self, points: Floats, queries: Floats) -> _scan.Scan:
        raise NotImplementedError

    def embedding(self, points: Floats, queries: Floats, widen: bool) -> Embedding:
        raise NotImplementedError

    def between(self, points: Floats, queries: Floats) -> Floats:
        points, queries = self._packed(points), self._packed(queries)
        result = np.empty((len(queries), len(points)))
        self.scan(points, queries).all_distances(queries, result)
        return result

    def paired(self, points: Floats, queries: Floats) -> Floats:
        if len(points) != len(queries):
            raise ValueError("expected one query for each point")
        points, queries = self._packed(points), self._packed(queries)
        result = np.empty(len(queries))
        self.scan(points, queries).paired_distances(queries, result)
        return result

    def search(
        self,
        points: Floats,
        queries: Floats,
        k: int,
        exclude: Ints | None = None,
        *,
        ties: bool = False,
        widen: bool = False,
        skip_identical: bool = False,
    ) -> Iterator[Neighbours]:
        # Where Weka keeps ties it compares the sums, and elsewhere their roots.
        settings = min(k, len(points)), ties, not ties, widen, skip_identical
        for block, ends, rows, distances in self._scanned(points, queries, exclude, settings):
            numbers = np.repeat(np.arange(block.start, block.stop), np.diff(ends, prepend=0))
            yield Neighbours.sorting(numbers, rows[: ends[-1]], distances[: ends[-1]])

    def candidates(
        self, points: Floats, queries: Floats, k: int, skip_identical: bool = False
    ) -> Iterator[tuple[Ints, Floats]]:
        settings = min(k, len(points)), True, False, True, skip_identical
        for _, ends, rows, sums in self._scanned(points, queries, None, settings, raw=True):
            for start, end in itertools.pairwise([0, *ends.tolist()]):
                yield rows[start:end], sums[start:end]

    def _scanned(
        self,
        points: Floats,
        queries: Floats,
        exclude: Ints | None,
        settings: tuple[int, bool, bool, bool, bool],
        raw: bool = False,
    ) -> Iterator[tuple[slice, Ints, Ints, Floats]]:
        """For each block of queries: where each one's finds end, in two buffers that are reused."""
        k, _, _, widen, _ = settings
        blocks = query_blocks(len(points), len(queries))
        if not blocks or k < 1:
            return
        points, queries = self._packed(points), self._packed(queries)
        excluded = np.empty(len(queries), np.intp)
        excluded[:] = -1 if exclude is None else exclude
        scan = self.scan(points, queries)
        screen = self._screen(points, queries, widen) if k < len(points) else None
        scan.configure(*settings)
        scan.raw = raw
        # Room for every pair, should all tie. Memory that is never written costs nothing.
        room = blocks[0].stop * len(points)
        rows, distances = np.empty(room, np.intp), np.empty(room)
        for block in blocks:
            bounds = screen.bounds(block) if screen else np.empty((0, 0), np.float32)
            ends = np.empty(block.stop - block.start, np.intp)
            scan.search(queries[block], bounds, excluded[block], rows, distances, ends)
            yield block, ends, rows, distances

    def _packed(self, rows: Floats) -> Floats:
        return np.ascontiguousarray(np.asarray(rows, dtype=float)[:, self.columns])

    def _screen(self, points: Floats, queries: Floats, widen: bool) -> Screen | None:
        if len(points) < _FEWEST_POINTS or len(queries) < _FEWEST_QUERIES:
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

    def between(self, points: Floats, queries: Floats) -> Floats:
        if self.power != 2 or len(points) < _FEWEST_POINTS or len(queries) < _FEWEST_QUERIES:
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
            return np.asarray((self._packed(rows) - low) / width)

    def scales(self) -> tuple[Floats, Floats]:
        """What `scaled` subtracts from each of the columns, and what it divides by."""
        plain, varies = self.nominal | (not self.normalize), self.high > self.low
        width = np.where(plain, 1, np.where(varies, self.high - self.low, np.inf))
        return np.where(plain | ~varies, 0, self.low), width

    def _kinds(self) -> Ints:
        return np.where(self.nominal, _LABEL, _NUMBER).astype(np.intp)

    def scan(self, points: Floats, queries: Floats) -> _scan.Scan:
        kinds = self._kinds()
        low, high = self.low.astype(float), self.high.astype(float)
        return _scan.Scan(points, kinds, low, high, low, kinds, kinds, self.normalize, self.power)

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
        return Embedding(numbers, self.nominal, centre, scale, (half * scale) ** 2)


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

    def scan(self, points: Floats, queries: Floats) -> _scan.Scan:
        given = self.tables or (None,) * len(self.columns)
        tables = [np.empty((0, 0)) if table is None else table for table in given]
        sizes = np.array([len(table) for table in tables], dtype=np.intp)
        cells = np.concatenate([np.empty(0), *(table.ravel() for table in tables)])
        if len(sizes) != len(self.columns) or len(cells) != (sizes**2).sum():
            raise DataError("A metric needs None or a square table for each column.")
        for codes in (points[:, sizes > 0], queries[:, sizes > 0]):
            if not ((codes >= 0) & (codes <= sizes[sizes > 0] - 1)).all():
                raise DataError("A label is missing, or lies outside its table of distances.")
        kinds = np.where(sizes > 0, _TABLE, _STRICT_NUMBER).astype(np.intp)
        starts, unused = np.cumsum(sizes**2) - sizes**2, np.zeros(len(sizes))
        return _scan.Scan(points, kinds, unused, unused, cells, starts, sizes, False, 2.0)

    def embedding(self, points: Floats, queries: Floats, widen: bool) -> Embedding:
        numbers = np.array([table is None for table in self.tables] or [True] * len(self.columns))
        numbers = numbers.astype(bool)
        centre = np.nan_to_num(points[:, numbers]).mean(axis=0)
        ones = np.ones(len(centre))
        return Embedding(numbers, np.zeros_like(numbers), centre, ones, 0 * ones)
