"""Pearson's correlation between attributes. A nominal one is a 0/1 indicator for each label."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike.attribute_selection.base import AttributeEvaluator
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import pair_counts, renumbered
from wekalike.data.magnitudes import refuse_huge
from wekalike.filters.attribute.columns import columns_where
from wekalike.filters.attribute.replace_missing import mean_or_mode
from wekalike.javacompat import fixed, ordered_sum
from wekalike.monitor import checkpoint

# Up to this many terms, sums run over every row and label in Weka's order, which decides ties.
_FEW_TERMS = 1 << 22
_BLOCK_CELLS = 1 << 19


class Indicators(NamedTuple):
    """A number's deviations from its mean, or an indicator for each label that occurs.

    Attributes:
        cells: The deviation of each row, or its label's place in `labels`.
        labels: The labels that occur; None for a number.
        counts: The rows of each label, or one 1 for a number.
        squares: The sum of the squared deviations of each indicator, or of the number.
    """

    cells: NDArray[Any]
    labels: Ints | None
    counts: Floats
    squares: Floats

    @classmethod
    def of(cls, data: Instances, index: int, missing_label: bool = False) -> "Indicators":
        """A missing value is the mean or the mode, or with `missing_label` one more label."""
        attribute, column = data.attributes[index], data.column(index)
        size = len(attribute.labels)
        if (missing := np.isnan(column)).any():
            separate = missing_label and attribute.is_nominal
            fill = size if separate else mean_or_mode(attribute, column, data.weights)
            column = np.where(missing, fill, column)
        if not attribute.is_nominal:
            constant = column.min() == column.max()
            cells = column - (column[0] if constant else ordered_sum(column) / len(data))
            return cls(cells, None, np.ones(1), np.array([cells @ cells]))
        labels, codes = renumbered(np.nan_to_num(column).astype(np.intp), size)
        counts = np.bincount(codes).astype(float)
        return cls(codes, labels, counts, counts * (1 - counts / len(data)))

    def average(self, values: Floats) -> Floats:
        """The weighted mean along the last axis, which has one value for each indicator."""
        return np.asarray(ordered_sum(values * self.counts, -1) / self.counts.sum())

    def deviations(self) -> Floats:
        """Shape (indicators, rows)."""
        if self.labels is None:
            return self.cells[None]
        present = np.arange(len(self.counts))[:, None] == self.cells
        return np.asarray(present - self.counts[:, None] / len(self.cells))

    def correlations(self, other: "Indicators") -> Floats:
        """Pearson's r between each of our indicators and each of theirs, row by row."""
        ours, theirs = self.deviations(), other.deviations()
        products = np.array([ordered_sum(ours * row, 1) for row in theirs]).T
        return pearson(products, np.outer(ordered_sum(ours**2, 1), ordered_sum(theirs**2, 1)))

    def with_number(self, number: "Indicators", unrelated: float = 0.0) -> Floats:
        """Pearson's r between each of our labels and a number."""
        products = np.bincount(self.cells, number.cells).astype(float)
        return pearson(products, self.squares * number.squares, unrelated)

    def products(self, other: "Indicators", a: Ints, b: Ints, together: Ints) -> Floats:
        """The sums of products of our labels `a` and their labels `b`, which share rows."""
        return np.asarray(together - self.counts[a] * other.counts[b] / len(self.cells))


def pearson(products: Floats, squares: Floats, unrelated: float = 0.0) -> Floats:
    """Pearson's r from sums over deviations; `unrelated` where either side is constant."""
    return np.where(squares > 0, products / np.sqrt(np.where(squares > 0, squares, 1.0)), unrelated)


class CorrelationAttributeEval(
    AttributeEvaluator, name="weka.attributeSelection.CorrelationAttributeEval"
):
    """Judge an attribute by its Pearson correlation with the class.

    A nominal attribute or class counts label by label, weighted by frequency. Only the
    correlation of a number with a numeric class keeps its sign.
    """

    capabilities = Capabilities(numeric_class=True, weights=True)

    output_detailed_info: bool = option(
        "-D", "Also print the correlation of each label.", default=False
    )

    def build(self, data: Instances) -> Floats:
        refuse_huge(data, self.short_name())
        target = Indicators.of(data, data.header.class_column)
        merits = np.zeros(len(data.attributes))
        plain = _plain_numbers(data) if len(target.counts) * len(data) <= _FEW_TERMS else []
        step = max(_BLOCK_CELLS // len(data), 2)
        for block in (plain[start : start + step] for start in range(0, len(plain), step)):
            checkpoint()
            merits[block] = _of_numbers(data, block, target)
        for j in sorted({*data.header.inputs} - {*plain}):
            ours = Indicators.of(data, j)
            if data.attributes[j].is_numeric and data.header.class_attribute.is_numeric:
                merits[j] = ours.correlations(target).item()
            else:
                merits[j] = ours.average(_by_label(ours, target))
        return merits

    def describe(self, data: Instances) -> str:
        text = "\tCorrelation Ranking Filter"
        if not self.output_detailed_info:
            return text
        text += "\n\tDetailed output for nominal attributes"
        target = Indicators.of(data, data.header.class_column)
        for j in data.header.inputs:
            if (attribute := data.attributes[j]).is_nominal:
                ours, merits = Indicators.of(data, j), np.zeros(len(attribute.labels) + 1)
                merits[ours.labels] = _by_label(ours, target)
                pairs = zip(attribute.labels, merits, strict=False)
                text += f"\n\n{attribute.name}"
                text += "".join(f"\n\t{label}: {fixed(r, 6)}" for label, r in pairs)
        return text + "\n"


def _plain_numbers(data: Instances) -> list[int]:
    """The numeric inputs that are never missing."""
    incomplete = set(columns_where(data, np.isnan).tolist())
    return [j for j in data.header.inputs if data.attributes[j].is_numeric and j not in incomplete]


def _of_numbers(data: Instances, columns: list[int], target: Indicators) -> Floats:
    """The merits of many plain numbers at once, with the very sums that each would get alone."""
    # NumPy adds the rows of a row-major table one after another, if it has two columns or more.
    cells, chosen = data.cells, np.array([*columns, columns[0]])
    block = cells.select(chosen).dense() if isinstance(cells, SparseCells) else cells[:, chosen]
    block = np.array(block, order="C")
    block -= np.where((block == block[0]).all(axis=0), block[0], block.sum(axis=0) / len(data))
    theirs = target.deviations()
    products = np.array([(block * row[:, None]).sum(axis=0) for row in theirs]).T
    each = pearson(products, np.outer((block**2).sum(axis=0), ordered_sum(theirs**2, 1)))[:-1]
    return each[:, 0] if target.labels is None else target.average(np.abs(each))


def _by_label(ours: Indicators, target: Indicators) -> Floats:
    """The mean size of the correlation of each of our indicators with those of the class."""
    if len(ours.counts) * len(target.counts) * len(ours.cells) <= _FEW_TERMS:
        return target.average(np.abs(ours.correlations(target)))
    if ours.labels is None and target.labels is None:
        return np.abs(ours.correlations(target)).ravel()
    if target.labels is None:
        return np.abs(ours.with_number(target))
    if ours.labels is None:
        return target.average(np.abs(target.with_number(ours))[None])
    # Start as if no two labels shared a row, which makes r a product, and mend those that do.
    total, (a, b, together) = len(ours.cells), pair_counts(ours.cells, target.cells)
    apart = pearson(ours.counts, ours.squares) * target.average(
        pearson(target.counts, target.squares) / total
    )
    products = ours.products(target, a, b, together)
    mends = pearson(np.abs(products) - (together - products), ours.squares[a] * target.squares[b])
    return np.asarray(apart + np.bincount(a, mends * target.counts[b] / total))
