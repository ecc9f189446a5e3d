# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The loop that turns rows into lines of ARFF or CSV."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray


class Sheet:
    """Bytes that are written one by one. The first `size` of `letters` are in use."""

    def __init__(self, room: int) -> None:
        self.letters, self.size = np.empty(room, np.uint8), 0

    def reserve(self, more: int) -> None:
        if self.size + more > self.letters.shape[0]:
            self.letters = np.append(self.letters, np.empty(self.size + more, np.uint8))

    def put(self, letter: int) -> None:
        self.reserve(1)
        self.letters[self.size] = letter
        self.size += 1

    def put_bytes(self, word: bytes) -> None:
        for letter in word:
            self.put(letter)

    def put_digits(self, digits: int, decimals: int) -> None:
        """The number `digits / 10**decimals`, without trailing zeros."""
        while decimals > 0 and digits % 10 == 0:
            digits //= 10
            decimals -= 1
        count, rest = 1, digits // 10
        while rest or count <= decimals:
            count, rest = count + 1, rest // 10
        self.reserve(count + 1)
        at = self.size = self.size + count + (decimals > 0)
        for place in range(count):
            if decimals > 0 and place == decimals:
                at -= 1
                self.letters[at] = ord(".")
            at -= 1
            self.letters[at] = ord("0") + digits % 10
            digits //= 10

    def put_number(self, value: float, decimals: int, scale: float, exact: bool) -> bool:
        """A rounded number, unless it is too large or too near a tie to round by arithmetic."""
        scaled = math.fabs(value) * scale
        if not scaled < 1e14:
            return False
        nearest = int(scaled + 0.5)
        if math.fabs(scaled - nearest) > 0.5 - 1e-15 * (scaled + 1):
            return False
        if exact and nearest / scale != math.fabs(value):
            return False
        if math.copysign(1.0, value) < 0:
            self.put(ord("-"))
        self.put_digits(nearest, decimals)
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
) -> bytes:
    """The lines of compressed rows, each closed by its own ending.

    A cell is a rounded number if its column is `numeric`, else one of the column's `labels`.
    Whatever is neither goes to `spell(column, value)`. If `exact`, a number that rounding would
    change has all its digits.
    """
    out, scale = Sheet(8 * values.shape[0]), 10.0**decimals
    for row in range(sparse.shape[0]):
        if sparse[row]:
            out.put(ord("{"))
        for at in range(starts[row], starts[row + 1]):
            column, value = columns[at], values[at]
            if at > starts[row]:
                out.put_bytes(separator)
            if sparse[row]:
                out.put_digits(column, 0)
                out.put(ord(" "))
            if numeric[column] and out.put_number(value, decimals, scale, exact):
                continue
            words = labels[column]
            if numeric[column] and exact and math.isfinite(value) and value != math.floor(value):
                out.put_bytes(repr(value).encode())
            elif 0 <= value < len(words):
                out.put_bytes(words[int(value)])
            else:
                out.put_bytes(spell(column, value))
        if sparse[row]:
            out.put(ord("}"))
        out.put_bytes(endings[row])
    return np.asarray(out.letters)[: out.size].tobytes()
