"""DecisionStump: a tree of one test."""

import numpy as np

from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.trees._splitter import Splitter
from wekalike.classifiers.trees.columns import SparseColumns, ranked
from wekalike.classifiers.trees.text import TreeText, outcome
from wekalike.classifiers.trees.tree import AT_MOST, EQUALS, Tree, proportions
from wekalike.core import Capabilities, Classifier, Model
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances
from wekalike.javacompat import java_double, ordered_sum


class DecisionStumpModel(Model):
    """The root of `tree` has a third branch, with the whole share of a missing value."""

    tree: Tree

    def distribution(self, data: Instances) -> Floats:
        return self.tree.distribution(data)

    def _text(self, header: Header) -> TreeText:
        target, outputs = header.class_attribute, self.tree.outputs

        def label(node: int) -> int | None:
            return int(outputs[node].argmax()) if target.is_nominal else None

        def leaf(node: int) -> str:
            index = label(node)
            return java_double(outputs[node, 0]) if index is None else target.labels[index]

        return TreeText(self.tree, header, java_double, leaf, label)

    def describe(self, header: Header) -> str:
        text = f"Decision Stump\n\nClassifications\n{self._text(header).indented(' : ')}\n"
        if not header.class_attribute.is_nominal:
            return text
        text += "\nClass distributions\n\n"
        name = header.names[self.tree.attribute[0]]
        for branch, shares in enumerate(self.tree.outputs[1:]):
            text += f"{name} {outcome(self.tree, header, 0, branch, java_double)}\n"
            text += "".join(f"{label}\t" for label in header.class_attribute.labels) + "\n"
            text += "".join(f"{java_double(share)}\t" for share in shares) + "\n"
        return text

    def diagram(self, header: Header) -> Diagram:
        return self._text(header).diagram()


class DecisionStump(Classifier, name="weka.classifiers.trees.DecisionStump"):
    """Make the one test with the least entropy or squared error. Missing values get a branch."""

    capabilities = Capabilities(numeric_class=True, weights=True)

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data)
        return Stumps(data, again=False).fit(data.class_values, data.weights)


class Stumps:
    """Fits a stump to some rows. With `again`, it keeps its sorts for other targets and weights."""

    def __init__(self, data: Instances, again: bool = True) -> None:
        self.data, self.columns = data, ranked(data)
        self.columns.targets = self.columns.targets.copy()
        self.splitter = Splitter(self.columns, False)
        sorts = int((self.columns.nominal[self.columns.inputs] == 0).sum())
        again = again and not isinstance(self.columns, SparseColumns)
        self.orders, self.sorted = np.empty((sorts * again, len(data)), dtype=np.int32), False

    def fit(self, targets: Floats, weights: Floats) -> DecisionStumpModel:
        """Only a numeric class may have other `targets` than the data's."""
        columns = self.columns
        columns.targets[:] = targets
        self.splitter.set_root_rows(np.arange(len(targets)), weights)
        self.splitter.exact = not len(self.orders) and columns.sums_are_exact(weights)
        best, cut, table = self.splitter.best_stump(self.orders, self.sorted)
        self.sorted = len(self.orders) > 0
        attribute = best if best >= 0 else self.data.header.inputs[0]
        outputs = _shares(table) if columns.classes else _means(targets, weights, table)
        test = EQUALS if columns.nominal[attribute] else AT_MOST
        branches, attributes, tests = np.outer([3, attribute, test], [1, 0, 0, 0])
        cuts, shares = np.array([cut, 0, 0, 0]), np.array([1.0, 0, 0, 1])
        tree = Tree(branches, attributes, tests, cuts, shares, outputs[[2, 0, 1, 2]])
        return DecisionStumpModel(tree)


def _shares(table: Floats) -> Floats:
    """What each branch predicts, also if no row took it."""
    table = table[[0, 1, 2 if table[2].any() else 3]]
    totals = ordered_sum(table, axis=1)
    return proportions(table, totals)[np.where(totals != 0, range(3), 2)]


def _means(targets: Floats, weights: Floats, table: Floats) -> Floats:
    overall = table[3] + table[2]
    if not overall[2] > 0:
        overall = np.array([ordered_sum(targets * weights), 0, ordered_sum(weights)])
    table[~(table[:, 2] > 0)] = overall
    return proportions(table[:, :1], table[:, 2])
