"""Storage for data that is mostly zeros, such as word counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wekalike.data.types import Floats, Ints
from wekalike.errors import DataError


@dataclass(frozen=True, eq=False)
class SparseCells:
    """Compressed rows: row i has `values[starts[i] : starts[i + 1]]` in the rising `columns`."""

    starts: Ints
    columns: Ints
    values: Floats
    width: int

    def __post_init__(self) -> None:
        for name, kind in (("starts", np.intp), ("columns", np.intp), ("values", float)):
            array = np.ascontiguousarray(getattr(self, name), dtype=kind).view()
            array.flags.writeable = False
            object.__setattr__(self, name, array)
        starts, columns = self.starts, self.columns
        if not (
            starts.ndim == columns.ndim == self.values.ndim == 1
            and len(starts) > 0
            and starts[0] == 0
            and starts[-1] == len(columns) == len(self.values)
            and (np.diff(starts) >= 0).all()
            and (len(columns) == 0 or 0 <= columns.min() <= columns.max() < self.width)
        ):
            raise DataError("The row starts, columns and values of sparse data do not agree.")

    @classmethod
    def from_dense(cls, matrix: Floats) -> "SparseCells":
        stored = np.not_equal(matrix, 0, order="C")
        columns = np.broadcast_to(np.arange(matrix.shape[1]), matrix.shape)[stored]
        starts = np.append(0, stored.sum(axis=1).cumsum())
        return cls(starts, columns, matrix[stored], matrix.shape[1])

    @classmethod
    def from_entries(
        cls, rows: Ints, columns: Ints, values: Floats, shape: Sequence[int]
    ) -> "SparseCells":
        """Build from distinct (row, column, value) entries in any order; zeros are left out."""
        order = np.argsort(rows * shape[1] + columns, kind="stable")
        order = order if values.all() else order[values[order] != 0]
        starts = np.searchsorted(rows[order], np.arange(shape[0] + 1))
        return cls(starts, columns[order], values[order], shape[1])

    @classmethod
    def abreast(cls, parts: Sequence["SparseCells"]) -> "SparseCells":
        """The columns of one or more parts that have the same rows."""
        firsts = np.cumsum([0, *(part.width for part in parts)]).tolist()
        return cls.from_entries(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.columns + j for part, j in zip(parts, firsts, strict=False)]),
            np.concatenate([part.values for part in parts]),
            (parts[0].shape[0], firsts[-1]),
        )

    @classmethod
    def stacked(cls, parts: Sequence["SparseCells"]) -> "SparseCells":
        """The rows of one or more parts that have the same columns."""
        return cls(
            np.concatenate([[0], *(np.diff(part.starts) for part in parts)]).cumsum(),
            np.concatenate([part.columns for part in parts]),
            np.concatenate([part.values for part in parts]),
            parts[0].width,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.starts) - 1, self.width

    @cached_property
    def rows(self) -> Ints:
        """The row of each stored value."""
        return np.repeat(np.arange(self.shape[0]), np.diff(self.starts))

    @cached_property
    def _by_column(self) -> tuple[Ints, Ints]:
        # NumPy sorts 16-bit numbers by radix, which is many times as fast.
        order = np.argsort(self.columns.astype(np.min_scalar_type(self.width)), kind="stable")
        return order, np.append(0, np.bincount(self.columns, minlength=self.width).cumsum())

    def transposed(self) -> "SparseCells":
        """A row for each column, which lists the rows that are not zero in it."""
        order, starts = self._by_column
        return SparseCells(starts, self.rows[order], self.values[order], self.shape[0])

    def row(self, index: int) -> tuple[Ints, Floats]:
        """The columns in which a row has a cell stored, and those cells."""
        entries = slice(self.starts[index], self.starts[index + 1])
        return self.columns[entries], self.values[entries]

    def column(self, index: int) -> Floats:
        order, starts = self._by_column
        entries = order[starts[index] : starts[index + 1]]
        result = np.zeros(self.shape[0])
        result[self.rows[entries]] = self.values[entries]
        return result

    def scanned_column(self, index: int) -> Floats:
        """`column` without its index, which costs more than it saves if few columns are read."""
        entries = np.flatnonzero(self.columns == index)
        result = np.zeros(self.shape[0])
        result[np.searchsorted(self.starts, entries, "right") - 1] = self.values[entries]
        return result

    def extremes(self) -> tuple[Floats, Floats]:
        """The least and the greatest value of each column; inf and -inf where it has none."""
        has_zero = np.bincount(self.columns, minlength=self.width) < self.shape[0]
        low, high = np.where(has_zero, 0, np.inf), np.where(has_zero, 0, -np.inf)
        np.fmin.at(low, self.columns, self.values)
        np.fmax.at(high, self.columns, self.values)
        return low, high

    def take(self, rows: Ints) -> "SparseCells":
        entries, starts = gather(self.starts, rows)
        return SparseCells(
            starts, self.columns.take(entries), self.values.take(entries), self.width
        )

    def select(self, columns: Ints) -> "SparseCells":
        # Reading many columns in their own order needs no index, and no sort.
        if 16 * len(columns) > self.width and (np.diff(columns) > 0).all():
            numbers = np.full(self.width, -1)
            numbers[columns] = np.arange(len(columns))
            return self.changed(numbers[self.columns], self.values, len(columns))
        order, column_starts = self._by_column
        places, starts = gather(column_starts, columns)
        entries = order[places]
        renumbered = np.repeat(np.arange(len(columns)), np.diff(starts))
        shape = self.shape[0], len(columns)
        return self.from_entries(self.rows[entries], renumbered, self.values[entries], shape)

    def changed(self, columns: Ints, values: Floats, width: int) -> "SparseCells":
        """Each entry with a new value and column, in the same order. Zeros and column -1 go."""
        dropped = np.flatnonzero((columns < 0) | (values == 0))
        if len(dropped):
            columns, values = np.delete(columns, dropped), np.delete(values, dropped)
        return SparseCells(self.starts - dropped.searchsorted(self.starts), columns, values, width)

    def beside(self, other: "SparseCells") -> tuple[Ints, Ints, Floats, Floats]:
        """Row by row, where either has a cell stored: the row, the column and the two values."""
        places = [each.rows * self.width + each.columns for each in (self, other)]
        either = np.sort(np.concatenate(places), kind="stable")
        either = either[np.diff(either, prepend=-1) > 0]
        ours, theirs = np.zeros((2, len(either)))
        ours[either.searchsorted(places[0])] = self.values
        theirs[either.searchsorted(places[1])] = other.values
        rows, columns = np.divmod(either, max(self.width, 1))
        return rows, columns, ours, theirs

    def with_columns(self, columns: Ints, block: Floats) -> "SparseCells":
        """These cells with the given columns replaced by those of `block`."""
        kept = ~np.isin(self.columns, columns)
        rows, places = np.nonzero(block)
        return self.from_entries(
            np.concatenate([self.rows[kept], rows]),
            np.concatenate([self.columns[kept], columns[places]]),
            np.concatenate([self.values[kept], block[rows, places]]),
            self.shape,
        )

    def dense(self) -> Floats:
        matrix = np.zeros(self.shape, order="F")
        matrix[self.rows, self.columns] = self.values
        return matrix


def narrowing_advice(cells: Floats | SparseCells) -> str:
    """What to do with sparse data that is too wide for a scheme that needs every cell."""
    if not isinstance(cells, SparseCells):
        return ""
    return (
        "Or first make fewer columns, with the filter RandomProjection -N 100, or for a nominal "
        'class with AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 500".'
    )


def rows_of(cells: Any, rows: Ints) -> Any:
    """Some rows of a matrix or of sparse cells, in the same form."""
    return cells.take(rows) if isinstance(cells, SparseCells) else cells[rows]


def side_by_side(parts: Sequence[Floats | SparseCells]) -> Floats | SparseCells:
    """The columns of all parts, which have the same rows; sparse if any part is."""
    dense = [part for part in parts if not isinstance(part, SparseCells)]
    if len(dense) == len(parts):
        return np.hstack(dense)
    return SparseCells.abreast(
        [part if isinstance(part, SparseCells) else SparseCells.from_dense(part) for part in parts]
    )


def gather(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The positions of the chosen runs, one after another, and where each run now starts."""
    lengths = np.diff(starts)[chosen]
    new_starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.intp)
    shifts = np.repeat(starts[:-1][chosen] - new_starts[:-1], lengths)
    shifts += np.arange(len(shifts))
    return shifts, new_starts
