"""What the commands `curves` and `imbalance` share: one data set, and its class of interest."""

import argparse
from typing import TYPE_CHECKING

from wekalike.cli.arguments import Parser
from wekalike.errors import DataError

if TYPE_CHECKING:
    from wekalike.data import Instances


def add_data_flags(parser: Parser) -> None:
    parser.add_argument("file", help="a data file, or a bundled set's name")
    parser.add_argument("-c", default="last", metavar="CLASS", help="number or name; default last")
    parser.add_argument(
        "--positive", metavar="LABEL", help="the class of interest (default: the rarest)"
    )


def read_data(options: argparse.Namespace) -> tuple["Instances", int]:
    """The data, and the index of the positive class."""
    from wekalike.classifiers.imbalance.held_out import positive_class
    from wekalike.io.files import read

    data = read(options.file, options.c)
    target = data.header.class_attribute
    if not target.is_nominal:
        raise DataError(
            f"{options.file}: the class '{target.name}' is {target.type}, and labels are needed. "
            "Choose another with -c, or turn it into labels with NumericToNominal."
        )
    if (data.class_weights() > 0).sum() < 2:
        raise DataError(f"{options.file}: the class '{target.name}' needs rows of two labels.")
    positive = positive_class(data, options.positive)
    if not data.class_weights()[positive] > 0:
        raise DataError(f"{options.file}: no row has the class '{target.labels[positive]}'.")
    return data, positive
