"""Classifiers that improve a model step by step, so that the number of steps can be tuned."""

from collections import deque
from collections.abc import Iterable, Iterator

from wekalike.core import Classifier, Model
from wekalike.data import Floats, Instances


class Iterative(Classifier):
    """What IterativeClassifierOptimizer can tune."""

    def stages(self, data: Instances) -> Iterator[Model]:
        """The model before the first iteration, and after each. The data is as for `build`."""
        raise NotImplementedError(f"{type(self).__name__} must define stages(data)")

    def build(self, data: Instances) -> Model:
        return last(self.stages(data))


def last(models: Iterable[Model]) -> Model:
    return deque(models, maxlen=1)[0]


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
