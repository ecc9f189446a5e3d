"""ADTree: boosting builds one tree, in which a row follows every test that it reaches."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.trees._alternating import ZSearch
from wekalike.classifiers.trees.ad_tree_model import ADTreeModel, Splitter, branch_masks
from wekalike.classifiers.trees.columns import check_labels
from wekalike.core import Capabilities, option
from wekalike.data import Instances, Ints
from wekalike.errors import DataError
from wekalike.javacompat import Random, log, ordered_sum, weka_argsort
from wekalike.monitor import checkpoint

_ALL, _HEAVIEST, _PUREST = -3, -2, -1


class _Node:
    """A prediction node while the tree grows. `tests` maps a test to its number and branches."""

    def __init__(self, data: Instances, rows: Ints) -> None:
        self.data, self.rows, self.value = data, rows, 0.0
        self.negatives, self.positives = (rows[data.class_codes[rows] == c] for c in (0, 1))
        self.tests: dict[tuple[int, float], tuple[int, list[_Node]]] = {}

    @cached_property
    def lists(self) -> NDArray[np.int32]:
        """The orders in which Weka goes through the rows. Weights play no part in them."""
        lists = [np.concatenate([self.positives, self.negatives])]
        for j in self.data.header.inputs:
            if self.data.attributes[j].is_numeric:
                lists.append(lists[-1][weka_argsort(self.data.column(j)[lists[-1]])])
        return np.array(lists, dtype=np.int32)

    def children(self) -> list["_Node"]:
        return [child for _, branches in self.tests.values() for child in branches]


class _Booster:
    def __init__(self, data: Instances, path: int) -> None:
        self.data, self.path, self.random = data, path, Random(path)
        self.weights, self.tests = data.weights.copy(), 0
        self.search, self.root = ZSearch(data, self.weights), _Node(data, np.arange(len(data)))
        self.fit_value(self.root)

    def sums(self, node: _Node) -> tuple[float, float]:
        return ordered_sum(self.weights[node.positives]), ordered_sum(self.weights[node.negatives])

    def fit_value(self, node: _Node) -> None:
        positive, negative = self.sums(node)
        value = 0.5 * float(log((positive + 1) / (negative + 1)))
        node.value += value
        self.weights[node.positives] *= math.pow(math.e, -value)
        self.weights[node.negatives] *= math.pow(math.e, value)

    def bound(self, node: _Node) -> float:
        """No test at or below the node can have a lower Z."""
        positive, negative = self.sums(node)
        inside = 2 * (math.sqrt(positive + 1) + math.sqrt(negative + 1))
        return float(inside + (self.total - (positive + negative)))

    def boost(self) -> bool:
        """Add the best test, or add to its values. False if there is none."""
        self.total, best, pending = ordered_sum(self.weights), None, [self.root]
        self.search.start(self.total)
        while pending:
            node = pending.pop()
            if len(node.positives) and len(node.negatives) and self.bound(node) < self.search.z:
                best = node if self.search.visit(node.lists) else best
                pending += reversed(self.followed(node))
        if best is None:
            return False
        test = self.search.attribute, self.search.threshold
        if test not in best.tests:
            self.tests += 1
            masks = branch_masks(self.data, *test, best.rows)
            best.tests[test] = self.tests, [_Node(self.data, best.rows[mask]) for mask in masks]
        for branch in best.tests[test][1]:
            self.fit_value(branch)
        return True

    def followed(self, node: _Node) -> list[_Node]:
        """The children in which the search goes on."""
        children = node.children()
        if self.path == _ALL or not children:
            return children
        if self.path == _HEAVIEST:
            return [max(children, key=lambda child: sum(self.sums(child)))]
        if self.path == _PUREST:
            return [min(children, key=self.bound)]
        return [children[2 * self.random.next_int(len(node.tests)) + self.random.next_int(2)]]

    def splitters(self) -> Iterator[Splitter]:
        """All the tests, level by level."""
        pending = [(self.root, 0, 0)]
        for node, parent, branch in pending:
            for test, (number, branches) in node.tests.items():
                yield Splitter(
                    number, parent, branch, *test, (branches[0].value, branches[1].value)
                )
                pending += [(child, number, b) for b, child in enumerate(branches)]


class ADTree(AddOn, name="weka.classifiers.trees.ADTree"):
    """Grow an alternating decision tree for two classes.

    A row's score is the sum of all the values that it reaches; above 0, the second class wins.
    See Freund and Mason, The Alternating Decision Tree Learning Algorithm (1999).
    """

    capabilities = Capabilities(multiclass=False, weights=True)

    num_of_boosting_iterations: int = option(
        "-B", "The rounds of boosting; each adds at most one test.", default=10, min=0, max=10**6
    )
    search_path: int = option(
        "-E",
        "Where to look for a test: everywhere (-3), down the heaviest branches (-2), down the "
        "most promising (-1), or down random ones, from this seed.",
        default=_ALL,
        min=_ALL,
    )

    def build(self, data: Instances) -> ADTreeModel:
        if data.header.num_classes != 2:
            raise DataError("ADTree needs a class with two labels.")
        check_labels(data)
        booster = _Booster(data, self.search_path)
        for _ in range(self.num_of_boosting_iterations):
            checkpoint()
            if not booster.boost():
                break
        splitters = sorted(booster.splitters(), key=lambda splitter: splitter.number)
        return ADTreeModel(booster.root.value, tuple(splitters))
