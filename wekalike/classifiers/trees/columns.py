"""Training data laid out for the tree kernels: ranked once, then shared by all nodes and trees."""

import math

import numpy as np
from numpy.typing import NDArray

from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.data.entropy import whole_terms
from wekalike.data.ranks import Ranks
from wekalike.errors import DataError

# Heavier rows would make the table of terms cost more than it saves.
_TERMS_PER_ROW = 64


def check_labels(data: Instances) -> None:
    """The kernels index tables by the cells of nominal attributes, unchecked."""
    coded = np.flatnonzero([each.is_nominal for each in data.attributes])
    spans = np.array([len(data.attributes[j].labels) for j in coded])
    if isinstance(data.cells, SparseCells):
        low, high = (each[coded] for each in data.cells.extremes())
        wrong = (low < 0) | (high >= spans)
    else:
        codes = data.cells[:, coded]
        wrong = np.asarray(((codes < 0) | (codes >= spans)).any(axis=0))
    for j in coded[wrong]:
        raise DataError(f"'{data.header.names[j]}' has a cell that is not the index of a label.")


class Ranked:
    """Each cell as a small whole number, its rank among the values of its attribute.

    Attributes:
        spans: How many labels or distinct values each attribute has. A label's rank is its index,
            and a missing value's is the span.
        levels: The value of each rank, NaN included. Those of an attribute start at `offsets`.
        usual: The rank that most cells of each attribute have, or -1.
        complete: Whether no input is missing.
        classes: The number of class labels, or 0 for a numeric class.
        terms: x ln x for the whole numbers x that sums of weights can reach.
    """

    levels: Floats
    offsets: Ints
    usual: NDArray[np.int32]
    complete: bool

    def __init__(self, data: Instances) -> None:
        check_labels(data)
        header = data.header
        self.inputs = np.array(header.inputs, dtype=np.intp)
        self.nominal = np.array([each.is_nominal for each in header.attributes], dtype=np.uint8)
        self.spans = np.array([len(each.labels) for each in header.attributes], dtype=np.intp)
        self.targets = data.class_values
        self.classes = header.num_classes if header.class_attribute.is_nominal else 0
        self.labels = data.class_codes if self.classes else np.zeros(len(data), dtype=np.intp)
        reach = min(max(data.weights.sum(), len(data)), _TERMS_PER_ROW * len(data))
        self.terms = whole_terms(reach)[: math.ceil(reach) + 1]

    def sums_are_exact(self, weights: Floats) -> bool:
        """Whether all sums of weights in a tree are whole, so that their order cannot matter."""
        if not (self.classes and self.complete):
            return False
        return bool(
            (weights == np.floor(np.abs(weights))).all() and weights.sum() < len(self.terms)
        )


class Columns(Ranked):
    """With a rank for every cell. `values` and `ranks` are by attribute and row."""

    def __init__(self, data: Instances) -> None:
        super().__init__(data)
        self.values = data.values.T
        self.complete = not np.isnan(self.values)[self.inputs].any()
        coded, numeric = np.flatnonzero(self.nominal), self.inputs[self.nominal[self.inputs] == 0]
        self.ranks, spans, self.offsets, numbers = Ranks.of(self.values, numeric)
        self.spans[numeric] = spans[numeric]
        codes, sizes = self.values[coded], self.spans[coded]
        self.ranks[coded] = np.where(np.isnan(codes), sizes[:, None], codes)
        self.offsets[coded] = len(numbers) + (sizes + 1).cumsum() - (sizes + 1)
        self.levels = np.append(numbers, [x for span in sizes for x in (*range(span), np.nan)])
        self.usual = _usual(self.ranks[:, :: len(data) // 64 + 1])
        # Small ranks are fetched from these, of which four times as many fit in the cache.
        self.low_bytes = self.ranks.astype(np.uint8)


def _usual(sample: NDArray[np.int32]) -> NDArray[np.int32]:
    """The rank that well over half of each line has, which is then its median; or -1."""
    if not sample.size:
        return np.full(len(sample), -1, dtype=np.int32)
    median = np.sort(sample)[:, sample.shape[1] // 2]
    return np.where((sample == median[:, None]).mean(axis=1) > 0.6, median, -1)


class SparseColumns(Ranked):
    """With a rank for each stored cell alone. The others have the `usual` rank.

    Attributes:
        starts: Where the cells of each attribute start in `cell_rows` and `cell_ranks`.
    """

    ranks = None

    def __init__(self, data: Instances) -> None:
        super().__init__(data)
        cells = data.sparse_cells()
        sizes = np.bincount(cells.columns, minlength=cells.width)
        self.starts = np.append(0, sizes.cumsum())
        columns, values = self._unstored(sizes < len(data))
        columns, values = np.append(cells.columns, columns), np.append(cells.values, values)
        order = np.lexsort((values, columns))
        columns, values = columns[order], values[order]
        unknown = np.isnan(values)
        fresh = np.append(True, columns[1:] != columns[:-1])
        fresh[1:] |= (values[1:] != values[:-1]) & ~unknown[:-1]
        self.levels, owners = values[fresh], columns[fresh]
        self.spans = np.bincount(owners) - 1
        self.offsets = (self.spans + 1).cumsum() - (self.spans + 1)
        self.usual = np.bincount(owners[self.levels < 0], minlength=cells.width).astype(np.int32)
        stored = order < len(cells.values)
        self.complete = bool((columns[unknown & stored] == data.header.class_column).all())
        self.cell_rows = cells.rows[order[stored]].astype(np.int32)
        self.cell_ranks = (fresh.cumsum() - 1 - self.offsets[columns])[stored].astype(np.int32)

    def _unstored(self, has_zero: Bools) -> tuple[Ints, Floats]:
        """The attribute and value of levels that no stored cell may have: labels, 0 and NaN."""
        every, counts = np.arange(len(has_zero)), np.where(self.nominal, self.spans, has_zero)
        owners = every.repeat(counts)
        values = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
        return np.append(owners, every), np.append(values, np.full(len(every), np.nan))


def ranked(data: Instances) -> Ranked:
    """The layout that costs no more than the way in which the data is stored."""
    return SparseColumns(data) if isinstance(data.cells, SparseCells) else Columns(data)
