"""The figures that the Preprocess tab gives for one attribute."""

from typing import NamedTuple

import numpy as np

from wekalike.data import Attribute, Floats, Instances, Ints
from wekalike.data.text import plain_text
from wekalike.javacompat import fixed
from wekalike.report.data_plots import bin_numbers

MOST_LABELS = 500
_MOST_BINS, _MOST_COLOURS = 60, 50


class Histogram(NamedTuple):
    """The weight in each bar, with a row for each of `groups`: the classes, or just one."""

    bars: list[str]
    groups: list[str]
    weights: Floats


def overview(data: Instances, column: int) -> dict[str, str]:
    """As in Weka, a unique value is one that only one row has."""
    cells = data.column(column)
    counts = np.unique(cells[~np.isnan(cells)], return_counts=True)[1]

    def share(count: int) -> str:
        return f"{count} ({fixed(100 * count / max(len(data), 1), 0)}%)"

    return {
        "Type": data.attributes[column].type.capitalize(),
        "Missing": share(len(data) - counts.sum()),
        "Distinct": str(len(counts)),
        "Unique": share((counts == 1).sum()),
    }


def details(data: Instances, column: int) -> tuple[list[str], list[list[object]]]:
    """The head and the rows of a table: each label's count, or a number's range and moments."""
    attribute, known = data.attributes[column], ~np.isnan(data.column(column))
    values, weights = data.column(column)[known], data.weights[known]
    if attribute.is_nominal:
        codes, size = values.astype(np.intp), len(attribute.labels)
        counts, sums = np.bincount(codes, None, size), np.bincount(codes, weights, size)
        rows = zip(attribute.labels, counts.tolist(), sums.round(6).tolist(), strict=True)
        return ["No.", "Label", "Count", "Weight"], [[n, *row] for n, row in enumerate(rows, 1)]
    if not attribute.is_numeric or not weights.sum() > 0:
        return [], []
    mean, deviation = _moments(values, weights)
    figures = {"Minimum": values.min(), "Maximum": values.max(), "Mean": mean}
    rows_of_text: list[list[object]] = [
        [name, plain_text(attribute, value) if attribute.type == "date" else fixed(value, 3)]
        for name, value in figures.items()
    ]
    return ["Statistic", "Value"], [*rows_of_text, ["StdDev", fixed(deviation, 3)]]


def _moments(values: Floats, weights: Floats) -> tuple[float, float]:
    with np.errstate(all="ignore"):
        mean = np.average(values, weights=weights)
        return mean, np.sqrt((weights * (values - mean) ** 2).sum() / (weights.sum() - 1))


def histogram(data: Instances, column: int) -> Histogram | None:
    """None for what has no picture: text, too many labels, or no values."""
    attribute, known = data.attributes[column], np.isfinite(data.column(column))
    values, weights = data.column(column)[known], data.weights[known]
    if attribute.is_nominal and 0 < len(attribute.labels) <= MOST_LABELS:
        bars, places = list(attribute.labels), values.astype(np.intp)
    elif attribute.is_numeric and weights.sum() > 0:
        bars, places = _binned(attribute, values, weights)
    else:
        return None
    groups, codes = ["Rows"], np.zeros(len(values), np.intp)
    if labels := class_labels(data):
        groups, codes = [*labels, "no class"], data.class_codes[known] % (len(labels) + 1)
    table = np.bincount(codes * len(bars) + places, weights, len(groups) * len(bars))
    return Histogram(bars, groups, table.astype(float).reshape(len(groups), -1))


def _binned(attribute: Attribute, values: Floats, weights: Floats) -> tuple[list[str], Ints]:
    """The names of the bars, and each value's bar. A few whole numbers get a bar each."""
    count, low, high = _bin_count(values, weights), values.min(), values.max()
    is_date = attribute.type == "date"
    if not is_date and high < low + count and (values % 1 == 0).all():
        places = (values - low).astype(np.intp)
        return [fixed(low + k, 0) for k in range(places.max() + 1)], places
    edges = 2 * np.linspace(low / 2, high / 2, count + 1)
    decimals = int(np.clip(1.5 - np.log10(edges[1] / 2 - edges[0] / 2 or 0.1), 0, 12))
    texts = [plain_text(attribute, edge) if is_date else fixed(edge, decimals) for edge in edges]
    return [f"{texts[k]} to {texts[k + 1]}" for k in range(count)], bin_numbers(values, count)


def _bin_count(values: Floats, weights: Floats) -> int:
    """Scott's rule."""
    with np.errstate(all="ignore"):
        width = 3.49 * _moments(values, weights)[1] * len(values) ** (-1 / 3)
        count = np.ptp(values) / width
    return int(np.clip(round(count), 1, _MOST_BINS)) if np.isfinite(count) else 1


def class_labels(data: Instances) -> tuple[str, ...]:
    """The labels that pictures are coloured by; none unless the class has few enough."""
    header = data.header
    if header.class_index is None or not header.class_attribute.is_nominal:
        return ()
    labels = header.class_attribute.labels
    return labels if len(labels) <= _MOST_COLOURS else ()
