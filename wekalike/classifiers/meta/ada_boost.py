"""AdaBoostM1: each member is built to mend the errors of those before it."""

import math
from collections.abc import Iterator
from itertools import islice, repeat

import numpy as np

from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.fallback import without_inputs
from wekalike.core import Capabilities, Classifier, Fitted, Model, Seeded, nested, option
from wekalike.data import Floats, Header, Instances, bootstrap
from wekalike.errors import DataError
from wekalike.javacompat import Random, exp, java_double, ordered_sum, round_to, weka_argsort
from wekalike.javacompat.arithmetic import NEAR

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
        return normalised(exp(scores - scores.max(axis=1, keepdims=True)))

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


class AdaBoostM1(Seeded, Classifier, name="weka.classifiers.meta.AdaBoostM1"):
    """Build a classifier again and again, with more weight on the rows that it got wrong.

    Boosting stops early at a member that is perfect, or wrong on half the weight.
    See Freund and Schapire, Experiments with a New Boosting Algorithm (1996).
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, min_rows=1
    )
    flag_order = ("-Q", "-P", "-resume", "-S", "-I")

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

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data)
        if not data.weights.any():
            raise DataError("AdaBoostM1 needs some rows whose weight is not 0.")
        resamples = self.use_resampling or not self.classifier.supports().weights
        if resamples:
            data = data.with_weights(data.weights / ordered_sum(data.weights))
        random, hidden = Random(self.seed), data.hide_class()
        models: list[Model] = []
        votes: list[float] = []
        for fresh in islice(self.restarts(len(data)), self.num_iterations):
            for _ in range(_MOST_DRAWS if resamples else 1):
                model = self._member(self._heaviest(data), random, resamples).model
                error = _error_rate(model.distribution(hidden), data)
                if error >= NEAR:
                    break
            if not NEAR <= error <= 0.5 - NEAR:
                return AdaBoostModel(tuple(models) or (model,), np.array(votes or [0.0]))
            models.append(model)
            votes.append(math.log((1 - error) / error))
            wrong = model.predict(hidden) != data.class_values
            raised = np.where(wrong, data.weights * ((1 - error) / error), data.weights)
            raised = raised if fresh is None else fresh
            data = data.with_weights(raised * ordered_sum(data.weights) / ordered_sum(raised))
        return AdaBoostModel(tuple(models), np.array(votes))

    def restarts(self, rows: int) -> Iterator[Floats | None]:
        """For each round, the weights that follow it, if they are not boosting's own."""
        return repeat(None)

    def _member(self, data: Instances, random: Random, resamples: bool) -> Fitted:
        if resamples:
            return self.classifier.fit(bootstrap(data, random))
        return self.classifier.reseeded(random).fit(data)

    def _heaviest(self, data: Instances) -> Instances:
        """The rows that -P keeps, heaviest first. Rows of one weight are never parted."""
        if self.weight_threshold >= 100:
            return data
        order = weka_argsort(data.weights)[::-1]
        weights = data.weights[order]
        enough = weights.cumsum() > ordered_sum(data.weights) * (self.weight_threshold / 100)
        ends = np.append(enough[:-1] & (weights[:-1] != weights[1:]), True)
        return data.take(order[: ends.argmax() + 1])


def _error_rate(distribution: Floats, data: Instances) -> float:
    """The share of weight that is predicted wrongly. An unclassified row is not wrong."""
    wrong = (distribution.argmax(axis=1) != data.class_codes) & distribution.any(axis=1)
    return float(ordered_sum(data.weights[wrong]) / ordered_sum(data.weights))
