"""Reading a column at the cost of its stored cells, for work in which row order plays no part."""

from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from wekalike.data.arrays import sorted_distinct
from wekalike.data.instances import Instances
from wekalike.data.sparse import SparseCells
from wekalike.data.types import Floats, Ints


class Folded(NamedTuple):
    """A column that has `absorbed` fewer items than rows, as one zero bears the weight of many.

    `classes` has each item's label, or -1 if it is missing or the data has no nominal class.
    """

    values: Floats
    weights: Floats
    classes: Ints
    absorbed: int = 0


def folded_column(data: Instances, index: int) -> Folded:
    """An item for each row, but for sparse storage one item for all the zeros of each class."""
    return data.derived(_Folder).column(index)


def first_alike(data: Instances) -> list[int]:
    """For each column, the first one that has the same values in each class, in any order.

    Most words are rare, so their counts repeat, and what is found for one holds for many.
    Only sparse numbers are compared, and only if the order of adding the weights cannot matter.
    """
    return data.derived(_first_alike)


def _first_alike(data: Instances) -> list[int]:
    if not isinstance(data.cells, SparseCells) or (data.weights != 1).any():
        return list(range(len(data.attributes)))
    folder = data.derived(_Folder)
    cells = cast(SparseCells, folder.by_column)
    distinct = sorted_distinct(cells.values)
    kinds = distinct.searchsorted(cells.values) * len(folder.counts) + folder.classes[cells.columns]
    kinds = kinds[np.lexsort((kinds, cells.rows))]
    firsts: dict[bytes, int] = {}
    spans = enumerate(pairwise(cells.starts.tolist()))
    return [
        firsts.setdefault(kinds[start:end].tobytes(), j) if attribute.is_numeric else j
        for (j, (start, end)), attribute in zip(spans, data.attributes, strict=True)
    ]


class _Folder:
    def __init__(self, data: Instances) -> None:
        header, cells = data.header, data.cells
        has_labels = header.class_index is not None and header.class_attribute.is_nominal
        self.classes = data.class_codes if has_labels else np.full(len(data), -1)
        self.weights = data.weights
        self.by_column = cells.transposed() if isinstance(cells, SparseCells) else cells.T
        self.counts = np.bincount(self.classes + 1)
        self.totals = np.bincount(self.classes + 1, self.weights)

    def column(self, index: int) -> Folded:
        if not isinstance(self.by_column, SparseCells):
            return Folded(self.by_column[index], self.weights, self.classes)
        rows, values = self.by_column.row(index)
        weights, classes, size = self.weights[rows], self.classes[rows], len(self.counts)
        zeros = self.counts - np.bincount(classes + 1, minlength=size)
        (present,) = zeros.nonzero()
        rest = self.totals - np.bincount(classes + 1, weights, size)
        return Folded(
            np.concatenate([values, np.zeros(len(present))]),
            np.concatenate([weights, rest[present]]),
            np.concatenate([classes, present - 1]),
            len(self.weights) - len(rows) - len(present),
        )
