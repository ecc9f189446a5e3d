"""Other formats, read by way of ARFF, so that labels, dates and limits have one meaning."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from wekalike.core import Loader
from wekalike.data import Instances
from wekalike.errors import FileError, warn
from wekalike.io.arff_reader import read_arff
from wekalike.io.rows import arff_word
from wekalike.io.source import HAS_NUL, Source, opened, shown

# A line of ARFF, and the line of the file that it stands for.
Line = tuple[int, str]

_ARFF = re.compile(r"(?i)(?:\s*+%.*+)*+\s*+@relation\s")
_ARFF_ADVICE = re.compile(r", and \? for a missing value|(?: Put a label|, and put a name) that .*")
_BLOCK = 1 << 18


def is_arff(source: Source) -> bool:
    return bool(_ARFF.match(source.first_block))


def holds_arff(source: Source, expected: str) -> bool:
    """Whether the text is ARFF after all: Weka's filters write that whatever a file is called."""
    if found := is_arff(source):
        warn(f"{source.name} holds ARFF, not {expected}, and is read as ARFF.")
    return found


class TextLoader(Loader):
    """A loader of text, plain or gzipped. A subclass writes `read`."""

    def read(self, source: Source) -> Instances:
        raise NotImplementedError(f"{type(self).__name__} must define read(source)")

    def load(self, path: Path) -> Instances:
        with opened(path) as source:
            if holds_arff(source, self.short_name().removesuffix("Loader")):
                return read_arff(source)
            if "\0" in source.first_block[:4]:
                raise source.fault(1, HAS_NUL)
            return self.read(source)


def numbered_lines(source: Source) -> Iterator[Line]:
    for first, block in source.blocks():
        yield from enumerate(block[:-1].split("\n"), first)


def declaration(
    name: str, kind: str, labels: Iterable[str] = (), pattern: str = "", weight: str = "1"
) -> str:
    """An `@attribute` line, from texts that are not yet checked."""
    kind = "{" + ",".join(map(arff_word, labels)) + "}" if kind == "nominal" else arff_word(kind)
    details = f" {arff_word(pattern)}" if pattern and kind == "date" else ""
    ending = "" if weight == "1" else f" {{{arff_word(weight)}}}"
    return f"@attribute {arff_word(name)} {kind}{details}{ending}"


def cell(text: str | None) -> str:
    return "?" if text is None else arff_word(text)


def row(cells: Sequence[str], weight: str = "1", *, sparse: bool = False) -> str:
    """A line of data. A cell of a sparse row has its index before it."""
    listed = ",".join(cells)
    ending = "" if weight in ("1", "1.0") else f",{{{arff_word(weight)}}}"
    return ("{" + listed + "}" if sparse else listed) + ending


def length_fault(found: int, width: int) -> str:
    return f"the row has {found} value(s), but there are {width} attribute(s)"


def index_fault(index: str, first: int, width: int) -> str | None:
    """What is wrong with the index of a sparse row's value, where indices count from `first`."""
    if index.isascii() and index.isdigit() and len(index) < 19 and 0 <= int(index) - first < width:
        return None
    return f"the index {shown(index)} must be a whole number from {first} to {width + first - 1}"


class _Translated(Source):
    """Lines of ARFF, whose faults are placed in the file that they came from."""

    def __init__(self, source: Source, lines: Iterable[Line], place: Callable[[int], int]) -> None:
        self.name, self._source, self._arff, self._place = source.name, source, lines, place
        self._origins = array("q")

    def blocks(self) -> Iterator[tuple[int, str]]:
        first, size, held = 0, 0, []
        for origin, text in self._arff:
            self._origins.append(origin)
            held.append(text)
            size += len(text)
            if size > _BLOCK:
                yield first, "\n".join(held) + "\n"
                first, size, held = len(self._origins), 0, []
        if held:
            yield first, "\n".join(held) + "\n"

    def fault(self, line: int, cause: str) -> FileError:
        cause = _ARFF_ADVICE.sub("", cause).replace("the @attribute line", "the attribute's labels")
        cause = cause.replace("numeric, {a,b},", "numeric, nominal,")
        return self._source.fault(self._place(self._origins[line]), cause.removesuffix("."))

    def warn(self, line: Callable[[], int], message: str) -> None:
        self._source.warn(lambda: self._place(self._origins[line()]), message)


def read_translated(
    source: Source, lines: Iterable[Line], place: Callable[[int], int] = int
) -> Instances:
    """Read ARFF lines made from `source`. `place` turns their numbers into its line numbers."""
    return read_arff(_Translated(source, lines, place))
