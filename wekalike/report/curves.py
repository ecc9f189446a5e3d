"""Several classifiers' ROC, precision-recall, cost and reliability curves in one picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from wekalike.evaluation.counts import Counts, ratio
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.ranking import cost_curve, known_curve, reliability
from wekalike.report.figures import Colour, colours, new_figure, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

_PANELS = (
    ("ROC", "False positive rate", "Recall"),
    ("Precision-recall", "Recall", "Precision"),
    ("Cost curve", "Probability cost", "Normalised expected cost"),
    ("Reliability", "Predicted probability", "Share that are positive"),
)
_LEGEND_LETTERS = 110  # across the figure; a line's sample and margins take about 8


def draw_roc_and_precision(
    roc: "Axes", precision: "Axes", counts: Counts, colour: Colour
) -> "Line2D":
    """Draw one curve on each panel, and return a line for the legend."""
    # Steps, since precision does not run straight between two thresholds.
    shares = np.append(counts.precision[:-1], counts.precision[-2:-1])
    precision.step(counts.recall, shares, where="post", color=colour)
    return roc.plot(counts.false_positive_rate, counts.recall, color=colour)[0]


def curves_figure(evaluations: Mapping[str, Evaluation], positive: int) -> "Figure":
    """One line for each evaluation, by label. Dotted lines show chance, or perfect calibration."""
    figure = new_figure(10, 8.5)
    roc, precision, cost, calibration = panels = figure.subplots(2, 2).ravel()
    lines = []
    for evaluation, colour in zip(evaluations.values(), colours(len(evaluations)), strict=True):
        curve = known_curve(evaluation, positive)
        counts = curve.counts
        lines.append(draw_roc_and_precision(roc, precision, counts, colour))
        cost.plot(*cost_curve(curve), color=colour)
        calibration.plot(*reliability(evaluation, positive), "o-", color=colour, markersize=4)
    prior = float(ratio(counts.tp[0], counts.tp[0] + counts.fp[0]))
    guides = ([0, 1], [0, 1]), ([0, 1], [prior] * 2), ([0, 0.5, 1], [0, 0.5, 0]), ([0, 1], [0, 1])
    for axes, (title, across, up), guide in zip(panels, _PANELS, guides, strict=True):
        axes.plot(*guide, ":", color="grey", zorder=0)
        top = 0.52 if axes is cost else 1.02
        axes.set(title=title, xlabel=across, ylabel=up, xlim=(-0.01, 1.01), ylim=(0, top))
    header = evaluation.header
    label = header.class_attribute.labels[positive]
    figure.suptitle(f"{shortened(header.relation, 48)}: class {shortened(label)}")
    names = [shortened(name) for name in evaluations]
    columns = min(len(names), 4, _LEGEND_LETTERS // (max(map(len, names)) + 8))
    figure.legend(lines, names, loc="outside lower center", ncols=columns)
    return figure
