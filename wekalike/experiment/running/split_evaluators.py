"""Weka's split evaluators: what is measured on one pair of training and test rows."""

import os
import time
from typing import ClassVar

from wekalike.clusterers.base import Clusterer
from wekalike.core import Classifier, Scheme, nested, option
from wekalike.core.outputs import NamedFile
from wekalike.data import Instances
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.costs import CostMatrix
from wekalike.experiment.running.jobs import opening_figures, trained_and_tested
from wekalike.experiment.storing import columns
from wekalike.javacompat import ordered_sum

_ZERO_R = "weka.classifiers.rules.ZeroR"


class SplitEvaluator(Scheme, kind="split evaluator"):
    """Trains and tests a scheme on one split. `columns` are those that it fills."""

    columns: ClassVar[list[str]]

    no_size_determination: bool = option(
        "-no-size", "Accepted as in Weka; the sizes of Java objects are unknown.", default=False
    )

    @property
    def tested(self) -> Scheme:
        return self.members()[0]

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        """Refuse data that does not suit, before any work. Return the other files that it needs."""
        return []

    def figures(self, train: Instances, test: Instances) -> dict[str, float]:
        raise NotImplementedError


class _OfClassifier(SplitEvaluator):
    classifier: Classifier = nested("-W", "The scheme to test.", default=_ZERO_R, style="tail")

    def _check_class(self, data: Instances, path: str, *, nominal: bool) -> None:
        target = data.header.class_attribute
        if target.is_nominal != nominal:
            other = "Regression" if nominal else "Classifier"
            raise DataError(f"The class of {path} is {target.type}. Use {other}SplitEvaluator.")


class ClassifierSplitEvaluator(_OfClassifier, name="weka.experiment.ClassifierSplitEvaluator"):
    """Gives the statistics of a classifier on a nominal class."""

    columns = columns.CLASSIFICATION

    class_for_ir_statistics: int = option(
        "-C",
        "The class, from 1, that the per-class columns describe.",
        default=1,
        min=1,
        gui="classForIRStatistics",
    )
    attribute_id: int = option(
        "-I", "Only 0: rows' identifiers are not listed.", default=0, gui="attributeID"
    )
    pred_target_column: bool = option("-P", "Not supported.", default=False)

    def validate(self) -> None:
        if self.attribute_id or self.pred_target_column:
            raise OptionError(
                f"{self.short_name()} cannot list single rows with -I or -P. "
                "For predictions, run the classifier itself with -s RUN -p 0."
            )

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        self._check_class(data, path, nominal=True)
        if self.class_for_ir_statistics > (count := data.header.num_classes):
            raise OptionError(f"{path} has {count} class labels, so -C runs from 1 to {count}.")
        return []

    def figures(self, train: Instances, test: Instances) -> dict[str, float]:
        return trained_and_tested(self.classifier, train, test, self.class_for_ir_statistics - 1)[1]


class CostSensitiveClassifierSplitEvaluator(
    ClassifierSplitEvaluator, name="weka.experiment.CostSensitiveClassifierSplitEvaluator"
):
    """Gives the cost of a classifier's predictions too. A data set's costs are in RELATION.cost."""

    columns = columns.COST_SENSITIVE

    on_demand_directory: str = option("-D", "The folder of the cost files.", default=".")

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        super().check(data, path)
        self._costs(data).check_fits(data.header)
        return [NamedFile("a cost matrix", self._file(data))]

    def figures(self, train: Instances, test: Instances) -> dict[str, float]:
        result, figures = trained_and_tested(self.classifier, train, test, 0)
        cost = result.with_costs(self._costs(train)).total_cost
        lacked = set(columns.CLASSIFICATION) - set(self.columns)
        kept = {name: value for name, value in figures.items() if name not in lacked}
        return kept | {"Total_cost": cost, "Average_cost": cost / result.total}

    def _file(self, data: Instances) -> str:
        return f"{self.on_demand_directory}{os.sep}{data.header.relation}.cost"

    def _costs(self, data: Instances) -> CostMatrix:
        return CostMatrix.read(self._file(data), data.header.num_classes)


class RegressionSplitEvaluator(_OfClassifier, name="weka.experiment.RegressionSplitEvaluator"):
    """Gives the statistics of a classifier on a numeric class."""

    columns = columns.REGRESSION

    def check(self, data: Instances, path: str) -> list[NamedFile]:
        self._check_class(data, path, nominal=False)
        return []

    def figures(self, train: Instances, test: Instances) -> dict[str, float]:
        return trained_and_tested(self.classifier, train, test, 0)[1]


class DensityBasedClustererSplitEvaluator(
    SplitEvaluator, name="weka.experiment.DensityBasedClustererSplitEvaluator"
):
    """Gives the mean log-likelihood of the test rows under a clusterer. The class is left out."""

    columns = columns.CLUSTERING

    clusterer: Clusterer = nested(
        "-W",
        "The clusterer, which must have a density.",
        default="weka.clusterers.EM",
        style="tail",
    )

    def validate(self) -> None:
        if not self.clusterer.has_density:
            raise OptionError(
                f"{self.clusterer.short_name()} has no density. "
                "Put it in a MakeDensityBasedClusterer."
            )

    def figures(self, train: Instances, test: Instances) -> dict[str, float]:
        start = time.perf_counter()
        fitted = self.clusterer.fit(train)
        trained = time.perf_counter()
        likelihood = float(ordered_sum(fitted.log_density(test))) / len(test)
        return opening_figures(train) | {
            columns.TESTING_SIZE: float(len(test)),
            "Log_likelihood": likelihood,
            "Number_of_clusters": float(fitted.num_clusters),
            "Time_training": trained - start,
            "Time_testing": time.perf_counter() - trained,
        }
