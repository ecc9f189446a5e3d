"""One scatter plot, with its axes to choose, jitter, and the row under the mouse."""

from typing import Any

import numpy as np
from nicegui import ui

from wekalike.data import Bools, Instances
from wekalike.data.text import plain_text
from wekalike.explorer.charts.data import sample, scatter_chart
from wekalike.explorer.statistics import class_labels
from wekalike.explorer.widgets.basics import (
    box,
    chart,
    colour_key,
    facts,
    heading,
    hint,
    named,
    select,
)

_MOST_POINTS, _MOST_FACTS = 5000, 100


def scatter_plot(
    data: Instances, x: int, y: int, wrong: Bools | None = None, numbers: Any = None
) -> None:
    """`numbers` says where each row stands in its file, if that is not its place here."""
    rows, names = sample(len(data), _MOST_POINTS), dict(enumerate(data.header.names))

    def draw() -> None:
        coloured = data.with_class(shade.value)
        options = scatter_chart(coloured, rows, across.value, up.value, jitter.value, wrong)
        with picture.clear():
            colour_key(class_labels(coloured))
            if gaps := (
                np.isnan(data.column(across.value)) | np.isnan(data.column(up.value))
            ).sum():
                hint(f"Not drawn, as X or Y is missing: {gaps:,} of the rows.")
            drawn = chart(options, f"{names[up.value]} against {names[across.value]}")
            drawn.on("chart:mouseover", show_row, ["value"], throttle=0.05)

    def show_row(event: Any) -> None:
        if not isinstance(point := event.args.get("value"), list):
            return
        row = int(rows[int(point[3])])
        cells = data.take([row]).values[0]
        first = dict.fromkeys([across.value, up.value, shade.value, *range(len(cells))])
        with beside.clear():
            heading(f"Instance {(row if numbers is None else numbers[row]) + 1}")
            facts(
                {
                    names[j]: plain_text(data.attributes[j], cells[j])
                    for j in list(first)[:_MOST_FACTS]
                }
            )

    # Where most rows would hide behind others, there is some jitter from the start.
    spots = len(np.unique(data.take(rows).select([x, y]).values, axis=0)) if x != y else len(rows)
    spread = 0.25 if spots < len(rows) / 4 else 0
    with box("line"):
        across, up, shade = (
            select(label, names, value, on_change=draw).classes("grow even")
            for label, value in (("X", x), ("Y", y), ("Colour", data.header.class_column))
        )
        ui.label("Jitter").classes("soft")
        jitter = named(ui.slider(min=0, max=1, step=0.05, value=spread), "Jitter").classes("jitter")
        jitter.on("change", draw)
    with box("sides fill"):
        picture = box("stack fill")
        with box("row-pane scrolls") as beside:
            hint("Point at a dot to see its row. The wheel zooms.")
            if wrong is not None:
                hint("Squares are errors.")
            if len(rows) < len(data):
                hint(f"These are {len(rows):,} random rows of {len(data):,}.")
    draw()
