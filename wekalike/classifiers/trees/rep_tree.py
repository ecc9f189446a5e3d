"""REPTree: a tree grown by gain or variance, and pruned on held-out rows."""

from operator import ge
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.trees._gain_grower import GainGrower
from wekalike.classifiers.trees.columns import Ranked, ranked
from wekalike.classifiers.trees.gain import NO_PLACES, GainTreeModel, Limits, class_variance
from wekalike.classifiers.trees.pruning import cut_where
from wekalike.classifiers.trees.tree import Tree, informed, proportions
from wekalike.core import Capabilities, Classifier, Model, Seeded, option
from wekalike.data import Floats, Instances, Ints, fold_rows, stratified_order
from wekalike.data.sparse import narrowing_advice
from wekalike.javacompat import Random, ordered_sum, weka_argsort


class REPTreeModel(GainTreeModel):
    """`held_weights` and `held_errors` are about the rows that were held out for pruning."""

    title: ClassVar[str] = "REPTree\n============"
    graph_name: ClassVar[str] = "Tree"
    leaf_shape: ClassVar[str] = "shape=box"

    held_weights: Floats
    held_errors: Floats

    def figures(self, node: int) -> str:
        held = f"{self.number(self.held_weights[node])}/{self.number(self.held_errors[node])}"
        return f"{super().figures(node)} [{held}]"

    def measures(self) -> dict[str, float]:
        return {"measureTreeSize": float(len(self.tree))}


class REPTree(Seeded, Classifier, name="weka.classifiers.trees.REPTree"):
    """Grow a decision or regression tree, prune it on held-out rows, then refit it to all rows."""

    capabilities = Capabilities(numeric_class=True, weights=True)
    flag_order = ("-M", "-V", "-N", "-S")

    min_num: int = option(
        "-M", "A test needs two branches with at least this weight of rows.", default=2
    )
    min_variance_prop: float = option(
        "-V", "Do not split below this share of a numeric class's variance.", default=0.001
    )
    num_folds: int = option("-N", "Hold out one of this many folds.", default=3, min=2)
    max_depth: int = option("-L", "The greatest depth; -1 is no limit.", default=-1)
    no_pruning: bool = option("-P", "Do not prune, and hold out nothing.", default=False)
    initial_count: float = option("-I", "Weight added to each class.", default=0.0, min=0)
    spread_initial_count: bool = option(
        "-R", "Share the weight of -I among the classes.", default=False
    )

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data, "No attributes other than class. Using ZeroR.")
        random = Random(self.seed)
        rows = stratified_order(data, self.num_folds, random)
        held = rows[:0]
        if not self.no_pruning:
            rows, held = fold_rows(rows, self.num_folds, 0, random)
        columns, weights = ranked(data), data.weights[rows]
        variance = self.min_variance_prop * class_variance(data, rows, weights)
        exact = columns.sums_are_exact(weights)
        grower = GainGrower(columns, NO_PLACES if exact else _places(data, columns, rows))
        grower.exact = exact
        grower.grow(rows, weights, Limits(self.min_num, variance, self.max_depth), random)
        return self._pruned(grower, columns.classes, held, data.weights[held])

    def _pruned(self, grower: GainGrower, classes: int, rows: Ints, weights: Floats) -> Model:
        order, nodes = grower.reachable(), grower.node_array
        grown, counts = nodes.copy(), grower.count_array[:, : classes or 1].copy()
        empty = (grown["begin"] == grown["end"]) | ~(grown["weight"] > 0)
        counts[empty] = grown["weight"][empty] = 0
        guesses = counts.argmax(axis=1) if classes else proportions(counts, grown["weight"])[:, 0]
        nodes["guess"][order] = guesses[order][informed(nodes["branches"][order], empty[order])]
        grower.refill(rows, weights, True)
        if not self.no_pruning:
            cut_where(grower, nodes["error"][: grower.size], ge)
        order = grower.reachable()
        held_counts = grower.count_array[order, : classes or 1]
        return self._model(grown[order], counts[order], nodes[order], held_counts, classes)

    def _model(
        self,
        grown: NDArray[np.void],
        counts: Floats,
        held: NDArray[np.void],
        held_counts: Floats,
        classes: int,
    ) -> REPTreeModel:
        """Refit the nodes to both sets of rows. `held` has the pruned tests."""
        weights, held_weights = grown["weight"].copy(), held["weight"].copy()
        source = informed(held["branches"], weights + held_weights <= 0)
        if classes:
            extra = self.initial_count / (classes if self.spread_initial_count else 1)
            both = counts + held_counts + extra
            outputs = proportions(both, ordered_sum(both, axis=1))[source]
            best = np.arange(len(outputs)), outputs.argmax(axis=1)
            guesses, errors = best[1].astype(float), weights - counts[best]
            held_errors = ordered_sum(held_counts, axis=1) - held_counts[best]
        else:
            sums = proportions(counts, weights) * weights[:, None] + held_counts
            outputs = proportions(sums, weights + held_weights)[source]
            guesses, errors = outputs[:, 0], proportions(grown["error"][:, None], weights)[:, 0]
            held_errors = proportions(held["error"][:, None], held_weights)[:, 0]
        tree, decimals = Tree.of(held, outputs), self.num_decimal_places
        return REPTreeModel(tree, guesses, weights, errors, decimals, held_weights, held_errors)


def _places(data: Instances, columns: Ranked, rows: Ints) -> NDArray[np.int32]:
    """Where each row stands in each attribute's own order of `rows`, with unknown values last."""
    advice = narrowing_advice(data.cells)
    limits.CELLS.check(
        len(data) * len(data.attributes), "REPTree's order of rows for each input", advice
    )
    places = np.empty((len(data.attributes), len(data)), dtype=np.int32)
    for a in columns.inputs.tolist():
        values = data.column(a)[rows]
        order = (
            np.isnan(values).argsort(kind="stable") if columns.nominal[a] else weka_argsort(values)
        )
        places[a, rows[order]] = np.arange(len(rows))
    return places
