"""AdaBoostM1: each member is built to mend the errors of those before it."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, repeat
from typing import ClassVar

import numpy as np

from wekalike.classifiers.distributions import softmax
from wekalike.classifiers.fallback import without_inputs, zero_r_for
from wekalike.classifiers.iterative import Iterative, Stages
from wekalike.classifiers.meta.boosting import heaviest
from wekalike.classifiers.trees.decision_stump import DecisionStump, Stumps
from wekalike.core import Capabilities, Classifier, Fitted, Model, Seeded, nested, option
from wekalike.data import Floats, Header, Instances, bootstrap
from wekalike.errors import DataError
from wekalike.javacompat import Random, java_double, ordered_sum, round_to
from wekalike.javacompat.arithmetic import NEAR
from wekalike.monitor import checkpoint

_MOST_DRAWS = 10


class AdaBoostModel(Model):
    models: tuple[Model, ...]
    votes: Floats

    def distribution(self, data: Instances) -> Floats:
        if len(self.models) == 1:
            return self.models[0].distribution(data)
        scores = np.zeros((len(data), data.header.num_classes))
        for model, vote in zip(self.models, self.votes, strict=True):
            # In Weka, a member that leaves a row unclassified votes for the first class.
            scores[np.arange(len(data)), np.nan_to_num(model.predict(data)).astype(np.intp)] += vote
        return softmax(scores)

    def describe(self, header: Header) -> str:
        if len(self.models) == 1:
            text = self.models[0].describe(header)
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{text}\n"
        members = "".join(
            f"{model.describe(header)}\n\nWeight: {java_double(round_to(vote, 2))}\n\n"
            for model, vote in zip(self.models, self.votes, strict=True)
        )
        return (
            f"AdaBoostM1: Base classifiers and their weights: \n\n{members}"
            f"Number of performed Iterations: {len(self.models)}\n"
        )


class AdaBoostM1(Seeded, Iterative, name="weka.classifiers.meta.AdaBoostM1"):
    """Build a classifier again and again, with more weight on the rows that it got wrong.

    Boosting stops early at a member that is perfect, or wrong on half the weight.
    See Freund and Schapire, Experiments with a New Boosting Algorithm (1996).
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, min_rows=1
    )
    flag_order: ClassVar[tuple[str, ...]] = ("-Q", "-P", "-resume", "-S", "-I")

    use_resampling: bool = option(
        "-Q", "Resample by weight, even for a classifier that takes weights.", default=False
    )
    weight_threshold: int = option(
        "-P", "Build on the heaviest rows that hold this percentage of weight.", default=100, min=0
    )
    resume: bool = option("-resume", "Accepted as in Weka; no effect.", default=False)
    num_iterations: int = option("-I", "The most members.", default=10, min=1, max=10**6)
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.DecisionStump", style="tail"
    )

    def stages(self, data: Instances) -> Stages:
        if not data.header.inputs:
            yield without_inputs(self, data)
            return None
        if not data.weights.any():
            raise DataError("AdaBoostM1 needs some rows whose weight is not 0.")
        yield zero_r_for(self, data)
        resamples = self.use_resampling or not self.classifier.supports().weights
        if resamples:
            data = data.with_weights(data.weights / ordered_sum(data.weights))
        random, hidden = Random(self.seed), data.hide_class()
        build = self._builder(data, random, resamples)
        models: list[Model] = []
        votes: list[float] = []
        for fresh in islice(self.restarts(len(data)), self.num_iterations):
            checkpoint()
            for _ in range(_MOST_DRAWS if resamples else 1):
                model = build(data)
                error = _error_rate(model.distribution(hidden), data)
                if error >= NEAR:
                    break
            if not NEAR <= error <= 0.5 - NEAR:
                return None if models else AdaBoostModel((model,), np.zeros(1))
            models.append(model)
            votes.append(math.log((1 - error) / error))
            wrong = model.predict(hidden) != data.class_values
            raised = np.where(wrong, data.weights * ((1 - error) / error), data.weights)
            raised = raised if fresh is None else fresh
            data = data.with_weights(raised * ordered_sum(data.weights) / ordered_sum(raised))
            yield AdaBoostModel(tuple(models), np.array(votes))
        return None

    def restarts(self, rows: int) -> Iterator[Floats | None]:
        """For each round, the weights that follow it, if they are not boosting's own."""
        return repeat(None)

    def _builder(
        self, data: Instances, random: Random, resamples: bool
    ) -> Callable[[Instances], Model]:
        """What builds a member on these rows, given them with a round's weights."""
        if (
            type(self.classifier) is DecisionStump
            and not resamples
            and self.weight_threshold >= 100
        ):
            stumps = Stumps(data)  # They share their sorts.
            return lambda rows: stumps.fit(rows.class_values, rows.weights)
        return lambda rows: (
            self._member(heaviest(rows, self.weight_threshold), random, resamples).model
        )

    def _member(self, data: Instances, random: Random, resamples: bool) -> Fitted:
        if resamples:
            return self.classifier.fit(bootstrap(data, random))
        return self.classifier.reseeded(random).fit(data)


def _error_rate(distribution: Floats, data: Instances) -> float:
    """The share of weight that is predicted wrongly. An unclassified row is not wrong."""
    wrong = (distribution.argmax(axis=1) != data.class_codes) & distribution.any(axis=1)
    return float(ordered_sum(data.weights[wrong]) / ordered_sum(data.weights))
