"""AddUserFields: new attributes that have one value throughout."""

import time

import numpy as np

from wekalike.core import Filter, Transform, option
from wekalike.data import Attribute, Floats, Instances
from wekalike.filters.attribute.columns import splice
from wekalike.javacompat import parse_double
from wekalike.javacompat.dates import ISO_PATTERN, date_parser


class AppendConstants(Transform):
    attributes: tuple[Attribute, ...]
    values: Floats

    def apply(self, data: Instances) -> Instances:
        block = np.broadcast_to(self.values, (len(data), len(self.values)))
        return splice(data, {len(data.attributes): (self.attributes, block)})


def _parts(spec: str) -> list[str]:
    return [part.strip() for part in [*spec.split("@", 2), "", ""][:3]]


def _field(spec: str) -> tuple[Attribute, float]:
    name, declared, value = _parts(spec)
    kind, _, pattern = declared.partition(":")
    match kind.lower():
        case "numeric" | "":
            return Attribute(name), parse_double(value or "NaN")
        case "nominal":
            return Attribute.nominal(name, [value]), 0
        case "string":
            return Attribute(name, "string", (value,)), 0
        case "date":
            attribute = Attribute(name, "date", date_format=pattern or ISO_PATTERN)
            parse = date_parser(attribute.date_format)
            if value.lower() == "now":
                return attribute, time.time_ns() // 1_000_000
            return attribute, parse(value)[0] if value else np.nan
    raise ValueError("the type is numeric, nominal, string or date")


def _checked(spec: str) -> str:
    if "${" in spec:
        raise ValueError(f"cannot read variables, as in {spec!r}. Let the shell put them in")
    try:
        if not _field(spec)[0].name:
            raise ValueError("the name is empty")
    except ValueError as error:
        raise ValueError(f"must be NAME@TYPE@VALUE, not {spec!r}: {error}") from None
    return "@".join(_parts(spec))


class AddUserFields(Filter, name="weka.filters.unsupervised.attribute.AddUserFields"):
    """Append attributes that have the same value in every row, such as the data's source."""

    attribute_specs: tuple[str, ...] = option(
        "-A",
        "NAME@TYPE@VALUE. The type is numeric, nominal, string, date or date:PATTERN; "
        "a date may be 'now'.",
        default=(),
        convert=_checked,
    )

    def build(self, data: Instances) -> tuple[AppendConstants, Instances]:
        fields = [_field(spec) for spec in self.attribute_specs]
        values = np.array([value for _, value in fields], dtype=float)
        transform = AppendConstants(tuple(attribute for attribute, _ in fields), values)
        return transform, transform.apply(data)
