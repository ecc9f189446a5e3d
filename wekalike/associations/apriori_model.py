"""What Apriori has found, and how Weka prints it."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wekalike.associations.base import AssociationRule, RuleModel, items_text
from wekalike.core import Record
from wekalike.data import Header, Ints
from wekalike.javacompat import fixed, java_round

if TYPE_CHECKING:
    from wekalike.associations.apriori import Apriori

_COLUMNS = ["Number", "Premise", "Premise Support", "Consequence", "Consequence Support"]
_MEASURES = ["Confidence", "Lift", "Leverage", "LeverageT", "Conviction"]


class ItemSets(Record):
    """The frequent sets of one size: `attributes` and `labels` have a row of indices for each.

    For class rules, a set is frequent within the class in `classes`, which `class_counts` of
    its `counts` rows have.
    """

    attributes: Ints
    labels: Ints
    counts: Ints
    classes: Ints | None = None
    class_counts: Ints | None = None

    def lines(self, header: Header) -> Iterator[str]:
        for i, count in enumerate(self.counts.tolist()):
            pairs = zip(self.attributes[i].tolist(), self.labels[i].tolist(), strict=True)
            items = tuple((header.names[j], header.attributes[j].labels[v]) for j, v in pairs)
            yield f"{items_text(items)} {count}\n"
            if self.classes is not None and self.class_counts is not None:
                yield f"{self.classes[i]}  {self.class_counts[i]}\n"


class AprioriModel(RuleModel):
    """`support` is the least support as Weka reports it; `earlier` holds the cycles for `-V`."""

    scheme: "Apriori"
    item_sets: tuple[ItemSets, ...]
    support: float
    cycles: int
    total: int
    earlier: tuple["AprioriModel", ...] = ()

    def describe(self, header: Header) -> str:
        if len(self.item_sets) < 2:
            return "\nNo large itemsets and rules found!\n"
        scheme = self.scheme
        level = scheme.significance_level
        return "".join(each.describe(header) + "\n" for each in self.earlier) + (
            f"\nApriori\n=======\n\nMinimum support: {fixed(self.support, 2)} "
            f"({java_round(self.support * self.total)} instances)\n"
            f"Minimum metric <{scheme.metric_type}>: {fixed(scheme.least_metric, 2)}\n"
            + ("" if level == -1 else f"Significance level: {fixed(level, 2)}\n")
            + f"Number of cycles performed: {self.cycles}\n\nGenerated sets of large itemsets:\n"
            + "".join(self._set_lines(header))
            + "\nBest rules found:\n\n"
            + "".join(self._table_lines() if scheme.to_string_delimiters else self._rule_lines())
        )

    def _set_lines(self, header: Header) -> Iterator[str]:
        for size, sets in enumerate(self.item_sets, 1):
            yield f"\nSize of set of large itemsets L({size}): {len(sets.counts)}\n"
            if self.scheme.output_item_sets:
                yield f"\nLarge Itemsets L({size}):\n"
                yield from sets.lines(header)

    def _rule_lines(self) -> Iterator[str]:
        width = int(math.log(self.scheme.num_rules) / math.log(10) + 1)
        for number, rule in enumerate(self.rules, 1):
            confidence, lift, leverage, rows, conviction = _figures(rule)
            parts = {
                "confidence": f"conf:({confidence})",
                "lift": f" lift:({lift})",
                "leverage": f" lev:({leverage}) [{rows}]",
                "conviction": f" conv:({conviction})",
            }
            ranked = self.scheme.metric_type
            marked = {ranked: f"{'' if ranked == 'confidence' else ' '}<{parts[ranked]}>"}
            shown = parts["confidence"] if self.scheme.car else "".join((parts | marked).values())
            yield f"{number:{width}}. {rule}    {shown}\n"

    def _table_lines(self) -> Iterator[str]:
        between_fields, between_items = (
            self.scheme.to_string_delimiters[:1],
            self.scheme.to_string_delimiters[1:],
        )
        shown = 1 if self.scheme.car else len(_MEASURES)
        yield between_fields.join(_COLUMNS + _MEASURES[:shown]) + "\n"
        for number, rule in enumerate(self.rules, 1):
            premise = items_text(rule.premise, between_items), rule.premise_count
            consequence = items_text(rule.consequence, between_items), rule.count
            fields = number, *premise, *consequence, *_figures(rule)[:shown]
            yield between_fields.join(map(str, fields)) + "\n"


def _figures(rule: AssociationRule) -> list[str]:
    return [
        fixed(rule.confidence, 2),
        fixed(rule.lift, 2),
        fixed(rule.leverage, 2),
        str(int(rule.leverage * rule.total)),
        fixed(rule.conviction, 2),
    ]
