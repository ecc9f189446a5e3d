"""Pictures of results: threshold curves, ranked bars and association rules."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wekalike.data import Floats
from wekalike.evaluation.counts import Curve
from wekalike.evaluation.ranking import cost_curve
from wekalike.explorer.charts.base import (
    GREY,
    Options,
    axis,
    colour,
    frame,
    legend,
    numbers,
    themed,
)
from wekalike.report.figures import shortened

CURVES = {
    "ROC curve": ("False positive rate", "True positive rate"),
    "Precision-recall curve": ("Recall", "Precision"),
    "Cost curve": ("Probability cost", "Normalized expected cost"),
}
_MOST_POINTS, _MOST_BARS = 800, 60


def _points(curve: Curve, kind: str) -> Floats:
    counts = curve.counts
    if kind == "Cost curve":
        return np.column_stack(cost_curve(curve))
    if kind == "ROC curve":
        return np.column_stack([counts.false_positive_rate, counts.recall, curve.thresholds])
    # Where no row is called positive there is no precision, so the line runs flat to the axis.
    precision = np.append(counts.precision[:-1], counts.precision[-2:-1])
    return np.column_stack([counts.recall, np.resize(precision, len(counts.tp)), curve.thresholds])


def curve_chart(curves: Mapping[str, Curve], kind: str, mark: int | None = None) -> Options:
    """`mark` is the place, among the first curve's thresholds, of a dot."""
    names, series = [*CURVES[kind], "Threshold"], []
    for k, (name, curve) in enumerate(curves.items()):
        points = _points(curve, kind)
        kept = np.linspace(0, len(points) - 1, min(len(points), _MOST_POINTS)).astype(int)
        series.append(
            {"type": "line", "name": name, "data": numbers(points[kept][::-1]), "color": colour(k)}
            | {"dimensions": names[: points.shape[1]], "showSymbol": False}
            | {"encode": {"x": 0, "y": 1, "tooltip": list(range(1, points.shape[1]))}}
        )
        if mark is not None and mark < len(points):
            dot = numbers(points[[mark], :2])
            series.append(
                {
                    "type": "scatter",
                    "data": dot,
                    "symbolSize": 14,
                    "color": colour(1),
                    "z": 5,
                    "silent": True,
                    "tooltip": {"show": False},
                }
            )
    if kind == "ROC curve":
        chance = {"color": GREY, "lineStyle": {"type": "dashed", "width": 1}, "showSymbol": False}
        series.append(
            {"type": "line", "data": [[0, 0], [1, 1]], "tooltip": {"show": False}} | chance
        )
    return frame(
        34 if len(curves) > 1 else 12,
        "axis",
        legend=legend(show=len(curves) > 1),
        xAxis=axis(names[0], min=0, max=1),
        yAxis=axis(names[1], gap=36, min=0, max=None if kind == "Cost curve" else 1),
        series=series,
    )


def bars_chart(rows: Sequence[Sequence[Any]], measure: str) -> Options:
    """The first rows, from the top: a name and a figure each."""
    rows = rows[:_MOST_BARS]
    labels = {"interval": 0, "hideOverlap": False, "width": 220, **themed("ink")}
    return frame(
        8,
        "axis",
        tooltip={"axisPointer": {"type": "shadow"}},
        xAxis=axis(measure, position="top"),
        yAxis=axis(labels=[row[0] for row in rows], inverse=True, axisLabel=labels),
        series=[
            {"type": "bar", "name": measure, "color": colour(0), "barMaxWidth": 18}
            | {"data": numbers([row[1] for row in rows])}
        ],
    )


def bars_height(count: int) -> str:
    return f"{70 + 24 * min(count, _MOST_BARS)}px"


def rules_chart(head: Sequence[str], rows: Sequence[Sequence[Any]]) -> Options:
    """Support against confidence, shaded by lift."""
    names = ["Support", "Confidence", "Lift"]
    places = [head.index(name) for name in names]
    points = [
        {"name": shortened(f"{row[0]} ⇒ {row[1]}", 140), "value": [row[j] for j in places]}
        for row in rows
    ]
    lifts = [row[places[2]] for row in rows] or [1]
    shading = {"min": min(lifts), "max": max(lifts), "dimension": 2, "textStyle": themed("ink")}
    shading |= {"text": [f"{max(lifts):.2f}", f"Lift {min(lifts):.2f}"], "itemWidth": 10}
    shading |= {"orient": "horizontal", "top": 0, "left": "center", "precision": 2}
    return frame(
        44,
        xAxis=axis(names[0], scale=True),
        yAxis=axis(names[1], gap=48, scale=True),
        visualMap=shading | {"inRange": {"color": [colour(0), colour(1)]}},
        series=[
            {
                "type": "scatter",
                "name": "Rule",
                "data": points,
                "dimensions": names,
                "symbolSize": 13,
            }
            | {"encode": {"x": 0, "y": 1, "tooltip": [0, 1, 2]}}
        ],
    )
