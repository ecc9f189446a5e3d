"""SimpleCart: grow a binary tree, and let cross-validation say how far to prune it."""

import math
from itertools import pairwise

import numpy as np

from wekalike import limits
from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.trees.cart._links import Links
from wekalike.classifiers.trees.cart.growing import grown
from wekalike.classifiers.trees.cart.model import BinaryTree
from wekalike.classifiers.trees.columns import check_labels
from wekalike.core import Capabilities, Seeded, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Instances, Ints, cross_validation_rows
from wekalike.errors import DataError
from wekalike.javacompat import Random, ordered_sum


class SimpleCart(Seeded, AddOn, name="weka.classifiers.trees.SimpleCart"):
    """Grow a binary tree by the Gini index, and prune it by cost-complexity.

    A row that lacks the tested value goes down both branches in part.
    See Breiman, Friedman, Olshen and Stone, Classification and Regression Trees (1984).
    """

    capabilities = Capabilities(date=False)
    flag_order = ("-S", "-D", "-M", "-N", "-U", "-H", "-A", "-C")

    min_num_obj: float = option("-M", "The fewest rows in a leaf.", default=2.0, min=0)
    num_folds_pruning: int = option(
        "-N", "The folds of the cross-validation for pruning.", default=5, min=2
    )
    use_prune: bool = option("-U", "Do not prune.", default=True)
    heuristic: bool = option(
        "-H", "Try every subset of labels, even with many labels and classes.", default=True
    )
    use_one_se: bool = option(
        "-A",
        "Take the smallest tree within one standard error of the best.",
        default=False,
        gui="useOneSE",
    )
    size_per: float = option(
        "-C", "The share of the rows to cross-validate on.", default=1.0, min=0, max=1
    )

    def build(self, data: Instances) -> BinaryTree:
        check_labels(data)
        tree = self._grown(data)
        if not self.use_prune:
            return tree
        links, threshold = Links(tree), self._best_alpha(data, _sequence(tree, len(data))[0])
        while links.least_alpha(len(data)) <= threshold:
            links.cut_weakest()
        return tree.pruned(np.asarray(links.right))

    def _grown(self, data: Instances) -> BinaryTree:
        if self.heuristic or data.header.num_classes == 2:
            return grown(data, self.min_num_obj, 4)
        most = max((len(data.attributes[j].labels) for j in data.header.inputs), default=0)
        limits.LABEL_SUBSETS.check(2 ** min(most, 64) // 2, "SimpleCart -H")
        return grown(data, self.min_num_obj, most)

    def _best_alpha(self, data: Instances, alphas: list[float]) -> float:
        """The cost of a leaf at which the trees of the folds make the fewest errors."""
        middles = [math.sqrt(low * high) for low, high in pairwise([*alphas, 1.0])]
        # Weka leaves out one row.
        count = max(int(len(data) * self.size_per) - 1, 0)
        if count < self.num_folds_pruning:
            raise DataError(
                f"SimpleCart cannot make {self.num_folds_pruning} folds for pruning from {count} "
                "rows. Lower -N, or add -U."
            )
        sample = data.take(Random(self.seed).permutation(len(data))[:count])

        def fold_errors(rows: tuple[Ints, Ints]) -> Floats:
            train, test = map(sample.take, rows)
            steps, errors = _sequence(self._grown(train), len(train), test)
            return np.array(errors)[np.maximum.accumulate(steps).searchsorted(middles, "right") - 1]

        folds = list(cross_validation_rows(sample, self.num_folds_pruning, None))
        errors = ordered_sum(parallel_map(fold_errors, folds), axis=0) / len(folds)
        least = errors.min()
        slack = math.sqrt(least * (1 - least) / len(data)) if self.use_one_se else 0
        return float(middles[np.flatnonzero(errors <= least + slack)[-1]])


def _sequence(
    tree: BinaryTree, rows: int, test: Instances | None = None
) -> tuple[list[float], list[float]]:
    """Cut the weakest link again and again: each new alpha, and the test error after its cut."""
    links, alphas, errors = Links(tree), [0.0], list[float]()

    def measure() -> None:
        if test is not None:
            wrong = links.distribution(test.values.T).argmax(axis=1) != test.class_codes
            errors.append(ordered_sum(test.weights[wrong]) / (ordered_sum(test.weights) or 1))

    alpha = links.least_alpha(rows)
    measure()
    while not math.isnan(alpha):
        links.cut_weakest()
        if len(alphas) == 1 or alpha != alphas[-1]:
            alphas.append(alpha)
            measure()
        alpha = links.least_alpha(rows)
    return alphas, errors
