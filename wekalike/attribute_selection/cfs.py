"""Hall's correlation-based feature selection."""

from collections.abc import Sequence

import numpy as np

from wekalike import limits
from wekalike.attribute_selection import tables
from wekalike.attribute_selection.base import Scorer, Subset, SubsetEvaluator
from wekalike.attribute_selection.coding import CodedColumns
from wekalike.attribute_selection.correlation import Indicators
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.arrays import sorted_distinct
from wekalike.javacompat import ordered_sum
from wekalike.javacompat.arithmetic import NEAR

# Large jobs are done in pieces of about this many cells.
_PIECE = 1 << 20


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
        result = np.empty(len(self.scales))
        for group, counts in self.columns.tables(index):
            spread = counts if self.missing_separate else tables.spread_by_margins(counts)
            result[group] = tables.symmetrical_uncertainty(spread)
        unrelated = 0.0 if index == self.target else 1.0
        return np.where(np.abs(result) < NEAR, unrelated, result)


class _Pearsons:
    """Correlation as Pearson's, for a numeric class. `scales` are standard deviations."""

    def __init__(self, data: Instances, missing_separate: bool) -> None:
        width = sum(len(attribute.labels) + 1 for attribute in data.attributes)
        limits.CELLS.check(len(data) * width, "CfsSubsetEval on this data")
        parts = [Indicators.of(data, j, missing_separate) for j in range(len(data.attributes))]
        self.target = data.header.class_column
        self.nominal = np.array([attribute.is_nominal for attribute in data.attributes])
        self.owners = np.repeat(np.arange(len(parts)), [len(part.counts) for part in parts])
        self.shares = np.concatenate([part.counts / part.counts.sum() for part in parts])
        self.deviations = np.concatenate([part.deviations for part in parts])
        self.squares = (self.deviations**2).sum(axis=1)
        variances = np.bincount(self.owners, self.shares * self.squares / len(data), len(parts))
        self.scales = np.sqrt(np.where(variances > 0, variances, 1.0))

    def against(self, index: int) -> Floats:
        ours, unrelated = self.owners == index, 0.0 if index == self.target else 1.0
        products = self.deviations @ self.deviations[ours].T
        scale = np.sqrt(np.outer(self.squares, self.squares[ours]))
        pairs = np.where(scale > 0, np.abs(products) / np.where(scale > 0, scale, 1.0), unrelated)
        shares = np.outer(self.shares, self.shares[ours])
        if self.nominal[index]:
            # A pair of labels counts as often as it occurs.
            shares += self.nominal[self.owners, None] * products / self.deviations.shape[1]
        result = np.bincount(self.owners, (pairs * shares).sum(axis=1), len(self.scales))
        return np.where(result == 0, unrelated, result)


class _CfsScorer(Scorer):
    """Correlations are found one attribute against all, when needed, and kept in 32 bits."""

    def __init__(self, measure: _Uncertainties | _Pearsons, data: Instances, local: bool) -> None:
        self.measure, self.inputs, self.local = measure, data.header.inputs, local
        self.rows: dict[int, Floats] = {}
        self.with_class = self._row(data.header.class_column)

    def _row(self, index: int) -> Floats:
        if index not in self.rows:
            self.rows[index] = self.measure.against(index).astype(np.float32).astype(float)
        return self.rows[index]

    def merit(self, subset: Subset) -> float:
        return self.merits([subset])[0]

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        if not subsets or not subsets[0]:
            return [0.0] * len(subsets)
        members = np.array(subsets)
        # Of every pair in a subset, one attribute must have its row of correlations. The
        # neighbours of one subset need only the rows of that subset.
        uses = np.bincount(members.ravel())
        lone = uses[members] == 1
        known = sorted_distinct(members[~(lone & (lone.cumsum(axis=1) == 1))])
        places = np.full(len(self.with_class), -1)
        places[known] = np.arange(len(known))
        rows = np.array([*map(self._row, known.tolist()), np.zeros(len(places))])
        step = _PIECE // members.shape[1] ** 2 + 1
        pieces = (members[i : i + step] for i in range(0, len(members), step))
        return [merit for piece in pieces for merit in self._merits(piece, rows, places)]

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
