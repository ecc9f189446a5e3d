"""AdditiveRegression: each member is fitted to what those before it have left unexplained."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.iterative import AdditiveModel, Iterative, Stages
from wekalike.classifiers.meta.boosting import Regressions, known_predictions
from wekalike.core import Capabilities, Classifier, Model, nested, option
from wekalike.data import Floats, Header, Instances
from wekalike.evaluation.protocols import class_prior
from wekalike.javacompat import java_double, ordered_sum
from wekalike.javacompat.arithmetic import NEAR


class AdditiveRegressionModel(AdditiveModel):
    """`member` is the full name of the scheme that built the `models`."""

    member: str
    start: float
    shrinkage: float
    models: tuple[Model, ...]

    def round_count(self) -> int:
        return len(self.models)

    def scores(self, data: Instances, earlier: Floats | None = None, first: int = 0) -> Floats:
        total = np.full((len(data), 1), self.start) if earlier is None else earlier
        for model in self.models[first:]:
            total = total + _step(model, data, self.shrinkage)[:, None]
        return total

    def describe(self, header: Header) -> str:
        if not header.inputs:
            return (
                "AdditiveRegression\n==================\n\nWarning: Non-trivial model could not "
                f"be built, initial prediction is: {java_double(self.start)}"
            )
        return (
            f"Additive Regression\n\nInitial prediction: {java_double(self.start)}\n\n"
            f"Base classifier {self.member}\n\n{len(self.models)} models generated.\n"
        ) + "".join(
            f"\nModel number {number}\n\n{model.describe(header)}\n"
            for number, model in enumerate(self.models)
        )

    def measures(self) -> dict[str, float]:
        return {"measureNumIterations": float(len(self.models))}


def _step(model: Model, data: Instances, shrinkage: float) -> Floats:
    return known_predictions(model, data, "AdditiveRegression") * shrinkage


class AdditiveRegression(Iterative, name="weka.classifiers.meta.AdditiveRegression"):
    """Start from the mean, and add regressions that are each fitted to the residuals.

    It stops early once the training error no longer falls.
    See Friedman, Stochastic Gradient Boosting (1999).
    """

    capabilities = Capabilities.everything(
        no_class=False, nominal_class=False, unlabelled=False, min_rows=1
    )

    shrinkage: float = option(
        "-S", "The share of each step that is taken.", default=1.0, min=-1e6, max=1e6
    )
    minimize_absolute_error: bool = option(
        "-A", "Start from the median, and stop by the absolute error.", default=False
    )
    resume: bool = option("-resume", "Accepted as in Weka; no effect.", default=False)
    num_iterations: int = option("-I", "The most members.", default=10, min=0, max=1_000_000)
    classifier: Classifier = nested(
        "-W", "The regression scheme.", default="weka.classifiers.trees.DecisionStump", style="tail"
    )

    def stages(self, data: Instances) -> Stages:
        if self.minimize_absolute_error:
            start = np.sort(data.class_values)[max(len(data) // 2 - 1, 0)]
        else:
            start = class_prior(data)[0]
        model = AdditiveRegressionModel(self.classifier.name, float(start), self.shrinkage, ())
        yield model
        regressions, hidden = Regressions(self.classifier, data), data.hide_class()
        residuals = data.class_values - start
        loss = self._loss(residuals, data.weights)
        for _ in range(self.num_iterations if data.header.inputs else 0):
            member = regressions.fit(residuals, data.weights)
            model = replace(model, models=(*model.models, member))
            yield model
            residuals = residuals - _step(member, hidden, self.shrinkage)
            before, loss = loss, self._loss(residuals, data.weights)
            if not before - loss > NEAR:
                break
        return None

    def _loss(self, residuals: Floats, weights: Floats) -> float:
        if self.minimize_absolute_error:
            return float(ordered_sum(weights * np.abs(residuals)))
        with np.errstate(over="ignore"):
            return float(ordered_sum(weights * residuals * residuals))
