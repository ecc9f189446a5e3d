"""Reads one sheet of an Excel workbook wherever wekalike takes a data file."""

import datetime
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


class ExcelLoader(Loader, name="examples.converters.ExcelLoader"):
    """Read a sheet that has a row of column names. Empty, ? and error cells are missing."""

    extensions = (".xlsx", ".xlsm")

    sheet: int = option("-sheet", "The number of the sheet, from 1.", default=1, min=1)

    def load(self, path: Path) -> Instances:
        rows = self._rows(path)
        used = sorted({j for row in rows.values() for j in row})
        # A title above the names does not reach across the table.
        top = next((n for n, row in rows.items() if len(row) > min(1, len(used) - 1)), None)
        if top is None:
            raise FileError(
                f"{path}: sheet {self.sheet} holds no table. Choose another with -sheet."
            )
        if len(rows[top]) < len(used):
            raise FileError(f"{path}, row {top}: a column has no name. Name it, or delete it.")
        body = [row for number, row in rows.items() if number > top]
        columns = [_column(str(rows[top][j]), [row.get(j) for row in body]) for j in used]
        attributes, cells = zip(*columns, strict=True)
        return Instances(Header(path.stem, attributes), np.array(cells, dtype=float).T)

    def _rows(self, path: Path) -> dict[int, dict[int, Any]]:
        """The cells that hold something, by row number and column."""
        import openpyxl  # here, so that listing the plugins stays quick

        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise ValueError(f"it unpacks to more than {_MOST_BYTES:,} bytes")
            with path.open("rb") as stream:
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
                if self.sheet > len(book.worksheets):
                    raise ValueError(f"it has only {len(book.worksheets)} sheet(s)")
                return _filled(book.worksheets[self.sheet - 1])
        except Exception as error:  # openpyxl lets the errors of zipfile and XML through.
            raise FileError(
                f"Cannot read {path}: {error}. Save it again as .xlsx or CSV."
            ) from error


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
    return cell.value.strip() if isinstance(cell.value, str) else cell.value


def _column(name: str, values: list[Any]) -> tuple[Attribute, list[Any]]:
    known = [value for value in values if value is not None]
    numbers = sum(type(value) in (int, float) for value in known)
    if numbers == len(known):
        return Attribute(name), values
    if all(isinstance(value, datetime.datetime) for value in known):
        return Attribute(name, "date"), [v and (v - _EPOCH).total_seconds() * 1000 for v in values]
    if numbers > len(known) / 2:
        odd = next(value for value in known if type(value) not in (int, float))
        message = (
            f"'{name}' is read as labels because of the cell '{odd}'. Empty it to get numbers."
        )
        warnings.warn(message, WekalikeWarning, stacklevel=2)
    codes = {label: code for code, label in enumerate(dict.fromkeys(map(str, known)))}
    return Attribute.nominal(name, codes), [None if v is None else codes[str(v)] for v in values]


@hookimpl
def wekalike_schemes() -> list[type[Loader]]:
    return [ExcelLoader]
