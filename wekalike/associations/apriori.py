"""Apriori: lower the least support step by step, until there are enough rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.associations.apriori_model import AprioriModel, ItemSets
from wekalike.associations.base import AssociationRule, Associator
from wekalike.associations.best_rules import METRICS, RuleSearch, Wanted
from wekalike.associations.item_sets import ItemTable, Level, frequent_sets
from wekalike.core import option
from wekalike.data import Header, Instances, Ints, find_index
from wekalike.errors import OptionError, warn
from wekalike.javacompat import java_round

_DEFAULT_LEAST = {"confidence": 0.9, "lift": 1.1, "leverage": 0.1, "conviction": 1.1}


def _two_characters(text: str) -> str:
    if len(text) not in (0, 2):
        raise ValueError(f"must be two characters, such as ',;', not {text!r}")
    return text


class _Mined(NamedTuple):
    rules: tuple[AssociationRule, ...]
    item_sets: tuple[ItemSets, ...]


class Apriori(Associator, name="weka.associations.Apriori"):
    """Find the best rules among labels that often occur together.

    The least support starts near 100% and falls by -D until -N rules reach -C, or -M is reached.
    """

    output_item_sets: bool = option("-I", "Also print the frequent item sets.", default=False)
    remove_all_missing_cols: bool = option(
        "-R", "Accepted as in Weka; a column without values is in no rule anyway.", default=False
    )
    num_rules: int = option("-N", "How many rules to find.", default=10, min=1)
    metric_type: str = option(
        "-T",
        "The measure that ranks the rules.",
        default="confidence",
        choices={str(code): name for code, name in enumerate(METRICS)},
    )
    min_metric: float | None = option(
        "-C", "The least measure of a rule; by default 0.9, 1.1, 0.1 or 1.1, by -T.", default=None
    )
    delta: float = option("-D", "The step by which the support falls.", default=0.05, min=1e-6)
    upper_bound_min_support: float = option(
        "-U", "Leave out rules with more support than this share.", default=1.0, min=0
    )
    lower_bound_min_support: float = option(
        "-M", "The least support, as a share of the rows.", default=0.1, min=0, max=1
    )
    significance_level: float = option(
        "-S",
        "Keep only rules that pass a chi-squared test at this level; -1 for no test.",
        default=-1.0,
    )
    car: bool = option("-A", "Find class rules: those that predict the class alone.", default=False)
    verbose: bool = option("-V", "Print the rules of every step.", default=False)
    treat_zero_as_missing: bool = option(
        "-Z", "Take each attribute's first label to mean that the item is absent.", default=False
    )
    class_index: str = option(
        "-c", "The class for -A: a number from 1, or a name; -1 for the last.", default="-1"
    )
    to_string_delimiters: str = option(
        "-B",
        "Print the rules as a table: one character between fields, and one between items.",
        default="",
        always=False,
        convert=_two_characters,
    )

    def validate(self) -> None:
        if self.car and self.metric_type != "confidence":
            raise OptionError("Apriori ranks class rules (-A) by confidence alone. Leave out -T.")
        if self.metric_type == "confidence" and self.least_metric > 1:
            raise OptionError(
                f"Apriori: no rule has a confidence (-C) of {self.least_metric:g}. "
                "Give a share, such as 0.9 for 90%."
            )

    @property
    def least_metric(self) -> float:
        return _DEFAULT_LEAST[self.metric_type] if self.min_metric is None else self.min_metric

    def to_args(self) -> list[str]:
        if self.min_metric is None:
            return self.replace(min_metric=self.least_metric).to_args()
        return super().to_args()

    def _identity(self) -> tuple[object, ...]:
        return type(self), *self.to_args()

    def build(self, data: Instances) -> AprioriModel:
        total, header = len(data), data.header
        floor = self.lower_bound_min_support
        floor = 1 / total if floor * total < 1 else floor
        if self.car and (self.treat_zero_as_missing or self.significance_level != -1):
            warn("As in Weka, -Z and -S have no effect on class rules (-A).")
        target = self._class_column(header) if self.car else None
        columns = [j for j in range(len(header.names)) if j != target]
        table = ItemTable.of(
            data,
            columns,
            max(1, int(floor * total) - 1),
            self.treat_zero_as_missing and not self.car,
        )
        classes = None if target is None else ItemTable.of(data, [target], 1)
        earlier: list[AprioriModel] = []
        last = None
        for cycle, (support, following) in enumerate(self._supports(floor, total)):
            least = max(1, self._rows(support, total))
            if least != last:
                mined, last = self._mine(data, table, classes, least), least
            if self.verbose and len(mined.item_sets) > 1:
                earlier.append(self._model(mined, support, cycle, total))
            model = self._model(mined, following + self.delta, cycle + 1, total)
            if len(mined.rules) >= self.num_rules:
                break
        if model.rules and len(model.item_sets) < 2:
            warn("Weka prints no class rules when all have a single item as their premise.")
        return replace(model, earlier=tuple(earlier))

    def _rows(self, support: float, total: int) -> int:
        """A support as a number of rows. For class rules Weka rounds up, in 32 bits."""
        exact = support * total
        if self.car and not exact.is_integer():
            exact = float(np.float32(exact + 0.5))
        return java_round(exact)

    def _class_column(self, header: Header) -> int:
        if self.class_index != "-1":
            return find_index(self.class_index, header.names)
        return len(header.names) - 1 if header.class_index is None else header.class_index

    def _supports(self, floor: float, total: int) -> Iterator[tuple[float, float]]:
        """Each cycle's support and the next. The drift of repeated subtraction decides counts."""
        support = max(1 - self.delta, floor)
        while True:
            lower = support - self.delta
            following = lower if support == floor or lower > floor else floor
            yield support, following
            support = following
            if floor - support >= 1e-6 or round(support * total) < 1:
                return

    def _model(self, mined: _Mined, support: float, cycles: int, total: int) -> AprioriModel:
        return AprioriModel(mined.rules, self, mined.item_sets, support, cycles, total)

    def _mine(
        self, data: Instances, table: ItemTable, classes: ItemTable | None, least: int
    ) -> _Mined:
        wanted = Wanted(
            self.num_rules,
            self.metric_type,
            self.least_metric,
            java_round(min(self.upper_bound_min_support, 1) * len(data)),
            None if self.significance_level == -1 else self.significance_level,
        )
        if classes is not None:
            return _class_rules(data, table, classes, least, wanted)
        levels = frequent_sets(table, least)
        rules = (
            AssociationRule(
                table.named(data.header, premise),
                table.named(data.header, consequence),
                *counts,
            )
            for premise, consequence, counts in RuleSearch(levels, len(data), wanted).run()
        )
        sets = (
            ItemSets(table.attributes[level.items], table.labels[level.items], level.counts)
            for level in levels
        )
        return _Mined(tuple(rules), tuple(sets))


def _class_rules(
    data: Instances, table: ItemTable, classes: ItemTable, least: int, wanted: Wanted
) -> _Mined:
    """Mine the rows of each class apart. Every frequent set is then the premise of one rule."""
    by_class = [
        frequent_sets(table._replace(bits=table.bits & bits), least) for bits in classes.bits
    ]
    class_counts = classes.counts(np.arange(len(by_class))[:, None])
    item_sets, candidates = [], list[AssociationRule]()
    for depth in range(max(map(len, by_class), default=0)):
        items, owners, both = _merged(by_class, depth)
        counts = table.counts(items)
        item_sets.append(
            ItemSets(
                table.attributes[items], table.labels[items], counts, classes.labels[owners], both
            )
        )
        good = np.flatnonzero((both / counts >= wanted.least_metric) & (both <= wanted.most_rows))
        limits.RULES.check(min(len(candidates) + len(good), wanted.number), "Lower -N: this search")
        for i in good[np.lexsort((-both[good], -(both / counts)[good]))[: wanted.number]].tolist():
            candidates.append(
                AssociationRule(
                    table.named(data.header, items[i].tolist()),
                    classes.named(data.header, [owners[i]]),
                    int(counts[i]),
                    int(class_counts[owners[i]]),
                    int(both[i]),
                    len(data),
                )
            )
    candidates.sort(key=lambda rule: (-rule.confidence, -rule.count))
    return _Mined(tuple(candidates[: wanted.number]), tuple(item_sets))


def _merged(by_class: list[list[Level]], depth: int) -> tuple[Ints, Ints, Ints]:
    """The items, class and count of all sets of one size: by first item, then class, then items."""
    levels = {owner: each[depth] for owner, each in enumerate(by_class) if depth < len(each)}
    items = np.concatenate([level.items for level in levels.values()])
    counts = np.concatenate([level.counts for level in levels.values()])
    owners = np.repeat(list(levels), [len(level.counts) for level in levels.values()])
    order = np.argsort(items[:, 0], kind="stable")
    return items[order], owners[order], counts[order]
