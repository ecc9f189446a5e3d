"""Preprocess: open data, look at its attributes, filter it, edit it and save it."""

from typing import Any

from nicegui import ui

from wekalike.core import Filter
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.explorer import statistics
from wekalike.explorer.charts.data import histogram_chart
from wekalike.explorer.tabs.editor import edit_data
from wekalike.explorer.tabs.sources import source_buttons
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import (
    FIELD,
    box,
    button,
    chart,
    colour_key,
    dialog,
    explained,
    facts,
    heading,
    hint,
    named,
    panel,
    table,
)
from wekalike.explorer.widgets.files import save_data
from wekalike.explorer.widgets.options import class_select, scheme_field
from wekalike.explorer.widgets.results import progress_line, stop_button

_TILES = 24
_NAME = """
<q-td :props="props">
  <button :aria-label="'Show ' + props.value">{{ props.value }}</button>
</q-td>"""
_TICK = """<q-checkbox dense v-model="props.selected" :aria-label="'Tick ' + props.row.name" />"""


def show(view: View) -> None:
    session = view.session
    view.defaults(scheme="", attribute=0)
    if session.table is None:
        with box("empty"):
            ui.label("Open some data to begin").classes("title")
            hint("ARFF, CSV, or any other format that wekalike or a plugin reads.")
            with box("line"):
                source_buttons(view, main=True)
        return
    with box("line wraps"):
        source_buttons(view)
        box("grow")
        undo = button("Undo", session.undo, "undo").set_enabled(len(session.workspace.tables) > 1)
        undo.props["title"] = f"Take back: {session.table['made_by']}"
        button("Edit…", lambda: edit_data(session), "edit")
        button(
            "Save…", lambda: save_data(session, session.data, session.planner().file), "download"
        )
    with explained():
        _work_on(view, session.data)


def _work_on(view: View, data: Instances) -> None:
    async def apply() -> Any:
        if not view.settings["scheme"].strip():
            raise OptionError("There is no filter yet. Press Choose, or paste one.")
        return await view.session.make(view.session.planner().filter(view.settings["scheme"]))

    def choose(column: int) -> None:
        view.set("attribute", column)
        redraw()

    if view.settings["attribute"] >= len(data.attributes):
        view.settings["attribute"] = 0
    with panel():
        with box("line top"):
            scheme_field(view, "Filter", Filter, data=lambda: data)
            button("Apply", apply, "play_arrow", main=True)
            stop_button(view)
        progress_line(view)
    with box("sides fill"):
        with panel(classes="fill"):
            size = {"Instances": len(data), "Attributes": len(data.attributes)}
            facts(
                {
                    "Relation": data.header.relation,
                    **size,
                    "Sum of weights": f"{data.weights.sum():.10g}",
                }
            )
            _attributes(view, data, choose)
        with panel(classes="fill"):
            redraw = view.part(lambda: _selected(view, data, view.settings["attribute"]))


def _attributes(view: View, data: Instances, choose: Any) -> None:
    def tick(wanted: Any) -> None:
        """Of the rows that the search shows."""
        ticked, text = {row["id"] for row in listed.selected}, search.value.lower()
        listed.selected = [
            r for r in rows if text in r["name"].lower() and wanted(r["id"] in ticked)
        ]

    async def remove() -> Any:
        if not listed.selected:
            raise OptionError("Tick the attributes to remove first.")
        if len(listed.selected) == len(rows):
            raise OptionError("At least one attribute must stay. Untick one.")
        columns = ",".join(str(number) for number in sorted(row["id"] for row in listed.selected))
        return await view.session.make(view.session.planner().filter(f"Remove -R {columns}"))

    def highlight(column: int) -> None:
        listed.props[":table-row-class-fn"] = f"row => row.id == {column + 1} ? 'chosen' : ''"

    def clicked(event: Any) -> None:
        highlight(column := event.args[1]["id"] - 1)
        choose(column)

    rows: list[dict[str, Any]] = [
        {"id": j + 1, "name": a.name, "type": a.type} for j, a in enumerate(data.attributes)
    ]
    heads = {"id": "No.", "name": "Name", "type": "Type"}
    columns = [
        {"name": k, "field": k, "label": label, "align": "left"} for k, label in heads.items()
    ]
    columns[0]["style"] = "width: 50px"
    with box("line"):
        search = ui.input("Find attributes").props(FIELD).classes("grow")
        button("All", lambda: tick(lambda _: True))
        button("None", lambda: tick(lambda _: False))
        button("Invert", lambda: tick(lambda ticked: not ticked))
        button("Remove", remove, "delete")
    listed = ui.table(rows=rows, columns=columns, selection="multiple").classes("attributes fill")
    named(listed, "Attributes").props("dense flat hide-bottom virtual-scroll")
    listed.props[":filter-method"] = (
        "(rows, text) => rows.filter(r => r.name.toLowerCase().includes(text.toLowerCase()))"
    )
    listed.add_slot("body-cell-name", _NAME)
    listed.add_slot("body-selection", _TICK)
    listed.add_slot("header-selection", "<span />")
    listed.on("rowClick", clicked, [[], ["id"], None])
    search.on_value_change(lambda event: listed.set_filter(event.value))
    highlight(view.settings["attribute"])


def _selected(view: View, data: Instances, column: int) -> None:
    name = data.header.names[column]
    facts({"Selected attribute": name, **statistics.overview(data, column)})
    head, rows = statistics.details(data, column)
    if rows:
        table(head, rows, f"Statistics of {name}").classes("details")
    with box("line"):
        class_select(view, optional=True).classes("grow")
        button("Visualize All", lambda: _all_histograms(view, data), "grid_view")
    _histogram(data, column, small=False)


def _histogram(data: Instances, column: int, small: bool) -> None:
    if found := statistics.histogram(data, column):
        chart(histogram_chart(found, small), f"Histogram of {data.header.names[column]}")
    else:
        hint(f"No histogram: it is text, is empty, or has over {statistics.MOST_LABELS} labels.")


def _all_histograms(view: View, data: Instances) -> None:
    def tiles() -> None:
        for j in range(len(data.attributes))[(pages.value - 1) * _TILES :][:_TILES]:
            with box("stack"):
                heading(data.header.names[j])
                _histogram(data, j, small=True)

    with dialog("All attributes", "whole"):
        with box("line"):
            with box("grow"):
                colour_key(statistics.class_labels(data))
            count = -(-len(data.attributes) // _TILES)
            pages: ui.pagination = ui.pagination(1, count, direction_links=True)
            pages.props("max-pages=8").set_visibility(count > 1)
        pages.on_value_change(view.part(tiles, classes="tiles scrolls fill"))
