"""Id3: Quinlan's first tree, for labels only."""

import numpy as np

from wekalike.classifiers.trees._quinlan import Id3Grower
from wekalike.classifiers.trees.columns import Columns
from wekalike.classifiers.trees.text import TreeText
from wekalike.classifiers.trees.tree import Tree, proportions
from wekalike.core import Capabilities, Classifier, Model
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances
from wekalike.errors import CapabilityError


class Id3Model(Model):
    tree: Tree

    def distribution(self, data: Instances) -> Floats:
        for j in data.header.inputs:
            if np.isnan(data.column(j)).any():
                raise CapabilityError(
                    f"Id3 cannot predict with the missing values of '{data.header.names[j]}'. "
                    "Use ReplaceMissingValues first, or J48."
                )
        return self.tree.distribution(data)

    def _text(self, header: Header) -> TreeText:
        def label(node: int) -> int | None:
            shares = self.tree.outputs[node]
            return int(shares.argmax()) if shares.any() else None

        def leaf(node: int) -> str:
            index = label(node)
            return "null" if index is None else header.class_attribute.labels[index]

        return TreeText(self.tree, header, str, leaf, label)

    def describe(self, header: Header) -> str:
        return f"Id3\n\n{self._text(header).indented(indent='|  ')}"

    def diagram(self, header: Header) -> Diagram:
        return self._text(header).diagram()


class Id3(Classifier, name="weka.classifiers.trees.Id3"):
    """Grow an unpruned tree by information gain. A leaf without rows leaves a row unclassified.

    See Quinlan, Induction of Decision Trees (1986).
    """

    capabilities = Capabilities(numeric=False, date=False, missing=False, min_rows=0)

    def build(self, data: Instances) -> Id3Model:
        grower = Id3Grower(Columns(data), False, 0.0)
        grower.plant(np.arange(len(data)), 1.0)
        grower.grow()
        order = grower.reachable()
        nodes = grower.node_array[order]
        return Id3Model(Tree.of(nodes, proportions(grower.count_array[order], nodes["weight"])))
