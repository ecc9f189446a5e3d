"""ReservoirSample: a sample of fixed size, drawn in one pass."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities, FittedFilter, Seeded, option
from wekalike.data import Instances, Ints
from wekalike.filters.instance.subsets import RowChooser
from wekalike.javacompat import Random


class ReservoirSample(
    Seeded, RowChooser, name="weka.filters.unsupervised.instance.ReservoirSample"
):
    """Keep so many rows, chosen at random and without repeats (Vitter's method R)."""

    capabilities = Capabilities.everything(weights=False)
    flag_order = ("-S", "-Z")

    sample_size: int = option("-Z", "The number of rows to keep.", default=100, min=1)

    def kept(self, data: Instances) -> Ints:
        return self._drawn(Random(self.seed), 0, len(data))

    def streams(self) -> bool:
        return True

    def fit_blocks(self, blocks: Iterator[Instances]) -> tuple[FittedFilter, Iterator[Instances]]:
        random, seen, held = Random(self.seed), 0, None
        for block in map(self.admit, blocks):
            rows = block if held is None else held.append(block)
            held = _without_other_texts(rows.take(self._drawn(random, seen, len(block))))
            seen += len(block)
        assert held is not None
        # So few rows are all kept, in their order.
        return super().fit_blocks(iter([held]))

    def _drawn(self, random: Random, seen: int, count: int) -> Ints:
        """Places among the rows that were kept of `seen`, followed by `count` new ones."""
        size, draw = self.sample_size, random.next_double
        slots, dropped = np.arange(min(size, seen + count)), max(0, seen - size)
        for row in range(max(size, seen), seen + count):
            if draw() < size / row:
                slots[int(size * draw())] = row - dropped
        return slots


def _without_other_texts(data: Instances) -> Instances:
    """The rows with only their own strings and bags, or those of a whole file would pile up."""
    cells, attributes = {}, {}
    for j, old in enumerate(data.attributes):
        if old.type in ("string", "relational"):
            used = np.unique(data.column(j)[~np.isnan(data.column(j))]).astype(np.intp)
            cells[j] = np.where(np.isnan(data.column(j)), np.nan, used.searchsorted(data.column(j)))
            labels, bags = (tuple(each[i] for i in used if each) for each in (old.labels, old.bags))
            attributes[j] = replace(old, labels=labels, bags=bags)
    return data.with_columns(cells, attributes)
