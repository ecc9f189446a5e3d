"""Reading the rows of an ARFF file."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import did_you_mean, warn
from wekalike.io._scan import MalformedRowError, arff_rows, one_byte_each
from wekalike.io.arff_faults import shape_fault
from wekalike.io.arff_words import TextError, any_number, unquoted
from wekalike.io.source import shown

# Smaller tables are faster in full, however many zeros they hold.
_LEAST_SPARSE_CELLS = 100_000
# As in Java, the pattern yyyy takes a year such as 24 at its word. This is in milliseconds.
_YEAR_100 = -59_011_632_000_000


class RowReader:
    """Gathers rows from blocks of text. `note(topic, message)` hears of each doubtful value."""

    def __init__(self, header: Header, subject: str, note: Callable[[str, str], None]) -> None:
        self.cursor, self.limited = np.zeros(1, dtype=np.intp), True
        self._header, self._subject, self._note = header, subject, note
        self._width = len(header.attributes)
        self._numeric = np.array([a.type == "numeric" for a in header.attributes], dtype=np.uint8)
        self._known: list[dict[str, float]] = [{} for _ in header.attributes]
        self._codes: dict[int, dict[str, int]] = {}
        self._folded: dict[int, dict[str, list[str]]] = {}
        self._strings = [j for j, a in enumerate(header.attributes) if a.type == "string"]
        self._bags = {
            j: (RowReader(Header(a.name, a.inner), subject, note), [0])
            for j, a in enumerate(header.attributes)
            if a.type == "relational"
        }
        self._omits_strings = False
        # Kept from block to block, since fresh memory is slow to touch.
        self._room = _room(0)
        self._clear()

    def _clear(self) -> None:
        self.count = self.stored = 0
        self._blocks: list[Floats | SparseCells] = []
        self._weights: list[Floats] = [np.empty(0)]
        self._sparse: list[Bools] = [np.empty(0, dtype=bool)]

    def take(self, text: str) -> None:
        """Read whole lines. After a `TextError`, `cursor[0]` is the start of the faulty one."""
        if len(text) >= len(self._room[0][0]):
            self._room = _room(len(text) * 9 // 8 + 1)
        (columns, values), (ends, weights, sparse) = self._room
        data, cells, rows = one_byte_each(text), (columns, values), (ends[1:], weights, sparse)
        try:
            count = arff_rows(
                text, data, self.cursor, self._numeric, self._known, self._convert, cells, rows
            )
        except (MalformedRowError, TextError) as error:
            start = int(self.cursor[0])
            fault = shape_fault(text[start : text.index("\n", start)], self._width)
            raise TextError(fault or str(error) or "the row cannot be read") from None
        stored = int(ends[count])
        self.count, self.stored = self.count + count, self.stored + stored
        if self.limited:
            limits.CELLS.check(self.stored, self._subject)
        self._weights.append(weights[:count].copy())
        self._sparse.append(sparse[:count].astype(bool))
        if stored == count * self._width:
            self._blocks.append(values[:stored].reshape(count, self._width).copy(order="F"))
            return
        self._warn_of_omitted_strings(np.bincount(columns[:stored], minlength=self._width) < count)
        kept = np.flatnonzero(values[:stored] != 0)
        starts = np.searchsorted(kept, ends[: count + 1])
        self._blocks.append(SparseCells(starts, columns[kept], values[kept], self._width))

    def finish(self) -> Instances:
        """The rows that were taken since the last call, with their own strings and bags."""
        attributes = list(self._header.attributes)
        for j in self._strings:
            # A sparse row that omits the string means the first, so there must be one.
            labels = tuple(self._codes.get(j) or ([""] if self._is_partly_sparse() else []))
            attributes[j] = replace(attributes[j], labels=labels)
        for j, (reader, ends) in self._bags.items():
            rows, spans = reader.finish(), list(pairwise(ends)) or [(0, 0)]
            bags = tuple(rows.take(np.arange(*span)) for span in spans)
            attributes[j] = replace(attributes[j], bags=bags)
        header = replace(self._header, attributes=tuple(attributes))
        weights, sparse = np.concatenate(self._weights), np.concatenate(self._sparse)
        data = Instances(header, self._cells(), weights, sparse)
        self._clear()
        for j in self._strings:
            # The first string is what a sparse row omits, in every block.
            self._codes[j] = dict.fromkeys(islice(self._codes.get(j, ()), 1), 0)
        for j, (_, ends) in self._bags.items():
            del ends[1:]
            self._known[j].clear()
        return data

    def _is_partly_sparse(self) -> bool:
        return self.stored < self.count * self._width

    def _cells(self) -> Floats | SparseCells:
        if stays_sparse(self.count * self._width, self.stored):
            return _joined_sparse(self._blocks)
        if len(self._blocks) == 1 and isinstance(self._blocks[0], np.ndarray):
            return self._blocks[0]
        matrix, end = np.empty((self.count, self._width), order="F"), self.count
        while self._blocks:
            block = self._blocks.pop()
            start = end - block.shape[0]
            matrix[start:end] = block.dense() if isinstance(block, SparseCells) else block
            end = start
        return matrix

    def _warn_of_omitted_strings(self, omitted: Bools) -> None:
        found = [j for j in self._strings if omitted[j]]
        if found and not self._omits_strings:
            self._omits_strings = True
            warn(
                f"{self._subject}: a sparse row omits the string "
                f"{shown(self._header.names[found[0]])}, so it gets the column's first string."
            )

    def _convert(self, column: int, word: str) -> float:
        text = unquoted(word)
        if column < 0:
            weight = any_number(text)
            if weight is None or not math.isfinite(weight):
                raise TextError(f"a row's weight must be a number, not {shown(text)}")
            return weight
        attribute = self._header.attributes[column]
        if attribute.type == "string":
            codes = self._codes.setdefault(column, {})
            return codes.setdefault(text, len(codes))
        if attribute.type == "relational":
            bag = self._bag(column, text)
            # In Weka all empty bags are one value, and each other bag is its own.
            return bag if text else self._known[column].setdefault(word, bag)
        value = self._label(column, text) if attribute.is_nominal else self._number(attribute, text)
        if attribute.is_nominal or len(self._known[column]) < 10_000:
            self._known[column][word] = value
        return value

    def _number(self, attribute: Attribute, text: str) -> float:
        if text == "<null>":
            return math.nan
        if attribute.type == "date":
            return read_date(attribute, text, self._note)
        if (value := any_number(text)) is None:
            raise TextError(
                f"{shown(attribute.name)} is numeric, but {shown(text)} is not a number. "
                "Write numbers as 1200.5, and ? for a missing value"
            )
        return value

    def _label(self, column: int, text: str) -> float:
        attribute = self._header.attributes[column]
        if column not in self._codes:
            self._codes[column] = {label: i for i, label in enumerate(attribute.labels)}
        if text in self._codes[column]:
            return self._codes[column][text]
        if text == "<null>":
            return math.nan
        if column not in self._folded:
            self._folded[column] = {}
            for label in attribute.labels:
                self._folded[column].setdefault(label.casefold(), []).append(label)
        near, name = (self._folded[column].get(text.casefold(), []), shown(attribute.name))
        if len(near) != 1:
            hint = did_you_mean(text[:100], attribute.labels[:1000])
            hint = f" It could be {' or '.join(map(shown, near))}." if near else hint
            raise TextError(
                f"{shown(text)} is not a label of {name}.{hint} "
                "Correct it, or add it to the @attribute line"
            )
        self._note(f"case {column}", f"read {shown(text)} as the label {shown(near[0])} of {name}")
        return self._codes[column][near[0]]

    def _bag(self, column: int, text: str) -> float:
        reader, ends = self._bags[column]
        try:
            reader.take(text.replace("\r", "\n") + "\n")
        except TextError as error:
            raise TextError(f"inside {shown(self._header.names[column])}, {error}") from None
        ends.append(reader.count)
        return len(ends) - 2


def _room(letters: int) -> tuple[tuple[Ints, Floats], tuple[Ints, Floats, NDArray[np.uint8]]]:
    """For the cells and rows of so long a text. Memory that is never written costs nothing."""
    rows = letters // 2 + 1
    cells = np.empty(letters, np.intp), np.empty(letters)
    return cells, (np.zeros(rows + 1, np.intp), np.empty(rows), np.empty(rows, np.uint8))


def stays_sparse(size: int, stored: int) -> bool:
    """Whether a table of `size` cells, of which a file gives `stored`, is kept without zeros."""
    return size > limits.CELLS.value or size > max(_LEAST_SPARSE_CELLS, 4 * stored)


def read_date(attribute: Attribute, text: str, note: Callable[[str, str], None]) -> float:
    """The milliseconds of a date attribute's cell."""
    from wekalike.javacompat.dates import date_parser

    try:
        millis, rest = date_parser(attribute.date_format)(text)
    except ValueError:
        raise TextError(
            f"{shown(text)} is not a date that fits the pattern {attribute.date_format} of "
            f"{shown(attribute.name)}. Correct the date or the pattern"
        ) from None
    if rest:
        note(
            f"date {attribute.name}",
            f"ignored {shown(rest)}, which is past the date pattern of {shown(attribute.name)}",
        )
    if millis < _YEAR_100 and not re.search(r"\d{4}", text):
        note(
            f"year {attribute.name}",
            f"{shown(text)} is read as a date before the year 100. Write years in full",
        )
    return millis


def _joined_sparse(blocks: list[Floats | SparseCells]) -> SparseCells:
    parts = [b if isinstance(b, SparseCells) else SparseCells.from_dense(b) for b in blocks]
    return SparseCells.stacked(parts)
