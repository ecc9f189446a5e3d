"""LogitBoost: additive logistic regression."""

import sys
from dataclasses import replace

import numpy as np

from wekalike.classifiers.distributions import one_hot, softmax
from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.iterative import AdditiveModel, Iterative, Stages
from wekalike.classifiers.meta.boosting import (
    Regressions,
    as_classifier,
    as_numbers,
    heaviest,
    known_predictions,
)
from wekalike.core import Capabilities, Classifier, Model, Seeded, nested, option
from wekalike.data import Bools, Floats, Header, Instances, bootstrap
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.protocols import class_prior
from wekalike.javacompat import Random, fixed, log, ordered_sum

_TARGET = "'pseudo class'"


class LogitBoostModel(AdditiveModel):
    """Each round has a regression for each class, or one for two. `inner` is their header."""

    inner: Header
    start: Floats
    shrinkage: float
    rounds: tuple[tuple[Model, ...], ...]
    start_decimals: int | None = None

    def round_count(self) -> int:
        return len(self.rounds)

    def scores(self, data: Instances, earlier: Floats | None = None, first: int = 0) -> Floats:
        data, classes = as_numbers(data, _TARGET), len(self.start)
        scores = np.tile(self.start, (len(data), 1)) if earlier is None else earlier
        for models in self.rounds[first:]:
            steps = [self.shrinkage * known_predictions(m, data, "LogitBoost") for m in models]
            steps = [steps[0], -steps[0]] if classes == 2 else steps
            centred = np.array(steps) - sum(steps) / classes
            scores = scores + centred.T * (classes - 1) / classes
        return scores

    def from_scores(self, scores: Floats) -> Floats:
        return softmax(scores)

    def describe(self, header: Header) -> str:
        if not self.rounds:
            return "LogitBoost: No model built yet."
        target, text = header.class_attribute, ""
        titles = [
            f"\n\tClass {number} ({target.name}={label})"
            for number, label in enumerate(target.labels, 1)
        ]
        if self.start_decimals is not None:
            starts = (fixed(score, self.start_decimals) for score in self.start)
            text = "Initial Fs: \n" + "".join(map("{}: {}\n".format, titles, starts)) + "\n"
        text += "LogitBoost: Base classifiers and their weights: \n"
        for number, models in enumerate(self.rounds, 1):
            text += f"\nIteration {number}"
            for title, model in zip(titles, models, strict=False):
                text += f"{title}\n\n{model.describe(self.inner)}\n"
            if len(titles) == 2:
                text += (
                    "Two-class case: second classifier predicts additive inverse of first "
                    "classifier and is not explicitly computed.\n\n"
                )
        return f"{text}Number of performed iterations: {len(self.rounds)}\n"


class LogitBoost(Seeded, Iterative, name="weka.classifiers.meta.LogitBoost"):
    """Add up regressions into a score for each class, each a Newton step on the likelihood.

    See Friedman, Hastie and Tibshirani, Additive Logistic Regression (2000).
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, min_rows=1
    )
    flag_order = (
        *("-Q", "-P", "-use-estimated-priors", "-L", "-H", "-Z", "-O", "-E", "-resume", "-S", "-I"),
    )

    use_resampling: bool = option(
        "-Q", "Resample by weight, even for a classifier that takes weights.", default=False
    )
    weight_threshold: int = option(
        "-P",
        "Build on the heaviest rows that hold this percentage of weight.",
        default=100,
        min=0,
        when=lambda scheme: not scheme.use_resampling,
    )
    use_estimated_priors: bool = option(
        "-use-estimated-priors", "Start from the class shares, not from equal odds.", default=False
    )
    likelihood_threshold: float = option(
        "-L", "Stop once the mean log-likelihood moves by less.", default=-sys.float_info.max
    )
    shrinkage: float = option(
        "-H", "The share of each step that is taken.", default=1.0, min=-1e6, max=1e6
    )
    z_max: float = option(
        "-Z", "The limit on the regressions' targets.", default=3.0, min=1e-6, max=1e100, gui="ZMax"
    )
    pool_size: int = option("-O", "Accepted as in Weka; no effect.", default=1)
    num_threads: int = option("-E", "Accepted as in Weka; no effect.", default=1)
    resume: bool = option("-resume", "Accepted as in Weka; no effect.", default=False)
    num_iterations: int = option("-I", "The most rounds.", default=10, min=0, max=1_000_000)
    classifier: Classifier = nested(
        "-W", "The regression scheme.", default="weka.classifiers.trees.DecisionStump", style="tail"
    )

    def validate(self) -> None:
        if self.use_resampling and self.weight_threshold != 100:
            raise OptionError("LogitBoost: -P keeps rows and -Q draws them. Leave one out.")

    def supports(self) -> Capabilities:
        return as_classifier(self, self.classifier)

    def stages(self, data: Instances) -> Stages:
        if not data.header.inputs:
            yield without_inputs(self, data)
            return None
        if not data.weights.any():
            raise DataError("LogitBoost needs some rows whose weight is not 0.")
        model, shares = self._start(data)
        yield model
        regressions = Regressions(self.classifier, as_numbers(data, _TARGET))
        random, hidden, scores = Random(self.seed), data.hide_class(), None
        members = one_hot(data.class_codes, len(model.start)).T > 0
        loss = _mean_loss(shares, data)
        for done in range(self.num_iterations):
            models = tuple(
                self._fit(regressions, *self._working(members[c], shares[:, c], data), random)
                for c in range(1 if len(members) == 2 else len(members))
            )
            model = replace(model, rounds=(*model.rounds, models))
            scores = model.scores(hidden, scores, done)
            shares = softmax(scores)
            before, loss = loss, _mean_loss(shares, data)
            if abs(before - loss) < self.likelihood_threshold:
                return model
            yield model
        return None

    def _start(self, data: Instances) -> tuple[LogitBoostModel, Floats]:
        """The model with no round, and its probabilities for the rows."""
        classes, decimals = data.header.num_classes, None
        prior, start = np.full(classes, 1 / classes), np.zeros(classes)
        if self.use_estimated_priors:
            prior, decimals = class_prior(data), self.num_decimal_places
            start = log(prior) - ordered_sum(log(prior)) / classes
        inner = as_numbers(data, _TARGET).header.structure()
        model = LogitBoostModel(inner, start, self.shrinkage, (), decimals)
        return model, np.tile(prior, (len(data), 1))

    def _working(self, member: Bools, p: Floats, data: Instances) -> tuple[Floats, Floats]:
        """The working response of one class, and its weights."""
        with np.errstate(all="ignore"):
            z = np.clip(np.where(member, 1 / p, -1 / (1 - p)), -self.z_max, self.z_max)
        weights = data.weights * ((member - p) / z)
        total = ordered_sum(weights)
        # With no weight left, every row is already certain of its class.
        return z, weights * (ordered_sum(data.weights) / total) if total > 0 else data.weights

    def _fit(self, regressions: Regressions, z: Floats, weights: Floats, random: Random) -> Model:
        if self.weight_threshold < 100:
            rows = heaviest(regressions.rows(z, weights), self.weight_threshold)
        elif self.use_resampling or not self.classifier.supports().weights:
            rows = bootstrap(regressions.rows(z, weights), random)
        else:
            return regressions.fit(z, weights)
        return self.classifier.fit(rows).model


def _mean_loss(shares: Floats, data: Instances) -> float:
    own = shares[np.arange(len(data)), data.class_codes]
    with np.errstate(invalid="ignore"):
        return float(-ordered_sum(data.weights * log(own)) / ordered_sum(data.weights))
