"""HoeffdingTree, with what its leaves need to go on learning. Weka's maps are keyed by names."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from wekalike.classifiers.bayes.naive_bayes import NaiveBayesModel
from wekalike.classifiers.trees.hoeffding.classifier import HoeffdingTree
from wekalike.classifiers.trees.hoeffding.model import HoeffdingModel, HoeffdingNode
from wekalike.classifiers.trees.hoeffding.statistics import Layout, LeafStatistics
from wekalike.data import Floats, Header
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_classifier

_PACKAGE = "weka.classifiers.trees.ht"
_SPLIT, _FROZEN = f"{_PACKAGE}.SplitNode", f"{_PACKAGE}.InactiveHNode"
_NODES = _SPLIT, _FROZEN, *(f"{_PACKAGE}.{n}" for n in ("ActiveHNode", "NBNode", "NBNodeAdaptive"))
_BY_LABEL = f"{_PACKAGE}.UnivariateNominalMultiwaySplit"
_BY_CUT = f"{_PACKAGE}.UnivariateNumericBinarySplit"


def _keyed(saved: JavaObject, field: str, names: tuple[str, ...]) -> Iterator[tuple[int, Any]]:
    """The values of a map, each with the place of its key among the names."""
    places = {name: place for place, name in enumerate(names)}
    for key, value in saved.pairs(field):
        saved.require(type(key) is str and key in places, field)
        yield places[key], value


def _weight(saved: JavaObject, item: Any) -> float:
    return saved.member(item, "weights", f"{_PACKAGE}.WeightMass").number("m_weight")


def _add_numbers(saved: JavaObject, into: LeafStatistics, k: int, classes: tuple[str, ...]) -> None:
    for c, item in _keyed(saved, "m_classLookup", classes):
        normal = saved.member(item, "m_classLookup", f"{saved.name}$GaussianEstimator")
        into.sums[:, k, c] = normal.numbers(
            "m_SumOfWeights", "m_WeightedSum", "m_WeightedSumSquared"
        )
        into.deviations[k, c] = min(np.sqrt(normal.number("m_Variance")), into.deviations[k, c])
    for extremes, end in zip(into.extremes, ("min", "max"), strict=True):
        field = f"m_{end}ValObservedPerClass"
        for c, item in _keyed(saved, field, classes):
            extremes[k, c] = saved.member(item, field, "java.lang.Double").number("value")


def _add_labels(saved: JavaObject, counts: Floats, classes: tuple[str, ...]) -> None:
    for c, item in _keyed(saved, "m_classLookup", classes):
        met = saved.member(item, "m_classLookup", f"{saved.name}$ValueDistribution")
        for label, mass in met.pairs("m_dist"):
            place = met.member(label, "m_dist", "java.lang.Integer").whole("value", len(counts))
            counts[place, c] = _weight(met, mass)


def _statistics(leaf: JavaObject, layout: Layout) -> LeafStatistics | None:
    header, gathered = layout.header, list(_keyed(leaf, "m_nodeStats", layout.header.names))
    if not gathered:
        return None
    statistics, classes = LeafStatistics.empty(layout), header.class_attribute.labels
    for j, item in gathered:
        leaf.require(j != header.class_index, "m_nodeStats")
        kind = "Nominal" if header.attributes[j].is_nominal else "Gaussian"
        saved = leaf.member(item, "m_nodeStats", f"{_PACKAGE}.{kind}ConditionalSufficientStats")
        if header.attributes[j].is_nominal:
            k = int(layout.labelled.searchsorted(j))
            _add_labels(saved, statistics.counts[layout.starts[k] : layout.starts[k + 1]], classes)
        else:
            _add_numbers(saved, statistics, int(layout.numbers.searchsorted(j)), classes)
        for arrival, (c, _) in enumerate(_keyed(saved.claimed(), "m_classLookup", classes)):
            statistics.arrivals[j, c] = arrival
    return statistics


def _counted(saved: JavaObject, header: Header) -> HoeffdingNode:
    """A node with its class weights alone."""
    listed = dict(_keyed(saved, "m_classDistribution", header.class_attribute.labels))
    classes, weights = np.array(list(listed), dtype=np.intp), np.zeros(header.num_classes)
    weights[classes] = [_weight(saved, item) for item in listed.values()]
    is_hashed = saved.child("m_classDistribution").name == "java.util.HashMap"
    return HoeffdingNode(classes, weights, is_hashed, grows=saved.name not in (_SPLIT, _FROZEN))


def _growing(saved: JavaObject, node: HoeffdingNode, layout: Layout) -> HoeffdingNode:
    attempted = saved.number("m_weightSeenAtLastSplitEval")
    node = replace(node, attempted=attempted, statistics=_statistics(saved, layout))
    if "m_bayes" in saved.fields:
        bayes = read_classifier(saved.child("m_bayes"), layout.header).model
        assert isinstance(bayes, NaiveBayesModel)
        node = replace(node, bayes=bayes)
    if "m_nbCorrectWeight" in saved.fields:
        credits = saved.number("m_majClassCorrectWeight"), saved.number("m_nbCorrectWeight")
        node = replace(node, credits=credits)
    return node


def _test(saved: JavaObject, header: Header) -> tuple[int, float, dict[int, Any]]:
    """A node's attribute, its cut, and its child on each branch."""
    split = saved.child("m_split", _BY_LABEL, _BY_CUT)
    names = split.texts("m_splitAttNames")
    split.require(len(names) == 1 and names[0] in header.names, "m_splitAttNames")
    attribute = header.attributes[column := header.names.index(names[0])]
    split.require(attribute.is_nominal == (split.name == _BY_LABEL), "m_splitAttNames")
    cut = np.nan if attribute.is_nominal else split.number("m_splitPoint")
    split.require(attribute.is_nominal or cut == cut, "m_splitPoint")
    return column, cut, dict(_keyed(saved, "m_children", attribute.labels or ("left", "right")))


def _tree(saved: JavaObject, scheme: HoeffdingTree, header: Header) -> HoeffdingModel:
    objects, nodes, layout = [saved.child("m_root", *_NODES)], [], Layout(header)
    for each in objects:
        node = _counted(each.claimed(), header)
        if each.name == _SPLIT:
            column, cut, children = _test(each, header)
            places = tuple(range(len(objects), len(objects) + len(children)))
            node = replace(node, attribute=column, cut=cut, branches=(*children,), children=places)
            objects += [each.member(child, "m_children", *_NODES) for child in children.values()]
        nodes.append(_growing(each, node, layout) if node.grows else node)
    return HoeffdingModel(scheme, tuple(nodes))


READERS = [JavaReader("weka.classifiers.trees.HoeffdingTree", _tree, headers=("m_header",))]
