"""Learning curves: a measure against the number of rows, from an experiment's results."""

import math
from typing import TYPE_CHECKING

import numpy as np

from wekalike.data import Floats
from wekalike.errors import DataError
from wekalike.experiment import Results
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.layout import Layout
from wekalike.experiment.storing.tabulate import grouped, text_column
from wekalike.experiment.testing.metrics import default_metric, find_metric
from wekalike.report.figures import Colour, colours, new_figure, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PANELS_ACROSS, _MOST_DATASETS = 3, 60


def learning_curves(results: Results, metric: str | None = None) -> "Figure":
    """A panel for each data set, with each scheme's mean and a band of one standard deviation."""
    table, layout = results.table, Layout(results.table)
    found = find_metric(table, metric or default_metric(table))
    codes, texts = text_column(table, columns.TOTAL)
    sizes = np.array([float(text) if text and text.isdecimal() else np.nan for text in texts])[
        codes
    ]
    dataset_of, names = grouped(table, [columns.DATASET])
    if len(names) > _MOST_DATASETS:
        raise DataError(f"One picture holds the curves of at most {_MOST_DATASETS} data sets.")
    across, down = min(_PANELS_ACROSS, len(names)), math.ceil(len(names) / _PANELS_ACROSS)
    figure = new_figure(2 + 4 * across, 0.8 + 3 * down)
    panels = figure.subplots(down, across, squeeze=False).ravel()
    for d, (name,) in enumerate(names):
        for s, colour in enumerate(colours(len(layout.schemes))):
            rows = (dataset_of == d) & (layout.scheme_of == s) & np.isfinite(sizes + found.values)
            _curve(panels[d], sizes[rows], found.values[rows], colour)
        panels[d].set_title(shortened(name or "?"), fontsize=10, loc="left")
        panels[d].spines[["top", "right"]].set_visible(False)
    for spare in panels[len(names) :]:
        spare.set_axis_off()
    figure.legend(panels[0].lines, map(shortened, layout.schemes), loc="outside right upper")
    figure.supxlabel("Rows in the sample, for training and testing", fontsize=10)
    figure.supylabel(shortened(found.name, 40), fontsize=10)
    return figure


def _curve(axes: "Axes", sizes: Floats, values: Floats, colour: Colour) -> None:
    steps, step_of, counts = np.unique(sizes, return_inverse=True, return_counts=True)
    mean = np.bincount(step_of, values, len(steps)) / counts
    squares = np.bincount(step_of, (values - mean[step_of]) ** 2, len(steps))
    spread = np.sqrt(squares / np.maximum(counts - 1, 1))
    axes.plot(steps, mean, "o-" if len(steps) <= 30 else "-", color=colour, markersize=4)
    axes.fill_between(steps, mean - spread, mean + spread, color=colour, alpha=0.15, linewidth=0)
