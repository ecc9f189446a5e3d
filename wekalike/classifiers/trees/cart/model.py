"""A finished CART tree, and its text."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees.cart._links import Links
from wekalike.classifiers.trees.tree import proportions
from wekalike.core import Model
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.errors import ModelFileError
from wekalike.javacompat import java_double, ordered_sum


class BinaryTree(Model):
    """Arrays with an item for each node. In pre-order, so a node's left child is the next.

    Attributes:
        right: The right child; 0 for a leaf.
        attribute: The attribute that is tested.
        cut: The left child takes the numbers below it.
        starts: Where the labels of a test start in `places`, and where the last ones end.
        places: For each label of a test, its place among those that go left, or -1.
        share: How much of a row that lacks the parent's attribute comes to this node.
        counts: The class weights.
        errors: The weight of the training rows outside the commonest class.
    """

    right: Ints
    attribute: Ints
    cut: Floats
    starts: Ints
    places: NDArray[np.int32]
    share: Floats
    counts: Floats
    errors: Floats

    def __post_init__(self) -> None:
        size, inner = len(self.right), np.flatnonzero(self.right)
        arrays = self.attribute, self.cut, self.starts[1:], self.share, self.counts, self.errors
        children = np.concatenate([inner + 1, self.right[inner]])
        if (
            any(len(array) != size for array in arrays)
            or not np.array_equal(np.sort(children), np.arange(1, size))
            or (self.right[inner] <= inner).any()
            or self.attribute.min() < 0
            or (np.diff(self.starts, prepend=0, append=len(self.places)) < 0).any()
        ):
            raise ValueError("a tree's nodes do not form a tree")

    @cached_property
    def outputs(self) -> Floats:
        return np.ascontiguousarray(proportions(self.counts, ordered_sum(self.counts, axis=1)))

    def distribution(self, data: Instances) -> Floats:
        if self.attribute.max() >= len(data.attributes):
            raise ModelFileError("The tree does not fit its attributes. Train the model again.")
        return Links(self).distribution(data.values.T)

    def pruned(self, right: Ints) -> "BinaryTree":
        """The nodes that can still be reached once `right` has lost some entries."""
        kept = np.zeros(len(right), dtype=bool)
        kept[0] = True
        for node in np.flatnonzero(right).tolist():
            kept[node + 1] = kept[right[node]] = kept[node]
        tested, spans = kept & (right > 0), np.diff(self.starts)
        return BinaryTree(
            (kept.cumsum() - 1)[right[kept]],
            self.attribute[kept],
            self.cut[kept],
            np.append(0, (spans * tested)[kept].cumsum()),
            self.places[tested.repeat(spans)],
            *(array[kept] for array in (self.share, self.counts, self.errors)),
        )

    def _branches(self, header: Header) -> Iterator[tuple[int, int, int, str]]:
        """Each node below the root, with its parent, its depth and the outcome that leads to it."""
        parents, depths = np.zeros((2, len(self.right)), dtype=np.intp)
        inner = np.flatnonzero(self.right)
        parents[inner + 1] = parents[self.right[inner]] = inner
        for node, parent in enumerate(parents.tolist()[1:], 1):
            depths[node] = depths[parent] + 1
            attribute, left = header.attributes[self.attribute[parent]], node == parent + 1
            if attribute.is_nominal:
                places = self.places[self.starts[parent] : self.starts[parent + 1]]
                labels = (
                    f"({attribute.labels[k]})" for k in places.argsort()[(places < 0).sum() :]
                )
                outcome = ("=" if left else "!=") + "|".join(labels)
            else:
                outcome = f" {'<' if left else '>='} {java_double(self.cut[parent])}"
            yield node, parent, int(depths[parent]), outcome

    def _leaf(self, header: Header, node: int) -> str:
        counts = self.counts[node]
        label = int(counts.argmax())
        figures = counts[label], ordered_sum(counts) - counts[label]
        cut_short = "/".join(java_double(int(x * 100) / 100) for x in figures)
        return f"{header.class_attribute.labels[label]}({cut_short})"

    def describe(self, header: Header) -> str:
        lines = [
            f"\n{'|  ' * depth}{header.names[self.attribute[parent]]}{outcome}"
            + ("" if self.right[node] else f": {self._leaf(header, node)}")
            for node, parent, depth, outcome in self._branches(header)
        ]
        return (
            f"CART Decision Tree\n{''.join(lines) or f': {self._leaf(header, 0)}'}\n\n"
            f"Number of Leaf Nodes: {(len(self.right) + 1) // 2}\n\n"
            f"Size of the Tree: {len(self.right)}"
        )

    def diagram(self, header: Header) -> Diagram:
        nodes = tuple(
            Node(header.names[self.attribute[node]])
            if right
            else Node(self._leaf(header, node), "leaf", int(self.counts[node].argmax()))
            for node, right in enumerate(self.right.tolist())
        )
        edges = (
            Edge(parent, node, text.strip()) for node, parent, _, text in self._branches(header)
        )
        return Diagram("tree", nodes, tuple(edges))

    def measures(self) -> dict[str, float]:
        return {"measureTreeSize": float(len(self.right))}
