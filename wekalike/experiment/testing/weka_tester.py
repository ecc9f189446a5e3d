"""Weka's paired t-testers, which find everything in a result file by column number."""

import itertools
import math
import time
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from wekalike.core import Kind, Scheme, nested, option
from wekalike.core.words import join_options
from wekalike.data import Floats, Instances, Ints, find_index, select_range
from wekalike.data.text import cell_text
from wekalike.errors import DataError, OptionError, warn
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.layout import Layout
from wekalike.experiment.storing.tabulate import grouped, numbers
from wekalike.experiment.tables.grids import unprefixed
from wekalike.experiment.tables.weka_gnuplot import ResultMatrixGnuPlot
from wekalike.experiment.tables.weka_markup import (
    ResultMatrixCSV,
    ResultMatrixHTML,
    ResultMatrixLatex,
)
from wekalike.experiment.tables.weka_matrix import (
    Entry,
    Matrix,
    ResultMatrix,
    ResultMatrixPlainText,
    ResultMatrixSignificance,
)
from wekalike.experiment.testing.comparison import Comparison
from wekalike.experiment.testing.statistics import student_p
from wekalike.javacompat import java_double, ordered_sum


class Samples(NamedTuple):
    """By data set and then scheme: the values in pairing order, and test over training rows."""

    column: str
    datasets: list[str]
    schemes: list[str]
    values: Sequence[Sequence[Floats]]
    test_shares: Sequence[Sequence[float]]


class Paired(NamedTuple):
    """The other scheme's entry, the number of pairs, and the mean of baseline minus other."""

    entry: Entry
    pairs: int
    lead: float


class PairedTTester(
    Scheme,
    name="weka.experiment.PairedTTester",
    kind=Kind("tester", "wekalike.runs.weka_experiment:TesterRun"),
):
    """Compares the schemes in a result file with the paired t-test.

    The test takes folds to be independent, which they are not: prefer PairedCorrectedTTester.
    `wekalike compare` does the same without column numbers.
    """

    corrected: ClassVar[bool] = False

    file: str | None = option("-t", "The result file.", default=None, file="read")
    column: str | None = option("-c", "The column to compare, from 1 or by name.", default=None)
    base: int | None = option("-b", "The baseline, from 1; else each in turn.", default=None, min=1)
    summary: bool = option("-s", "Count the wins of each scheme over each other.", default=False)
    ranking: bool = option("-r", "Rank the schemes by wins minus losses.", default=False)
    resultset_key_columns: str = option("-G", "The columns that name a scheme.", default="")
    dataset_key_columns: str = option("-D", "The columns that name a data set.", default="")
    run_column: str = option("-R", "The column of the run.", default="last")
    fold_column: str | None = option("-F", "The column of the fold.", default=None)
    significance_level: float = option("-S", "The level of significance.", default=0.05, min=0)
    show_std_devs: bool = option("-V", "Show standard deviations.", default=False)
    latex: bool = option("-L", "Print LaTeX.", default=False)
    csv: bool = option("-csv", "Print CSV.", default=False)
    html: bool = option("-html", "Print HTML.", default=False)
    significance: bool = option("-significance", "Print only the marks.", default=False)
    gnuplot: bool = option("-gnuplot", "Print data and a script for gnuplot.", default=False)
    result_matrix: ResultMatrix | None = nested(
        "-result-matrix", "The format, with every switch off unless it is given.", default=None
    )

    def validate(self) -> None:
        if sum((self.latex, self.csv, self.html, self.significance, self.gnuplot)) > 1:
            raise OptionError("Give only one of -L, -csv, -html, -significance and -gnuplot.")

    def samples(self, table: Instances) -> Samples:
        """Group a table's rows by the key columns, and order them by run and fold."""
        if self.column is None:
            raise OptionError("Give the column to compare with -c, such as -c Percent_correct.")
        names = table.header.names
        index = find_index(self.column, names, "column")
        if not table.attributes[index].is_numeric:
            raise DataError(f"Column {index + 1} ({names[index]}) is not numeric. Choose another.")
        if not len(table):
            raise DataError(f"{self.file} has no result rows.")
        dataset_of, datasets = _keys(table, select_range(self.dataset_key_columns, names))
        scheme_of, schemes = _keys(table, select_range(self.resultset_key_columns, names))
        places = (find_index(c, names, "column") for c in (self.fold_column, self.run_column) if c)
        cell_of = dataset_of * len(schemes) + scheme_of
        order = np.lexsort([*map(table.column, places), cell_of])
        cells = np.split(order, np.bincount(cell_of, None, len(datasets) * len(schemes)).cumsum())
        rows = [cells[d * len(schemes) : (d + 1) * len(schemes)] for d in range(len(datasets))]
        values = [[table.column(index)[cell] for cell in row] for row in rows]
        shares = [[_test_share(table, cell) for cell in row] for row in rows]
        return Samples(names[index], datasets, list(map(unprefixed, schemes)), values, shares)

    def report(self, samples: Samples) -> str:
        """What the command prints."""
        matrix, count = self._matrix(), len(samples.schemes)
        if self.base is not None and self.base > count:
            raise OptionError(f"There is no scheme {self.base}: -b runs from 1 to {count}.")
        text = self._heading(samples, matrix)
        if self.ranking or self.summary:
            ahead, wins = self._wins(samples)
            if self.ranking:
                return f"{text}{matrix.ranking(samples.schemes, wins)}\n"
            return f"{text}{matrix.summary(samples.schemes, ahead, wins)}\n"
        if self.corrected:
            text += "".join(f"({s}) {name}\n" for s, name in enumerate(samples.schemes, 1)) + "\n\n"
        bases = range(count) if self.base is None else [self.base - 1]
        return text + "".join(matrix.text(self._table(samples, base)) + "\n" for base in bases)

    def _matrix(self) -> ResultMatrix:
        switches = {
            ResultMatrixLatex: self.latex,
            ResultMatrixCSV: self.csv,
            ResultMatrixHTML: self.html,
            ResultMatrixSignificance: self.significance,
            ResultMatrixGnuPlot: self.gnuplot,
        }
        chosen = next((kind.usual() for kind, on in switches.items() if on), None)
        if chosen is None and self.result_matrix is not None:
            chosen = self.result_matrix.as_weka_parses_it()
        return (chosen or ResultMatrixPlainText.usual()).replace(show_std_dev=self.show_std_devs)

    def _heading(self, samples: Samples, matrix: ResultMatrix) -> str:
        level = java_double(self.significance_level)
        keys = {"-G": self.resultset_key_columns, "-D": self.dataset_key_columns}
        words = [word for pair in keys.items() if pair[1] for word in pair]
        words += ["-R", "0" if self.run_column == "last" else self.run_column, "-S", level]
        words += [*["-V"] * self.show_std_devs, "-result-matrix", str(matrix)]
        now = time.localtime()
        clock = f"{(now.tm_hour - 1) % 12 + 1}:{now.tm_min:02} {'AP'[now.tm_hour >= 12]}M"
        return (
            f"Tester:     {self.name} {join_options(words)}\n"
            f"Analysing:  {samples.column}\n"
            f"Datasets:   {len(samples.datasets)}\n"
            f"Resultsets: {len(samples.schemes)}\n"
            f"Confidence: {level} (two tailed)\n"
            "Sorted by:  -\n"
            f"Date:       {now.tm_mon}/{now.tm_mday}/{now.tm_year % 100:02}, {clock}\n\n\n"
        )

    def _table(self, samples: Samples, base: int) -> Matrix:
        entries, counts = [], []
        for d in range(len(samples.datasets)):
            tests = [self._test(samples, d, base, s) for s in range(len(samples.schemes))]
            entries.append([test.entry if test else Entry() for test in tests])
            counts.append([0, *(test.pairs for test in tests if test)][-1])
        return Matrix(samples.datasets, samples.schemes, base, entries, counts)

    def _wins(self, samples: Samples) -> tuple[Ints, Ints]:
        """On how many data sets the column's scheme is higher than the row's, and significantly."""
        ahead, wins = np.zeros((2, len(samples.schemes), len(samples.schemes)), dtype=np.intp)
        for one, other in itertools.combinations(range(len(samples.schemes)), 2):
            for d in range(len(samples.datasets)):
                test = self._test(samples, d, one, other)
                if test and abs(test.lead) > 0:
                    cell = (one, other) if test.lead < 0 else (other, one)
                    ahead[cell] += 1
                    wins[cell] += test.entry.side != 0
        return ahead, wins

    def _test(self, samples: Samples, dataset: int, base: int, other: int) -> Paired | None:
        first, second = samples.values[dataset][base], samples.values[dataset][other]
        if len(first) != len(second) or not len(first):
            warn(
                f"{samples.schemes[base]} has {len(first)} results for {samples.datasets[dataset]} "
                f"and {samples.schemes[other]} has {len(second)}, so they are not compared."
            )
            return None
        kept = ~np.isnan(first) & ~np.isnan(second)
        if not (pairs := int(kept.sum())):
            return Paired(Entry(), 0, math.nan)
        with np.errstate(invalid="ignore"):
            lead, spread = _moments(first[kept] - second[kept])
        share = samples.test_shares[dataset][base] if self.corrected else 0.0
        p = float(lead == 0)
        if spread > 0:
            p = student_p(lead / math.sqrt((1 / pairs + share) * spread * spread), pairs - 1)
        side = 0 if p > self.significance_level else -1 if lead > 0 else int(lead < 0)
        return Paired(Entry(*_moments(second[kept]), side), pairs, lead)


class PairedCorrectedTTester(PairedTTester, name="weka.experiment.PairedCorrectedTTester"):
    """Compares the schemes in a result file with Nadeau and Bengio's corrected resampled t-test.

    `wekalike compare` does the same without column numbers.
    """

    corrected = True


def _moments(values: Floats) -> tuple[float, float]:
    """The mean and deviation by a running update, whose last bits decide how ties are rounded."""
    mean = squares = 0.0
    for count, value in enumerate(values.tolist(), 1):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    return mean, math.sqrt(squares / (len(values) - 1)) if len(values) > 1 else math.nan


def _keys(table: Instances, chosen: list[int]) -> tuple[Ints, list[str]]:
    """Number the rows by some columns, and name each group by its cells as ARFF writes them."""
    groups, _ = grouped(table, [table.header.names[j] for j in chosen])
    firsts = np.unique(groups, return_index=True)[1]
    cells = ((cell_text(table.attributes[j], table.column(j)[i]) for j in chosen) for i in firsts)
    return groups, list(map(" ".join, cells))


def _test_share(table: Instances, rows: Ints) -> float:
    testing, training = (
        float(ordered_sum(numbers(table, name)[rows]))
        for name in (columns.TESTING_SIZE, columns.TRAINING_SIZE)
    )
    return testing / training if training > 0 else 0.0


def weka_table(table: Instances, result: Comparison) -> str:
    """One of our comparisons as Weka's tester prints it."""
    layout, names = Layout(table), table.header.names
    keys = [
        names.index(n) for n in (columns.SCHEME, columns.OPTIONS, columns.VERSION_ID) if n in names
    ]
    firsts = table.take(np.unique(layout.scheme_of, return_index=True)[1])
    groups, schemes = _keys(firsts, keys)
    # Each step of a learning curve is a data set of its own, as in `result`.
    dataset_keys = [names.index(n) for n in (columns.DATASET, columns.TOTAL) if n in names]
    samples = Samples(
        result.metric,
        _keys(table, dataset_keys)[1],
        [unprefixed(schemes[group]) for group in groups],
        [list(matrix.T) for matrix in result.scores],
        [[layout.test_share(d, result.baseline)] * len(groups) for d in range(len(result.scores))],
    )
    tester = (PairedCorrectedTTester if result.test == "corrected" else PairedTTester)(
        base=result.baseline + 1,
        resultset_key_columns=f"{keys[0] + 1}-{keys[-1] + 1}",
        dataset_key_columns=",".join(str(j + 1) for j in dataset_keys),
        run_column=str(names.index(columns.RUN) + 1),
        significance_level=result.alpha,
    )
    return tester.report(samples)
