"""Giving the labels of a nominal attribute new codes, and MakeIndicator."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from wekalike.core import Filter, Transform, option
from wekalike.data import Attribute, Floats, Instances, Ints, select_range
from wekalike.data.arrays import as_codes
from wekalike.filters.attribute.columns import recode
from wekalike.filters.ranges import attribute_option, nominal_column, range_option


class Relabel(Transform):
    """Column `columns[i]` becomes `attributes[i]`, and its label k the value `codes[i][k]`.

    `full_rows` has sparse rows written in full, as some of Weka's filters do.
    """

    columns: tuple[int, ...]
    attributes: tuple[Attribute, ...]
    codes: tuple[Floats, ...]
    full_rows: bool = False

    @classmethod
    def of(
        cls, changes: Mapping[int, tuple[Attribute, Sequence[float]]], full_rows: bool = False
    ) -> "Relabel":
        attributes = tuple(attribute for attribute, _ in changes.values())
        codes = tuple(np.array(codes, dtype=float) for _, codes in changes.values())
        return cls(tuple(changes), attributes, codes, full_rows)

    def apply(self, data: Instances) -> Instances:
        codes = dict(zip(self.columns, self.codes, strict=True))
        attributes = dict(zip(self.columns, self.attributes, strict=True))
        data = recode(data, attributes, lambda j, values: codes[j][values.astype(np.intp)])
        return Instances(data.header, data.cells, data.weights, False) if self.full_rows else data


def relabelled(
    old: Attribute, labels: Sequence[str], becomes: Mapping[str, str] | None = None
) -> tuple[Attribute, list[float]]:
    """`old` with new labels, and the code of each old one, which `becomes` may rename."""
    places = {label: float(place) for place, label in enumerate(labels)}
    renamed = ((becomes or {}).get(label, label) for label in old.labels)
    return replace(old, labels=tuple(labels)), [places.get(label, np.nan) for label in renamed]


def label_counts(data: Instances, column: int) -> Ints:
    """The number of rows with each label of an attribute."""
    labels = len(data.attributes[column].labels)
    return np.bincount(as_codes(data.column(column)) + 1, minlength=labels + 1)[1:]


class LabelFilter(Filter):
    """A filter of the labels of one nominal attribute."""

    flag_order = ("-C",)
    full_rows: ClassVar[bool] = False

    attribute_index: str = attribute_option()

    def change(self, old: Attribute) -> tuple[Attribute, Sequence[float]]:
        """The new attribute, and the value that each old label becomes."""
        raise NotImplementedError

    def build(self, data: Instances) -> tuple[Relabel, Instances]:
        column = nominal_column(self, data.header, self.attribute_index)
        transform = Relabel.of({column: self.change(data.attributes[column])}, self.full_rows)
        return transform, transform.apply(data)


class MakeIndicator(LabelFilter, name="weka.filters.unsupervised.attribute.MakeIndicator"):
    """Turn a nominal attribute into 1 for some labels and 0 for the others."""

    row_by_row = True

    value_indices: str = range_option("-V", "The labels that become 1", default="last")
    numeric: bool = option("-N", "Give the result two labels, neg_... and pos_...", default=True)

    def change(self, old: Attribute) -> tuple[Attribute, Sequence[float]]:
        listed = select_range(self.value_indices, old.labels, what="label")
        codes = np.isin(np.arange(len(old.labels)), listed).tolist()
        if self.numeric:
            return Attribute(old.name, weight=old.weight), codes
        name = old.labels[listed[0]] if len(listed) == 1 else self.value_indices.replace(",", "_")
        return replace(old, labels=(f"neg_{name}", f"pos_{name}")), codes
