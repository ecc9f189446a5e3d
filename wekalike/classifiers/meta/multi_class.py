"""Many classes for a two-class learner: one against the rest, output codes, or pairs."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from wekalike import limits
from wekalike.classifiers.coupling import coupled
from wekalike.classifiers.distributions import normalised, softmax
from wekalike.classifiers.meta.two_class import Problem
from wekalike.core import (
    Capabilities,
    Classifier,
    Fitted,
    Model,
    Seeded,
    Updateable,
    WrapperModel,
    nested,
    option,
)
from wekalike.core.parallel import parallel_map
from wekalike.data import Bools, Floats, Header, Instances, data_random
from wekalike.errors import OptionError
from wekalike.evaluation.protocols import class_prior
from wekalike.javacompat import Random, log, ordered_sum
from wekalike.javacompat.arithmetic import NEAR

_ONE_EACH, _RANDOM, _EXHAUSTIVE, _PAIRS = "1-against-all", "random", "exhaustive", "1-against-1"
_MOST_TABLES = 101


class UnsplitModel(WrapperModel):
    """With two classes there is nothing to split."""

    title: str

    def describe(self, header: Header) -> str:
        return f"{self.title}\n\nClassifier 1\n{self.member}\n\n"


class SplitModel(Model):
    """A member for each problem, or None if it had no rows. `prior` serves if none scores."""

    title: str
    problems: tuple[Problem, ...]
    members: tuple[Fitted | None, ...]
    prior: Floats

    def scores(self, chances: list[Floats]) -> Floats:
        """Each class's score, from the members' distributions."""
        raise NotImplementedError

    def distribution(self, data: Instances) -> Floats:
        chances = [
            problem.chances(member, data) if member else np.zeros((len(data), 2))
            for problem, member in zip(self.problems, self.members, strict=True)
        ]
        scores = self.scores(chances)
        return np.where(ordered_sum(scores, axis=1)[:, None] > NEAR, normalised(scores), self.prior)

    def describe(self, header: Header) -> str:
        text = f"{self.title}\n\n"
        for number, (problem, member) in enumerate(zip(self.problems, self.members, strict=True)):
            body = (
                f"{problem.title(header)}\n{member}\n"
                if member
                else " Skipped (no training examples)"
            )
            text += f"Classifier {number + 1}{body}\n"
        return text


class OneEachModel(SplitModel):
    def scores(self, chances: list[Floats]) -> Floats:
        return np.column_stack([chance[:, 1] for chance in chances])


class OutputCodeModel(SplitModel):
    log_loss: bool

    def scores(self, chances: list[Floats]) -> Floats:
        totals = np.full((len(chances[0]), len(self.prior)), float(self.log_loss))
        for problem, chance in zip(self.problems, chances, strict=True):
            term = log(NEAR + (1 - 2 * NEAR) * chance) if self.log_loss else chance
            totals += term[:, problem.sides.astype(np.intp)]
        return softmax(totals) if self.log_loss else totals


class PairsModel(SplitModel):
    """`weights` has the training weight of each pair."""

    weights: Floats
    coupling: bool

    def scores(self, chances: list[Floats]) -> Floats:
        classes = len(self.prior)
        if self.coupling:
            return coupled([chance[:, 0] for chance in chances], self.weights.tolist(), classes)
        votes = np.zeros((len(chances[0]), classes))
        pairs = combinations(range(classes), 2)
        for (i, j), weight, chance in zip(pairs, self.weights, chances, strict=True):
            if weight > 0:
                votes[:, i] += chance[:, 0] > chance[:, 1]
                votes[:, j] += ~(chance[:, 0] > chance[:, 1])
        return votes


class MultiClassClassifier(Seeded, Classifier, name="weka.classifiers.meta.MultiClassClassifier"):
    """Split a problem of many classes into problems of two, and combine their answers.

    For the codes see Dietterich and Bakiri, Solving Multiclass Learning Problems via
    Error-Correcting Output Codes (1995).
    """

    capabilities = Capabilities.everything(no_class=False, numeric_class=False, unlabelled=False)
    flag_order = ("-M", "-P", "-L", "-R")

    method: str = option(
        "-M",
        "How to split: each class against the rest, by a code, or into pairs.",
        default=_ONE_EACH,
        choices={"0": _ONE_EACH, "1": _RANDOM, "2": _EXHAUSTIVE, "3": _PAIRS},
    )
    use_pairwise_coupling: bool = option(
        "-P", "With -M 3, couple the pairs' probabilities and do not count votes.", default=False
    )
    log_loss_decoding: bool = option(
        "-L", "With a code, add the logarithms of the probabilities.", default=False
    )
    random_width_factor: float = option(
        "-R", "With -M 1, the problems for each class.", default=2.0, min=0, max=1e9
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.functions.Logistic", style="tail"
    )

    def supports(self) -> Capabilities:
        return replace(super().supports(), multiclass=True)

    def build(self, data: Instances) -> Model:
        title, header = "MultiClassClassifier", data.header
        data = self.classifier.resampled(data, data_random(data, self.seed))
        if header.num_classes <= 2:
            return UnsplitModel(self.classifier.fit(data), title)

        def member(problem: Problem) -> Fitted | None:
            rows = problem.rows(data)
            return self.classifier.fit(rows) if len(rows) or not len(data) else None

        problems = self._problems(data)
        common = title, problems, tuple(parallel_map(member, problems)), class_prior(data)
        if self.method == _PAIRS:
            return PairsModel(*common, _weights(problems, data), self.use_pairwise_coupling)
        if self.method == _ONE_EACH:
            return OneEachModel(*common)
        return OutputCodeModel(*common, self.log_loss_decoding)

    def _problems(self, data: Instances) -> tuple[Problem, ...]:
        header, classes = data.header, data.header.num_classes
        count = {
            _ONE_EACH: classes,
            _RANDOM: max(2, int(classes * self.random_width_factor)),
            _EXHAUSTIVE: 2 ** (classes - 1) - 1,
            _PAIRS: classes * (classes - 1) // 2,
        }[self.method]
        limits.TWO_CLASS_PROBLEMS.check(count, f"The {self.method} split of {classes} classes")
        if self.method == _PAIRS:
            return tuple(Problem.pair(header, *pair) for pair in combinations(range(classes), 2))
        if self.method == _ONE_EACH:
            code = np.eye(classes, dtype=bool)
        elif self.method == _RANDOM:
            code = _random_code(count, classes, data_random(data, self.seed))
        else:
            code = (np.arange(count)[:, None] + count + 1) >> np.arange(classes)[::-1] & 1 > 0
        ranges = (",".join(map(str, np.flatnonzero(word) + 1)) for word in code)
        return tuple(Problem.against_rest(header, indices) for indices in ranges)


def _random_code(words: int, classes: int, random: Random) -> Bools:
    """A table in which, with luck, no word and no class is all on one side."""
    for _ in range(_MOST_TABLES):
        code = random.doubles(words * classes).reshape(words, classes) >= 0.5
        if all((code.any(axis) & ~code.all(axis)).all() for axis in (0, 1)):
            break
    return code


def _weights(problems: tuple[Problem, ...], data: Instances) -> Floats:
    takes_part = (~np.isnan(problem.sides[data.class_codes]) for problem in problems)
    return np.array([ordered_sum(data.weights[rows]) for rows in takes_part])


class MultiClassClassifierUpdateable(
    MultiClassClassifier, Updateable, name="weka.classifiers.meta.MultiClassClassifierUpdateable"
):
    """A MultiClassClassifier that goes on learning, around a classifier that can."""

    classifier: Classifier = nested(
        "-W",
        "The classifier, which must be able to go on learning.",
        default="weka.classifiers.functions.SGD",
        style="tail",
    )

    def validate(self) -> None:
        if not isinstance(self.classifier, Updateable):
            raise OptionError(
                f"{self.short_name()}: {self.classifier.short_name()} cannot go on learning. "
                "Use MultiClassClassifier with it."
            )

    def build(self, data: Instances) -> Model:
        model = super().build(data)
        # Without any vote Weka leaves a row unclassified here, and does not ask ZeroR.
        return replace(model, prior=0 * model.prior) if isinstance(model, PairsModel) else model

    def update(self, model: Model, data: Instances) -> Model:
        if isinstance(model, UnsplitModel):
            return replace(model, member=model.member.updated(data))
        assert isinstance(model, SplitModel)

        def updated(problem: Problem, member: Fitted | None) -> Fitted | None:
            return member.updated(problem.rows(data)) if member else None

        model = replace(model, members=tuple(map(updated, model.problems, model.members)))
        if isinstance(model, PairsModel):
            added = _weights(model.problems, data) * [bool(member) for member in model.members]
            return replace(model, weights=model.weights + added)
        return model
