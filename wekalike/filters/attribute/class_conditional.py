"""ClassConditionalProbabilities: naive Bayes' estimates as attributes."""

from collections.abc import Sequence
from typing import Protocol, cast

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Classifier, Filter, Model, Transform, option, parse
from wekalike.data import Attribute, Floats, Instances
from wekalike.data.sparse import narrowing_advice
from wekalike.filters.attribute.columns import class_last, splice
from wekalike.javacompat import weka_argsort


class _Estimate(Protocol):
    def likelihoods(self, values: Floats) -> Floats: ...


class _NaiveBayesModel(Protocol):
    """What is used of that model, which lies in a higher layer."""

    estimates: Sequence[_Estimate]


def _check_size(data: Instances, columns: Sequence[int]) -> None:
    cells = len(data) * data.header.num_classes * len(columns)
    advice = narrowing_advice(data.cells)
    limits.CELLS.check(cells, "Making a column for each attribute and class", advice)


class ToLikelihoods(Transform):
    """`model` is naive Bayes on `columns`. With `spread`, new attributes share the old weight."""

    columns: tuple[int, ...]
    model: Model
    spread: bool

    def apply(self, data: Instances) -> Instances:
        labels, blocks = data.header.class_attribute.labels, {}
        _check_size(data, self.columns)
        estimates = cast(_NaiveBayesModel, self.model).estimates
        for j, estimate in zip(self.columns, estimates, strict=True):
            old, values = data.attributes[j], data.column(j)
            block, known = np.full((len(data), len(labels)), np.nan), ~np.isnan(values)
            block[known] = estimate.likelihoods(values[known])
            weight = old.weight / len(labels) if self.spread else old.weight
            blocks[j] = [Attribute(f"pr_{old.name}|{c}", weight=weight) for c in labels], block
        output = class_last(splice(data, blocks))
        return Instances(output.header, output.cells, output.weights, sparse=False)


class ClassConditionalProbabilities(
    Filter, name="weka.filters.supervised.attribute.ClassConditionalProbabilities"
):
    """Replace each value by its probability or density in each class, as naive Bayes has it.

    This shrinks a nominal attribute with very many labels. The class goes last.
    """

    capabilities = Capabilities.everything(no_class=False, numeric_class=False)

    exclude_numeric_attributes: bool = option("-N", "Leave numeric attributes.", default=False)
    exclude_nominal_attributes: bool = option("-C", "Leave nominal attributes.", default=False)
    nominal_conversion_threshold: int = option(
        "-min-values", "Leave nominal attributes that have fewer labels.", default=-1
    )
    spread_attribute_weight: bool = option(
        "-spread-attribute-weight",
        "Divide an attribute's weight among its new columns.",
        default=False,
    )

    def build(self, data: Instances) -> tuple[ToLikelihoods, Instances]:
        columns = tuple(j for j in data.header.inputs if self._converts(data.attributes[j]))
        _check_size(data, columns)
        chosen = _in_weka_order(data.select([*columns, data.header.class_column]).labelled())
        model = parse("NaiveBayes", Classifier).fit(chosen).model
        transform = ToLikelihoods(columns, model, self.spread_attribute_weight)
        return transform, transform.apply(data)

    def _converts(self, attribute: Attribute) -> bool:
        if attribute.is_nominal:
            has_enough = len(attribute.labels) >= self.nominal_conversion_threshold
            return has_enough and not self.exclude_nominal_attributes
        return attribute.type == "numeric" and not self.exclude_numeric_attributes


def _in_weka_order(data: Instances) -> Instances:
    """Weka's naive Bayes sorts by each number before it adds up, which shows in these digits."""
    order = np.arange(len(data))
    for j, attribute in enumerate(data.attributes):
        if attribute.is_numeric:
            order = order[weka_argsort(data.column(j)[order])]
    return data.take(order)
