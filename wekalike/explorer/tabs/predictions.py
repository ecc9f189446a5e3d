"""Looking into a classifier's predictions: curves, a threshold, the errors, and a comparison."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from nicegui import ui

from wekalike.data import Floats
from wekalike.data.markup import html_table
from wekalike.evaluation.counts import Counts, Curve
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.ranking import known_curve
from wekalike.explorer.charts.figures import CURVES, curve_chart
from wekalike.explorer.findings import Finding, evaluation_of
from wekalike.explorer.plans import scheme_of
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import (
    FIELD,
    box,
    button,
    chart,
    facts,
    heading,
    hint,
    named,
    select,
    table,
)
from wekalike.explorer.widgets.plot import scatter_plot
from wekalike.explorer.workspace import Entry
from wekalike.interop.arrays import with_target
from wekalike.javacompat import fixed


def _for_a_label(view: View, labels: Sequence[str], draw: Callable[[int], None]) -> None:
    def chosen(label: str) -> None:
        view.set("label", label)
        redraw()

    first = view.settings.get("label")
    with box("line"):
        choice = select("Positive class", labels, first if first in labels else labels[0])
        choice.classes("positive").on_value_change(lambda event: chosen(event.value))
    redraw = view.part(lambda: draw(labels.index(choice.value)), classes="stack fill")


def curves(view: View, findings: Mapping[str, Finding]) -> None:
    evaluations = {name: evaluation_of(finding) for name, finding in findings.items()}

    def draw(label: int) -> None:
        found = {name: known_curve(each, label) for name, each in evaluations.items()}
        first = next(iter(found.values()))
        areas = dict(zip(CURVES, (first.roc_area(), first.prc_area()), strict=False))
        with box("sides fill curves"):
            for kind in CURVES:
                with box("stack fill"):
                    area = f", area {areas[kind]:.4f}" if kind in areas and len(found) == 1 else ""
                    heading(kind + area)
                    chart(curve_chart(found, kind), kind, "square")

    _for_a_label(view, next(iter(findings.values()))["target"][1], draw)


def threshold(view: View, finding: Finding) -> None:
    evaluation, labels = evaluation_of(finding), finding["target"][1]
    _for_a_label(view, labels, lambda k: _threshold(view, known_curve(evaluation, k), labels[k]))


def _threshold(view: View, curve: Curve, label: str) -> None:
    def costs() -> Floats:
        return np.asarray(
            (alarm.value or 0) * curve.counts.fp + (miss.value or 0) * curve.counts.fn
        )

    def place() -> int:
        return min(int(np.searchsorted(curve.thresholds, slider.value)), len(curve.thresholds) - 1)

    def figures() -> None:
        at = Counts(*(float(each[place()]) for each in curve.counts))
        rows = [
            ["positive", fixed(at.tp, 2), fixed(at.fn, 2)],
            ["negative", fixed(at.fp, 2), fixed(at.tn, 2)],
        ]
        matrix = html_table(["Actual", "Predicted positive", "Predicted negative"], rows)
        ui.html(matrix, sanitize=False).classes("figures")
        shares = {"Accuracy": (at.tp + at.tn) / (sum(at) or 1), "Precision": at.precision}
        shares |= {"Recall": at.recall, "F-Measure": at.f_measure}
        facts(
            {"Total cost": fixed(costs()[place()], 2)} | {k: fixed(v, 3) for k, v in shares.items()}
        )

    def update() -> None:
        shown.text = f"Threshold {slider.value:.4g}"
        redraw()
        picture.options.update(curve_chart({label: curve}, "ROC curve", place()))
        picture.update()

    with box("sides fill curves"):
        with box("stack fill scrolls roomy"):
            shown = ui.label().classes("heading")
            slider = named(ui.slider(min=0, max=1, step=0.01, value=0.5), "Threshold")
            with box("line"):
                alarm, miss = (
                    ui.number(f"Cost of a false {kind}", value=1, min=0)
                    .props(FIELD)
                    .classes("grow even")
                    for kind in ("positive", "negative")
                )
            redraw = view.part(figures)
            with box("line"):
                button(
                    "Minimize cost",
                    lambda: slider.set_value(float(curve.thresholds[costs().argmin()])),
                )
            hint("A threshold that is chosen on these rows will do a little worse on new ones.")
        picture = chart(curve_chart({label: curve}, "ROC curve"), "ROC curve")
    for control in (slider, alarm, miss):
        control.on_value_change(update)
    update()


def errors(view: View, finding: Finding) -> None:
    """As in Weka, the prediction against the truth at first."""
    evaluation = evaluation_of(finding)
    rows, target = (
        view.session.rows(finding["file"]).take(evaluation.rows),
        evaluation.header.class_attribute,
    )
    inputs = rows.select([j for j, name in enumerate(rows.header.names) if name != target.name])
    data = with_target(
        inputs, replace(target, name=f"predicted {target.name}"), evaluation.predicted
    )
    data, last = with_target(data, target, evaluation.actual), len(data.attributes)
    wrong = (evaluation.predicted != evaluation.actual) & ~np.isnan(evaluation.actual)
    scatter_plot(data, last, last - 1, wrong if evaluation.is_nominal else None, evaluation.rows)


def compare(view: View, entries: Sequence[Entry]) -> None:
    findings = {
        f"{n}. {e['plan']['title']}": view.session.finding(e["number"])
        for n, e in enumerate(entries, 1)
    }
    figures = [_figures(evaluation_of(each)) for each in findings.values()]
    names = list(dict.fromkeys(name for each in figures for name in each))
    rows = [
        [f"{n}. {scheme_of(entry) or entry['plan']['title']}"]
        + [
            round(float(own[name]), 4) if np.isfinite(own.get(name, np.nan)) else None
            for name in names
        ]
        for n, (entry, own) in enumerate(zip(entries, figures, strict=True), 1)
    ]
    with box("line bar"):
        heading(f"{len(entries)} results compared")
    tests = {(each["file"], each["mode"], str(each["target"])) for each in findings.values()}
    if len(tests) > 1:
        ui.label("These were not all tested on the same data in the same way.").classes("notice")
    table(["Result", *names], rows, "Comparison").classes("details")
    targets = {tuple(each["target"][1]) for each in findings.values()}
    if len(targets) == 1 and len(targets.pop()) > 1:
        curves(view, findings)


def _figures(e: Evaluation) -> dict[str, float]:
    errors = {"MAE": e.mean_absolute_error, "RMSE": e.root_mean_squared_error}
    if not e.is_nominal:
        return {"Correlation": e.correlation} | errors
    by_class = {
        "F-Measure": e.per_class.f_measure,
        "ROC Area": e.roc_areas,
        "PRC Area": e.prc_areas,
    }
    averages = {name: e.weighted_average(values) for name, values in by_class.items()}
    return {"Correct %": 100 * e.accuracy, "Kappa": e.kappa} | averages | errors
