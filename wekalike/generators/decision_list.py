"""RDG1: random rows, labelled by a list of rules that grows to cover them."""

from typing import NamedTuple

import numpy as np

from wekalike.core import option
from wekalike.data import Attribute, Floats
from wekalike.errors import OptionError
from wekalike.generators.base import (
    MOST_ATTRIBUTES,
    Generated,
    RowGenerator,
    class_attribute,
    each_row,
)
from wekalike.javacompat import Random, fixed


class _Test(NamedTuple):
    """Whether a value reaches the threshold, or with `above` False whether it does not."""

    column: int
    threshold: float
    above: bool

    def text(self, numeric: bool) -> str:
        name = f"a{self.column}"
        if numeric:
            return f"{name} {'>=' if self.above else '<'} {fixed(self.threshold, 3)}"
        return name if self.above else f"not({name})"


_Rule = list[_Test]


class RDG1(RowGenerator, name="weka.datagenerators.classifiers.classification.RDG1"):
    """Random rows with the class of the first rule that covers them.

    A row that no rule covers gives rise to a new one. The rules are listed after the rows.
    """

    num_attributes: int = option(
        "-a", "The number of attributes.", default=10, min=1, max=MOST_ATTRIBUTES
    )
    num_classes: int = option("-c", "The number of classes.", default=2, min=1, max=100_000)
    num_numeric: int = option("-N", "How many attributes are numeric.", default=0, min=0)
    num_irrelevant: int = option("-I", "How many attributes no rule uses.", default=0, min=0)
    min_rule_size: int = option("-M", "The fewest tests of a rule.", default=1, min=1)
    max_rule_size: int = option("-R", "A rule has fewer tests than this.", default=10, min=1)
    vote_flag: bool = option("-V", "Let all rules that cover a row vote on it.", default=False)

    def validate(self) -> None:
        relevant = self.num_attributes - self.num_irrelevant
        if self.min_rule_size > relevant:
            raise OptionError(
                f"RDG1: a rule of {self.min_rule_size} tests (-M) needs as many relevant "
                f"attributes, but -a less -I leaves {relevant}."
            )

    def prints_header(self) -> bool:
        return not self.vote_flag

    def build(self, random: Random) -> Generated:
        width = self.num_attributes
        rows = self.blank_rows(width + 1)
        irrelevant = self._marked(self.num_irrelevant, random)
        numeric = self._marked(self.num_numeric, random)
        relevant = [j for j in range(width) if j not in irrelevant]
        rules: list[_Rule] = []
        for row in each_row(rows):
            draws = enumerate(random.doubles(width).tolist())
            values = [draw if j in numeric else draw > 0.5 for j, draw in draws]
            number = _first_cover(rules, values)
            if number == len(rules):
                tests = [_test_for(j, values[j], j in numeric, random) for j in relevant]
                rules.append(self._some_of(tests, random))
            row[:] = *values, number % self.num_classes
        if self.vote_flag:
            rows[:, width] = self._votes(rules, rows).argmax(axis=1)
        attributes = [
            Attribute(f"a{j}") if j in numeric else Attribute.nominal(f"a{j}", ("false", "true"))
            for j in range(width)
        ]
        data = self.table([*attributes, class_attribute(self.num_classes)], rows)
        return Generated(data, epilogue=self._listing(rules, irrelevant, numeric))

    def _marked(self, count: int, random: Random) -> set[int]:
        """So many attributes, or fewer if the draws keep hitting the same ones."""
        marked: set[int] = set()
        for _ in range(5 * self.num_attributes):
            if len(marked) < count:
                marked.add(int(random.next_double() * self.num_attributes))
        return marked

    def _some_of(self, tests: _Rule, random: Random) -> _Rule:
        spread = min(self.max_rule_size, len(tests)) - self.min_rule_size
        size = int(random.next_double() * spread) + self.min_rule_size
        return [tests.pop(int(random.next_double() * len(tests))) for _ in range(size)]

    def _votes(self, rules: list[_Rule], rows: Floats) -> Floats:
        self.check_size(len(rows), self.num_classes)
        votes = np.zeros((len(rows), self.num_classes))
        for number, rule in enumerate(rules):
            passes = [(rows[:, j] >= threshold) == above for j, threshold, above in rule]
            votes[:, number % self.num_classes] += np.all(passes, axis=0)
        return votes

    def _listing(self, rules: list[_Rule], irrelevant: set[int], numeric: set[int]) -> list[str]:
        lines = [f"Number of attributes chosen as irrelevant = {self.num_irrelevant}"]
        lines += [f"a{j}" for j in sorted(irrelevant)]
        lines += ["", f"DECISIONLIST (number of rules = {len(rules)}):"]
        for number, rule in enumerate(rules):
            tests = ", ".join(test.text(test.column in numeric) for test in rule)
            lines.append(f"RULE {number}:   c{number % self.num_classes} := {tests}")
        return lines


def _first_cover(rules: list[_Rule], values: list[float]) -> int:
    for number, rule in enumerate(rules):
        for j, threshold, above in rule:
            if (values[j] >= threshold) != above:
                break
        else:
            return number
    return len(rules)


def _test_for(column: int, value: float, numeric: bool, random: Random) -> _Test:
    """A test that the value passes."""
    threshold = random.next_double() if numeric else 0.5
    return _Test(column, threshold, threshold < value)
