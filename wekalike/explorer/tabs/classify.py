"""Classify: the four test modes, and what can be done with a result."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from wekalike.core import Classifier
from wekalike.explorer import plans
from wekalike.explorer.findings import Finding
from wekalike.explorer.tabs import predictions
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import (
    FIELD,
    Action,
    box,
    button,
    dialog,
    hint,
    named,
    panel,
    select,
)
from wekalike.explorer.widgets.files import upload_button
from wekalike.explorer.widgets.options import (
    beside_results,
    class_select,
    modes,
    scheme_field,
    supplied_label,
    test_set_button,
)
from wekalike.explorer.widgets.results import Panes, Results, start_and_stop
from wekalike.explorer.workspace import Entry

_SWITCHES = {
    "model": "Output model",
    "split_models": "Output models for training splits",
    "per_class": "Output per-class stats",
    "entropy": "Output entropy evaluation measures",
    "preserve_order": "Preserve order for % Split",
}
_LISTINGS = {
    "": "None",
    "PlainText": "PlainText",
    "PlainText -distribution": "PlainText, with the distribution",
    "CSV": "CSV",
}


def show(view: View) -> None:
    session = view.session
    view.defaults(scheme="ZeroR", mode="folds", folds=10, percent=66, seed=1, test=None, ticked=[])
    view.defaults(**dict.fromkeys(_SWITCHES, False) | {"model": True, "per_class": True})
    view.defaults(predictions="", costs="")
    with panel(), box("line top"):
        scheme_field(view, "Classifier", Classifier)
        upload_button(session, "Load model…", lambda file: session.start(plans.loading(file)))
    with beside_results(_Results(view), "Test options"):
        choices = {"training": "Use training set", "supplied": supplied_label(view)}
        choices |= {"folds": "Cross-validation", "split": "Percentage split"}
        beside: dict[str, Action] = {
            "supplied": partial(test_set_button, view),
            "folds": partial(view.number, "Folds", "folds"),
            "split": partial(view.number, "%", "percent"),
        }
        modes(view, "Test mode", choices, beside)
        with box("line"):
            class_select(view).classes("grow")
            button("More options…", partial(_more_options, view))
        start_and_stop(view, lambda: session.planner().classify(view.settings))


def _more_options(view: View) -> None:
    with dialog("Classifier evaluation options") as window:
        for name, label in _SWITCHES.items():
            view.bound(name, ui.checkbox(label)).props("dense")
        view.bound("predictions", select("Output predictions", _LISTINGS, ""))
        view.number("Random seed for XVal / % Split", "seed").classes(remove="number")
        view.bound("costs", ui.input("Cost matrix", placeholder="[0 1; 5 0]")).props(FIELD)
        hint("It has a row for each true class, and a column for each prediction.")
        with box("line end"):
            button("OK", window.close, main=True)


class _Results(Results):
    empty = "Choose a classifier and press Start. Tick several results to compare them."

    def panes(self, entry: Entry, finding: Finding) -> Panes:
        if "target" not in finding:
            return {}
        panes: Panes = {}
        if len(finding["target"][1]) > 1:
            panes["Curves"] = partial(predictions.curves, self.view, {"Model": finding})
            panes["Threshold"] = partial(predictions.threshold, self.view, finding)
        return panes | {"Errors": partial(predictions.errors, self.view, finding)}

    def actions(self, entry: Entry, finding: Finding) -> dict[str, Action]:
        def retest() -> None:
            workspace, settings = self.session.workspace, self.view.settings
            self.session.start(
                plans.retest(workspace, finding["model"], finding["making"], settings)
            )

        def reapply() -> None:
            self.view.settings["scheme"] = spec
            self.session.announce("data")

        actions: dict[str, Action] = {}
        if finding.get("model"):
            actions["Re-evaluate model on current test set"] = retest
        if spec := plans.scheme_of(entry):
            actions["Re-apply this model's configuration"] = reapply
        return actions

    def mark(self, entry: Entry) -> None:
        def tick(is_ticked: bool) -> None:
            others = [number for number in ticked if number != entry["number"]]
            self.view.settings["ticked"] = others + [entry["number"]] * is_ticked
            self.session.announce("results")

        ticked = self.view.settings["ticked"]
        control = ui.checkbox(value=entry["number"] in ticked, on_change=lambda e: tick(e.value))
        named(control, f"Compare {entry['plan']['title']} of {entry['time']}").props(
            "dense size=sm"
        )
        control.set_enabled(entry["state"] == "done" and bool(entry["plan"]["steps"]))

    def instead(self) -> tuple[object, Callable[[], None]] | None:
        ticked = [
            e
            for e in self.session.entries("classify")
            if e["number"] in self.view.settings["ticked"]
        ]
        if len(ticked) < 2:
            return None
        return [each["number"] for each in ticked], partial(predictions.compare, self.view, ticked)
