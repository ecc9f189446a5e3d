"""ReservoirSample: a sample of fixed size, drawn in one pass."""

import numpy as np

from wekalike.core import Capabilities, Seeded, option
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
        size, draw = self.sample_size, Random(self.seed).next_double
        slots = np.arange(min(size, len(data)))
        for row in range(size, len(data)):
            if draw() < size / row:
                slots[int(size * draw())] = row
        return slots
