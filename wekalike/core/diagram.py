"""A model's graph as plain values, so that any model can be drawn."""

from typing import Literal, NamedTuple


class Node(NamedTuple):
    """`role` picks the look. `class_index` is the label that a leaf predicts, for its colour."""

    label: str
    role: Literal["plain", "leaf", "class", "blanket"] = "plain"
    class_index: int | None = None


class Edge(NamedTuple):
    """An arrow from one node to another, by their positions in `Diagram.nodes`."""

    source: int
    target: int
    label: str = ""


class Diagram(NamedTuple):
    """A tree, whose root is node 0 and whose edges are in branch order, or a network.

    A dendrogram is a tree whose nodes stand at `heights`, and whose `class_index` is a cluster.
    """

    shape: Literal["tree", "network", "dendrogram"]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    heights: tuple[float, ...] = ()
