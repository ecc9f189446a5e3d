"""A comparison as captioned grids of cells, which each output format then only has to draw."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.experiment.testing.comparison import Comparison
from wekalike.experiment.testing.ranking import Ranking

_MARKS = {"better": "v", "worse": "*", "equivalent": "="}
_TESTS = {
    "corrected": "corrected resampled t-test",
    "paired": "paired t-test",
    "bayesian": "Bayesian correlated t-test",
    "friedman": "Friedman test",
}


class Cell(NamedTuple):
    """Text, the verdict that gives it a mark and a colour, and any deviation after it."""

    text: str
    verdict: str = ""
    spread: str = ""

    @property
    def mark(self) -> str:
        return _MARKS.get(self.verdict, "")

    def __str__(self) -> str:
        return f"{self.text}{self.spread} {self.mark}".rstrip()


class Grid(NamedTuple):
    """A table whose first column holds names, with sentences above and below it."""

    title: str
    head: list[str]
    body: list[list[Cell]]
    foot: list[list[Cell]]
    notes: list[str]


def grids(result: Comparison) -> list[Grid]:
    """The table of means, then any that the test adds."""
    found = [_means(result)]
    if result.probabilities is not None and len(result.schemes) > 1:
        found.append(_probabilities(result))
    if result.ranking:
        found.append(ranking_grid(result.ranking, result.metric))
    return found


def _columns(result: Comparison) -> list[int]:
    return sorted(range(len(result.schemes)), key=lambda s: s != result.baseline)


def _decimals(result: Comparison) -> int:
    sizes = np.abs(result.mean[np.isfinite(result.mean)])
    largest = float(sizes.max(initial=0)) or 1.0
    if largest >= 10 and not ((sizes > 0) & (sizes < 0.1)).any():
        return 2
    return min(12, max(3, 1 - math.floor(math.log10(largest))))


def _means(result: Comparison) -> Grid:
    order, decimals = _columns(result), _decimals(result)

    def cell(d: int, s: int) -> Cell:
        mean, deviation = result.mean[d, s], result.deviation[d, s]
        if np.isnan(mean):
            return Cell("failed", "failed") if result.failed[d, s] else Cell("-")
        spread = "" if np.isnan(deviation) else f" ({deviation:z.{decimals}f})"
        return Cell(f"{mean:z.{decimals}f}", result.verdict(d, s), spread)

    body = [[Cell(name), *(cell(d, s) for s in order)] for d, name in enumerate(result.datasets)]
    averages = ("-" if np.isnan(v) else f"{v:z.{decimals}f}" for v in result.average[order])
    foot = [[Cell("Average"), *map(Cell, averages)]]
    direction = "higher" if result.higher_is_better else "lower"
    title = f"{result.metric} ({direction} is better): mean (standard deviation)"
    legend = []
    if result.test != "friedman" and len(order) > 1:
        tallies = ("/".join(map(str, result.tallies[s])) for s in order[1:])
        foot.append([Cell("Wins/ties/losses"), Cell(""), *map(Cell, tallies)])
        legend = [_legend(result)]
    head = ["Dataset", *(result.schemes[s] for s in order)]
    return Grid(title, head, body, foot, [*legend, *_positive(result), *result.notes])


def _positive(result: Comparison) -> list[str]:
    known = [
        (n, label) for n, label in zip(result.datasets, result.positive, strict=False) if label
    ]
    if len({label for _, label in known}) == 1 and len(known) == len(result.datasets):
        return [f"Positive class: {known[0][1]}."]
    listed = ", ".join(f"{label} ({name})" for name, label in known)
    return [f"Positive classes: {listed}."] if known else []


def _legend(result: Comparison) -> str:
    baseline, test = result.schemes[result.baseline], _TESTS[result.test]
    if result.rope is None:
        return f"v better, * worse than {baseline} ({test}, two-sided, alpha {result.alpha:g})."
    return (
        f"v better than, = equivalent to, * worse than {baseline} with probability above "
        f"{1 - result.alpha:g} ({test}, rope {result.rope:g})."
    )


def _probabilities(result: Comparison) -> Grid:
    assert result.probabilities is not None
    order, chances = _columns(result)[1:], result.probabilities

    def cell(d: int, s: int) -> Cell:
        text = "/".join(f"{chance:.3f}" for chance in chances[d, s])
        return Cell("-" if "nan" in text else text, result.verdict(d, s))

    body = [[Cell(name), *(cell(d, s) for s in order)] for d, name in enumerate(result.datasets)]
    title = f"Probability of better/equivalent/worse than {result.schemes[result.baseline]}"
    return Grid(title, ["Dataset", *(result.schemes[s] for s in order)], body, [], [])


def ranking_grid(ranking: Ranking, metric: str) -> Grid:
    order = ranking.order

    def cell(row: int, column: int) -> Cell:
        if row == column:
            return Cell("")
        side = "better" if order.index(row) < order.index(column) else "worse"
        return Cell(_p(ranking.pairwise_p[row, column]), side * ranking.differ(row, column))

    body = [
        [Cell(ranking.schemes[s]), Cell(f"{ranking.average_ranks[s]:.2f}")]
        + [cell(s, other) for other in order]
        for s in order
    ]
    found = "the schemes differ" if ranking.p <= ranking.alpha else "no difference is shown"
    notes = [
        f"Friedman test: chi-square {ranking.statistic:.2f}, p {_p(ranking.p)}: {found}.",
        "Pairs: p of the Wilcoxon signed-rank test with Holm's correction; "
        f"the row is v better, * worse than the column (alpha {ranking.alpha:g}).",
    ]
    title = f"Average ranks by {metric} on {ranking.datasets} data sets (1 is best)"
    head = ["Scheme", "Average rank", *(ranking.schemes[s] for s in order)]
    return Grid(title, head, body, [], notes)


def _p(value: float) -> str:
    return f"{value:.4f}" if value >= 1e-4 else f"{value:.1e}"


def key(result: Comparison) -> list[tuple[str, str]]:
    """Each label with its scheme, without the package names that Weka's tables drop too."""
    return [(result.schemes[s], unprefixed(result.specs[s])) for s in _columns(result)]


def unprefixed(spec: str) -> str:
    for prefix in ("weka.classifiers.", "weka.filters.", "weka.attributeSelection."):
        spec = spec.replace(prefix, "")
    return spec
