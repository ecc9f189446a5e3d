"""RandomTree: an unpruned tree that tries a few random attributes at each node."""

import math
from threading import get_ident
from typing import Any, ClassVar

import numpy as np

from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.trees._gain_grower import GainGrower
from wekalike.classifiers.trees._harvest import figures_of, tests_of
from wekalike.classifiers.trees.columns import ranked
from wekalike.classifiers.trees.gain import NO_PLACES, GainTreeModel, Limits, class_variance
from wekalike.classifiers.trees.tree import Tree, proportions
from wekalike.core import Capabilities, Classifier, Fitted, Model, Seeded, option
from wekalike.data import Floats, Header, Instances, Ints, data_random, fold_rows, stratified_order
from wekalike.errors import OptionError


class RandomTreeModel(GainTreeModel):
    """`gains` and `uses` hold, for each attribute, the total gain and the number of its tests.

    With `tested`, they are only for those attributes.
    """

    title: ClassVar[str] = "RandomTree\n=========="
    graph_name: ClassVar[str] = "RandomTree"
    leaf_shape: ClassVar[str] = " shape=box"

    max_depth: int
    gains: Floats
    uses: Floats
    tested: Ints | None = None

    def describe(self, header: Header) -> str:
        limit = f"\nMax depth of tree: {self.max_depth}" if self.max_depth > 0 else ""
        return super().describe(header) + limit


class Nursery:
    """Ranked data, with one grower for each thread, as a small tree costs less than a grower."""

    def __init__(self, data: Instances) -> None:
        self.data, self.columns = data, data.derived(ranked)
        self._growers: dict[int, GainGrower] = {}

    @property
    def grower(self) -> GainGrower:
        if (thread := get_ident()) not in self._growers:
            self._growers[thread] = GainGrower(self.columns, NO_PLACES)
        return self._growers[thread]


class RandomTreeOptions(Seeded, Classifier):
    """The options that a forest hands on to its trees."""

    k_value: int = option(
        "-K",
        "Attributes to try at each node; 0 is log2(attributes) + 1.",
        default=0,
        gui="KValue",
    )
    min_num: float = option("-M", "Do not split less than twice this weight of rows.", default=1.0)
    min_variance_prop: float = option(
        "-V", "Do not split below this share of a numeric class's variance.", default=0.001
    )
    max_depth: int = option(
        "-depth", "The greatest depth; 0 is no limit.", default=0, when=lambda s: s.max_depth > 0
    )
    num_folds: int = option(
        "-N",
        "Hold out one of this many folds, and fit the leaves to it; 0 holds out nothing.",
        default=0,
        when=lambda scheme: scheme.num_folds > 0,
    )
    allow_unclassified_instances: bool = option(
        "-U", "Leave a row that reaches an empty leaf unclassified.", default=False
    )
    break_ties_randomly: bool = option(
        "-B", "Among equally good attributes, take the first drawn.", default=False
    )

    def validate(self) -> None:
        if self.num_folds == 1:
            raise OptionError(f"{self.short_name()}: -N must be 0, or at least 2.")


class RandomTree(RandomTreeOptions, name="weka.classifiers.trees.RandomTree"):
    """Grow an unpruned tree, choosing each test among a few random attributes."""

    capabilities = Capabilities(numeric_class=True, weights=True)
    flag_order = ("-K", "-M", "-V", "-S")

    def fit(self, data: Instances) -> Fitted:
        """As in Weka, the fitted scheme names the -K that was used, and meta-schemes print it."""
        inputs = len(data.header.inputs)
        return Classifier.fit(self.replace(k_value=self._tries(inputs)) if inputs else self, data)

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data)
        return self.grow(Nursery(data), np.arange(len(data)), data.weights, self.seed)

    def grow(self, nursery: Nursery, rows: Ints, weights: Floats, seed: int) -> Model:
        """Build on some rows with new weights. A forest's trees share their `nursery`."""
        data, columns, grower = nursery.data, nursery.columns, nursery.grower
        random = data_random(data, seed, rows)
        grower.exact = columns.sums_are_exact(weights)
        held = None
        if self.num_folds > 0:
            order = stratified_order(data.take(rows), self.num_folds, random)
            parts = fold_rows(order, self.num_folds, 1, random)
            (rows, weights), held = [(rows[part], weights[part]) for part in parts]
        limits = self._limits(len(columns.inputs), class_variance(data, rows, weights))
        grower.grow(rows, weights, limits, random)
        grown = grower.node_array[: grower.size].copy() if held and not columns.classes else None
        if held:
            _backfit(grower, *held)
        return self._model(grower, columns.classes, grown)

    def _tries(self, inputs: int) -> int:
        wanted = self.k_value if self.k_value > 0 else int(math.log(inputs) / math.log(2)) + 1
        return min(wanted, inputs)

    def _limits(self, inputs: int, variance: float) -> Limits:
        return Limits(
            self.min_num,
            self.min_variance_prop * variance,
            self.max_depth if self.max_depth > 0 else -1,
            self._tries(inputs),
            self.break_ties_randomly,
        )

    def _model(self, grower: GainGrower, classes: int, grown: Any) -> RandomTreeModel:
        """`grown` holds the nodes of a numeric class as they were before backfitting, if any."""
        order, inherits = grower.reachable(), not self.allow_unclassified_instances
        outputs, figures = figures_of(grower, order, self.num_folds > 0, inherits)
        guesses, weights, errors = figures[0], figures[1], figures[2]
        branches, attribute, test, threshold, share = tests_of(grower, order)
        if not (inherits or classes):
            # In Weka a missing value meets the empty leaves too, and so gets no prediction.
            share[weights == 0] = 1
        if grown is not None:
            weights = np.where(weights > 0, grown["weight"][order], 0.0)
            errors = proportions(grown["error"][order, None], weights)[:, 0]
        tree = Tree(branches, attribute, test, threshold, share, outputs)
        decimals, tested = self.num_decimal_places, grower.tallies[1].nonzero()[0]
        gains, uses = grower.tallies[0][tested], grower.tallies[1][tested]
        return RandomTreeModel(
            tree, guesses, weights, errors, decimals, self.max_depth, gains, uses, tested
        )


def _backfit(grower: GainGrower, rows: Ints, weights: Floats) -> None:
    """Replace counts and shares by those of held-out rows, and cut where these say nothing."""
    grower.refill(rows, weights, False)
    nodes = grower.node_array[: grower.size]
    sizes, first = nodes["end"] - nodes["begin"], nodes["first"]
    inner = np.flatnonzero(nodes["branches"])
    # Two branches both get all of a node's rows only if none has a value for the test.
    blind = (sizes[first[inner]] == sizes[inner]) & (sizes[first[inner] + 1] == sizes[inner])
    nodes["branches"][inner[blind]] = 0
