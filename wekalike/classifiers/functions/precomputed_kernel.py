"""PrecomputedKernelMatrixKernel: the kernel's values come from a file."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs
from wekalike.classifiers.functions.kernels import PACKAGE, Kernel
from wekalike.core import Capabilities, Filter, option
from wekalike.data import Floats, Instances
from wekalike.errors import DataError, FileError

_LAYOUT = "Write its size, such as '3 3', and then its rows, with spaces between the numbers."


class PrecomputedKernelMatrixKernel(Kernel, name=f"{PACKAGE}.PrecomputedKernelMatrixKernel"):
    """Look the values up in a matrix. The first attribute is nominal, with a label for each row.

    A saved model reads the file again when it predicts.
    """

    kernel_matrix_file: str = option(
        "-M", "The matrix: its size, then its rows.", default="kernelMatrix.matrix", file="read"
    )

    def describe(self) -> str:
        return f"Using kernel matrix from file with name: {self.kernel_matrix_file}"

    def narrowed(self, capabilities: Capabilities) -> Capabilities:
        return replace(capabilities, numeric=False, missing=False)

    def coded(
        self, data: Instances, cleaners: Sequence[Filter], scalers: Sequence[Filter]
    ) -> tuple[InputCoding, Instances]:
        if not data.header.inputs:
            raise DataError(f"{self.short_name()} needs an attribute that names each matrix row.")
        return code_inputs(data, scalers)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        path = self.kernel_matrix_file
        try:
            table = _read(path, os.stat(path).st_mtime_ns)
        except OSError as error:
            raise FileError(f"Cannot read the kernel matrix {path}: {error.strerror}.") from None
        rows, columns = left[:, 0], right[:, 0]
        if not ((rows < len(table)).all() and (columns < len(table)).all()):
            raise DataError(
                f"The first attribute must name one of the {len(table)} rows of {path}, "
                "by one of its first labels, and may not be missing."
            )
        return np.asarray(table[np.ix_(rows.astype(np.intp), columns.astype(np.intp))])


@lru_cache(maxsize=1)
def _read(path: str, modified: int) -> Floats:
    """All folds share one reading of the file, for as long as it is not `modified`."""
    rows, size = [], 0
    with open(path, encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if not (words := line.partition("%")[0].split()):
                continue
            try:
                if size:
                    rows.append(_row(words, size))
                else:
                    size = _size(words)
                    limits.CELLS.check(size * size, f"The kernel matrix {path}")
            except ValueError as error:
                raise FileError(f"{path}, line {number}: {error}. {_LAYOUT}") from None
    if not 0 < size == len(rows):
        raise FileError(f"{path} has {len(rows)} rows of a matrix of size {size}. {_LAYOUT}")
    return np.array(rows)


def _size(words: list[str]) -> int:
    if len(words) != 2 or words[0] != words[1] or not words[0].isdecimal() or not int(words[0]):
        raise ValueError("expected the size of a square matrix")
    return int(words[0])


def _row(words: list[str], size: int) -> Floats:
    row = np.array(words, dtype=float)
    if len(row) != size or not np.isfinite(row).all():
        raise ValueError(f"expected {size} finite numbers")
    return row
