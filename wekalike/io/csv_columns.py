"""Deciding what a CSV column is, from its distinct cells."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wekalike.data import Attribute, Floats, Ints
from wekalike.data.header import AttributeType
from wekalike.io.arff_rows import read_date
from wekalike.io.arff_words import TextError
from wekalike.io.csv_layout import Sheet
from wekalike.io.source import shown

_EXPONENT = r"(?:[eE][+-]?\d+)?"
_PLAIN = re.compile(rf"[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+){_EXPONENT}|NaN|Infinity)", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", re.ASCII)
_DECORATED = re.compile(r"[-+−($€£¥ ]*+\d[\d.,'’ \xa0\u202f]*+[%)$€£¥ ]*")  # noqa: RUF001
_GROUP_MARKS = str.maketrans(" \xa0\u202f'", ",,,,")
_SWAP_MARKS = str.maketrans(",.", ".,")

# How numbers are written: as Java reads them, as an option says, or as the cells suggest.
Notation = Literal["plain", "point", "comma", "unknown", "likely comma"]
_MARKS = {"plain": ("",), "point": (".",), "comma": (",",)}


def _number(text: str, mark: str) -> float | None:
    """The number with this decimal mark, where the other may part thousands; "" allows neither."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    text = text.translate(_SWAP_MARKS) if mark == "," else text
    if _PLAIN.fullmatch(text):
        return float(text)
    text = text.translate(_GROUP_MARKS)
    return float(text.replace(",", "")) if mark and _GROUPED.fullmatch(text) else None


@dataclass
class Column:
    """A column's distinct cells in order of appearance, None if missing; and each row's index."""

    sheet: Sheet
    name: str
    cells: list[str | None]
    codes: Ints
    starts: Ints
    notation: Notation

    @property
    def present(self) -> list[str]:
        return [cell for cell in self.cells if cell is not None]

    def typed(self, stated: Attribute | None, strict: bool) -> tuple[Attribute, Floats]:
        """The column in the type that is stated, or else in the type that its cells suggest.

        As in Weka, text makes strings of a column that is stated to be numeric, unless `strict`.
        """
        if stated is None or stated.type == "numeric":
            return self._guessed(stated is not None, strict)
        if stated.type == "date":
            return self._dates(stated.date_format)
        return self._texts(stated.type, stated.labels)

    def _texts(self, kind: AttributeType, first: tuple[str, ...] = ()) -> tuple[Attribute, Floats]:
        labels = {label: i for i, label in enumerate(dict.fromkeys([*first, *self.present]))}
        if kind == "nominal":
            self._warn_of_twins(list(labels))
        return Attribute(self.name, kind, tuple(labels)), self._values(labels)

    def _dates(self, pattern: str) -> tuple[Attribute, Floats]:
        attribute = Attribute(self.name, "date", date_format=pattern)
        millis: dict[str, float] = {}
        notes: list[str] = []
        for cell in self.present:
            noted = bool(notes)
            try:
                millis[cell] = read_date(attribute, cell, lambda _, message: notes.append(message))
            except TextError as error:
                raise self.sheet.fault(self._place(cell), str(error)) from None
            if notes and not noted:
                self.sheet.warn(self._place(cell), notes[0])
        return attribute, self._values(millis)

    def _guessed(self, numeric: bool, strict: bool) -> tuple[Attribute, Floats]:
        present = self.present
        numbers = self._numbers(present)
        if numbers is not None and (present or numeric):
            return Attribute(self.name), self._values(numbers)
        if not present:
            return self._texts("string")
        marks = _MARKS.get(self.notation, ("", ","))
        is_text = {cell: all(_number(cell, mark) is None for mark in marks) for cell in present}
        if strict:
            text = next(filter(is_text.get, present))
            raise self.sheet.fault(
                self._place(text),
                f"column {shown(self.name)} needs a number, not {shown(text)}. "
                "Write numbers as 1200.5, and leave a missing one empty",
            )
        kind: AttributeType = "nominal" if is_text[present[0]] and not numeric else "string"
        self._warn_of_text(is_text, kind)
        return self._texts(kind)

    def _numbers(self, present: list[str]) -> dict[str, float] | None:
        notation = self.notation
        if notation in _MARKS:
            return _reading(present, *_MARKS[notation])
        marked = next((cell for cell in present if "," in cell), None)
        if marked is None and notation == "unknown":
            return _reading(present, "")
        by_point = _reading(present, ".")
        if marked is None and by_point is None:
            return None
        by_comma = _reading(present, ",")
        if by_point is None and by_comma is None:
            self._refuse_mixed_marks(present, marked or "")
        if by_point is None or by_comma is None or (marked and notation == "likely comma"):
            return by_comma or by_point
        marked = marked or next((cell for cell in present if "." in cell), None)
        if marked is None:
            return by_point
        raise self.sheet.fault(
            self._place(marked),
            f"{shown(marked)} in column {shown(self.name)} could be {by_point[marked]:g} or "
            f"{by_comma[marked]:g}. Say which decimal mark the file has, with: "
            f"wekalike convert {self.sheet.source.name} --to arff --decimal-mark comma (or point)",
        )

    def _refuse_mixed_marks(self, present: list[str], marked: str) -> None:
        if all(_number(c, ".") is not None or _number(c, ",") is not None for c in present):
            raise self.sheet.fault(
                self._place(marked),
                f"column {shown(self.name)} mixes decimal commas, as in {shown(marked)}, with "
                "decimal points. Write all its numbers in one way",
            )

    def _warn_of_text(self, is_text: dict[str, bool], kind: str) -> None:
        texts = [cell for cell, flag in is_text.items() if flag]
        share = np.nanmean(self._values(is_text))
        if all(map(_DECORATED.fullmatch, texts)):
            cure = "For numbers, save them plain, as 1200.5, or see CSVLoader --decimal-mark"
        elif kind == "string" or share <= 0.5 or (len(texts) == 1 and len(is_text) > 2):
            cure = (
                "If that means missing, leave the cell empty or use: "
                f"wekalike CSVLoader {self.sheet.source.name} -M {shown(texts[0])}"
            )
        else:
            return
        self.sheet.warn(
            self._place(texts[0]),
            f"column {shown(self.name)} is {kind}, not numeric, because of {shown(texts[0])}. "
            + cure,
        )

    def _warn_of_twins(self, labels: list[str]) -> None:
        folded: dict[str, str] = {}
        for label in labels:
            if (other := folded.setdefault(_folded(label), label)) != label:
                self.sheet.warn(
                    self._place(label),
                    f"the labels {shown(other)} and {shown(label)} of {shown(self.name)} differ "
                    "only in case, spaces or form, and count as two",
                )
                return

    def _values(self, meanings: Mapping[str, float]) -> Floats:
        table = [math.nan if cell is None else meanings[cell] for cell in self.cells]
        return np.array(table, dtype=float)[self.codes]

    def _place(self, cell: str) -> int:
        """The start of the first row with this cell."""
        if cell not in self.cells:
            return 0
        return int(self.starts[(self.codes == self.cells.index(cell)).argmax()])


def _folded(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")


def _reading(cells: list[str], mark: str) -> dict[str, float] | None:
    numbers = {}
    for cell in cells:
        if (number := _number(cell, mark)) is None:
            return None
        numbers[cell] = number
    return numbers
