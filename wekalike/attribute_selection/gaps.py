"""How far apart ReliefF finds two rows: in each attribute from 0 to 1, and in all by the sum."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.errors import warn
from wekalike.filters.attribute.columns import columns_where, extremes
from wekalike.monitor import checkpoint
from wekalike.neighbours import RangeMetric

# Dense rows are compared in blocks of about this many pairs, and sparse ones of this many rows.
_PAIRS, _SPARSE_ROWS = 1 << 21, 256
_LEAST_RANGE = 1e-6

Nearest = tuple[Ints, Floats]


def gaps_of(data: Instances) -> "Gaps":
    """The sparse search has another rule for a missing label, so such data is unpacked."""
    if not isinstance(data.cells, SparseCells):
        return _DenseGaps(data)
    unknown = set(columns_where(data, np.isnan).tolist()) - {data.header.class_index}
    is_exact = not any(data.attributes[j].is_nominal for j in unknown)
    return _SparseGaps(data) if is_exact else _DenseGaps(data)


def _written_extremes(data: Instances) -> tuple[Floats, Floats]:
    """The least and the greatest value of each column, without the zeros that rows omit."""
    low, high = extremes(data.take(~data.sparse))
    cells = data.take(data.sparse).sparse_cells()
    np.fmin.at(low, cells.columns, cells.values)
    np.fmax.at(high, cells.columns, cells.values)
    return low, high


class Gaps:
    def __init__(self, data: Instances) -> None:
        self.data, (low, high) = data, _written_extremes(data)
        self.nominal = np.array([attribute.is_nominal for attribute in data.attributes])
        if (np.array([low, high]) != extremes(data))[:, ~self.nominal].any():
            warn(
                "As in Weka, ReliefF leaves the zeros of sparse rows out of each range, so a word "
                "that is 0 or 1 gets no merit. Use SparseToNonSparse first."
            )
        self.guesses = 1 - 1 / np.array([max(len(a.labels), 1) for a in data.attributes])
        self.low = np.where(self.nominal | (low > high), 0, low)
        self.high = np.where(high - low >= _LEAST_RANGE, high, self.low)
        self.spans = np.select([self.nominal, self.high > self.low], [1, high - low], np.inf)

    def nearest(
        self, rows: Ints, groups: list[Ints], count: int
    ) -> Iterator[tuple[Ints, list[Nearest]]]:
        """Blocks of these rows, each with what `_least` finds for it in each group."""
        raise NotImplementedError

    def of_pairs(self, rows: Ints, others: Ints) -> Iterator[tuple[Ints, Ints | slice, Floats]]:
        """Runs of attributes, pairs and their gaps, pair after pair. 0 may be left out."""
        raise NotImplementedError

    def of(self, index: int, rows: Ints, others: Ints) -> Floats:
        """The gaps in one attribute."""
        column = self.scaled(index, self.data.column(index))
        return self.between(index, column[rows], column[others])

    def scaled(self, columns: Ints | int, values: Floats) -> Floats:
        return np.asarray((values - self.low[columns]) / self.spans[columns])

    def between(self, columns: Ints | int, ours: Floats, theirs: Floats) -> Floats:
        gaps, nominal = np.abs(ours - theirs), self.nominal[columns]
        if nominal.any():
            gaps = np.minimum(gaps, np.where(nominal, 1.0, np.inf))
        if np.isnan(ours).any() or np.isnan(theirs).any():
            known = np.nan_to_num(np.fmax(ours, theirs), nan=1.0)
            worst = np.where(known < 0.5, 1 - known, known)
            gaps = np.where(np.isnan(gaps), np.where(nominal, self.guesses[columns], worst), gaps)
        return np.asarray(gaps)


class _DenseGaps(Gaps):
    def __init__(self, data: Instances) -> None:
        super().__init__(data)
        self.columns = self.scaled(np.arange(len(self.low)), data.values).T.copy()

    def nearest(
        self, rows: Ints, groups: list[Ints], count: int
    ) -> Iterator[tuple[Ints, list[Nearest]]]:
        for block in np.array_split(rows, len(rows) * len(self.data) // _PAIRS + 1):
            distances = np.zeros((len(block), len(self.data)))
            for j in self.data.header.inputs:
                checkpoint()
                distances += self.between(j, self.columns[j][block, None], self.columns[j])
            distances[np.arange(len(block)), block] = np.inf
            yield block, [_least(distances.T[among], among[:, None], count) for among in groups]

    def of_pairs(self, rows: Ints, others: Ints) -> Iterator[tuple[Ints, Ints | slice, Floats]]:
        for j, column in enumerate(self.columns):
            yield np.full(len(rows), j), slice(None), self.between(j, column[rows], column[others])


class _SparseGaps(Gaps):
    def nearest(
        self, rows: Ints, groups: list[Ints], count: int
    ) -> Iterator[tuple[Ints, list[Nearest]]]:
        cells, inputs = self.data.sparse_cells(), np.array(self.data.header.inputs, np.intp)
        ranges = self.nominal[inputs], self.low[inputs], self.high[inputs]
        metric, queries = RangeMetric(inputs, *ranges, power=1.0), cells.take(rows)
        # One more is asked for, as a row may be among its own candidates.
        searches = [
            metric.candidates(cells.take(among), queries, count + 1, widen=False)
            for among in groups
        ]
        for block in np.array_split(rows, len(rows) // _SPARSE_ROWS + 1):
            checkpoint()
            pairs = zip(searches, groups, strict=True)
            yield block, [_least(*_lined_up(found, block, among), count) for found, among in pairs]

    def of_pairs(self, rows: Ints, others: Ints) -> Iterator[tuple[Ints, Ints | slice, Floats]]:
        cells = self.data.sparse_cells()
        pairs, columns, *values = cells.take(rows).beside(cells.take(others))
        yield columns, pairs, self.between(columns, *(self.scaled(columns, v) for v in values))


def _lined_up(search: Iterator[Nearest], rows: Ints, among: Ints) -> tuple[Floats, Ints]:
    """A column for each of these rows, with the distances and the numbers of its candidates."""
    found = [(among[places], sums.copy()) for places, sums in islice(search, len(rows))]
    shape = max((len(sums) for _, sums in found), default=0), len(rows)
    distances, numbers = np.full(shape, np.inf), np.zeros(shape, np.intp)
    for i, (others, sums) in enumerate(found):
        numbers[: len(sums), i] = others
        distances[: len(sums), i] = np.where(others == rows[i], np.inf, sums)
    return distances, numbers


def _least(distances: Floats, numbers: Ints, count: int) -> Nearest:
    """For each column, the `numbers` at its least distances, and those; infinite if unused.

    Ties fall as in Weka, where a nearer row displaces the first of the farthest so far.
    """
    kept = np.full((distances.shape[1], min(count, len(distances))), np.inf)
    found, worst = np.zeros(kept.shape, np.intp), np.full(len(kept), np.inf)
    for line, named in zip(distances, np.broadcast_to(numbers, distances.shape), strict=True):
        if len(nearer := np.flatnonzero(line < worst)):
            places = kept[nearer].argmax(axis=1)
            found[nearer, places], kept[nearer, places] = named[nearer], line[nearer]
            worst[nearer] = kept[nearer].max(axis=1)
    return found, kept
