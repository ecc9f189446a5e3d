"""Filling missing values with the mean or the mode."""

import numpy as np

from wekalike.core import Transform
from wekalike.data import Attribute, Floats, Instances
from wekalike.filters.attribute import _mdl
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.javacompat import ordered_sum


class Fill(Transform):
    """`fills` has a value for each attribute; NaN leaves that attribute alone."""

    fills: Floats

    def apply(self, data: Instances) -> Instances:
        filled, open_ = {}, ~np.isnan(self.fills)
        if isinstance(data.cells, np.ndarray):
            open_ &= np.isnan(data.cells).any(axis=0)
        for j in np.flatnonzero(open_).tolist():
            column = data.column(j)
            if (missing := np.isnan(column)).any():
                filled[j] = np.where(missing, self.fills[j], column)
        return data.with_columns(filled)


class ReplaceMissingValues(
    ClassSparingFilter, name="weka.filters.unsupervised.attribute.ReplaceMissingValues"
):
    """Fill each missing value with the mean, or the commonest label, of the first batch."""

    def build(self, data: Instances) -> tuple[Fill, Instances]:
        fills = np.full(len(data.attributes), np.nan)
        for j in self.open_columns(data.header):
            fills[j] = mean_or_mode(data.attributes[j], data.column(j), data.weights)
        transform = Fill(fills)
        return transform, transform.apply(data)


def mean_or_mode(attribute: Attribute, column: Floats, weights: Floats) -> float:
    """The weighted mean or first mode; 0 with no values, and NaN for other types."""
    if attribute.is_nominal and attribute.labels:
        totals = np.zeros(len(attribute.labels))
        _mdl.weigh_labels(np.asarray(column, dtype=float), np.asarray(weights, dtype=float), totals)
        return float(totals.argmax())
    if not attribute.is_numeric:
        return np.nan
    total = ordered_sum(weights)
    if (missing := np.isnan(column)).any():
        # Weka subtracts the missing rows' weights, and the last bit can steer SMO.
        total = ordered_sum(np.append(total, -weights[missing]))
        column, weights = column[~missing], weights[~missing]
    return float(ordered_sum(column * weights) / total) if total > 0 else 0.0
