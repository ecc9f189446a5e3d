"""J48 and PART, which share their splits."""

from dataclasses import replace
from functools import partial

import numpy as np

from wekalike.classifiers.rules.part import PART, PARTModel
from wekalike.classifiers.trees.c45 import majority
from wekalike.classifiers.trees.j48 import J48, J48Model
from wekalike.classifiers.trees.tree import AT_MOST, BY_LABEL, EQUALS, Tree, informed, proportions
from wekalike.data import Floats, Header
from wekalike.java_models.nodes import LEAF, Nodes, Split, check_split, tree_of
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader
from wekalike.javacompat.arithmetic import NEAR

_J48, _PART = "weka.classifiers.trees.j48", "weka.classifiers.rules.part"
_MANY_WAY, _TWO_WAY = f"{_J48}.C45Split", f"{_J48}.BinC45Split"
_NODES = f"{_J48}.C45PruneableClassifierTree", f"{_J48}.PruneableClassifierTree"
_RULES = f"{_PART}.C45PruneableDecList", f"{_PART}.PruneableDecList", f"{_PART}.ClassifierDecList"


def _counts_of(node: JavaObject) -> JavaObject:
    return node.child("m_localModel").child("m_distribution", f"{_J48}.Distribution")


def read_split(node: JavaObject, header: Header, *others: str) -> Split:
    """The test of an inner node. `others` are more classes of split that test in the same way."""
    model, counts = node.child("m_localModel", _MANY_WAY, _TWO_WAY, *others), _counts_of(node)
    column = model.whole("m_attIndex", len(header.attributes))
    by_label = EQUALS if model.name == _TWO_WAY else BY_LABEL
    test = by_label if header.attributes[column].is_nominal else AT_MOST
    shares = counts.floats("m_perBag") / counts.number("totaL")
    return check_split(model, header, Split(column, test, model.number("m_splitPoint"), shares))


def _expand(header: Header, node: JavaObject) -> tuple[Split, list[JavaObject]]:
    if node.flag("m_isLeaf"):
        return LEAF, []
    return read_split(node, header), node.children("m_sons", *_NODES)


def _class_weights(nodes: list[JavaObject], classes: int) -> tuple[Floats, Floats]:
    """The weight of each class at each node, and of all together."""
    found = [_counts_of(node) for node in nodes]
    counts = np.reshape([each.floats("m_perClass", classes) for each in found], (-1, classes))
    return counts, np.array([each.number("totaL") for each in found])


def _j48(saved: JavaObject, scheme: J48, header: Header) -> J48Model:
    nodes = Nodes(saved.child("m_root", *_NODES), partial(_expand, header))
    counts, weights = _class_weights(nodes.objects, header.num_classes)
    empty = np.array([node.flag("m_isEmpty") for node in nodes.objects])
    source = informed(nodes.branches, empty)
    labels = majority(counts)[source]
    errors = weights - counts[np.arange(len(counts)), labels]
    tree = tree_of(nodes.splits, proportions(counts, weights)[source], from_root=True)
    tree = replace(tree, share=np.where(empty, 0, tree.share))
    model = J48Model(scheme.binary_splits, tree, labels, weights, errors, not scheme.unpruned)
    model = replace(model, slack=NEAR if saved.is_from_3_6 else 0.0)
    if not scheme.use_laplace:
        return model
    smoothed = proportions(counts + 1, weights + header.num_classes)[source]
    return replace(model, tree=replace(tree, outputs=smoothed), unsmoothed=tree)


def _rule(node: JavaObject, header: Header) -> tuple[Tree, JavaObject]:
    """A rule is one path through a partial tree. Returns it, and the leaf at its end."""
    splits, taken, place = [LEAF], [1.0], 0
    while not node.claimed().flag("m_isLeaf"):
        split = splits[place] = read_split(node, header)
        branch = node.whole("indeX", len(split.shares))
        place = len(splits) + branch
        splits += [LEAF] * len(split.shares)
        taken += [float(each == branch) for each in range(len(split.shares))]
        node = node.member(node.items("m_sons", len(split.shares))[branch], "m_sons", *_RULES)
    return tree_of(splits, np.array(taken)[:, None]), node


def _part(saved: JavaObject, scheme: PART, header: Header) -> PARTModel:
    roots = saved.child("m_root", f"{_PART}.MakeDecList").children("theRules", *_RULES)
    rules = [_rule(root, header) for root in roots]
    counts, weights = _class_weights([leaf for _, leaf in rules], header.num_classes)
    weights[np.abs(weights) < NEAR] = 0
    return PARTModel(scheme.binary_splits, tuple(rule for rule, _ in rules), counts, weights)


READERS = [
    JavaReader("weka.classifiers.trees.J48", _j48, headers=("m_root.m_train",), from_3_6=True),
    JavaReader("weka.classifiers.rules.PART", _part, headers=("m_root.theRules.m_train",)),
]
