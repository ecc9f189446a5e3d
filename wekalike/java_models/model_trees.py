"""M5P, M5Rules, LMT and SimpleLogistic, whose model LMT has in each leaf."""

from dataclasses import replace
from functools import partial

import numpy as np

from wekalike.classifiers.functions.boosted_lines import BoostedLines
from wekalike.classifiers.functions.simple_logistic import SimpleLogistic, SimpleLogisticModel
from wekalike.classifiers.rules.m5_rules import M5Conditions, M5Rules, M5RulesModel
from wekalike.classifiers.trees.lmt import LMT, LMTModel, LogisticLeaf
from wekalike.classifiers.trees.m5p import M5P, M5TreeModel
from wekalike.classifiers.trees.tree import AT_MOST, Tree
from wekalike.data import Floats, Header
from wekalike.java_models.c45 import read_split
from wekalike.java_models.linear import read_coding
from wekalike.java_models.nodes import LEAF, Nodes, Split, check_split, tree_of
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_filter
from wekalike.javacompat.arithmetic import NEAR

_TREES = "weka.classifiers.trees"
_M5_NODE, _LMT_NODE = f"{_TREES}.m5.RuleNode", f"{_TREES}.lmt.LMTNode"
_M5_RULE = f"{_TREES}.m5.Rule"
_M5_FILTERS = "m_replaceMissing", "m_nominalToBinary", "m_removeUseless"
_LINE = f"{_TREES}.lmt.SimpleLinearRegression"


def _numbered(nodes: Nodes) -> tuple[Tree, list[JavaObject]]:
    """A tree that gives the number of a leaf, from the left; and the leaves in that order."""
    tree = tree_of(nodes.splits, np.zeros((len(nodes.objects), 1)))
    leaves = [node for node, *_ in tree.walk() if not tree.branches[node]] or [0]
    numbers = np.zeros_like(tree.outputs)
    numbers[leaves, 0] = range(len(leaves))
    # No value is missing once the filters have run.
    tree = replace(tree, share=np.zeros(len(tree)), outputs=numbers)
    return tree, [nodes.objects[leaf] for leaf in leaves]


def _expand_m5(coded: Header, node: JavaObject) -> tuple[Split, list[JavaObject]]:
    if node.flag("m_isLeaf"):
        return LEAF, []
    column = node.whole("m_splitAtt", len(coded.attributes))
    split = check_split(node, coded, Split(column, AT_MOST, node.number("m_splitValue"), (0, 0)))
    children = [node.child(side, _M5_NODE) for side in ("m_left", "m_right")]
    return split._replace(attribute=column - (column > coded.class_column)), children


def _equation(leaf: JavaObject, coded: Header) -> Floats:
    """Weka has already blended a leaf's model with those above it."""
    model = leaf.child("m_nodeModel", f"{_TREES}.m5.PreConstructedLinearModel")
    slopes = model.floats("m_coefficients", len(coded.attributes))[list(coded.inputs)]
    return np.append(slopes, model.number("m_intercept"))


def _m5p(saved: JavaObject, scheme: M5P, header: Header) -> M5TreeModel:
    coding = read_coding(saved, header, *_M5_FILTERS)
    (whole,) = saved.children("m_ruleSet", _M5_RULE, size=1)
    root = whole.child("m_topOfTree", _M5_NODE)
    tree, leaves = _numbered(Nodes(root, partial(_expand_m5, coding.header)))
    equations = np.array([_equation(leaf, coding.header) for leaf in leaves])
    counts = np.array([leaf.whole("m_numInstances") for leaf in leaves])
    errors = np.array([leaf.number("m_rootMeanSquaredError") for leaf in leaves])
    percents = 100 * errors / (root.number("m_globalDeviation") or np.nan)
    return M5TreeModel(coding, equations, counts, percents, *scheme.style(), tree)


def _conditions(rule: JavaObject, coded: Header) -> M5Conditions:
    """Weka lists them from the leaf up."""
    if not rule.has("m_splitAtts"):
        return M5Conditions(np.empty(0, dtype=np.intp), np.empty(0), np.empty(0, dtype=bool))
    columns = rule.ints("m_splitAtts", below=len(coded.attributes))[::-1]
    rule.require(coded.class_column not in columns, "m_splitAtts")
    thresholds = rule.floats("m_splitVals", len(columns))[::-1].copy()
    above = rule.ints("m_relOps", len(columns), below=2)[::-1] == 1
    return M5Conditions(columns - (columns > coded.class_column), thresholds, above)


def _m5_rules(saved: JavaObject, scheme: M5Rules, header: Header) -> M5RulesModel:
    coding, rules = read_coding(saved, header, *_M5_FILTERS), saved.children("m_ruleSet", _M5_RULE)
    leaves = [rule.claimed().child("m_ruleModel", _M5_NODE) for rule in rules]
    equations = np.array([_equation(leaf, coding.header) for leaf in leaves])
    counts = np.array([rule.whole("m_numCovered") for rule in rules])
    errors = np.array([leaf.number("m_rootMeanSquaredError") for leaf in leaves])
    percents = 100 * errors / [rule.number("m_globalStdDev") or np.nan for rule in rules]
    conditions = tuple(_conditions(rule, coding.header) for rule in rules)
    return M5RulesModel(coding, equations, counts, percents, *scheme.style(), conditions)


def _lines(boosted: JavaObject, coded: Header) -> BoostedLines:
    """Weka has a line for each class and input, most of them zero."""
    table = np.zeros((2, len(coded.inputs), coded.num_classes))
    for label, row in enumerate(boosted.rows("m_regressions", coded.num_classes)):
        boosted.require(len(row) == len(coded.attributes), "m_regressions")
        for place, j in enumerate(coded.inputs):
            line = boosted.member(row[j], "m_regressions", _LINE)
            line.require(line.whole("m_attributeIndex") == j, "m_attributeIndex")
            table[:, place, label] = line.number("m_slope"), line.number("m_intercept")
    columns = np.flatnonzero(table.any(axis=(0, 2)))
    return BoostedLines(columns, table[0, columns], table[1, columns])


def _simple_logistic(
    saved: JavaObject, scheme: SimpleLogistic, header: Header
) -> SimpleLogisticModel:
    coding = read_coding(saved, header, "m_ReplaceMissingValues", "m_NominalToBinary")
    boosted = saved.child("m_boostedModel", f"{_TREES}.lmt.LogisticBase")
    lines, iterations = _lines(boosted, coding.header), boosted.whole("m_numRegressions")
    return SimpleLogisticModel(coding, lines, iterations, scheme.num_decimal_places)


def _expand_lmt(tested: Header, node: JavaObject) -> tuple[Split, list[JavaObject]]:
    if node.flag("m_isLeaf"):
        return LEAF, []
    split = read_split(node, tested, f"{_TREES}.lmt.ResidualSplit")
    return split, node.children("m_sons", _LMT_NODE)


def _leaf(node: JavaObject, coded: Header) -> LogisticLeaf:
    counts = node.whole("m_numRegressions"), int(node.number("m_numParameters"))
    return LogisticLeaf(_lines(node, coded), *counts, node.whole("m_numInstances"))


def _lmt(saved: JavaObject, scheme: LMT, header: Header) -> LMTModel:
    fill, filled = read_filter(saved.child("m_replaceMissing"), header)
    root = saved.child("m_tree", _LMT_NODE)
    # With -B the scheme makes the 0/1 columns, and otherwise each node makes the same ones.
    coding = read_coding(saved if scheme.convert_nominal else root, filled, "m_nominalToBinary")
    tested = coding.header if scheme.convert_nominal else filled
    tree, found = _numbered(Nodes(root, partial(_expand_lmt, tested)))
    leaves = tuple(_leaf(node, coding.header) for node in found)
    slack, decimals = NEAR if scheme.split_on_residuals else 0.0, scheme.num_decimal_places
    return LMTModel(fill.transform, coding, scheme.convert_nominal, tree, slack, leaves, decimals)


READERS = [
    JavaReader(
        "weka.classifiers.rules.M5Rules", _m5_rules, headers=("m_replaceMissing.m_InputFormat",)
    ),
    JavaReader(f"{_TREES}.M5P", _m5p, headers=("m_replaceMissing.m_InputFormat",)),
    JavaReader(f"{_TREES}.LMT", _lmt, headers=("m_replaceMissing.m_InputFormat",)),
    JavaReader(
        "weka.classifiers.functions.SimpleLogistic",
        _simple_logistic,
        headers=("m_ReplaceMissingValues.m_InputFormat",),
    ),
]
