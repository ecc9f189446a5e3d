"""Apply a saved model to new rows, and write them with their predictions as CSV."""

from collections.abc import Iterator

import numpy as np

from wekalike.cli.arguments import Parser
from wekalike.cli.data_files import emit, same_file
from wekalike.core import Fitted, Saver
from wekalike.core.modelfile import load, using
from wekalike.data import Attribute, Header, Instances
from wekalike.io.csv_writer import CSVSaver, double_quoted
from wekalike.io.files import format_of, write
from wekalike.io.for_model import matched, read_for
from wekalike.io.rows import RowWriter
from wekalike.io.safe_text import spreadsheet_text


def run(args: list[str]) -> int:
    parser = Parser("predict", __doc__)
    parser.add_argument("model", help="a model file, saved with -d")
    parser.add_argument(
        "file", help="the rows, with the model's columns in any order; - for a pipe"
    )
    parser.add_argument("--output", "-o", help="the .csv or .arff file to write; else print CSV")
    given = parser.parse_args(args)
    if same_file(given.output, given.model):
        parser.error(f"--output would replace the model {given.model}. Choose another name")
    fitted = load(given.model)
    data = read_for(fitted.header, given.file)
    with using(given.model):
        table = _with_predictions(data, fitted, matched(data, fitted.header, given.file))
        _write(table, given.output)
    return 0


def _write(table: Instances, path: str | None) -> None:
    if path and format_of(path, Saver) not in (None, CSVSaver):
        write(table, path, full_precision=True)
    else:
        tabs = (path or "").lower().endswith((".tsv", ".tsv.gz"))
        emit(_csv_text(table, "\t" if tabs else ","), path)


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
