"""Filters that damage the first batch at random. Later batches pass unchanged."""

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Sampler, Seeded, option
from wekalike.data import Instances, Ints, SparseCells
from wekalike.data.arrays import as_codes
from wekalike.errors import DataError
from wekalike.filters.attribute.base import ClassSparingFilter, WeightKeeper
from wekalike.filters.ranges import RangeFilter, attribute_option, nominal_column
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint


class AddNoise(Seeded, WeightKeeper, Sampler, name="weka.filters.unsupervised.attribute.AddNoise"):
    """Give another label, at random, to a share of the rows of each label of one attribute."""

    capabilities = Capabilities.everything(weights=False)

    attribute_index: str = attribute_option()
    use_missing: bool = option("-M", "Treat missing as one more label.", default=False)
    percent: float = option(
        "-P",
        "The share, in whole percent.",
        default=10.0,
        min=0,
        max=100,
        show=lambda value: str(int(value)),
        convert=lambda value: float(int(value)),
    )

    def sample(self, data: Instances) -> Instances:
        column = nominal_column(self, data.header, self.attribute_index)
        labels = len(data.attributes[column].labels)
        if labels + self.use_missing < 2:
            raise DataError(
                f"AddNoise needs two labels, but '{data.header.names[column]}' has {labels}. "
                "Choose another attribute with -C."
            )
        # Missing is the code after the last label.
        codes = as_codes(data.column(column)) % (labels + 1)
        quotas = (np.bincount(codes, minlength=labels + 1) / 100 * self.percent + 0.5).astype(int)
        quotas[labels] *= self.use_missing
        left, new, random = quotas.tolist(), codes.tolist(), Random(self.seed)
        for row in _visiting_order(len(data), Random(self.seed)):
            if left[new[row]]:
                left[new[row]] -= 1
                new[row] = self._other(new[row], labels, random)
        return data.with_columns({column: np.where(np.equal(new, labels), np.nan, new)})

    def _other(self, code: int, labels: int, random: Random) -> int:
        if labels == 2 and code < 2:
            return 1 - code
        while (drawn := int(random.next_double() * (labels + self.use_missing))) == code:
            pass
        return drawn


def _visiting_order(count: int, random: Random) -> list[int]:
    """Not Weka's usual shuffle: here no row may stay in its place."""
    order = list(range(count))
    for i in reversed(range(count)):
        j = int(random.next_double() * i)
        order[i], order[j] = order[j], order[i]
    return order


class ReplaceWithMissingValue(
    RangeFilter,
    Seeded,
    ClassSparingFilter,
    Sampler,
    name="weka.filters.unsupervised.attribute.ReplaceWithMissingValue",
):
    """Make each value missing with a given probability."""

    flag_order = ("-R", "-V", "-S", "-P")

    probability: float = option("-P", "The probability.", default=0.1, min=0, max=1)

    def sample(self, data: Instances) -> Instances:
        chosen = {*self.chosen(data.header)} & {*self.open_columns(data.header)}
        columns, random = np.array(sorted(chosen), dtype=np.intp), Random(self.seed)
        expected = int(len(data) * len(columns) * self.probability)
        limits.CELLS.check(expected, "Making these values missing")
        if isinstance(data.cells, SparseCells):
            blocks = (block.sparse_cells() for block in data.blocks())
            parts = [_blanked(each, *self._hits(each.shape[0], columns, random)) for each in blocks]
            return data.with_values(SparseCells.stacked(parts))
        matrix, done = data.cells.copy(order="F"), 0
        for block in data.blocks():
            matrix[done:][self._hits(len(block), columns, random)] = np.nan
            done += len(block)
        return data.with_values(matrix)

    def _hits(self, count: int, columns: Ints, random: Random) -> tuple[Ints, Ints]:
        """The rows and columns of the cells to blank in the next `count` rows."""
        checkpoint()
        hits = np.flatnonzero(random.doubles(count * len(columns)) < self.probability)
        rows, places = np.divmod(hits, max(len(columns), 1))
        return rows, columns[places]


def _blanked(cells: SparseCells, rows: Ints, columns: Ints) -> SparseCells:
    blanks = SparseCells.from_entries(rows, columns, np.full(len(rows), np.nan), cells.shape)
    rows, columns, values, gaps = cells.beside(blanks)
    return SparseCells.from_entries(rows, columns, values + gaps, cells.shape)
