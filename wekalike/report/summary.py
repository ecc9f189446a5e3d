"""A first look at a data set, for the terminal."""

import numpy as np
from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from wekalike.data import Attribute, Floats, Instances, Ints
from wekalike.data.text import plain_text
from wekalike.report.data_plots import bin_numbers
from wekalike.report.figures import shortened

_BARS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"
_BINS, _MOST_LABELS, _MOST_CLASSES, _MOST_ATTRIBUTES = 10, 6, 50, 500


def data_summary(data: Instances, rows: int, width: int) -> Group:
    """The attributes, the class balance, and the first `rows` rows as far as `width` allows."""
    header = data.header
    size = f"{len(data):,} rows, {len(header.names):,} attributes"
    if not (data.weights == 1).all():
        size += f", total weight {data.weights.sum():g}; figures use the weights"
    parts: list[Text | Table] = [
        Text.assemble((shortened(header.relation, 200), "bold"), f": {size}"),
        _attributes(data),
    ]
    if header.class_index is not None and header.class_attribute.is_nominal:
        parts.append(_balance(data))
    if rows and len(data):
        parts.append(_first_rows(data.take(np.arange(min(rows, len(data)))), width))
    return Group(*parts)


def _table(*heads: str, right: tuple[int, ...] = ()) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, caption_justify="left"
    )
    for place, head in enumerate(heads):
        table.add_column(Text(head), justify="right" if place in right else "left", overflow="fold")
    return table


def _share(count: float, total: float) -> str:
    return f"{count:.10g} ({count / total:.0%})" if count else "0"


def _attributes(data: Instances) -> Table:
    table = _table(
        "#", "Attribute", "Type", "Missing", "Distinct", "Histogram", "Values", right=(0, 3, 4)
    )
    shown = sorted(
        {*range(min(len(data.attributes), _MOST_ATTRIBUTES)), data.header.class_index or 0}
    )
    for j in shown:
        attribute, known = data.attributes[j], ~np.isnan(data.column(j))
        values, weights = data.column(j)[known], data.weights[known]
        name = shortened(attribute.name) + (" (class)" if j == data.header.class_index else "")
        missing, distinct = _share(len(data) - len(values), len(data)), len(np.unique(values))
        cells = (
            j + 1,
            name,
            attribute.type,
            missing,
            distinct,
            *_shape(attribute, values, weights),
        )
        table.add_row(*(Text(str(cell)) for cell in cells))
    if rest := len(data.attributes) - len(shown):
        table.caption = f"... and {rest:,} more attributes"
    return table


def _shape(attribute: Attribute, values: Floats, weights: Floats) -> tuple[str, str]:
    """A small histogram, and the range and mean or the counts of the labels."""
    if attribute.is_nominal:
        counts = np.bincount(values.astype(np.intp), weights, len(attribute.labels))
        pairs = zip(attribute.labels[:_MOST_LABELS], counts, strict=False)
        listed = [f"{shortened(label, 24)}: {count:.10g}" for label, count in pairs]
        more = [f"{len(counts) - len(listed)} more"] if len(counts) > len(listed) else []
        return _bars(counts[:_BINS]), ", ".join(listed + more)
    values, weights = values[np.isfinite(values)], weights[np.isfinite(values)]
    if not attribute.is_numeric or not weights.sum() > 0:
        return "", ""
    bars = _bars(np.bincount(bin_numbers(values, _BINS), weights, _BINS))
    span = f"{plain_text(attribute, values.min())} to {plain_text(attribute, values.max())}"
    if attribute.type == "date":
        return bars, span
    with np.errstate(over="ignore", invalid="ignore"):
        mean = np.average(values, weights=weights)
        squares = (weights * (values - mean) ** 2).sum()
    spread = f", sd {np.sqrt(squares / (weights.sum() - 1)):.5g}" if weights.sum() > 1 else ""
    return bars, f"{span}, mean {mean:.5g}{spread}"


def _bars(counts: Floats | Ints) -> str:
    heights = np.ceil(8 * counts / (counts.max(initial=0) or 1))
    return "".join(_BARS[int(height)] for height in heights.clip(0, 8))


def _balance(data: Instances) -> Table:
    weights, target = data.class_weights(), data.header.class_attribute
    table = _table(f"Class {shortened(target.name)}", "Rows", "", right=(1,))
    for label, weight in zip(target.labels[:_MOST_CLASSES], weights, strict=False):
        bar = _BARS[-1] * int(np.ceil(30 * weight / (weights.max() or 1)))
        table.add_row(Text(shortened(label)), _share(weight, weights.sum()), bar)
    present = weights[weights > 0]
    if len(present) > 1 and (imbalance := present.max() / present.min()) >= 3:
        table.caption = f"Imbalance {imbalance:.1f} to 1. Try: wekalike imbalance"
        table.min_width = len(table.caption)
    return table


def _first_rows(data: Instances, width: int) -> Table:
    """The last column, most often the class, and as many before it as fit."""

    def texts(j: int) -> list[str]:
        cells = (plain_text(data.attributes[j], value) for value in data.column(j).tolist())
        return [shortened(text, 24) for text in (data.header.names[j], *cells)]

    *others, last = range(len(data.attributes))
    columns = [texts(last)]
    for j in others:
        if sum(max(map(len, column)) + 2 for column in [*columns, texts(j)]) > width - 6:
            columns.insert(-1, ["\u2026"] * (len(data) + 1))
            break
        columns.insert(-1, texts(j))
    heads, *rows = zip(*columns, strict=True)
    table = _table(*heads)
    for row in rows:
        table.add_row(*map(Text, row))
    return table
