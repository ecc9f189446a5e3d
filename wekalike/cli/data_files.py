"""Data in and out of a command: from a file or standard input, to a file or standard output."""

import os
import sys
from collections.abc import Iterable

from wekalike.core.atomic import write_text
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.io.arff_writer import ArffSaver, arff_text
from wekalike.io.files import read, read_text, saver_for


def read_input(path: str | None, class_index: str | None = None) -> Instances:
    """Read a file; with None or `-`, standard input."""
    if path is not None and path != "-":
        return read(path, class_index)
    if path is None and sys.stdin.isatty():
        raise OptionError("Name the input file with -i, or pipe it in.")
    return read_text(None).with_class(class_index)


def same_file(one: str | None, other: str | None) -> bool:
    """Whether two names are given, and lead to one file."""
    return bool(one and other and os.path.realpath(one) == os.path.realpath(other))


def emit(pieces: Iterable[str], path: str | None) -> None:
    """Write text to a file; with None or `-`, to standard output."""
    if path is None or path == "-":
        sys.stdout.writelines(pieces)
    else:
        write_text(path, pieces)


def emit_data(data: Instances, path: str | None, decimals: int, full_precision: bool) -> None:
    """Write data as Weka's commands print it, or in the format that the file's name says."""
    saver = saver_for(path or ".arff", max_decimal_places=decimals, full_precision=full_precision)
    emit(
        arff_text(data, saver.decimals) if isinstance(saver, ArffSaver) else saver.text(data), path
    )
