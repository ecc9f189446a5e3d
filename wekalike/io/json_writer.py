"""Writing a data set as plain JSON: its relation, attributes, rows and weights."""

import json
import math
from collections.abc import Iterator
from typing import Any

from wekalike import limits
from wekalike.core import Saver, option
from wekalike.data import Attribute, Instances
from wekalike.data.labels import check_labels
from wekalike.javacompat import java_double


class JSONSaver(Saver, name="wekalike.converters.JSONSaver"):
    """Writes plain JSON with every digit. This is not the layout of Weka's JSON files."""

    extensions = (".json", ".json.gz")

    full_precision: bool = option(
        "--full-precision",
        "Also write date patterns, attribute weights and inner attributes.",
        default=False,
    )

    def text(self, data: Instances) -> Iterator[str]:
        limits.CELLS.check(len(data) * len(data.attributes), "Writing this data in full")
        check_labels(data)
        declared = ",\n  ".join(
            _dumps(_declaration(a, self.full_precision)) for a in data.attributes
        )
        yield f'{{"relation": {_dumps(data.header.relation)},\n "attributes": [\n  {declared}],\n'
        yield ' "rows": ['
        for number, row in enumerate(_rows(data)):
            yield f"{',' if number else ''}\n  {_dumps(row)}"
        yield f'],\n "weights": {_dumps(data.weights.tolist())}}}\n'


_dumps = json.JSONEncoder(ensure_ascii=False).encode


def _declaration(attribute: Attribute, whole: bool) -> dict[str, Any]:
    declared: dict[str, Any] = {"name": attribute.name, "type": attribute.type}
    if attribute.is_nominal:
        declared["labels"] = attribute.labels
    if not whole:
        return declared
    if attribute.date_format:
        declared["format"] = attribute.date_format
    if attribute.inner:
        declared["attributes"] = [_declaration(each, whole) for each in attribute.inner]
    if attribute.weight != 1:
        declared["weight"] = attribute.weight
    return declared


def _rows(data: Instances) -> Iterator[list[Any]]:
    for block in data.blocks(1 << 16):
        for row in block.values.tolist():
            yield list(map(_cell, data.attributes, row))


def _cell(attribute: Attribute, value: float) -> Any:
    if not math.isfinite(value):
        return None if value != value else java_double(value)
    if attribute.is_numeric:
        return value if attribute.type == "numeric" else int(value)
    if attribute.type == "relational":
        return list(_rows(attribute.bags[int(value)]))
    return attribute.labels[int(value)]
