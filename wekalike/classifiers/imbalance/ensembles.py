"""Ensembles for rare classes: bagged undersampling, and calibrated boosting."""

from collections.abc import Iterator

import numpy as np

from wekalike import limits
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.imbalance.calibration import CalibratedClassifier
from wekalike.classifiers.imbalance.cost_sensitive import INVERSE_PRIOR, checked_costs
from wekalike.classifiers.imbalance.recipe import Recipe
from wekalike.classifiers.imbalance.threshold import ThresholdSelector
from wekalike.core import Capabilities, Classifier, Model, Seeded, nested, option, parse
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, Ints, bootstrap_rows
from wekalike.errors import DataError
from wekalike.javacompat import Random


class BlaggingModel(Model):
    scheme: "Blagging"
    members: tuple[Model, ...]
    bag_size: int

    def distribution(self, data: Instances) -> Floats:
        return _shares(sum(member.distribution(data) for member in self.members))

    def out_of_bag(self, data: Instances) -> Floats:
        """For the training rows, the vote of the members that did not draw each; else zeros."""
        totals, hidden = np.zeros((len(data), data.header.num_classes)), data.hide_class()
        for member, bag in zip(self.members, self.scheme.bags(data), strict=True):
            shares = member.distribution(hidden).copy()
            shares[bag] = 0
            totals += shares
        return _shares(totals)

    def describe(self, header: Header) -> str:
        return (
            f"Blagging: {len(self.members)} members, each built on a balanced bag of "
            f"{self.bag_size} rows\n\n{self.scheme.classifier.spec()}\n"
        )


def _shares(totals: Floats | int) -> Floats:
    # Rounding in a tree can leave a share just below 0.
    return normalised(np.maximum(totals, 0))


class Blagging(Seeded, Classifier, name="wekalike.classifiers.Blagging"):
    """Bagging with balanced bags: each draws equally many rows from every class.

    Each member sees few rows of the large classes, but together they see most. The probabilities
    are those of balanced classes; CalibratedClassifier --out-of-bag turns them into true ones.
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, min_rows=1
    )

    num_iterations: int = option("-I", "The number of members.", default=100, min=1, max=10**6)
    ratio: float = option(
        "--ratio",
        "The rows of the smallest class in a bag, over those of a larger one.",
        default=1.0,
        min=1e-6,
        max=1,
    )
    classifier: Classifier = nested(
        "-W", "The members.", default="weka.classifiers.trees.RandomTree", style="tail"
    )

    def bags(self, data: Instances) -> Iterator[Ints]:
        """The rows of each member, drawn with replacement and by weight within each class."""
        codes, random = np.where(data.weights > 0, data.class_codes, -1), Random(self.seed)
        groups = [np.flatnonzero(codes == label) for label in np.unique(codes[codes >= 0])]
        if not groups:
            raise DataError("Blagging needs a row whose weight is above 0.")
        most, count = int(min(map(len, groups)) / self.ratio), self.num_iterations
        size = sum(min(len(rows), most) for rows in groups)
        limits.CELLS.check(count * size, f"Drawing the bags of Blagging -I {count}")
        draws = [
            rows[bootstrap_rows(data.weights[rows], random, count * min(len(rows), most))]
            for rows in groups
        ]
        return iter(np.concatenate([each.reshape(count, -1) for each in draws], axis=1))

    def build(self, data: Instances) -> BlaggingModel:
        member, random, bags = self.classifier, Random(self.seed), list(self.bags(data))
        schemes = [member.reseeded(random) for _ in bags]

        def built(number: int) -> Model:
            return schemes[number].fit(data.take(bags[number]).with_weights(None)).model

        return BlaggingModel(self, tuple(parallel_map(built, range(len(bags)))), len(bags[0]))


class CalibratedAdaBoost(Seeded, Recipe, name="wekalike.classifiers.CalibratedAdaBoost"):
    """Plain AdaBoost, then Platt scaling, then the threshold that the costs imply.

    Costs enter only at the end, so boosting itself is not bent (Nikolaou and others, 2016).
    """

    num_iterations: int = option("-I", "Rounds of boosting.", default=50, min=1, max=10**6)
    costs: str = option(
        "--costs",
        "The costs FP:FN of the two errors, such as 1:10, or inverse-prior.",
        default=INVERSE_PRIOR,
        convert=checked_costs,
    )
    positive: str = option("--positive", "The class that FN misses.", default="minority")
    classifier: Classifier = nested(
        "-W", "The weak learner.", default="weka.classifiers.trees.DecisionStump", style="tail"
    )

    def composition(self) -> Classifier:
        boosting = parse("weka.classifiers.meta.AdaBoostM1", Classifier).replace(
            num_iterations=self.num_iterations, seed=self.seed, classifier=self.classifier
        )
        calibrated = CalibratedClassifier(log_odds=True, seed=self.seed, classifier=boosting)
        return ThresholdSelector(costs=self.costs, positive=self.positive, classifier=calibrated)


class BalancedRandomForest(Seeded, Recipe, name="wekalike.classifiers.BalancedRandomForest"):
    """A random forest whose trees each draw equally many rows from every class.

    See Chen, Liaw and Breiman (2004).
    """

    num_iterations: int = option("-I", "The number of trees.", default=100, min=1, max=10**6)
    k_value: int = option(
        "-K", "Attributes to try at each node; 0 is log2(attributes) + 1.", default=0, min=0
    )

    def composition(self) -> Classifier:
        tree = parse(f"weka.classifiers.trees.RandomTree -K {self.k_value}", Classifier)
        return Blagging(num_iterations=self.num_iterations, seed=self.seed, classifier=tree)
