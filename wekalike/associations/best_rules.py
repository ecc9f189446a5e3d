"""Splitting frequent item sets into premise and consequence, and keeping the best rules."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.associations.base import RuleCounts
from wekalike.associations.item_sets import PIECE, Level, expand
from wekalike.data import Bools, Floats, Ints
from wekalike.javacompat import normal_cdf
from wekalike.monitor import checkpoint

METRICS = ("confidence", "lift", "leverage", "conviction")
# One row for each rule. `mask` has a bit for each position of the set that is in the consequence.
_RULE = np.dtype(
    [("metric", float)]
    + [
        (name, np.int64)
        for name in ("size", "set", "mask", "order", "premise", "consequence", "both")
    ]
)


class Wanted(NamedTuple):
    """Which rules to keep: the best `number` by `metric`, of those that pass the other tests."""

    number: int
    metric: str
    least_metric: float
    most_rows: int
    significance: float | None


class Split(NamedTuple):
    """A rule as items, and the rows of the premise, the consequence, both, and the data."""

    premise: list[int]
    consequence: list[int]
    counts: tuple[int, ...]


@dataclass
class SplitCounts(RuleCounts):
    premise_count: Ints
    consequence_count: Ints
    count: Ints
    total: int

    def chance(self) -> Floats:
        """The p-value of a chi-squared test that the two sides are independent."""
        a, b, n = self.premise_count.astype(float), self.consequence_count, self.total
        margins = a * (n - a) * b * (n - b)
        statistic = n * (self.count * n - a * b) ** 2 / np.maximum(margins, 1)
        return 2 * normal_cdf(-np.sqrt(statistic))


class RuleSearch:
    """Finds the best rules by falling metric, then falling count, then in Apriori's order."""

    def __init__(self, levels: list[Level], total: int, wanted: Wanted) -> None:
        self.levels, self.total, self.wanted = levels, total, wanted
        self.best = np.empty(0, _RULE)
        self.tried = 0

    def run(self) -> list[Split]:
        for size, level in enumerate(self.levels[1:], 2):
            sets, step = np.flatnonzero(self.eligible(level)), (PIECE >> size) + 1
            for start in range(0, len(sets), step):
                checkpoint()
                self.split(size, sets[start : start + step])
        splits = []
        for _, size, place, mask, _, *counts in self.best.tolist():
            sides: tuple[list[int], list[int]] = [], []
            for position, item in enumerate(self.levels[size - 1].items[place].tolist()):
                sides[mask >> position & 1].append(item)
            splits.append(Split(*sides, (*counts, self.total)))
        return splits

    def eligible(self, level: Level) -> Bools:
        """The sets that are to be split."""
        return level.counts <= self.wanted.most_rows

    def ranking(self, rules: NDArray[np.void]) -> Ints:
        keys = rules["order"], rules["set"], rules["size"], -rules["both"], -rules["metric"]
        return np.lexsort(keys)

    def split(self, size: int, sets: Ints) -> None:
        """Try all consequences of some sets, growing them by one later position at a time."""
        levels, wanted, found = self.levels, self.wanted, [self.best]
        premises, last = sets, np.full(len(sets), -1)
        consequences = masks = np.zeros_like(sets)
        for moved in range(size - 1):
            parents, steps = expand(size - 1 - last)
            sets, last = sets[parents], last[parents] + 1 + steps
            masks = masks[parents] | (1 << last)
            premises = levels[size - 1 - moved].without[premises[parents], last - moved]
            item = levels[size - 1].items[sets, last]
            consequences = levels[moved].find(consequences[parents], item)
            counts = SplitCounts(
                levels[size - 2 - moved].counts[premises],
                levels[moved].counts[consequences],
                levels[size - 1].counts[sets],
                self.total,
            )
            good = self.contenders(counts)
            found.append(self._rules(size, sets, masks, counts, good))
            if wanted.metric == "confidence":
                # Moving more items to the consequence cannot raise the confidence.
                sets, last, masks = sets[good], last[good], masks[good]
                premises, consequences = premises[good], consequences[good]
        rules = np.concatenate(found)
        limits.RULES.check(min(len(rules), wanted.number), "Lower -N: this search")
        if len(self.best) == wanted.number:
            rules = rules[rules["metric"] >= self.best["metric"][-1]]
        self.best = rules[self.ranking(rules)[: wanted.number]]

    def contenders(self, counts: SplitCounts) -> Bools:
        """The rules that reach the least metric, and would displace a rule of an earlier set."""
        metric = getattr(counts, self.wanted.metric)
        good: Bools = metric >= self.wanted.least_metric
        if len(self.best) == self.wanted.number:
            worst = self.best[-1]
            tied = (metric == worst["metric"]) & (counts.count > worst["both"])
            good &= (metric > worst["metric"]) | tied
        return good

    def _rules(
        self, size: int, sets: Ints, masks: Ints, counts: SplitCounts, good: Bools
    ) -> NDArray[np.void]:
        wanted, first = self.wanted, self.tried
        self.tried += len(sets)
        limits.CANDIDATE_RULES.check(self.tried, "Raise -M, or rank by confidence: this search")
        if wanted.significance is not None:
            good = good & (counts.chance() <= wanted.significance)
        by_size = wanted.metric == "confidence" and wanted.significance is None
        rules = np.empty(good.sum(), _RULE)
        rules["metric"], rules["size"] = getattr(counts, wanted.metric)[good], size
        rules["set"], rules["mask"] = sets[good], masks[good]
        rules["order"] = first + np.flatnonzero(good) if by_size else -masks[good]
        rules["premise"] = counts.premise_count[good]
        rules["consequence"], rules["both"] = counts.consequence_count[good], counts.count[good]
        return rules
