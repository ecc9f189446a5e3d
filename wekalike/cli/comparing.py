"""What `experiment` and `compare` share: the flags of an analysis, and printing its tables."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.core import registry
from wekalike.errors import OptionError, warn

if TYPE_CHECKING:
    from wekalike.experiment import Comparison, Experiment, Results
    from wekalike.experiment.tables import Grid

FORMATS = ("table", "weka", "csv", "markdown", "latex")
_STYLES = {"better": "green", "worse": "red", "failed": "bold red", "equivalent": "cyan"}


def add_analysis_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("analysis").add_argument
    add(
        "--metric",
        dest="metrics",
        action="append",
        metavar="NAME",
        help="a measure such as f1, auc, gmean or rmse, or one of Weka's columns; may be repeated "
        "(default: Percent_correct, or rmse for a numeric class)",
    )
    add("--baseline", metavar="N|NAME", help="the scheme to test against (default: 1, the first)")
    add("--test", metavar="NAME", help="corrected (default), paired, bayesian or friedman")
    add("--alpha", type=float, help="the level of significance (default: 0.05)")
    add("--rope", type=float, help="for the Bayesian test, a difference that counts as none")
    add("--format", metavar="NAME", help="table (default), weka, csv, markdown or latex")
    add("--report", metavar="FILE.html", help="write a self-contained page with tables and plots")
    add("--plot", metavar="FILE", help="draw the critical-difference diagram: .svg, .png or .pdf")


def check_analysis(options: argparse.Namespace) -> None:
    """Fill in the defaults, and refuse now what would otherwise fail after all the work."""
    from wekalike.experiment.comparison import check_test

    options.test = (options.test or "corrected").lower()
    options.format = (options.format or "table").lower()
    options.alpha = 0.05 if options.alpha is None else options.alpha
    check_test(options.test, options.alpha, options.rope)
    if options.format not in FORMATS:
        raise OptionError(f"There is no format '{options.format}'. Use: {', '.join(FORMATS)}.")
    if options.format == "weka" and options.test not in ("corrected", "paired"):
        raise OptionError(f"Weka's format has no {options.test} test. Choose another --format.")
    if options.report:
        from wekalike.report.page import check_page_path

        check_page_path(options.report)
    if options.plot:
        from wekalike.report.figures import check_picture_path

        check_picture_path(options.plot)


def analysis_lines(options: argparse.Namespace) -> list[str]:
    """The end of a command line that asks for this analysis."""
    words = [word for metric in options.metrics or () for word in ("--metric", metric)]
    for name in ("baseline", "test", "alpha", "rope"):
        if (value := getattr(options, name)) is not None:
            words += [f"--{name}", str(value)]
    plugins = [shlex.join(["--plugin", source]) for source in registry.plugins().requested]
    return [shlex.join(words), *plugins]


def baseline_of(word: str | None, labels: Sequence[str]) -> int | str:
    """A number counts from 1 on the command line. A label that looks like one comes first."""
    if word is None or word in labels or not word.isdecimal():
        return word or 0
    if not 1 <= int(word[:9]) <= len(labels):
        raise OptionError(f"There is no scheme {word}: numbers run from 1 to {len(labels)}.")
    return int(word) - 1


def analyse(
    results: "Results",
    options: argparse.Namespace,
    command: list[str],
    experiment: "Experiment | None" = None,
) -> int:
    """Print the tables and write the files. The status is 1 if a scheme failed."""
    baseline = baseline_of(options.baseline, results.schemes)
    comparisons = [
        results.compare(metric, baseline, test=options.test, alpha=options.alpha, rope=options.rope)
        for metric in options.metrics or [None]
    ]
    _print(comparisons, results, options.format)
    if options.report:
        from wekalike.report.experiment_page import write_report

        write_report(options.report, results, comparisons, command, experiment)
    if options.plot:
        from wekalike.report.experiment_figures import critical_difference
        from wekalike.report.figures import save_figure

        save_figure(critical_difference(*comparisons), options.plot)
    return 1 if results.failures else 0


def _print(comparisons: "list[Comparison]", results: "Results", format: str) -> None:
    from wekalike.experiment.formats import render

    if format == "weka":
        from wekalike.experiment.weka_tester import weka_table

        sys.stdout.write("".join(weka_table(results.table, each) for each in comparisons))
    elif format == "table" and sys.stdout.isatty():
        _print_rich(comparisons)
    else:
        sys.stdout.write(render(comparisons, format))
    if format in ("weka", "csv"):
        for note in (note for each in comparisons for note in each.notes):
            warn(note)


def _print_rich(comparisons: "list[Comparison]") -> None:
    from wekalike.experiment.formats import plain_key
    from wekalike.experiment.tables import grids, key

    for grid in (grid for each in comparisons for grid in grids(each)):
        _print_grid(grid)
    print("\n".join(plain_key(key(comparisons[0]))))


def _print_grid(grid: "Grid") -> None:
    """Print a table in as many slices of columns as the terminal's width calls for."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from wekalike.data.tables import printable
    from wekalike.experiment.formats import aligned, slices

    console, (head, *lines) = Console(), aligned(grid)
    console.print(Text(printable(grid.title), "bold"))
    for chosen in slices(grid, console.width - 1, gap=2):
        table = Table(box=box.HORIZONTALS, padding=(0, 0, 0, 1))
        for j in chosen:
            table.add_column(Text(head[j]), no_wrap=j > 0)
        for number, (line, row) in enumerate(zip(lines, grid.body + grid.foot, strict=True), 1):
            texts = (Text(line[j], _STYLES.get(row[j].verdict, "")) for j in chosen)
            table.add_row(*texts, end_section=number == len(grid.body))
        console.print(table)
    for note in grid.notes:
        console.print(Text(printable(note)))
    console.print()
