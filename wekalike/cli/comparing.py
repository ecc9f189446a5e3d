"""What `experiment` and `compare` share: printing their tables, in colour for a terminal."""

import sys
from typing import TYPE_CHECKING

from wekalike.cli.arguments import Parser

if TYPE_CHECKING:
    from wekalike.experiment import Comparison
    from wekalike.experiment.tables.grids import Grid
    from wekalike.runs.experiment import Analysis, ExperimentResult

_STYLES = {"better": "green", "worse": "red", "failed": "bold red", "equivalent": "cyan"}


def add_flags(parser: Parser, run_class: "type[Analysis]") -> None:
    from wekalike.runs.experiment import Analysis

    shared = {each.name for each in Analysis.options()}
    parser.add_options(each for each in run_class.options() if each.name not in shared)
    parser.add_options(Analysis.options(), "analysis")


def print_tables(result: "ExperimentResult") -> int:
    """The status is 1 if a scheme failed."""
    if result.run.format_name == "table" and sys.stdout.isatty():
        _print_rich(result.comparisons)
    else:
        sys.stdout.write(result.text())
    return result.status


def _print_rich(comparisons: "list[Comparison]") -> None:
    from wekalike.experiment.tables.formats import plain_key
    from wekalike.experiment.tables.grids import grids, key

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
    from wekalike.experiment.tables.formats import aligned, slices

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
