"""WeightedInstancesHandlerWrapper: row weights for a classifier that cannot take them."""

from dataclasses import replace

from wekalike.core import Capabilities, Classifier, Fitted, Seeded, WrapperModel, nested, option
from wekalike.data import Header, Instances, bootstrap
from wekalike.javacompat import Random


class WeightsWrapperModel(WrapperModel):
    forced: bool

    def describe(self, header: Header) -> str:
        scheme = self.member.scheme
        return (
            f"WeightedInstancesHandlerWrapper\n{'=' * 31}\n\n"
            f"Force resample with weights: {str(self.forced).lower()}\n"
            f"Base classifier:\n- command-line: {scheme}\n"
            f"- handles instance weights: {str(scheme.supports().weights).lower()}\n\n{self.member}"
        )


class WeightedInstancesHandlerWrapper(
    Seeded, Classifier, name="weka.classifiers.meta.WeightedInstancesHandlerWrapper"
):
    """Resample the rows by their weights, if the classifier cannot use the weights itself."""

    capabilities = Capabilities.everything(no_class=False)

    force_resample_with_weights: bool = option(
        "-force-resample-with-weights", "Resample for any classifier.", default=False
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.rules.ZeroR", style="tail"
    )

    def fit(self, data: Instances) -> Fitted:
        """As in Weka, the fitted scheme shows what its member settled in training."""
        fitted = super().fit(data)
        assert isinstance(fitted.model, WeightsWrapperModel)
        return replace(fitted, scheme=self.replace(classifier=fitted.model.member.scheme))

    def build(self, data: Instances) -> WeightsWrapperModel:
        needed = not self.classifier.supports().weights and (data.weights != 1).any()
        if needed or self.force_resample_with_weights:
            data = bootstrap(data, Random(self.seed))
        return WeightsWrapperModel(self.classifier.fit(data), self.force_resample_with_weights)
