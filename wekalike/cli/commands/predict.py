"""Apply a saved model to new rows, and write them with their predictions as CSV."""

from collections.abc import Iterator

import numpy as np

from wekalike.cli.arguments import Parser
from wekalike.cli.data_files import emit
from wekalike.core import Fitted
from wekalike.core.modelfile import load
from wekalike.data import Attribute, Header, Instances
from wekalike.io.csv_writer import double_quoted
from wekalike.io.for_model import matched, read_for
from wekalike.io.rows import RowWriter
from wekalike.io.safe_text import spreadsheet_text


def run(args: list[str]) -> int:
    parser = Parser("predict", __doc__)
    parser.add_argument("model", help="a model file, saved with -d")
    parser.add_argument(
        "file", help="the rows, with the model's columns in any order; - for a pipe"
    )
    parser.add_argument("--output", "-o", help="the CSV file to write; else standard output")
    given = parser.parse_args(args)
    fitted = load(given.model)
    data = read_for(fitted.header, given.file)
    table = _with_predictions(data, fitted, matched(data, fitted.header, given.file))
    emit(_csv_text(table), given.output)
    return 0


def _with_predictions(data: Instances, fitted: Fitted, inputs: Instances) -> Instances:
    target, taken = fitted.header.class_attribute, set(data.header.names)

    def free(name: str) -> str:
        return free(name + "_") if name in taken else name

    added = [Attribute(free("predicted"), target.type, target.labels, target.date_format)]
    columns = [data.values, fitted.predict(inputs)[:, None]]
    if target.is_nominal:
        added += [Attribute(free(f"probability_{label}")) for label in target.labels]
        columns.append(fitted.distribution(inputs))
    return Instances(Header("", (*data.attributes, *added)), np.hstack(columns))


def _csv_text(table: Instances) -> Iterator[str]:
    def word(text: str) -> str:
        return double_quoted(spreadsheet_text(text))

    yield ",".join(map(word, table.header.names)) + "\n"
    yield from RowWriter(table, None, word, missing="").pieces()
