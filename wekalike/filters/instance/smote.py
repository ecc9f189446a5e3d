"""SMOTE, with Weka's digits, and SMOTE followed by the removal of Tomek links."""

import math
from dataclasses import dataclass

import numpy as np

from wekalike.core import Capabilities, Sampler, option
from wekalike.data import Floats, Instances, Ints, SparseCells, find_index
from wekalike.errors import DataError, warn
from wekalike.filters.instance.resample import check_size
from wekalike.filters.instance.synthesis import Space, between, numeric_inputs
from wekalike.filters.instance.tomek import TomekLinks
from wekalike.javacompat import Random
from wekalike.javacompat._random import ints_and_doubles
from wekalike.monitor import checkpoint


@dataclass(frozen=True)
class _Neighbours:
    """The `k` nearest of each row of one class. Rival percentages on the same rows share them."""

    label: int
    k: int

    def __call__(self, data: Instances) -> Ints:
        rows = _class_rows(data, self.label)
        return rows[Space(data, rows).neighbours(np.arange(len(rows)), self.k)]


def _class_rows(data: Instances, label: int) -> Ints:
    # Weka takes a missing class for the first class.
    return np.flatnonzero(np.maximum(data.class_codes, 0) == label)


def _draws(
    data: Instances, rows: Ints, neighbours: Ints, random: Random
) -> tuple[Ints, Floats | SparseCells]:
    """For each of these rows, one of its neighbours, and then a gap for every numeric input."""
    numbers, k = np.array(numeric_inputs(data), dtype=np.intp), neighbours.shape[1]
    picks, width = np.empty(len(rows), dtype=np.intp), len(numbers)
    if not isinstance(data.cells, SparseCells):
        return ints_and_doubles(random, k, len(rows), width)
    # A gap between two zeros is drawn, but not kept.
    cells, places, kept = data.cells.select(numbers), [np.arange(0)], [np.empty(0)]
    for i, row in enumerate(rows.tolist()):
        checkpoint()
        picks[i] = random.next_int(k)
        places.append(np.union1d(cells.row(row)[0], cells.row(neighbours[i, picks[i]])[0]))
        kept.append(random.doubles(width)[places[-1]])
    starts = np.cumsum([len(each) for each in places])
    return picks, SparseCells(starts, np.concatenate(places), np.concatenate(kept), width)


class SMOTE(Sampler, name="weka.filters.supervised.instance.SMOTE"):
    """Add rows of one class, each between a row of it and one of that row's nearest neighbours.

    Numbers are not scaled for the distance. To evaluate a classifier with it, put it in a
    FilteredClassifier: new rows in a test fold make the result look far better than it is.
    """

    capabilities = Capabilities.everything(
        oversamples=True, numeric_class=False, no_class=False, weights=False, min_rows=2
    )

    class_value: str = option(
        "-C", "The class to grow: its number from 1 or its label; 0 for the smallest.", default="0"
    )
    nearest_neighbors: int = option("-K", "The number of neighbours.", default=5, min=1)
    percentage: float = option(
        "-P", "New rows, as a percentage of the class's rows.", default=100.0, min=0, max=1e9
    )
    random_seed: int = option("-S", "Seed of the random numbers.", default=1)

    def sample(self, data: Instances) -> Instances:
        label = self._label(data)
        rows, name = _class_rows(data, label), data.header.class_attribute.labels[label]
        k = min(self.nearest_neighbors, len(rows) - 1)
        if k < 1:
            raise DataError(
                f"SMOTE needs 2 rows of the class '{name}', which has {len(rows)}. "
                "Choose another class with -C, or use RandomOverSampler."
            )
        if k < self.nearest_neighbors:
            warn(f"SMOTE: the class '{name}' has only {len(rows)} rows, so -K is lowered to {k}.")
        check_size(data, len(data) + len(rows) * self.percentage / 100, self)
        random = Random(self.random_seed)
        sources = np.repeat(np.arange(len(rows)), self._copies(len(rows), random))
        neighbours = data.derived(_Neighbours(label, k))
        picks, gaps = _draws(data, rows[sources], neighbours[sources], random)
        return data.append(between(data, rows, neighbours, sources, picks, gaps))

    def _label(self, data: Instances) -> int:
        if self.class_value != "0":
            return find_index(self.class_value, data.header.class_attribute.labels, "class label")
        counts = np.bincount(np.maximum(data.class_codes, 0))
        return int(np.where(counts > 0, counts, len(data) + 1).argmin())

    def _copies(self, count: int, random: Random) -> Ints:
        """How many new rows each row gives. Random rows make up a part of a hundred percent."""
        whole = math.floor(self.percentage / 100)
        copies = np.full(count, whole)
        if extra := int((self.percentage / 100 - whole) * count):
            copies[random.permutation(count)[:extra]] += 1
        return copies


class SMOTETomek(SMOTE, name="wekalike.filters.SMOTETomek"):
    """SMOTE, and then the removal of both rows of each Tomek link, to clear the class border."""

    def sample(self, data: Instances) -> Instances:
        return TomekLinks(both=True).sample(super().sample(data))
