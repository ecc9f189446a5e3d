"""Finding the table in a CSV file: its separator, and where its header stands."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.errors import FileError
from wekalike.io._scan import MalformedRowError, csv_row, one_byte_each
from wekalike.io.arff_words import unquoted
from wekalike.io.source import BAD_BYTE, HAS_NUL, NOT_UTF8, Source, shown

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
_QUOTED = r"""(?<![^,;\t\n]) *+(?:"(?:[^"]|"")*+"|'(?:[^'\\\n]|\\.)*+'(?= *[,;\t\n]))"""
_NUMBER = re.compile(r"[+-]?(\d*[.,])?\d+([eE][+-]?\d+)?")
_MOST_TITLE_ROWS = 50
BAD_QUOTE = 'a quote is never closed, or text follows it. Inside double quotes, write a quote as ""'


class Row(NamedTuple):
    start: int
    end: int
    cells: list[str]

    @property
    def extent(self) -> int:
        """The number of cells up to the last that is filled."""
        return max((j + 1 for j, cell in enumerate(self.cells) if cell.strip()), default=0)


@dataclass
class Sheet:
    """The whole text of a CSV file, and how it is cut into cells."""

    source: Source
    text: str
    quotes: str
    separator: str = ","

    @classmethod
    def read(cls, source: Source, quotes: str) -> "Sheet":
        sheet = cls(source, "".join(block for _, block in source.blocks()), quotes)
        bad = None if sheet.text.isascii() else BAD_BYTE.search(sheet.text)
        if (place := bad.start() if bad else sheet.text.find("\0")) >= 0:
            raise sheet.fault(place, NOT_UTF8 if bad else HAS_NUL)
        return sheet

    @cached_property
    def data(self) -> bytes:
        return one_byte_each(self.text)

    @property
    def marks(self) -> tuple[int, bytes]:
        """The separator and the quotes, as the compiled loops take them."""
        return ord(self.separator), self.quotes.encode()

    def line(self, place: int) -> int:
        return self.text.count("\n", 0, place) + 1

    def fault(self, place: int, cause: str) -> FileError:
        return self.source.fault(self.line(place), cause)

    def warn(self, place: int, message: str) -> None:
        self.source.warn(lambda: self.line(place), message)

    def row(self, start: int) -> Row:
        """The row that starts here."""
        spans = np.empty((1, 3), dtype=np.intp)
        try:
            count = csv_row(self.data, len(self.data), start, *self.marks, spans)
        except MalformedRowError:
            raise self.fault(start, BAD_QUOTE) from None
        limits.ATTRIBUTES.check(count, self.source.name)
        spans = np.empty((count + 1, 3), dtype=np.intp)
        csv_row(self.data, len(self.data), start, *self.marks, spans)
        cells = [
            inside_quotes(self.text[first:end]) if quoted else self.text[first:end]
            for first, end, quoted in spans[:count].tolist()
        ]
        return Row(start, int(spans[count, 0]), cells)

    def leading_rows(self, start: int) -> list[Row]:
        """The first few rows, from the first that is filled."""
        blank = re.compile(rf"(?:[ \t{re.escape(self.separator)}]*+\n)*+").match(self.text, start)
        rows: list[Row] = []
        place = blank.end() if blank else start
        while place < len(self.text) and len(rows) < _MOST_TITLE_ROWS:
            row = self.row(place)
            rows += [row] if rows or row.extent else []
            place = row.end
            if len(row.cells) > 1000 and len(rows) > 1 and rows[-2].extent > 1:
                break
        if not rows:
            raise self.fault(0, "the file is empty")
        return rows


def inside_quotes(cell: str) -> str:
    """The text of a quoted cell: single quotes take ARFF's escapes, and others are doubled."""
    return unquoted(cell) if cell[0] == "'" else cell[1:-1].replace(cell[0] * 2, cell[0])


def find_separator(sheet: Sheet, start: int) -> str:
    """The separator that most lines have, outside quotes."""
    sample = re.sub(
        _QUOTED, '"', sheet.text[start : sheet.text.find("\n", start + 200_000) + 1 or None]
    )
    lines = list(islice(filter(str.strip, sample.split("\n")), 1000))
    # A title may hold another separator than its table, so a tie is counted again without it.
    for counted in (lines, lines[1:]):
        counts = {mark: sum(mark in line for line in counted) for mark in _SEPARATORS}
        best = [mark for mark, count in counts.items() if count == max(counts.values())]
        if not counts[best[0]] or len(best) == 1:
            break
    if counts[best[0]] * 2 <= len(counted) and not _ends_in_table(lines, best[0]):
        if len(lines) > 1 and all("|" in line for line in lines):
            return "|"
        return "\0"  # which no text holds, so there is one column
    if len(best) > 1:
        raise sheet.fault(
            start,
            f"the separator is unclear: every row has a {_SEPARATORS[best[0]]} and a "
            f"{_SEPARATORS[best[1]]}. Name it in a first line such as sep=; or with CSVLoader -F",
        )
    return best[0]


def _ends_in_table(lines: list[str], mark: str) -> bool:
    """Whether a short table follows a longer title: two or more lines have it, and all last."""
    having = [mark in line for line in lines]
    return sum(having) > 1 and having == sorted(having)


def without_titles(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """The rows from the header on."""
    extents = [row.extent for row in rows]
    first = 0
    while (skipped := _title_length(extents[first:])) > 0:
        first += skipped
    if first:
        if is_numbers(rows[first].cells):
            raise sheet.fault(
                rows[first].start,
                "a header of column names should follow the title, but this row holds numbers. "
                "Add one; or if these are decimal commas, add a first line sep=;",
            )
        title = shown(next(filter(str.strip, rows[0].cells)))
        header_line = sheet.line(rows[first].start)
        sheet.warn(rows[0].start, f"skipped the title {title}; the header is line {header_line}")
    return rows[first:]


def _title_length(extents: list[int]) -> int:
    if extents[0] <= 1 and max(extents) > 1:
        return 1
    if 0 not in extents:
        return 0
    gap = extents.index(0)
    header = next((extent for extent in extents[gap:] if extent), 0)
    return gap if max(extents[:gap], default=0) < header else 0


def is_numbers(cells: list[str]) -> bool:
    """Whether at least half of the filled cells are numbers."""
    filled = [cell for cell in cells if cell.strip()]
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in filled) >= max(len(filled), 1)
