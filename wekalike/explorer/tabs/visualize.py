"""Visualize: the scatter matrix, one plot enlarged, and a classifier's decision boundary."""

from typing import Any

from nicegui import ui

from wekalike.core import Classifier
from wekalike.data import Instances
from wekalike.errors import DataError
from wekalike.explorer.charts.data import boundary_chart, matrix_chart, sample
from wekalike.explorer.findings import GRID, Finding
from wekalike.explorer.statistics import class_labels
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import box, chart, colour_key, hint, panel, select
from wekalike.explorer.widgets.options import beside_results, class_select, scheme_field
from wekalike.explorer.widgets.plot import scatter_plot
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.workspace import Entry, Plan

_MOST_IN_MATRIX, _MOST_ROWS = 8, 1000


def show(view: View) -> None:
    data = view.session.labelled
    view.defaults(picture="Plot matrix", scheme="IBk", columns=[], x="", y="")
    pictures = {"Plot matrix": _matrix, "Scatter plot": _enlarged, "Decision boundary": _boundary}
    with ui.tabs().props("dense no-caps align=left") as tabs:
        for name in pictures:
            ui.tab(name)
    view.bound("picture", tabs)
    tabs.on_value_change(view.part(lambda: pictures[view.settings["picture"]](view, data, tabs)))


def _chosen(view: View, data: Instances, among: list[int]) -> list[int]:
    """The columns on the two axes: as last time, if this data has them."""
    names, spare = data.header.names, (among * 2)[:2]
    places = {names[j]: j for j in among}
    return [places.get(view.settings[side], other) for side, other in zip("xy", spare, strict=True)]


def _matrix(view: View, data: Instances, tabs: ui.tabs) -> None:
    names = data.header.names
    kept = [name for name in view.settings["columns"] if name in names]
    view.settings["columns"] = kept if len(kept) > 1 else list(names[:5])

    def enlarge(event: Any) -> None:
        up, across = divmod(event.series_index, len(columns := view.settings["columns"]))
        view.settings.update(x=columns[across], y=columns[up])
        tabs.value = "Scatter plot"

    def draw() -> None:
        if columns := [names.index(name) for name in view.settings["columns"]]:
            options = matrix_chart(data.take(sample(len(data), _MOST_ROWS)), columns)
            chart(options, "Plot matrix", on_point_click=enlarge)

    with panel(classes="fill"):
        with box("line"):
            choice = view.bound("columns", select("Attributes", names, [], multiple=True))
            choice.props(f"max-values={_MOST_IN_MATRIX}").classes("grow")
            class_select(view)
            sampled = f" They show {_MOST_ROWS:,} random rows." * (len(data) > _MOST_ROWS)
            hint(f"Click a dot to enlarge its plot.{sampled}")
        colour_key(class_labels(data))
        choice.on_value_change(view.part(draw))


def _enlarged(view: View, data: Instances, _: ui.tabs) -> None:
    with panel(classes="fill"):
        x, y = _chosen(view, data, list(range(len(data.attributes))))
        scatter_plot(data, x, y)


def _boundary(view: View, data: Instances, _: ui.tabs) -> None:
    def plan() -> Plan:
        x, y = _chosen(view, data, numeric)
        if x == y:
            raise DataError("Choose two different attributes for X and Y.")
        return view.session.planner().boundary(view.settings["scheme"], x, y)

    numeric, names = (
        [j for j in data.header.inputs if data.attributes[j].type == "numeric"],
        data.header.names,
    )
    if len(numeric) < 2 or not class_labels(data):
        with box("empty"):
            hint("A boundary needs two numeric attributes, and a nominal class of up to 50 labels.")
        return
    view.settings.update(zip("xy", (names[j] for j in _chosen(view, data, numeric)), strict=True))
    view.defaults(pane="Boundary")
    with panel(), box("line top"):
        scheme_field(view, "Classifier", Classifier)
    with beside_results(_Results(view), "Attributes to learn from"):
        for side in "xy":
            view.bound(side, select(side.upper(), [names[j] for j in numeric], None))
        start_and_stop(view, plan)


class _Results(Results):
    empty = "Press Start to see where a classifier draws its lines between two attributes."

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        def boundary() -> None:
            pair = self.session.rows(finding["file"]).with_class("last")
            colour_key(class_labels(pair))
            chart(
                boundary_chart(pair, finding["spans"], finding["grid"], GRID), "Decision boundary"
            )

        return {"Boundary": boundary}
