"""Building the rules of one class, and then improving each in turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.rules.ripper.growing import Conditions, Grower, covered
from wekalike.classifiers.rules.ripper.length import Lengths, Score, Totals
from wekalike.data import Bools, Ints
from wekalike.javacompat import ordered_sum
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
        rules = self._first_pass()
        for _ in range(optimisations if self.deal else 0):
            rules = self._reduced(self._optimised(rules))
        unused = self.deal and not rules
        return [rule.conditions for rule in rules], self.rows if unused else self.order

    def _first_pass(self) -> list[Rule]:
        rules: list[Rule] = []
        self._restart(self._dealt(self.rows))
        dealt = self.order
        while rule := self._next_rule(rules, dealt):
            rules.append(rule)
            rest = self._outside(self.order, rules)
            if not self._has_positives(rest):
                break
            dealt = self._dealt(rest)
        return rules

    def _optimised(self, rules: list[Rule]) -> list[Rule]:
        self._restart(self.rows)
        rest, place = self.rows, 0
        while self._has_positives(rest):
            rest = self._dealt(rest)
            if place == len(rules):
                if (rule := self._next_rule(rules, rest)) is None:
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

    def _restart(self, order: Ints) -> None:
        """Begin a pass, which adds up weights with the rows in this order."""
        self.order = order
        self.length = self.shortest = self.lengths.of_data(self._scores([], self.order)[0])

    def _next_rule(self, rules: list[Rule], dealt: Ints) -> Rule | None:
        """A rule to follow the others, unless it is time to stop."""
        growing, pruning = self._split(dealt)
        grown, growing = self.grower.grow((), growing)
        if not self.deal:
            # With no growing set of its own, the search has sorted the uncovered rows themselves.
            self.order = self._ending_with(growing)
        rule = self._rule(self.grower.prune(grown, pruning, False))
        added, score = self._added_length([*rules, rule], len(rules), self.order)
        self.length += added
        self.shortest = min(self.shortest, self.length)
        too_long = self.length > self.shortest + _SLACK_BITS
        inaccurate = self.lengths.check_error_rate and score.error_rate >= 0.5
        return None if too_long or inaccurate or not score.right > NEAR else rule

    def _with_best_variant(self, rules: list[Rule], place: int, dealt: Ints) -> list[Rule]:
        """The list with one rule kept, revised or replaced: whichever is the shortest."""
        growing, pruning = self._split(dealt)
        pruning, lists = self._outside(pruning, rules[place + 1 :]), [rules]
        replacement, growing = self.grower.grow((), growing)
        for grown in (self.grower.grow(rules[place].conditions, growing)[0], replacement):
            rule = self._rule(self.grower.prune(grown, pruning, True))
            lists.append([*rules[:place], rule, *rules[place + 1 :]])
        order = self._ending_with(dealt)
        old, revised, replaced = (self._added_length(each, place, order)[0] for each in lists)
        return lists[0 if old <= revised and old <= replaced else 1 if revised <= replaced else 2]

    def _reduced(self, rules: list[Rule]) -> list[Rule]:
        totals, scores = self._scores(rules, self.order)
        kept: list[Rule] = []
        for rule, score in zip(rules[::-1], scores[::-1], strict=True):
            if self.lengths.saving(totals, score) is None:
                kept.insert(0, rule)
            else:
                totals = totals.without(score)
        return kept

    def _added_length(self, rules: list[Rule], place: int, order: Ints) -> tuple[float, Score]:
        """The bits that one rule adds to the list's description, and that rule's score."""
        totals, scores = self._scores(rules, order)
        others = rules[:place] + rules[place + 1 :]
        other_totals, other_scores = self._scores(others, order if place else self.order)
        with_it = self.lengths.least(totals, scores[place + 1 :])
        without = self.lengths.least(other_totals, other_scores[place:])
        return with_it + self.lengths.of_rule(scores[place].size) - without, scores[place]

    def _scores(self, rules: list[Rule], order: Ints) -> tuple[Totals, list[Score]]:
        """Run the rules in turn; each is scored on the rows that no earlier rule took."""
        data, first = self.grower.data, np.zeros(len(self.grower.data), dtype=np.intp)
        for number in range(len(rules), 0, -1):
            first[rules[number - 1].rows] = number
        first, weights, size = first[order], data.weights[order], len(rules) + 1
        uncovered, *covers = np.bincount(first, weights, size).tolist()
        table = np.bincount(2 * first + self.grower.positive[order], weights, 2 * size)
        (_, missed), *pairs = table.reshape(-1, 2).tolist()
        scores = [
            Score(len(rule.conditions), cover, *pair)
            for rule, cover, pair in zip(rules, covers, pairs, strict=True)
        ]
        weight, wrong = ordered_sum(covers), ordered_sum([score.wrong for score in scores])
        return Totals(weight, uncovered, wrong, missed), scores

    def _ending_with(self, rest: Ints) -> Ints:
        """All rows, with the uncovered ones in this order."""
        return np.append(self.order[~np.isin(self.order, rest, kind="table")], rest)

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
