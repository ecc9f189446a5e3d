"""What M5P and M5Rules share: the options, the tree with smoothed models, and their text."""

from typing import NamedTuple

import numpy as np

from wekalike.classifiers.functions.decimals import coefficient_decimals
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs
from wekalike.classifiers.functions.least_squares import FitRules, Regression
from wekalike.classifiers.trees._m5 import M5Grower
from wekalike.classifiers.trees.tree import AT_MOST, Tree
from wekalike.core import Capabilities, Classifier, Model, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_labels
from wekalike.errors import warn
from wekalike.filters.attribute.nominal_to_binary import SupervisedNominalToBinary
from wekalike.filters.attribute.remove import RemoveUseless
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, fixed
from wekalike.monitor import checkpoint

# A parent's model counts as so many rows when it smooths its child's.
_SMOOTHING = 15.0


class M5Model(Model):
    """Linear models, one for each leaf or rule.

    Attributes:
        equations: For each, a slope for each coded input and then the intercept.
        counts: The training rows of each.
        percents: Its error before smoothing, as a percentage of the deviation of the class, or NaN.
    """

    coding: InputCoding
    equations: Floats
    counts: Ints
    percents: Floats
    pruned: bool
    smoothed: bool
    constant: bool
    decimals: int

    def choose(self, inputs: Instances) -> Ints:
        """The equation of each coded row."""
        raise NotImplementedError

    def distribution(self, data: Instances) -> Floats:
        inputs = self.coding.apply(data)
        chosen, total = self.choose(inputs), np.zeros(len(data))
        for j in np.flatnonzero(self.equations[:, :-1].any(axis=0)).tolist():
            slopes = self.equations[chosen, j]
            total += slopes * np.where(slopes == 0, 0, inputs.column(j))
        return np.asarray(total + self.equations[chosen, -1])[:, None]

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": float(len(self.equations))}

    def title(self) -> str:
        kind = "regression" if self.constant else "model"
        return f"M5 {'pruned' if self.pruned else 'unpruned'} {kind}"

    def number(self, value: float) -> str:
        """A threshold or a percentage."""
        return fixed(value, max(self.decimals - 1, 0), 1)

    def coverage(self, index: int) -> str:
        percent = self.percents[index]
        return f"{self.counts[index]}" + (f"/{self.number(percent)}%" if percent == percent else "")

    def equation_texts(self, header: Header) -> list[str]:
        names = self.coding.names
        return [
            f"\n{header.class_attribute.name} = {self._terms(equation, names)}"
            for equation in self.equations
        ]

    def _terms(self, equation: Floats, names: list[str]) -> str:
        def signed(value: float) -> str:
            return f"\n\t{'-' if value < 0 else '+'} {fixed(abs(value), self.decimals, 1)}"

        used = np.flatnonzero(equation[:-1]).tolist()
        terms = [f"{signed(equation[j])} * {names[j]} " for j in used]
        for j in used[:1]:
            terms[0] = f"\n\t{fixed(equation[j], self.decimals, 1)} * {names[j]} "
        return "".join(terms) + signed(equation[-1])


class Grown(NamedTuple):
    """The tree that a grower has last built. Nodes are in pre-order."""

    grower: M5Grower

    def grow(self, rows: Ints) -> Ints:
        """Build a tree on these rows, and give them back in the order that its root left."""
        checkpoint()
        with np.errstate(all="ignore"):
            rows = self.grower.grow(rows)
        if self.grower.misplaced:
            warn(
                "As in Weka 3.9.7, M5 gives some slopes to the wrong attributes unless the class "
                "comes last. For a better model, move it there with the filter Reorder."
            )
        return np.asarray(rows)

    def leaves(self) -> Ints:
        """From left to right."""
        return np.flatnonzero(np.asarray(self.grower.right)[: self.grower.size] == 0)

    def parents(self) -> Ints:
        right = np.asarray(self.grower.right)[: self.grower.size]
        parents = np.arange(-1, len(right) - 1)
        parents[right[right > 0]] = np.flatnonzero(right)
        return parents

    def equations(self, leaves: Ints, smoothed: bool) -> Floats:
        """Smoothing blends a leaf's model with that of each node above it in turn."""
        models, counts = np.asarray(self.grower.models), np.asarray(self.grower.counts)
        result, nodes, parents = models[leaves], leaves.copy(), self.parents()
        while smoothed and (climbing := np.flatnonzero(nodes)).size:
            n, above = counts[nodes[climbing], None], parents[nodes[climbing]]
            own = result[climbing] * n / (n + _SMOOTHING)
            result[climbing] = own + _SMOOTHING * models[above] / (n + _SMOOTHING)
            nodes[climbing] = above
        return np.asarray(result)

    def percents(self, leaves: Ints) -> Floats:
        errors, deviation = np.asarray(self.grower.errors)[leaves], self.grower.root_deviation
        return np.asarray(100 * errors / (deviation or np.nan))

    def tree(self) -> Tree:
        """Its output is the number of the leaf, from the left."""
        grower = self.grower
        right, levels = np.asarray(grower.right), [np.zeros(1, dtype=np.intp)]
        while (inner := levels[-1][right[levels[-1]] > 0]).size:
            levels.append(np.column_stack([inner + 1, right[inner]]).ravel())
        nodes = np.concatenate(levels)
        splits = right[nodes] > 0
        return Tree(
            2 * splits,
            np.where(splits, np.asarray(grower.attribute)[nodes], 0),
            AT_MOST * splits,
            np.where(splits, np.asarray(grower.threshold)[nodes], 0),
            np.zeros(len(nodes)),
            np.where(splits, 0.0, self.leaves().searchsorted(nodes))[:, None],
        )


class M5(Classifier):
    """Base of the schemes that grow Wang and Witten's model trees."""

    capabilities = Capabilities(nominal_class=False, numeric_class=True)
    flag_order = (
        *("-N", "-U", "-R", "-kuenzel-et-al-split-selection", "-M", "-output-debug-info"),
        *("-do-not-check-capabilities", "-num-decimal-places", "-batch-size"),
    )

    unpruned: bool = option("-N", "Do not prune.", default=False)
    use_unsmoothed: bool = option(
        "-U", "Do not blend a leaf's model with those above it.", default=False
    )
    build_regression_tree: bool = option(
        "-R", "Predict with means, not with linear models.", default=False
    )
    min_num_instances: float = option("-M", "A node with fewer rows is a leaf.", default=4.0)
    num_decimal_places: int = coefficient_decimals()

    def prepare(self, data: Instances) -> tuple[InputCoding, Regression, M5Grower]:
        """Code and shuffle the rows, and make a grower for any subset of them."""
        refuse_huge(data, self.short_name())
        refuse_many_labels(data, self.short_name())
        filters = ReplaceMissingValues(), SupervisedNominalToBinary(), RemoveUseless()
        coding, data = code_inputs(data, filters)
        shuffled = data.take(Random(1).permutation(len(data)))
        problem = Regression(shuffled, FitRules(), self.short_name())
        settings = self.min_num_instances, not self.unpruned, self.build_regression_tree
        return coding, problem, M5Grower(problem, *settings)

    def style(self) -> tuple[bool, bool, bool, int]:
        """The last four fields of an `M5Model`."""
        constant, decimals = self.build_regression_tree, self.num_decimal_places
        return not self.unpruned, not self.use_unsmoothed, constant, decimals
