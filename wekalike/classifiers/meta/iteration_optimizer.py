"""IterativeClassifierOptimizer: choose the number of iterations by cross-validation."""

import math
import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wekalike.classifiers.iterative import AdditiveModel, iterative, run_stages
from wekalike.classifiers.meta.iteration_metrics import METRICS
from wekalike.core import Capabilities, Classifier, Fitted, Seeded, WrapperModel, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, Ints, fold_rows, stratified_order
from wekalike.errors import OptionError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.protocols import class_prior, percentage_rows
from wekalike.javacompat import Random, java_double, ordered_sum


class OptimizedModel(WrapperModel):
    best_value: float
    best_count: int

    def describe(self, header: Header) -> str:
        return (
            f"Best value found: {java_double(self.best_value)}\n"
            f"Best number of iterations found: {self.best_count}\n\n\n\n{self.member.describe()}"
        )

    def measures(self) -> dict[str, float]:
        return {"measureBestNumIts": float(self.best_count), "measureBestVal": self.best_value}


class _Fold:
    """A model in the making, and its test rows."""

    def __init__(
        self, scheme: Classifier, train: Instances, test: Instances, prior: Floats
    ) -> None:
        self.stages, self.hidden = iterative(scheme).stages(scheme.admit(train)), test.hide_class()
        self.model = next(self.stages)
        self.scores: Floats | None = None
        self.scored = 0
        places = np.zeros(len(test), dtype=np.intp)
        self.blank = Evaluation(
            test.header, test.class_values, np.empty(0), test.weights, places, places, prior[None]
        )

    def advance(self) -> bool:
        model = next(self.stages, None)
        self.model = model or self.model
        return model is not None

    def evaluation(self) -> Evaluation:
        model = self.model
        if not isinstance(model, AdditiveModel):
            return replace(self.blank, distribution=model.distribution(self.hidden))
        self.scores = model.scores(self.hidden, self.scores, self.scored)
        self.scored = model.round_count()
        return replace(self.blank, distribution=model.from_scores(self.scores))


class IterativeClassifierOptimizer(
    Seeded, Classifier, name="weka.classifiers.meta.IterativeClassifierOptimizer"
):
    """Cross-validate a boosting scheme or a network after each iteration, and stop at the best.

    The scheme's own number of iterations is the most that is tried, so raise it.
    """

    capabilities = Capabilities.everything(
        no_class=False, weights=False, unlabelled=False, min_rows=2
    )

    use_average: bool = option(
        "-A", "Average the folds' figures, in place of pooling their rows.", default=False
    )
    look_ahead_iterations: int = option(
        "-L", "Give up so many iterations after the best.", default=50, min=0
    )
    pool_size: int = option("-P", "Accepted as in Weka; no effect.", default=1)
    num_threads: int = option("-E", "Accepted as in Weka; no effect.", default=1)
    step_size: int = option("-I", "Test after every so many iterations.", default=1, min=1)
    num_folds: int = option("-F", "The number of folds.", default=10, min=2, max=10_000)
    num_runs: int = option("-R", "Repeat the cross-validation.", default=1, min=1, max=1000)
    split_percentage: float = option(
        "-percentage",
        "Train on this percentage of the rows and test on the rest, once; 0 cross-validates.",
        default=0.0,
        min=0,
        max=100,
    )
    preserve_order_in_percentage_split_evaluation: bool = option(
        "-order", "With -percentage, do not shuffle the rows.", default=False
    )
    evaluation_metric: str = option(
        "-metric", "The figure to go by.", default="RMSE", choices=tuple(METRICS)
    )
    class_value_index: int = option(
        "-class-value-index",
        "The class, from 0, of a figure such as recall; -1 averages over all.",
        default=-1,
        when=lambda scheme: scheme.class_value_index >= 0,
    )
    iterative_classifier: Classifier = nested(
        "-W", "The iterative scheme.", default="weka.classifiers.meta.LogitBoost", style="tail"
    )

    def validate(self) -> None:
        iterative(self.iterative_classifier)

    def to_args(self) -> list[str]:
        """Weka names the scheme first, or after -A."""
        words = super().to_args()
        place, first = words.index("-W"), int(self.use_average)
        return [*words[:first], *words[place : place + 2], *words[first:place], *words[place + 2 :]]

    def build(self, data: Instances) -> OptimizedModel:
        self._check_metric(data.header)
        scheme, prior = iterative(self.iterative_classifier), class_prior(data)
        folds = []
        for rows, test in self._splits(data):
            train = data.take(rows)
            own_prior = class_prior(train) if self.use_average else prior
            folds.append(_Fold(scheme, train, data.take(test), own_prior))
        value, count = self._best(folds)
        model = run_stages(scheme.stages(scheme.admit(data)), count)
        return OptimizedModel(Fitted(scheme, data.header.structure(), model), value, count)

    def _check_metric(self, header: Header) -> None:
        metric, target = METRICS[self.evaluation_metric], header.class_attribute
        if metric.needs and (metric.needs == "nominal") != target.is_nominal:
            raise OptionError(
                f"IterativeClassifierOptimizer: -metric {self.evaluation_metric} needs a "
                f"{metric.needs} class, and '{target.name}' is not. Use -metric RMSE."
            )
        if metric.by_class and self.class_value_index >= header.num_classes:
            raise OptionError(
                "IterativeClassifierOptimizer: -class-value-index counts from 0, "
                f"and '{target.name}' has {header.num_classes} labels."
            )

    def _splits(self, data: Instances) -> Iterator[tuple[Ints, Ints]]:
        """Each run shuffles the rows as the last one left them."""
        if self.split_percentage:
            keep = self.preserve_order_in_percentage_split_evaluation
            yield percentage_rows(data, self.split_percentage, None if keep else self.seed)
            return
        random, order = Random(self.seed), np.arange(len(data))
        folds = min(self.num_folds, len(data))
        classes = data.select([data.header.class_column])
        for _ in range(self.num_runs):
            order = order[stratified_order(classes.take(order), folds, random)]
            yield from (fold_rows(order, folds, fold, random) for fold in range(folds))

    def _best(self, folds: list[_Fold]) -> tuple[float, int]:
        """The best figure, and its number of iterations."""
        maximised = METRICS[self.evaluation_metric].maximised
        # Weka starts a maximum at the least positive number, so 0 never wins.
        best, count, done = math.ulp(0) if maximised else sys.float_info.max, 0, 0
        while True:
            if done % self.step_size == 0:
                value = self._score(folds)
                if value > best if maximised else value < best:
                    best, count = value, done
            if done - count >= self.look_ahead_iterations:
                return best, count
            if not all(parallel_map(_Fold.advance, folds)):
                return best, count
            done += 1

    def _score(self, folds: list[_Fold]) -> float:
        metric, label = METRICS[self.evaluation_metric], self.class_value_index
        evaluations = [fold.evaluation() for fold in folds]
        if not self.use_average:
            return metric.of(Evaluation.pooled(evaluations), label)
        return float(ordered_sum([metric.of(each, label) for each in evaluations]) / len(folds))
