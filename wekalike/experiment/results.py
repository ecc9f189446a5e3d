"""What an experiment gives: one row for each scheme, data set, run and fold."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wekalike._imports import require
from wekalike.core import Classifier, parse
from wekalike.data import Floats, Instances
from wekalike.errors import FileError, OptionError, did_you_mean
from wekalike.experiment.entries import scheme_key
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.layout import Failure, Layout
from wekalike.experiment.storing.result_files import read_results, write_results
from wekalike.experiment.storing.tabulate import joined, text_column
from wekalike.experiment.testing.comparison import Comparison, compare
from wekalike.experiment.testing.metrics import default_metric, find_metric

if TYPE_CHECKING:
    import pandas as pd

Name = int | str | Classifier


class Results:
    """An experiment's results. `table` holds them as a result file does."""

    def __init__(self, table: Instances) -> None:
        self.table = table

    @classmethod
    def load(cls, path: str | os.PathLike[str], *more: str | os.PathLike[str]) -> "Results":
        """Read and join result files, ours or Weka's."""
        return cls(joined([read_results(each) for each in (path, *more)]))

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write an `.arff` or `.csv` file."""
        if os.path.exists(path) and not overwrite:
            raise FileError(f"{path} exists. Choose another name, or pass overwrite=True.")
        write_results(self.table, path)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.table)

    @property
    def schemes(self) -> tuple[str, ...]:
        """The schemes' labels."""
        return tuple(self._layout.schemes)

    @property
    def datasets(self) -> tuple[str, ...]:
        return tuple(self._layout.datasets)

    @property
    def failures(self) -> list[Failure]:
        """The scheme, data set and message of each cell that failed."""
        return list(self._layout.failures.values())

    def distinct(self, column: str, dataset: str) -> list[str]:
        """The values of a text column, such as `Protocol` or `Key_Run`, for one data set."""
        return self._layout.texts(column, self._dataset(dataset))

    def scores(self, metric: str, scheme: Name, dataset: int | str = 0) -> Floats:
        """One scheme's value on each fold of each run of one data set."""
        matrix = self._layout.matrix(find_metric(self.table, metric).values, self._dataset(dataset))
        return matrix[:, self._scheme(scheme)]

    def compare(
        self,
        metric: str | None = None,
        baseline: Name = 0,
        *,
        test: str = "corrected",
        alpha: float = 0.05,
        rope: float | None = None,
    ) -> Comparison:
        """Test each scheme against a baseline.

        Args:
            metric: One of Weka's columns, or a measure such as `f1`. The default is
                `Percent_correct`, or `Root_mean_squared_error` for a numeric class.
            baseline: A scheme, its label, or its position from 0.
            test: `corrected`, `paired`, `bayesian`, or across data sets `friedman`.
            alpha: The level of significance.
            rope: For the Bayesian test, the largest difference that counts as none.
        """
        found = find_metric(self.table, metric or default_metric(self.table))
        return compare(self._layout, found, self._scheme(baseline), test, alpha, rope)

    def to_frame(self) -> "pd.DataFrame":
        """All rows as a pandas data frame, with the columns of a result file."""
        cells: dict[str, object] = {}
        for index, attribute in enumerate(self.table.attributes):
            if attribute.is_numeric and attribute.name not in columns.TEXTS:
                cells[attribute.name] = self.table.column(index)
                continue
            codes, texts = text_column(self.table, attribute.name)
            values: Sequence[object] = texts
            if attribute.name in (columns.RUN, columns.FOLD):
                values = [int(text) if text and text.isdecimal() else text for text in texts]
            cells[attribute.name] = np.array(values, dtype=object)[codes].tolist()
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(cells)
        return frame

    def __len__(self) -> int:
        return len(self.table)

    def __repr__(self) -> str:
        failed = f", {len(self.failures)} failed" if self.failures else ""
        sets = self.datasets[0] if len(self.datasets) == 1 else f"{len(self.datasets)} data sets"
        return f"<Results: {len(self)} rows of {', '.join(self.schemes)} on {sets}{failed}>"

    def __str__(self) -> str:
        return str(self.compare())

    def _repr_html_(self) -> str:
        return self.compare().to_text("html")

    def _scheme(self, scheme: Name) -> int:
        return find_scheme(scheme, self._layout.schemes, self._layout.specs)

    def _dataset(self, dataset: int | str) -> int:
        return _position(dataset, self._layout.datasets, "data set")


def find_scheme(scheme: Name, labels: Sequence[str], specs: Sequence[str]) -> int:
    """The position of a scheme that is given by position, label, class name or option string."""
    if isinstance(scheme, Classifier):
        spec = " ".join(scheme_key(scheme)).strip()
        return specs.index(spec) if spec in specs else _position(spec, labels, "scheme")
    if isinstance(scheme, str) and scheme not in labels:
        named = [
            s
            for s, (label, spec) in enumerate(zip(labels, specs, strict=True))
            if label.lower() == scheme.lower() or f".{spec.split()[0]}".endswith(f".{scheme}")
        ]
        if len(named) == 1:
            return named[0]
        if " -" in scheme:
            return find_scheme(parse(scheme, Classifier), labels, specs)
    return _position(scheme, labels, "scheme")


def _position(item: int | str, names: Sequence[str], what: str) -> int:
    if isinstance(item, str) and item in names:
        return names.index(item)
    if not isinstance(item, str) and -len(names) <= item < len(names):
        return item % len(names)
    hint = did_you_mean(str(item), names) or f" Choose from: {', '.join(names)}."
    raise OptionError(f"The experiment has no {what} {item!r}.{hint}")
