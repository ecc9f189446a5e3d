"""What the columns of a data set are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

from wekalike.data.ranges import find_index
from wekalike.errors import DataError

if TYPE_CHECKING:
    from wekalike.data.instances import Instances

AttributeType = Literal["numeric", "nominal", "string", "date", "relational"]
_TYPES = get_args(AttributeType)


def _repeated(names: tuple[str, ...]) -> str | None:
    return Counter(names).most_common(1)[0][0] if len(set(names)) < len(names) else None


@dataclass(frozen=True)
class Attribute:
    """One column.

    A cell is always a float: the number itself, milliseconds since 1970 for a date, an index
    into `labels` for a nominal or string attribute, or an index into `bags` for a relational
    one, whose rows have the attributes `inner`.
    """

    name: str
    type: AttributeType = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str = ""
    weight: float = 1.0
    inner: tuple["Attribute", ...] = ()
    bags: tuple["Instances", ...] = field(default=(), repr=False, hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", tuple(self.labels))
        if self.type not in _TYPES:
            raise DataError(f"Attribute '{self.name}' has the unknown type {self.type!r}.")
        if self.is_nominal and (label := _repeated(self.labels)) is not None:
            raise DataError(f"Attribute '{self.name}' has the label '{label}' twice.")

    @classmethod
    def nominal(cls, name: str, labels: Iterable[str], weight: float = 1.0) -> "Attribute":
        return cls(name, "nominal", tuple(labels), weight=weight)

    @property
    def is_nominal(self) -> bool:
        return self.type == "nominal"

    @property
    def is_numeric(self) -> bool:
        """True for dates too, as in Weka."""
        return self.type in ("numeric", "date")

    def structure(self) -> "Attribute":
        """The attribute without the strings or bags of any one data set."""
        holds_values = self.type in ("string", "relational")
        return replace(self, labels=(), bags=()) if holds_values else self


@dataclass(frozen=True)
class Header:
    """The name of a data set, its attributes, and which of them is the class."""

    relation: str
    attributes: tuple[Attribute, ...]
    class_index: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "attributes", tuple(self.attributes))
        if (name := _repeated(self.names)) is not None:
            raise DataError(f"Two attributes are named '{name}'. Rename one of them.")
        if self.class_index is not None and not 0 <= self.class_index < len(self.attributes):
            raise DataError(f"There is no attribute {self.class_index} to be the class.")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @property
    def class_column(self) -> int:
        """The index of the class, which must be set."""
        if self.class_index is None:
            raise DataError(
                "No class attribute is set. Add -c last, or from Python call with_class()."
            )
        return self.class_index

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_column]

    @property
    def num_classes(self) -> int:
        """The number of class labels, or 1 for a numeric class."""
        target = self.class_attribute
        return len(target.labels) if target.is_nominal else 1

    @cached_property
    def inputs(self) -> tuple[int, ...]:
        """The indices of all attributes but the class."""
        return tuple(j for j in range(len(self.attributes)) if j != self.class_index)

    def index(self, column: int | str) -> int:
        """Find a column by index (from 0, negative from the end) or as a command line names it."""
        if isinstance(column, str):
            return find_index(column, self.names)
        if not -len(self.attributes) <= column < len(self.attributes):
            raise DataError(f"There is no column {column}: the data has {len(self.attributes)}.")
        return int(column) % len(self.attributes)

    def with_class(self, column: int | str | None) -> "Header":
        index = None if column is None else self.index(column)
        return self if index == self.class_index else replace(self, class_index=index)

    def structure(self) -> "Header":
        """The header without the strings or bags of any one data set."""
        if all(attribute.type not in ("string", "relational") for attribute in self.attributes):
            return self
        return replace(self, attributes=tuple(a.structure() for a in self.attributes))

    def difference(self, other: "Header") -> str | None:
        """Say how the attributes of `other` first differ from these; None if they fit."""
        if self.attributes is other.attributes:
            return None
        for number, (ours, theirs) in enumerate(
            zip(self.attributes, other.attributes, strict=False), 1
        ):
            if ours is not theirs and (fault := _attribute_difference(ours, theirs)):
                return f"attribute {number} {fault}"
        shared = min(len(self.names), len(other.names))
        if len(self.names) > shared:
            return f"attribute {shared + 1} ('{self.names[shared]}') is absent"
        if len(other.names) > shared:
            return f"attribute {shared + 1} ('{other.names[shared]}') is extra"
        return None


def _attribute_difference(ours: Attribute, theirs: Attribute) -> str | None:
    if ours.name != theirs.name:
        return f"is named '{theirs.name}', not '{ours.name}'"
    if ours.type != theirs.type:
        return f"('{ours.name}') is {theirs.type}, not {ours.type}"
    if ours.is_nominal and ours.labels != theirs.labels:
        return f"('{ours.name}') {_label_difference(ours.labels, theirs.labels)}"
    if ours.inner and (fault := Header("", ours.inner).difference(Header("", theirs.inner))):
        return f"('{ours.name}') differs inside: {fault}"
    return None


def _label_difference(ours: tuple[str, ...], theirs: tuple[str, ...]) -> str:
    if extra := set(theirs) - set(ours):
        return f"has the extra label '{next(filter(extra.__contains__, theirs))}'"
    if absent := set(ours) - set(theirs):
        return f"lacks the label '{next(filter(absent.__contains__, ours))}'"
    place = next(i for i, label in enumerate(ours) if label != theirs[i])
    return (
        "has its labels in another order: "
        f"number {place + 1} is '{theirs[place]}', not '{ours[place]}'"
    )
