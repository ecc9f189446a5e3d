"""What RandomTree and REPTree share: their limits, their outputs and the form of their text."""

from typing import ClassVar, NamedTuple

import numpy as np

from wekalike.classifiers.trees.text import TreeText, dot_lines
from wekalike.classifiers.trees.tree import Tree
from wekalike.core import Model
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.javacompat import fixed, ordered_sum

# For a `GainGrower` that keeps no order of rows for each attribute.
NO_PLACES = np.empty((0, 0), dtype=np.int32)


class Limits(NamedTuple):
    """The settings of a `GainGrower`.

    Attributes:
        least: A node that weighs less than twice this is a leaf.
        variance: So is one whose numeric class has less variance than this.
        depth: So is one at this depth, unless that is negative.
        tries: How many random attributes a node tries; 0 tries all, in order.
        first_drawn_wins: Whether a tie goes to the earlier draw, and not to the lower index.
    """

    least: float
    variance: float
    depth: int
    tries: int = 0
    first_drawn_wins: bool = False


def class_variance(data: Instances, rows: Ints, weights: Floats) -> float:
    """The weighted variance of a numeric class in these rows; 0 for a nominal class."""
    if data.header.class_attribute.is_nominal or not (total := ordered_sum(weights)) > 0:
        return 0.0
    values = data.class_values[rows]
    mean = ordered_sum(values * weights) / total
    return float(ordered_sum(np.square(values - mean) * weights) / total)


class GainTreeModel(Model):
    """A tree with, for each node, the class or mean to print, its weight and its error.

    The error is a weight of rows or, for a numeric class, a mean squared error.
    """

    title: ClassVar[str]
    graph_name: ClassVar[str]
    leaf_shape: ClassVar[str]

    tree: Tree
    guesses: Floats
    weights: Floats
    errors: Floats
    decimals: int

    def partitions(self, data: Instances) -> SparseCells | None:
        return self.tree.memberships(data)

    def distribution(self, data: Instances) -> Floats:
        return self.tree.distribution(data)

    def number(self, value: float) -> str:
        return fixed(value, self.decimals)

    def figures(self, node: int) -> str:
        return f"({self.number(self.weights[node])}/{self.number(self.errors[node])})"

    def _text(self, header: Header) -> TreeText:
        target = header.class_attribute

        def label(node: int) -> int | None:
            return int(self.guesses[node]) if target.is_nominal else None

        def leaf(node: int) -> str:
            guess = self.guesses[node]
            name = target.labels[int(guess)] if target.is_nominal else self.number(guess)
            return f"{name} {self.figures(node)}"

        return TreeText(self.tree, header, self.number, leaf, label)

    def describe(self, header: Header) -> str:
        lines = self._text(header).indented(" : ")
        return f"\n{self.title}\n{lines}\n\nSize of the tree : {len(self.tree)}"

    def diagram(self, header: Header) -> Diagram:
        return self._text(header).diagram()

    def graph(self, header: Header) -> str:
        def node_text(number: int, label: str, is_leaf: bool) -> str:
            if is_leaf:
                return f'label="{number + 1} : {label}"{self.leaf_shape}'
            return f'label="{number + 1}: {label}"'

        lines = dot_lines(self.diagram(header), node_text, gap=" ")
        return f"digraph {self.graph_name} {{\nedge [style=bold]\n{lines}\n}}\n"
