"""Reading and writing a data file in the format that its name says."""

import os
from pathlib import Path

from wekalike.core.atomic import write_text
from wekalike.data import Instances
from wekalike.errors import FileError
from wekalike.io.arff_reader import read_arff
from wekalike.io.arff_writer import arff_text
from wekalike.io.datasets import bundled_path


def read(path: str | os.PathLike[str], class_index: int | str | None = "last") -> Instances:
    """Read a data file, or the bundled set of that name if there is no such file."""
    source = Path(path) if os.path.exists(path) else bundled_path(os.fspath(path))
    if source is None:
        raise FileError(f"Cannot read {path}: there is no such file.")
    return read_arff(source).with_class(class_index)


def write(data: Instances, path: str | os.PathLike[str]) -> None:
    """Write a data file, replacing it atomically."""
    write_text(path, arff_text(data))
