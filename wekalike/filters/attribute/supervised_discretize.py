"""Supervised discretisation: Fayyad and Irani's recursive entropy splits with an MDL stop."""

import numpy as np

from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.arrays import run_edges
from wekalike.data.entropy import whole_terms
from wekalike.data.folded import folded_column
from wekalike.filters.attribute import _mdl
from wekalike.filters.attribute.binning import Discretizer, bin_numbers


class SupervisedDiscretize(Discretizer, name="weka.filters.supervised.attribute.Discretize"):
    """Cut numeric attributes where the class changes, for as long as a cut pays for itself."""

    capabilities = Capabilities.everything(numeric_class=False, no_class=False)
    flag_order = ("-D", "-Y", "-E", "-K", "-V", "-R")

    use_better_encoding: bool = option(
        "-E", "Charge a cut by the number of candidates, not of rows.", default=False
    )
    use_kononenko: bool = option("-K", "Stop by Kononenko's MDL criterion.", default=False)

    def cuts(self, data: Instances, column: int) -> Floats:
        values, weights, classes, absorbed = folded_column(data, column)
        ordered = np.sort(values)
        ordered = ordered[: ordered.searchsorted(np.nan)]
        starts = run_edges(ordered).nonzero()[0]
        distinct = ordered[starts[:-1]]
        finder = _mdl.CutFinder(
            len(distinct),
            max(data.header.num_classes, 1),
            whole_terms(len(data)),
            self.use_better_encoding,
            self.use_kononenko,
        )
        if absorbed:
            finder.add_rows(int(distinct.searchsorted(0)), absorbed)
        elif isinstance(data.cells, np.ndarray) and (minority := data.derived(_minority)):
            largest, rows, classes, weights = minority
            finder.presume(largest, starts[1:] - starts[:-1])
            values = values[rows]
        gaps = finder.gaps(bin_numbers(values, distinct[:-1]), classes, weights)
        return np.asarray((distinct[gaps - 1] + distinct[gaps]) / 2)


def _minority(data: Instances) -> tuple[int, Ints, Ints, Floats] | None:
    """A large class, and the rows, classes and weights of the others, if all rows weigh 1.

    Only those rows need be looked up: the large class's counts are what they leave.
    """
    if not (data.header.num_classes and (data.weights == 1).all()):
        return None
    largest = int(data.class_counts().argmax())
    rows = np.flatnonzero(np.maximum(data.class_codes, 0) != largest)
    if 4 * len(rows) > 3 * len(data):
        return None
    return largest, rows, data.class_codes[rows], data.weights[rows]
