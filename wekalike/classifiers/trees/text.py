"""A tree as indented text, as dot text and as a diagram."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wekalike.classifiers.trees.tree import AT_MOST, BELOW, EQUALS, Tree
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.data import Header
from wekalike.javacompat import escape

_SIGNS = {AT_MOST: ("<=", ">"), BELOW: ("<", ">="), EQUALS: ("=", "!=")}


def outcome(
    tree: Tree, header: Header, node: int, branch: int, number: Callable[[float], str]
) -> str:
    """What leads down a branch, without the attribute's name: `<= 75` or `= sunny`."""
    attribute, test = header.attributes[tree.attribute[node]], int(tree.test[node])
    if test not in _SIGNS:
        return f"= {attribute.labels[branch]}"
    if branch > 1:
        return "is missing"
    threshold = float(tree.threshold[node])
    value = attribute.labels[int(threshold)] if attribute.is_nominal else number(threshold)
    return f"{_SIGNS[test][branch]} {value}"


@dataclass(frozen=True)
class TreeText:
    """`number` prints a threshold and `leaf` a leaf. `label` is a leaf's class, if it has one."""

    tree: Tree
    header: Header
    number: Callable[[float], str]
    leaf: Callable[[int], str]
    label: Callable[[int], int | None]

    def _name(self, node: int) -> str:
        return self.header.names[int(self.tree.attribute[node])]

    def _steps(self) -> Iterator[tuple[int, int, int, str]]:
        for node, parent, branch, depth in self.tree.walk():
            yield node, parent, depth, outcome(self.tree, self.header, parent, branch, self.number)

    def indented(self, colon: str = ": ", indent: str = "|   ") -> str:
        """A line for each branch, each after a line end."""
        if len(self.tree) == 1:
            return colon + self.leaf(0)
        return "".join(
            f"\n{indent * depth}{self._name(parent)} {test}"
            + ("" if self.tree.branches[node] else colon + self.leaf(node))
            for node, parent, depth, test in self._steps()
        )

    def diagram(self) -> Diagram:
        """Nodes are in printing order."""
        places, edges = {0: 0}, []
        for node, parent, _, test in self._steps():
            places[node] = len(places)
            edges.append(Edge(places[parent], places[node], test))
        nodes = tuple(
            Node(self._name(node))
            if self.tree.branches[node]
            else Node(self.leaf(node), "leaf", self.label(node))
            for node in places
        )
        return Diagram("tree", nodes, tuple(edges))


def dot_lines(diagram: Diagram, node_text: Callable[[int, str, bool], str], gap: str = "") -> str:
    """Each node after its edge. `node_text` gets its number, its label and if it is a leaf."""
    lines = [
        f"N{number} [{node_text(number, escape(node.label), node.role == 'leaf')}]\n"
        for number, node in enumerate(diagram.nodes)
    ]
    return lines[0] + "".join(
        f'N{edge.source}->N{edge.target} [label="{gap}{escape(edge.label)}"]\n{lines[edge.target]}'
        for edge in diagram.edges
    )
