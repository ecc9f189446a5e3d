"""Weka's trees of linked objects, laid out level by level as our trees are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.trees.tree import BY_LABEL, Tree
from wekalike.data import Bools, Floats, Header, Ints
from wekalike.java_models.objects import JavaObject


class Split(NamedTuple):
    """A node's test, in the terms of `Tree`. `shares` has an item for each branch."""

    attribute: int = 0
    test: int = BY_LABEL
    threshold: float = 0.0
    shares: Sequence[float] | Floats = ()


LEAF = Split()


def check_split(node: JavaObject, header: Header, split: Split) -> Split:
    """The split itself, if it suits its attribute."""
    attribute = header.attributes[split.attribute]
    if split.test == BY_LABEL:
        suits = attribute.is_nominal and len(split.shares) == len(attribute.labels)
    else:
        tests_label = attribute.is_nominal and split.threshold in range(len(attribute.labels))
        suits = len(split.shares) == 2 and (attribute.is_numeric or tests_label)
    node.require(suits and split.attribute != header.class_index, "test")
    return split


def tree_of(splits: Sequence[Split], outputs: Floats, from_root: bool = False) -> Tree:
    attributes, tests, thresholds, shares = zip(*splits, strict=True)
    branches = np.array([len(each) for each in shares])
    arrays = branches, np.array(attributes), np.array(tests), np.array(thresholds)
    return Tree(*arrays, np.concatenate([[1.0], *shares]), outputs, from_root)


class Nodes:
    """All the nodes under a root, found with no recursion. `expand` gives a node's children."""

    def __init__(
        self, root: JavaObject, expand: Callable[[JavaObject], tuple[Split, list[JavaObject]]]
    ) -> None:
        self.objects, self.splits = [root], list[Split]()
        for node in self.objects:
            split, children = expand(node.claimed())
            node.require(len(children) == len(split.shares), "number of children")
            self.splits.append(split)
            self.objects += children
        self.branches: Ints = np.array([len(split.shares) for split in self.splits])

    def table(self, field: str, width: int) -> Floats:
        """A row for each node, with the array in this field; zeros where that is null."""
        table = np.zeros((len(self.objects), width))
        for row, node in zip(table, self.objects, strict=True):
            if (value := node.value(field)) is not None:
                row[:] = node.array(value, field, width)
        return table

    def lacking(self, field: str) -> Bools:
        """Which nodes have null in this field."""
        return np.array([node.value(field) is None for node in self.objects])
