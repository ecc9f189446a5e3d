"""The tree that HierarchicalClusterer has built: its clusters, Newick text and dendrogram."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wekalike.clusterers.base import ClusterModel
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.text import plain_text
from wekalike.javacompat import java_double
from wekalike.neighbours import Metric

if TYPE_CHECKING:
    from wekalike.clusterers.hierarchical import HierarchicalClusterer

# A larger dendrogram shows only its last merges.
_MOST_LEAVES = 200


class Hierarchy(ClusterModel):
    """All merges down to one cluster, of which the first `made` form the clusters.

    In the tree, nodes 0 to n - 1 are the rows and node n + i is merge i, as in SciPy.

    Attributes:
        pairs: For each merge the lowest row of either side, the lower first.
        distances: For each merge and side, its distance. They differ only for joined neighbours.
    """

    scheme: "HierarchicalClusterer"
    metric: Metric
    data: Instances
    pairs: Ints
    distances: Floats
    made: int

    @cached_property
    def _lowest_rows(self) -> Ints:
        """For each training row, the lowest row of its cluster."""
        lowest = list(range(len(self.data)))
        for low, high in self.pairs[: self.made][::-1].tolist():
            lowest[high] = lowest[low]
        return np.array(lowest, dtype=np.intp)

    @cached_property
    def clusters(self) -> Ints:
        """The cluster whose tree has each training row."""
        firsts = self._lowest_rows == np.arange(len(self.data))
        return np.asarray(firsts.cumsum()[self._lowest_rows] - 1, dtype=np.intp)

    @cached_property
    def children(self) -> list[tuple[int, int]]:
        """The two nodes that each merge joins."""
        tops, children = list(range(len(self.data))), []
        for node, (low, high) in enumerate(self.pairs.tolist(), len(self.data)):
            children.append((tops[low], tops[high]))
            tops[low] = node
        return children

    def num_clusters(self) -> int:
        return min(self.scheme.num_clusters, len(self.data))

    def assign(self, data: Instances) -> Ints:
        return self.clusters[self.metric.nearest(self.data.values, data.values)[0][:, 0]]

    def describe(self, header: Header) -> str:
        trees = self._trees().items() if self.scheme.print_newick else ()
        return "".join(f"Cluster {k}\n{self._newick(top)}\n\n" for k, top in trees)

    def graph(self, header: Header) -> str:
        return f"Newick:{self._newick(self._trees().get(0, 0))}"

    def _trees(self) -> dict[int, int]:
        """The top node of each cluster that has more than one row."""
        owners = self.clusters[self.pairs[: self.made, 0]].tolist()
        return dict(sorted((k, node) for node, k in enumerate(owners, len(self.data))))

    @cached_property
    def _names(self) -> list[str]:
        """What stands for each row: its first string, or else its last value as a number."""
        for j, attribute in enumerate(self.data.attributes):
            if attribute.type == "string":
                return [plain_text(attribute, value) for value in self.data.column(j).tolist()]
        return list(map(java_double, self.data.column(len(self.data.attributes) - 1).tolist()))

    def _newick(self, top: int) -> str:
        count, pieces = len(self.data), []
        pending: list[int | str] = [top]
        while pending:
            item = pending.pop()
            if isinstance(item, str) or item < count:
                pieces.append(item if isinstance(item, str) else self._names[item])
                continue
            left, right = self.children[item - count]
            lengths = list(map(_length_text, self._branches(item - count)))
            pending += [f":{lengths[1]})", right, f":{lengths[0]},", left, "("]
        return "".join(pieces)

    def _branches(self, merge: int) -> Iterator[float]:
        count = len(self.data)
        for child, distance in zip(self.children[merge], self.distances[merge], strict=True):
            whole = child < count or self.scheme.distance_is_branch_length
            yield float(distance) - (0 if whole else float(self.distances[child - count, 0]))

    def diagram(self, header: Header) -> Diagram:
        count = len(self.data)
        sizes, rows, heights = [1] * count, list(range(count)), [0.0] * count
        for merge, pair in enumerate(self.children):
            sizes.append(sizes[pair[0]] + sizes[pair[1]])
            rows.append(rows[pair[0]])
            branches = zip(pair, self._branches(merge), strict=True)
            heights.append(max(heights[child] + length for child, length in branches))
        shown, nodes, edges = [len(sizes) - 1], [], []
        for place, node in enumerate(shown):
            cluster = int(self.clusters[rows[node]]) if node < count + self.made else None
            if node < max(count, len(sizes) - _MOST_LEAVES + 1):
                label = self._row_label(node) if node < count else f"{sizes[node]} rows"
                nodes.append(Node(label, "leaf", cluster))
                continue
            nodes.append(Node("", "plain", cluster))
            edges += [Edge(place, len(shown)), Edge(place, len(shown) + 1)]
            shown += self.children[node - count]
        return Diagram("dendrogram", tuple(nodes), tuple(edges), tuple(heights[n] for n in shown))

    def _row_label(self, row: int) -> str:
        attributes = self.data.attributes
        if any(attribute.type == "string" for attribute in attributes):
            return self._names[row]
        value = self.data.values[row, -1]
        ending = f" {plain_text(attributes[-1], value)}" if attributes[-1].is_nominal else ""
        return f"#{row + 1}{ending}"


def _length_text(value: float) -> str:
    """Java's decimal format rounds half to even, unlike Weka's usual one."""
    return f"{value:.5f}".rstrip("0").rstrip(".") if math.isfinite(value) else java_double(value)
