"""What a growing leaf keeps about its rows, and the best split that this suggests."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.core import Record
from wekalike.data import Bools, Floats, Header, Ints
from wekalike.javacompat import exp, normal_cdf, string_hash
from wekalike.javacompat.text import hash_order

_CUTS = 10
# Weka's first deviation of a class, before it has worked one out.
_UNSET = 1e154


class Layout:
    """The inputs of a header, as the statistics are laid out."""

    def __init__(self, header: Header) -> None:
        self.header, attributes = header, header.attributes
        self.numbers = np.array([j for j in header.inputs if attributes[j].is_numeric], np.intp)
        self.labelled = np.array([j for j in header.inputs if attributes[j].is_nominal], np.intp)
        self.starts = np.cumsum([0, *(len(attributes[j].labels) for j in self.labelled)])
        cells = (self.starts[-1] + len(self.numbers) * _CUTS) * header.num_classes
        limits.TABLE_CELLS.check(cells, "A leaf of HoeffdingTree")

    @cached_property
    def candidates(self) -> Ints:
        """The inputs in the order in which Weka weighs them."""
        inputs = self.header.inputs
        return np.array(inputs, np.intp)[
            hash_order([string_hash(self.header.names[j]) for j in inputs])
        ]

    @cached_property
    def _hashes(self) -> list[int]:
        return list(map(string_hash, self.header.class_attribute.labels))

    def hashed(self, classes: Ints) -> Ints:
        """Some classes in the order of a Java hash table."""
        return classes[hash_order([self._hashes[c] for c in classes.tolist()])]


class Split(NamedTuple):
    """`tables` has the class weights of each branch, and `present` marks the classes it lists."""

    attribute: int
    cut: float
    tables: Floats
    present: Bools


class LeafStatistics(Record):
    """Arrays whose last axis is the class.

    Attributes:
        counts: For each label of each nominal input: 0, or 1 plus the weight of its rows.
        sums: For each numeric input: the weight, and the weighted sums of x and of x squared.
        extremes: For each numeric input: the least and the greatest value.
        deviations: For each numeric input: the deviation when it was last worked out.
        arrivals: For each attribute: when the class first had a value of it, or infinity.
    """

    counts: Floats
    sums: Floats
    extremes: Floats
    deviations: Floats
    arrivals: Floats

    @classmethod
    def empty(cls, layout: Layout) -> "LeafStatistics":
        shape = len(layout.numbers), layout.header.num_classes
        extremes = np.array([np.full(shape, np.inf), np.full(shape, -np.inf)])
        counts = np.zeros((layout.starts[-1], shape[1]))
        arrivals = np.full((len(layout.header.attributes), shape[1]), np.inf)
        return cls(counts, np.zeros((3, *shape)), extremes, np.full(shape, _UNSET), arrivals)

    def copy(self) -> "LeafStatistics":
        arrays = self.counts, self.sums, self.extremes, self.deviations, self.arrivals
        return LeafStatistics(*(np.array(each, order="C") for each in arrays))

    def add(self, layout: Layout, values: Floats, classes: Ints, weights: Floats) -> None:
        """Count some rows, in place; so call it on a `copy`."""
        width = layout.header.num_classes
        if np.isinf(self.arrivals[:, classes]).any():
            rows, columns = np.nonzero(~np.isnan(values))
            later = self.arrivals[np.isfinite(self.arrivals)].max(initial=0) + 1
            np.minimum.at(self.arrivals, (columns, classes[rows]), later + rows)
        if len(layout.labelled):
            codes = values[:, layout.labelled] + layout.starts[:-1]
            rows, places = np.nonzero(~np.isnan(codes))
            cells, counts = (
                codes[rows, places].astype(np.intp) * width + classes[rows],
                self.counts.ravel(),
            )
            counts[cells[counts[cells] == 0]] = 1
            np.add.at(counts, cells, weights[rows])
        if len(layout.numbers):
            numbers = values[:, layout.numbers]
            rows, places = np.nonzero(~np.isnan(numbers))
            cells, x, w = places * width + classes[rows], numbers[rows, places], weights[rows]
            for sums, amounts in zip(self.sums, (w, x * w, x * x * w), strict=True):
                np.add.at(sums.ravel(), cells, amounts)
            np.minimum.at(self.extremes[0].ravel(), cells, x)
            np.maximum.at(self.extremes[1].ravel(), cells, x)

    def splits(
        self, layout: Layout, classes: Ints, merit: Callable[[Floats], Floats]
    ) -> tuple[Floats, Callable[[int], Split]]:
        """The merit of each attribute's best split, NaN if it has none, and a way to the split.

        `merit` takes tables by split, branch and class, with the `classes` in this order.
        """
        merits = np.full(len(layout.header.attributes), np.nan)
        cuts, tables, present = self._cut_tables()
        best = np.zeros(len(layout.numbers), dtype=np.intp)
        if len(best):
            usable = ~np.isnan(cuts)
            each = merit(tables[..., classes].reshape(-1, 2, len(classes))).reshape(cuts.shape)
            each = np.where(usable, each, -np.inf)
            best = (usable & (each == each.max(axis=1, keepdims=True))).argmax(axis=1)
            merits[layout.numbers] = np.where(usable.any(axis=1), each.max(axis=1), np.nan)
        by_label = {int(j): self._label_table(layout, k) for k, j in enumerate(layout.labelled)}
        for size in {len(table) for table in by_label.values()}:
            alike = [j for j, table in by_label.items() if len(table) == size]
            merits[alike] = merit(np.array([by_label[j] for j in alike])[..., classes])

        def split(j: int) -> Split:
            if j in by_label:
                return Split(j, np.nan, by_label[j], by_label[j] != 0)
            place = (k := int(np.searchsorted(layout.numbers, j))), best[k]
            return Split(j, float(cuts[place]), tables[place], present[place])

        return merits, split

    def _label_table(self, layout: Layout, k: int) -> Floats:
        """A row for each label that was met."""
        table = self.counts[layout.starts[k] : layout.starts[k + 1]]
        met = np.flatnonzero(table.any(axis=1))
        return table[met if len(table) <= 16 else met[hash_order(met.tolist())]]

    def _cut_tables(self) -> tuple[Floats, Floats, Bools]:
        """Even cuts of each numeric input, NaN if unusable, and each side's estimated classes."""
        low, high = self.extremes[:, :, None, :]
        least, most = low.min(axis=2, initial=np.inf), high.max(axis=2, initial=-np.inf)
        cuts = least + (most - least) / (_CUTS + 1) * np.arange(1, _CUTS + 1)
        cuts[~((cuts > least) & (cuts < most))] = np.nan
        present = np.stack([cuts[..., None] >= low, cuts[..., None] <= high], axis=2)
        inside = present.all(axis=2)
        present &= (low <= high)[:, :, None] & ~np.isnan(cuts)[..., None, None]
        tables = present * self.sums[0][:, None, None, :]
        j, k, c = np.nonzero(inside)
        first = (inside.cumsum(axis=1) == 1)[j, k, c]
        tables[j, k, 0, c], tables[j, k, 1, c] = self._sides(j, c, cuts[j, k], first)
        return cuts, tables, present

    def _sides(self, j: Ints, c: Ints, cuts: Floats, first: Bools) -> tuple[Floats, Floats]:
        """The weight of a class on each side of a cut, by a normal curve."""
        weight, total, squares = self.sums[:, j, c]
        mean = total / weight
        variance = np.maximum(squares / weight - mean * mean, 1e-12)
        deviation, offset = np.sqrt(variance), cuts - mean
        # For the lowest cut of a class, Weka still has the deviation of the attempt before.
        below = normal_cdf(offset / np.where(first, self.deviations[j, c], deviation)) * weight
        self.deviations[j, c] = deviation
        # This density is taken off and added again, so it only changes the rounding.
        equal = (
            1
            / (math.log(2 * math.pi) * deviation)
            * exp(-(offset * offset / (2 * variance)))
            * weight
        )
        return (below - equal) + equal, (weight - equal) - (below - equal)
