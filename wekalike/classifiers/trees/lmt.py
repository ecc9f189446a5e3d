"""LMT: a tree with a logistic regression in each leaf."""

from dataclasses import replace
from functools import partial

import numpy as np

from wekalike.classifiers.functions.boosted_lines import (
    BoostedLines,
    BoostingProblem,
    LineBoosting,
    Stopping,
)
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs
from wekalike.classifiers.trees.c45 import majority
from wekalike.classifiers.trees.columns import ranked
from wekalike.classifiers.trees.j48 import J48
from wekalike.classifiers.trees.lmt_growing import (
    LogisticGrower,
    LogisticNode,
    pruned_tree,
    split_on_class,
    split_on_residuals,
)
from wekalike.classifiers.trees.text import TreeText, dot_lines
from wekalike.classifiers.trees.tree import AT_MOST, BY_LABEL, Tree
from wekalike.core import Model, Record, Transform, option
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_labels
from wekalike.errors import warn
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import fixed
from wekalike.javacompat.arithmetic import NEAR

_MOST_ITERATIONS, _PATIENCE = 200, 50


class LogisticLeaf(Record):
    """`own` counts the leaf's iterations, `total` those from the root down, and `count` rows."""

    lines: BoostedLines
    own: int
    total: int
    count: int


def _misread(header: Header, coded: Instances) -> Instances:
    """What the models see under -B: Weka codes the coded rows again, as if they had `header`."""
    if len(coded.attributes) == len(header.attributes):
        return coded
    blocks, target = [], coded.header.class_column
    for j, attribute in enumerate(header.attributes):
        values = (np.zeros(len(coded)) if j == target else coded.column(j))[:, None]
        if j == header.class_index:
            values = coded.class_values[:, None]
        elif len(attribute.labels) > 2:
            values = np.trunc(values) == np.arange(len(attribute.labels))
        blocks.append(values)
    return coded.with_values(np.hstack(blocks))


class LMTModel(Model):
    """`tree` gives the number of a leaf.

    Attributes:
        fill: Fills missing values, and `coding` then makes the columns of the models.
        tests_coded: Whether the tree tests those columns too.
        slack: How far above a threshold a value may lie and still go left.
    """

    fill: Transform
    coding: InputCoding
    tests_coded: bool
    tree: Tree
    slack: float
    leaves: tuple[LogisticLeaf, ...]
    decimals: int

    def distribution(self, data: Instances) -> Floats:
        filled = self.fill.apply(data)
        coded = self.coding.transforms[0].apply(filled)
        tree = replace(self.tree, threshold=self.tree.threshold + self.slack)
        numbers = tree.distribution(coded if self.tests_coded else filled)[:, 0]
        inputs = _misread(filled.header, coded) if self.tests_coded else coded
        cells, order = inputs.without_class().sparse_cells(), numbers.argsort()
        result = np.zeros((len(data), data.header.num_classes))
        reached, starts = np.unique(numbers[order], return_index=True)
        for number, rows in zip(reached, np.split(order, starts[1:]), strict=False):
            result[rows] = self.leaves[int(number)].lines.probabilities(cells, rows)
        return result

    def predict(self, data: Instances) -> Floats:
        return majority(self.distribution(data)).astype(float)

    def _text(self, header: Header) -> TreeText:
        def leaf(node: int) -> str:
            number = int(self.tree.outputs[node, 0])
            each = self.leaves[number]
            return f"LM_{number + 1}:{each.own}/{each.total} ({each.count})"

        tested = self.coding.header if self.tests_coded else header
        return TreeText(self.tree, tested, partial(fixed, decimals=6), leaf, lambda _: None)

    def describe(self, header: Header) -> str:
        names, (size, leaves) = self.coding.names, self.measures().values()

        def model(node: int) -> str:
            number = int(self.tree.outputs[node, 0])
            text = self.leaves[number].lines.text(header, names, self.decimals)
            return f"LM_{number + 1}:{text}"

        below = ("" if self.tree.branches[n] else model(n) for n, *_ in self.tree.walk())
        models = "".join(f"\n{text}" for text in below) or model(0)
        return (
            f"Logistic model tree \n------------------\n{self._text(header).indented()}\n\n"
            f"Number of Leaves  : \t{leaves:.0f}\n\nSize of the Tree : \t{size:.0f}\n{models}"
        )

    def diagram(self, header: Header) -> Diagram:
        return self._text(header).diagram()

    def graph(self, header: Header) -> str:
        def node_text(number: int, label: str, is_leaf: bool) -> str:
            return f'label="{label}" ' + "shape=box style=filled" * is_leaf

        return f"digraph LMTree {{\n{dot_lines(self.diagram(header), node_text)}}}\n"

    def measures(self) -> dict[str, float]:
        return {
            "measureTreeSize": float(len(self.tree)),
            "measureNumLeaves": float(self.tree.leaves),
        }


class LMT(LineBoosting, name="weka.classifiers.trees.LMT"):
    """Grow a tree in which each node refines its parent's logistic regression, then prune it.

    See Landwehr, Hall and Frank, Logistic Model Trees (2005).
    """

    flag_order = ("-B", "-R", "-C", "-P", "-I", "-M", "-W", "-A")

    convert_nominal: bool = option("-B", "Test one label against the rest.", default=False)
    split_on_residuals: bool = option(
        "-R", "Choose tests by LogitBoost's residuals, not by the class.", default=False
    )
    fast_regression: bool = option(
        "-C", "Choose the number of iterations at each node, not once for all.", default=True
    )
    num_boosting_iterations: int = option(
        "-I", "The iterations at each node; -1 to choose them.", default=-1, max=1_000_000
    )
    min_num_instances: int = option("-M", "A node with no more rows is a leaf.", default=15)
    do_not_make_split_point_actual_value: bool = option(
        "-doNotMakeSplitPointActualValue",
        "Leave each cut midway between two values, not at a value in the data.",
        default=False,
    )

    def build(self, data: Instances) -> LMTModel:
        refuse_huge(data, "LMT")
        refuse_many_labels(data, "LMT", paired=False)
        self.need_folds(data, "Use SimpleLogistic -I 10.")
        fill, filled = ReplaceMissingValues().build(data)
        coding, coded = code_inputs(filled, [NominalToBinary()])
        if not self.convert_nominal:
            grower = self._grower(coded, filled)
        else:
            grower = self._grower(_misread(filled.header, coded), coded)
            if len(coded.attributes) > len(filled.attributes):
                warn(
                    "As in Weka 3.9.7, LMT -B gives its leaf models only the first columns, under "
                    "wrong names. Use LMT in a FilteredClassifier with NominalToBinary instead."
                )
        root = pruned_tree(grower)
        leaves = [node for node in root.walk() if not node.branches]
        return LMTModel(
            fill,
            coding,
            self.convert_nominal,
            _tree(root, leaves),
            grower.slack,
            tuple(LogisticLeaf(each.lines, each.own, each.total, each.count) for each in leaves),
            self.num_decimal_places,
        )

    def _grower(self, coded: Instances, tested: Instances) -> LogisticGrower:
        stopping = Stopping(_MOST_ITERATIONS, _PATIENCE, self.error_on_probabilities)
        problem = BoostingProblem(coded, self.weight_trim_beta, stopping)
        count = self.num_boosting_iterations
        if count < 0 and self.fast_regression:
            rule = problem.by_aic if self.use_aic else problem.by_cross_validation
            count = rule(problem.nothing, np.arange(len(coded)))
        if self.split_on_residuals:
            choose, slack = partial(split_on_residuals, problem, tested), NEAR
        else:
            j48 = J48(
                do_not_make_split_point_actual_value=self.do_not_make_split_point_actual_value
            )
            choose, slack = partial(split_on_class, j48.grower(ranked(tested)), tested.weights), 0
        least = self.min_num_instances
        return LogisticGrower(problem, tested, max(count, 0), self.use_aic, least, slack, choose)


def _tree(root: LogisticNode, leaves: list[LogisticNode]) -> Tree:
    nodes, numbers = [root], {leaf: number for number, leaf in enumerate(leaves)}
    for node in nodes:
        nodes.extend(node.branches)
    thresholds = np.array([node.threshold for node in nodes])
    return Tree(
        np.array([len(node.branches) for node in nodes]),
        np.array([node.attribute for node in nodes]),
        np.where(np.isnan(thresholds), BY_LABEL, AT_MOST),
        thresholds,
        np.zeros(len(nodes)),
        np.array([[numbers.get(node, 0.0)] for node in nodes]),
    )
