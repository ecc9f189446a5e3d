"""The run that applies a saved model to new rows."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from wekalike.core import Fitted, Saver
from wekalike.core.atomic import write_text
from wekalike.core.modelfile import using
from wekalike.core.outputs import NamedFile
from wekalike.data import Attribute, Header, Instances
from wekalike.io.csv_writer import CSVSaver, double_quoted
from wekalike.io.files import format_of, write
from wekalike.io.for_model import matched, read_for
from wekalike.io.rows import RowWriter
from wekalike.io.safe_text import spreadsheet_text
from wekalike.runs.base import Result, Run
from wekalike.runs.data_files import Source, is_printed
from wekalike.runs.model_files import load_for
from wekalike.runs.options import command_option, source_name


class PredictResult(Result):
    """The `table` of the given rows, with their predictions and probabilities as new columns."""

    run: "PredictRun"

    def __init__(self, run: "PredictRun", table: Instances) -> None:
        super().__init__(run)
        self.table = table

    def write_files(self) -> None:
        if (path := self.run.output) is None or is_printed(path):
            return
        if format_of(path, Saver) not in (None, CSVSaver):
            write(self.table, path, full_precision=True)
        else:
            tabs = path.lower().endswith((".tsv", ".tsv.gz"))
            write_text(path, _csv_text(self.table, "\t" if tabs else ","))

    def pieces(self) -> Iterator[str]:
        if is_printed(self.run.output):
            yield from _csv_text(self.table, ",")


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
        data = self.file if isinstance(self.file, Instances) else read_for(fitted.header, self.file)
        inputs = matched(data, fitted.header, source_name(self.file))
        return PredictResult(self, _with_predictions(data, fitted, inputs))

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
    columns = [data.values, fitted.predict(inputs)[:, None]]
    if target.is_nominal:
        added += [Attribute(free(f"probability_{label}")) for label in target.labels]
        columns.append(fitted.distribution(inputs))
    header = Header(data.header.relation, (*data.attributes, *added))
    return Instances(header, np.hstack(columns))


def _csv_text(table: Instances, separator: str) -> Iterator[str]:
    def word(text: str) -> str:
        return double_quoted(spreadsheet_text(text))

    yield separator.join(map(word, table.header.names)) + "\n"
    yield from RowWriter(table, None, word, separator, missing="").pieces()
