# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The generator specified for `java.util.Random`. Other kernels can cimport it."""

import math

import numpy as np
from numpy.typing import NDArray

# Named because Cython would treat literals this large as Python objects.
MULTIPLIER = 0x5DEECE66D
MASK = 0xFFFFFFFFFFFF
INT_LIMIT = 0x80000000


class Random:
    """Draws the same numbers as Java's generator with the same seed."""

    def __init__(self, seed: int) -> None:
        self.state = (int(seed) ^ MULTIPLIER) & MASK
        self.spare_gaussian = math.nan

    def bits(self, count: int) -> int:
        self.state = (self.state * MULTIPLIER + 11) & MASK
        return self.state >> (48 - count)

    def next_int(self, bound: int) -> int:
        """A whole number in [0, bound), for a positive bound."""
        draw = self.bits(31)
        if bound & (bound - 1) == 0:
            return (bound * draw) >> 31
        while draw - draw % bound + bound - 1 >= INT_LIMIT:
            draw = self.bits(31)
        return draw % bound

    def next_seed(self) -> int:
        """Any signed 32-bit number: Java's `nextInt()` with no bound."""
        draw = self.bits(32)
        return draw - 2 * INT_LIMIT if draw >= INT_LIMIT else draw

    def next_bool(self) -> bool:
        return self.bits(1) != 0

    def next_double(self) -> float:
        """A number in [0, 1)."""
        high = self.bits(26)
        return ((high << 27) + self.bits(27)) / 9007199254740992.0

    def next_gaussian(self) -> float:
        """A standard normal number, by the polar method."""
        result = self.spare_gaussian
        if result == result:
            self.spare_gaussian = math.nan
            return result
        x = y = square = 0.0
        while square >= 1 or square == 0:
            x = 2 * self.next_double() - 1
            y = 2 * self.next_double() - 1
            square = x * x + y * y
        scale = math.sqrt(-2 * math.log(square) / square)
        self.spare_gaussian = y * scale
        return x * scale

    def doubles(self, count: int) -> NDArray[np.float64]:
        """The next `count` results of `next_double`."""
        result = np.empty(count)
        out = result
        for i in range(count):
            out[i] = self.next_double()
        return result

    def ints(self, bound: int, count: int) -> NDArray[np.intp]:
        """The next `count` results of `next_int(bound)`."""
        result = np.empty(count, dtype=np.intp)
        out = result
        for i in range(count):
            out[i] = self.next_int(bound)
        return result

    def permutation(self, count: int) -> NDArray[np.intp]:
        """The order in which Weka's shuffle leaves `count` rows."""
        result = np.arange(count, dtype=np.intp)
        order = result
        for j in range(count - 1, 0, -1):
            i = self.next_int(j + 1)
            order[i], order[j] = order[j], order[i]
        return result


def ints_and_doubles(
    random: Random, bound: int, count: int, width: int
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """`count` times over: a `next_int(bound)`, and then a row of `width` doubles."""
    result = np.empty(count, dtype=np.intp), np.empty((count, width))
    ints, rows = result
    for i in range(count):
        ints[i] = random.next_int(bound)
        for j in range(width):
            rows[i, j] = random.next_double()
    return result
