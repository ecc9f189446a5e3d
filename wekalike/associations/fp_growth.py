"""FPGrowth: rules among items that are present or absent, as in shopping baskets.

Any exact miner finds the same sets, so they are counted in bits as Apriori's are, with no tree.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wekalike.associations.base import AssociationRule, Associator, RuleModel, items_text
from wekalike.associations.best_rules import METRICS, RuleSearch, SplitCounts, Wanted
from wekalike.associations.item_sets import ItemTable, Level, frequent_sets
from wekalike.core import option
from wekalike.data import Bools, Header, Instances, Ints
from wekalike.errors import DataError, OptionError, warn
from wekalike.javacompat import fixed
from wekalike.monitor import report_progress

_SHORT_NAMES = dict(zip(METRICS, ("conf", "lift", "lev", "conv"), strict=True))


class FPGrowthModel(RuleModel):
    """`found` is the number of rules in the last cycle, of which `rules` are the best."""

    scheme: "FPGrowth"
    found: int

    def describe(self, header: Header) -> str:
        if not self.rules:
            return "No rules found!"
        scheme = self.scheme
        top = (
            ""
            if scheme.find_all_rules_for_support_level
            else f" (displaying top {len(self.rules)})"
        )
        notes = {
            "Using only transactions that contain": scheme.transactions_must_contain,
            "Showing only rules that contain": scheme.rules_must_contain,
        }
        width = int(math.log(min(scheme.num_rules_to_find, self.found)) / math.log(10) + 1)
        return (
            f"FPGrowth found {self.found} rules{top}\n"
            + "".join(f"\n{note}: {names}" for note, names in notes.items() if names)
            + ("\n\n" if any(notes.values()) else "\n")
            + "".join(f"{n:{width}}. {self._line(rule)}\n" for n, rule in enumerate(self.rules, 1))
        )

    def _line(self, rule: AssociationRule) -> str:
        parts = {m: f"{name}:({fixed(getattr(rule, m), 2)})" for m, name in _SHORT_NAMES.items()}
        parts[self.scheme.metric_type] = f"<{parts[self.scheme.metric_type]}>"
        return (
            f"[{items_text(rule.premise, ', ')}]: {rule.premise_count} ==> "
            f"[{items_text(rule.consequence, ', ')}]: {rule.count}   {' '.join(parts.values())} "
        )


class FPGrowth(Associator, name="weka.associations.FPGrowth"):
    """Find the best rules among items, each an attribute with one or two labels.

    The least support starts at 100% and falls by -D until -N rules reach -C, or -M is reached.
    A support above 1 is a number of rows.
    """

    capabilities = replace(Associator.capabilities, many_labels=False, multiclass=False)

    positive_index: int = option(
        "-P", "The label, from 1, that means an item is present in a dense row.", default=2, min=1
    )
    max_number_of_items: int = option("-I", "The most items in a rule; -1 for any.", default=-1)
    num_rules_to_find: int = option("-N", "How many rules to find.", default=10, min=1)
    metric_type: str = option(
        "-T",
        "The measure that ranks the rules.",
        default="confidence",
        choices={str(code): name for code, name in enumerate(METRICS)},
    )
    min_metric: float = option("-C", "The least measure of a rule.", default=0.9)
    delta: float = option("-D", "The step by which the support falls.", default=0.05, min=1e-6)
    upper_bound_min_support: float = option(
        "-U", "Leave out rules with more support than this.", default=1.0, min=0
    )
    lower_bound_min_support: float = option("-M", "The least support.", default=0.1, min=0)
    find_all_rules_for_support_level: bool = option(
        "-S", "List every rule that reaches -M and -C, whatever -N is.", default=False
    )
    transactions_must_contain: str = option(
        "-transactions",
        "Attributes, between commas, that some row must have. As in Weka, all rows are mined.",
        default="",
        always=False,
    )
    rules_must_contain: str = option(
        "-rules", "Attributes, between commas, that a rule must have.", default="", always=False
    )
    use_or_for_must_contain_list: bool = option(
        "-use-or", "One of those attributes will do.", default=False, gui="useORForMustContainList"
    )
    disk: bool = option(
        "-disk", "Accepted as in Weka; no effect.", default=False, when=lambda _: False
    )

    def validate(self) -> None:
        if self.metric_type == "confidence" and self.min_metric > 1:
            raise OptionError(
                f"FPGrowth: no rule has a confidence (-C) of {self.min_metric:g}. "
                "Give a share, such as 0.9 for 90%."
            )

    def build(self, data: Instances) -> FPGrowthModel:
        total, everything = len(data), self.find_all_rules_for_support_level
        floor, ceiling = self.lower_bound_min_support, self.upper_bound_min_support
        rows, columns = self._present(data)
        self._check_transactions(data.header, rows, columns)
        table = self._table(data, rows, columns, _as_rows(floor, total))
        needed = self._named(self.rules_must_contain, data.header)
        wanted = Wanted(
            sys.maxsize if everything else self.num_rules_to_find,
            self.metric_type,
            self.min_metric,
            _as_rows(ceiling, total),
            None,
        )
        for least in self._least_counts(total):
            report_progress(f"Mining sets that {least} rows have")
            search = _Search(frequent_sets(table, least, self.max_number_of_items), total, wanted)
            search.need(np.isin(table.attributes, needed), self._enough(needed))
            splits = search.run()
            if search.found >= wanted.number:
                break
        rules = (
            AssociationRule(
                table.named(data.header, premise), table.named(data.header, result), *counts
            )
            for premise, result, counts in splits
        )
        return FPGrowthModel(tuple(rules), self, search.found)

    def _least_counts(self, total: int) -> Iterator[int]:
        """Each cycle's least rows, once. The drift of repeated subtraction decides counts."""
        floor, step = (
            x / total if x > 1 else x for x in (self.lower_bound_min_support, self.delta)
        )
        support, last = floor if self.find_all_rules_for_support_level else 1.0, None
        while True:
            if (least := _as_rows(support, total)) != last:
                yield (last := least)
            lower = support - step
            if support == floor or (lower < floor and not lower + step > floor):
                return
            support = max(lower, floor)

    def _present(self, data: Instances) -> tuple[Ints, Ints]:
        """The row and attribute of each item. In a sparse row, whatever is stored is present."""
        meant = np.array([self._label(len(a.labels)) for a in data.attributes])
        cells, dense = data.sparse_cells(), np.flatnonzero(~data.sparse)
        stored = data.sparse[cells.rows]
        rows, columns = np.nonzero(data.take(dense).values == meant)
        return np.append(cells.rows[stored], dense[rows]), np.append(cells.columns[stored], columns)

    def _label(self, labels: int) -> int:
        return 0 if labels == 1 else self.positive_index - 1

    def _table(self, data: Instances, rows: Ints, columns: Ints, least: int) -> ItemTable:
        """The frequent items by falling count, and then by falling name in Java's order."""
        counts, names = np.bincount(columns), data.header.names
        kept = np.flatnonzero(counts >= least).tolist()
        kept.sort(key=lambda j: (counts[j], names[j].encode("utf-16-be", "replace")), reverse=True)
        sizes = [len(data.attributes[j].labels) for j in kept]
        labels = [min(self._label(size), size - 1) for size in sizes]
        places = np.full(len(counts), -1)
        places[kept] = np.arange(len(kept))
        return ItemTable.marking(kept, labels, places[columns], rows, len(data))

    def _named(self, listed: str, header: Header) -> list[int]:
        names = dict.fromkeys(name.strip() for name in listed.split(",") if name.strip())
        for unknown in names.keys() - set(header.names):
            warn(f"FPGrowth finds no attribute '{unknown}', and leaves it out of the list.")
        return [j for j, name in enumerate(header.names) if name in names]

    def _enough(self, needed: list[int]) -> int:
        return min(len(needed), 1) if self.use_or_for_must_contain_list else len(needed)

    def _check_transactions(self, header: Header, rows: Ints, columns: Ints) -> None:
        if needed := self._named(self.transactions_must_contain, header):
            if np.bincount(rows[np.isin(columns, needed)]).max(initial=0) < self._enough(needed):
                raise DataError(
                    f"No row has {self.transactions_must_contain}, as -transactions asks."
                )
            warn("As in Weka, -transactions drops no row. The filter RemoveWithValues does.")


def _as_rows(support: float, total: int) -> int:
    return max(1, math.ceil(min(support, total) if support > 1 else support * total))


class _Search(RuleSearch):
    """Counts all rules, and ranks them by the metric alone."""

    found = 0

    def need(self, marked: Bools, enough: int) -> None:
        """Split only the sets that have `enough` of the `marked` items."""
        self.marked, self.enough = marked, enough

    def eligible(self, level: Level) -> Bools:
        enough: Bools = self.marked[level.items].sum(axis=1) >= self.enough
        return super().eligible(level) & enough

    def contenders(self, counts: SplitCounts) -> Bools:
        good: Bools = getattr(counts, self.wanted.metric) >= self.wanted.least_metric
        self.found += int(good.sum())
        return good

    def ranking(self, rules: NDArray[np.void]) -> Ints:
        return np.lexsort((-rules["mask"], rules["set"], rules["size"], -rules["metric"]))
