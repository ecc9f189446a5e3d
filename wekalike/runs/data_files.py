"""Data in and out of a run: from a file, a pipe or Python, and to a file or the run's text."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from wekalike.core import Saver
from wekalike.core.atomic import write_files, write_text
from wekalike.core.outputs import NamedFile, check_outputs
from wekalike.data import Header, Instances
from wekalike.errors import OptionError
from wekalike.io.arff_writer import ArffSaver, arff_text
from wekalike.io.files import read, read_as_marked, read_text, saver_for
from wekalike.io.savers import with_chosen_class
from wekalike.runs.base import Result, Run

Source = str | Instances


def read_input(source: Source | None, class_index: str | None = None) -> Instances:
    """Read a file; with None or `-`, standard input.

    Without `class_index`, the data has no class unless its file marks one.
    """
    if isinstance(source, Instances):
        return source.with_class(class_index)
    if source is not None and source != "-":
        return read_as_marked(source) if class_index is None else read(source, class_index)
    if source is None and sys.stdin.isatty():
        raise OptionError("Name the input file with -i, or pipe it in.")
    return read_text(None).with_class(class_index)


def read_labelled(source: Source, class_index: str | None) -> Instances:
    """Data with the chosen class, or else its own, or else its last attribute."""
    data = source if isinstance(source, Instances) else read_input(source)
    return with_chosen_class(data, class_index)


def read_more(source: Source, header: Header) -> Instances:
    """More rows of a table, with its types and labels where the source declares none."""
    if isinstance(source, Instances):
        from wekalike.data.matching import with_labels_of

        return with_labels_of(header, source) if header.difference(source.header) else source
    from wekalike.io.for_model import read_like

    return read_like(header, source)


def is_printed(path: str | None) -> bool:
    return path is None or path == "-"


def save(saver: Saver, data: Instances, path: str, inputs: Iterable[NamedFile]) -> None:
    """Write the data. A format of several files must not replace an input with one of them."""
    files = saver.files(data, Path(path))
    others = [NamedFile(f"Writing {path}", str(each)) for each in files if each != Path(path)]
    check_outputs(inputs, others)
    write_files(files)


class DataResult(Result):
    """A data set, which goes to a file in the format that its name says, or else is the text."""

    def __init__(self, run: Run[Any], data: Instances, path: str | None, **settings: Any) -> None:
        super().__init__(run)
        self.data, self._path, self._settings = data, path, settings

    def write_files(self) -> None:
        self._write(self.data, self._path)

    def pieces(self) -> Iterator[str]:
        return self._printed(self.data, self._path)

    def _saver(self, path: str | None) -> Saver:
        return saver_for(path or ".arff", **self._settings)

    def _write(self, data: Instances, path: str | None) -> None:
        if path is None or is_printed(path):
            return
        # Weka's commands leave an empty line that its saver does not.
        if isinstance(saver := self._saver(path), ArffSaver):
            write_text(path, arff_text(data, saver.decimals))
        else:
            save(saver, data, path, self.run.files("read"))

    def _printed(self, data: Instances, path: str | None) -> Iterator[str]:
        if is_printed(path) and isinstance(saver := self._saver(None), ArffSaver):
            yield from arff_text(data, saver.decimals)
