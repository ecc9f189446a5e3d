"""Reads one sheet of an Excel workbook wherever wekalike takes a data file."""

import datetime
import re
import unicodedata
import warnings
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from wekalike import (
    Attribute,
    FileError,
    Header,
    Instances,
    Loader,
    WekalikeWarning,
    hookimpl,
    option,
)

_MOST_BYTES, _MOST_CELLS = 1 << 30, 50_000_000
_EPOCH = datetime.datetime(1970, 1, 1)
# A number stored as text. One with a leading zero is a code, and 1,234 is ambiguous.
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")
_NUMBER_OR_DATE = re.compile(r"[-+$]?\d[\d\s.]*,[\d,.]+|\d+([-/. ])\w+\1\d+( [\d:]+)?")


class ExcelLoader(Loader, name="examples.converters.ExcelLoader"):
    """Read a sheet that has a row of column names. Empty, ? and error cells are missing.

    Labels are sorted, so that a training and a test workbook agree on their order.
    """

    extensions = (".xlsx", ".xlsm")

    sheet: int | None = option(
        "-sheet", "Its number, from 1; by default the one with most rows.", default=None, min=1
    )

    def load(self, path: Path) -> Instances:
        rows = self._rows(path)
        used = sorted({j for row in rows.values() for j in row})
        # A title above the names does not reach across the table.
        top = next((n for n, row in rows.items() if len(row) > len(used) / 2), None)
        if top is None:
            raise FileError(f"{path}: found no table. It needs a row of column names.")
        if len(rows[top]) < len(used):
            raise FileError(f"{path}, row {top}: a column has no name. Name it, or delete it.")
        names = [str(rows[top][j]) for j in used]
        if len(set(names)) < len(names):
            raise FileError(f"{path}, row {top}: two columns have the same name. Rename one.")
        if any(map(_NUMBER.fullmatch, names)):
            _warn(f"{path}, row {top} holds numbers, but is read as the column names.")
        body = [row for number, row in rows.items() if number > top]
        columns = [_column(names[i], [row.get(j) for row in body]) for i, j in enumerate(used)]
        attributes, cells = zip(*columns, strict=True)
        return Instances(Header(path.stem, attributes), np.array(cells, dtype=float).T)

    def _rows(self, path: Path) -> dict[int, dict[int, Any]]:
        """The cells that hold something, by row number and column."""
        try:
            import openpyxl  # here, so that listing the plugins stays quick
        except ImportError as error:
            raise FileError(f"To read {path}, first run: pip install openpyxl") from error

        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise ValueError(f"it unpacks to more than {_MOST_BYTES:,} bytes")
            with path.open("rb") as stream:
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
                if self.sheet and self.sheet > len(book.worksheets):
                    raise ValueError(f"it has only {len(book.worksheets)} sheet(s)")
                sheets = [book.worksheets[self.sheet - 1]] if self.sheet else book.worksheets
                tables = {sheet.title: rows for sheet in sheets if (rows := _filled(sheet))}
        except Exception as error:  # openpyxl lets the errors of zipfile and XML through.
            raise FileError(
                f"Cannot read {path}: {error}. Save it again as .xlsx or CSV."
            ) from error
        title = max(tables, key=lambda each: len(tables[each]), default=None)
        if len(tables) > 1:
            _warn(f"{path}: read the longest sheet, '{title}'. ExcelLoader -sheet reads another.")
        return tables.get(title, {})


def _filled(sheet: Any) -> dict[int, dict[int, Any]]:
    sheet.reset_dimensions()  # Some programs state a size that is too small.
    rows, cells = {}, 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if (cells := cells + len(row)) > _MOST_CELLS:
            raise ValueError(f"it has more than {_MOST_CELLS:,} cells")
        values = {j: _value(cell) for j, cell in enumerate(row)}
        if filled := {j: value for j, value in values.items() if value not in (None, "", "?")}:
            rows[number] = filled
    return rows


def _value(cell: Any) -> Any:
    if cell.data_type == "e":
        return None
    value = cell.value
    return unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value


def _column(name: str, values: list[Any]) -> tuple[Attribute, list[Any]]:
    known = [value for value in values if value is not None]
    if values and not known:
        _warn(f"'{name}' has no values. If it has formulas, open the workbook and save it again.")
    odd = [value for value in known if not _is_number(value)]
    if not odd:
        return Attribute(name), [None if v is None else float(v) for v in values]
    if all(isinstance(value, datetime.datetime) for value in known):
        return Attribute(name, "date"), [v and (v - _EPOCH).total_seconds() * 1000 for v in values]
    if len(odd) < len(known) / 2 or all(_NUMBER_OR_DATE.fullmatch(str(value)) for value in odd):
        _warn(f"'{name}' is read as labels because of the cell '{odd[0]}'. Is it typed as text?")
    codes = {label: code for code, label in enumerate(sorted(set(map(str, known))))}
    if len({label.casefold() for label in codes}) < len(codes):
        _warn(f"'{name}' has labels that differ only in letter case. They count as different.")
    return Attribute.nominal(name, codes), [None if v is None else codes[str(v)] for v in values]


def _is_number(value: Any) -> bool:
    return bool(_NUMBER.fullmatch(value)) if isinstance(value, str) else type(value) in (int, float)


def _warn(message: str) -> None:
    warnings.warn(message, WekalikeWarning, stacklevel=2)


@hookimpl
def wekalike_schemes() -> list[type[Loader]]:
    return [ExcelLoader]
