"""Supervised discretisation: Fayyad and Irani's recursive entropy splits with an MDL stop."""

import math

import numpy as np

from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances
from wekalike.filters.attribute import _mdl
from wekalike.filters.attribute.binning import Discretizer
from wekalike.javacompat import ln_gamma

_LN2 = math.log(2)


class SupervisedDiscretize(Discretizer, name="weka.filters.supervised.attribute.Discretize"):
    """Cut numeric attributes where the class changes, for as long as a cut pays for itself."""

    capabilities = Capabilities.everything(numeric_class=False, no_class=False)
    flag_order = ("-D", "-Y", "-E", "-K", "-V", "-R")

    use_better_encoding: bool = option(
        "-E", "Charge a cut by the number of candidates, not of rows.", default=False
    )
    use_kononenko: bool = option("-K", "Stop by Kononenko's MDL criterion.", default=False)

    def cuts(self, data: Instances, column: int) -> Floats:
        # Weka takes a missing class for the first class.
        values, classes, weights = (
            data.column(column),
            np.maximum(data.class_codes, 0),
            data.weights,
        )
        if (missing := np.isnan(values)).any():
            values, classes, weights = values[~missing], classes[~missing], weights[~missing]
        distinct, group = np.unique(values, return_inverse=True)
        size = data.header.num_classes
        table = np.bincount(group * size + classes, weights, len(distinct) * size).astype(float)
        rows_before = np.concatenate([[0], np.bincount(group).cumsum()])
        gaps = np.array(self._gaps(table.reshape(-1, size), rows_before.tolist()), dtype=np.intp)
        return np.asarray((distinct[gaps - 1] + distinct[gaps]) / 2)

    def _gaps(self, table: Floats, rows_before: list[int]) -> list[int]:
        """Where to cut a table of class weights by distinct value: before which of its rows."""
        gaps, ranges = [], [(0, len(table))]
        sides = np.empty((3, table.shape[1]))
        while ranges:
            start, end = ranges.pop()
            gap = _mdl.best_gap(table, start, end, sides)
            choices = (
                end - start if self.use_better_encoding else rows_before[end] - rows_before[start]
            )
            pays = _kononenko_accepts if self.use_kononenko else _fayyad_irani_accepts
            if gap > 0 and pays(sides, choices - 1):
                gaps.append(gap)
                ranges += [(start, gap), (gap, end)]
        return sorted(gaps)


def _fayyad_irani_accepts(sides: Floats, choices: int) -> bool:
    """`sides` holds the class weights of the whole range, its left part and its right part."""
    whole, left, right = (_mdl.entropy(side) for side in sides)
    k, k_left, k_right = (sides > 0).sum(axis=1).tolist()
    gain = whole - _mdl.split_entropy(sides[1], sides[2])
    delta = math.log(3**k - 2) / _LN2 - (k * whole - k_right * right - k_left * left)
    return bool(gain > (math.log(choices) / _LN2 + delta) / sides[0].sum())


def _kononenko_accepts(sides: Floats, choices: int) -> bool:
    k, totals = (sides[0] > 0).sum(), sides.sum(axis=1)
    nats = ln_gamma(totals + k) - ln_gamma(k) - ln_gamma(sides + 1).sum(axis=1)
    return bool(nats[0] > math.log(choices) + nats[1] + nats[2])
