"""Data out of a run: to a file, or as the run's text."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from wekalike.core import Saver
from wekalike.core.atomic import write_files, write_text
from wekalike.core.outputs import NamedFile, check_outputs
from wekalike.data import Instances
from wekalike.io.arff_writer import ArffSaver, arff_text
from wekalike.io.files import saver_for
from wekalike.monitor import report_progress
from wekalike.runs.base import Result, Run


def is_printed(path: str | None) -> bool:
    return path is None or path == "-"


def takes_blocks(path: str | None) -> bool:
    """Whether the format of an output, which is ARFF if it is printed, can be written in blocks."""
    return is_printed(path) or saver_for(str(path)).streams()


def more_text(saver: Saver, blocks: Iterable[Instances]) -> Iterator[str]:
    rows = 0
    for block in blocks:
        yield from saver.more_text(block)
        rows += len(block)
        report_progress(f"Wrote {rows:,} rows")


def save(
    saver: Saver,
    data: Instances,
    path: str,
    inputs: Iterable[NamedFile],
    more: Iterable[Instances] = (),
) -> None:
    """Write the data and any `more`. A format of several files must not replace an input."""
    files = saver.files(data, Path(path))
    others = [NamedFile(f"Writing {path}", str(each)) for each in files if each != Path(path)]
    check_outputs(inputs, others)
    write_files({each: chain(pieces, more_text(saver, more)) for each, pieces in files.items()})


class DataResult(Result):
    """A data set, which goes to a file in the format that its name says, or else is the text.

    In a streaming run, `data` is the first block, and the `more` that follow it pass by once.
    """

    def __init__(
        self,
        run: Run[Any],
        data: Instances,
        path: str | None,
        more: Iterable[Instances] = (),
        **settings: Any,
    ) -> None:
        super().__init__(run)
        self.data, self._path, self._more, self._settings = data, path, more, settings

    def write_files(self) -> None:
        self._write(self.data, self._more, self._path)

    def pieces(self) -> Iterator[str]:
        return self._printed(self.data, self._more, self._path)

    def _saver(self, path: str | None) -> Saver:
        return saver_for(path or ".arff", **self._settings)

    def _write(self, data: Instances, more: Iterable[Instances], path: str | None) -> None:
        if path is None or is_printed(path):
            return
        # Weka's commands leave an empty line that its saver does not.
        if isinstance(saver := self._saver(path), ArffSaver):
            write_text(path, chain(arff_text(data, saver.decimals), more_text(saver, more)))
        else:
            save(saver, data, path, self.run.files("read"), more)

    def _printed(
        self, data: Instances, more: Iterable[Instances], path: str | None
    ) -> Iterator[str]:
        if is_printed(path) and isinstance(saver := self._saver(None), ArffSaver):
            yield from arff_text(data, saver.decimals)
            yield from more_text(saver, more)
