"""Coding nominal attributes as columns of zeros and ones."""

from collections.abc import Sequence

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Filter, Record, Transform, option
from wekalike.data import Attribute, Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import as_codes
from wekalike.data.many_labels import refuse_many_labels
from wekalike.filters.attribute.columns import Block, splice
from wekalike.filters.ranges import RangeFilter
from wekalike.javacompat import ordered_sum, weka_argsort

_MANY_COLUMNS = 500


class BinaryCoding(Record):
    """New attribute i is 1 where a label's rank equals `levels[i]`; if `cumulative`, or is more."""

    column: int
    attributes: tuple[Attribute, ...]
    ranks: Ints
    levels: Ints
    cumulative: bool = False

    @property
    def keeps_cells(self) -> bool:
        """Two labels are 0 and 1 already, so that wide sparse data needs no new columns."""
        return bool(self.ranks.tolist() == [0, 1] and self.levels.tolist() == [1])

    def block(self, codes: Floats) -> Floats:
        missing = np.isnan(codes)
        ranks = np.append(self.ranks, -1)[as_codes(codes), None]
        block = (ranks >= self.levels if self.cumulative else ranks == self.levels).astype(float)
        block[missing] = np.nan
        return block

    @property
    def is_wide(self) -> bool:
        """Whether a row has one 1 among so many columns that its zeros are not worth storing."""
        return not self.cumulative and len(self.levels) >= _MANY_COLUMNS

    def sparse_block(self, codes: Floats) -> SparseCells:
        """`block` for a coding that `is_wide`, in which new attribute i is that of rank i."""
        missing, width = np.isnan(codes), len(self.levels)
        lengths = np.where(missing, width, 1)
        limits.CELLS.check(int(lengths.sum()), "Making a column for each label")
        starts, rows = np.append(0, lengths.cumsum()), np.repeat(np.arange(len(codes)), lengths)
        columns = np.arange(len(rows)) - starts[rows]
        columns[starts[:-1][~missing]] = self.ranks[as_codes(codes[~missing])]
        return SparseCells(starts, columns, np.where(missing[rows], np.nan, 1.0), width)


class Binarize(Transform):
    codings: tuple[BinaryCoding, ...]

    def apply(self, data: Instances) -> Instances:
        if not self.codings:
            return data
        kept = {c.column: c.attributes[0] for c in self.codings if c.keeps_cells}
        made = [c for c in self.codings if c.column not in kept]
        width = sum(len(coding.levels) for coding in made if not coding.is_wide)
        limits.CELLS.check(len(data) * width, "Making a column for each label")
        blocks: dict[int, Block] = {}
        for coding in made:
            make = coding.sparse_block if coding.is_wide else coding.block
            blocks[coding.column] = coding.attributes, make(data.column(coding.column))
        data = data.with_columns({}, kept)
        return splice(data, blocks) if blocks else data


class Binarizer(Filter):
    """What the two NominalToBinary filters share."""

    flag_order = ("-N", "-A", "-R", "-V")

    binary_attributes_nominal: bool = option(
        "-N", "Give the new attributes the labels f and t, in place of 0 and 1.", default=False
    )
    transform_all_values: bool = option(
        "-A", "Make a column for each label of two-valued attributes too.", default=False
    )
    spread_attribute_weight: bool = option(
        "-spread-attribute-weight",
        "Divide an attribute's weight among its new columns.",
        default=False,
    )

    def candidates(self, data: Instances) -> Sequence[int]:
        return data.header.inputs

    def build(self, data: Instances) -> tuple[Binarize, Instances]:
        header = data.header
        nominal = [j for j in self.candidates(data) if header.attributes[j].is_nominal]
        codings = (self.coding(data, j) for j in nominal if j != header.class_index)
        transform = Binarize(tuple(coding for coding in codings if coding))
        return transform, transform.apply(data)

    def coding(self, data: Instances, j: int) -> BinaryCoding | None:
        old = data.attributes[j]
        ranks = np.arange(len(old.labels))
        if len(ranks) > 2 or self.transform_all_values:
            return BinaryCoding(j, self.columns_for(old, old.labels), ranks, ranks)
        if self.binary_attributes_nominal:
            return None
        name = f"{old.name}={old.labels[1]}" if len(ranks) == 2 else old.name
        return BinaryCoding(j, (Attribute(name, weight=old.weight),), ranks, np.array([1]))

    def columns_for(self, old: Attribute, suffixes: Sequence[str]) -> tuple[Attribute, ...]:
        weight = old.weight / (max(len(suffixes), 1) if self.spread_attribute_weight else 1)
        names = (f"{old.name}={suffix}" for suffix in suffixes)
        if self.binary_attributes_nominal:
            return tuple(Attribute.nominal(name, "ft", weight) for name in names)
        return tuple(Attribute(name, weight=weight) for name in names)


class NominalToBinary(
    Binarizer, RangeFilter, name="weka.filters.unsupervised.attribute.NominalToBinary"
):
    """Turn each nominal attribute into a 0/1 column for each label; two labels need only one."""

    row_by_row = True

    def candidates(self, data: Instances) -> Sequence[int]:
        return self.chosen(data.header)


class SupervisedNominalToBinary(
    Binarizer, name="weka.filters.supervised.attribute.NominalToBinary"
):
    """Turn nominal attributes into 0/1 columns.

    With a numeric class, the labels are ranked by their mean class, and k labels make k - 1
    columns, each for the labels from some rank up.
    """

    capabilities = Capabilities.everything(no_class=False)

    def build(self, data: Instances) -> tuple[Binarize, Instances]:
        if not data.header.class_attribute.is_nominal:
            refuse_many_labels(data, "NominalToBinary with a numeric class")
        return super().build(data)

    def coding(self, data: Instances, j: int) -> BinaryCoding | None:
        if data.header.class_attribute.is_nominal:
            return super().coding(data, j)
        old, order = data.attributes[j], _by_mean_class(data, j)
        labels = [old.labels[code] for code in order]
        limits.TEXT_BYTES.check(len(labels) * len(",".join(labels)) // 2, f"Naming '{old.name}'")
        suffixes = [",".join(labels[rank:]) for rank in range(1, len(labels))]
        levels = np.arange(1, len(labels))
        return BinaryCoding(j, self.columns_for(old, suffixes), order.argsort(), levels, True)


def _by_mean_class(data: Instances, j: int) -> Ints:
    known = ~np.isnan(data.column(j)) & ~np.isnan(data.class_values)
    codes, weights = data.column(j)[known].astype(np.intp), data.weights[known]
    count = len(data.attributes[j].labels)
    totals = np.bincount(codes, weights, count)
    sums = np.bincount(codes, weights * data.class_values[known], count)
    with np.errstate(all="ignore"):
        overall = np.divide(ordered_sum(sums), ordered_sum(totals))
        return weka_argsort(np.where(totals > 0, sums / totals, overall))
