# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The loop that turns rows into lines of ARFF or CSV."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray


def put_digits(out: bytearray, digits: int, decimals: int) -> None:
    """Append the number `digits / 10**decimals`, without trailing zeros."""
    while decimals > 0 and digits % 10 == 0:
        digits //= 10
        decimals -= 1
    if digits >= 10 or decimals > 0:
        put_leading(out, digits // 10, decimals - 1)
    out.append(48 + digits % 10)


def put_leading(out: bytearray, digits: int, decimals: int) -> None:
    if digits >= 10 or decimals > 0:
        put_leading(out, digits // 10, decimals - 1)
    out.append(48 + digits % 10)
    if decimals == 0:
        out.append(46)


def put_number(out: bytearray, value: float, decimals: int, scale: float, exact: bool) -> bool:
    """Append a rounded number, unless it is too large or too near a tie to round by arithmetic."""
    scaled = math.fabs(value) * scale
    if not scaled < 1e14:
        return False
    nearest = math.floor(scaled + 0.5)
    if math.fabs(scaled - nearest) > 0.5 - 1e-15 * (scaled + 1):
        return False
    if exact and nearest / scale != math.fabs(value):
        return False
    if math.copysign(1.0, value) < 0:
        out.append(45)
    put_digits(out, int(nearest), decimals)
    return True


def lines(
    starts: NDArray[np.intp],
    columns: NDArray[np.intp],
    values: NDArray[np.float64],
    sparse: NDArray[np.uint8],
    endings: list[bytes],
    separator: bytes,
    decimals: int,
    exact: bool,
    numeric: NDArray[np.uint8],
    labels: list[list[bytes]],
    spell: Callable[[int, float], bytes],
) -> bytearray:
    """The lines of compressed rows, each closed by its own ending.

    A cell is a rounded number if its column is `numeric`, else one of the column's `labels`.
    Whatever is neither goes to `spell(column, value)`. If `exact`, a number that rounding would
    change has all its digits.
    """
    out, scale = bytearray(), 10.0**decimals
    for row in range(sparse.shape[0]):
        if sparse[row]:
            out.append(123)
        for at in range(starts[row], starts[row + 1]):
            column, value = columns[at], values[at]
            if at > starts[row]:
                put_bytes(out, separator)
            if sparse[row]:
                put_digits(out, column, 0)
                out.append(32)
            if numeric[column] and put_number(out, value, decimals, scale, exact):
                continue
            words = labels[column]
            if numeric[column] and exact and math.isfinite(value) and value != math.floor(value):
                put_bytes(out, repr(value).encode())
            elif 0 <= value < len(words):
                put_bytes(out, words[int(value)])
            else:
                put_bytes(out, spell(column, value))
        if sparse[row]:
            out.append(125)
        put_bytes(out, endings[row])
    return out


def put_bytes(out: bytearray, word: bytes) -> None:
    for byte in word:
        out.append(byte)
