"""The Experimenter: set up, run, stop and resume, then analyse and export."""

import asyncio
from functools import partial
from typing import Any

from nicegui import ui

from wekalike.core import Classifier, parse
from wekalike.experiment import Results as ExperimentResults
from wekalike.experiment.storing import columns
from wekalike.explorer import plans
from wekalike.explorer.findings import Finding
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import (
    Action,
    box,
    button,
    hint,
    icon_button,
    menu,
    panel,
    select,
)
from wekalike.explorer.widgets.files import choose_data, download, upload_button
from wekalike.explorer.widgets.options import scheme_field
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.widgets.schemes import spec_of
from wekalike.explorer.workspace import Entry, line_of
from wekalike.runs import CompareRun, ExperimentResult

_MODES = {
    "folds": "Cross-validation",
    "split": "Percentage split, shuffled",
    "ordered": "Percentage split, in order",
}
_TESTS = {
    "corrected": "Paired T-Tester (corrected)",
    "paired": "Paired T-Tester",
    "bayesian": "Bayesian",
    "friedman": "Friedman",
}
_EXPORTS = {"table": ".txt", "weka": ".txt", "csv": ".csv", "markdown": ".md", "latex": ".tex"}


def show(view: View) -> None:
    session = view.session
    view.defaults(tables=[], schemes=[], scheme="J48", mode="folds", folds=10, percent=66, runs=10)
    view.defaults(pane="Analyse", test="corrected", alpha=0.05, metric=None, baseline=None)
    results = _Results(view)
    with panel(), box("line top"):
        scheme_field(view, "Algorithm", Classifier, data=lambda: None)
        button(
            "Add algorithm",
            lambda: _add(view, "schemes", spec_of(parse(view.settings["scheme"], Classifier))),
            "add",
        )
        upload_button(
            session, "Open results…", lambda file: session.start(plans.saved_results(file))
        )
    with box("sides fill"):
        with box("stack side"):
            with panel():
                _set_up(view)
                start_and_stop(
                    view, lambda: plans.experiment(session.workspace, view.settings), "Run"
                )
            results.show_list()
        results.show_pane()


def _add(view: View, name: str, item: Any) -> None:
    if item not in view.settings[name]:
        view.settings[name] = [*view.settings[name], item]
    view.session.announce("set-up")


def _set_up(view: View) -> None:
    session = view.session

    async def add_file(file: str) -> None:
        _add(view, "tables", await asyncio.to_thread(session.table_for, file))

    with box("line"):
        ui.label("Datasets").classes("heading grow")
        if session.table is not None:
            button("Add current", lambda: _add(view, "tables", session.planner().for_experiment()))
        button("Add new…", lambda: choose_data(session, "Add a data set", add_file))
    view.part(
        partial(_items, view, "tables", "None yet. The last attribute is the class."),
        "set-up",
        classes="items",
    )
    ui.label("Algorithms").classes("heading")
    view.part(
        partial(_items, view, "schemes", "None yet. Choose one above, and add it."),
        "set-up",
        classes="items",
    )
    mode = view.bound("mode", select("Experiment type", _MODES, None))
    with box("line"):
        labels = {"folds": "Folds", "percent": "Train percentage", "runs": "Repetitions"}
        folds, percent, _ = (view.number(v, name).classes("grow") for name, v in labels.items())
    folds.bind_visibility_from(mode, "value", value="folds")
    percent.bind_visibility_from(mode, "value", lambda value: value != "folds")


def _items(view: View, name: str, if_none: str) -> None:
    def remove(item: Any) -> None:
        view.settings[name] = [each for each in view.settings[name] if each is not item]
        view.session.announce("set-up")

    if not view.settings[name]:
        hint(if_none)
    for item in view.settings[name]:
        text = item if isinstance(item, str) else _table_text(item)
        with box("item"):
            ui.label(text).classes("grow").props["title"] = text
            icon_button(f"Remove {text}", "close", partial(remove, item)).props("size=10px")


def _table_text(table: plans.Settings) -> str:
    return f"{table['file']} (class {table['class']})" if "class" in table else str(table["file"])


class _Results(Results):
    empty = "Add data sets and algorithms, then press Run."

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        file = entry["plan"]["notes"]["file"]

        def reproduce() -> None:
            run = self._analysis(file, self._results(file))
            self.reproduce([*finding["lines"], line_of(run)])

        return {"Analyse": partial(self._analyse, file), "Reproduce": reproduce}

    def actions(self, entry: Entry, finding: Finding) -> dict[str, Action]:
        return {
            "Save the results of every fold": partial(
                download, self.session, entry["plan"]["notes"]["file"]
            )
        }

    def _results(self, file: str) -> ExperimentResults:
        return ExperimentResults.load(self.session.workspace.path(file))

    def _analysis(self, file: str, results: ExperimentResults) -> CompareRun:
        """The settings, where these results allow them."""
        settings, metrics = self.view.settings, _metrics(results)
        if settings["metric"] not in metrics:
            settings["metric"] = results.compare().metric
        if settings["baseline"] not in results.schemes:
            settings["baseline"] = results.schemes[0]
        chosen = {name: settings[name] for name in ("baseline", "test", "alpha")}
        return CompareRun(results=[file], metrics=(settings["metric"],), **chosen)

    def _analyse(self, file: str) -> None:
        def result(format: str | None = None) -> ExperimentResult:
            run = self._analysis(file, results).replace(format=format)
            run.check_analysis()
            return ExperimentResult(run, results, None)

        def export(format: str) -> None:
            ui.download.content(result(format).text(), f"comparison{_EXPORTS[format]}")

        def draw() -> None:
            ui.html(result().comparisons[0].to_text("html"), sanitize=False).classes("figures")

        view, results = self.view, self._results(file)
        self._analysis(file, results)
        with box("line"):
            controls = [
                view.bound("metric", select("Comparison field", _metrics(results), None)),
                view.bound("baseline", select("Test base", results.schemes, None)),
                view.bound("test", select("Testing with", _TESTS, None)),
            ]
            for control in controls:
                control.classes("grow even")
            alpha = view.number("Significance", "alpha")
            with button("Export", lambda: None, "download"):
                menu(
                    "Formats",
                    {f"{name} ({end})": partial(export, name) for name, end in _EXPORTS.items()},
                )
        redraw = view.part(draw, classes="fill scrolls")
        for each in (*controls, alpha):
            each.on_value_change(redraw)


def _metrics(results: ExperimentResults) -> list[str]:
    """Weka's columns, then ours."""
    numeric = (each.name for each in results.table.attributes if each.type == "numeric")
    return [
        name
        for name in numeric
        if name not in columns.TEXTS and not name.startswith(("Key_", "Date_"))
    ]
