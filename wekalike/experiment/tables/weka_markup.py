"""Weka's result matrices in CSV, HTML and LaTeX.

Weka writes names as they are. Here a name that would become markup or a formula is escaped.
"""

import html
import re

from wekalike.core import option
from wekalike.data import Ints
from wekalike.experiment.tables.weka_matrix import (
    SUMMARY_TITLE,
    Cells,
    Matrix,
    ResultMatrix,
    Texts,
    joined,
    ranking_cells,
    ranking_width,
    summary_cells,
)
from wekalike.io.safe_text import spreadsheet_text
from wekalike.javacompat import quote


def _csv_name(name: str) -> str:
    """Weka's single quotes also keep a spreadsheet from running the cell."""
    word = quote(name)
    return word if spreadsheet_text(word) == word else f"'{word}'"


class ResultMatrixCSV(ResultMatrix, name="weka.experiment.ResultMatrixCSV"):
    """Lays out the tables as CSV."""

    brackets = "[]"

    def table(self, matrix: Matrix) -> str:
        cells = self.cells(matrix)
        heads = [Texts(_csv_name(head), "''", "''") for head in cells.heads]
        lines = [self._line("Dataset", heads)]
        for name, row in zip(cells.names, cells.rows, strict=True):
            lines.append(self._line(name, [Texts(*map(quote, cell)) for cell in row]))
        tallies = [Texts("''", "''", tally) for tally in ("", *cells.tallies)]
        return joined([*lines, self._line("[v/ /*]", tallies)])

    def _line(self, name: str, row: list[Texts]) -> str:
        words = [_csv_name(name)]
        for place, cell in enumerate(row):
            words += [cell.mean, *[cell.deviation] * self.show_std_dev, *[cell.mark] * (place > 0)]
        return ",".join(words)

    def key(self, schemes: list[str]) -> str:
        return joined(["Key,", *(f"[{s}],{_csv_name(name)}" for s, name in enumerate(schemes, 1))])

    def summary(self, schemes: list[str], ahead: Ints, wins: Ints) -> str:
        letters, rows = summary_cells(ahead, wins)
        ends = (f"{a.strip()} = {name}" for a, name in zip(letters, schemes, strict=True))
        lines = zip([letters, *rows], [quote(SUMMARY_TITLE), *ends], strict=True)
        return joined([",".join([*map(str.strip, row), end]) for row, end in lines])

    def ranking(self, schemes: list[str], wins: Ints) -> str:
        names = [spreadsheet_text(name) for name in schemes]
        rows = (",".join([*figures, names[s]]) for s, figures in ranking_cells(wins))
        return joined([">-<,>,<,Resultset", *rows])


def _text(name: str) -> str:
    return html.escape(name, quote=False)


def _td(content: str, align: str = "", span: int = 0) -> str:
    attributes = (f' align="{align}"' if align else "") + (f' colspan="{span}"' if span else "")
    return f"<td{attributes}>{content if content.strip() else '&nbsp;'}</td>"


def _html_table(rows: list[list[str]]) -> str:
    lines = (f"   <tr>{''.join(row)}</tr>" for row in rows)
    return joined(['<table border="1" cellpadding="3" cellspacing="0">', *lines, "</table>"])


class ResultMatrixHTML(ResultMatrix, name="weka.experiment.ResultMatrixHTML"):
    """Lays out the tables as HTML."""

    def table(self, matrix: Matrix) -> str:
        cells = self.cells(matrix)
        heads = (
            _td(f"<b>{_text(head)}</b>", "center", 1 + self.show_std_dev + (place > 0))
            for place, head in enumerate(cells.heads)
        )
        rows = [self._row(name, row) for name, row in zip(cells.names, cells.rows, strict=True)]
        tallies = self._row("(v/ /*)", [Texts(mark=tally) for tally in ("", *cells.tallies)])
        return _html_table([[_td("<b>Dataset</b>"), *heads], *rows, tallies])

    def _row(self, name: str, row: list[Texts]) -> list[str]:
        cells = [_td(_text(name))]
        for place, cell in enumerate(row):
            spread = _td(cell.deviation and f"&plusmn;&nbsp;{cell.deviation}", "right")
            cells += [_td(cell.mean, "right"), *[spread] * self.show_std_dev]
            cells += [_td(cell.mark, "center")] * (place > 0)
        return cells

    def key(self, schemes: list[str]) -> str:
        rows = ([_td(f"<b>({s})</b>"), _td(_text(name))] for s, name in enumerate(schemes, 1))
        return _html_table([[_td("<b>Key</b>", span=2)], *rows])

    def summary(self, schemes: list[str], ahead: Ints, wins: Ints) -> str:
        letters, rows = summary_cells(ahead, wins)
        bold = [f"<b>{letter.strip()}</b>" for letter in letters]
        lines = [[*(_td(each, "center") for each in bold), _td(f"<b>{_text(SUMMARY_TITLE)}</b>")]]
        for letter, name, row in zip(bold, schemes, rows, strict=True):
            cells = (_td(cell.replace(" ", "&nbsp;")) for cell in row)
            lines.append([*cells, _td(f"{letter} = {_text(name)}")])
        return _html_table(lines)

    def ranking(self, schemes: list[str], wins: Ints) -> str:
        heads = [_td(f"<b>{_text(head)}</b>", "center") for head in (">-<", ">", "<")]
        rows = (
            [*(_td(figure, "right") for figure in figures), _td(_text(schemes[s]))]
            for s, figures in ranking_cells(wins)
        )
        table = _html_table([[*heads, _td("<b>Resultset</b>")], *rows])
        # Weka ends each row below the heading with an opening tag.
        heading, end, body = table.partition("</tr>")
        return heading + end + body.replace("</tr>", "<tr>")


def _tex(name: str) -> str:
    """Escape what Weka leaves to break the table. ARFF's own `\\%` is already safe."""
    spelt = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", r"\%": r"\%"}
    return re.sub(r"\\%|[\\^~&%$#{}]", lambda m: spelt.get(m[0], "\\" + m[0]), name)


def _tex_key(name: str) -> str:
    pieces = [_tex(piece.replace("_", "-")) for piece in name.split("\\")]
    return pieces[0] + "".join(r"\textbackslash" + " " * p[:1].isalpha() + p for p in pieces[1:])


_OPENING = [r"\begin{table}[thb]", r"\caption{\label{labelname}Table Caption}"]
_LEGEND = r"$\circ$, $\bullet$ statistically significant improvement or degradation"


class ResultMatrixLatex(ResultMatrix, name="weka.experiment.ResultMatrixLatex"):
    """Lays out the tables as LaTeX."""

    marks = (" " * 7, r"$\circ$", r"$\bullet$")

    row_name_width: int = option(
        "-row-name-width", "The most letters of a data set's name; 0 is no limit.", default=0, min=0
    )

    def table(self, matrix: Matrix) -> str:
        cells, spread = self.cells(matrix), self.show_std_dev
        size = r"\scriptsize" if spread else r"\footnotesize"
        number = r"r@{\hspace{0cm}}c@{\hspace{0cm}}r" if spread else "r"
        layout = f"l{number}" + (number + r"@{\hspace{0.1cm}}c") * len(cells.tallies)
        base, *others = map(_tex, cells.heads)
        if spread:
            base = rf"\multicolumn{{3}}{{c}}{{{base}}}"
        others = [rf"& \multicolumn{{4}}{{c}}{{{h}}} " if spread else f"& {h} & " for h in others]
        lines, last = self._lines(cells), len(matrix.datasets)
        span = 2 + spread + (2 + spread) * len(others)
        return joined(
            [
                *(
                    *_OPENING,
                    size,
                    rf"{{\centering \begin{{tabular}}{{{layout}}}",
                    r"\\",
                    r"\hline",
                ),
                *(rf"Dataset & {base}{''.join(others)}\\", r"\hline", *lines[:last], r"\hline"),
                *([*lines[last:], r"\hline"] if self.show_average else []),
                rf"\multicolumn{{{span}}}{{c}}{{{_LEGEND}}}\\",
                *(rf"\end{{tabular}} {size} \par}}", r"\end{table}"),
            ]
        )

    def _lines(self, cells: Cells) -> list[str]:
        columns = [[_tex(name.replace("_", "-")) for name in cells.names]]
        for place, head in enumerate(cells.heads):
            means, deviations, marks = zip(*(row[place] for row in cells.rows), strict=True)
            columns.append(_aligned([head, *means])[1:])
            if self.show_std_dev:
                signs = [r"$\pm$" if text else " " * 5 for text in deviations]
                columns += [signs, _aligned(list(deviations))]
            columns += [_aligned(list(marks))] * (place > 0)
        return [" & ".join(row) + r"\\" for row in zip(*columns, strict=True)]

    def key(self, schemes: list[str]) -> str:
        return joined(
            [
                *(_OPENING[0], _OPENING[1].replace("Caption}", "Caption (Key)}"), r"\scriptsize"),
                *(r"{\centering", r"\begin{tabular}{cl}\\"),
                *(rf"({s}) & {_tex_key(name)} \\" for s, name in enumerate(schemes, 1)),
                *(r"\end{tabular}", "}", r"\end{table}"),
            ]
        )

    def summary(self, schemes: list[str], ahead: Ints, wins: Ints) -> str:
        letters, rows = summary_cells(ahead, wins)
        lines = [
            letter.strip() + "".join(" & - " if c.strip() == "-" else f"& {c} " for c in row)
            for letter, row in zip(letters, rows, strict=True)
        ]
        return joined(
            [
                *(r"{\centering", *_OPENING, r"\footnotesize"),
                *(rf"\begin{{tabular}}{{l{'c' * len(letters)}}}\\", r"\hline"),
                *("".join(f" & {letter}" for letter in letters) + r" \\", r"\hline"),
                *(line + r"\\" for line in lines),
                *(r"\hline", r"\end{tabular} \footnotesize \par", r"\end{table}}"),
            ]
        )

    def ranking(self, schemes: list[str], wins: Ints) -> str:
        width = ranking_width(wins)
        rows = (
            " & ".join([f"({s + 1})", *(figure.rjust(width) for figure in figures)]) + r"\\"
            for s, figures in ranking_cells(wins)
        )
        return joined(
            [
                *(*_OPENING, r"\footnotesize", r"{\centering \begin{tabular}{rlll}\\", r"\hline"),
                *(r"Resultset & Wins$-$ & Wins & Losses \\", r"& Losses & & \\", r"\hline", *rows),
                *(r"\hline", r"\end{tabular} \footnotesize \par}", r"\end{table}"),
            ]
        )


def _aligned(texts: list[str]) -> list[str]:
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]
