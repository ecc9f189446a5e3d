"""One page about a clusterer's run, to hand in."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from wekalike.clusterers.base import FittedClusterer
from wekalike.clusterers.centres import Centres
from wekalike.clusterers.evaluation import ClusterEvaluation
from wekalike.clusterers.k_means_model import centre_text
from wekalike.data import Floats, Instances, Ints
from wekalike.data.markup import Html, tag
from wekalike.report.figures import colours, inline, new_figure, shortened
from wekalike.report.page import count_cell, facts, page, preformatted, section, table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_POINTS, _MOST_COLUMNS, _MOST_LABELS, _MOST_GROUPS = 2000, 200, 10, 40


def cluster_page(run: Mapping[str, object], fitted: FittedClusterer, data: Instances) -> str:
    """`run` is the run information, and `data` holds the rows to cluster and draw."""
    evaluation, inputs = fitted.evaluate(data), fitted.inputs(data)
    usable = [j for j, a in enumerate(inputs.attributes) if a.type in ("numeric", "nominal")]
    inputs = inputs.select(usable[:_MOST_COLUMNS])
    parts = [section("Run information", facts(run)), section("Clusters", _sizes(evaluation))]
    if usable and evaluation.sizes.any():
        parts.append(section("Picture", *_picture(inputs, evaluation)))
        parts.append(section("The average row of each cluster", _averages(inputs, evaluation)))
    if evaluation.target is not None:
        parts.append(
            section("Classes to clusters", *_classes(evaluation, evaluation.target.labels))
        )
    parts.append(section("Model", preformatted(fitted.describe())))
    return page(f"{fitted.scheme.short_name()} on {shortened(data.header.relation, 60)}", *parts)


def _sizes(evaluation: ClusterEvaluation) -> Html:
    total = max(len(evaluation.clusters), 1)
    rows = [[k, size, f"{size / total:.1%}"] for k, size in enumerate(evaluation.sizes.tolist())]
    if evaluation.target is None:
        return table(["Cluster", "Rows", "Share"], rows)
    labels = ("no class" if label is None else label for label in evaluation.labels)
    named = ([*row, label] for row, label in zip(rows, labels, strict=True))
    return table(["Cluster", "Rows", "Share", "Stands for"], named)


def _averages(inputs: Instances, evaluation: ClusterEvaluation) -> Html:
    clustered = evaluation.clusters >= 0
    centres = Centres(inputs.take(clustered), medians=False).of(evaluation.clusters[clustered])
    rows = (
        [shortened(attribute.name, 60), *(shortened(centre_text(attribute, v)) for v in values)]
        for attribute, values in zip(inputs.attributes, centres.T.tolist(), strict=True)
    )
    return table(["Attribute", *np.flatnonzero(evaluation.sizes)], rows)


def _classes(evaluation: ClusterEvaluation, labels: tuple[str, ...]) -> list[Html]:
    matched = evaluation.matched_classes
    rows = (
        [label, *(count_cell(count, right=matched[k] == c) for k, count in enumerate(counts))]
        for c, (label, counts) in enumerate(zip(labels, evaluation.matrix.tolist(), strict=True))
    )
    return [
        tag(
            "p",
            f"Incorrectly clustered rows: {evaluation.incorrect} ({evaluation.error_rate:.2%}).",
        ),
        table(["Class \u2193  Cluster \u2192", *range(evaluation.num_clusters)], rows),
    ]


def _picture(inputs: Instances, evaluation: ClusterEvaluation) -> list[Html]:
    rows = np.random.default_rng(1).permutation(len(inputs))[:_MOST_POINTS]
    points, titles = _plane(inputs.take(rows))
    names = [f"Cluster {k}" for k in range(evaluation.num_clusters)]
    figures = [_scatter(points, titles, evaluation.clusters[rows], names, "By cluster", True)]
    if evaluation.target is not None and evaluation.classes is not None:
        labels = [shortened(label, 28) for label in evaluation.target.labels]
        figures.append(
            _scatter(points, titles, evaluation.classes[rows], labels, "By class", False)
        )
    note = (
        f"{len(rows)} of {len(inputs)} rows, along the two directions in which they vary most. "
        "Clusters that overlap here may lie apart in other directions."
    )
    images = (inline(figure, "The rows as points") for figure in figures)
    side_by_side = "display: flex; flex-wrap: wrap; align-items: flex-start"
    return [tag("p", note), tag("div", *images, style=side_by_side)]


def _plane(data: Instances) -> tuple[Floats, list[str]]:
    """The first two principal components, with attributes scaled as distances scale them."""
    columns = [np.zeros(len(data))] * 2
    for j, attribute in enumerate(data.attributes):
        values = data.column(j)
        known = values[np.isfinite(values)]
        if attribute.is_nominal:
            common = np.argsort(-np.bincount(known.astype(np.intp)), kind="stable")[:_MOST_LABELS]
            columns += [(values == label) * 0.5**0.5 for label in common]
        elif len(known) and np.ptp(known) > 0:
            columns.append(np.where(np.isfinite(values), values, known.mean()) / np.ptp(known))
    matrix = np.column_stack(columns)
    matrix -= matrix.mean(axis=0)
    variances, directions = np.linalg.eigh(matrix.T @ matrix)
    shares = np.abs(variances[:-3:-1]) / (variances.sum() or 1)
    titles = [f"Component {i + 1} ({share:.0%} of the variance)" for i, share in enumerate(shares)]
    return matrix @ directions[:, :-3:-1], titles


def _scatter(
    points: Floats, titles: list[str], groups: Ints, names: list[str], title: str, numbered: bool
) -> "Figure":
    shown = [group for group in np.unique(groups).tolist() if group >= 0][:_MOST_GROUPS]
    across = max(1, min(5, int(5.4 / (0.55 + 0.07 * max(map(len, names), default=0)))))
    figure = new_figure(5.8, 4.8 + 0.2 * -(-len(shown) // across))
    from matplotlib.patches import Patch

    axes, palette = figure.subplots(), dict(zip(shown, colours(len(shown)), strict=True))
    shades = [palette.get(group, (0.0, 0.0, 0.0)) for group in groups.tolist()]
    axes.scatter(
        points[:, 0], points[:, 1], s=10 if len(points) > 500 else 22, c=shades, alpha=0.7, lw=0
    )
    axes.set(title=title, xlabel=titles[0], ylabel=titles[1])
    for group in shown if numbered else ():
        _number(axes, group, points[groups == group].mean(axis=0))
    keys = [Patch(color=colour) for colour in palette.values()], [names[group] for group in shown]
    figure.legend(*keys, loc="outside lower center", ncols=across, frameon=False, fontsize=8)
    return figure


def _number(axes: "Axes", number: int, place: Floats) -> None:
    box = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": "grey", "alpha": 0.85}
    axes.text(place[0], place[1], str(number), ha="center", va="center", size=9, bbox=box)
