"""Filters that change the type of attributes."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from wekalike.core import Filter, Transform, option
from wekalike.core.words import Words
from wekalike.data import Attribute, Floats, Instances, Ints, select_range
from wekalike.data.folded import folded_column
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.columns import map_cells, recode
from wekalike.filters.ranges import RangeFilter, range_option
from wekalike.javacompat import fixed
from wekalike.javacompat.dates import format_date


def _texts(attribute: Attribute, values: Floats) -> list[str]:
    """The label that each number, date or string would have."""
    if attribute.type == "string":
        return [attribute.labels[int(value)] for value in values.tolist()]
    if attribute.type == "date":
        return [format_date(value, attribute.date_format) for value in values.tolist()]
    return [fixed(value, 6) for value in values.tolist()]


def _distinct(values: Floats) -> tuple[Floats, Ints]:
    """The rising distinct values, and the place of each value. As in Weka, -0 comes before 0."""
    bits, inverse = np.unique(values.view(np.int64), return_inverse=True)
    order = bits.view(float).argsort(kind="stable")
    return bits.view(float)[order], order.argsort()[inverse]


class ToLabels(Transform):
    """Each value becomes the label with its text, or missing if there is none."""

    columns: tuple[int, ...]
    attributes: tuple[Attribute, ...]

    def apply(self, data: Instances) -> Instances:
        def codes(j: int, values: Floats) -> Floats:
            places = {label: place for place, label in enumerate(new[j].labels)}
            distinct, inverse = _distinct(values)
            found = [places.get(text, np.nan) for text in _texts(data.attributes[j], distinct)]
            return np.array(found, dtype=float)[inverse]

        new = dict(zip(self.columns, self.attributes, strict=True))
        return recode(data, new, codes)


def _to_labels(
    data: Instances, columns: Sequence[int], *, by_first_use: bool
) -> tuple[ToLabels, Instances]:
    attributes = []
    for j in columns:
        old = data.attributes[j]
        column = data.column(j) if by_first_use else folded_column(data, j).values
        values = column[~np.isnan(column)]
        labels = dict.fromkeys(_texts(old, values if by_first_use else _distinct(values)[0]))
        attributes.append(Attribute.nominal(old.name, labels, old.weight))
    transform = ToLabels(tuple(columns), tuple(attributes))
    return transform, transform.apply(data)


class NumericToNominal(RangeFilter, name="weka.filters.unsupervised.attribute.NumericToNominal"):
    """Make a label of each distinct number or date. A value new to a later batch is missing."""

    def build(self, data: Instances) -> tuple[ToLabels, Instances]:
        return _to_labels(data, self.chosen(data.header, "numeric", "date"), by_first_use=False)


class StringToNominal(RangeFilter, name="weka.filters.unsupervised.attribute.StringToNominal"):
    """Make a label of each distinct string. A string new to a later batch is missing."""

    flag_order = ("-R", "-V")

    attribute_indices: str = range_option("-R", default="last")

    @classmethod
    def from_words(cls, words: Words) -> Self:
        scheme = super().from_words(words)
        # Weka wants a word after -V, and ignores it.
        if scheme.invert_selection and len(words.head) == 1 and words.head[0][:1] != "-":
            words.head.clear()
        return scheme

    def build(self, data: Instances) -> tuple[ToLabels, Instances]:
        return _to_labels(data, self.chosen(data.header, "string"), by_first_use=True)


class ToStrings(Transform):
    columns: Ints

    def apply(self, data: Instances) -> Instances:
        old = {j: data.attributes[j] for j in self.columns.tolist()}
        return data.with_columns(
            {}, {j: Attribute(a.name, "string", a.labels) for j, a in old.items()}
        )


class NominalToString(Filter, name="weka.filters.unsupervised.attribute.NominalToString"):
    """Turn labels into strings, as StringToWordVector needs for the text of a CSV file."""

    row_by_row = True

    attribute_indexes: str = range_option("-C", default="last")

    def build(self, data: Instances) -> tuple[ToStrings, Instances]:
        listed = select_range(self.attribute_indexes, data.header.names)
        nominal = [j for j in listed if data.attributes[j].is_nominal]
        transform = ToStrings(np.array(nominal, dtype=np.intp))
        return transform, transform.apply(data)


class Redeclare(Transform):
    """Gives columns new attributes. The values stay, or with `binary` become 1 if not 0."""

    columns: tuple[int, ...]
    attributes: tuple[Attribute, ...]
    binary: bool = False

    def apply(self, data: Instances) -> Instances:
        if self.binary:
            data = map_cells(data, self.columns, lambda values, _: np.abs(np.sign(values)))
        return data.with_columns({}, dict(zip(self.columns, self.attributes, strict=True)))


class NumericToBinary(
    RangeFilter, ClassSparingFilter, name="weka.filters.unsupervised.attribute.NumericToBinary"
):
    """Turn numbers into two labels: 0 for zero, and 1 for anything else."""

    row_by_row = True

    def build(self, data: Instances) -> tuple[Redeclare, Instances]:
        header = data.header
        columns = sorted({*self.chosen(header, "numeric", "date")} & {*self.open_columns(header)})
        old = (header.attributes[j] for j in columns)
        new = tuple(Attribute.nominal(f"{a.name}_binarized", "01", a.weight) for a in old)
        transform = Redeclare(tuple(columns), new, binary=True)
        return transform, transform.apply(data)


class OrdinalToNumeric(Filter, name="weka.filters.unsupervised.attribute.OrdinalToNumeric"):
    """Turn each label into its place among the labels, counted from 0."""

    row_by_row = True

    ignore_class: bool = option(
        "-unset-class-temporarily", "Accepted; as in Weka, the class stays nominal.", default=False
    )
    attributes_to_operate_on: str = range_option("-R")

    def build(self, data: Instances) -> tuple[Redeclare, Instances]:
        header = data.header
        listed = set(select_range(self.attributes_to_operate_on, header.names))
        old = {j: header.attributes[j] for j in header.inputs if j in listed}
        new = {j: Attribute(a.name, weight=a.weight) for j, a in old.items() if a.is_nominal}
        transform = Redeclare(tuple(new), tuple(new.values()))
        return transform, transform.apply(data)
