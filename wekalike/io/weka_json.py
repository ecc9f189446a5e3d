"""Weka's layout of JSON: writing it, and the escapes that its texts have."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wekalike.core import option
from wekalike.data import Attribute, Instances
from wekalike.errors import DataError
from wekalike.io.arff_words import unquoted
from wekalike.io.cells import bare_text, written_rows
from wekalike.io.rows import RoundingSaver, arff_word
from wekalike.io.savers import CLASS_HELP, CompressingSaver, with_chosen_class
from wekalike.io.source import shown
from wekalike.javacompat import java_double
from wekalike.javacompat.dates import ISO_PATTERN

# Weka hides from its own parser a backslash that stands before one of these letters.
_BACKSLASH = re.compile(r"\\(?=[bfnrt])")
_HIDDEN = re.compile(r"@@-@@(?=[bfnrt])")
_QUOTED = re.compile(r"'(?:[^'\\]|\\.)*+'", re.DOTALL)
_QUESTION_MARK = "'?'"


def revealed(text: str) -> str:
    return _HIDDEN.sub(r"\\", text)


def label_of(text: str) -> str:
    return "?" if text == _QUESTION_MARK else revealed(text)


def value_of(text: str) -> str | None:
    """What a row's value stands for. It may be quoted as in ARFF."""
    text = revealed(text)
    return None if text == "?" else unquoted(text) if _QUOTED.fullmatch(text) else text


class WekaJSONSaver(CompressingSaver, RoundingSaver, name="weka.core.converters.JSONSaver"):
    """Writes JSON in Weka's layout. Other commands write .json files in wekalike's own."""

    namesake = True
    class_index: str | None = option("-C", CLASS_HELP, default=None)

    def text(self, data: Instances) -> Iterator[str]:
        header = with_chosen_class(data, self.class_index).header
        declared = [_declared(a, j == header.class_index) for j, a in enumerate(header.attributes)]
        yield f'{{\n\t"header" : {_text({"relation": header.relation, "attributes": declared}, 1)}'
        yield ',\n\t"data" : ['
        for number, (cells, weight, sparse) in enumerate(written_rows(data)):
            values = [f"{j}:" * sparse + self._value(header.attributes[j], v) for j, v in cells]
            row = {"sparse": sparse, "weight": weight, "values": values}
            yield f"{',' if number else ''}\n\t\t{_text(row, 2)}"
        yield "\n\t]\n}\n"

    def _value(self, attribute: Attribute, value: float) -> str:
        if value != value:
            return "?"
        text = bare_text(attribute, value, self.decimals)
        # Weka quotes strings and dates too, but then reads the quotes as a part of them.
        quoted = attribute.is_nominal or text == "?" or _QUOTED.fullmatch(text)
        return arff_word(text) if quoted else text


def _declared(attribute: Attribute, is_class: bool) -> dict[str, Any]:
    if attribute.type == "relational" or (
        attribute.is_nominal and _QUESTION_MARK in attribute.labels
    ):
        what = "relational attribute" if attribute.inner else f"label {_QUESTION_MARK} of"
        raise DataError(f"Weka's JSON cannot hold the {what} {shown(attribute.name)}. Write XRFF.")
    declared: dict[str, Any] = {
        "name": attribute.name,
        "type": attribute.type,
        "class": is_class,
        "weight": float(attribute.weight),
    }
    if attribute.is_nominal:
        declared["labels"] = [_QUESTION_MARK if each == "?" else each for each in attribute.labels]
    if attribute.type == "date":
        declared["dateformat"] = attribute.date_format or ISO_PATTERN
    return declared


def _text(content: Any, depth: int) -> str:
    """JSON as Weka lays it out: an item a line, indented by tabs."""
    if isinstance(content, str):
        return json.encoder.encode_basestring(_BACKSLASH.sub("@@-@@", content))
    if isinstance(content, bool | float):
        return java_double(content) if isinstance(content, float) else str(content).lower()
    if isinstance(content, dict):
        marks, items = "{}", [f'"{k}" : {_text(v, depth + 1)}' for k, v in content.items()]
    else:
        marks, items = "[]", [_text(each, depth + 1) for each in content]
    margin = "\n" + "\t" * depth
    return marks[0] + ",".join(f"{margin}\t{item}" for item in items) + margin + marks[1]
