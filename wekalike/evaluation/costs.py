"""Cost matrices: rows are true classes, and columns are predictions."""

import math
import os
from pathlib import Path

import numpy as np

from wekalike.core import Record
from wekalike.data import Floats, Header
from wekalike.errors import DataError, FileError
from wekalike.javacompat import fixed, java_double, parse_double


class CostMatrix(Record):
    """The cost of each prediction for each true class."""

    matrix: Floats

    @classmethod
    def parse(cls, text: str) -> "CostMatrix":
        """Read the inline form `[0 2; 5 0]`, or raise `ValueError`."""
        lines = text.strip().removeprefix("[").removesuffix("]").split(";")
        try:
            rows = [_numbers(line) for line in lines if line.strip()]
        except ValueError:
            rows = []
        if not rows or any(len(row) != len(rows) for row in rows):
            raise ValueError(f"must be a square matrix such as [0 1; 5 0], not {text!r}")
        return cls(np.array(rows))

    @classmethod
    def read(cls, path: str | os.PathLike[str], classes: int) -> "CostMatrix":
        """Read `rows columns` and then the rows, or else lines of `true predicted cost`."""
        lines = _numbered_lines(path)
        if len(lines[0][1]) == 2:
            return cls(_full_matrix(path, lines))
        matrix = 1 - np.eye(classes)
        for number, cells in lines:
            if len(cells) != 3 or not {*cells[:2]} <= {*range(classes)}:
                raise FileError(
                    f"{path}, line {number}: expected the size '{classes} {classes}' and then the "
                    f"rows, or lines of 'true predicted cost' with classes from 0 to {classes - 1}."
                )
            matrix[int(cells[0]), int(cells[1])] = cells[2]
        return cls(matrix)

    def check_fits(self, header: Header) -> None:
        """Raise `DataError` unless there is one row for each class."""
        target = header.class_attribute
        if not target.is_nominal:
            raise DataError(f"A cost matrix needs a nominal class, and '{target.name}' is not.")
        if len(self.matrix) != len(target.labels):
            raise DataError(
                f"The cost matrix has {len(self.matrix)} rows, but the class '{target.name}' "
                f"has {len(target.labels)} labels. Give one row and column for each."
            )

    def inline(self) -> str:
        """The form that options print back."""
        return "[" + "; ".join(" ".join(map(java_double, row)) for row in self.matrix) + "]"

    def __str__(self) -> str:
        sizes = np.where(self.matrix < 0, -11 * self.matrix, self.matrix)
        fractional = bool((np.abs(sizes - np.rint(sizes)) >= 0.01).any())
        digits = math.log(sizes.max()) / math.log(10) if sizes.max() > 0 else 0
        width = int(digits + (4 if fractional else 1))
        cells = ([fixed(cell, 2 * fractional, width) for cell in row] for row in self.matrix)
        return "".join(" " + " ".join(row) + "\n" for row in cells)


def _numbers(line: str) -> list[float]:
    cells = [parse_double(word) for word in line.split()]
    if not all(map(math.isfinite, cells)):
        raise ValueError("a cost must be finite")
    return cells


def _numbered_lines(path: str | os.PathLike[str]) -> list[tuple[int, list[float]]]:
    try:
        text = Path(path).read_text("utf-8-sig", "replace")
    except OSError as error:
        raise FileError(f"Cannot read the cost matrix {path}: {error.strerror}.") from error
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if cells := _numbers(line.partition("%")[0]):
                lines.append((number, cells))
        except ValueError as error:
            raise FileError(
                f"{path}, line {number}: {error}. Separate costs by spaces, "
                "write decimals with a point, and start a comment with %."
            ) from None
    if not lines:
        raise FileError(
            f"{path} holds no cost matrix. Write its size, such as '2 2', and its rows."
        )
    return lines


def _full_matrix(path: str | os.PathLike[str], lines: list[tuple[int, list[float]]]) -> Floats:
    (first, (height, width)), *rows = lines
    if not height == width == len(rows):
        raise FileError(
            f"{path}, line {first}: the size is {height:g} by {width:g}, and {len(rows)} rows "
            "follow. A cost matrix has one row and one column for each class."
        )
    for number, cells in rows:
        if len(cells) != width:
            raise FileError(f"{path}, line {number}: expected {width:g} costs, found {len(cells)}.")
    return np.array([cells for _, cells in rows])
