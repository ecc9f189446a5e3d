"""Cobweb's finished tree: where a row belongs, and how Weka prints it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from wekalike.clusterers._concepts import Rows, Tally
from wekalike.clusterers.base import ClusterModel
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.data.text import row_text, weight_text
from wekalike.io.arff_writer import header_text
from wekalike.monitor import checkpoint


def kernel_rows(data: Instances, acuity: float) -> Rows:
    labels = np.array([len(a.labels) for a in data.attributes], dtype=np.intp)
    return Rows(np.ascontiguousarray(data.values), data.weights, labels, acuity)


class CobwebModel(ClusterModel):
    """The nodes in preorder, each of which is a cluster.

    Attributes:
        parents: Each node's parent; -1 for the root.
        sizes: Each node's number of rows.
        tallies: Each node's weight, and then the statistics of its attributes.
        rows: With -save-data, the rows of one leaf after another.
    """

    parents: Ints
    sizes: Ints
    tallies: Floats
    acuity: float
    merges: int
    splits: int
    rows: Instances | None = None

    def __post_init__(self) -> None:
        if not (self.parents < np.arange(len(self.parents))).all():
            raise ValueError("a node must come after its parent")

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents.tolist()[1:], 1):
            children[parent].append(node)
        return children

    def num_clusters(self) -> int:
        return len(self.parents)

    def assign(self, data: Instances) -> Ints:
        """As in Weka, each row's trials leave rounding errors for the rows after it."""
        rows = kernel_rows(data, self.acuity)
        if self.tallies.shape != (len(self.parents), 1 + rows.size):
            raise ValueError("a node needs statistics for each attribute and label")
        tallies = [Tally(state[1:], state[0]) for state in np.array(self.tallies, order="C")]
        below = [[tallies[child] for child in each] for each in self.children]
        clusters = np.empty(len(data), np.intp)
        for row in range(len(data)):
            checkpoint()
            node, alone = 0, rows.tally([row])
            while below[node]:
                trials = rows.trials(tallies[node], below[node], row)
                if not max(trials) > rows.utility(tallies[node], [*below[node], alone]):
                    break
                node = self.children[node][trials.index(max(trials))]
            clusters[row] = node
        return clusters

    def _name(self, node: int) -> str:
        return f"{'node' if self.children[node] else 'leaf'} {node}"

    def describe(self, header: Header) -> str:
        depths, lines = {-1: -1}, []
        for node, parent in enumerate(self.parents.tolist()):
            depths[node] = depths[parent] + 1
            # Weka repeats a node's line above each of its children.
            for shown in [parent] * (parent >= 0) + [node] * (not self.children[node]):
                lines.append(f"\n{'|   ' * depths[shown]}{self._name(shown)} [{self.sizes[shown]}]")
        return (
            f"Number of merges: {self.merges}\nNumber of splits: {self.splits}\n"
            f"Number of clusters: {self.num_clusters()}\n{''.join(lines)}\n\n"
        )

    def graph(self, header: Header) -> str:
        lines = []
        for node, saved in enumerate(self._saved_texts()):
            look = "" if self.children[node] else "shape=box style=filled "
            label = f"{self._name(node)}  ({self.sizes[node]})"
            lines.append(f'N{node} [label="{label}" {look}{saved}]\n')
            lines += [f"N{node}->N{child}\n" for child in self.children[node]]
        return f"digraph CobwebTree {{\n{''.join(lines)}}}\n"

    def _saved_texts(self) -> Iterator[str]:
        """Each node's rows as ARFF. Those of an inner node also name the child that has them."""
        start = 0
        for node, children in enumerate(self.children):
            if self.rows is None:
                yield ""
                continue
            rows = self.rows.take(np.arange(start, start + self.sizes[node]))
            if children:
                added = Attribute.nominal("Cluster", (f"C{child}" for child in children))
                owners = np.arange(len(children)).repeat(self.sizes[children])
                attributes = (*rows.attributes, added)
                header = replace(rows.header, relation=f"Cluster {node}", attributes=attributes)
                rows = rows.with_values(np.column_stack([rows.values, owners]), header)
            else:
                start += len(rows)
            lines = (f"{row_text(rows, i)}{weight_text(w)}\n" for i, w in enumerate(rows.weights))
            yield f"data =\n{header_text(rows.header)}{''.join(lines)},\n"

    def diagram(self, header: Header) -> Diagram:
        nodes = (
            Node(f"{self._name(node)} ({self.sizes[node]})", "plain" if children else "leaf")
            for node, children in enumerate(self.children)
        )
        edges = (Edge(parent, node) for node, parent in enumerate(self.parents.tolist()) if node)
        return Diagram("tree", tuple(nodes), tuple(edges))
