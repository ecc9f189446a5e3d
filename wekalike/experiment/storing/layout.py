"""Which scheme, data set and fold each row of a result table belongs to."""

import re
from typing import NamedTuple

import numpy as np

from wekalike.data import Floats, Instances, Ints
from wekalike.errors import DataError
from wekalike.experiment.entries import distinct_names
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.checksums import same_data
from wekalike.experiment.storing.tabulate import grouped, numbers, text_column


class Failure(NamedTuple):
    """A scheme that failed on some folds of a data set, with its first message."""

    scheme: str
    dataset: str
    message: str

    def __str__(self) -> str:
        return f"{self.scheme} failed on {self.dataset}: {self.message}"


class Layout:
    """Schemes and data sets are numbered by first appearance. Rows pair by run and fold."""

    def __init__(self, table: Instances) -> None:
        self.table = table
        self.dataset_of, names = grouped(table, [columns.DATASET, columns.TOTAL])
        self.scheme_of, keys = _schemes(table)
        self.fold_of, _ = grouped(table, [columns.RUN, columns.FOLD])
        # Each step of a learning curve is compared on its own, as a data set.
        self.datasets = [(name or "?") + (f", {size} rows" if size else "") for name, size in names]
        self.specs = [f"{name} {options}".strip() for name, options, _ in keys]
        labels = [label or name.rpartition(".")[2] for name, _, label in keys]
        self.schemes = distinct_names(labels)
        order = np.argsort(self.dataset_of, kind="stable")
        self._rows = np.split(order, np.bincount(self.dataset_of).cumsum()[:-1])
        self.failures = self._failures()
        self.has_wekas_rows = not text_column(table, columns.WRITER)[0].all()
        sizes = numbers(table, columns.TRAINING_SIZE) + numbers(table, columns.TESTING_SIZE)
        self.has_sizes = not (np.isnan(sizes) & (text_column(table, columns.ERROR)[0] == 0)).any()

    def texts(self, column: str, dataset: int) -> list[str]:
        """The distinct texts that a column has for one data set."""
        codes, texts = text_column(self.table, column, self._rows[dataset])
        return [text for text in map(texts.__getitem__, np.unique(codes)) if text is not None]

    def matrix(self, values: Floats, dataset: int) -> Floats:
        """One data set's values with a row for each fold of each run and a column a scheme."""
        rows = self._rows[dataset]
        folds, place = np.unique(self.fold_of[rows], return_inverse=True)
        matrix = np.full((len(folds), len(self.schemes)), np.nan)
        rows, place = (each[np.isfinite(values[rows])] for each in (rows, place))
        matrix[place, self.scheme_of[rows]] = values[rows]
        # Two files may both hold the baseline. Its rows count once, provided that they agree.
        clash = rows[~np.isclose(matrix[place, self.scheme_of[rows]], values[rows], 0, 2e-6)]
        if len(clash):
            raise DataError(
                f"{self.schemes[self.scheme_of[clash[0]]]} has different results for the same run "
                f"and fold of {self.datasets[dataset]}. Compare the files one at a time."
            )
        return matrix

    def check_paired(self, dataset: int) -> None:
        """Refuse results that were not made on the same folds of the same data."""
        advice = "so they cannot be paired. Compare the files one at a time."
        subject = f"The results for {self.datasets[dataset]}"
        for column, what in columns.CONDITIONS.items():
            texts = self.texts(column, dataset)
            if len(texts) > 1 and not (column == columns.CHECKSUM and self._has_copies(dataset)):
                raise DataError(
                    f"{subject} differ in their {what} ({' and '.join(texts)}), {advice}"
                )
        sizes = self.matrix(numbers(self.table, columns.TRAINING_SIZE), dataset)
        if (np.fmax.reduce(sizes, axis=1) > np.fmin.reduce(sizes, axis=1)).any():
            raise DataError(f"{subject} come from folds of different sizes, {advice}")

    def _has_copies(self, dataset: int) -> bool:
        _, sums = grouped(self.table.take(self._rows[dataset]), columns.CHECKSUMS)
        return same_data(filter(any, sums))

    def test_share(self, dataset: int, scheme: int) -> float:
        """Test rows over training rows, which the corrected tests take as the overlap of folds."""
        testing, training = (
            np.nansum(self.matrix(numbers(self.table, column), dataset)[:, scheme])
            for column in (columns.TESTING_SIZE, columns.TRAINING_SIZE)
        )
        return float(testing / training) if training > 0 else 0.0

    def _failures(self) -> dict[tuple[int, int], Failure]:
        codes, texts = text_column(self.table, columns.ERROR)
        found: dict[tuple[int, int], Failure] = {}
        for row in np.flatnonzero(codes):
            d, s = int(self.dataset_of[row]), int(self.scheme_of[row])
            if (d, s) not in found and (message := texts[codes[row]]):
                found[d, s] = Failure(self.schemes[s], self.datasets[d], message)
        return found


def _schemes(table: Instances) -> tuple[Ints, list[tuple[str, str, str]]]:
    """Number the schemes. Rows without a label, as Weka's are, go with their labelled like."""
    groups, keys = grouped(table, [columns.SCHEME, columns.OPTIONS, columns.LABEL])
    plain = [
        (name or "?", re.sub("^''$", "", opts or ""), label or "") for name, opts, label in keys
    ]
    labels = {(name, options): label for name, options, label in reversed(plain) if label}
    numbered: dict[tuple[str, str, str], int] = {}
    merged = [
        numbered.setdefault((*key[:2], key[2] or labels.get(key[:2], "")), len(numbered))
        for key in plain
    ]
    return np.array(merged, dtype=np.intp)[groups], list(numbered)
