"""The run that applies a saved model to new rows."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import Any

import numpy as np

from wekalike.core import Fitted, Model, Saver
from wekalike.core.atomic import write_text
from wekalike.core.classifier import predictions
from wekalike.core.modelfile import using
from wekalike.core.outputs import NamedFile
from wekalike.data import Attribute, Header, Instances
from wekalike.data.blocks import in_portions
from wekalike.io.csv_writer import CSVSaver, double_quoted
from wekalike.io.files import format_of, saver_for
from wekalike.io.for_model import blocks_for, matched, read_for
from wekalike.io.rows import RowWriter
from wekalike.io.safe_text import spreadsheet_text
from wekalike.monitor import report_progress
from wekalike.runs.base import Result, Run
from wekalike.runs.data_files import Source
from wekalike.runs.data_output import is_printed, save, takes_blocks
from wekalike.runs.model_files import load_for
from wekalike.runs.options import command_option, source_name


class PredictResult(Result):
    """The `table` of the given rows, with their predictions and probabilities as new columns.

    In a streaming run, that is the first block, and those that follow pass by once.
    """

    run: "PredictRun"

    def __init__(self, run: "PredictRun", blocks: Iterator[Instances]) -> None:
        super().__init__(run)
        self.table, self._more = next(blocks), blocks

    def write_files(self) -> None:
        if (path := self.run.output) is None or is_printed(path):
            return
        if format_of(path, Saver) not in (None, CSVSaver):
            saver = saver_for(path, full_precision=True)
            save(saver, self.table, path, self.run.files("read"), self._more)
        else:
            tabs = path.lower().endswith((".tsv", ".tsv.gz"))
            write_text(path, self._csv_text("\t" if tabs else ","))

    def pieces(self) -> Iterator[str]:
        if is_printed(self.run.output):
            yield from self._csv_text(",")

    def _csv_text(self, separator: str) -> Iterator[str]:
        def word(text: str) -> str:
            return double_quoted(spreadsheet_text(text))

        yield separator.join(map(word, self.table.header.names)) + "\n"
        for block in chain([self.table], self._more):
            yield from RowWriter(block, None, word, separator, missing="").pieces()


class PredictRun(Run[PredictResult]):
    """Apply a `model` to the rows of a `file`, whose columns are matched to its own by name."""

    model: str | Fitted
    file: Source
    output: str | None = command_option(
        "--output -o", "the .csv or .arff file to write; else print CSV", None, file="write"
    )

    def compute(self) -> PredictResult:
        model = self.model
        fitted = model if isinstance(model, Fitted) else load_for(model, Fitted, self.file)
        return PredictResult(self, self._predicted(fitted))

    def _predicted(self, fitted: Fitted) -> Iterator[Instances]:
        name, rows, warned = source_name(self.file), 0, set[str]()
        for data in self._blocks(fitted):
            yield _with_predictions(data, fitted, matched(data, fitted.header, name, warned=warned))
            rows += len(data)
            report_progress(f"Predicted {rows:,} rows")

    def _blocks(self, fitted: Fitted) -> Iterable[Instances]:
        header = fitted.header
        if isinstance(self.file, Instances):
            return [self.file]
        independent = fitted.scheme.supports().row_independent
        if not (self.streaming and independent and takes_blocks(self.output)):
            return [read_for(header, self.file)]
        # The table has a column for each attribute and class, even if the rows are sparse.
        return in_portions(blocks_for(header, self.file), len(header.names) + header.num_classes)

    def guarded(self) -> AbstractContextManager[None]:
        return using(self.model) if isinstance(self.model, str) else nullcontext()

    def files(self, role: str) -> list[NamedFile]:
        # The rows may be replaced, since the output has them all.
        reads_model = role == "read" and isinstance(self.model, str)
        return super().files(role) + [NamedFile("the model", source_name(self.model))] * reads_model

    def words(self) -> list[str]:
        return ["predict", source_name(self.model), source_name(self.file), *self.flag_words()]

    def arguments(self) -> dict[str, Any]:
        given = {"model": source_name(self.model), "file": source_name(self.file)}
        return given | super().arguments()


def _with_predictions(data: Instances, fitted: Fitted, inputs: Instances) -> Instances:
    target, taken = fitted.header.class_attribute, set(data.header.names)

    def free(name: str) -> str:
        return free(name + "_") if name in taken else name

    added = [Attribute(free("predicted"), target.type, target.labels, target.date_format)]
    shares = fitted.distribution(inputs)
    # A model may decide otherwise than by its probabilities, but few do.
    decides = type(fitted.model).predict is not Model.predict
    predicted = fitted.predict(inputs) if decides else predictions(shares, fitted.header)
    columns = [data.values, predicted[:, None]]
    if target.is_nominal:
        added += [Attribute(free(f"probability_{label}")) for label in target.labels]
        columns.append(shares)
    header = Header(data.header.relation, (*data.attributes, *added))
    return Instances(header, np.hstack(columns))
