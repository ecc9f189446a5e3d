"""FilteredAssociator: a filter, and then an associator."""

from wekalike.associations.base import Associator, FittedAssociator, RuleModel
from wekalike.core import Capabilities, Filter, nested, option
from wekalike.data import Header, Instances, find_index
from wekalike.io.arff_writer import header_text


class FilteredRuleModel(RuleModel):
    """The rules are about the attributes of the filter's output."""

    filter: Filter
    associator: FittedAssociator

    def describe(self, header: Header) -> str:
        return (
            f"FilteredAssociator using {self.associator.scheme.spec()} "
            f"on data filtered through {self.filter.spec()}\n\n"
            f"Filtered Header\n{header_text(self.associator.header)}\n\n"
            f"Associator Model\n{self.associator.describe()}"
        )


class FilteredAssociator(Associator, name="weka.associations.FilteredAssociator"):
    """Find rules in the output of a filter, such as Discretize."""

    capabilities = Capabilities.everything(min_rows=1)

    filter: Filter = nested(
        "-F",
        "The filter, with its options.",
        default="weka.filters.supervised.attribute.Discretize",
    )
    class_index: str = option(
        "-c", "The class, for the filter: a number from 1, or a name; -1 for none.", default="-1"
    )
    associator: Associator = nested(
        "-W", "The associator.", default="weka.associations.Apriori", style="tail"
    )

    def build(self, data: Instances) -> FilteredRuleModel:
        if self.class_index != "-1":
            data = data.with_class(find_index(self.class_index, data.header.names)).labelled()
        elif data.header.class_index is None and not self.filter.supports().no_class:
            data = data.with_class(-1).labelled()
        rows = self.filter.fit(data)[1]
        # -c is the filter's alone: as in Weka, Apriori's class rules go by its own -c.
        fitted = self.associator.fit(rows if self.class_index == "-1" else rows.with_class(None))
        return FilteredRuleModel(fitted.rules, self.filter, fitted)
