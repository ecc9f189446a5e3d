"""Reading JSON, in Weka's layout or in wekalike's own."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NoReturn, TypeVar

from wekalike import limits
from wekalike.data import Attribute, Header, Instances
from wekalike.io.rows import arff_word
from wekalike.io.source import BAD_BYTE, NOT_UTF8, Source, shown
from wekalike.io.translated import (
    Line,
    TextLoader,
    cell,
    declaration,
    index_fault,
    length_fault,
    read_translated,
    row,
)
from wekalike.io.weka_json import label_of, revealed, value_of
from wekalike.javacompat.dates import ISO_PATTERN, date_parser

T = TypeVar("T")
# The keys and indices that lead to a part of the document.
Place = tuple[str | int, ...]

# Numbers stay as they are written, to be read as those of ARFF are.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,:]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_KINDS: dict[type, str] = {
    dict: "an object in { }",
    list: "a list in [ ]",
    str: "a text or a number",
}


class JSONLoader(TextLoader, name="weka.core.converters.JSONLoader"):
    """Reads a JSON file, plain or gzipped, in Weka's layout or in the one that wekalike writes."""

    extensions = (".json", ".json.gz")

    def read(self, source: Source) -> Instances:
        document = _Document(source)
        keys = document.content.keys() if isinstance(document.content, dict) else ()
        if "header" in keys:
            return document.read(_weka_lines(document))
        if "attributes" not in keys or "rows" not in keys:
            document.refuse(
                (),
                'a data set in JSON has "header" and "data", as Weka writes it, or "attributes" '
                'and "rows". Save any other table as CSV',
            )
        return _with_dates(document.read(_own_lines(document)), document.content["attributes"])


class _Document:
    """Parsed JSON that can say on which line any part of it stands."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._text = "".join(block for _, block in source.blocks())
        self._places: list[Place] = []
        if bad := BAD_BYTE.search(self._text):
            raise source.fault(self._text.count("\n", 0, bad.start()) + 1, NOT_UTF8)
        try:
            self.content = _DECODER.decode(self._text)
        except json.JSONDecodeError as error:
            cause = f"the JSON is broken at column {error.colno} ({error.msg.removesuffix(' at')})"
            raise source.fault(error.lineno, cause) from None
        except RecursionError:
            raise source.fault(1, "the JSON is nested too deeply to be a data set") from None

    def read(self, lines: Iterator[tuple[Place, str]]) -> Instances:
        def numbered() -> Iterator[Line]:
            for number, (place, text) in enumerate(lines):
                if not text.isascii() and (half := _SURROGATE.search(text)):
                    self.refuse(place, f"{shown(half[0])} is half of a character. Remove it")
                self._places.append(place)
                yield number, text

        return read_translated(self._source, numbered(), lambda n: self._line(self._places[n]))

    def get(self, place: Place, kind: type[T], default: T | None = None) -> T:
        """The part at a place whose parent is known to be there."""
        found: Any = self.content
        for step in place:
            found = found.get(step, default) if isinstance(found, dict) else found[step]
        if not isinstance(found, kind):
            name = f'"{place[-1]}"' if isinstance(place[-1], str) else "each item"
            self.refuse(place, f"{name} must be {_KINDS.get(kind, 'true or false')}")
        return found

    def each(self, place: Place, kind: type[Any]) -> Iterator[Place]:
        """The places of a list's items, which must be of a kind."""
        for index in range(len(self.get(place, list))):
            self.get((*place, index), kind)
            yield *place, index

    def text(self, place: Place, value: object) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, str):
            self.refuse(place, f"a value must be {_KINDS[str]}")
        return value

    def refuse(self, place: Place, cause: str) -> NoReturn:
        raise self._source.fault(self._line(place), cause)

    def _line(self, place: Place) -> int:
        at = self._next(0)
        for step in place:
            at = self._child(at, step) or at
        return self._text.count("\n", 0, at) + 1

    def _child(self, start: int, step: str | int) -> int | None:
        """Where an item of the list or object at `start` begins."""
        at, index = self._next(start + 1), 0
        while self._text[at] not in "]}":
            key: object = index
            if isinstance(step, str):
                key, end = _DECODER.raw_decode(self._text, at)
                at = self._next(end)
            if key == step:
                return at
            at, index = self._next(_DECODER.raw_decode(self._text, at)[1]), index + 1
        return None

    def _next(self, at: int) -> int:
        found = _BETWEEN.match(self._text, at)
        return found.end() if found else at


def _declared(document: _Document, place: Place) -> tuple[str, str, list[str], str]:
    """An attribute's name, type, labels and weight, which both layouts give alike."""
    name, kind = document.get((*place, "name"), str), document.get((*place, "type"), str).lower()
    listed = document.get((*place, "labels"), list) if kind == "nominal" else []
    labels = [document.text(place, label) for label in listed]
    return name, kind, labels, document.get((*place, "weight"), str, "1")


def _weka_lines(document: _Document) -> Iterator[tuple[Place, str]]:
    document.get(("header",), dict)
    relation = document.get(("header", "relation"), str, "")
    yield ("header",), f"@relation {arff_word(revealed(relation))}"
    places = list(document.each(("header", "attributes"), dict))
    for place in places:
        name, kind, labels, weight = _declared(document, place)
        pattern = revealed(document.get((*place, "dateformat"), str, ""))
        if kind == "relational":
            document.refuse(place, "Weka's JSON cannot hold a relational attribute. Use XRFF")
        yield place, declaration(revealed(name), kind, map(label_of, labels), pattern, weight)
    yield ("header",), "@data"
    for place in document.each(("data",), dict):
        yield place, _weka_row(document, place, len(places))


def _weka_row(document: _Document, place: Place, width: int) -> str:
    listed = document.get((*place, "values"), list)
    texts = ["?" if value is None else document.text(place, value) for value in listed]
    weight = document.get((*place, "weight"), str, "1")
    if not document.get((*place, "sparse"), bool, False):
        if len(texts) != width:
            document.refuse(place, f'{length_fault(len(texts), width)}. A missing value is "?"')
        return row([cell(value_of(text)) for text in texts], weight)
    cells = []
    for index, _, text in (text.partition(":") for text in texts):
        if fault := index_fault(index, 0, width):
            document.refuse(place, f'{fault}, as in "0:1.5"')
        cells.append((int(index), cell(value_of(text))))
    return row([f"{j} {text}" for j, text in sorted(cells)], weight, sparse=True)


def _own_lines(document: _Document) -> Iterator[tuple[Place, str]]:
    yield (), f"@relation {arff_word(document.get(('relation',), str, ''))}"
    yield from _own_header(document, ("attributes",))
    yield ("attributes",), "@data"
    count = len(document.get(("rows",), list))
    weights = document.get(("weights",), list, ["1"] * count)
    if len(weights) != count:
        document.refuse(("weights",), f"there are {len(weights)} weight(s) for {count} row(s)")
    attributes = document.content["attributes"]
    for index, (values, weight) in enumerate(zip(document.content["rows"], weights, strict=True)):
        place = "rows", index
        cells = _own_cells(document, place, values, attributes)
        yield place, row(cells, document.text(("weights", index), weight))


def _own_header(document: _Document, parent: Place) -> Iterator[tuple[Place, str]]:
    limits.RELATIONAL_DEPTH.check(len(parent) // 2, "This JSON file")
    for place in document.each(parent, dict):
        name, kind, labels, weight = _declared(document, place)
        pattern = document.get((*place, "format"), str, "")
        try:
            date_parser(pattern if kind == "date" else "")
        except ValueError as error:
            document.refuse(place, f"the date pattern of {shown(name)} {error}")
        # A date is its milliseconds here, and gets its type back in `_with_dates`.
        yield place, declaration(name, "numeric" if kind == "date" else kind, labels, "", weight)
        if kind == "relational":
            if "attributes" not in document.get(place, dict):
                cure = "Write the file with --full-precision"
                document.refuse(place, f"{shown(name)} lacks its inner attributes. {cure}")
            yield from _own_header(document, (*place, "attributes"))
            yield place, f"@end {arff_word(name)}"


def _own_cells(
    document: _Document, place: Place, values: Any, declared: Sequence[Any]
) -> list[str]:
    if not isinstance(values, list):
        document.refuse(place, f"a row must be {_KINDS[list]}")
    if len(values) != len(declared):
        document.refuse(place, f"{length_fault(len(values), len(declared))}. Missing is null")

    def spelled(value: Any, attribute: Any) -> str:
        if isinstance(value, list) and attribute["type"].lower() == "relational":
            rows = (
                row(_own_cells(document, place, each, attribute["attributes"])) for each in value
            )
            return arff_word("\n".join(rows))
        return "?" if value is None else arff_word(document.text(place, value))

    return list(map(spelled, values, declared))


def _with_dates(data: Instances, declared: Sequence[Any]) -> Instances:
    attributes = tuple(map(_dated, data.attributes, declared))
    return data.with_values(data.cells, Header(data.header.relation, attributes))


def _dated(attribute: Attribute, declared: Any) -> Attribute:
    if declared["type"].lower() == "date":
        return replace(attribute, type="date", date_format=declared.get("format") or ISO_PATTERN)
    if attribute.type != "relational":
        return attribute
    inner = tuple(map(_dated, attribute.inner, declared["attributes"]))
    bags = tuple(_with_dates(bag, declared["attributes"]) for bag in attribute.bags)
    return replace(attribute, inner=inner, bags=bags)
