"""Building the rules of one class, and then improving each in turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.rules.ripper.growing import Conditions, Grower, covered
from wekalike.classifiers.rules.ripper.length import Lengths, Score, Totals
from wekalike.data import Bools, Ints
from wekalike.javacompat.arithmetic import NEAR

_SLACK_BITS = 64


class Rule(NamedTuple):
    """Some conditions, and all the rows that meet them."""

    conditions: Conditions
    rows: Ints


@dataclass
class RuleList:
    """The rules that tell one class from the rest of `rows`.

    `deal` reorders rows so that the first `1 - 1/folds` of them are the growing set; without it
    nothing is pruned. Each deal draws random numbers and starts from the order that it is given,
    so the order of the rows matters throughout.
    """

    grower: Grower
    lengths: Lengths
    rows: Ints
    deal: Callable[[Ints], Ints] | None
    folds: int

    def learn(self, optimisations: int) -> tuple[list[Conditions], Ints]:
        """The rules, and all the rows in the order in which they pass to the next class."""
        rules, order = self._first_pass()
        for _ in range(optimisations if self.deal else 0):
            rules, order = self._reduced(self._optimised(rules)), self.rows
        return [rule.conditions for rule in rules], order if rules or not self.deal else self.rows

    def _first_pass(self) -> tuple[list[Rule], Ints]:
        rules: list[Rule] = []
        self._restart()
        order = rest = dealt = self._dealt(self.rows)
        while True:
            rule, searched = self._next_rule(rules, dealt)
            if not self.deal:
                # With no growing set of its own, the search sorts the uncovered rows themselves.
                rest = searched
                order = np.append(order[~np.isin(order, rest, kind="table")], rest)
            if rule is None:
                return rules, order
            rules.append(rule)
            rest = self._outside(rest, [rule])
            if not self._has_positives(rest):
                return rules, order
            dealt = self._dealt(rest)

    def _optimised(self, rules: list[Rule]) -> list[Rule]:
        self._restart()
        rest, place = self.rows, 0
        while self._has_positives(rest):
            rest = self._dealt(rest)
            if place == len(rules):
                if (rule := self._next_rule(rules, rest)[0]) is None:
                    return rules
                rules = [*rules, rule]
            elif len(self._outside(rest, [rules[place]])) == len(rest):
                place += 1
                continue
            else:
                rules = self._with_best_variant(rules, place, rest)
            place += 1
            rest = self._outside(self.rows, rules[:place])
        # Weka drops only the next of the rules that have nothing left to cover.
        return rules[:place] + rules[place + 1 :]

    def _restart(self) -> None:
        self.length = self.shortest = self.lengths.of_data(self._scores([])[0])

    def _next_rule(self, rules: list[Rule], dealt: Ints) -> tuple[Rule | None, Ints]:
        """A rule to follow the others, unless it is time to stop; and its sorted growing rows."""
        growing, pruning = self._split(dealt)
        grown, growing = self.grower.grow((), growing)
        rule = self._rule(self.grower.prune(grown, pruning, False))
        added, score = self._added_length([*rules, rule], len(rules))
        self.length += added
        self.shortest = min(self.shortest, self.length)
        too_long = self.length > self.shortest + _SLACK_BITS
        inaccurate = self.lengths.check_error_rate and score.error_rate >= 0.5
        return None if too_long or inaccurate or not score.right > NEAR else rule, growing

    def _with_best_variant(self, rules: list[Rule], place: int, dealt: Ints) -> list[Rule]:
        """The list with one rule kept, revised or replaced: whichever is the shortest."""
        growing, pruning = self._split(dealt)
        pruning, lists = self._outside(pruning, rules[place + 1 :]), [rules]
        replacement, growing = self.grower.grow((), growing)
        for grown in (self.grower.grow(rules[place].conditions, growing)[0], replacement):
            rule = self._rule(self.grower.prune(grown, pruning, True))
            lists.append([*rules[:place], rule, *rules[place + 1 :]])
        old, revised, replaced = (self._added_length(each, place)[0] for each in lists)
        return lists[0 if old <= revised and old <= replaced else 1 if revised <= replaced else 2]

    def _reduced(self, rules: list[Rule]) -> list[Rule]:
        totals, scores = self._scores(rules)
        kept: list[Rule] = []
        for rule, score in zip(rules[::-1], scores[::-1], strict=True):
            if self.lengths.saving(totals, score) is None:
                kept.insert(0, rule)
            else:
                totals = totals.without(score)
        return kept

    def _added_length(self, rules: list[Rule], place: int) -> tuple[float, Score]:
        """The bits that one rule adds to the list's description, and that rule's score."""
        totals, scores = self._scores(rules)
        other_totals, other_scores = self._scores(rules[:place] + rules[place + 1 :])
        with_it = self.lengths.least(totals, scores[place + 1 :])
        without = self.lengths.least(other_totals, other_scores[place:])
        return with_it + self.lengths.of_rule(scores[place].size) - without, scores[place]

    def _scores(self, rules: list[Rule]) -> tuple[Totals, list[Score]]:
        """Run the rules in order; each is scored on the rows that no earlier rule took."""
        data, first = self.grower.data, np.zeros(len(self.grower.data), dtype=np.intp)
        for number in range(len(rules), 0, -1):
            first[rules[number - 1].rows] = 2 * number
        cells = (first + self.grower.positive)[self.rows]
        table = np.bincount(cells, data.weights[self.rows], 2 * len(rules) + 2).reshape(-1, 2)
        (negatives, missed), *pairs = table.tolist()
        scores = [Score(len(r.conditions), *pair) for r, pair in zip(rules, pairs, strict=True)]
        wrong, weight = sum(s.wrong for s in scores), sum(s.wrong + s.right for s in scores)
        return Totals(weight, negatives + missed, wrong, missed), scores

    def _rule(self, conditions: Conditions) -> Rule:
        return Rule(conditions, covered(conditions, self.grower.data, self.rows))

    def _outside(self, rows: Ints, rules: list[Rule]) -> Ints:
        free: Bools = np.ones(len(self.grower.data), dtype=bool)
        for rule in rules:
            free[rule.rows] = False
        return rows[free[rows]]

    def _has_positives(self, rows: Ints) -> bool:
        return self.grower.weigh(rows)[1] > NEAR

    def _dealt(self, rows: Ints) -> Ints:
        return self.deal(rows) if self.deal else rows

    def _split(self, dealt: Ints) -> tuple[Ints, Ints]:
        cut = len(dealt) * (self.folds - 1) // self.folds if self.deal else len(dealt)
        return dealt[:cut], dealt[cut:]
