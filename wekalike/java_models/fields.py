"""The table in `fields.txt`: the fields of Weka's classes, and which of them are options."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_ENTRY = re.compile(r"([\w$.]+)(\??)(?:=(!?)(\w+))?")


class OptionField(NamedTuple):
    """`path` leads from an object to the value of our `option`, or if `negated` to its opposite."""

    path: tuple[str, ...]
    option: str
    negated: bool
    required: bool


@cache
def _table() -> dict[str, list[str]]:
    """The entries of each class. An indented line goes on with the line before it."""
    text = Path(__file__).with_name("fields.txt").read_text(encoding="utf-8")
    lines = (line.split() for line in text.replace("\n ", " ").splitlines())
    return {words[0]: words[1:] for words in lines if words and words[0] != "#"}


def is_listed(class_name: str) -> bool:
    return class_name in _table()


def _entries(class_name: str) -> list[re.Match[str]]:
    words = (*_table()["*"], *_table()[class_name])
    return [match for word in words if (match := _ENTRY.fullmatch(word))]


@cache
def known_fields(class_name: str) -> frozenset[str]:
    return frozenset(entry[1].partition(".")[0] for entry in _entries(class_name))


@cache
def option_fields(class_name: str) -> list[OptionField]:
    return [
        OptionField(tuple(path.split(".")), option, bool(negated), not optional)
        for path, optional, negated, option in map(re.Match.groups, _entries(class_name))
        if option
    ]
