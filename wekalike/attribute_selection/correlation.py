"""Pearson's correlation between attributes. A nominal one is a 0/1 indicator for each label."""

from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.attribute_selection.base import AttributeEvaluator
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances
from wekalike.filters.attribute.replace_missing import mean_or_mode
from wekalike.javacompat import fixed, ordered_sum


class Indicators(NamedTuple):
    """An attribute as rows of deviations from the mean, and the weight of each of those rows."""

    deviations: Floats
    counts: Floats

    @classmethod
    def of(cls, data: Instances, index: int, missing_label: bool = False) -> "Indicators":
        """A missing value is the mean or the mode, or with `missing_label` one more label."""
        attribute, column = data.attributes[index], data.column(index)
        labels = len(attribute.labels)
        if (missing := np.isnan(column)).any():
            separate = missing_label and attribute.is_nominal
            fill = labels if separate else mean_or_mode(attribute, column, data.weights)
            column, labels = np.where(missing, fill, column), labels + separate
        if not attribute.is_nominal:
            constant = column.min() == column.max()
            mean = column[0] if constant else ordered_sum(column) / len(data)
            return cls((column - mean)[None], np.ones(1))
        limits.CELLS.check(labels * len(data), f"Correlating the labels of '{attribute.name}'")
        present = np.arange(labels)[:, None] == column
        counts = present.sum(axis=1, dtype=float)
        return cls(present - counts[:, None] / len(data), counts)

    def average(self, values: Floats) -> Floats:
        """The weighted mean along the last axis, which has one value for each of our rows."""
        return np.asarray(ordered_sum(values * self.counts, -1) / self.counts.sum())

    def correlations(self, other: "Indicators") -> Floats:
        """Pearson's r between each of our rows and each of theirs; 0 where either is constant."""
        ours, theirs = (ordered_sum(each.deviations**2, 1) for each in (self, other))
        products = np.array([ordered_sum(self.deviations * row, 1) for row in other.deviations]).T
        scale = np.sqrt(np.outer(ours, theirs))
        return np.asarray(np.where(scale > 0, products, 0.0) / np.where(scale > 0, scale, 1.0))


class CorrelationAttributeEval(
    AttributeEvaluator, name="weka.attributeSelection.CorrelationAttributeEval"
):
    """Judge an attribute by its Pearson correlation with the class.

    A nominal attribute or class counts label by label, weighted by frequency. Only the
    correlation of a number with a numeric class keeps its sign.
    """

    capabilities = Capabilities(numeric_class=True, weights=True)

    output_detailed_info: bool = option(
        "-D", "Also print the correlation of each label.", default=False
    )

    def build(self, data: Instances) -> Floats:
        target = Indicators.of(data, data.header.class_column)
        merits = np.zeros(len(data.attributes))
        for j in data.header.inputs:
            ours = Indicators.of(data, j)
            if data.attributes[j].is_numeric and data.header.class_attribute.is_numeric:
                merits[j] = ours.correlations(target).item()
            else:
                merits[j] = ours.average(_by_label(ours, target))
        return merits

    def describe(self, data: Instances) -> str:
        text = "\tCorrelation Ranking Filter"
        if not self.output_detailed_info:
            return text
        text += "\n\tDetailed output for nominal attributes"
        target = Indicators.of(data, data.header.class_column)
        for j in data.header.inputs:
            if (attribute := data.attributes[j]).is_nominal:
                pairs = zip(
                    attribute.labels, _by_label(Indicators.of(data, j), target), strict=True
                )
                text += f"\n\n{attribute.name}"
                text += "".join(f"\n\t{label}: {fixed(r, 6)}" for label, r in pairs)
        return text + "\n"


def _by_label(ours: Indicators, target: Indicators) -> Floats:
    return target.average(np.abs(ours.correlations(target)))
