"""Attributes as codes of labels, for the evaluators that count them in tables."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import renumbered
from wekalike.data.folded import first_alike
from wekalike.filters.attribute.supervised_discretize import SupervisedDiscretize
from wekalike.monitor import checkpoint

_DISCRETIZE = SupervisedDiscretize(use_better_encoding=True)
# Tables are counted in pieces of about this many cells.
_PIECE = 1 << 20


def label_codes(values: Floats, labels: int) -> tuple[Ints, int]:
    """Codes for only the labels that occur, and how many there are. The last is for missing."""
    codes = np.where(np.isnan(values), labels, values).astype(np.intp)
    used, places = renumbered(np.append(codes, labels), labels)
    return places[:-1], len(used)


class Coder:
    """Numbers are discretised, or with `binarize` split into zero and the rest."""

    def __init__(self, data: Instances, binarize: bool = False) -> None:
        self.known, self.binarize = data.labelled(), binarize
        self.alike = first_alike(self.known)
        self.cuts = cache(partial(_DISCRETIZE.cuts, self.known))

    def codes(self, index: int, values: Floats) -> tuple[Ints, int]:
        """An attribute's values as codes, and how many it has, missing included: it is the last."""
        checkpoint()
        attribute = self.known.attributes[index]
        if attribute.is_nominal:
            return label_codes(values, len(attribute.labels))
        if self.binarize:
            codes, labels = (values != 0).astype(float), 2
        else:
            cuts = self.cuts(self.alike[index])
            codes, labels = cuts.searchsorted(values).astype(float), len(cuts) + 1
        return np.where(np.isnan(values), labels, codes).astype(np.intp), labels + 1


class CodedColumns:
    """The codes of all attributes, of which attribute j has `sizes[j]`."""

    def __init__(self, data: Instances) -> None:
        self.count, coder = len(data), Coder(data)
        self.sizes: list[int] = []
        self.codes: list[NDArray[Any]] = []
        for j in range(len(data.attributes)):
            codes, size = coder.codes(j, self.values(data, j))
            self.codes.append(codes.astype(np.min_scalar_type(size)))
            self.sizes.append(size)
        self.groups = list(self._groups())

    @staticmethod
    def of(data: Instances) -> "CodedColumns":
        return _SparseColumns(data) if isinstance(data.cells, SparseCells) else CodedColumns(data)

    def values(self, data: Instances, index: int) -> Floats:
        return data.column(index)

    def column(self, index: int) -> Ints:
        return self.codes[index]

    def _groups(self) -> Iterator[Ints]:
        by_size = defaultdict(list)
        for j, size in enumerate(self.sizes):
            by_size[size].append(j)
        for group in by_size.values():
            ends = np.cumsum([len(self.codes[j]) for j in group])
            yield from np.split(np.array(group), np.flatnonzero(np.diff(ends // _PIECE)) + 1)

    def tables(self, number: int, index: int) -> Floats:
        """The tables that count the codes of each attribute in a group against this one's."""
        group = self.groups[number]
        shape = len(group), self.sizes[group[0]], self.sizes[index]
        return self.counted(number, self.column(index), shape).astype(float)

    def counted(self, number: int, column: Ints, shape: tuple[int, int, int]) -> Ints:
        count, height, width = shape
        cells = np.array([self.codes[j] for j in self.groups[number]], dtype=np.intp)
        cells += np.arange(count)[:, None] * height
        cells *= width
        cells += column
        return np.bincount(cells.ravel(), minlength=count * height * width).reshape(shape)


class _SparseColumns(CodedColumns):
    """Here an attribute's `codes` are those of its stored cells, and last that of 0."""

    def __init__(self, data: Instances) -> None:
        self.by_column = data.sparse_cells().transposed()
        super().__init__(data)
        self.entries = [self._entries(group) for group in self.groups]

    def values(self, data: Instances, index: int) -> Floats:
        return np.concatenate([self.by_column.row(index)[1], [0.0]])

    def column(self, index: int) -> Ints:
        codes = self.codes[index]
        column = np.full(self.count, codes[-1])
        column[self.by_column.row(index)[0]] = codes[:-1]
        return column

    def _entries(self, group: Ints) -> tuple[Ints, Ints, Ints]:
        """The code of 0 in each attribute; and of each other code, its row and its table's line."""
        stored = self.by_column.take(group)
        codes = np.concatenate([self.codes[j][:-1] for j in group])
        of_zero = np.array([self.codes[j][-1] for j in group])
        kept = codes != of_zero[stored.rows]
        return of_zero, stored.columns[kept], (stored.rows * self.sizes[group[0]] + codes)[kept]

    def counted(self, number: int, column: Ints, shape: tuple[int, int, int]) -> Ints:
        (count, height, width), (of_zero, rows, lines) = shape, self.entries[number]
        cells = lines * width + column[rows]
        tables = np.bincount(cells, minlength=count * height * width).reshape(shape)
        tables[np.arange(count), of_zero] = np.bincount(column, None, width) - tables.sum(axis=1)
        return tables
