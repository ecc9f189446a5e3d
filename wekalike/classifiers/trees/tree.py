"""The one form of a finished tree, which every tree scheme predicts and prints from."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees._router import Router, is_tree
from wekalike.core import Record
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.data.arrays import as_codes
from wekalike.errors import ModelFileError

BY_LABEL, AT_MOST, BELOW, EQUALS = range(4)

_TYPES = {
    "branches": np.int32,
    "attribute": np.int32,
    "test": np.int8,
    "threshold": np.float64,
    "share": np.float64,
    "outputs": np.float64,
}


class Tree(Record):
    """Arrays with an item for each node. Nodes are numbered level by level, in branch order.

    Attributes:
        branches: The number of children; 0 for a leaf.
        attribute: The attribute that is tested.
        test: 0 for a branch for each label. Otherwise the first of two branches takes values
            that are at most (1), below (2) or equal to (3) the `threshold`.
        share: How much of a row that lacks the parent's attribute comes to this node.
        outputs: What a leaf predicts: class probabilities, or one value.
        from_root: Whether shares multiply from the root down or from the leaves up. They round
            differently, which shows in tied probabilities.
    """

    branches: NDArray[np.integer]
    attribute: NDArray[np.integer]
    test: NDArray[np.integer]
    threshold: Floats
    share: Floats
    outputs: Floats
    from_root: bool = False

    def __post_init__(self) -> None:
        size = len(self.branches)
        for name, dtype in _TYPES.items():
            array = np.ascontiguousarray(getattr(self, name), dtype=dtype)
            if array.ndim != 1 + (name == "outputs") or len(array) != size:
                raise ValueError(f"a tree's {name} does not have an item for each node")
            object.__setattr__(self, name, array)
        if not is_tree(self.branches, self.attribute):
            raise ValueError("a tree's nodes do not form a tree")

    @classmethod
    def of(cls, nodes: Any, outputs: Floats, from_root: bool = False) -> "Tree":
        """From a grower's reachable nodes."""
        tests = nodes["attribute"], nodes["test"], nodes["threshold"]
        return cls(nodes["branches"], *tests, nodes["share"], outputs, from_root)

    def __len__(self) -> int:
        return len(self.branches)

    @cached_property
    def first(self) -> NDArray[np.int32]:
        """Each node's first child."""
        return np.asarray(self.branches.cumsum(dtype=np.int32) - self.branches + 1)

    @property
    def leaves(self) -> int:
        return int((self.branches == 0).sum())

    def distribution(self, data: Instances, rows: Ints | None = None) -> Floats:
        """The output for all rows, or for some."""
        totals = np.zeros((len(data if rows is None else rows), self.outputs.shape[1]))
        self.add_to(totals, data, rows)
        return totals

    def add_to(self, totals: Floats, data: Instances, rows: Ints | None = None) -> None:
        """Add the output for each row to a row of `totals`."""
        if self.attribute.max() >= len(data.attributes) or totals.shape[1] != self.outputs.shape[1]:
            raise ModelFileError("The tree does not fit its attributes. Train the model again.")
        chosen = np.arange(len(data)) if rows is None else rows
        if isinstance(data.cells, SparseCells):
            Router(self).add_sparse_outputs(data.cells, chosen, totals)
        else:
            Router(self).add_outputs(data.cells, chosen, totals)

    def reach(self, data: Instances) -> Iterator[tuple[int, Ints, Floats]]:
        """Each node that some rows reach, parents first, with those rows and their shares."""
        pending = [(0, np.arange(len(data)), np.ones(len(data)))]
        while pending:
            node, rows, shares = pending.pop()
            yield node, rows, shares
            if not self.branches[node]:
                continue
            taken = self._branch(node, data.column(int(self.attribute[node]))[rows])
            for branch in reversed(range(self.branches[node])):
                child = int(self.first[node]) + branch
                part = np.where(taken < 0, self.share[child], taken == branch)
                if (goes := part > 0).any():
                    pending.append((child, rows[goes], (shares * part)[goes]))

    def memberships(self, data: Instances) -> SparseCells:
        """A column for each node, with the share of each row that reaches it."""
        nodes, rows, shares = zip(*self.reach(data), strict=True)
        columns = np.repeat(nodes, [len(each) for each in rows])
        entries = np.concatenate(rows), columns, np.concatenate(shares)
        return SparseCells.from_entries(*entries, (len(data), len(self)))

    def from_leaves(
        self, data: Instances, predict: Callable[[int, Instances], Floats], width: int
    ) -> Floats:
        """The output of a tree with a model in each leaf: `predict(leaf, its rows)`."""
        totals = np.zeros((len(data), width))
        for node, rows, shares in self.reach(data):
            if not self.branches[node] and len(rows):
                totals[rows] += shares[:, None] * predict(node, data.take(rows))
        return totals

    def _branch(self, node: int, values: Floats) -> Ints:
        """The branch of each value, or -1 if it is missing."""
        test, threshold = self.test[node], self.threshold[node]
        if test == BY_LABEL:
            return as_codes(values)
        first = {AT_MOST: np.less_equal, BELOW: np.less, EQUALS: np.equal}[test](values, threshold)
        return np.where(np.isnan(values), -1, ~first)

    def walk(self) -> Iterator[tuple[int, int, int, int]]:
        """Each node below the root in printing order, with its parent, branch and depth from 0."""
        first, branches = self.first.tolist(), self.branches.tolist()
        pending = [(0, b, 0) for b in reversed(range(branches[0]))]
        while pending:
            parent, branch, depth = pending.pop()
            node = first[parent] + branch
            yield node, parent, branch, depth
            pending.extend((node, b, depth + 1) for b in reversed(range(branches[node])))


def informed(branches: Ints, empty: NDArray[np.bool_]) -> Ints:
    """For each node of a tree, itself or, if it is empty, its nearest ancestor that is not."""
    source = np.arange(len(branches))
    parents = np.concatenate([[0], source.repeat(branches)])
    source[empty] = parents[empty]
    while ((further := source[source]) != source).any():
        source = further
    return source


def proportions(counts: Floats, totals: Floats) -> Floats:
    """Each row of `counts` over its total; zeros where that is not positive."""
    return np.asarray(counts / np.where(totals > 0, totals, np.inf)[:, None])
