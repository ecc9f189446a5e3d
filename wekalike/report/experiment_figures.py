"""Pictures of an experiment: each data set's folds, and the critical-difference diagram."""

import math
from typing import TYPE_CHECKING

import numpy as np

from wekalike.experiment import Comparison, Ranking
from wekalike.experiment.testing.comparison import ranking_cautions
from wekalike.report.figures import new_figure, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_INK = "#1c2430"
_FILLS = {"baseline": "#b8cbe6", "better": "#9fd8a7", "worse": "#f0aaa2"}
_MOST_POINTS = 200
_PANELS_ACROSS = 3


def fold_plots(result: Comparison, datasets: range | None = None) -> "Figure":
    """A box plot of each scheme's folds for each data set, coloured by the test's verdict."""
    chosen = range(len(result.datasets)) if datasets is None else datasets
    across, down = min(_PANELS_ACROSS, len(chosen)), math.ceil(len(chosen) / _PANELS_ACROSS)
    figure = new_figure(1.4 + 3.2 * across, 0.3 + down * (0.6 + 0.26 * len(result.schemes)))
    panels = figure.subplots(down, across, squeeze=False).ravel()
    for place, dataset in enumerate(chosen):
        _fold_plot(panels[place], result, dataset, named=place % across == 0)
    for spare in panels[len(chosen) :]:
        spare.set_axis_off()
    figure.supxlabel(shortened(result.metric, 60), fontsize=10)
    return figure


def _fold_plot(axes: "Axes", result: Comparison, dataset: int, named: bool) -> None:
    for place, column in enumerate(result.scores[dataset].T):
        values = column[~np.isnan(column)]
        if not len(values):
            word = "failed" if result.failed[dataset, place] else "no values"
            axes.text(0.02, place, word, va="center", transform=axes.get_yaxis_transform())
            continue
        low, first, median, third, high = np.percentile(values, [0, 25, 50, 75, 100])
        fill = _FILLS.get(result.verdict(dataset, place), "#dfe3e8")
        axes.barh(place, third - first, 0.64, first, color=fill)
        x, y = [low, high, np.nan, median, median], np.array([0, 0, 0, -0.32, 0.32]) + place
        axes.plot(x, y, color=_INK, linewidth=0.9)
        shown = np.unique(values)[:: 1 + len(values) // _MOST_POINTS]
        axes.plot(shown, np.full(len(shown), place), ".", color=_INK, markersize=3, alpha=0.5)
    count = len(result.schemes)
    axes.use_sticky_edges = False
    labels = list(map(shortened, result.schemes)) if named else []
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(count - 0.4, -0.6)
    axes.locator_params("x", nbins=5)
    axes.tick_params(labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(shortened(result.datasets[dataset]), fontsize=10, loc="left")


def critical_difference(*results: Comparison) -> "Figure":
    """For each comparison, the average ranks. A bar joins schemes that are not shown to differ."""
    rankings = [result.ranking or result.rank() for result in results]
    depths = [_depth(ranking) for ranking in rankings]
    figure = new_figure(9, sum(0.9 + 0.24 * depth for depth in depths))
    panels = figure.subplots(len(results), squeeze=False, height_ratios=depths).ravel()
    for axes, result, ranking in zip(panels, results, rankings, strict=True):
        _rank_axis(axes, ranking)
        _rank_labels(axes, ranking)
        doubt = ", too few to show a difference" if ranking_cautions(ranking) else ""
        title = f"Average rank by {shortened(result.metric, 40)} on {ranking.datasets} data sets"
        axes.set_title(title + doubt, fontsize=10)
    return figure


def _depth(ranking: Ranking) -> float:
    return 0.5 * len(ranking.groups()) + math.ceil(len(ranking.schemes) / 2) + 0.8


def _rank_axis(axes: "Axes", ranking: Ranking) -> None:
    count = len(ranking.schemes)
    axes.set(xlim=(1, count), ylim=(_depth(ranking), 0), yticks=[])
    axes.set_xticks(range(1, count + 1, 1 + count // 25))
    axes.xaxis.tick_top()
    axes.spines[["left", "right", "bottom"]].set_visible(False)
    for level, group in enumerate(ranking.groups(), 1):
        ends = ranking.average_ranks[[group[0], group[-1]]]
        axes.plot(ends, [0.5 * level] * 2, "o-", color=_INK, lw=3.5, ms=3, clip_on=False, zorder=3)


def _rank_labels(axes: "Axes", ranking: Ranking) -> None:
    """The better half is named on the left and the rest on the right, so that no lines cross."""
    count, top = len(ranking.schemes), 0.5 * len(ranking.groups()) + 1
    margin = 0.03 * (count - 1)
    for place, scheme in enumerate(ranking.order):
        left, rank = place < count / 2, ranking.average_ranks[scheme]
        edge, level = (
            (1 - margin, top + place) if left else (count + margin, top + count - 1 - place)
        )
        axes.plot([rank, rank, edge], [0, level, level], color="#5b6878", lw=1, clip_on=False)
        axes.annotate(
            f"{shortened(ranking.schemes[scheme])} ({rank:.2f})",
            (edge, level),
            (-4 if left else 4, 0),
            textcoords="offset points",
            ha="right" if left else "left",
            va="center",
            annotation_clip=False,
        )
