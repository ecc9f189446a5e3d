"""NBTree: a decision tree with naive Bayes at its leaves."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from wekalike.classifiers.trees._bayes_errors import BayesErrors, valid_tests
from wekalike.classifiers.trees.c45 import C45Model
from wekalike.classifiers.trees.columns import Columns
from wekalike.classifiers.trees.j48 import J48, j48_graph, j48_measures
from wekalike.classifiers.trees.text import TreeText
from wekalike.classifiers.trees.tree import AT_MOST, BY_LABEL, Tree, informed
from wekalike.core import Capabilities
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.folds import stratified_by
from wekalike.javacompat import Random, ordered_sum, weka_argsort
from wekalike.javacompat.arithmetic import NEAR
from wekalike.monitor import checkpoint

_FOLDS, _LEAST_WEIGHT, _LEAST_SAVING = 5, 30, 0.05


class NBTreeModel(C45Model):
    """A leaf predicts by the model that `sources` names: its own or, if empty, its parent's."""

    tree: Tree
    models: tuple[NaiveBayesModel | None, ...]
    sources: Ints

    def distribution(self, data: Instances) -> Floats:
        def at_leaf(node: int, rows: Instances) -> Floats:
            return self._model(int(self.sources[node])).distribution(rows)

        return self.tree.from_leaves(data, at_leaf, data.header.num_classes)

    def _model(self, node: int) -> NaiveBayesModel:
        model = self.models[node]
        assert model is not None
        return model

    def _numbers(self) -> dict[int, int]:
        """Each node's place in printing order."""
        return {0: 0} | {step[0]: place for place, step in enumerate(self.tree.walk(), 1)}

    def _text(self, header: Header, leaf: str) -> TreeText:
        numbers = self._numbers()
        return TreeText(
            self.tree,
            header,
            self.threshold_text,
            lambda n: leaf.format(numbers[n]),
            lambda _: None,
        )

    def describe(self, header: Header) -> str:
        leaves = "".join(
            f"\nLeaf number: {number} {self._model(node).describe(header)}"
            for node, number in self._numbers().items()
            if not self.tree.branches[node]
        )
        lines = self._text(header, "NB {}" if len(self.tree) > 1 else "NB{}").indented()
        return (
            f"NBTree\n------------------\n{lines}\n{leaves}\n\n"
            f"Number of Leaves  : \t{self.tree.leaves}\n\nSize of the tree : \t{len(self.tree)}\n"
        )

    def diagram(self, header: Header) -> Diagram:
        return self._text(header, "NB {}").diagram()

    def graph(self, header: Header) -> str:
        return j48_graph(self._text(header, "NB Model").diagram())

    def measures(self) -> dict[str, float]:
        return j48_measures(self.tree)


class _Part(NamedTuple):
    """The rows that reach a node, and its share of a row that lacks the parent's attribute."""

    rows: Ints
    weights: Floats
    share: float = 1.0

    def take(self, places: Ints) -> "_Part":
        return _Part(self.rows[places], self.weights[places], self.share)


class _Test(NamedTuple):
    """`cut` is NaN for a branch a label. `shares` are those of the known weight."""

    column: int
    cut: float
    shares: Floats


def _branch_numbers(values: Floats, cut: float) -> Ints:
    return np.where(np.isnan(values), -1, values > cut if cut == cut else values).astype(np.intp)


class _Splitter:
    def __init__(self, data: Instances) -> None:
        columns = Columns(data)
        self.data, self.labels = data, data.class_codes
        self.c45, self.errors = J48().grower(columns), BayesErrors(columns)

    def best(self, part: _Part) -> tuple[int, float, list[_Part]]:
        """The attribute, cut and branches of the test that saves the most errors, if enough."""
        leaf: tuple[int, float, list[_Part]] = 0, 0.0, []
        if len(part.rows) < _FOLDS or _LEAST_WEIGHT - ordered_sum(part.weights) > NEAR:
            return leaf
        if not (own := self.errors.of(part.rows, part.weights)):
            return leaf
        self.c45.start(part.rows, part.weights, True)
        cuts, tests, errors = valid_tests(self.c45), {}, {}
        for j in self.data.header.inputs:
            checkpoint()
            # Weka's sorts are unstable, and the order that they leave decides the folds.
            for _ in range(2 if self.data.attributes[j].is_numeric else 0):
                part = part.take(weka_argsort(self.data.column(j)[part.rows]))
            if j in cuts:
                tests[j] = self._test(part, j, cuts[j])
                errors[j] = self._error(part, tests[j])
        j = min(errors, key=errors.__getitem__, default=-1)
        if j < 0 or (own - errors[j]) / own < _LEAST_SAVING:
            return leaf
        return j, cuts[j], self._branches(part, tests[j], NEAR)

    def _test(self, part: _Part, column: int, cut: float) -> _Test:
        count = len(self.data.attributes[column].labels)
        taken = _branch_numbers(self.data.column(column)[part.rows], cut)
        sizes = np.bincount(taken + 1, part.weights, (count or 2) + 1)[1:]
        return _Test(column, cut, sizes / ordered_sum(part.weights[taken >= 0] if count else sizes))

    def _branches(self, part: _Part, test: _Test, least_share: float) -> list[_Part]:
        taken, branches = _branch_numbers(self.data.column(test.column)[part.rows], test.cut), []
        unknown = np.flatnonzero(taken < 0)
        order = taken.argsort(kind="stable")[len(unknown) :]
        ends = np.bincount(taken + 1, minlength=len(test.shares) + 1)[1:].cumsum()
        for goes, share in zip(np.split(order, ends[:-1]), test.shares.tolist(), strict=True):
            if len(unknown) and share > least_share:
                goes = np.sort(np.concatenate([goes, unknown]))
            weights = part.weights[goes] * np.where(taken[goes] < 0, share, 1)
            branches.append(_Part(part.rows[goes], weights, share))
        return branches

    def _error(self, part: _Part, test: _Test) -> float:
        """The cross-validated errors of a test's branches. A small one is all errors."""
        branches, random, total = self._branches(part, test, -1), Random(1), 0.0
        least = _FOLDS + self.data.attributes[test.column].is_numeric
        if sum(len(branch.rows) >= least for branch in branches) < 2:
            return math.inf
        for branch in branches:
            if len(branch.rows) < least:
                total += ordered_sum(branch.weights)
            else:
                dealt = branch.take(stratified_by(self.labels[branch.rows], _FOLDS, random))
                total += self.errors.of(dealt.rows, dealt.weights)
        return total


class NBTree(AddOn, name="weka.classifiers.trees.NBTree"):
    """Split the rows for as long as naive Bayes in the branches makes fewer errors than without.

    The errors are cross-validated, and numbers are discretized anew in each leaf. See Kohavi,
    Scaling Up the Accuracy of Naive-Bayes Classifiers: A Decision-Tree Hybrid (1996).
    """

    capabilities = Capabilities(date=False, weights=True, min_rows=0)

    def build(self, data: Instances) -> NBTreeModel:
        splitter, bayes = _Splitter(data), NaiveBayes(use_supervised_discretization=True)
        parts, nodes, models = [_Part(np.arange(len(data)), data.weights)], [], []
        for part in parts:
            column, cut, branches = splitter.best(part)
            parts += branches
            nodes.append((len(branches), column, AT_MOST if cut == cut else BY_LABEL, cut))
            needed = not branches or any(branch.share < NEAR for branch in branches)
            rows = data.take(part.rows).with_weights(part.weights)
            models.append(bayes.build(rows) if needed else None)
        sizes, columns, tests, cuts = map(np.array, zip(*nodes, strict=True))
        shares = np.array([part.share for part in parts])
        tree = Tree(sizes, columns, tests, cuts, shares, np.zeros((len(parts), 0)))
        return NBTreeModel(False, tree, tuple(models), informed(sizes, shares < NEAR))
