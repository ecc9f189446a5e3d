"""J48: Quinlan's C4.5 decision tree."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.trees._quinlan import C45Grower
from wekalike.classifiers.trees.c45 import C45, C45Model, leaf_text, majority
from wekalike.classifiers.trees.columns import ranked
from wekalike.classifiers.trees.pruning import cut_where
from wekalike.classifiers.trees.text import TreeText, dot_lines
from wekalike.classifiers.trees.tree import AT_MOST, Tree, informed, proportions
from wekalike.core import Capabilities, option
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import OptionError
from wekalike.javacompat.arithmetic import NEAR


class J48Model(C45Model):
    """`labels`, `weights` and `errors` are each node's class and its training rows.

    `slack` is how far above a threshold a value may lie and still go left, as in Weka 3.6.
    """

    tree: Tree
    labels: Ints
    weights: Floats
    errors: Floats
    pruned: bool
    unsmoothed: Tree | None = None
    slack: float = 0.0

    def distribution(self, data: Instances) -> Floats:
        return self._outputs(self.tree, data)

    def predict(self, data: Instances) -> Floats:
        """As in Weka, -A changes the probabilities but not the label."""
        return majority(self._outputs(self.unsmoothed or self.tree, data)).astype(float)

    def partitions(self, data: Instances) -> SparseCells | None:
        return self.tree.memberships(data)

    def _outputs(self, tree: Tree, data: Instances) -> Floats:
        if self.slack:
            tree = replace(tree, threshold=tree.threshold + self.slack * (tree.test == AT_MOST))
        return tree.distribution(data)

    def _text(self, header: Header) -> TreeText:
        def leaf(node: int) -> str:
            label = header.class_attribute.labels[self.labels[node]]
            return leaf_text(label, self.weights[node], self.errors[node])

        return TreeText(self.tree, header, self.threshold_text, leaf, self.labels.item)

    def describe(self, header: Header) -> str:
        return (
            f"J48 {'pruned' if self.pruned else 'unpruned'} tree\n------------------\n"
            f"{self._text(header).indented()}\n\n"
            f"Number of Leaves  : \t{self.tree.leaves}\n\nSize of the tree : \t{len(self.tree)}\n"
        )

    def diagram(self, header: Header) -> Diagram:
        return self._text(header).diagram()

    def graph(self, header: Header) -> str:
        return j48_graph(self.diagram(header))

    def measures(self) -> dict[str, float]:
        return j48_measures(self.tree)


def j48_graph(diagram: Diagram) -> str:
    def node_text(number: int, label: str, is_leaf: bool) -> str:
        return f'label="{label}" ' + "shape=box style=filled " * is_leaf

    return f"digraph J48Tree {{\n{dot_lines(diagram, node_text)}}}\n"


def j48_measures(tree: Tree) -> dict[str, float]:
    leaves = float(tree.leaves)
    return {
        "measureTreeSize": float(len(tree)),
        "measureNumLeaves": leaves,
        "measureNumRules": leaves,
    }


class J48(C45, name="weka.classifiers.trees.J48"):
    """Grow a C4.5 decision tree, and prune it.

    Each test is the one with the best gain ratio. A row that lacks the tested value goes down
    every branch in part. See Quinlan, C4.5: Programs for Machine Learning (1993).
    """

    # Rows without a class are not learned from, but a cut may be lowered to one of their values.
    capabilities = Capabilities(weights=True, unlabelled=True, min_rows=0)
    flag_order = (
        *("-L", "-O", "-U", "-S", "-R", "-B", "-A", "-J", "-doNotMakeSplitPointActualValue"),
        *("-N", "-Q", "-C", "-M"),
    )

    collapse_tree: bool = option(
        "-O", "Keep subtrees that do not lower the training error.", default=True
    )
    subtree_raising: bool = option(
        "-S", "Never replace a node by its largest subtree.", default=True
    )
    use_laplace: bool = option("-A", "Add one to each class count of a leaf.", default=False)
    save_instance_data: bool = option("-L", "Accepted as in Weka; no effect.", default=False)

    def validate(self) -> None:
        super().validate()
        if self.unpruned and not self.subtree_raising:
            raise OptionError("J48: -S has no effect with -U. Leave one out.")
        if self.seed != 1 and not self.reduced_error_pruning:
            raise OptionError("J48: -Q has no effect without -R. Add it.")

    def build(self, data: Instances) -> J48Model:
        columns = ranked(data)
        grower = self.grower(columns)
        rows, held = self.growing_and_held_rows(data, shuffle=False)
        grower.start(rows, data.weights[rows], columns.sums_are_exact(data.weights))
        grower.grow()
        if self.reduced_error_pruning:
            _prune_on(grower, held, data.weights[held])
        else:
            if self.collapse_tree:
                _collapse(grower)
            if not self.unpruned:
                grower.prune(self.subtree_raising)
        return self._model(grower)

    def _model(self, grower: C45Grower) -> J48Model:
        order = grower.reachable()
        nodes, counts = grower.node_array[order], grower.count_array[order]
        weights, labels = nodes["weight"].copy(), _labels(grower, order)
        source = informed(nodes["branches"], weights < NEAR)
        nodes["share"][weights < NEAR] = 0
        errors = weights - counts[np.arange(len(order)), labels]
        tree = Tree.of(nodes, proportions(counts, weights)[source], from_root=True)
        model = J48Model(self.binary_splits, tree, labels, weights, errors, not self.unpruned)
        if not self.use_laplace:
            return model
        smoothed = proportions(counts + 1, weights + counts.shape[1])[source]
        return replace(model, tree=replace(tree, outputs=smoothed), unsmoothed=tree)


def _labels(grower: C45Grower, order: Ints) -> Ints:
    """The class of each reachable node; an empty one takes its parent's."""
    nodes = grower.node_array
    source = informed(nodes["branches"][order], nodes["weight"][order] < NEAR)
    return majority(grower.count_array[order])[source]


def _collapse(grower: C45Grower) -> None:
    """Drop the subtrees that make no fewer training errors than a leaf would."""
    counts = grower.count_array[: grower.size]
    errors = grower.node_array["weight"][: grower.size] - counts.max(axis=1)
    cut_where(grower, errors, lambda below, own: below >= own - 1e-3, at_once=True)


def _prune_on(grower: C45Grower, rows: Ints, weights: Floats) -> None:
    """Reduced-error pruning. The nodes keep the counts of their growing rows."""
    order, nodes, counts = grower.reachable(), grower.node_array, grower.count_array
    nodes["guess"][order] = _labels(grower, order)
    grown = nodes["weight"].copy(), counts.copy()
    grower.refill(rows, weights, True)
    cut_where(grower, nodes["error"][: grower.size], lambda below, own: own - below < NEAR)
    nodes["weight"], counts[:] = grown
