"""RandomRBF: rows scattered about random centres."""

from collections.abc import Iterable

import numpy as np

from wekalike.core import option
from wekalike.data import Attribute
from wekalike.generators.base import (
    MOST_ATTRIBUTES,
    Generated,
    RowGenerator,
    class_attribute,
    each_row,
)
from wekalike.javacompat import Random, java_double, ordered_sum


class RandomRBF(RowGenerator, name="weka.datagenerators.classifiers.classification.RandomRBF"):
    """Rows about random centres, each of which has a class, a weight and a spread of its own."""

    num_attributes: int = option(
        "-a", "The number of attributes.", default=10, min=1, max=MOST_ATTRIBUTES
    )
    num_classes: int = option("-c", "The number of classes.", default=2, min=1, max=100_000)
    num_centroids: int = option("-C", "The number of centres.", default=50, min=1, max=1_000_000)

    def build(self, random: Random) -> Generated:
        width = self.num_attributes
        self.check_size(self.num_centroids, width)
        drawn = np.empty((self.num_centroids, width + 3))
        for centre in each_row(drawn):
            centre[:width] = random.doubles(width)
            centre[width] = random.next_int(self.num_classes)
            centre[width + 1 :] = random.doubles(2)
        centres, (classes, weights, spreads) = drawn[:, :width], drawn[:, width:].T

        # A row draws its centre, its direction and its distance.
        draws = self.blank_rows(width + 2)
        for row in each_row(draws):
            row[:-1] = random.doubles(width + 1)
            row[-1] = random.next_gaussian()
        totals = weights.cumsum()
        chosen = np.searchsorted(totals[:-1], draws[:, 0] * totals[-1], "right")
        directions = draws[:, 1:-1] * 2 - 1
        scales = draws[:, -1] * spreads[chosen] / np.sqrt(ordered_sum(directions**2, axis=1))
        rows = np.column_stack([directions * scales[:, None] + centres[chosen], classes[chosen]])

        inputs = [Attribute(f"a{j}") for j in range(width)]
        lines = ["centroids:", *(f"{i}.: {_listed(centre)}" for i, centre in enumerate(centres))]
        lines += ["", f"centroidClasses: {','.join(str(int(label)) for label in classes)}"]
        lines += ["", f"centroidWeights: {_listed(weights)}"]
        lines += ["", f"centroidStdDevs: {_listed(spreads)}", ""]
        return Generated(self.table([*inputs, class_attribute(self.num_classes)], rows), lines)


def _listed(values: Iterable[float]) -> str:
    return ",".join(map(java_double, values))
