"""Reading the declarations of an ARFF file."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import chain

from wekalike import limits
from wekalike.data import Attribute, Header
from wekalike.errors import DataError
from wekalike.io.arff_words import TextError, any_number, split, unquoted
from wekalike.io.source import shown

# KEEL and some UCI files state a range, as in `real[0,1]` or `numeric (0,1]`.
_NUMERIC = re.compile(r"(numeric|real|integer)($|[\[(])", re.IGNORECASE)
_KEEL_KEYWORDS = ("@input", "@inputs", "@output", "@outputs")
_DECLARATION = re.compile(r"^[ \t]*@(attribute|data)\b", re.IGNORECASE | re.MULTILINE)
# Nearly every line of a header of many thousand words, which is worth a short cut.
_PLAIN_NUMBER = re.compile(r"@attribute ([\w.-]+) numeric", re.ASCII)


def counted_ahead(blocks: Iterator[tuple[int, str]], subject: str) -> Iterator[tuple[int, str]]:
    """The same blocks, once the attributes are counted: parsing too many would take long."""
    held, count = [], 0
    for block in blocks:
        held.append(block)
        keyword = "data"
        for found in _DECLARATION.finditer(block[1]):
            if (keyword := found[1].lower()) == "data":
                break
            count += 1
        limits.ATTRIBUTES.check(count, subject)
        if keyword == "data":
            break
    return chain(held, blocks)


class HeaderReader:
    """Takes the lines of a header one by one, until `header` is set by the `@data` line."""

    def __init__(self, subject: str, note: Callable[[str], None]) -> None:
        self.header: Header | None = None
        self.relation: str | None = None
        self._subject, self._note = subject, note
        self._count, self._most = 0, limits.ATTRIBUTES.value
        self._outputs: list[str] = []
        # The attributes of the file, then those of each relational attribute that is open.
        self._levels: list[dict[str, Attribute]] = [{}]
        self._open: list[tuple[str, float]] = []

    def take(self, line: str) -> None:
        plain = _PLAIN_NUMBER.fullmatch(line)
        if plain and 0 < self._count < self._most and (name := plain[1]) not in self._levels[-1]:
            self._levels[-1][name] = Attribute(name)
            self._count += 1
            return
        words = split(line)
        if not words:
            return
        keyword = unquoted(words[0]).lower()
        if self.relation is None:
            self.relation = _relation(keyword, words, line)
        elif keyword == "@attribute":
            self._attribute(words[1:], line)
        elif keyword == "@end" and self._open:
            self._close(words[1:])
        elif keyword == "@data" and not self._open:
            self._finish(self.relation)
        elif keyword in _KEEL_KEYWORDS:
            self._outputs = words[1:] if "out" in keyword else self._outputs
        else:
            wanted = f"@end {self._open[-1][0]}" if self._open else "@data"
            raise TextError(
                f"expected @attribute or {wanted}, but found {shown(words[0])}. "
                "A declaration stays on one line, and a comment starts with %"
            )

    def _attribute(self, words: list[str], line: str) -> None:
        if len(words) < 2 or words[0] in "{}":
            raise TextError("@attribute needs a name and a type, as in: @attribute age numeric")
        name, kind = unquoted(words[0]), unquoted(words[1]).lower()
        if name in self._levels[-1]:
            raise TextError(f"two attributes are named {shown(name)}. Rename one of them")
        self._count += 1
        if self._count > self._most:
            limits.ATTRIBUTES.check(self._count, self._subject)
        rest, weight = _without_weight(name, words[1:])
        if kind == "relational" and len(rest) == 1:
            self._open.append((name, weight))
            self._levels.append({})
            limits.RELATIONAL_DEPTH.check(len(self._open), self._subject)
        else:
            self._levels[-1][name] = _declared(name, rest, weight, line)

    def _close(self, words: list[str]) -> None:
        (name, weight), inner = self._open.pop(), tuple(self._levels.pop().values())
        if [unquoted(word).lower() for word in words] != [name.lower()]:
            raise TextError(f"expected @end {name}")
        if not inner:
            raise TextError(f"the relational attribute {shown(name)} has no attributes inside")
        self._levels[-1][name] = Attribute(name, "relational", weight=weight, inner=inner)

    def _finish(self, relation: str) -> None:
        if not self._levels[0]:
            raise TextError("no @attribute line stands before @data")
        self.header = Header(relation, tuple(self._levels[0].values()))
        outputs = [unquoted(word) for word in self._outputs]
        if len(outputs) == 1 and outputs[0] in self.header.names[:-1]:
            self._note(f"@outputs names {shown(outputs[0])}. To make it the class, add -c")


def _relation(keyword: str, words: list[str], line: str) -> str:
    if keyword != "@relation":
        raise TextError(
            f"an ARFF file starts with @relation, not {shown(words[0])}. "
            "A comment starts with %, and the name of a CSV file ends in .csv"
        )
    if len(words) < 2:
        raise TextError("@relation needs a name")
    return _phrase(words[1:], line, line.index(words[0]) + len(words[0]))


def _phrase(words: list[str], line: str, start: int) -> str:
    """One word's text, or several words as they are written in `line` from `start` on."""
    texts = [unquoted(word) for word in words]
    if len(texts) == 1:
        return texts[0]
    start = end = line.index(words[0], start)
    for word in words:
        end = line.index(word, end) + len(word)
    return line[start:end]


def _without_weight(name: str, words: list[str]) -> tuple[list[str], float]:
    if len(words) < 4 or (words[-3], words[-1]) != ("{", "}"):
        return words, 1.0
    weight = any_number(unquoted(words[-2]))
    if weight is None or not math.isfinite(weight):
        raise TextError(f"the weight of {shown(name)} must be a number, not {shown(words[-2])}")
    return words[:-3], weight


def _declared(name: str, words: list[str], weight: float, line: str) -> Attribute:
    kind = unquoted(words[0]).lower()
    if words[0] == "{":
        return _nominal(name, words[1:], weight)
    if _NUMERIC.match(kind):
        return Attribute(name, weight=weight)
    if kind == "string":
        return Attribute(name, "string", weight=weight)
    if kind == "date":
        return Attribute(name, "date", date_format=_date_pattern(name, words, line), weight=weight)
    raise TextError(
        f"attribute {shown(name)} has the unknown type {shown(words[0])}. Use numeric, {{a,b}}, "
        "string, date or relational, and put a name that holds spaces in quotes"
    )


def _nominal(name: str, words: list[str], weight: float) -> Attribute:
    if words[-1:] != ["}"] or "{" in words or "}" in words[:-1]:
        raise TextError(
            f"the labels of {shown(name)} must stand between {{ and }}, on one line. "
            "Put a label that holds % or a brace in quotes"
        )
    try:
        return Attribute.nominal(name, map(unquoted, words[:-1]), weight)
    except DataError as error:
        raise TextError(f"{error} Put a label that holds spaces in quotes") from None


def _date_pattern(name: str, words: list[str], line: str) -> str:
    from wekalike.javacompat.dates import ISO_PATTERN, date_parser

    if len(words) == 1:
        return ISO_PATTERN
    start = 0
    for word in split(line)[:3]:
        start = line.index(word, start) + len(word)
    pattern = _phrase(words[1:], line, start)
    try:
        date_parser(pattern)
    except ValueError as error:
        raise TextError(f"the date pattern of {shown(name)} {error}") from None
    return pattern
