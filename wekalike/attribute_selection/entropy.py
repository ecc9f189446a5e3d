"""Evaluators that judge an attribute by what its labels tell about the class."""

from collections import defaultdict
from typing import ClassVar

import numpy as np

from wekalike import limits
from wekalike.attribute_selection import tables
from wekalike.attribute_selection.base import AttributeEvaluator
from wekalike.attribute_selection.coding import Coder
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances
from wekalike.data.folded import first_alike, folded_column


class _TableEvaluator(AttributeEvaluator):
    capabilities = Capabilities(weights=True, unlabelled=True)
    title: ClassVar[str]

    missing_merge: bool = option(
        "-M", "Count a missing value as a label of its own, and do not share it out.", default=True
    )

    def score(self, counts: Floats) -> Floats:
        """The merit of each table in a stack."""
        raise NotImplementedError

    def coder(self, data: Instances) -> Coder:
        return Coder(data)

    def build(self, data: Instances) -> Floats:
        coder, target = self.coder(data), data.header.class_attribute
        # Only the classes that occur have a column. A missing class, -1, goes in the last.
        places = np.append(data.class_counts() > 0, True).cumsum() - 1
        width = int(places[-1]) + 1
        by_height: defaultdict[int, dict[int, Floats]] = defaultdict(dict)
        alike = first_alike(data)
        for j in (j for j in data.header.inputs if alike[j] == j):
            values, weights, classes, _ = folded_column(data, j)
            codes, height = coder.codes(j, values)
            names = f"'{data.header.names[j]}' and '{target.name}'"
            limits.TABLE_CELLS.check(height * width, f"Counting the labels of {names}")
            counts = np.bincount(codes * width + places[classes], weights, height * width)
            by_height[height][j] = counts.reshape(height, width).astype(float)
        merits = np.zeros(len(data.attributes))
        for group in by_height.values():
            merits[list(group)] = self.score(np.array(list(group.values())))
        return merits[alike]

    def describe(self, data: Instances) -> str:
        separate = "" if self.missing_merge else "\tMissing values treated as separate\n"
        return f"\t{self.title}\n{separate}"


class _BinarizingEvaluator(_TableEvaluator):
    flag_order = ("-M", "-B")

    binarize_numeric_attributes: bool = option(
        "-B", "Split numbers into zero and the rest, and do not discretise them.", default=False
    )

    def coder(self, data: Instances) -> Coder:
        return Coder(data, self.binarize_numeric_attributes)

    def spread(self, counts: Floats) -> Floats:
        return tables.spread_by_known_cells(counts) if self.missing_merge else counts

    def describe(self, data: Instances) -> str:
        binarized = "\tNumeric attributes are just binarized\n"
        return super().describe(data) + (binarized if self.binarize_numeric_attributes else "")


class InfoGainAttributeEval(
    _BinarizingEvaluator, name="weka.attributeSelection.InfoGainAttributeEval"
):
    """Judge an attribute by the bits that it tells about the class. Numbers are discretised."""

    title = "Information Gain Ranking Filter"

    def score(self, counts: Floats) -> Floats:
        return tables.information_gain(self.spread(counts))


class ChiSquaredAttributeEval(
    _BinarizingEvaluator, name="weka.attributeSelection.ChiSquaredAttributeEval"
):
    """Judge an attribute by its chi-squared statistic with the class. Numbers are discretised."""

    title = "Chi-squared Ranking Filter"

    def score(self, counts: Floats) -> Floats:
        return tables.chi_squared(self.spread(counts))


class GainRatioAttributeEval(
    _TableEvaluator, name="weka.attributeSelection.GainRatioAttributeEval"
):
    """Judge an attribute by its information gain divided by its own entropy.

    Unlike the plain gain, this does not favour attributes with many labels.
    """

    title = "Gain Ratio feature evaluator"

    def score(self, counts: Floats) -> Floats:
        return tables.gain_ratio(tables.spread_by_margins(counts) if self.missing_merge else counts)


class SymmetricalUncertAttributeEval(
    _TableEvaluator, name="weka.attributeSelection.SymmetricalUncertAttributeEval"
):
    """Judge an attribute by its information gain over the mean of its entropy and the class's."""

    title = "Symmetrical Uncertainty Ranking Filter"

    def score(self, counts: Floats) -> Floats:
        spread = tables.spread_by_margins(counts) if self.missing_merge else counts
        return tables.symmetrical_uncertainty(spread)
