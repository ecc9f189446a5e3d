"""What the boosting schemes share: regressions on changing targets, and the heaviest rows."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.trees.decision_stump import DecisionStump, Stumps
from wekalike.core import Capabilities, Classifier, Model
from wekalike.data import Attribute, Floats, Instances
from wekalike.errors import DataError, OptionError
from wekalike.javacompat import ordered_sum, weka_argsort
from wekalike.monitor import checkpoint


def as_numbers(data: Instances, name: str = "") -> Instances:
    """The same cells with a numeric class, which may get another name."""
    target = Attribute(name or data.header.class_attribute.name)
    return data.with_columns({}, {data.header.class_column: target})


def as_classifier(owner: Classifier, regression: Classifier) -> Capabilities:
    """What a scheme handles that turns a nominal class into numbers for its member."""
    member = regression.supports()
    if not member.numeric_class:
        raise OptionError(
            f"{owner.short_name()} needs a scheme that predicts numbers, which "
            f"{regression.short_name()} does not. Try -W REPTree."
        )
    return owner.capabilities.narrowed(replace(member, nominal_class=True, multiclass=True))


class Regressions:
    """Fits one scheme to the same inputs again and again, with other targets and weights."""

    def __init__(self, scheme: Classifier, data: Instances) -> None:
        self.scheme, self.data = scheme, data
        self.stumps: Stumps | None = None

    def rows(self, targets: Floats, weights: Floats) -> Instances:
        return self.data.with_columns({self.data.header.class_column: targets}).with_weights(
            weights
        )

    def fit(self, targets: Floats, weights: Floats) -> Model:
        checkpoint()
        if type(self.scheme) is not DecisionStump:
            return self.scheme.fit(self.rows(targets, weights)).model
        # Most of a stump's work is sorting, which depends on the inputs alone.
        self.stumps = self.stumps or Stumps(self.data)
        return self.stumps.fit(targets, weights)


def known_predictions(model: Model, data: Instances, owner: str) -> Floats:
    values = model.distribution(data)[:, 0]
    if np.isnan(values).any():
        raise DataError(f"{owner}'s classifier leaves a row without a prediction. Change -W.")
    return values


def heaviest(data: Instances, percent: float) -> Instances:
    """The rows that hold a percentage of the weight, heaviest first; equals are never parted."""
    if percent >= 100:
        return data
    order = weka_argsort(data.weights)[::-1]
    weights = data.weights[order]
    enough = weights.cumsum() > ordered_sum(data.weights) * (percent / 100)
    ends = np.append(enough[:-1] & (weights[:-1] != weights[1:]), True)
    return data.take(order[: ends.argmax() + 1])
