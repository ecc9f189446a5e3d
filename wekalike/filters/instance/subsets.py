"""Filters that shuffle the first batch or keep a part of it. Later batches pass unchanged."""

import numpy as np

from wekalike.core import Capabilities, Sampler, Seeded, option
from wekalike.data import Instances, Ints, SparseCells, fold_rows, select_range, stratified_order
from wekalike.data.arrays import as_codes, sorted_distinct
from wekalike.errors import OptionError
from wekalike.filters.attribute.base import WeightKeeper
from wekalike.filters.ranges import range_option
from wekalike.javacompat import Random, java_round


class RowChooser(WeightKeeper, Sampler):
    """A filter that keeps some rows of the first batch as they are."""

    def kept(self, data: Instances) -> Ints:
        raise NotImplementedError

    def sample(self, data: Instances) -> Instances:
        return data.take(self.kept(data))


class Randomize(Seeded, RowChooser, name="weka.filters.unsupervised.instance.Randomize"):
    """Shuffle the rows."""

    seed: int = option("-S", "Seed of the random numbers.", default=42)

    def kept(self, data: Instances) -> Ints:
        return Random(self.seed).permutation(len(data))


class RemovePercentage(RowChooser, name="weka.filters.unsupervised.instance.RemovePercentage"):
    """Remove a share of the rows from the start."""

    capabilities = Capabilities.everything(weights=False)

    percentage: float = option("-P", "The share, in percent.", default=50.0, min=0, max=100)
    invert_selection: bool = option("-V", "Keep that share, and remove the rest.", default=False)

    def kept(self, data: Instances) -> Ints:
        cut = java_round(len(data) * self.percentage / 100)
        return np.arange(cut) if self.invert_selection else np.arange(cut, len(data))


class RemoveRange(RowChooser, name="weka.filters.unsupervised.instance.RemoveRange"):
    """Remove rows by number."""

    invert_selection: bool = option("-V", "Keep these rows, and remove the rest.", default=False)
    instances_indices: str = range_option("-R", "The rows")

    def kept(self, data: Instances) -> Ints:
        if not len(data):
            return np.arange(0)
        invert = not self.invert_selection
        rows = select_range(self.instances_indices, [""] * len(data), invert=invert, what="row")
        return sorted_distinct(np.array(rows, dtype=np.intp))


class RemoveFolds(RowChooser, name="weka.filters.unsupervised.instance.RemoveFolds"):
    """Cut the rows into folds, and keep one of them."""

    capabilities = Capabilities.everything(weights=False)

    seed: int = option("-S", "If above 0, shuffle first with this seed.", default=0)
    invert_selection: bool = option("-V", "Keep all the other folds.", default=False)
    num_folds: int = option("-N", "The number of folds.", default=10, min=2)
    fold: int = option("-F", "The fold to keep, from 1.", default=1, min=1)

    def validate(self) -> None:
        if self.fold > self.num_folds:
            raise OptionError(
                f"{self.short_name()}: there is no fold {self.fold} (-F) of {self.num_folds} (-N)."
            )

    def order(self, data: Instances, random: Random | None) -> Ints:
        return random.permutation(len(data)) if random else np.arange(len(data))

    def kept(self, data: Instances) -> Ints:
        order = self.order(data, Random(self.seed) if self.seed > 0 else None)
        others, fold = fold_rows(order, self.num_folds, self.fold - 1)
        return others if self.invert_selection else fold


class StratifiedRemoveFolds(
    RemoveFolds, name="weka.filters.supervised.instance.StratifiedRemoveFolds"
):
    """Deal the classes evenly into folds, as cross-validation does, and keep one of them."""

    capabilities = Capabilities.everything(weights=False, no_class=False)

    def order(self, data: Instances, random: Random | None) -> Ints:
        return stratified_order(data, self.num_folds, random)


class RemoveDuplicates(RowChooser, name="weka.filters.unsupervised.instance.RemoveDuplicates"):
    """Keep only the first of rows that have the same values, whatever their weights."""

    capabilities = Capabilities.everything(relational=False)

    def kept(self, data: Instances) -> Ints:
        firsts: dict[bytes, int] = {}
        for row, key in enumerate(_row_keys(_with_unique_strings(data))):
            firsts.setdefault(key, row)
        return np.array(list(firsts.values()), dtype=np.intp)


def _with_unique_strings(data: Instances) -> Instances:
    """The same text may stand twice among a string attribute's values."""
    columns = {}
    for j, attribute in enumerate(data.attributes):
        if attribute.type == "string":
            codes = {text: code for code, text in enumerate(attribute.labels)}
            table = np.array([*(codes[text] for text in attribute.labels), np.nan])
            columns[j] = table[as_codes(data.column(j))]
    return data.with_columns(columns)


def _row_keys(data: Instances) -> list[bytes]:
    """Bytes that are equal for equal rows, whatever the sign of a zero or the bits of a NaN."""
    cells = data.cells
    if not isinstance(cells, SparseCells):
        return [row.tobytes() for row in np.where(np.isnan(cells), np.nan, cells + 0.0)]
    stored = cells.values != 0
    values = np.where(np.isnan(cells.values), np.nan, cells.values)
    pairs = np.column_stack([cells.columns, values])[stored]
    ends = np.searchsorted(cells.rows[stored], np.arange(1, len(data) + 1))
    return [row.tobytes() for row in np.split(pairs, ends)[:-1]]
