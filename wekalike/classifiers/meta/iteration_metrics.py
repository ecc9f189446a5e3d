"""The figures that IterativeClassifierOptimizer can go by, under Weka's names."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from wekalike.evaluation.counts import ratio
from wekalike.evaluation.evaluation import Evaluation


class Metric(NamedTuple):
    """`figure` gives a number or, if `by_class`, one for each class. `needs` is a kind of class."""

    figure: Callable[[Evaluation], Any]
    needs: Literal["nominal", "numeric", None] = "nominal"
    maximised: bool = False
    by_class: bool = False

    def of(self, evaluation: Evaluation, label: int) -> float:
        """With a negative `label`, a figure by class is averaged by the classes' weights."""
        value = self.figure(evaluation)
        if not self.by_class:
            return float(value)
        return evaluation.weighted_average(value) if label < 0 else float(value[label])


def _by_class(path: str, maximised: bool = True) -> Metric:
    return Metric(attrgetter(path), maximised=maximised, by_class=True)


def _relative_information(e: Evaluation) -> Any:
    score, prior, _ = e.information
    return 100 * ratio(ratio(score, e.classified), prior / e.total)


def _entropy_gain(e: Evaluation) -> float:
    return e.information.prior_entropy - e.information.scheme_entropy


# Weka takes the two scores of Kononenko and Bratko for errors, and minimises them.
METRICS = {
    "Correct": Metric(attrgetter("correct"), maximised=True),
    "Incorrect": Metric(attrgetter("incorrect")),
    "Kappa": Metric(attrgetter("kappa"), maximised=True),
    "Total cost": Metric(attrgetter("total_cost"), None),
    "Average cost": Metric(attrgetter("total_cost"), None),
    "KB relative": Metric(_relative_information),
    "KB information": Metric(attrgetter("information.kb_information")),
    "Correlation": Metric(attrgetter("correlation"), "numeric", maximised=True),
    "Complexity 0": Metric(attrgetter("information.prior_entropy")),
    "Complexity scheme": Metric(attrgetter("information.scheme_entropy")),
    "Complexity improvement": Metric(_entropy_gain, maximised=True),
    "MAE": Metric(attrgetter("mean_absolute_error"), None),
    "RMSE": Metric(attrgetter("root_mean_squared_error"), None),
    "RAE": Metric(attrgetter("relative_absolute_error"), None),
    "RRSE": Metric(attrgetter("root_relative_squared_error"), None),
    "Coverage": Metric(lambda e: e.regions[0], maximised=True),
    "Region size": Metric(lambda e: e.regions[1]),
    "TP rate": _by_class("per_class.recall"),
    "FP rate": _by_class("per_class.false_positive_rate", maximised=False),
    "Precision": _by_class("per_class.precision"),
    "Recall": _by_class("per_class.recall"),
    "F-measure": _by_class("per_class.f_measure"),
    "MCC": _by_class("per_class.mcc"),
    "ROC area": _by_class("roc_areas"),
    "PRC area": _by_class("prc_areas"),
}
