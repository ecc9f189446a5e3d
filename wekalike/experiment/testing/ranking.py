"""Comparing schemes across data sets: Friedman's test, then Wilcoxon's with Holm's correction."""

import math
from dataclasses import dataclass

import numpy as np

from wekalike.data import Floats
from wekalike.experiment.testing.statistics import friedman_test, holm, ranks, wilcoxon_test


@dataclass(frozen=True, eq=False)
class Ranking:
    """How the schemes rank over the data sets on which all of them have a result.

    Attributes:
        schemes: Their labels.
        datasets: The number of data sets ranked.
        average_ranks: For each scheme; 1 is best.
        statistic: Friedman's chi-square.
        p: Its p value.
        pairwise_p: For each pair of schemes, Wilcoxon's p after Holm's correction over all pairs.
        alpha: The level of significance.
    """

    schemes: tuple[str, ...]
    datasets: int
    average_ranks: Floats
    statistic: float
    p: float
    pairwise_p: Floats
    alpha: float

    @classmethod
    def of(cls, schemes: tuple[str, ...], merits: Floats, alpha: float) -> "Ranking":
        """`merits` has a row for each data set and a column for each scheme; more is better."""
        ranked = np.array([ranks(-_settled(row)) for row in merits])
        first, second = np.triu_indices(len(schemes), 1)
        differences = _settled(merits[:, first] - merits[:, second]).T
        pairwise = np.ones((len(schemes), len(schemes)))
        adjusted = holm(np.array([wilcoxon_test(each).p for each in differences]))
        pairwise[first, second] = pairwise[second, first] = adjusted
        return cls(schemes, len(merits), ranked.mean(0), *friedman_test(ranked), pairwise, alpha)

    @property
    def order(self) -> list[int]:
        """The schemes' positions, best first."""
        return list(np.argsort(self.average_ranks, kind="stable").tolist())

    def differ(self, one: int, other: int) -> bool:
        """Whether two schemes differ significantly. None do unless Friedman's test says so."""
        return bool(self.p <= self.alpha and self.pairwise_p[one, other] <= self.alpha)

    def groups(self) -> list[list[int]]:
        """The longest stretches of the ranking in which no two schemes differ."""
        order, groups, end = self.order, [], 0
        for start in range(len(order)):
            stop = start + 1
            while stop < len(order) and not any(
                self.differ(order[stop], each) for each in order[start:stop]
            ):
                stop += 1
            if stop > max(end, start + 1):
                groups.append(order[start:stop])
            end = max(end, stop)
        return groups

    @property
    def datasets_needed(self) -> int:
        """The fewest data sets on which a scheme that always wins is significantly better."""
        pairs = math.comb(len(self.schemes), 2)
        return math.ceil(math.log2(2 * pairs / self.alpha))


def _settled(values: Floats) -> Floats:
    """Drop the last bits, which would split a tie between two means."""
    return values.round(9 - min(0, math.floor(math.log10(np.abs(values).max() or 1))))
