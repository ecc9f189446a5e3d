"""Text on its way in: unpacked, decoded, held to the limits, and located in messages."""

import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from wekalike import limits
from wekalike.errors import FileError, warn

_BLOCK = 1 << 20
_MOST_WARNINGS = 20
_BEST_GZIP_RATIO = 1032
# What surrogateescape makes of bytes that are not UTF-8.
BAD_BYTE = re.compile("[\udc80-\udcff]")
NOT_UTF8 = 'the text is not UTF-8. Save the file again as UTF-8 (in Excel: "CSV UTF-8")'
HAS_NUL = "there is a NUL character, so this is UTF-16 or not text. Save it again as UTF-8"


def shown(text: str) -> str:
    """A value in quotes for a message: short, and with nothing that a terminal would act on."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short) + "'"


class Source:
    """A text as blocks of whole lines. Every line ends in `\\n`, whatever the file has.

    Unless it is `limited`, it may be of any length, as its reader holds few blocks at once.
    """

    def __init__(self, name: str, stream: IO[str], *, limited: bool = True) -> None:
        self.name, self.limited = name, limited
        self._stream = stream
        self._size = self._lines = self._warnings = 0
        self.first_block = self._read()

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Each block, with the number of its first line. Can be run through once."""
        block = self.first_block
        while block:
            yield self._lines + 1, block
            self._lines += block.count("\n")
            block = self._read()

    def fault(self, line: int, cause: str) -> FileError:
        return FileError(f"{self.name}, line {line}: {cause}.")

    def warn(self, line: Callable[[], int], message: str) -> None:
        """Warn of the first few doubts only. Counting lines is slow, so `line` does it on call."""
        self._warnings += 1
        if self._warnings <= _MOST_WARNINGS:
            warn(f"{self.name}, line {line()}: {message}.")
        elif self._warnings == _MOST_WARNINGS + 1:
            warn(f"{self.name}: further warnings about this file are left out.")

    def _read(self) -> str:
        longest, most = limits.LINE_BYTES.value, _BLOCK if self.limited else limits.held_cells()
        try:
            block = self._stream.read(min(_BLOCK, longest + 1, most))
            last_line = block.rfind("\n") + 1
            block += self._stream.readline(longest + 1) if last_line < len(block) else ""
        except (OSError, EOFError, zlib.error) as error:
            raise FileError(f"{self.name} is cut short or damaged: {error}.") from error
        self._size += _bytes(block)
        if self.limited:
            limits.TEXT_BYTES.check(self._size, self.name)
        if (size := _bytes(block[last_line:].removesuffix("\n"))) > longest:
            number = self._lines + block.count("\n", 0, last_line) + 1
            limits.LINE_BYTES.check(size, f"{self.name}, line {number},")
        return block if block[-1:] in ("", "\n") else block + "\n"


def _bytes(text: str) -> int:
    return len(text if text.isascii() else text.encode("utf-8", "surrogateescape"))


def _check_unpacked_size(packed: Any, size: int, name: str) -> None:
    """While a file looks set to pass the limit, only count it: that is far quicker than reading."""
    limit = limits.TEXT_BYTES.value
    if size * _BEST_GZIP_RATIO <= limit:
        return
    with suppress(OSError, EOFError, zlib.error):  # reading will report the damage
        packed.fileobj.seek(max(size - 4, 0))
        stated = int.from_bytes(packed.fileobj.read(4), "little")  # the size, modulo 4 GiB
        packed.fileobj.seek(0)
        while packed.read(_BLOCK) and packed.tell() * size > limit * packed.fileobj.tell() // 8:
            limits.TEXT_BYTES.check(max(packed.tell(), stated), name)
    packed.seek(0)


@contextmanager
def opened(path: str | os.PathLike[str] | None, *, limited: bool = True) -> Iterator[Source]:
    """Open a file, gzipped if its name ends in `.gz`; or with None, standard input."""
    name = "standard input" if path is None else os.fspath(path)
    with ExitStack() as stack:
        try:
            stream: Any = (
                sys.stdin.buffer if path is None else stack.enter_context(open(path, "rb"))
            )
        except OSError as error:
            raise FileError(f"Cannot read {name}: {error.strerror}.") from error
        size = 0 if path is None or not limited else os.fstat(stream.fileno()).st_size
        limits.TEXT_BYTES.check(size, name)
        if name.lower().endswith(".gz"):
            import gzip

            stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
            _check_unpacked_size(stream, size, name)
        text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
        stack.callback(text.detach)  # or it would close standard input
        yield Source(name, text, limited=limited)
