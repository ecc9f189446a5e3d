"""Weka's result matrices: their options, their cells, and the plain-text layouts."""

import math
import re
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Self

from wekalike.core import Scheme, option
from wekalike.data import Ints
from wekalike.javacompat import fixed

SUMMARY_TITLE = "(No. of datasets where [col] >> [row])"
_NO_EFFECT = "Accepted as in Weka; no effect."
_ROW_WIDTH = "The most letters of a data set's name; 0 is no limit."
_COUNT_WIDTH = "As in Weka, this sets the decimals of the deviations."


class Entry(NamedTuple):
    """A cell, empty by default. `side` is 1 if significantly above the baseline, -1 if below."""

    mean: float = math.nan
    deviation: float = math.nan
    side: int = 0


class Matrix(NamedTuple):
    """A row of entries and a count of pairs for each data set."""

    datasets: list[str]
    schemes: list[str]
    base: int
    entries: list[list[Entry]]
    counts: list[int]


class Texts(NamedTuple):
    mean: str = ""
    deviation: str = ""
    mark: str = ""


class Cells(NamedTuple):
    """A matrix as text, with the baseline first. If averages are shown, they are the last row."""

    heads: list[str]
    names: list[str]
    rows: list[list[Texts]]
    tallies: list[str]


class ResultMatrix(Scheme, kind="result matrix"):
    """Lays out a tester's tables."""

    brackets: ClassVar[Sequence[str]] = "()"
    marks: ClassVar[tuple[str, str, str]] = (" ", "v", "*")

    mean_prec: int = option("-mean-prec", "Decimals of the means.", default=2, min=0, max=100)
    std_dev_prec: int = option("-stddev-prec", _NO_EFFECT, default=2, min=0, max=100)
    col_name_width: int = option(
        "-col-name-width", "The most letters of a heading; 0 is no limit.", default=0, min=0
    )
    row_name_width: int = option("-row-name-width", _ROW_WIDTH, default=25, min=0, max=10_000)
    mean_width: int = option("-mean-width", _NO_EFFECT, default=0)
    std_dev_width: int = option("-stddev-width", _NO_EFFECT, default=0)
    significance_width: int = option("-sig-width", _NO_EFFECT, default=0)
    count_width: int = option("-count-width", _COUNT_WIDTH, default=0, min=0, max=100)
    show_std_dev: bool = option("-show-stddev", "The tester's -V overrides this.", default=False)
    show_average: bool = option("-show-avg", "Add a row of averages.", default=False)
    remove_filter_name: bool = option(
        "-remove-filter", "Drop what filters added to a data set's name.", default=False
    )
    print_col_names: bool = option("-print-col-names", "Name the schemes.", default=False)
    print_row_names: bool = option("-print-row-names", "Name the data sets.", default=False)
    enumerate_col_names: bool = option("-enum-col-names", "Number the schemes.", default=False)
    enumerate_row_names: bool = option("-enum-row-names", "Number the data sets.", default=False)

    flag_order = (
        *("-mean-prec", "-stddev-prec", "-col-name-width", "-row-name-width", "-mean-width"),
        *("-stddev-width", "-sig-width", "-count-width"),
    )

    @classmethod
    def usual(cls) -> Self:
        """The settings that a tester's own flag, such as `-csv`, stands for."""
        return cls(print_row_names=True, enumerate_col_names=True)

    def as_weka_parses_it(self) -> Self:
        return self.replace(
            std_dev_prec=self.count_width,
            count_width=type(self)().count_width,
            enumerate_col_names=self.enumerate_col_names or not self.print_col_names,
            enumerate_row_names=self.enumerate_row_names or not self.print_row_names,
        )

    def text(self, matrix: Matrix) -> str:
        """The table, and the key if the schemes are numbered."""
        key = self.key(matrix.schemes) if self.enumerate_col_names else ""
        return f"{self.table(matrix)}\n\n{key}"

    def table(self, matrix: Matrix) -> str:
        raise NotImplementedError

    def key(self, schemes: list[str]) -> str:
        return "Key:\n" + joined([f"{self.bracketed(s)} {n}" for s, n in enumerate(schemes, 1)])

    def summary(self, schemes: list[str], ahead: Ints, wins: Ints) -> str:
        letters, rows = summary_cells(ahead, wins)
        lines = [f" {' '.join(letters)}  {SUMMARY_TITLE}"]
        for s, row in enumerate(rows):
            lines.append(f" {' '.join(row)} | {letters[s].strip()} = {self.head(schemes, s)}")
        return joined(lines)

    def ranking(self, schemes: list[str], wins: Ints) -> str:
        rows = [(">-<", ">", "<", "Resultset")]
        rows += [(*figures, schemes[s]) for s, figures in ranking_cells(wins)]
        width = ranking_width(wins)
        return joined([" ".join(cell.rjust(width) for cell in r[:3]) + f" {r[3]}" for r in rows])

    def head(self, schemes: list[str], s: int) -> str:
        name = self._name(s, schemes[s], self.enumerate_col_names, self.print_col_names)
        return name[: self.col_name_width or None]

    def cells(self, matrix: Matrix) -> Cells:
        order = sorted(range(len(matrix.schemes)), key=lambda s: s != matrix.base)
        names = [self._row_name(d, name) for d, name in enumerate(matrix.datasets)]
        rows = [[self._texts(row[s]) for s in order] for row in matrix.entries]
        filled = [[row[s] for row in matrix.entries if not math.isnan(row[s].mean)] for s in order]
        if self.show_average:
            means = (sum(e.mean for e in each) / len(each) if each else math.nan for each in filled)
            rows.append([Texts(self._texts(Entry(mean)).mean) for mean in means])
            names.append("Average")
        counts = ([[e.side for e in each].count(side) for side in (1, 0, -1)] for each in filled)
        tallies = [self.bracketed("/".join(map(str, each))) for each in counts]
        return Cells([self.head(matrix.schemes, s) for s in order], names, rows, tallies[1:])

    def bracketed(self, text: object) -> str:
        return f"{self.brackets[0]}{text}{self.brackets[1]}"

    def _name(self, index: int, name: str, numbered: bool, named: bool) -> str:
        return " ".join([self.bracketed(index + 1)] * numbered + [name] * named)

    def _row_name(self, index: int, name: str) -> str:
        if self.remove_filter_name:
            name = re.sub(r"-(weka\.filters|(un)?supervised)\..*", "", name)
        name = self._name(index, name, self.enumerate_row_names, self.print_row_names)
        return name[: self.row_name_width or None]

    def _texts(self, entry: Entry) -> Texts:
        if math.isnan(entry.mean):
            return Texts()
        deviation = _padded(entry.deviation, self.std_dev_prec)
        return Texts(_padded(entry.mean, self.mean_prec), deviation, self.marks[entry.side])


class ResultMatrixPlainText(ResultMatrix, name="weka.experiment.ResultMatrixPlainText"):
    """Lays out the tables as plain text."""

    count_width: int = option("-count-width", _COUNT_WIDTH, default=5, min=0, max=100)

    @classmethod
    def usual(cls) -> Self:
        return super().usual().replace(print_col_names=True)

    def table(self, matrix: Matrix) -> str:
        cells, width = self.cells(matrix), self.row_name_width
        counts = [f"({count})" for count in matrix.counts] + [""] * self.show_average
        names = [name[: width or None].ljust(width) for name in cells.names]
        blocks = [self._block([row[s] for row in cells.rows], s) for s in range(len(cells.heads))]
        starts = [name + count[:5].rjust(5) for name, count in zip(names, counts, strict=True)]
        lines = list(map("".join, zip(starts, *blocks, strict=True)))
        ends = [
            len(starts[0]) + sum(len(b[0]) for b in blocks[: s + 1]) for s in range(len(blocks))
        ]
        heading = _fitted(f"{_fitted('Dataset', len(names[0]))} {cells.heads[0]}", ends[0])
        footer = "(v/ /*)".ljust(ends[0] - 1) + "|"
        if cells.tallies:
            heading, footer = heading[:-2] + " |", "(v/ /*) |".rjust(ends[0])
        for s, tally in enumerate(cells.tallies, 1):
            heading = _fitted(f"{heading} {cells.heads[s]}", ends[s])
            # A tally ends under the mark, or where that would stand in an empty column.
            end = ends[s] + all(not row[s].mark for row in cells.rows)
            footer = f"{_fitted(footer, end - len(tally) - 1)} {tally}"
        rule, last = "-" * len(lines[0]), len(matrix.datasets)
        averages = [*lines[last:], rule] if self.show_average else []
        return joined([heading, rule, *lines[:last], rule, *averages, footer])

    def _block(self, column: list[Texts], place: int) -> list[str]:
        """One scheme's part of each line."""
        mean, deviation, mark = (max(map(len, part)) for part in zip(*column, strict=True))

        def spread(text: str) -> str:
            shown = f"({text.rjust(deviation)})" if text else " " * (deviation + 2)
            return shown if self.show_std_dev else ""

        return [
            f"   {c.mean.rjust(mean)}{spread(c.deviation)} {c.mark.rjust(mark) if place else '|'}"
            for c in column
        ]


class ResultMatrixSignificance(ResultMatrix, name="weka.experiment.ResultMatrixSignificance"):
    """Lays out only the marks of significance."""

    row_name_width: int = option("-row-name-width", _ROW_WIDTH, default=40, min=0, max=10_000)

    def table(self, matrix: Matrix) -> str:
        cells = self.cells(matrix)
        width = self.row_name_width or max(map(len, ["Dataset", *cells.names]))
        heading = " ".join([_fitted("Dataset", width), *cells.heads])
        lines = [heading, "-" * len(heading)]
        for name, row in zip(cells.names, cells.rows, strict=True):
            marks = (f" {c.mark}".ljust(len(h)) for c, h in zip(row, cells.heads, strict=True))
            lines.append(" ".join([_fitted(name, width), *marks]))
        return joined(lines)


def summary_cells(ahead: Ints, wins: Ints) -> tuple[list[str], list[list[str]]]:
    """The schemes' letters and the rows of the summary, all padded to one width."""
    count = len(wins)
    width = 2 * len(str(max(count, int((ahead + ahead.T).max())))) + 3
    letters = [chr(ord("a") + s % 26).rjust(width) for s in range(count)]
    rows = (
        ("-" if i == j else f"{ahead[i, j]} ({wins[i, j]})" for j in range(count))
        for i in range(count)
    )
    return letters, [[cell[:width].rjust(width) for cell in row] for row in rows]


def ranking_cells(wins: Ints) -> list[tuple[int, tuple[str, str, str]]]:
    """Each scheme with its wins minus losses, wins and losses; among equals the later first."""
    won, lost = wins.sum(axis=0), wins.sum(axis=1)
    order = sorted(range(len(wins)), key=lambda s: (won[s] - lost[s], s), reverse=True)
    return [(s, (str(won[s] - lost[s]), str(won[s]), str(lost[s]))) for s in order]


def ranking_width(wins: Ints) -> int:
    return max(3, 1 + len(str(max(wins.sum(axis=0).max(), wins.sum(axis=1).max()))))


def joined(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)


def _fitted(text: str, width: int) -> str:
    return text[:width].ljust(width)


def _padded(value: float, decimals: int) -> str:
    whole, _, fraction = fixed(value, decimals).partition(".")
    return (
        f"{whole}.{fraction.ljust(decimals, '0')}" if decimals and math.isfinite(value) else whole
    )
