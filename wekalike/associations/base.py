"""The contract of an associator: options mine rules from data."""

from typing import Any

from wekalike.core import Capabilities, Kind, Record
from wekalike.core.fitted import FittedScheme
from wekalike.core.learner import Learner
from wekalike.data import Header, Instances
from wekalike.javacompat import fixed

Items = tuple[tuple[str, str], ...]


class RuleCounts:
    """The measures of a rule, or of an array of rules, from four counts of rows.

    The formulas keep Weka's order of operations, because rounding breaks ties between rules.
    """

    premise_count: Any
    consequence_count: Any
    count: Any
    total: Any

    @property
    def support(self) -> Any:
        """The share of all rows that have both sides."""
        return self.count / self.total

    @property
    def confidence(self) -> Any:
        """The share of the premise's rows that have the consequence."""
        return self.count / self.premise_count

    @property
    def lift(self) -> Any:
        """The confidence over the share of all rows that have the consequence."""
        return self.confidence / (self.consequence_count / self.total)

    @property
    def leverage(self) -> Any:
        """The support, less what it would be if the two sides were independent."""
        expected = (self.premise_count / self.total) * (self.consequence_count / self.total)
        return self.support - expected

    @property
    def conviction(self) -> Any:
        """The exceptions expected under independence, over one more than those found."""
        expected = self.premise_count * (self.total - self.consequence_count) / self.total
        return expected / (self.premise_count - self.count + 1)


class AssociationRule(RuleCounts, Record):
    """Each side holds (attribute, label) pairs. `count` rows of `total` have both sides."""

    premise: Items
    consequence: Items
    premise_count: int
    consequence_count: int
    count: int
    total: int

    def __str__(self) -> str:
        return (
            f"{items_text(self.premise)} {self.premise_count} ==> "
            f"{items_text(self.consequence)} {self.count}"
        )

    def __repr__(self) -> str:
        return f"<AssociationRule {self}>"


def items_text(items: Items, separator: str = " ") -> str:
    """Items as they stand on one side of a rule."""
    return separator.join(f"{attribute}={label}" for attribute, label in items)


class RuleModel(Record):
    """What an associator has found: its rules, the best first."""

    rules: tuple[AssociationRule, ...]

    def describe(self, header: Header) -> str:
        """The model as text, for the report."""
        return "".join(
            f"{number}. {rule}    conf:({fixed(rule.confidence, 2)})\n"
            for number, rule in enumerate(self.rules, 1)
        )


class Associator(Learner, kind=Kind("associator", "wekalike.runs.associate:AssociateRun")):
    """Finds rules that link attributes. Authors write `build`; callers use `fit`."""

    capabilities = Capabilities(numeric=False, date=False, no_class=True, unlabelled=True)

    def build(self, data: Instances) -> RuleModel:
        """Mine data that suits the scheme's capabilities. A class is an ordinary attribute."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def check(self, data: Instances) -> None:
        super().check(data.with_class(None))

    def fit(self, data: Instances) -> "FittedAssociator":
        """Check the data, then mine it."""
        return FittedAssociator(self, data.header.structure(), self.build(self.admit(data)))


class FittedAssociator(FittedScheme):
    """Rules, with the scheme that found them and the header of its data."""

    scheme: Associator
    header: Header
    model: RuleModel

    @property
    def rules(self) -> tuple[AssociationRule, ...]:
        """The rules that were found, in the order of the report."""
        return self.model.rules

    def describe(self) -> str:
        """The model as Weka prints it."""
        return self.model.describe(self.header)
