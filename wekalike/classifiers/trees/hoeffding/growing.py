"""Growing a Hoeffding tree. A leaf takes all its rows up to its next attempt to split at once."""

import math
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from wekalike.classifiers.bayes.naive_bayes import NaiveBayesModel
from wekalike.classifiers.bayes.prequential import right_in_turn
from wekalike.classifiers.trees.hoeffding.model import HoeffdingNode
from wekalike.classifiers.trees.hoeffding.statistics import Layout, LeafStatistics, Split
from wekalike.data import Bools, Floats, Instances, Ints
from wekalike.data.entropy import x_log_x
from wekalike.javacompat import ordered_sum
from wekalike.monitor import checkpoint

if TYPE_CHECKING:
    from wekalike.classifiers.trees.hoeffding.classifier import HoeffdingTree

_MOST_ROWS_AT_ONCE = 1024


class Growth:
    """Passes one block of rows down a tree, whose `nodes` it replaces and adds to."""

    def __init__(
        self, scheme: "HoeffdingTree", layout: Layout, nodes: list[HoeffdingNode], data: Instances
    ) -> None:
        self.scheme, self.layout, self.nodes, self.data = scheme, layout, nodes, data
        self.values = np.ascontiguousarray(data.values)

    @cached_property
    def new_bayes(self) -> NaiveBayesModel | None:
        return self.scheme.new_bayes(self.data)

    def run(self) -> None:
        pending = [(0, np.arange(len(self.data)))]
        while pending:
            place, rows = pending.pop()
            if self.nodes[place].attribute < 0:
                rows = self._learn(place, rows)
            node = self.nodes[place]
            for branch, part in node.groups(self.values[rows, node.attribute], rows):
                if branch >= 0:
                    pending.append((self._child(place, branch), part))

    def _child(self, place: int, branch: int) -> int:
        """A label that has no child gets one now, without a Bayes model."""
        node = self.nodes[place]
        if branch in node.branches:
            return node.children[node.branches.index(branch)]
        branches, children = (*node.branches, branch), (*node.children, len(self.nodes))
        self.nodes[place] = replace(node, branches=branches, children=children)
        self.nodes.append(HoeffdingNode(np.empty(0, np.intp), np.zeros(len(node.weights))))
        return children[-1]

    def _learn(self, place: int, rows: Ints) -> Ints:
        """Give rows to a leaf until it splits, and return the rest."""
        leaf, done, right = self.nodes[place], 0, list[Bools]()
        statistics = (leaf.statistics or LeafStatistics.empty(self.layout)).copy()
        while done < len(rows):
            checkpoint()
            leaf, hits, is_due = self._counted(leaf, rows[done : done + _MOST_ROWS_AT_ONCE])
            part, done = rows[done : done + len(hits)], done + len(hits)
            right.append(hits)
            if leaf.grows:
                labels, weights = self.data.class_codes[part], self.data.weights[part]
                statistics.add(self.layout, self.values[part], labels, weights)
            if is_due and len(leaf.classes) > 1:
                leaf = self._attempted(leaf, statistics)
                if leaf.attribute >= 0:
                    self.nodes[place] = leaf
                    return rows[done:]
        # Only a leaf that is still one needs its Bayes model, so that is left to the end.
        leaf = replace(leaf, statistics=statistics if leaf.grows else None)
        self.nodes[place] = self._with_bayes(leaf, rows, np.concatenate(right))
        return rows[:0]

    def _counted(self, leaf: HoeffdingNode, rows: Ints) -> tuple[HoeffdingNode, Bools, bool]:
        """Count the classes of the first rows, up to an attempt if one falls due.

        Also says for each of those rows whether the majority before it was its class.
        """
        grace = self.scheme.grace_period if leaf.grows else np.inf
        weights = self.data.weights[rows]
        reach = np.searchsorted(weights.cumsum(), grace - (leaf.total - leaf.attempted)) + 2
        labels = self.data.class_codes[rows[:reach]]
        met, firsts = np.unique(labels, return_index=True)
        firsts = np.sort(firsts[~np.isin(met, leaf.classes)])
        classes = self._listed(leaf, labels[firsts])
        steps = np.zeros((len(labels) + 1, len(leaf.weights)))
        steps[0], steps[np.arange(1, len(steps)), labels] = leaf.weights, weights[:reach]
        steps[firsts + 1, labels[firsts]] += 1
        tables = steps.cumsum(axis=0)
        listed = tables[:, classes]
        totals = ordered_sum(listed[1:], axis=1)
        due = np.flatnonzero(totals - leaf.attempted > grace)
        count = int(due[0]) + 1 if len(due) else len(labels)
        hits = (classes[listed[:count].argmax(axis=1)] == labels[:count]) & listed[:count].any(
            axis=1
        )
        leaf = replace(
            leaf,
            classes=self._listed(leaf, labels[firsts[firsts < count]]),
            weights=tables[count].copy(),
            attempted=float(totals[count - 1]) if len(due) else leaf.attempted,
        )
        return leaf, hits, len(due) > 0

    def _listed(self, leaf: HoeffdingNode, new: Ints) -> Ints:
        classes = np.append(leaf.classes, new)
        return self.layout.hashed(classes) if leaf.is_hashed and len(new) else classes

    def _with_bayes(self, leaf: HoeffdingNode, rows: Ints, majority_right: Bools) -> HoeffdingNode:
        if leaf.bayes is None:
            return leaf
        data, credits = self.data.take(rows), leaf.credits
        if self.scheme.leaf_prediction_strategy == "adaptive":
            hits = majority_right, right_in_turn(leaf.bayes, data)
            first, second = (
                ordered_sum(np.append(credit, data.weights[right]))
                for credit, right in zip(credits, hits, strict=True)
            )
            credits = first, second
        return replace(leaf, bayes=leaf.bayes.added(data), credits=credits)

    def _attempted(self, leaf: HoeffdingNode, statistics: LeafStatistics) -> HoeffdingNode:
        """The leaf as it is, frozen, or turned into a test."""
        scheme, table = self.scheme, leaf.weights[leaf.classes]
        is_gini = scheme.split_criterion == "gini"
        least = scheme.minimum_fraction_of_weight_info_gain
        merit = _gini_merits if is_gini else partial(_gains, _entropies(table[None])[0], least)
        order = self.layout.hashed(leaf.classes)
        merits, split = statistics.splits(self.layout, order, merit)
        candidates = self.layout.candidates[~np.isnan(merits[self.layout.candidates])]
        merits = np.append(merit(table[None, None]), merits[candidates])
        ranked = merits.argsort(kind="stable")
        span = 1.0 if is_gini else math.log(len(table)) / math.log(2)
        bound = math.sqrt(span * span * math.log(1 / scheme.split_confidence) / (2 * leaf.total))
        is_clear = len(merits) == 1 or merits[ranked[-1]] - merits[ranked[-2]] > bound
        if not (is_clear or bound < scheme.hoeffding_tie_threshold):
            return leaf
        if ranked[-1] == 0:
            return replace(leaf, grows=False, bayes=None)
        best = int(candidates[ranked[-1] - 1])
        arrivals = statistics.arrivals[best]
        met = arrivals.argsort()[: np.isfinite(arrivals).sum()]
        return self._divided(leaf, split(best), self.layout.hashed(met))

    def _divided(self, leaf: HoeffdingNode, split: Split, order: Ints) -> HoeffdingNode:
        """As in Weka, branch i goes to label i, even if an earlier label was not met."""
        first = len(self.nodes)
        for weights, present in zip(split.tables, split.present, strict=True):
            child = HoeffdingNode(self.layout.hashed(order[present[order]]), weights.copy(), True)
            self.nodes.append(replace(child, attempted=child.total, bayes=self.new_bayes))
        branches, children = range(len(split.tables)), range(first, len(self.nodes))
        return HoeffdingNode(
            leaf.classes,
            leaf.weights,
            grows=False,
            attribute=split.attribute,
            cut=split.cut,
            branches=tuple(branches),
            children=tuple(children),
        )


def _entropies(tables: Floats) -> Floats:
    """The entropy in bits of the class weights along the last axis."""
    totals = ordered_sum(tables, axis=-1)
    bits = (x_log_x(totals) - ordered_sum(x_log_x(tables), axis=-1)) / (totals * math.log(2))
    return np.where(np.abs(totals) < 1e-6, 0, bits)


def _gains(before: float, least: float, tables: Floats) -> Floats:
    """A split is worthless unless two branches each have more than the `least` share."""
    weights = ordered_sum(tables, axis=2)
    totals = ordered_sum(weights, axis=1)
    after = ordered_sum(weights * _entropies(tables), axis=1) / np.where(totals > 0, totals, 1)
    return np.where((weights / totals[:, None] > least).sum(axis=1) < 2, -np.inf, before - after)


def _gini_merits(tables: Floats) -> Floats:
    weights = ordered_sum(tables, axis=2)
    shares = np.where(tables != 0, tables / weights[..., None], 0)
    ones = np.ones((*weights.shape, 1))
    ginis = ordered_sum(np.concatenate([ones, -shares * shares], axis=2), axis=2)
    totals = ordered_sum(weights, axis=1)
    return np.asarray(1 - ordered_sum(weights / totals[:, None] * ginis, axis=1))
