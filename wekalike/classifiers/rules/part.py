"""PART: a list of rules, each the best leaf of a partial C4.5 tree."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from wekalike.classifiers.trees._quinlan import C45Grower
from wekalike.classifiers.trees.c45 import C45, C45Model, leaf_text, majority
from wekalike.classifiers.trees.columns import ranked
from wekalike.classifiers.trees.text import outcome
from wekalike.classifiers.trees.tree import Tree, proportions
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.javacompat.arithmetic import NEAR


class PARTModel(C45Model):
    """A rule is a tree that gives 1 at one leaf, so its output is how far it covers a row.

    `counts` holds the class weights of each rule's leaf, and `weights` their total.
    """

    rules: tuple[Tree, ...]
    counts: Floats
    weights: Floats

    def distribution(self, data: Instances) -> Floats:
        result = np.zeros((len(data), self.counts.shape[1]))
        rows, left = np.arange(len(data)), np.ones(len(data))
        for rule, shares in zip(self.rules, proportions(self.counts, self.weights), strict=True):
            cover = rule.distribution(data, rows)[:, 0]
            hit = np.flatnonzero(cover > NEAR)
            if len(hit):
                # Weka multiplies shares from the root for this, and from the leaf for `left`.
                scale = cover[hit, None]
                if (scale < 1).any():
                    scale = replace(rule, from_root=True).distribution(data, rows[hit])
                result[rows[hit]] += left[hit, None] * (scale * shares)
                left[hit] *= 1 - cover[hit]
                rows, left = rows[left > NEAR], left[left > NEAR]
        return result

    def _conditions(self, rule: Tree, header: Header) -> str:
        return " AND\n".join(
            f"{header.names[rule.attribute[parent]]} "
            + outcome(rule, header, parent, branch, self.threshold_text)
            for node, parent, branch, _ in rule.walk()
            if rule.outputs[node, 0]
        )

    def describe(self, header: Header) -> str:
        text = "PART decision list\n------------------\n\n"
        labels = header.class_attribute.labels
        for rule, counts, weight, label in zip(
            self.rules, self.counts, self.weights, majority(self.counts), strict=True
        ):
            leaf = leaf_text(labels[label], weight, weight - counts[label])
            text += f"{self._conditions(rule, header)}: {leaf}\n\n"
        return f"{text}Number of Rules  : \t{len(self.rules)}\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": float(len(self.rules))}


class PART(C45, name="weka.classifiers.rules.PART"):
    """Make a rule of the largest leaf of a partial C4.5 tree, drop the rows it covers, and repeat.

    See Frank and Witten, Generating Accurate Rule Sets Without Global Optimization (1998).
    """

    flag_order = (
        *("-U", "-R", "-B", "-J", "-doNotMakeSplitPointActualValue"),
        *("-N", "-Q", "-C", "-M"),
    )

    def build(self, data: Instances) -> PARTModel:
        columns = ranked(data)
        grower = self.grower(columns)
        parts = self.growing_and_held_rows(data, shuffle=True)
        growing, held = ((rows, data.weights[rows]) for rows in parts)
        rules, counts, weights = [], [], []
        while len(growing[0]):
            grower.start(*growing, columns.sums_are_exact(growing[1]))
            path = _PartialTree(self, grower, data).best_path(held)
            rules.append(_rule(grower, path))
            counts.append(grower.count_array[path[-1]].copy())
            weights.append(grower.node_array["weight"][path[-1]])
            # The search sorted the rows, and their new order decides how later sums round.
            entries = grower.entry_array[: len(growing[0])]
            growing = entries["row"].astype(np.intp), entries["weight"]
            growing, held = (_uncovered(rules[-1], data, *part) for part in (growing, held))
        table = np.reshape(counts, (len(rules), columns.classes))
        return PARTModel(self.binary_splits, tuple(rules), table, np.array(weights, dtype=float))


_Rows = tuple[Ints, Floats]


class _PartialTree:
    """Expands the purest branches first, and stops at the first subtree that pruning keeps."""

    def __init__(self, scheme: PART, grower: C45Grower, data: Instances) -> None:
        self.scheme, self.grower, self.data = scheme, grower, data
        self.best_child: dict[int, int] = {}
        self.leaf_weight: dict[int, float] = {}

    def best_path(self, held: _Rows) -> list[int]:
        """The nodes from the root to the leaf that becomes the rule."""
        # Generators stand in for recursion, which a deep tree would exhaust.
        active = [self._expand(0, held)]
        while active:
            if step := next(active[-1], None):
                active.append(self._expand(*step))
            else:
                active.pop()
        path = [0]
        while path[-1] in self.best_child:
            path.append(self.best_child[path[-1]])
        return path

    def _expand(self, node: int, held: _Rows) -> Generator[tuple[int, _Rows], None, None]:
        """Yield each child that must be expanded, and then settle the node."""
        grower = self.grower
        grower.split(node)
        record = grower.node_array[node]
        children = range(record["first"], record["first"] + record["branches"])
        self.leaf_weight[node] = record["weight"]
        weights = grower.node_array["weight"][children.start : children.stop].tolist()
        waiting = {
            child: grower.entropy(child)
            for child, weight in zip(children, weights, strict=True)
            if self.scheme.min_num_obj - weight < NEAR
        }
        expanded: list[int] = []
        while waiting and not (expanded and expanded[-1] in self.best_child):
            expanded.append(_purest(waiting))
            del waiting[expanded[-1]]
            yield expanded[-1], self._held_in(node, expanded[-1], held)
        if expanded and (expanded[-1] in self.best_child or not self._prunes(node, children, held)):
            best, most = min(expanded), 0.0
            for child in sorted(expanded):
                if self.leaf_weight[child] - most > NEAR:
                    best, most = child, self.leaf_weight[child]
            self.best_child[node], self.leaf_weight[node] = best, most

    def _prunes(self, node: int, children: range, held: _Rows) -> bool:
        """Whether a node does as well as its children, which are all leaves."""
        if self.scheme.unpruned:
            return False
        if not self.scheme.reduced_error_pruning:
            below = sum(self.grower.leaf_estimate(child) for child in children)
            return bool(self.grower.leaf_estimate(node) - (below + 0.1) < NEAR)
        weights = self.grower.node_array["weight"]
        below = sum(
            self._errors(
                child if weights[child] >= NEAR else node, self._held_in(node, child, held)
            )
            for child in children
        )
        return self._errors(node, held) - below < NEAR

    def _errors(self, node: int, held: _Rows) -> float:
        label = majority(self.grower.count_array[[node]])[0]
        return float(held[1][self.data.class_codes[held[0]] != label].sum())

    def _held_in(self, node: int, child: int, held: _Rows) -> _Rows:
        if not len(held[0]):
            return held
        cover = _rule(self.grower, [node, child]).distribution(self.data, held[0])[:, 0]
        return held[0][cover > NEAR], (held[1] * cover)[cover > NEAR]


def _purest(entropies: dict[int, float]) -> int:
    best = next(iter(entropies))
    for child, entropy in entropies.items():
        if entropy < NEAR:
            return child
        if entropies[best] - entropy > NEAR:
            best = child
    return best


def _rule(grower: C45Grower, path: list[int]) -> Tree:
    """The tests along a path, with a leaf of 0 on every other branch."""
    order = [path[0]]
    for record in grower.node_array[path[:-1]]:
        order.extend(range(record["first"], record["first"] + record["branches"]))
    nodes, on_path = grower.node_array[order], set(path)
    taken = np.array([node in on_path for node in order])
    nodes["branches"][~taken | np.equal(order, path[-1])] = 0
    return Tree.of(nodes, taken[:, None].astype(float))


def _uncovered(rule: Tree, data: Instances, rows: Ints, weights: Floats) -> _Rows:
    left = 1 - rule.distribution(data, rows)[:, 0]
    return rows[left > NEAR], (weights * left)[left > NEAR]
