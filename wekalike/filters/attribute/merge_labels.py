"""Filters that merge the labels of nominal attributes by what the data shows."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities, option
from wekalike.data import Attribute, Floats, Instances, Ints
from wekalike.filters.attribute.labels import Relabel, label_counts
from wekalike.filters.ranges import RangeFilter, range_option
from wekalike.javacompat import ordered_sum, string_hash
from wekalike.javacompat.arithmetic import NEAR
from wekalike.monitor import checkpoint

_Groups = list[list[int]]


def _joined_name(old: Attribute, group: Sequence[int]) -> str:
    return "_or_".join(old.labels[code] for code in sorted(group))


def _merged(
    old: Attribute, suffix: str, groups: _Groups, labels: Sequence[str]
) -> tuple[Attribute, list[float]]:
    places = {code: float(place) for place, group in enumerate(groups) for code in group}
    new = replace(old, name=old.name + suffix, labels=tuple(labels))
    return new, [places[code] for code in range(len(old.labels))]


class LabelMerger(RangeFilter):
    """A filter that merges labels of the chosen nominal attributes, but never of the class."""

    def change(self, data: Instances, column: int) -> tuple[Attribute, list[float]] | None:
        """The new attribute and the code of each old label; None if nothing merges."""
        raise NotImplementedError

    def changes(self, data: Instances) -> dict[int, tuple[Attribute, list[float]]]:
        columns = (j for j in self.chosen(data.header, "nominal") if j != data.header.class_index)
        return {j: change for j in columns if (change := self.change(data, j))}


class MergeInfrequentNominalValues(
    LabelMerger, name="weka.filters.unsupervised.attribute.MergeInfrequentNominalValues"
):
    """Merge an attribute's rare labels into one, which comes first."""

    flag_order = ("-N", "-R", "-V", "-S")

    minimum_frequency: int = option("-N", "Labels with fewer rows are rare.", default=2)
    attribute_indices: str = range_option("-R", default="")
    use_short_ids: bool = option(
        "-S", "Name the merged label by a number.", default=False, gui="useShortIDs"
    )

    def change(self, data: Instances, column: int) -> tuple[Attribute, list[float]] | None:
        old, is_rare = data.attributes[column], label_counts(data, column) < self.minimum_frequency
        rare, common = np.flatnonzero(is_rare).tolist(), np.flatnonzero(~is_rare).tolist()
        if len(rare) < 2:
            return None
        name = _joined_name(old, rare)
        labels = [str(string_hash(name)) if self.use_short_ids else name]
        labels += [old.labels[code] for code in common]
        groups = [rare, *([code] for code in common)]
        return _merged(old, "_merged_infrequent_values", groups, labels)

    def build(self, data: Instances) -> tuple[Relabel, Instances]:
        transform = Relabel.of(self.changes(data), full_rows=True)
        return transform, transform.apply(data)


class RelabelUnweighted(Relabel):
    """As in Weka, the rows lose their weights."""

    def apply(self, data: Instances) -> Instances:
        return super().apply(data).with_weights(None)


class MergeNominalValues(LabelMerger, name="weka.filters.supervised.attribute.MergeNominalValues"):
    """Merge labels whose classes do not differ significantly, as CHAID does (Kass, 1980)."""

    capabilities = Capabilities.everything(no_class=False, numeric_class=False)
    flag_order = ("-L", "-R", "-V", "-O")

    significance_level: float = option("-L", "The significance level.", default=0.05, min=0, max=1)
    use_short_identifiers: bool = option("-O", "Number the new labels from 1.", default=False)

    def change(self, data: Instances, column: int) -> tuple[Attribute, list[float]] | None:
        old, classes = data.attributes[column], data.header.num_classes
        cells = data.column(column) * classes + data.class_values
        known = ~np.isnan(cells)
        table = np.bincount(
            cells[known].astype(np.intp), data.weights[known], len(old.labels) * classes
        )
        groups = _chaid_groups(table.reshape(-1, classes).astype(float), self.significance_level)
        if len(groups) == len(old.labels):
            return None
        labels = [
            str(number) if self.use_short_identifiers else _joined_name(old, group)
            for number, group in enumerate(groups, 1)
        ]
        return _merged(old, "_merged_values", groups, labels)

    def build(self, data: Instances) -> tuple[Relabel, Instances]:
        transform = RelabelUnweighted.of(self.changes(data), full_rows=True)
        return transform, transform.apply(data)


def _chaid_groups(table: Floats, level: float) -> _Groups:
    """Merge the two most alike rows of a table of labels by classes, until they differ."""
    from scipy.special import chdtrc

    labels, degrees = len(table), table.shape[1] - 1
    pairs = _Pairs(table)
    while len(pairs.groups) > 1:
        first = int(pairs.lowest.argmin())
        if not chdtrc(degrees, pairs.lowest[first]) > level:
            break
        pairs.merge(first)
    count = len(pairs.groups)
    if count > 1:
        whole = _chi_squared(table[None, list(pairs.groups)])[0]
        if not float(chdtrc(degrees * (count - 1), whole)) * _ways(labels, count) <= level:
            return [list(range(labels))]
    return list(pairs.groups.values())


class _Pairs:
    """Each group's most alike later group, kept up to date so that a merge is not quadratic."""

    def __init__(self, table: Floats) -> None:
        self.table, self.groups = table, {code: [code] for code in range(len(table))}
        self.alive = np.ones(len(table), dtype=bool)
        self.lowest, self.partner = np.full(len(table), np.inf), np.full(len(table), -1)
        # Groups with the same counts are of one kind, as most of an ID's labels are.
        self.kinds = np.unique(table, axis=0, return_inverse=True)[1].ravel()
        self.examples, self.scores = np.empty(2 * len(table), np.intp), np.empty(2 * len(table))
        for code in self.groups:
            self._find_partner(code)

    def _scores(self, code: int, others: Ints, later: bool = True) -> Floats:
        """Of a group with each of some later or earlier ones. One stands for all of its kind."""
        kinds = self.kinds[others]
        self.examples[kinds] = others
        examples = others[self.examples[kinds] == others]
        rows = np.broadcast_arrays(self.table[code], self.table[examples])
        self.scores[self.kinds[examples]] = _chi_squared(np.stack(rows[:: 1 if later else -1], 1))
        return self.scores[kinds]

    def _find_partner(self, code: int) -> None:
        checkpoint()
        later = code + 1 + np.flatnonzero(self.alive[code + 1 :])
        self.lowest[code], self.partner[code] = np.inf, -1
        # Nothing beats 0, and among rare labels one of the next few usually scores it.
        for others in (later[:32], later) if len(later) > 32 else (later,):
            if len(others) and self.lowest[code] > 0:
                scores = self._scores(code, others)
                self.lowest[code], self.partner[code] = scores.min(), others[scores.argmin()]

    def merge(self, code: int) -> None:
        gone = int(self.partner[code])
        self.table[code] += self.table[gone]
        self.kinds[code] = len(self.table) + code
        self.groups[code] += self.groups.pop(gone)
        self.alive[gone], self.lowest[gone], self.partner[gone] = False, np.inf, -1
        stale = np.flatnonzero((self.partner == code) | (self.partner == gone))
        earlier = np.flatnonzero(self.alive[:code])
        scores, lowest = self._scores(code, earlier, later=False), self.lowest[earlier]
        better = (scores < lowest) | ((scores == lowest) & (code < self.partner[earlier]))
        self.lowest[earlier[better]], self.partner[earlier[better]] = scores[better], code
        for other in stale.tolist():
            self._find_partner(other)


def _chi_squared(tables: Floats) -> Floats:
    """Of each table, with Yates' correction if it is 2 by 2. Empty rows and columns add nothing."""
    count, height, width = tables.shape
    rows, columns = ordered_sum(tables, axis=2)[:, :, None], ordered_sum(tables, axis=1)[:, None]
    with np.errstate(all="ignore"):
        expected = (
            columns * rows / ordered_sum(tables.reshape(count, height * width), 1)[:, None, None]
        )
        gaps = np.maximum(abs(tables - expected) - 0.5 * (height == width == 2), 0)
        used = (rows > NEAR) & (columns > NEAR) & (expected > NEAR)
        terms = np.where(used, gaps * gaps / expected, 0)
    return np.asarray(ordered_sum(terms.reshape(count, height * width), axis=1))


def _ways(labels: int, groups: int) -> float:
    """Bonferroni's factor: the number of ways to part so many labels into so many groups."""
    logs = [
        labels * math.log(groups - i) - (math.lgamma(i + 1) + math.lgamma(groups - i + 1))
        for i in range(groups)
    ]
    with np.errstate(all="ignore"):
        return float(ordered_sum((-1.0) ** np.arange(groups) * np.exp(logs)))
