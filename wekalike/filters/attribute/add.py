"""Filters that insert a new attribute."""

import numpy as np

from wekalike.core import Capabilities, Filter, Transform, option
from wekalike.data import Attribute, Header, Instances, find_index
from wekalike.errors import DataError, OptionError
from wekalike.filters.attribute.columns import splice
from wekalike.filters.ranges import attribute_option
from wekalike.javacompat.dates import ISO_PATTERN, format_date


class InsertColumn(Transform):
    """The new column counts up from `start`; if that is NaN, all its values are missing."""

    place: int
    attribute: Attribute
    start: float

    def apply(self, data: Instances) -> Instances:
        values = np.arange(len(data), dtype=np.float64) + self.start
        return splice(data, {self.place: ([self.attribute], values[:, None])}, insert=True)


def _place(header: Header, index: str, name: str) -> int:
    if name in header.names:
        raise DataError(f"There is already an attribute named '{name}'. Give another with -N.")
    return find_index(index, (*header.names, name))


def label_list(text: str) -> str:
    """Check and tidy a list of labels separated by commas."""
    labels = [label.strip() for label in text.strip().removesuffix(",").split(",")]
    if text.strip() and ("" in labels or len(set(labels)) < len(labels)):
        raise ValueError(f"must list different labels between commas, not {text!r}")
    return ",".join(labels)


def date_pattern(pattern: str) -> str:
    """For an option's `convert`: refuse what is no pattern of dates."""
    format_date(0, pattern)
    return pattern


class Add(Filter, name="weka.filters.unsupervised.attribute.Add"):
    """Insert an attribute whose values are all missing, such as a class still to be predicted."""

    row_by_row = True

    attribute_type: str = option(
        "-T",
        "Its type: numeric, nominal, string or date.",
        default="NUM",
        choices=("NUM", "NOM", "STR", "DAT"),
        always=False,
    )
    attribute_name: str = option(
        "-N", "Its name.", default="unnamed", convert=lambda name: name or "unnamed"
    )
    nominal_labels: str = option(
        "-L", "With -T NOM, its labels, as a,b,c.", default="", always=False, convert=label_list
    )
    date_format: str = option(
        "-F", "With -T DAT, its pattern.", default=ISO_PATTERN, always=False, convert=date_pattern
    )
    attribute_index: str = attribute_option("Its place")
    weight: float = option("-W", "Its weight.", default=1.0)

    def validate(self) -> None:
        if self.nominal_labels and self.attribute_type != "NOM":
            raise OptionError("Add: -L gives the labels of a nominal attribute. Add -T NOM.")
        if self.date_format != ISO_PATTERN and self.attribute_type != "DAT":
            raise OptionError("Add: -F gives the pattern of a date attribute. Add -T DAT.")

    def relation_suffix(self) -> str:
        # Weka leaves out -F, and has -L even when it is empty.
        suffix = Filter.relation_suffix(self.replace(date_format=ISO_PATTERN))
        if self.attribute_type == "NOM" and not self.nominal_labels:
            return "-L-C".join(suffix.rsplit("-C", 1))
        return suffix

    def build(self, data: Instances) -> tuple[InsertColumn, Instances]:
        place = _place(data.header, self.attribute_index, self.attribute_name)
        transform = InsertColumn(place, self._attribute(), np.nan)
        return transform, transform.apply(data)

    def _attribute(self) -> Attribute:
        name = self.attribute_name
        if self.attribute_type == "NOM":
            return Attribute.nominal(
                name, filter(None, self.nominal_labels.split(",")), self.weight
            )
        if self.attribute_type == "DAT":
            return Attribute(name, "date", date_format=self.date_format, weight=self.weight)
        if self.attribute_type == "STR":
            return Attribute(name, "string")
        return Attribute(name, weight=self.weight)


class AddID(Filter, name="weka.filters.unsupervised.attribute.AddID"):
    """Insert an attribute that numbers the rows from 1. A later batch goes on counting."""

    capabilities = Capabilities.everything(row_independent=False)

    id_index: str = attribute_option("Its place", default="first")
    attribute_name: str = option("-N", "Its name.", default="ID")

    def build(self, data: Instances) -> tuple[InsertColumn, Instances]:
        place = _place(data.header, self.id_index, self.attribute_name)
        attribute = Attribute(self.attribute_name)
        first = InsertColumn(place, attribute, 1.0).apply(data)
        return InsertColumn(place, attribute, len(data) + 1.0), first
