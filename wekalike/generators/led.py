"""The faulty display of Breiman, Friedman, Olshen and Stone (1984)."""

import numpy as np

from wekalike.core import option
from wekalike.data import Attribute
from wekalike.generators.base import Generated, RowGenerator, each_row
from wekalike.javacompat import Random

# For each digit: the top, upper left and right, middle, lower left and right, and bottom segments.
_LIT = "1110111 0010010 1011101 1011011 0111010 1101011 1101111 1010010 1111111 1111011"
_SEGMENTS, _INPUTS = 7, 24


class LED24(RowGenerator, name="weka.datagenerators.classifiers.classification.LED24"):
    """The 7 segments of a digit on a faulty display, and 17 attributes of pure noise."""

    noise_percent: float = option(
        "-N", "The chance that a segment is wrong, in percent.", default=10.0, min=0, max=100
    )

    def build(self, random: Random) -> Generated:
        rows = self.blank_rows(_INPUTS + 1)
        for row in each_row(rows):
            row[_INPUTS] = random.next_int(10)
            row[:_SEGMENTS] = random.ints(100, _SEGMENTS)
            row[_SEGMENTS:_INPUTS] = random.ints(2, _INPUTS - _SEGMENTS)
        lit = np.array([list(digit) for digit in _LIT.split()]) == "1"
        wrong = 1 + rows[:, :_SEGMENTS] <= self.noise_percent
        rows[:, :_SEGMENTS] = lit[rows[:, _INPUTS].astype(np.intp)] ^ wrong
        inputs = [Attribute.nominal(f"att{j + 1}", "01") for j in range(_INPUTS)]
        return Generated(self.table([*inputs, Attribute.nominal("class", "0123456789")], rows))
