"""What the commands `curves` and `imbalance` share: one data set, and its class of interest."""

import argparse
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wekalike.cli.arguments import Parser
from wekalike.errors import DataError

if TYPE_CHECKING:
    from wekalike.data import Instances

_TO_LABELS = {"numeric": "NumericToNominal", "string": "StringToNominal"}
_MOST_CODES = 10


class RareClassData(NamedTuple):
    """If the file's class is not nominal, `labeller` is the filter that made it so."""

    data: "Instances"
    positive: int
    labeller: str | None


def add_data_flags(parser: Parser) -> None:
    parser.add_argument("file", help="a data file, or a bundled set's name")
    parser.add_argument("-c", default="last", metavar="CLASS", help="number or name; default last")
    parser.add_argument(
        "--positive", metavar="LABEL", help="the class of interest (default: the rarest)"
    )


def read_data(options: argparse.Namespace) -> RareClassData:
    """The data, and the index of the positive class. Codes such as 0 and 1 count as labels."""
    from wekalike.core import Filter, parse
    from wekalike.io.files import read

    data = read(options.file, options.c)
    if labeller := _labeller(data, options.file):
        labelled = parse(labeller, Filter).fit(data.with_class(None))[1]
        data = labelled.with_class(data.header.class_index)
    target = data.header.class_attribute
    if (data.class_weights() > 0).sum() < 2:
        raise DataError(f"{options.file}: the class '{target.name}' needs rows of two labels.")
    positive = data.positive_class(options.positive)
    if not data.class_weights()[positive] > 0:
        raise DataError(f"{options.file}: no row has the class '{target.labels[positive]}'.")
    return RareClassData(data, positive, labeller)


def _labeller(data: "Instances", file: str) -> str | None:
    import numpy as np

    target = data.header.class_attribute
    if target.is_nominal:
        return None
    cure, codes = _TO_LABELS.get(target.type), np.unique(data.labelled().class_values)
    if cure and len(codes) <= _MOST_CODES and (codes == codes.round()).all():
        return f"{cure} -R {data.header.class_column + 1}"
    raise DataError(
        f"{file}: the class '{target.name}' is {target.type} with {len(codes)} values, and labels "
        f"are needed. Choose another with -c{f', or make labels with {cure}' if cure else ''}."
    )


def filter_command(spec: str, file: str, ending: str) -> tuple[str, str]:
    """The command line that filters a file into a new one, and that one's name."""
    output = f"{Path(file).stem}-{ending}.arff"
    words = ["wekalike", *spec.split(), "--full-precision", "-i", file, "-o", output]
    return shlex.join(words), output
