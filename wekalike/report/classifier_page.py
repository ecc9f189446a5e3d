"""One page about a classifier's run, to hand in."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from wekalike.core import Fitted
from wekalike.data import Instances, Ints
from wekalike.data.markup import Html, tag
from wekalike.data.text import plain_text
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.frames import class_figures
from wekalike.evaluation.measure_text import figure_text
from wekalike.javacompat import fixed
from wekalike.report.curves import draw_roc_and_precision
from wekalike.report.drawing import draw_diagram
from wekalike.report.figures import colours, inline, new_figure, shortened
from wekalike.report.page import count_cell, facts, page, preformatted, section, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_NODES, _MOST_ROWS, _MOST_COLUMNS, _MOST_CLASSES, _MOST_POINTS = 400, 200, 60, 100, 2000
_TITLES = {
    "recall": "Recall",
    "fpr": "FP rate",
    "precision": "Precision",
    "f1": "F-measure",
    "mcc": "MCC",
    "auc": "ROC area",
    "prc": "PRC area",
}


def classifier_page(
    run: Mapping[str, object], fitted: Fitted, evaluation: Evaluation, data: Instances
) -> str:
    """`run` is the run information, and `data` holds the rows that `evaluation` refers to."""
    parts = [section("Run information", facts(run)), section("Measures", *_measures(evaluation))]
    if evaluation.is_nominal:
        parts.append(section("Confusion matrix", _confusion(evaluation)))
        parts.append(section("Curves", inline(_curves(evaluation), "ROC and precision-recall")))
    else:
        parts.append(section("Predictions", inline(_scatter(evaluation), "Predicted and actual")))
    parts.append(section("Model", *_picture(fitted), preformatted(fitted.describe())))
    title = "Wrongly classified rows" if evaluation.is_nominal else "Largest errors"
    parts.append(section(title, *_mistakes(evaluation, data)))
    relation = shortened(fitted.header.relation, 60)
    return page(f"{fitted.scheme.short_name()} on {relation}", *parts)


def _measures(evaluation: Evaluation) -> list[Html]:
    summary = preformatted(evaluation.summary())
    if not evaluation.is_nominal:
        return [summary]
    columns = class_figures(evaluation)
    rows = [
        [label, *(figure_text(column[c], 3) for column in columns.values())]
        for c, label in enumerate(evaluation.header.class_attribute.labels)
    ]
    averages = (figure_text(evaluation.weighted_average(column), 3) for column in columns.values())
    return [
        summary,
        table(
            ["Class", *map(_TITLES.get, columns)],
            [*rows, [tag("b", "Weighted average"), *averages]],
        ),
    ]


def _confusion(evaluation: Evaluation) -> Html:
    labels = evaluation.header.class_attribute.labels
    if len(labels) > _MOST_CLASSES:
        return tag(
            "p", f"With more than {_MOST_CLASSES} classes, it is only in the printed report."
        )
    # Many long labels would not fit side by side, so they are numbered instead.
    numbered = sum(map(len, labels)) > 90
    heads = [str(c + 1) for c in range(len(labels))] if numbered else labels

    rows = (
        [
            f"{i + 1}. {labels[i]}" if numbered else labels[i],
            *(count_cell(w, right=i == j) for j, w in enumerate(row)),
        ]
        for i, row in enumerate(evaluation.confusion_matrix)
    )
    matrix = table(["Actual \u2193  Predicted \u2192", *heads], rows)
    return tag("div", matrix, class_="compact" if len(labels) > 15 else "")


def _curves(evaluation: Evaluation) -> "Figure":
    labels = evaluation.header.class_attribute.labels
    weights = evaluation.confusion_matrix.sum(axis=1)
    shown = sorted(c for c in np.argsort(-weights, kind="stable")[:40].tolist() if weights[c] > 0)
    figure = new_figure(10, 4.4 + 0.22 * -(-len(shown) // 3))
    roc, prc = figure.subplots(1, 2)
    roc.plot([0, 1], [0, 1], color="lightgrey", linestyle="--")
    lines = [
        draw_roc_and_precision(roc, prc, evaluation.curve(c).counts, colour)
        for c, colour in zip(shown, colours(len(shown)), strict=True)
    ]
    limits = {"xlim": (-0.02, 1.02), "ylim": (-0.02, 1.02)}
    roc.set(title="ROC", xlabel="False positive rate", ylabel="True positive rate", **limits)
    prc.set(title="Precision and recall", xlabel="Recall", ylabel="Precision", **limits)
    names = [shortened(labels[c]) for c in shown]
    figure.legend(lines, names, loc="outside lower center", ncols=3, frameon=False)
    return figure


def _scatter(evaluation: Evaluation) -> "Figure":
    figure, step = new_figure(5.5, 5), 1 + len(evaluation.actual) // _MOST_POINTS
    axes = figure.subplots()
    axes.scatter(evaluation.actual[::step], evaluation.predicted[::step], s=12, alpha=0.6)
    limits = axes.get_xlim()
    axes.plot(limits, limits, color="lightgrey", linestyle="--", zorder=0)
    name = shortened(evaluation.header.class_attribute.name)
    axes.set(xlabel=f"Actual {name}", ylabel=f"Predicted {name}")
    return figure


def _picture(fitted: Fitted) -> list[Html]:
    diagram = fitted.diagram()
    if diagram is None:
        return []
    if len(diagram.nodes) > _MOST_NODES:
        return [tag("p", f"Its {len(diagram.nodes)} nodes are too many for this page. Use --plot.")]
    figure = draw_diagram(diagram)
    # A wide picture scrolls, since shrinking it would make its text too small.
    style = "scroll" if figure.get_figwidth() > 16 else ""
    return [tag("div", inline(figure, f"The {diagram.shape}"), class_=style)]


def _worst_first(evaluation: Evaluation) -> Ints:
    actual, predicted = evaluation.actual, evaluation.predicted
    wrong = np.flatnonzero(~np.isnan(actual) & (actual != predicted))
    badness = evaluation.distribution.max(1) if evaluation.is_nominal else abs(actual - predicted)
    return wrong[np.argsort(-badness[wrong], kind="stable")]


def _mistakes(evaluation: Evaluation, data: Instances) -> list[Html]:
    wrong, target = _worst_first(evaluation), evaluation.header.class_attribute
    if not len(wrong):
        return [tag("p", "None.")]

    def class_text(value: float) -> str:
        if np.isnan(value):
            return "?"
        return target.labels[int(value)] if target.labels else fixed(value, 3)

    shown, columns = wrong[:_MOST_ROWS], data.header.inputs[:_MOST_COLUMNS]
    inputs = data.take(evaluation.rows[shown]).select(columns)
    rows = []
    for i, cells in zip(shown.tolist(), inputs.values.tolist(), strict=True):
        actual, predicted = evaluation.actual[i], evaluation.predicted[i]
        score = evaluation.distribution[i].max() if evaluation.is_nominal else predicted - actual
        values = (
            shortened(plain_text(a, v), 60) for a, v in zip(inputs.attributes, cells, strict=True)
        )
        rows.append(
            [
                evaluation.rows[i] + 1,
                class_text(actual),
                class_text(predicted),
                figure_text(score, 3),
                *values,
            ]
        )
    order = "the most confident" if evaluation.is_nominal else "the largest"
    head = ["Row", "Actual", "Predicted", "Probability" if evaluation.is_nominal else "Error"]
    return [
        tag("p", f"{len(shown)} of {len(wrong)}, {order} first. Rows count from 1 in the file."),
        table([*head, *inputs.header.names], rows),
    ]
