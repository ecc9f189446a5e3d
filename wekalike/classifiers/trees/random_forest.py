"""RandomForest: bagged random trees."""

import numpy as np

from wekalike.classifiers.meta.bagging import Bagged, BaggingModel, counted
from wekalike.classifiers.trees.random_tree import (
    Nursery,
    RandomTree,
    RandomTreeModel,
    RandomTreeOptions,
)
from wekalike.core import Capabilities, Model, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.javacompat import fixed, weka_argsort


class RandomForestModel(BaggingModel):
    shows_importance: bool = False

    def _add(self, model: Model, data: Instances, totals: Floats) -> None:
        if isinstance(model, RandomTreeModel):
            model.tree.add_to(totals, data)
        else:
            super()._add(model, data, totals)

    def _output(self, model: Model, data: Instances, rows: Ints | None) -> Floats:
        if isinstance(model, RandomTreeModel):
            return model.tree.distribution(data, rows)
        return super()._output(model, data, rows)

    def importance(self, header: Header) -> tuple[Floats, Floats]:
        """For each attribute, the mean gain of the tests that use it, and their number."""
        gains, uses = np.zeros((2, len(header.attributes)))
        for model in self.models:
            if isinstance(model, RandomTreeModel):
                tested = slice(None) if model.tested is None else model.tested
                gains[tested] += model.gains
                uses[tested] += model.uses
        return gains / np.maximum(uses, 1), uses

    def describe(self, header: Header) -> str:
        text = f"RandomForest\n\n{super().describe(header)}"
        if not self.shows_importance:
            return text
        text += (
            "\n\nAttribute importance based on average impurity decrease "
            "(and number of nodes using that attribute)\n\n"
        )
        gains, uses = self.importance(header)
        decimals = self.base.num_decimal_places
        return text + "".join(
            f"{fixed(gains[j], decimals, 10)} ({fixed(uses[j], 0, 6)})  {header.names[j]}\n"
            for j in weka_argsort(gains)[::-1]
            if j != header.class_index
        )


class RandomForest(Bagged, RandomTreeOptions, name="weka.classifiers.trees.RandomForest"):
    """Grow random trees on bootstrap samples, and average their predictions.

    See Breiman, Random Forests (2001).
    """

    capabilities = Capabilities(numeric_class=True, weights=True, unlabelled=True)
    flag_order = (
        *("-P", "-O", "-store-out-of-bag-predictions", "-output-out-of-bag-complexity-statistics"),
        *("-print", "-attribute-importance", "-I", "-num-slots", "-K", "-M", "-V", "-S"),
    )

    num_iterations: int = option("-I", "The number of trees.", default=100, min=1, max=10**6)
    compute_attribute_importance: bool = option(
        "-attribute-importance", "Print each attribute's mean gain.", default=False
    )

    def build(self, data: Instances) -> BaggingModel:
        shared = {each.name: getattr(self, each.name) for each in RandomTree.options()}
        base = RandomTree(**shared | {"do_not_check_capabilities": True})
        nursery, labelled = Nursery(data), ~np.isnan(data.class_values)

        def grow_tree(seed: int, drawn: Ints) -> Model:
            rows, weights = counted(drawn[labelled[drawn]])
            if not data.header.inputs:
                return base.build(data.take(rows).with_weights(weights))
            return base.grow(nursery, rows, weights, seed)

        model = RandomForestModel(
            base=base,
            models=self.bagged(data, grow_tree),
            seed=self.seed,
            percent=self.bag_size_percent,
            training_rows=len(data),
            shows_members=self.print_classifiers,
            shows_importance=self.compute_attribute_importance,
        )
        return self.with_estimates(model, data)
