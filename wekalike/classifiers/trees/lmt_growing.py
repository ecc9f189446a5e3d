"""Growing a logistic model tree, and pruning it by cost and complexity."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.distributions import one_hot
from wekalike.classifiers.functions.boosted_lines import (
    FOLDS,
    BoostedLines,
    BoostingProblem,
    iterations,
)
from wekalike.classifiers.trees._quinlan import C45Grower
from wekalike.data import Floats, Instances, Ints
from wekalike.javacompat.arithmetic import NEAR


class Split(NamedTuple):
    """`threshold` is NaN for a branch for each label. `rows` are in the order for the children."""

    attribute: int
    threshold: float
    rows: Ints


@dataclass(eq=False)
class LogisticNode:
    """`own` counts its iterations, and `total` those from the root down.

    `errors` and `test_errors` are the weights that its model gets wrong. A node that is `closed`
    acts as a leaf, but can be opened again.
    """

    lines: BoostedLines
    own: int
    total: int
    count: int
    errors: float
    test_errors: float
    attribute: int = 0
    threshold: float = 0.0
    children: list["LogisticNode"] = field(default_factory=list)
    closed: bool = False

    @property
    def branches(self) -> list["LogisticNode"]:
        return [] if self.closed else self.children

    def walk(self) -> list["LogisticNode"]:
        """In pre-order, without what lies below a closed node."""
        nodes, pending = [], [self]
        while pending:
            nodes.append(pending.pop())
            pending.extend(reversed(nodes[-1].branches))
        return nodes


@dataclass
class LogisticGrower:
    """`count` is the iterations of each node, or 0 for each to choose, by AIC if `by_aic`."""

    problem: BoostingProblem
    data: Instances
    count: int
    by_aic: bool
    least: int
    slack: float
    choose: Callable[[Ints, BoostedLines], Split | None]

    def grow(self, train: Ints, test: Ints) -> LogisticNode:
        root = self._boosted(self.problem.nothing, 0, train, test)
        pending = [(root, train, test)]
        while pending:
            node, train, test = pending.pop()
            if len(train) <= self.least or not (split := self.choose(train, node.lines)):
                continue
            node.attribute, node.threshold = split.attribute, split.threshold
            for parts in zip(self._parts(split, split.rows), self._parts(split, test), strict=True):
                node.children.append(self._boosted(node.lines, node.total, *parts))
                pending.append((node.children[-1], *parts))
        return root

    def _parts(self, split: Split, rows: Ints) -> list[Ints]:
        values = self.data.column(split.attribute)[rows]
        if split.threshold == split.threshold:
            left = values <= split.threshold + self.slack
            return [rows[left], rows[~left]]
        labels = len(self.data.attributes[split.attribute].labels)
        ends = np.bincount(values.astype(np.intp), minlength=labels).cumsum()
        return np.split(rows[values.argsort(kind="stable")], ends[:-1])

    def _boosted(self, start: BoostedLines, before: int, train: Ints, test: Ints) -> LogisticNode:
        problem, count = self.problem, self.count
        if len(train) < FOLDS:
            count = 0
        elif not count and self.by_aic:
            # Having chosen, Weka forgets the parent's model.
            count, start = problem.by_aic(start, train), problem.nothing
        elif not count:
            count = problem.by_cross_validation(start, train)
        booster, size = problem.booster(start, train, test), len(train)
        own = max(iterations(booster, count), default=0)
        errors = booster.wrong_weight(0, size), booster.wrong_weight(size, size + len(test))
        return LogisticNode(
            BoostedLines.of(booster) if own else start, own, before + own, size, *errors
        )


def split_on_class(
    grower: C45Grower, weights: Floats, rows: Ints, lines: BoostedLines
) -> Split | None:
    """J48's test."""
    grower.start(rows, weights[rows], False)
    grower.split(0)
    root = grower.node_array[0]
    if not root["branches"]:
        return None
    order = grower.entry_array["row"][: len(rows)].astype(np.intp)
    return Split(int(root["attribute"]), float(root["threshold"]), order)


def split_on_residuals(
    problem: BoostingProblem, data: Instances, rows: Ints, lines: BoostedLines
) -> Split | None:
    """The test that most lowers the squared error of LogitBoost's working responses."""
    p = lines.probabilities(problem.cells, rows)
    y = one_hot(problem.labels[rows], p.shape[1])
    with np.errstate(divide="ignore"):
        z = np.where(y > 0, 1 / p, -1 / (1 - p)).clip(-3, 3)
    u = (y - p) / z
    moments = np.stack([u * (z - _ratio((u * z).sum(axis=0), u.sum(axis=0))), u], axis=1)
    best, most = None, 1e-4
    for j in data.header.inputs:
        values, weights = data.column(j)[rows], data.weights[rows]
        search = _by_label if data.attributes[j].is_nominal else _by_cut
        gain, threshold, sizes = search(values, moments, weights)
        if (sizes > 2 - NEAR).sum() > 1 and gain > most * (1 + 1e-9):
            best, most = Split(j, threshold, rows), gain
    return best


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below > 0, below, np.inf)


def _explained(sums: Floats) -> Floats:
    """For each group of rows, given its sums of weighted centred responses and of weights."""
    return np.asarray(_ratio(sums[:, 0] ** 2, sums[:, 1]).sum(axis=1))


def _by_label(values: Floats, moments: Floats, weights: Floats) -> tuple[float, float, Floats]:
    present, codes = np.unique(values, return_inverse=True)
    sums = np.zeros((len(present), *moments.shape[1:]))
    np.add.at(sums, codes, moments)
    return float(_explained(sums).sum()), math.nan, np.bincount(codes, weights).astype(float)


def _by_cut(values: Floats, moments: Floats, weights: Floats) -> tuple[float, float, Floats]:
    order = values.argsort()
    values, moments = values[order], moments[order]
    gaps = np.flatnonzero(np.diff(values) >= NEAR)
    if not len(gaps):
        return 0.0, 0.0, np.zeros(2)
    left, right = moments.cumsum(axis=0)[gaps], moments[::-1].cumsum(axis=0)[-2 - gaps]
    gains = _explained(left) + _explained(right)
    best = int((gains >= gains.max() * (1 - 1e-9)).argmax())
    gap = gaps[best] + 1
    sizes = np.array([weights[order[:gap]].sum(), weights[order[gap:]].sum()])
    return float(gains[best]), float(values[gap - 1] + values[gap]) / 2, sizes


def _leaf_counts(nodes: list[LogisticNode]) -> dict[LogisticNode, int]:
    """For a walk. Sibling leaves without iterations of their own share a model, and count once."""
    counts: dict[LogisticNode, int] = {}
    for node in reversed(nodes):
        bare = sum(not (child.branches or child.own) for child in node.branches)
        counts[node] = (sum(counts[child] for child in node.branches) - max(bare - 1, 0)) or 1
    return counts


def _weakest(root: LogisticNode) -> tuple[float, LogisticNode | None]:
    """The inner node that saves the fewest errors per leaf. Any that save none go for good."""
    nodes, below = root.walk(), dict[LogisticNode, float]()
    leaves = _leaf_counts(nodes)
    for node in reversed(nodes):
        below[node] = sum(below[each] for each in node.branches) if node.branches else node.errors
    least, weakest, pending = math.inf, None, [root]
    while pending:
        node = pending.pop()
        if node.branches and node.errors - below[node] <= 0:
            node.children = []
        elif node.branches:
            saved = (node.errors - below[node]) / root.count
            alpha = saved / (leaves[node] - 1) if leaves[node] > 1 else math.inf
            if weakest is None or alpha < least:
                least, weakest = alpha, node
            pending.extend(reversed(node.branches))
    return least, weakest


def pruning_steps(root: LogisticNode, most: float = math.inf) -> Iterator[float]:
    """Close the weakest node again and again, and give its price; first 0 for the whole tree."""
    price = 0.0
    while True:
        alpha, node = _weakest(root)
        yield price
        if node is None or alpha > most:
            return
        node.closed, price = True, alpha


def pruned_tree(grower: LogisticGrower) -> LogisticNode:
    """Grow on all rows, and prune at the price that does best in cross-validation."""
    rows, curves = np.arange(len(grower.data)), []
    for train, test in grower.problem.folds(rows):
        root, weight = grower.grow(train, test), grower.data.weights[test].sum()
        steps = [(price, _test_errors(root) / weight) for price in pruning_steps(root)]
        curves.append(np.array([*steps, (1.0, steps[-1][1])]).T)
    root = grower.grow(rows, rows[:0])
    nodes, prices = root.walk(), np.array([*pruning_steps(root), 1.0])
    middles = np.sqrt(prices[:-1] * prices[1:])
    errors = sum(
        rates[np.maximum.accumulate(alphas).searchsorted(middles, "right") - 1]
        for alphas, rates in curves
    )
    for node in nodes:
        node.closed = False
    list(pruning_steps(root, middles[::-1][np.argmin(np.asarray(errors)[::-1])]))
    return root


def _test_errors(root: LogisticNode) -> float:
    return sum(node.test_errors for node in root.walk() if not node.branches)
