"""Filters for series: values from other rows, and differences between columns."""

from dataclasses import replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from wekalike.core import Capabilities, Filter, Transform, option
from wekalike.data import Attribute, Bools, Floats, Header, Instances, select_range
from wekalike.errors import DataError
from wekalike.filters.attribute.columns import remake
from wekalike.filters.ranges import RangeFilter, range_option


def _check_types(scheme: Filter, header: Header, columns: list[int], nominal: bool) -> None:
    for attribute in (header.attributes[j] for j in columns):
        if not (attribute.is_numeric or (nominal and attribute.is_nominal)):
            raise DataError(
                f"{scheme.short_name()} cannot use the {attribute.type} attribute "
                f"'{attribute.name}'. Leave it out of -R."
            )


class ShiftRows(Transform):
    """`columns` take the value `offset` rows on, or with `subtracts` their own less that one."""

    columns: tuple[int, ...]
    offset: int
    subtracts: bool
    drops_ends: bool

    def keeps(self, data: Instances) -> Bools:
        return self._inside(len(data)) if self.drops_ends else super().keeps(data)

    def _inside(self, count: int) -> Bools:
        sources = np.arange(count) + self.offset
        return (sources >= 0) & (sources < count)

    def _shifted(self, values: Floats) -> Floats:
        other = np.where(self._inside(len(values)), np.roll(values, -self.offset), np.nan)
        with np.errstate(all="ignore"):
            return values - other if self.subtracts else other

    def apply(self, data: Instances) -> Instances:
        suffix = f"{' d' if self.subtracts else ''}{self.offset:+}"
        old = {j: data.attributes[j] for j in self.columns}
        renamed = {j: replace(each, name=each.name + suffix) for j, each in old.items()}
        output = remake(data, renamed, lambda j: self._shifted(data.column(j)))
        return output.take(self.keeps(data))


class TimeSeriesTranslate(
    RangeFilter, name="weka.filters.unsupervised.attribute.TimeSeriesTranslate"
):
    """Replace values by those of an earlier or later row. Each batch is a series of its own."""

    capabilities = Capabilities.everything(row_independent=False)
    flag_order = ("-R", "-V", "-I", "-M")
    subtracts: ClassVar[bool] = False

    attribute_indices: str = range_option("-R", default="", always=False)
    instance_range: int = option(
        "-I", "How many rows ahead to look; if negative, back.", default=-1, min=-(2**31), max=2**31
    )
    fill_with_missing: bool = option(
        "-M", "Remove the rows that have no such row; else their values are missing.", default=True
    )

    def build(self, data: Instances) -> tuple[ShiftRows, Instances]:
        columns = [j for j in self.chosen(data.header) if j != data.header.class_index]
        _check_types(self, data.header, columns, nominal=not self.subtracts)
        transform = ShiftRows(
            tuple(columns), self.instance_range, self.subtracts, not self.fill_with_missing
        )
        return transform, transform.apply(data)


class TimeSeriesDelta(
    TimeSeriesTranslate, name="weka.filters.unsupervised.attribute.TimeSeriesDelta"
):
    """Take from each number that of an earlier or later row. Each batch is a series of its own."""

    subtracts = True


class ColumnSteps(Transform):
    """The first of `columns` goes, and each other one becomes its step from the one before."""

    columns: tuple[int, ...]

    def apply(self, data: Instances) -> Instances:
        before = {j: earlier for earlier, j in pairwise(self.columns)}
        new = {j: Attribute(f"'FO {data.header.names[earlier]}'") for j, earlier in before.items()}
        with np.errstate(all="ignore"):
            steps = remake(data, new, lambda j: data.column(j) - data.column(before[j]))
        return steps.select([j for j in range(len(data.attributes)) if j not in self.columns[:1]])


class FirstOrder(Filter, name="weka.filters.unsupervised.attribute.FirstOrder"):
    """Replace n numeric attributes by the n - 1 differences between neighbours among them."""

    row_by_row = True

    attribute_indices: str = range_option("-R", default="", always=False)

    def build(self, data: Instances) -> tuple[ColumnSteps, Instances]:
        listed = set(select_range(self.attribute_indices, data.header.names))
        if len(listed) == 1:
            raise DataError("FirstOrder needs at least two attributes in -R, such as 1-3.")
        columns = [j for j in data.header.inputs if j in listed]
        _check_types(self, data.header, columns, nominal=False)
        transform = ColumnSteps(tuple(columns))
        return transform, transform.apply(data)
