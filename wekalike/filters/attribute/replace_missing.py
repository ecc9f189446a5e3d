"""Filling missing values with the mean or the mode."""

import math

import numpy as np

from wekalike.core import Transform
from wekalike.data import Attribute, Floats, Instances, SparseCells
from wekalike.filters.attribute import _mdl
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.javacompat import ordered_sum


class Fill(Transform):
    """`fills` has a value for each attribute; NaN leaves that attribute alone."""

    fills: Floats

    def apply(self, data: Instances) -> Instances:
        filled, open_ = {}, ~np.isnan(self.fills)
        if isinstance(cells := data.cells, SparseCells):
            gaps = np.isnan(cells.values) & open_[cells.columns]
            if not gaps.any():
                return data
            values = np.where(gaps, self.fills[cells.columns], cells.values)
            return data.with_values(
                cells.from_entries(cells.rows, cells.columns, values, cells.shape)
            )
        for j in np.flatnonzero(open_ & np.isnan(cells).any(axis=0)).tolist():
            filled[j] = np.where(np.isnan(cells[:, j]), self.fills[j], cells[:, j])
        return data.with_columns(filled)


class ReplaceMissingValues(
    ClassSparingFilter, name="weka.filters.unsupervised.attribute.ReplaceMissingValues"
):
    """Fill each missing value with the mean, or the commonest label, of the first batch."""

    def build(self, data: Instances) -> tuple[Fill, Instances]:
        fills = np.full(len(data.attributes), np.nan)
        columns, quick = list(self.open_columns(data.header)), _quick_fills(data)
        fills[columns] = quick[columns]
        for j in columns:
            if math.isnan(fills[j]):
                fills[j] = mean_or_mode(data.attributes[j], data.column(j), data.weights)
        transform = Fill(fills)
        return transform, transform.apply(data)


def _quick_fills(data: Instances) -> Floats:
    """Those that can be found for all columns at once, and NaN for the others."""
    cells = data.cells
    if isinstance(cells, SparseCells) or not len(data) or (data.weights != 1).any():
        return _sparse_fills(data)
    # A label that most rows have is likely to be that of any one row.
    guesses, fills = cells[len(data) // 2], np.full(len(data.attributes), np.nan)
    for j, (attribute, same) in enumerate(zip(data.attributes, (cells == guesses).T, strict=True)):
        if attribute.is_nominal and 2 * np.count_nonzero(same) > len(data):
            fills[j] = guesses[j]
    return fills


def _sparse_fills(data: Instances) -> Floats:
    """All at once: the means of complete columns, and first labels that most rows have; or NaN."""
    cells, total = data.cells, ordered_sum(data.weights)
    if not isinstance(cells, SparseCells) or total <= 0:
        return np.full(len(data.attributes), np.nan)
    weights = data.weights[cells.rows]
    means = np.bincount(cells.columns, cells.values * weights, cells.width) / total
    mostly_first = np.bincount(cells.columns, weights, cells.width) < 0.49 * total
    numeric, nominal = np.array([(a.is_numeric, a.is_nominal) for a in data.attributes]).T
    return np.select([numeric, nominal & mostly_first], [means, 0.0], np.nan)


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
    with np.errstate(over="ignore", invalid="ignore"):
        return float(ordered_sum(column * weights) / total) if total > 0 else 0.0
