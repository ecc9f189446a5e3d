"""Hall's correlation-based feature selection."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from wekalike import limits
from wekalike.attribute_selection import tables
from wekalike.attribute_selection.base import Scorer, Subset, SubsetEvaluator
from wekalike.attribute_selection.coding import CodedColumns
from wekalike.attribute_selection.correlation import Indicators, pearson
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.arrays import pair_counts, sorted_distinct
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.sparse import narrowing_advice
from wekalike.javacompat import ordered_sum
from wekalike.javacompat.arithmetic import NEAR
from wekalike.monitor import checkpoint

# Large jobs are done in pieces of about this many cells.
_PIECE = 1 << 20
# Of tables with more cells, as those of an ID column, only the cells that have rows are made.
_LARGE_TABLE, _LARGE_STACK = 1 << 16, 1 << 24
# An uncertainty is 0, or at least NEAR and of 32 bits, so twice it is a multiple of 2**-42.
_EXACT_SUM = 2.0 ** (53 - 42)


class CfsSubsetEval(SubsetEvaluator, name="weka.attributeSelection.CfsSubsetEval"):
    """Prefer attributes that correlate with the class, but not with each other."""

    capabilities = Capabilities(numeric_class=True)

    missing_separate: bool = option(
        "-M", "Count a missing value as a label of its own.", default=False
    )
    locally_predictive: bool = option(
        "-L",
        "Do not add, after the search, attributes that are closer to the class than to any chosen.",
        default=True,
    )
    pre_compute_correlation_matrix: bool = option(
        "-Z", "Accepted as in Weka; no effect.", default=False
    )
    pool_size: int = option("-P", "Accepted as in Weka; no effect.", default=1)
    num_threads: int = option("-E", "Accepted as in Weka; no effect.", default=1)
    debugging_output: bool = option("-D", "Accepted as in Weka; no effect.", default=False)

    def build(self, data: Instances) -> Scorer:
        measure = _Uncertainties if data.header.class_attribute.is_nominal else _Pearsons
        return _CfsScorer(measure(data, self.missing_separate), data, self.locally_predictive)

    def describe(self, data: Instances) -> str:
        return (
            "\tCFS Subset Evaluator\n"
            + ("\tTreating missing values as a separate value\n" if self.missing_separate else "")
            + ("\tIncluding locally predictive attributes\n" if self.locally_predictive else "")
        )


class _Uncertainties:
    """Correlation as the symmetrical uncertainty of discretised attributes."""

    def __init__(self, data: Instances, missing_separate: bool) -> None:
        self.missing_separate, self.target = missing_separate, data.header.class_column
        self.scales, self.columns = np.ones(len(data.attributes)), CodedColumns.of(data)

    def against(self, index: int) -> Floats:
        columns, result = self.columns, np.empty(len(self.scales))
        for number, group in enumerate(columns.groups):
            cells = columns.sizes[group[0]] * columns.sizes[index]
            if cells > _LARGE_TABLE or cells * len(group) > _LARGE_STACK:
                result[group] = [self._of_large(j, index) for j in group.tolist()]
            else:
                counts = columns.tables(number, index)
                spread = counts if self.missing_separate else tables.spread_by_margins(counts)
                result[group] = tables.symmetrical_uncertainty(spread)
        unrelated = 0.0 if index == self.target else 1.0
        return np.where(np.abs(result) < NEAR, unrelated, result)

    def _of_large(self, first: int, second: int) -> float:
        shape = self.columns.sizes[first], self.columns.sizes[second]
        cells = pair_counts(self.columns.column(first), self.columns.column(second))
        return tables.sparse_uncertainty(*cells, shape, spread=not self.missing_separate)


class _Pearsons:
    """Correlation as Pearson's, for a numeric class. `scales` are standard deviations."""

    def __init__(self, data: Instances, missing_separate: bool) -> None:
        advice = narrowing_advice(data.cells)
        limits.CELLS.check(len(data) * len(data.attributes), "CfsSubsetEval on this data", advice)
        refuse_huge(data, "CfsSubsetEval")
        self.target = data.header.class_column
        self.parts = [Indicators.of(data, j, missing_separate) for j in range(len(data.attributes))]
        self.nominal = np.array([attribute.is_nominal for attribute in data.attributes])
        numbers = [part for part in self.parts if part.labels is None]
        self.deviations = np.array([part.cells for part in numbers])
        self.squares = np.concatenate([part.squares for part in numbers])
        variances = np.array([part.average(part.squares) for part in self.parts]) / len(data)
        self.scales = np.sqrt(np.where(variances > 0, variances, 1.0))

    def against(self, index: int) -> Floats:
        ours, unrelated = self.parts[index], 0.0 if index == self.target else 1.0
        result = np.empty(len(self.parts))
        if ours.labels is None:
            products, squares = self.deviations @ ours.cells, self.squares * ours.squares
            result[~self.nominal] = np.abs(pearson(products, squares, unrelated))
        for j in np.flatnonzero(self.nominal | self.nominal[index]).tolist():
            pair = (ours, self.parts[j]) if self.nominal[index] else (self.parts[j], ours)
            result[j] = _mean_correlation(*pair, unrelated)
        return np.where(result == 0, unrelated, result)


def _mean_correlation(nominal: Indicators, other: Indicators, unrelated: float) -> float:
    """A label, or a pair of labels, counts as often as it occurs."""
    if other.labels is None:
        return float(nominal.average(np.abs(nominal.with_number(other, unrelated))))
    a, b, together = pair_counts(nominal.cells, other.cells)
    squares = nominal.squares[a] * other.squares[b]
    sizes = np.abs(pearson(nominal.products(other, a, b, together), squares, unrelated))
    return float(sizes @ together) / len(other.cells)


class _CfsScorer(Scorer):
    """Correlations are found one attribute against all, when needed, and kept in 32 bits."""

    def __init__(self, measure: _Uncertainties | _Pearsons, data: Instances, local: bool) -> None:
        self.measure, self.inputs, self.local = measure, data.header.inputs, local
        self.rows: dict[int, Floats] = {}
        self.with_class = self._row(data.header.class_column)

    def _row(self, index: int) -> Floats:
        if index not in self.rows:
            checkpoint()
            self.rows[index] = self.measure.against(index).astype(np.float32).astype(float)
        return self.rows[index]

    def merit(self, subset: Subset) -> float:
        return self.merits([subset])[0]

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        if not subsets or not subsets[0]:
            return [0.0] * len(subsets)
        members = np.fromiter(chain.from_iterable(subsets), np.intp).reshape(len(subsets), -1)
        uses = np.bincount(members.ravel())
        if merits := self._of_additions(members, uses):
            return merits
        # Of every pair in a subset, one attribute must have its row of correlations. The
        # neighbours of one subset need only the rows of that subset.
        lone = uses[members] == 1
        known = sorted_distinct(members[~(lone & (lone.cumsum(axis=1) == 1))])
        places = np.full(len(self.with_class), -1)
        places[known] = np.arange(len(known))
        rows = np.array([*map(self._row, known.tolist()), np.zeros(len(places))])
        step = _PIECE // members.shape[1] ** 2 + 1
        pieces = (members[i : i + step] for i in range(0, len(members), step))
        return [merit for piece in pieces for merit in self._merits(piece, rows, places)]

    def _of_additions(self, members: Ints, uses: Ints) -> list[float]:
        """If each subset adds one attribute to the same others, their pairs are summed once.

        Gives nothing unless the sums are exact, and so the same in any order.
        """
        core = np.flatnonzero(uses == len(members))
        if len(core) != members.shape[1] - 1 or not isinstance(self.measure, _Uncertainties):
            return []
        added, links, spread = members.sum(axis=1) - core.sum(), np.zeros(len(self.with_class)), 1.0
        for place, j in enumerate(core.tolist()):
            spread += 1 + 2 * self._row(j)[core[:place]].sum()
            links += self._row(j)
        spreads = spread + 2 * links[added]
        relevance = self.with_class[core].sum() + self.with_class[added]
        is_exact = max(spreads.max(), 2 * relevance.max()) < _EXACT_SUM
        return list((relevance / np.sqrt(spreads)).tolist()) if is_exact else []

    def _merits(self, members: Ints, rows: Floats, places: Ints) -> list[float]:
        # For each attribute in turn: its own term, then its pairs with the earlier ones.
        later, step = np.tril_indices(members.shape[1])
        first, second = members[:, later], members[:, np.where(step == 0, later, step - 1)]
        pairs = np.where(
            places[first] >= 0, rows[places[first], second], rows[places[second], first]
        )
        scales = self.measure.scales
        terms = scales[first] * scales[second] * np.where(step == 0, 1.0, 2 * pairs)
        relevance = ordered_sum(scales[members] * self.with_class[members], 1)
        return list((relevance / np.sqrt(ordered_sum(terms, 1))).tolist())

    def completed(self, subset: Subset) -> Subset:
        if not self.local:
            return subset
        chosen, closest = list(subset), np.full(len(self.with_class), -np.inf)
        for j in chosen:
            closest = np.maximum(closest, self._row(j))
        for j in sorted(set(self.inputs) - set(subset), key=lambda j: (-self.with_class[j], j)):
            if closest[j] <= self.with_class[j]:
                chosen.append(j)
                closest = np.maximum(closest, self._row(j))
        return tuple(sorted(chosen))
