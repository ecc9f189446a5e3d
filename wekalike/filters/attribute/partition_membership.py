"""PartitionMembership: the nodes of a tree that a row passes, as attributes."""

from dataclasses import replace

from wekalike.core import Capabilities, Classifier, Filter, Fitted, Transform, nested
from wekalike.data import Attribute, Header, Instances
from wekalike.data.sparse import side_by_side
from wekalike.errors import OptionError


class ToPartitions(Transform):
    fitted: Fitted

    def apply(self, data: Instances) -> Instances:
        shares = self.fitted.model.partitions(data)
        if shares is None:
            raise OptionError(
                f"PartitionMembership cannot use this {self.fitted.scheme.short_name()}. Give -W "
                "J48, REPTree, RandomTree, or RandomForest or another ensemble of those trees."
            )
        attributes = [Attribute(f"partition_{number}") for number in range(shares.width)]
        relation = f"{data.header.relation}_partitionMembership"
        header = Header(relation, (*attributes, data.header.class_attribute), shares.width)
        return Instances(header, side_by_side([shares, data.class_values[:, None]]), data.weights)


class PartitionMembership(Filter, name="weka.filters.supervised.attribute.PartitionMembership"):
    """Replace the attributes by one for each node of a tree: how much of the row reaches it."""

    capabilities = Capabilities.everything(no_class=False)

    partition_generator: Classifier = nested(
        "-W",
        "The tree, or an ensemble of trees.",
        default="weka.classifiers.trees.J48",
        style="tail",
    )

    def supports(self) -> Capabilities:
        member = self.partition_generator.supports()
        return replace(self.capabilities.narrowed(member), weights=member.weights)

    def build(self, data: Instances) -> tuple[ToPartitions, Instances]:
        transform = ToPartitions(self.partition_generator.fit(data))
        return transform, transform.apply(data)
