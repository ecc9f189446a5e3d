"""Our tables as plain text, CSV, Markdown, LaTeX and HTML. Names stay text in each of them."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from wekalike.data.markup import Html, html_table, tag
from wekalike.data.tables import display_width, padded, printable, text_table
from wekalike.errors import OptionError
from wekalike.experiment.storing.result_files import csv_line
from wekalike.experiment.tables.grids import Cell, Grid, grids, key
from wekalike.experiment.testing.comparison import Comparison
from wekalike.io.safe_text import spreadsheet_text

Key = list[tuple[str, str]]

_LATEX = str.maketrans(
    {letter: "\\" + letter for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"*": "{*}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
)
# The characters of footnote size that fit a line of LaTeX's article class.
_LATEX_LINE = 86
_COLOURS = {"better": "#2e9e4433", "worse": "#d9453533", "failed": "#d9453533"}


def render(results: Sequence[Comparison], format: str) -> str:
    """The tables of several metrics of one experiment, and then one key."""
    if format == "csv":
        return "".join(_csv(results))
    if format not in _FORMATS:
        raise OptionError(
            f"There is no format '{format}'. Choose from: csv, {', '.join(_FORMATS)}."
        )
    draw_grid, draw_key = _FORMATS[format]
    blocks = [*(draw_grid(g) for each in results for g in grids(each)), draw_key(key(results[0]))]
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def aligned(grid: Grid) -> list[list[str]]:
    """The heading and rows, padded so that means, deviations and marks each line up."""
    columns = []
    for j, cells in enumerate(zip(*grid.body, *grid.foot, strict=True)):
        room = max(len(cell.spread) for cell in cells)
        texts = [f"{printable(c.text)}{c.spread.ljust(room)} {c.mark:1}" for c in cells]
        texts.insert(0, printable(grid.head[j]) + "  ")
        columns.append(padded(texts, left=j == 0))
    return list(map(list, zip(*columns, strict=True)))


def slices(grid: Grid, room: int, gap: int) -> list[list[int]]:
    """The columns in groups that each fit a line. Every group starts with the names."""
    widths, groups = [display_width(text) + gap for text in aligned(grid)[0]], [[0]]
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[j] for j in (*groups[-1], column)) > room:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _plain(grid: Grid) -> Iterator[str]:
    lines, end = [name + "  ".join(row) for name, *row in aligned(grid)], len(grid.body) + 1
    rule, lines = "-" * display_width(lines[0]), list(map(str.rstrip, lines))
    yield from (printable(grid.title), "", lines[0], rule, *lines[1:end], rule, *lines[end:])
    yield from ["", *map(printable, grid.notes)] if grid.notes else []


def plain_key(pairs: Key) -> Iterator[str]:
    yield "Key:"
    yield from (f"  {line}" for line in text_table(pairs, left=(0, 1)).splitlines())


def _markdown_text(text: str) -> str:
    return html.escape(re.sub(r"[\\`*_\[\]|~$#]", r"\\\g<0>", printable(text)), quote=False)


def _markdown_rows(rows: Iterable[Sequence[object]], rule: str) -> list[str]:
    head, *body = (f"| {' | '.join(_markdown_text(str(c)) for c in row)} |" for row in rows)
    return [head, rule, *body]


def _markdown(grid: Grid) -> Iterator[str]:
    yield from (f"**{_markdown_text(grid.title)}**", "")
    rule = "|:--|" + "--:|" * (len(grid.head) - 1)
    yield from _markdown_rows([grid.head, *grid.body, *grid.foot], rule)
    for note in grid.notes:
        yield from ("", _markdown_text(note))


def _markdown_key(pairs: Key) -> list[str]:
    return _markdown_rows([("Label", "Scheme"), *pairs], "|:--|:--|")


def _latex_text(text: str) -> str:
    return re.sub("-(?=-)", "-{}", printable(text).translate(_LATEX))


def _latex_rows(rows: Iterable[Sequence[object]]) -> list[str]:
    return [" & ".join(_latex_text(str(cell)) for cell in row) + r" \\" for row in rows]


def _latex(grid: Grid) -> Iterator[str]:
    """LaTeX lets a wide table run off the page, so further columns get a table of their own."""
    for number, chosen in enumerate(slices(grid, _LATEX_LINE, gap=2)):
        caption = " ".join([f"{grid.title}.", *(["Continued."] if number else grid.notes)])
        yield from (r"\begin{table}[htbp]", r"\centering\footnotesize")
        yield rf"\caption{{{_latex_text(caption)}}}"
        yield rf"\begin{{tabular}}{{l{'r' * (len(chosen) - 1)}}}"
        for part in filter(None, ([list(map(Cell, grid.head))], grid.body, grid.foot)):
            yield from (r"\hline", *_latex_rows([row[j] for j in chosen] for row in part))
        yield from (r"\hline", r"\end{tabular}", r"\end{table}")


def _latex_key(pairs: Key) -> Iterator[str]:
    yield from (r"\begin{table}[htb]", r"\centering\scriptsize", r"\caption{Schemes.}")
    yield from (r"\begin{tabular}{lp{0.7\linewidth}}", *_latex_rows(pairs))
    yield from (r"\end{tabular}", r"\end{table}")


def _html_cell(cell: Cell) -> Html:
    colour = _COLOURS.get(cell.verdict)
    return tag("td", cell, style=f"background: {colour}" if colour else "")


def _html(grid: Grid) -> Iterator[str]:
    rows = (list(map(_html_cell, row)) for row in (*grid.body, *grid.foot))
    yield html_table(grid.head, rows, grid.title)
    yield from (tag("p", note) for note in grid.notes)


def _html_key(pairs: Key) -> list[str]:
    return ["<dl>", *(tag("dt", label) + tag("dd", spec) for label, spec in pairs), "</dl>"]


def _csv(results: Sequence[Comparison]) -> Iterator[str]:
    """One rectangular table, with a row for each metric, data set and scheme."""
    records = [record | _across(each, record) for each in results for record in each.records()]
    yield csv_line(list(map(spreadsheet_text, records[0])))
    for record in records:
        yield csv_line([_csv_cell(record.get(name, "")) for name in records[0]])


def _across(result: Comparison, record: dict[str, Any]) -> dict[str, Any]:
    spec = {"options": result.specs[result.schemes.index(record["scheme"])]}
    ranking = result.ranking
    if ranking is None:
        return spec
    place = {label: index for index, label in enumerate(ranking.schemes)}
    own, baseline = place.get(record["scheme"]), place.get(result.schemes[result.baseline])
    return {
        "average_rank": "" if own is None else ranking.average_ranks[own],
        "friedman_p": ranking.p,
        "holm_p": "" if own is None or baseline is None else ranking.pairwise_p[own, baseline],
    } | spec


def _csv_cell(value: object) -> str:
    if isinstance(value, float):
        return spreadsheet_text(f"{value:z.9g}") if value == value else ""
    return spreadsheet_text(str(value))


_FORMATS: dict[str, tuple[Callable[[Grid], Iterable[str]], Callable[[Key], Iterable[str]]]] = {
    "table": (_plain, plain_key),
    "markdown": (_markdown, _markdown_key),
    "latex": (_latex, _latex_key),
    "html": (_html, _html_key),
}
