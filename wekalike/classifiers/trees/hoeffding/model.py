"""A Hoeffding tree's nodes, and how they predict and print."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from wekalike.classifiers.bayes.naive_bayes import NaiveBayesModel
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.trees.hoeffding.statistics import LeafStatistics
from wekalike.core import Model, Record
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.javacompat import escape, ordered_sum, rounded

if TYPE_CHECKING:
    from wekalike.classifiers.trees.hoeffding.classifier import HoeffdingTree


class HoeffdingNode(Record):
    """A leaf, or a node that tests an `attribute`.

    Attributes:
        classes: The classes that it lists, in the order of its sums.
        is_hashed: Whether that is the order of a hash table, and not that of their arrival.
        weights: The weight of each class, or 0 if it is not listed.
        attempted: Their total when it last tried to split.
        statistics: What a leaf has gathered; None if it has seen no row or may not split.
        grows: Whether it is a leaf that may split.
        bayes: The model of a leaf that has one.
        credits: The weight of the rows that the majority, and that the model, got right.
        branches: For each child, its label; or 0 up to the `cut` and 1 above it.
        children: Their places in the tree, which are later than this node's.
    """

    classes: Ints
    weights: Floats
    is_hashed: bool = False
    attempted: float = 0.0
    statistics: LeafStatistics | None = None
    grows: bool = True
    bayes: NaiveBayesModel | None = None
    credits: tuple[float, float] = (0.0, 0.0)
    attribute: int = -1
    cut: float = np.nan
    branches: tuple[int, ...] = ()
    children: tuple[int, ...] = ()

    @property
    def total(self) -> float:
        return float(ordered_sum(self.weights[self.classes]))

    def groups(self, values: Floats, rows: Ints) -> Iterator[tuple[int, Ints]]:
        """Each branch that some of the rows take, by its first row; -1 if the value is missing."""
        taken = values if self.cut != self.cut else values > self.cut
        codes = np.where(np.isnan(values), -1, taken).astype(np.intp)
        order = codes.argsort(kind="stable")
        parts = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1) if len(rows) else []
        return ((int(codes[part[0]]), rows[part]) for part in sorted(parts, key=lambda p: p[0]))


class HoeffdingModel(Model):
    scheme: "HoeffdingTree"
    nodes: tuple[HoeffdingNode, ...]

    def __post_init__(self) -> None:
        links = [(at, child) for at, node in enumerate(self.nodes) for child in node.children]
        later = sorted(child for at, child in links if child > at)
        if len(links) != len(self.nodes) - 1 or later != [*range(1, len(self.nodes))]:
            raise ValueError("a tree's nodes do not form a tree")

    def distribution(self, data: Instances) -> Floats:
        result = np.empty((len(data), data.header.num_classes))
        pending = [(self.nodes[0], np.arange(len(data)))]
        while pending:
            node, rows = pending.pop()
            if node.attribute < 0:
                result[rows] = self._output(node, data.take(rows))
                continue
            children = dict(zip(node.branches, node.children, strict=True))
            for branch, part in node.groups(data.column(node.attribute)[rows], rows):
                if branch in children:
                    pending.append((self.nodes[children[branch]], part))
                else:
                    result[part] = _shares(node)
        return result

    def _output(self, leaf: HoeffdingNode, data: Instances) -> Floats:
        least = self.scheme.naive_bayes_prediction_threshold
        is_ready = least == 0 or leaf.total - leaf.attempted > least
        if leaf.bayes and is_ready and not leaf.credits[0] > leaf.credits[1]:
            return leaf.bayes.distribution(data)
        return _shares(leaf)

    def _walk(self, header: Header) -> Iterator[tuple[HoeffdingNode, int, int, str]]:
        """Each node in printing order, with its depth, its parent's number and its branch."""
        pending, number = [(self.nodes[0], 0, -1, "")], 0
        while pending:
            yield (step := pending.pop())
            node, depth = step[:2]
            for branch, child in reversed([*zip(node.branches, node.children, strict=True)]):
                test = f"{'>' if branch else '<='} {rounded(node.cut, 3)}"
                if node.cut != node.cut:
                    test = f"= {header.attributes[node.attribute].labels[branch]}"
                pending.append((self.nodes[child], depth + 1, number, test))
            number += 1

    def describe(self, header: Header) -> str:
        if self.nodes[0].attribute < 0 and not len(self.nodes[0].classes):
            return "No model built yet!"
        text, models, names, leaves = [], [], [], 0
        adaptive = self.scheme.leaf_prediction_strategy == "adaptive"
        for node, depth, parent, test in self._walk(header):
            names.append(header.names[node.attribute])
            if depth:
                text.append(f"\n{'|   ' * (depth - 1)}{names[parent]} {test}: ")
            if node.attribute < 0:
                leaves += 1
                text.append(_leaf(node, header).label)
                if node.bayes:
                    text.append(f" NB{leaves}" + adaptive * f" NB adaptive{leaves}")
                    if self.scheme.print_leaf_models:
                        title = f"NB{' adaptive' * adaptive}{leaves}"
                        models.append(f"{title}\n{node.bayes.describe(header)}")
        return "".join(text) + ("\n\n" + "".join(models) if models else "")

    def diagram(self, header: Header) -> Diagram:
        steps = list(self._walk(header))
        nodes = (
            _leaf(node, header) if node.attribute < 0 else Node(header.names[node.attribute])
            for node, *_ in steps
        )
        edges = (Edge(parent, k, test) for k, (_, _, parent, test) in enumerate(steps) if k)
        return Diagram("tree", tuple(nodes), tuple(edges))

    def graph(self, header: Header) -> str:
        diagram = self.diagram(header)
        box = " shape=box style=filled"
        lines = [
            f'N{k} [label="{escape(node.label)}"{box * (node.role == "leaf")}]\n'
            for k, node in enumerate(diagram.nodes, 1)
        ]
        for source, target, label in diagram.edges:
            lines[source] += f'N{source + 1}->N{target + 1}[label="{escape(label)}"]\n\n'
        return f"digraph HoeffdingTree {{\n{''.join(lines)}}}"


def _shares(node: HoeffdingNode) -> Floats:
    """A class that the node does not list counts 1."""
    counts = np.ones((1, len(node.weights)))
    counts[0, node.classes] = node.weights[node.classes]
    return normalised(counts)


def _leaf(node: HoeffdingNode, header: Header) -> Node:
    if not len(node.classes):
        return Node(" (-1.000)", "leaf")
    best = int(node.classes[node.weights[node.classes].argmax()])
    text = f"{header.class_attribute.labels[best]} ({rounded(node.weights[best], 3)})"
    return Node(text, "leaf", best)
