"""Description lengths in bits, which decide whether a rule is worth keeping.

The arithmetic is IEEE's, as in Weka: 0 times infinity is NaN, and NaN fails every test.
"""

import math
from typing import NamedTuple

from wekalike.javacompat.arithmetic import NEAR

LN2 = math.log(2)


class Score(NamedTuple):
    """A rule's number of conditions, and the weight that it is the first to cover."""

    size: int
    weight: float
    wrong: float
    right: float

    @property
    def error_rate(self) -> float:
        return _ratio(self.wrong, self.weight)


class Totals(NamedTuple):
    """The weights under a whole list of rules."""

    covered: float
    uncovered: float
    false_positive: float
    false_negative: float

    def without(self, rule: Score) -> "Totals":
        """An estimate: the later rules are not given the rows that this one lets go."""
        return Totals(
            self.covered - rule.weight,
            self.uncovered + rule.weight,
            self.false_positive - rule.wrong,
            self.false_negative + rule.right,
        )


def _log2(x: float) -> float:
    return math.log(x) / LN2 if x > 0 else -math.inf if x == 0 else math.nan


def _ratio(a: float, b: float) -> float:
    return a / b if b else math.inf * a


def _subset(total: float, chosen: float, chance: float) -> float:
    """The bits that name `chosen` out of `total` items."""
    first = -chosen * _log2(chance) if chance > NEAR else 0.0
    return first - (total - chosen) * _log2(1 - chance)


def _exceptions(total: float, errors: float) -> float:
    return _subset(total, errors, errors / total) if total > NEAR else 0.0


class Lengths(NamedTuple):
    """`share` is the part of the errors that is expected to be false positives."""

    condition_count: int
    share: float
    check_error_rate: bool

    def of_rule(self, size: int) -> float:
        if size == 0:
            return 0.0
        bits = _log2(size) + (2 * _log2(_log2(size)) if size > 1 else 0)
        return 0.5 * (bits + _subset(self.condition_count, size, size / self.condition_count))

    def of_data(self, totals: Totals) -> float:
        covered, uncovered, wrong, missed = totals
        if covered - uncovered > NEAR:
            inside = _subset(covered, wrong, _ratio(self.share * (wrong + missed), covered))
            outside = _exceptions(uncovered, missed)
        else:
            inside = _exceptions(covered, wrong)
            expected = (1 - self.share) * (wrong + missed)
            outside = _subset(uncovered, missed, _ratio(expected, uncovered))
        return _log2(covered + uncovered + 1) + inside + outside

    def saving(self, totals: Totals, rule: Score) -> float | None:
        """The bits that dropping a rule saves; None if it should stay."""
        saving = self.of_data(totals) + self.of_rule(rule.size) - self.of_data(totals.without(rule))
        inaccurate = self.check_error_rate and 0.5 - rule.error_rate < NEAR
        return saving if -saving < NEAR or inaccurate else None

    def least(self, totals: Totals, droppable: list[Score]) -> float:
        """How short the description gets if each of some rules is dropped where that pays."""
        saved = 0.0
        for rule in droppable:
            if (saving := self.saving(totals, rule)) is not None:
                saved, totals = saved + saving, totals.without(rule)
        return self.of_data(totals) - saved
