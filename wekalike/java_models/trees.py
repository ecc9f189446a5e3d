"""RandomTree, REPTree and DecisionStump."""

from dataclasses import replace
from functools import partial

import numpy as np

from wekalike.classifiers.trees.decision_stump import DecisionStump, DecisionStumpModel
from wekalike.classifiers.trees.random_tree import RandomTree, RandomTreeModel
from wekalike.classifiers.trees.rep_tree import REPTree, REPTreeModel
from wekalike.classifiers.trees.tree import AT_MOST, BELOW, BY_LABEL, EQUALS, informed, proportions
from wekalike.core import Model
from wekalike.data import Floats, Header
from wekalike.java_models.nodes import LEAF, Nodes, Split, check_split, tree_of
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, stand_in
from wekalike.javacompat import ordered_sum

_PACKAGE = "weka.classifiers.trees"


def _expand(header: Header, node: JavaObject) -> tuple[Split, list[JavaObject]]:
    if node.whole("m_Attribute") == -1:
        return LEAF, []
    column = node.whole("m_Attribute", len(header.attributes))
    test = BY_LABEL if header.attributes[column].is_nominal else BELOW
    split = Split(column, test, node.number("m_SplitPoint"), node.floats("m_Prop"))
    return check_split(node, header, split), node.children("m_Successors", node.name)


def _nodes(saved: JavaObject, header: Header) -> Nodes:
    return Nodes(saved.child("m_Tree", f"{saved.name}$Tree"), partial(_expand, header))


def _mean_errors(errors: Floats, weights: Floats) -> Floats:
    return proportions(errors[:, None], weights)[:, 0]


def _random_tree(saved: JavaObject, scheme: RandomTree, header: Header) -> Model:
    if saved.has("m_zeroR"):
        return stand_in(saved.child("m_zeroR"), scheme, header)
    nodes, nominal = _nodes(saved, header), header.class_attribute.is_nominal
    counts = nodes.table("m_ClassDistribution", header.num_classes)
    # An inner node keeps its counts only if an empty leaf under it needs them.
    empty = nodes.lacking("m_ClassDistribution") & (nodes.branches == 0)
    if nominal:
        weights, guesses = ordered_sum(counts, axis=1), counts.argmax(axis=1).astype(float)
        outputs, errors = proportions(counts, weights), weights - counts.max(axis=1)
    else:
        squares, weights = nodes.table("m_Distribution", 2).T.copy()
        guesses, errors = counts[:, 0].copy(), _mean_errors(squares, weights)
        outputs = np.where(empty[:, None], np.nan, counts)
    if not scheme.allow_unclassified_instances:
        outputs = outputs[informed(nodes.branches, empty)]
    tree = tree_of(nodes.splits, outputs)
    # In Weka a missing value meets the empty leaves too, and so may get no prediction.
    met = scheme.allow_unclassified_instances and not nominal
    tree = replace(tree, share=np.where(empty, met, tree.share))
    gains, uses = np.zeros((2, len(header.attributes)))
    if saved.has("m_impurityDecreasees"):
        gains, uses = saved.floats("m_impurityDecreasees", len(gains), 2).T.copy()
    decimals = scheme.num_decimal_places
    return RandomTreeModel(tree, guesses, weights, errors, decimals, scheme.max_depth, gains, uses)


def _rep_tree(saved: JavaObject, scheme: REPTree, header: Header) -> Model:
    if saved.has("m_zeroR"):
        notice = "No attributes other than class. Using ZeroR."
        return stand_in(saved.child("m_zeroR"), scheme, header, notice)
    nodes, classes = _nodes(saved, header), header.num_classes
    empty = nodes.lacking("m_ClassProbs")
    outputs = nodes.table("m_ClassProbs", classes)[informed(nodes.branches, empty)]
    if header.class_attribute.is_nominal:
        held = nodes.table("m_HoldOutDist", classes)
        held_weights = ordered_sum(held, axis=1)
        counts, best = nodes.table("m_Distribution", classes), outputs.argmax(axis=1)
        guesses, weights, rows = best.astype(float), ordered_sum(counts, axis=1), range(len(best))
        errors, held_errors = weights - counts[rows, best], held_weights - held[rows, best]
    else:
        squares, weights = nodes.table("m_Distribution", 2).T.copy()
        guesses, errors = outputs[:, 0].copy(), _mean_errors(squares, weights)
        held_weights = nodes.table("m_HoldOutDist", 2)[:, 0].copy()
        held_squares = np.array([node.number("m_HoldOutError") for node in nodes.objects])
        held_errors = _mean_errors(held_squares, held_weights)
    tree = tree_of(nodes.splits, outputs)
    tree, decimals = replace(tree, share=np.where(empty, 0, tree.share)), scheme.num_decimal_places
    return REPTreeModel(tree, guesses, weights, errors, decimals, held_weights, held_errors)


def _stump(saved: JavaObject, scheme: DecisionStump, header: Header) -> Model:
    if saved.has("m_ZeroR"):
        return stand_in(saved.child("m_ZeroR"), scheme, header)
    outputs = saved.floats("m_Distribution", 3, header.num_classes)
    column = saved.whole("m_AttIndex", len(header.attributes))
    test = EQUALS if header.attributes[column].is_nominal else AT_MOST
    split = check_split(saved, header, Split(column, test, saved.number("m_SplitPoint"), (0, 0)))
    root = split._replace(shares=(0, 0, 1))
    return DecisionStumpModel(tree_of([root, LEAF, LEAF, LEAF], outputs[[2, 0, 1, 2]]))


READERS = [
    JavaReader(f"{_PACKAGE}.RandomTree", _random_tree, headers=("m_Info",), from_3_6=True),
    JavaReader(f"{_PACKAGE}.REPTree", _rep_tree, headers=("m_Tree.m_Info",)),
    JavaReader(f"{_PACKAGE}.DecisionStump", _stump, headers=("m_Instances",)),
]
