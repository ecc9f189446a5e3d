"""Pictures of a data set: histograms, scatter plots and a decision boundary."""

from collections.abc import Sequence

import numpy as np

from wekalike.data import Attribute, Bools, Floats, Instances, Ints
from wekalike.explorer.charts.base import (
    FAINT,
    GREY,
    Options,
    axis,
    colour,
    frame,
    legend,
    numbers,
    style_value,
    themed,
)
from wekalike.explorer.statistics import MOST_LABELS, Histogram, class_labels
from wekalike.report.figures import shortened

_AXIS_PARTS = ("axisLabel", "axisTick", "axisLine", "splitLine")
_SHADES = ["#3b7dd8", "#b9b09b", "#e2574c"]


def histogram_chart(histogram: Histogram, small: bool = False) -> Options:
    coloured = len(histogram.groups) > 1
    series = [
        {"type": "bar", "stack": "all", "name": name, "barCategoryGap": "8%", "barMaxWidth": 110}
        | {"data": numbers(np.where(weights > 0, weights, np.nan))}
        | {"color": GREY if coloured and k == len(histogram.groups) - 1 else colour(k)}
        for k, (name, weights) in enumerate(zip(histogram.groups, histogram.weights, strict=True))
        if weights.any()
    ]
    many = len(series) > 8  # Then a tooltip that lists them all would not fit.
    if len(histogram.bars) <= (8 if small else 24):
        series.append(_totals(histogram.weights.sum(axis=0)))
    return frame(
        trigger="item" if many else "axis",
        grid={"left": 8, "right": 12, "top": 20 if small else 44, "bottom": 24},
        tooltip={"axisPointer": {"type": "shadow"}},
        legend=legend(show=coloured and not small),
        xAxis=axis(labels=histogram.bars, axisLabel={"width": 70 if small else 120}),
        yAxis=axis(splitNumber=3 if small else 5, minInterval=1),
        series=series,
    )


def _totals(totals: Floats) -> Options:
    """Weka writes each bar's weight over it."""
    label = {"show": True, "position": "top", "formatter": "{@[1]}", **themed("soft")}
    points = numbers(np.column_stack([np.arange(len(totals)), totals.round(2)]))
    hidden = {
        "symbolSize": 1,
        "color": "transparent",
        "itemStyle": {"opacity": 1},
        "tooltip": {"show": False},
    }
    return {"type": "scatter", "data": points, "label": label, "z": 5, **hidden}


def sample(count: int, most: int) -> Ints:
    """The rows to draw: all, or the same random ones each time."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(1).choice(count, most, replace=False))


def _places(data: Instances, column: int, jitter: float, side: int) -> Floats:
    """Labels are always spread a little, or all of their rows would be one point."""
    values = np.where(np.isfinite(data.column(column)), data.column(column), np.nan)
    noise = np.random.default_rng([column, side]).uniform(-1, 1, len(values))
    if not data.attributes[column].is_numeric:
        return values + noise * (0.12 + 0.33 * jitter)
    known = values[~np.isnan(values)] / 10
    return values + noise * jitter * (np.ptp(known) if len(known) else 0)


def _axis_of(attribute: Attribute, upright: bool) -> Options:
    name, gap = shortened(attribute.name, 40), 40 if upright else 28
    if attribute.is_numeric:
        kind = {"type": "time"} if attribute.type == "date" else {}
        return axis(name, gap=gap, scale=True) | kind
    # A category axis has no places between its labels, so they are the ticks of a numeric one.
    ticks = list(range(min(len(attribute.labels), MOST_LABELS)))
    codes = [[ord(letter) for letter in shortened(attribute.labels[k], 24)] for k in ticks]
    label = {"customValues": ticks, ":formatter": f"k => String.fromCodePoint(...{codes}[k] ?? [])"}
    slant = {"rotate": 45} if not upright and sum(map(len, codes)) > 80 else {}
    made = axis(name, gap=gap, min=-0.5, max=len(attribute.labels) - 0.5, axisLabel=label | slant)
    return made | {"axisTick": {"customValues": ticks}, "splitLine": {"show": False}}


def _shading(data: Instances, dimension: int, **more: object) -> Options:
    """Colours by the class: one for each label, or shades for a number."""
    common = {"dimension": dimension, "textStyle": themed("ink"), "orient": "horizontal"}
    common |= {"top": 0, "left": "center", "outOfRange": {"color": GREY}, **more}
    if labels := class_labels(data):
        pieces = [{"value": k, "color": colour(k)} for k in range(len(labels))]
        return common | {"type": "piecewise", "pieces": pieces, "show": False}
    known = data.class_values[np.isfinite(data.class_values)]
    low, high = (known.min(), known.max()) if len(known) else (0, 1)
    ends = {"min": float(low), "max": float(high), "text": [f"{high:.4g}", f"{low:.4g}"]}
    return common | ends | {"type": "continuous", "inRange": {"color": _SHADES}, "itemWidth": 10}


def scatter_chart(
    data: Instances, rows: Ints, x: int, y: int, jitter: float, wrong: Bools | None = None
) -> Options:
    """A point is (x, y, class, its place in `rows`). Rows that are `wrong` are squares."""
    shown = data.take(rows)
    columns = [_places(shown, x, jitter, 0), _places(shown, y, jitter, 1), shown.class_values]
    points = np.column_stack([*columns, np.arange(len(rows))])
    marked = np.zeros(len(rows), bool) if wrong is None else wrong[rows]
    size = 9 if len(rows) < 500 else 6 if len(rows) < 2000 else 4
    edge = {"opacity": 1, "borderWidth": 1, **themed("ink", "borderColor")}
    looks = {
        False: {"symbolSize": size, "itemStyle": {"opacity": 0.75}},
        True: {"symbolSize": size + 2, "itemStyle": edge, "symbol": "rect", "z": 3},
    }
    return frame(
        12 if class_labels(data) else 40,
        tooltip={"show": False},
        xAxis=_axis_of(data.attributes[x], upright=False),
        yAxis=_axis_of(data.attributes[y], upright=True),
        visualMap=_shading(shown, 2),
        dataZoom=[
            {"type": "inside", side: 0, "filterMode": "none"}
            for side in ("xAxisIndex", "yAxisIndex")
        ],
        series=[
            {
                "type": "scatter",
                "data": numbers(points[marked == is_wrong]),
                "progressive": 0,
                **look,
            }
            for is_wrong, look in looks.items()
        ],
    )


def matrix_chart(data: Instances, columns: Sequence[int]) -> Options:
    """Series `k` has column `k % n` across and column `k // n` up."""
    count, size = len(columns), 93 / len(columns)
    places = [_places(data, j, 0, side) for side in (0, 1) for j in columns]
    points = np.column_stack([*places, data.class_values])
    parts: Options = {"grid": [], "xAxis": [], "yAxis": [], "series": []}
    for k in range(count * count):
        up, across = divmod(k, count)
        box = {"left": f"{5 + across * size}%", "bottom": f"{6 + up * size}%", "show": True}
        box |= {"width": f"{size - 0.8}%", "height": f"{size - 1.2}%", "borderColor": FAINT}
        parts["grid"].append(box | {"outerBoundsMode": "none"})
        for side, place, named in (("xAxis", across, up == 0), ("yAxis", up, across == 0)):
            name = shortened(data.header.names[columns[place]], 90 // count) if named else ""
            hidden = {part: {"show": False} for part in _AXIS_PARTS}
            parts[side].append(axis(name, gap=8, scale=True, gridIndex=k) | hidden)
        parts["series"].append(
            {
                "type": "scatter",
                "xAxisIndex": k,
                "yAxisIndex": k,
                "encode": {"x": across, "y": count + up},
            }
            | {"symbolSize": 5 if len(data) < 300 else 3, "progressive": 0}
        )
    shading = _shading(data, 2 * count, show=False)
    return frame(
        tooltip={"show": False},
        dataset={"source": numbers(points), "sourceHeader": False},
        visualMap=shading,
        **parts,
    )


def boundary_chart(
    pair: Instances, spans: list[list[float]], grid: Floats, shape: tuple[int, int]
) -> Options:
    """Each cell has the colour of its likeliest class, and is paler where that is less sure."""
    labels = pair.header.class_attribute.labels
    across, up = np.indices(shape).reshape(2, -1)
    winners, sureness = grid.argmax(axis=1), grid.max(axis=1)
    cells = [
        {"type": "heatmap", "name": label, "xAxisIndex": 1, "yAxisIndex": 1, "progressive": 0}
        | {"data": numbers(np.column_stack([across, up, winners, sureness])[winners == k])}
        | {"encode": {"x": 0, "y": 1, "tooltip": 3}, "z": 1, "color": colour(k)}
        for k, label in enumerate(labels)
        if (winners == k).any()
    ]
    rows = pair.take(sample(len(pair), 3000))
    edge = {"borderWidth": 0.8, "opacity": 1, **themed("card", "borderColor")}
    dots = {"type": "scatter", "data": numbers(rows.values), "symbolSize": 8, "itemStyle": edge}
    # From the page's own colour, where the classes tie, to nearly half of the class's.
    shades = [
        {"dimension": 3, "min": 1 / len(labels) - 0.15, "max": 1.9, "show": False}
        | {"seriesIndex": n, "inRange": {":color": f"[{style_value('card')}, '{each['color']}']"}}
        for n, each in enumerate(cells)
    ]
    axes: list[list[Options]] = [
        [
            axis(shortened(pair.header.names[j]), gap=28 + 12 * j, min=low, max=high)
            | {"splitLine": {"show": False}},
            {"type": "category", "data": list(range(shape[j])), "show": False},
        ]
        for j, (low, high) in enumerate(spans)
    ]
    for each in axes:
        each[0]["axisLabel"] |= {"showMinLabel": False, "showMaxLabel": False}
    return frame(
        xAxis=axes[0],
        yAxis=axes[1],
        visualMap=[_shading(pair, 2, seriesIndex=len(cells)), *shades],
        series=[*cells, dots | {"silent": True}],
    )
