"""An experiment as one self-contained page: set-up, tables, plots, and how to reproduce it."""

import platform
import time
from collections.abc import Iterator, Sequence
from importlib.metadata import version

from wekalike import __version__
from wekalike.core import registry
from wekalike.core.shell import continued
from wekalike.data.markup import Html, tag
from wekalike.errors import DataError
from wekalike.experiment import Comparison, Experiment, Results
from wekalike.experiment.storing import columns
from wekalike.experiment.tables.grids import Cell, Grid, grids, ranking_grid
from wekalike.experiment.testing.comparison import ranking_cautions
from wekalike.report.experiment_figures import critical_difference, fold_plots
from wekalike.report.figures import inline
from wekalike.report.page import facts, page, preformatted, section, table

_CLASSES = {"better": "good", "worse": "bad", "failed": "bad"}
# Laying out one figure costs more than in proportion to its panels.
_PANELS_A_FIGURE = 12
_MOST_PANELS = 120


def experiment_page(
    results: Results,
    comparisons: Sequence[Comparison],
    command: Sequence[str] = (),
    experiment: Experiment | None = None,
) -> str:
    """The page. `command` holds the lines of the command that reproduces it.

    With the `experiment` itself, the page also has the data's files, sizes and whole checksums.
    """
    first = comparisons[0]
    parts = [
        section(
            "Set-up",
            facts(dict(zip(first.schemes, map(_code, first.specs), strict=True))),
            _data_table(results, experiment),
        )
    ]
    if results.failures:
        parts.append(section("Failures", *(tag("p", each) for each in results.failures)))
    parts += [section(f"Results: {each.metric}", *_analysis(each)) for each in comparisons]
    lines = [preformatted(continued(command))] if command else []
    parts.append(section("Reproducing it", *lines, facts(_versions(results))))
    schemes, datasets = (
        _counted(len(first.schemes), "scheme"),
        _counted(len(first.datasets), "data set"),
    )
    return page(f"Experiment: {schemes} on {datasets}", *parts)


def _code(text: str) -> Html:
    return tag("code", text)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _data_table(results: Results, experiment: Experiment | None) -> Html:
    rows = []
    for place, name in enumerate(results.datasets):
        stored = {c: ", ".join(results.distinct(c, name)) or "-" for c in columns.CONDITIONS}
        runs, folds = (len(results.distinct(c, name)) for c in (columns.RUN, columns.FOLD))
        protocol = stored[columns.PROTOCOL].strip("-") or (f"{folds}-fold CV" if folds else "split")
        row: dict[str, object] = {"Dataset": name}
        if experiment:
            data = experiment.datasets[place].data
            row |= {"Rows": len(data), "Attributes": len(data.attributes)}
        row |= {"Class": stored[columns.CLASS], "Positive": stored[columns.POSITIVE]}
        row |= {"Runs": runs, "Protocol": protocol}
        rows.append(row if experiment else row | {"Checksum": stored[columns.CHECKSUM]})
    summary = table(list(rows[0]), (list(row.values()) for row in rows))
    if experiment is None:
        return summary
    sums = (f"{each.checksum}  {each.source or each.name}" for each in experiment.datasets)
    return tag("div", summary, tag("p", "SHA-256 of the data:"), preformatted("\n".join(sums)))


def _analysis(result: Comparison) -> Iterator[Html]:
    for grid in grids(result):
        yield from _grid(grid)
    yield from _across(result)
    yield tag("h3", "Every fold")
    yield tag("p", "Boxes span the middle half. Blue is the baseline, green better and red worse.")
    shown = range(len(result.datasets))[:_MOST_PANELS]
    for start in shown[::_PANELS_A_FIGURE]:
        figure = fold_plots(result, shown[start : start + _PANELS_A_FIGURE])
        yield tag("div", inline(figure, f"Box plots of {result.metric} for each data set"))
    if len(shown) < len(result.datasets):
        yield tag("p", f"Only the first {len(shown)} data sets are drawn.")


def _across(result: Comparison) -> Iterator[Html]:
    try:
        ranking = result.ranking or result.rank()
    except DataError:  # There is only one scheme, or nothing that all schemes have.
        return
    if result.ranking is None:
        grid = ranking_grid(ranking, result.metric)
        yield from _grid(grid._replace(notes=[*grid.notes, *ranking_cautions(ranking)]))
    yield tag("h3", "Critical-difference diagram")
    yield tag("p", "A thick bar joins schemes that are not shown to differ.")
    yield inline(critical_difference(result), f"Critical-difference diagram for {result.metric}")


def _grid(grid: Grid) -> Iterator[Html]:
    def cell(each: Cell) -> Html:
        # A mark's place is kept where there is none, so that the figures line up.
        mark = _code(f"\xa0{each.mark or chr(0xA0)}")
        return tag("td", each.text, each.spread, mark, class_=_CLASSES.get(each.verdict, ""))

    yield tag("h3", grid.title)
    rows = ([row[0].text, *map(cell, row[1:])] for row in (*grid.body, *grid.foot))
    yield table(grid.head, rows)
    yield from (tag("p", note) for note in grid.notes)


def _versions(results: Results) -> dict[str, str]:
    writers = {w for name in results.datasets for w in results.distinct(columns.WRITER, name)}
    plugins = registry.plugins().loaded[1:]
    return {
        "Results by": ", ".join(sorted(writers)) or "Weka",
        "Analysis by": f"wekalike-{__version__}",
        "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        **{name: version(name) for name in ("numpy", "scipy", "matplotlib")},
        **{f"Plugin {each.name}": f"{each.origin} {each.version}" for each in plugins},
        "Written": time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime()),
    }
