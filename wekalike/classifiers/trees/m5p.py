"""M5P: a tree with a linear model in each leaf."""

import numpy as np

from wekalike.classifiers.trees.m5 import M5, Grown, M5Model
from wekalike.classifiers.trees.text import TreeText, dot_lines
from wekalike.classifiers.trees.tree import Tree
from wekalike.core import option
from wekalike.core.diagram import Diagram
from wekalike.data import Header, Instances, Ints


class M5TreeModel(M5Model):
    """`tree` tests the coded inputs, and its output is the number of an equation."""

    tree: Tree

    def choose(self, inputs: Instances) -> Ints:
        if not inputs.attributes:
            return np.zeros(len(inputs), dtype=np.intp)
        return self.tree.distribution(inputs)[:, 0].astype(np.intp)

    def _leaf(self, node: int, gap: str = "") -> str:
        index = int(self.tree.outputs[node, 0])
        return f"LM{gap}{index + 1} ({self.coverage(index)})"

    def _branches(self) -> str:
        tree, names, text = self.tree, self.coding.names, ""
        for node, parent, branch, depth in tree.walk():
            name = names[tree.attribute[parent]]
            test = f"{('<=', '> ')[branch]} {self.number(tree.threshold[parent])}"
            # Weka takes a name in brackets for a condition.
            test = ("false", "true")[branch] if name.startswith("[") else test
            leaf = "" if tree.branches[node] else self._leaf(node)
            text += f"\n{'|   ' * depth}{name} {test} : {leaf}"
        return text or self._leaf(0)

    def describe(self, header: Header) -> str:
        note = "(using smoothed linear models)\n" * self.smoothed
        equations = "".join(
            f"\nLM num: {number}{text}\n"
            for number, text in enumerate(self.equation_texts(header), 1)
        )
        return (
            f"{self.title()} tree:\n{note}{self._branches()}\n{equations}\n"
            f"Number of Rules : {len(self.equations)}"
        )

    def diagram(self, header: Header) -> Diagram:
        coded = self.coding.header
        inputs = Header(coded.relation, tuple(coded.attributes[j] for j in coded.inputs))
        text = TreeText(
            self.tree, inputs, self.number, lambda n: self._leaf(n, " "), lambda _: None
        )
        return text.diagram()

    def graph(self, header: Header) -> str:
        def node_text(number: int, label: str, is_leaf: bool) -> str:
            if is_leaf:
                return 'label="' + label.replace("\\%", "%") + '" shape=box style=filled '
            return f'label="{label}"'

        diagram = self.diagram(header)
        edges = tuple(each._replace(label=each.label.replace(" ", "")) for each in diagram.edges)
        return f"digraph M5Tree {{\n{dot_lines(diagram._replace(edges=edges), node_text)}}}\n"


class M5P(M5, name="weka.classifiers.trees.M5P"):
    """Grow a tree that lowers the spread of a numeric class, with a regression in each leaf.

    See Wang and Witten, Induction of Model Trees for Predicting Continuous Classes (1997).
    """

    save_instances: bool = option("-L", "Accepted as in Weka; no effect.", default=False)

    def build(self, data: Instances) -> M5TreeModel:
        coding, _, grower = self.prepare(data)
        grown = Grown(grower)
        grown.grow(np.arange(len(data)))
        leaves = grown.leaves()
        equations = grown.equations(leaves, not self.use_unsmoothed)
        counts, percents = np.asarray(grower.counts)[leaves], grown.percents(leaves)
        return M5TreeModel(coding, equations, counts, percents, *self.style(), grown.tree())
