"""Classifiers that improve a model step by step, so that the number of steps can be tuned."""

from collections.abc import Generator

from wekalike.core import Classifier, Model
from wekalike.data import Floats, Instances
from wekalike.errors import OptionError

Stages = Generator[Model, None, Model | None]


class Iterative(Classifier):
    """What IterativeClassifierOptimizer can tune."""

    def stages(self, data: Instances) -> Stages:
        """Yield the model before the first iteration, and after each. The data is as for `build`.

        An iteration that ends the learning and yet is kept returns its model.
        """
        raise NotImplementedError(f"{type(self).__name__} must define stages(data)")

    def build(self, data: Instances) -> Model:
        return run_stages(self.stages(data))


def iterative(scheme: Classifier) -> Iterative:
    if not isinstance(scheme, Iterative):
        raise OptionError(
            f"{scheme.short_name()} has no iterations to count. Use LogitBoost, AdaBoostM1, "
            "AdditiveRegression or MultilayerPerceptron."
        )
    return scheme


def run_stages(stages: Stages, most: int | None = None) -> Model:
    """The model at the end, or after so many iterations."""
    model, done = next(stages), 0
    try:
        while done != most:
            model, done = next(stages), done + 1
    except StopIteration as end:
        return end.value or model
    return model


class AdditiveModel(Model):
    """A sum of rounds. Scores can so be brought up to date without starting over."""

    def round_count(self) -> int:
        raise NotImplementedError

    def scores(self, data: Instances, earlier: Floats | None = None, first: int = 0) -> Floats:
        """The sum of all rounds, given that of those before `first`."""
        raise NotImplementedError

    def from_scores(self, scores: Floats) -> Floats:
        return scores

    def distribution(self, data: Instances) -> Floats:
        return self.from_scores(self.scores(data))
