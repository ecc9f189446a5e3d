"""AddClassification: a classifier's predictions as new attributes."""

import os
from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities, Classifier, Filter, Fitted, Transform, nested, option
from wekalike.data import Attribute, Floats, Instances
from wekalike.errors import DataError, OptionError
from wekalike.filters.attribute.columns import splice


class AppendPredictions(Transform):
    fitted: Fitted
    classification: bool
    distribution: bool
    error: bool
    keeps_class: bool

    def apply(self, data: Instances) -> Instances:
        width, target = len(data.attributes), data.header.class_column
        new = self._columns(data)
        block = np.array([values for _, values in new]).reshape(len(new), len(data)).T
        blocks = {width: ([attribute for attribute, _ in new], block)}
        if self.keeps_class:
            return splice(data, blocks)
        result = splice(data, {**blocks, target: ([], np.empty((len(data), 0)))})
        return result.with_class(width - 1 if self.classification else None)

    def _columns(self, data: Instances) -> list[tuple[Attribute, Floats]]:
        target, columns = data.header.class_attribute, []
        if self.classification or self.error:
            predicted = self.fitted.predict(data)
        if self.classification:
            columns.append((replace(target, name="classification"), predicted))
        if self.distribution:
            names = [f"distribution_{label}" for label in target.labels] or ["distribution"]
            columns += zip(map(Attribute, names), self.fitted.distribution(data).T, strict=True)
        if self.error and target.is_nominal:
            wrong = (predicted != data.class_values).astype(float)
            columns.append((Attribute.nominal("error", ("no", "yes")), wrong))
        elif self.error:
            columns.append((Attribute("error"), predicted - data.class_values))
        return columns


class AddClassification(Filter, name="weka.filters.supervised.attribute.AddClassification"):
    """Append the predictions of a classifier, built on the first batch or read from a file."""

    capabilities = Capabilities.everything(no_class=False)

    output_classification: bool = option("-classification", "Add the prediction.", default=False)
    remove_old_class: bool = option("-remove-old-class", "Remove the class.", default=False)
    output_distribution: bool = option(
        "-distribution", "Add the probability of each label.", default=False
    )
    output_error_flag: bool = option(
        "-error", "Add whether the prediction is wrong, or by how much.", default=False
    )
    serialized_classifier_file: str | None = option(
        "-serialized",
        "A model saved with -d, in place of -W.",
        default=None,
        file="read",
        convert=os.path.abspath,
    )
    classifier: Classifier = nested(
        "-W",
        "The classifier, with its options.",
        default="weka.classifiers.rules.ZeroR",
        when=lambda scheme: scheme.serialized_classifier_file is None,
    )

    def validate(self) -> None:
        if self.serialized_classifier_file and self.classifier.short_name() != "ZeroR":
            raise OptionError("AddClassification takes a model by -serialized or -W, not both.")

    def supports(self) -> Capabilities:
        if self.serialized_classifier_file:
            return self.capabilities
        member = self.classifier.supports()
        return replace(self.capabilities.narrowed(member), weights=member.weights)

    def build(self, data: Instances) -> tuple[AppendPredictions, Instances]:
        path = self.serialized_classifier_file
        transform = AppendPredictions(
            _saved_model(path, data) if path else self.classifier.fit(data),
            self.output_classification,
            self.output_distribution,
            self.output_error_flag,
            not self.remove_old_class,
        )
        return transform, transform.apply(data)


def _saved_model(path: str, data: Instances) -> Fitted:
    from wekalike.core.modelfile import load

    fitted = load(path)
    if fault := fitted.header.difference(data.header):
        raise DataError(
            f"The data does not fit the model in {path}: its {fault}. "
            "To match attributes and labels by name, use 'wekalike predict'."
        )
    if fitted.header.class_index != data.header.class_index:
        name = fitted.header.class_attribute.name
        raise DataError(f"The model in {path} predicts '{name}'. Make that the class with -c.")
    return fitted
