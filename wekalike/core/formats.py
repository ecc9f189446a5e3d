"""The contracts of file formats."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from wekalike.core.kind import Kind
from wekalike.core.scheme import Scheme
from wekalike.data import Instances


class Loader(Scheme, kind=Kind("loader", "wekalike.runs.formats:LoadRun")):
    """Reads a file format. Any command uses it for files whose names end in `extensions`."""

    extensions: ClassVar[tuple[str, ...]] = ()

    def source(self, given: str | None) -> Path | None:
        """What its command line reads, if not the file `given` there: a folder, for example."""
        return None

    def load(self, path: Path) -> Instances:
        """Read the file, or raise `FileError` naming the file, the line and the cause."""
        raise NotImplementedError(f"{type(self).__name__} must define load(path)")

    def blocks(self, path: Path) -> Iterator[Instances]:
        """The rows in one or more blocks with the same attributes. Override it to stream them."""
        yield self.load(path)


class Saver(Scheme, kind=Kind("saver", "wekalike.runs.formats:SaveRun")):
    """Writes a file format. Any command uses it for files whose names end in `extensions`."""

    extensions: ClassVar[tuple[str, ...]] = ()

    def text(self, data: Instances) -> Iterator[str]:
        """The file's text, piece by piece."""
        raise NotImplementedError(f"{type(self).__name__} must define text(data)")

    def more_text(self, data: Instances) -> Iterator[str]:
        """What further rows add to the end of `text`. Define it to have large files streamed."""
        raise NotImplementedError(f"{type(self).__name__} cannot add rows to its text")

    @classmethod
    def streams(cls) -> bool:
        """Whether `more_text` is defined, and by the class that decides what the file holds."""
        owner = next(each for each in cls.__mro__ if {"text", "files"} & vars(each).keys())
        return owner is not Saver and "more_text" in vars(owner)

    def files(self, data: Instances, path: Path) -> Mapping[Path, Iterable[str | bytes]]:
        """The pieces of each file to write. Override it to write bytes, or several files."""
        return {path: self.text(data)}
