"""Filters between dates and numbers. A date is stored as milliseconds since 1970."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from wekalike.core import Filter, option
from wekalike.data import Floats, Instances
from wekalike.errors import DataError
from wekalike.filters.attribute.add import date_pattern
from wekalike.filters.attribute.columns import recode
from wekalike.filters.attribute.convert import Redeclare
from wekalike.filters.ranges import RangeFilter, attribute_option
from wekalike.javacompat.dates import ISO_PATTERN, date_parser, format_date


def _pattern_option() -> str:
    help = "The pattern of the dates, such as yyyy-MM-dd."
    return option("-F", help, default=ISO_PATTERN, convert=date_pattern)


def _redeclared(
    data: Instances, columns: Iterable[int], **changes: Any
) -> tuple[Redeclare, Instances]:
    new = {j: replace(data.attributes[j], **changes) for j in columns}
    transform = Redeclare(tuple(new), tuple(new.values()))
    return transform, transform.apply(data)


class DateToNumeric(RangeFilter, name="weka.filters.unsupervised.attribute.DateToNumeric"):
    """Turn dates into the milliseconds since the start of 1970."""

    row_by_row = True

    def build(self, data: Instances) -> tuple[Redeclare, Instances]:
        return _redeclared(data, self.chosen(data.header, "date"), type="numeric", date_format="")


class NumericToDate(RangeFilter, name="weka.filters.unsupervised.attribute.NumericToDate"):
    """Turn numbers, taken as milliseconds since the start of 1970, into dates."""

    row_by_row = True
    flag_order = ("-R", "-V", "-F")

    date_format: str = _pattern_option()

    def build(self, data: Instances) -> tuple[Redeclare, Instances]:
        columns = self.chosen(data.header, "numeric", "date")
        return _redeclared(data, columns, type="date", date_format=self.date_format)


class Reformat(Redeclare):
    """As in Weka, a date loses what its new pattern does not show, such as the time of day."""

    def apply(self, data: Instances) -> Instances:
        new = dict(zip(self.columns, self.attributes, strict=True))

        def reread(j: int, values: Floats) -> Floats:
            pattern, (distinct, places) = new[j].date_format, np.unique(values, return_inverse=True)
            try:
                moments = [date_parser(pattern)(format_date(x, pattern))[0] for x in distinct]
            except ValueError as error:
                raise DataError(
                    f"Dates written as {pattern} cannot be read back: {error}."
                ) from None
            return np.array(moments, dtype=float)[places]

        return recode(data, new, reread)


class ChangeDateFormat(Filter, name="weka.filters.unsupervised.attribute.ChangeDateFormat"):
    """Give a date attribute another pattern."""

    row_by_row = True

    attribute_index: str = attribute_option()
    date_format: str = _pattern_option()

    def build(self, data: Instances) -> tuple[Redeclare, Instances]:
        column = data.header.index(self.attribute_index)
        if (old := data.attributes[column]).type != "date":
            raise DataError(
                f"ChangeDateFormat needs a date, but '{old.name}' is {old.type}. "
                "Choose another attribute with -C."
            )
        transform = Reformat((column,), (replace(old, date_format=self.date_format),))
        return transform, transform.apply(data)
