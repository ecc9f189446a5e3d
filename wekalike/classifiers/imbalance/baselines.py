"""The standard ensembles for imbalanced data, each of whose members sees resampled rows."""

import math
from collections.abc import Callable

import numpy as np

from wekalike.classifiers.distributions import normalised, one_hot
from wekalike.classifiers.trees.decision_stump import DecisionStump, Stumps
from wekalike.core import Capabilities, Classifier, Model, Seeded, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, Ints, bootstrap_rows
from wekalike.errors import DataError
from wekalike.filters.instance.balance import RandomUnderSampler
from wekalike.filters.instance.smote_variants import BalancingSMOTE
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint

Voters = list[tuple[Model, float]]
_STUMP, _TREE = "weka.classifiers.trees.DecisionStump", "weka.classifiers.trees.J48"
_LEAST_ERROR = 1e-10


class ResampledEnsembleModel(Model):
    """Each member spreads its vote by its probabilities or, if `hard`, gives it to one class."""

    title: str
    members: tuple[Model, ...]
    votes: Floats
    hard: bool

    def distribution(self, data: Instances) -> Floats:
        totals = np.zeros((len(data), data.header.num_classes))
        for member, vote in zip(self.members, self.votes, strict=True):
            shares = member.distribution(data).clip(0)
            totals += vote * (
                one_hot(shares.argmax(axis=1), totals.shape[1]) if self.hard else shares
            )
        return normalised(totals)

    def describe(self, header: Header) -> str:
        return f"{self.title}\n\nMembers built: {len(self.members)}\n"


class _ResampledEnsemble(Seeded, Classifier):
    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, min_rows=1
    )

    num_iterations: int = option("-I", "The most members.", default=50, min=1, max=10**6)
    classifier: Classifier = nested("-W", "The members.", default=_TREE, style="tail")

    def voters(self, data: Instances, random: Random) -> Voters:
        """The members and their votes. Every row has a weight above 0."""
        raise NotImplementedError

    def build(self, data: Instances) -> ResampledEnsembleModel:
        if not (data.weights > 0).any():
            raise DataError(f"{self.short_name()} needs a row whose weight is above 0.")
        members, votes = zip(
            *self.voters(data.take(data.weights > 0), Random(self.seed)), strict=True
        )
        title = f"{self.short_name()} of {self.classifier.spec()}".rstrip()
        return ResampledEnsembleModel(title, members, np.array(votes), isinstance(self, _Boosted))

    def member(self, data: Instances, random: Random) -> Model:
        return self.classifier.reseeded(random).fit_resampled(data, random.next_seed()).model

    def each_member(self, build: Callable[[int, Random], Voters], random: Random) -> Voters:
        """Call `build` with each number below -I and a generator of its own, on all cores."""
        seeds = [random.next_seed() for _ in range(self.num_iterations)]
        built = parallel_map(lambda i: build(i, Random(seeds[i])), range(len(seeds)))
        return [voter for voters in built for voter in voters]


def _undersampled(data: Instances, random: Random, ratio: float = 1.0) -> Instances:
    return RandomUnderSampler(seed=random.next_seed(), ratio=ratio).sample(data)


def _scaled(data: Instances, weights: Floats) -> Instances:
    """With weights whose mean is 1, since a tree's least leaf size is a weight."""
    return data.with_weights(weights / (weights.mean() or 1))


def _groups(data: Instances) -> list[Ints]:
    return [np.flatnonzero(data.class_codes == c) for c in np.flatnonzero(data.class_counts())]


class _Boosted(_ResampledEnsemble):
    classifier: Classifier = nested("-W", "The weak learner.", default=_STUMP, style="tail")

    def boosted(self, data: Instances, rounds: int, learn: Callable[[Instances], Model]) -> Voters:
        """AdaBoost for any number of classes (SAMME). `learn` gets the rows, newly weighted."""
        hidden, rivals = data.hide_class(), len(_groups(data)) - 1
        voters: Voters = []
        for _ in range(rounds):
            checkpoint()
            model = learn(data)
            wrong = model.distribution(hidden).argmax(axis=1) != data.class_codes
            error = max(data.weights[wrong].sum() / data.weights.sum(), _LEAST_ERROR)
            odds = rivals * (1 - error) / error
            if odds <= 1:
                return voters or [(model, _LEAST_ERROR)]
            voters.append((model, math.log(odds)))
            if error == _LEAST_ERROR:
                break
            data = _scaled(data, np.where(wrong, odds, 1) * data.weights)
        return voters


class RUSBoost(_Boosted, name="wekalike.classifiers.RUSBoost"):
    """Boosting in which each member learns from a random undersample (Seiffert and others, 2010).

    As in imbalanced-learn, it stops at a member that is no better than chance on all the rows.
    """

    ratio: float = option(
        "--ratio",
        "The rows of the smallest class in a sample, over those of a larger one.",
        default=1.0,
        min=1e-6,
        max=1,
    )

    def voters(self, data: Instances, random: Random) -> Voters:
        def learn(rows: Instances) -> Model:
            drawn = _undersampled(rows, random, self.ratio)
            return self.member(_scaled(drawn, drawn.weights), random)

        return self.boosted(data, self.num_iterations, learn)


class EasyEnsemble(_Boosted, name="wekalike.classifiers.EasyEnsemble"):
    """Boost on each of several balanced undersamples, and pool all the votes.

    See Liu, Wu and Zhou (2009).
    """

    num_iterations: int = option("-I", "The number of samples.", default=10, min=1, max=10**6)
    rounds: int = option("--rounds", "Rounds of boosting on each.", default=50, min=1, max=10**6)

    def voters(self, data: Instances, random: Random) -> Voters:
        def build(_: int, own: Random) -> Voters:
            sample = _undersampled(data, own)
            sample = _scaled(sample, sample.weights)
            voters = self.boosted(sample, self.rounds, self._learner(sample, own))
            # A sample that happens to be easy must not outvote the others.
            total = sum(vote for _, vote in voters)
            return [(model, vote / total) for model, vote in voters]

        return self.each_member(build, random)

    def _learner(self, sample: Instances, random: Random) -> Callable[[Instances], Model]:
        if type(self.classifier) is not DecisionStump or not sample.header.inputs:
            return lambda rows: self.member(rows, random)
        stumps = Stumps(sample)  # They share their sorts.
        return lambda rows: stumps.fit(rows.class_values, rows.weights)


class _WithSMOTE(_ResampledEnsemble):
    num_iterations: int = option("-I", "The most members.", default=10, min=1, max=10**6)
    nearest_neighbors: int = option("-K", "SMOTE's neighbours.", default=5, min=1)

    def made(self, data: Instances, rows: Ints, count: int, random: Random) -> Instances:
        """`count` new rows of the class of `rows`."""
        smote = BalancingSMOTE(nearest_neighbors=self.nearest_neighbors)
        return smote.new_rows(data, rows, count, random) if count else data.take([])


class SMOTEBoost(_WithSMOTE, name="wekalike.classifiers.SMOTEBoost"):
    """AdaBoost.M2 in which each member also learns from new SMOTE rows of the smaller classes.

    See Chawla, Lazarevic, Hall and Bowyer (2003).
    """

    percentage: float = option(
        "-P",
        "New rows in each round, as a percentage of a class. None outgrows the largest.",
        default=100.0,
        min=0,
        max=1e9,
    )

    def voters(self, data: Instances, random: Random) -> Voters:
        hidden, truth = data.hide_class(), one_hot(data.class_codes, data.header.num_classes)
        # The weight of each mistake: a row, and a class that is not its own.
        mistakes = (1 - truth) * (data.class_counts() > 0) * data.weights[:, None]
        voters: Voters = []
        for _ in range(self.num_iterations if mistakes.any() else 0):
            mistakes /= mistakes.sum()
            model = self.member(self._grown(_scaled(data, mistakes.sum(axis=1)), random), random)
            shares = model.distribution(hidden)
            losses = (1 + shares - (shares * truth).sum(axis=1, keepdims=True)) / 2
            loss = max((mistakes * losses).sum(), _LEAST_ERROR)
            if loss >= 0.5:
                break
            voters.append((model, math.log((1 - loss) / loss)))
            mistakes *= (loss / (1 - loss)) ** (1 - losses)
        return voters or [(self.member(data, random), 1.0)]

    def _grown(self, data: Instances, random: Random) -> Instances:
        output, largest = data, data.class_counts().max()
        for rows in _groups(data):
            count = int(min(len(rows) * self.percentage / 100, largest - len(rows)))
            output = output.append(self.made(data, rows, count, random).with_weights(None))
        return output


class SMOTEBagging(_WithSMOTE, name="wekalike.classifiers.SMOTEBagging"):
    """Bagging in which each bag has as many rows of every class as the largest has.

    From bag to bag, 10% to 100% of a smaller class's rows are drawn, and SMOTE makes the rest
    (Wang and Yao, 2009).
    """

    def voters(self, data: Instances, random: Random) -> Voters:
        groups, size = _groups(data), int(data.class_counts().max())

        def build(number: int, own: Random) -> Voters:
            bag = data.take([])
            for rows in groups:
                drawn = size * (number % 10 + 1) // 10 if 1 < len(rows) < size else size
                bag = bag.append(data.take(rows[bootstrap_rows(data.weights[rows], own, drawn)]))
                bag = bag.append(self.made(data, rows, size - drawn, own))
            return [(self.member(bag.with_weights(None), own), 1.0)]

        return self.each_member(build, random)


class SelfPacedEnsemble(_ResampledEnsemble, name="wekalike.classifiers.SelfPacedEnsemble"):
    """Members on balanced undersamples, which hold ever more rows that earlier members find hard.

    A larger class is binned by hardness. At first each bin adds the same total hardness to the
    sample, and in the end the same number of rows (Liu and others, 2020).
    """

    num_bins: int = option("--bins", "Bins of hardness.", default=10, min=1, max=10_000)

    def voters(self, data: Instances, random: Random) -> Voters:
        hidden, groups = data.hide_class(), _groups(data)
        size, errors = min(map(len, groups)), np.zeros(len(data))
        voters: Voters = []
        for number in range(self.num_iterations):
            pace = math.tan(number * math.pi / (2 * self.num_iterations))
            hardness = errors / max(number, 1)
            kept = [rows[self._drawn(hardness[rows], size, pace, random)] for rows in groups]
            model = self.member(data.take(np.sort(np.concatenate(kept))), random)
            errors += 1 - model.distribution(hidden)[np.arange(len(data)), data.class_codes]
            voters.append((model, 1.0))
        return voters

    def _drawn(self, hardness: Floats, size: int, pace: float, random: Random) -> Ints:
        places = (hardness - hardness.min()) / (np.ptp(hardness) or 1)
        bins = np.minimum(places * self.num_bins, self.num_bins - 1).astype(np.intp)
        counts, totals = np.bincount(bins)[bins], np.bincount(bins, hardness)[bins]
        # A row's chance is its bin's weight, 1 / (mean hardness + pace), over the bin's rows.
        # The first of exponential waiting times are a weighted draw without replacement.
        waits = -np.log1p(-random.doubles(len(bins))) * (totals + pace * counts + _LEAST_ERROR)
        return np.argsort(waits, kind="stable")[:size]
