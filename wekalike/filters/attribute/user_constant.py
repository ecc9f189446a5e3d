"""Filling missing values with constants."""

from dataclasses import replace

import numpy as np

from wekalike.core import Transform, option
from wekalike.data import Attribute, Instances, select_range
from wekalike.errors import OptionError, warn
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.labels import Relabel, relabelled
from wekalike.filters.attribute.replace_missing import Fill
from wekalike.filters.ranges import range_option
from wekalike.javacompat import parse_double
from wekalike.javacompat.dates import ISO_PATTERN, date_parser


class FillConstants(Transform):
    """`relabel` declares any new label, and the columns in `strings` are filled with `text`."""

    relabel: Relabel
    fill: Fill
    strings: tuple[int, ...]
    text: str

    def apply(self, data: Instances) -> Instances:
        data = self.fill.apply(self.relabel.apply(data))
        old = {j: data.attributes[j] for j in self.strings}
        return data.with_columns(
            {j: np.nan_to_num(data.column(j), nan=len(a.labels)) for j, a in old.items()},
            {j: replace(a, labels=(*a.labels, self.text)) for j, a in old.items()},
        )


def _number(text: str) -> str:
    try:
        parse_double(text)
    except ValueError:
        raise ValueError(f"must be a number, not {text!r}") from None
    return text


class ReplaceMissingWithUserConstant(
    ClassSparingFilter, name="weka.filters.unsupervised.attribute.ReplaceMissingWithUserConstant"
):
    """Fill missing values with a given label, number or date. A new label becomes the first."""

    row_by_row = True

    attributes: str = range_option("-A")
    nominal_string_replacement_value: str = option(
        "-N", "The label or string; else the text of -R.", default="", always=False
    )
    numeric_replacement_value: str = option("-R", "The number.", default="0", convert=_number)
    date_replacement_value: str = option("-D", "The date.", default="", always=False)
    date_format: str = option("-F", "The pattern of -D.", default=ISO_PATTERN)

    def build(self, data: Instances) -> tuple[FillConstants, Instances]:
        header = data.header
        text = self.nominal_string_replacement_value or self.numeric_replacement_value
        listed = set(select_range(self.attributes, header.names))
        chosen = {j: header.attributes[j] for j in self.open_columns(header) if j in listed}
        fills, changes = np.full(len(header.names), np.nan), {}
        for j, attribute in chosen.items():
            fills[j] = self._constant(attribute, text)
            if attribute.is_nominal and text not in attribute.labels:
                changes[j] = relabelled(attribute, (text, *attribute.labels))
        strings = tuple(j for j, attribute in chosen.items() if attribute.type == "string")
        transform = FillConstants(Relabel.of(changes), Fill(fills), strings, text)
        return transform, transform.apply(data)

    def _constant(self, attribute: Attribute, text: str) -> float:
        if attribute.type == "numeric":
            return parse_double(self.numeric_replacement_value)
        if attribute.is_nominal:
            return attribute.labels.index(text) if text in attribute.labels else 0
        return self._date(attribute) if attribute.type == "date" else np.nan

    def _date(self, attribute: Attribute) -> float:
        if not self.date_replacement_value:
            warn(f"The dates of '{attribute.name}' are not filled. Give a date for them with -D.")
            return np.nan
        try:
            return date_parser(self.date_format)(self.date_replacement_value)[0]
        except ValueError:
            raise OptionError(
                f"{self.short_name()}: -D '{self.date_replacement_value}' is not a date in the "
                f"pattern {self.date_format}. Give its pattern with -F."
            ) from None
