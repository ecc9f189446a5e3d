"""The contracts of file formats."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from wekalike.core.scheme import Scheme
from wekalike.data import Instances


class Loader(Scheme, kind="loader", runs_alone=True):
    """Reads a file format. Any command uses it for files whose names end in `extensions`."""

    extensions: ClassVar[tuple[str, ...]] = ()

    def source(self, given: str | None) -> Path | None:
        """What its command line reads, if not the file `given` there: a folder, for example."""
        return None

    def load(self, path: Path) -> Instances:
        """Read the file, or raise `FileError` naming the file, the line and the cause."""
        raise NotImplementedError(f"{type(self).__name__} must define load(path)")


class Saver(Scheme, kind="saver", runs_alone=True):
    """Writes a text format. Any command uses it for files whose names end in `extensions`."""

    extensions: ClassVar[tuple[str, ...]] = ()

    def text(self, data: Instances) -> Iterator[str]:
        """The file's text, piece by piece."""
        raise NotImplementedError(f"{type(self).__name__} must define text(data)")
