"""ClassificationViaRegression: a regression on the indicator of each class."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.meta.boosting import as_classifier, as_numbers
from wekalike.core import Capabilities, Classifier, Model, nested
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances


class ViaRegressionModel(Model):
    """`inner` is the header that the `models` have learned from."""

    inner: Header
    models: tuple[Model, ...]

    def distribution(self, data: Instances) -> Floats:
        rows = as_numbers(data)
        scores = np.hstack([model.distribution(rows) for model in self.models]).clip(0, 1)
        scores[np.isnan(scores).any(axis=1)] = 0
        return normalised(scores)

    def describe(self, header: Header) -> str:
        return "Classification via Regression\n\n" + "".join(
            f"Classifier for class with index {index}:\n\n{model.describe(self.inner)}\n\n"
            for index, model in enumerate(self.models)
        )


class ClassificationViaRegression(
    Classifier, name="weka.classifiers.meta.ClassificationViaRegression"
):
    """Fit a regression to each class as 0 or 1, and share out the probability by the results.

    See Frank, Wang, Inglis, Holmes and Witten, Using Model Trees for Classification (1998).
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, min_rows=1
    )

    classifier: Classifier = nested(
        "-W", "The regression scheme.", default="weka.classifiers.trees.M5P", style="tail"
    )

    def supports(self) -> Capabilities:
        weights = self.classifier.supports().weights
        return replace(as_classifier(self, self.classifier), weights=weights)

    def build(self, data: Instances) -> ViaRegressionModel:
        rows = as_numbers(data)

        def fit(label: int) -> Model:
            indicator = {data.header.class_column: data.class_codes == label}
            return self.classifier.fit(rows.with_columns(indicator)).model

        models = parallel_map(fit, range(data.header.num_classes))
        return ViaRegressionModel(rows.header.structure(), tuple(models))
