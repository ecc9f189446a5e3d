"""RareClassEnsemble: unlike models, blended and thresholded on held-out scores."""

from itertools import combinations

import numpy as np

from wekalike.classifiers.distributions import one_hot
from wekalike.classifiers.imbalance.calibrators import SigmoidMap
from wekalike.classifiers.imbalance.held_out import cross_validated_scores, out_of_bag_scores
from wekalike.classifiers.imbalance.threshold import Threshold, tunable, tuned_threshold
from wekalike.classifiers.imbalance.tuned_networks import EnsBNOpt, network
from wekalike.classifiers.meta.vote import Vote
from wekalike.core import Capabilities, Classifier, Fitted, Model, Seeded, option, parse
from wekalike.core.parallel import parallel_map
from wekalike.data import Bools, Floats, Header, Instances
from wekalike.errors import CapabilityError, LimitError, warn
from wekalike.evaluation.counts import Curve
from wekalike.evaluation.measures import Measure, find_measure


class RareClassModel(Model):
    names: tuple[str, ...]
    members: tuple[Fitted, ...]
    shares: Floats
    threshold: Threshold
    metric: str

    def distribution(self, data: Instances) -> Floats:
        pairs = zip(self.shares, self.members, strict=True)
        blend = np.sum([share * member.model.distribution(data) for share, member in pairs], axis=0)
        return self.threshold.apply(blend)

    def describe(self, header: Header) -> str:
        parts = self.names, self.shares, self.threshold, self.metric
        return f"RareClassEnsemble {blend_text(header, *parts)}"


def blend_text(
    header: Header, names: tuple[str, ...], shares: Floats, threshold: Threshold, metric: str
) -> str:
    """A blend in words, to follow its scheme's name."""
    label = header.class_attribute.labels[threshold.label]
    return (
        "blends these members, with these weights:\n"
        + "".join(f"  {share:.3f}  {name}\n" for share, name in zip(shares, names, strict=True))
        + f"\nIt predicts '{label}' where the blend gives it more than "
        f"{threshold.value:.4f}, which is tuned for {metric}.\n"
    )


class Blender(Seeded, Classifier):
    """The options and the members that the blends for a rare class share."""

    capabilities = Capabilities(weights=True)

    num_iterations: int = option(
        "-I", "Trees of the forest, and rounds of boosting.", default=100, min=1, max=100_000
    )
    num_folds: int = option("-X", "Folds that give the held-out scores.", default=5, min=2)
    metric: str = option(
        "--metric",
        "The measure that the threshold is tuned for, such as gmean, cost=1:10 or recall@fpr=0.05.",
        default="f1",
        convert=tunable,
    )
    positive: str = option("--positive", "The class to tune for.", default="minority")

    def candidates(self) -> dict[str, Classifier]:
        """The members by name."""
        boosting = f"wekalike.classifiers.GradientBoosting -I {self.num_iterations}"
        forest = parse("weka.classifiers.trees.RandomForest", Classifier)
        return {
            "random forest": forest.replace(num_iterations=self.num_iterations, seed=self.seed),
            "boosted large trees": parse(boosting, Classifier),
            "boosted small trees": parse(f"{boosting} --leaves 8 -M 10 -R 1", Classifier),
            "Bayesian networks": Vote(classifiers=tuple(map(network, EnsBNOpt.searches))),
            "logistic regression": parse("functions.Logistic -R 1 -M 30", Classifier),
            "naive Bayes": parse("bayes.NaiveBayes", Classifier),
        }

    def built(
        self, candidates: dict[str, Classifier], data: Instances
    ) -> dict[str, tuple[Fitted, Floats]]:
        """The candidates that suit the data, each with its held-out distributions."""
        results = parallel_map(lambda pair: self._member(*pair, data), list(candidates.items()))
        if not any(results):
            raise CapabilityError(f"No member of {self.short_name()} can handle this data.")
        return {name: each for name, each in zip(candidates, results, strict=True) if each}

    def _member(
        self, name: str, scheme: Classifier, data: Instances
    ) -> tuple[Fitted, Floats] | None:
        """A member and its held-out distributions, unless the data does not suit it."""
        try:
            fitted = scheme.fit(data)
            scores = out_of_bag_scores(fitted, data)
            if scores is None:
                scores = cross_validated_scores(fitted, data, self.num_folds, self.seed)
        except (CapabilityError, LimitError) as error:
            warn(f"{self.short_name()} leaves out its {name}: {error}")
            return None
        # A row that every tree of the forest drew has no score, and counts as an average one.
        prior = data.class_counts() / len(data)
        return fitted, np.where(scores.any(axis=1, keepdims=True), scores, prior)


class RareClassEnsemble(Blender, name="wekalike.classifiers.RareClassEnsemble"):
    """Six unlike models, blended, with a threshold tuned for a rare class.

    The members are a random forest, gradient boosting with large and with small trees, the four
    networks of EnsBNOpt, logistic regression and naive Bayes. Each scores training rows that it
    has not seen. Those scores set the members' weights, by least squared error, and the threshold.
    RareClassBlend has more members, and usually does better in about twice the time.
    """

    def build(self, data: Instances) -> RareClassModel:
        label, built = data.positive_class(self.positive), self.built(self.candidates(), data)
        held = np.array([scores for _, scores in built.values()])
        shares = blend_shares(held, data)
        blend, positive = shares @ held[:, :, label], data.class_codes == label
        threshold = smooth_threshold(blend, positive, data.weights, find_measure(self.metric))
        kept = {name: built[name][0] for name, share in zip(built, shares, strict=True) if share}
        return RareClassModel(
            tuple(kept),
            tuple(kept.values()),
            shares[shares > 0],
            Threshold(label, threshold),
            self.metric,
        )


def blend_shares(held: Floats, data: Instances) -> Floats:
    """Weights of 0 or more, adding up to 1, that give the least squared error.

    `held` is indexed by member, row and class. A ridge of one row's worth pulls the weights
    together where rows are few. With so few members, every set of them can be tried.
    """
    truth = one_hot(data.class_codes, held.shape[2])
    scale = np.sqrt(data.weights / (2 * data.weights.mean() or 1))[:, None]
    errors = ((held - truth) * scale).reshape(len(held), -1)
    products, best = errors @ errors.T + np.eye(len(held)), np.zeros(len(held))
    for size in range(1, len(held) + 1):
        for chosen in combinations(range(len(held)), size):
            # Scaled to add up to 1, this solution has the error 1 / its sum.
            solution = np.linalg.solve(products[np.ix_(chosen, chosen)], np.ones(size))
            if solution.min() > 0 and solution.sum() > best.sum():
                best = np.bincount(chosen, solution, len(held)).astype(float)
    return np.asarray(best / best.sum())


def smooth_threshold(scores: Floats, positive: Bools, weights: Floats, measure: Measure) -> float:
    """Tune on the counts that a fitted sigmoid expects, which wobble less than those seen.

    A limit on the false positive rate is a promise about real rows, so it uses their counts.
    """
    if positive.all() or not positive.any():
        return 0.5
    if measure.name.startswith("recall@"):
        return tuned_threshold(Curve.of(scores, positive, weights), measure)[0]
    bounded = np.clip(scores, 1e-3, 1 - 1e-3)
    odds = np.log(bounded / (1 - bounded))
    chances = SigmoidMap.fit(odds, positive, weights).apply(odds)
    sides, split = np.repeat([True, False], len(scores)), np.concatenate([chances, 1 - chances])
    return tuned_threshold(
        Curve.of(np.tile(scores, 2), sides, split * np.tile(weights, 2)), measure
    )[0]
