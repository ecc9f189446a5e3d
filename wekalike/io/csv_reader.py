"""Reading CSV as spreadsheets save it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.core import Loader, option
from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints, select_range
from wekalike.errors import DataError, warn
from wekalike.io._scan import MalformedRowError, csv_numbers, csv_words
from wekalike.io.arff_reader import read_arff
from wekalike.io.csv_columns import Column, Notation
from wekalike.io.csv_layout import (
    Row,
    Sheet,
    find_separator,
    inside_quotes,
    is_numbers,
    without_titles,
)
from wekalike.io.source import Source, opened
from wekalike.io.translated import holds_arff
from wekalike.javacompat.dates import ISO_PATTERN, date_parser

# What `csv_numbers` has seen in a column. The grouped marks might part thousands.
_POINT, _GROUPED_POINT, _COMMA, _GROUPED_COMMA, _TEXT = 1, 2, 4, 8, 16
_TOTAL_ROW = re.compile(r'(?i)[,;\t" ]*+((?:grand )?totals?|sum|average):?"?[,;\t]')

# Given the names of the columns, the types that some of them must have.
Types = Callable[[list[str]], dict[int, Attribute]]


def _separator(text: str) -> str:
    if len(text.replace(r"\t", "\t")) != 1 or text in '\r\n"?' or text > "\xff":
        raise ValueError(rf"must be one Latin-1 character, or \t for a tab, not {text!r}")
    return text


def _quotes(text: str) -> str:
    if not text.isascii() or set(text) & set("?\n"):
        raise ValueError(f"must be ASCII marks with commas between, not {text!r}")
    return text


def _date_pattern(text: str) -> str:
    date_parser(text)
    return text


def _label_list(text: str) -> str:
    if ":" not in text:
        raise ValueError(f"must be columns, a colon and labels, such as 1,3:low,high, not {text!r}")
    return text


class Table(NamedTuple):
    """A sheet's cells as numbers, where each row starts, and what each column has seen."""

    values: Floats
    starts: Ints
    seen: NDArray[np.uint8]


class CSVLoader(Loader, name="weka.core.converters.CSVLoader"):
    """Reads a CSV file. The separator, a title and decimal commas are found from the text.

    A column's first value decides: text makes it nominal, and a number makes it numeric, or a
    string column if text follows.
    """

    extensions = (".csv", ".csv.gz", ".tsv", ".tsv.gz")
    no_header_row_present: bool = option("-H", "The first row is data too.", default=False)
    nominal_attributes: str = option("-N", "Columns to read as nominal.", default="", always=False)
    nominal_label_specs: tuple[str, ...] = option(
        "-L", "Labels that come first, as in 1,3:low,high.", default=(), convert=_label_list
    )
    string_attributes: str = option("-S", "Columns to read as strings.", default="", always=False)
    date_attributes: str = option("-D", "Columns to read as dates.", default="", always=False)
    date_format: str = option(
        "-format", "Their Java pattern.", default=ISO_PATTERN, always=False, convert=_date_pattern
    )
    numeric_attributes: str = option("-R", "Columns to read as numbers.", default="", always=False)
    missing_value: str = option("-M", "What stands for a missing value.", default="?")
    field_separator: str | None = option(
        "-F", r"The separator; \t for a tab.", default=None, convert=_separator
    )
    enclosure_characters: str = option(
        "-E", "The quotes, with commas between.", default="\",'", convert=_quotes
    )
    buffer_size: int = option("-B", "Accepted as in Weka; all rows are inspected.", default=100)
    decimal_mark: str | None = option(
        "--decimal-mark",
        "The decimal mark; the other one may then part thousands.",
        default=None,
        choices=("point", "comma"),
    )

    def load(self, path: Path) -> Instances:
        with opened(path) as source:
            return self.read(source)

    def blocks(self, path: Path, types: Types | None = None) -> Iterator[Instances]:
        from wekalike.io.csv_blocks import csv_blocks

        return csv_blocks(self, path, types)

    @property
    def quotes(self) -> str:
        return self.enclosure_characters.replace(",", "")

    def read(self, source: Source, types: Types | None = None) -> Instances:
        """Read text that is already open. A cell that goes against `types` is refused."""
        if holds_arff(source, "CSV"):
            return read_arff(source)
        sheet = Sheet.read(source, self.quotes)
        names, start = self.names(sheet)
        return self.rows(sheet, start, names, types)

    def names(self, sheet: Sheet) -> tuple[list[str], int]:
        """Set the sheet's separator, and find the column names and where the rows start."""
        names, first = self._header(sheet)
        numbered = (name or f"att{j}" for j, name in enumerate(names, 1))
        try:
            Header("", tuple(map(Attribute, numbered)))
        except DataError as error:
            raise sheet.fault(first.start, str(error).removesuffix(".")) from None
        return names, first.start if self.no_header_row_present else first.end

    def rows(self, sheet: Sheet, start: int, names: list[str], types: Types | None) -> Instances:
        """The rows of a sheet from `start` on."""
        table = self._table(sheet, start, names)
        numbered = [name or f"att{j}" for j, name in enumerate(names, 1)]
        attributes = self._typed(sheet, table, numbered, types)
        values = table.values
        kept = [j for j, name in enumerate(names) if name or not np.isnan(values[:, j]).all()]
        relation = re.sub(r"(?i)\.[ct]sv(\.gz)?$", "", Path(sheet.source.name).name)
        header = Header(relation, tuple(attributes[j] for j in kept))
        return Instances(header, values if len(kept) == len(names) else values.T[kept].T)

    @property
    def _guesses(self) -> bool:
        return self.field_separator is None and not self.no_header_row_present

    def _header(self, sheet: Sheet) -> tuple[list[str], Row]:
        stated = re.match(r'(?i)"?sep=([\t -!#->@-~])"?[,;\t]*\n', sheet.text)
        start = stated.end() if stated else 0
        given = self.field_separator or (stated and stated[1]) or find_separator(sheet, start)
        sheet.separator = given.replace(r"\t", "\t")
        rows = sheet.leading_rows(start)
        first, *rest = without_titles(sheet, rows) if self._guesses else rows
        # A separator at the end of the header need not be at the end of the rows.
        below = [len(row.cells) for row in rest if row.extent]
        width = max(first.extent, min([len(first.cells), *below]))
        if self.no_header_row_present:
            return [f"att{j + 1}" for j in range(width)], first
        if is_numbers(first.cells):
            sheet.warn(
                first.start,
                "the column names are numbers. If the file has no header, add one or use: "
                f"wekalike CSVLoader {sheet.source.name} -H",
            )
        return [cell if cell.strip() else "" for cell in first.cells[:width]], first

    def _table(self, sheet: Sheet, start: int, names: list[str]) -> Table:
        text, width = sheet.text, len(names)
        room = text.count("\n", start)
        room = min(room, text.count(sheet.separator, start) // (width - 1)) if width > 1 else room
        limits.CELLS.check(room * width, sheet.source.name)
        cursor, seen = np.array([start], dtype=np.intp), np.zeros(width, dtype=np.uint8)
        values, starts = (np.empty((room, width), order="F"), np.empty(room, dtype=np.intp))
        try:
            count, dropped = csv_numbers(
                text, sheet.data, cursor, *sheet.marks, self.missing_value, values, starts, seen
            )
        except MalformedRowError:
            row = sheet.row(int(cursor[0]))
            raise sheet.fault(row.start, _length_fault(len(row.cells), width)) from None
        _check_row_sizes(sheet, starts[:count])
        if count > 1 and (total := _TOTAL_ROW.match(text, starts[count - 1])):
            sheet.warn(
                total.start(), f"the row '{total[1]}' is read as data. Delete it if it is a sum"
            )
        if dropped:
            warn(f"{sheet.source.name}: dropped {dropped} row(s) of nothing but separators.")
        return Table(values[:count], starts[:count], seen)

    def _typed(
        self, sheet: Sheet, table: Table, names: list[str], types: Types | None
    ) -> list[Attribute]:
        """Give each column its type, and put the cells that are not plain numbers in the table."""
        notation = self._notation(sheet, table, types is not None)
        stated = self._stated(names) if types is None else types(names)
        columns = np.flatnonzero(~_settled(table, notation, stated))
        attributes = [Attribute(name) for name in names]
        if not len(columns):
            return attributes
        values, starts, _ = table
        words = csv_words(sheet.text, sheet.data, *sheet.marks, starts, columns, values)
        for j, distinct in zip(columns.tolist(), words, strict=True):
            cells = [self._cell(word) for word in distinct]
            column = Column(sheet, names[j], cells, values[:, j].astype(np.intp), starts, notation)
            attributes[j], values[:, j] = column.typed(
                stated.get(j), strict=bool(types) and j in stated
            )
        return attributes

    def _cell(self, word: str) -> str | None:
        text = inside_quotes(word[1:]) if word[:1] == "\n" else word
        return None if not text.strip() or text == self.missing_value else text

    def _notation(self, sheet: Sheet, table: Table, typed: bool) -> Notation:
        if self.decimal_mark:
            return "comma" if self.decimal_mark == "comma" else "point"
        if not (self._guesses and (typed or sheet.separator in ";\t")):
            return "plain"
        return (
            "likely comma"
            if ((table.seen | _GROUPED_COMMA) == _COMMA | _GROUPED_COMMA).any()
            else "unknown"
        )

    def _stated(self, names: list[str]) -> dict[int, Attribute]:
        """The types and the first labels that options give to columns."""
        ranges = {
            Attribute("", "numeric"): self.numeric_attributes,
            Attribute("", "date", date_format=self.date_format): self.date_attributes,
            Attribute("", "string"): self.string_attributes,
            Attribute("", "nominal"): self.nominal_attributes,
        }
        stated = {j: kind for kind, text in ranges.items() for j in select_range(text, names)}
        for spec in self.nominal_label_specs:
            columns, _, listed = spec.partition(":")
            labels = Attribute.nominal("", dict.fromkeys(map(str.strip, listed.split(","))))
            stated |= dict.fromkeys(select_range(columns, names), labels)
        return stated


def _settled(table: Table, notation: Notation, stated: dict[int, Attribute]) -> Bools:
    """The columns that hold numbers which can be read in one way only."""
    commas = notation in ("comma", "likely comma")
    doubtful = _TEXT | (_POINT | _GROUPED_POINT if commas else _COMMA | _GROUPED_COMMA)
    settled: Bools = (table.seen & doubtful == 0) & ~np.isnan(table.values).all(axis=0)
    settled[[j for j, attribute in stated.items() if attribute.type != "numeric"]] = False
    return settled


def _length_fault(found: int, width: int) -> str:
    cure = (
        "Leave a missing cell empty, and remove any notes under the table"
        if found < width
        else "Put a cell that holds the separator, such as a decimal comma, in double quotes"
    )
    return f"the row has {found} cell(s), but the header has {width}. {cure}"


def _check_row_sizes(sheet: Sheet, starts: Ints) -> None:
    """Lines are checked as they are read, but a quoted cell can span many."""
    for start in starts[np.diff(starts, append=len(sheet.text)) > limits.LINE_BYTES.value]:
        longest = max(map(len, sheet.row(start).cells))
        limits.LINE_BYTES.check(longest, f"{sheet.source.name}, line {sheet.line(start)},")
