"""Reading ARFF."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from wekalike import limits
from wekalike.core import Loader
from wekalike.data import Header, Instances
from wekalike.io.arff_faults import typing_hint
from wekalike.io.arff_header import HeaderReader, counted_ahead
from wekalike.io.arff_rows import RowReader
from wekalike.io.arff_words import TextError, split
from wekalike.io.source import HAS_NUL, Source, opened
from wekalike.monitor import checkpoint

_FILLED_LINE = re.compile(r"^[ \t]*+[^%\n].*", re.MULTILINE)
# A row whose last value runs straight into a comment, as in `50% off`.
_CUT_VALUE = re.compile(
    r"""^(?:[^%'"\n]++|'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")++(?<=\w)%""", re.MULTILINE
)


class ArffLoader(Loader, name="weka.core.converters.ArffLoader"):
    """Reads an ARFF file, plain or gzipped."""

    extensions = (".arff", ".arff.gz")

    def load(self, path: Path) -> Instances:
        with opened(path) as source:
            return read_arff(source)

    def blocks(self, path: Path) -> Iterator[Instances]:
        with opened(path, limited=False) as source:
            yield from arff_blocks(source, limits.held_cells())


def read_arff(source: Source) -> Instances:
    """All the rows of ARFF text."""
    return next(arff_blocks(source, None))


def arff_blocks(source: Source, first_cells: int | None) -> Iterator[Instances]:
    """The rows up to about `first_cells` cells, or with None all; then the rest in small blocks."""
    blocks = counted_ahead(source.blocks(), source.name)
    header, first_rows = _read_header(source, blocks)
    topics: set[str] = set()

    def line() -> int:
        return first_line + block.count("\n", 0, rows.cursor[0])

    def note(topic: str, message: str) -> None:
        if topic not in topics:
            topics.add(topic)
            source.warn(line, message)

    rows = RowReader(header, source.name, note)
    rows.limited, size = first_cells is None, 0
    # Text is measured, not cells, since one cell may be a long string.
    enough = math.inf if first_cells is None else 2 * first_cells
    for first_line, block in chain([first_rows], blocks):  # noqa: B007
        if rows.count and size > enough:
            yield rows.finish()
            # Small blocks stay in the cache, but each costs a little for every attribute.
            size, enough = 0, min(enough, 100 * len(header.attributes))
        checkpoint()
        size += len(block)
        try:
            rows.take(block)
        except TextError as error:
            row = block[rows.cursor[0] :].partition("\n")[0]
            raise source.fault(line(), f"{error}{typing_hint(row)}") from None
        if "%" in block and (cut := _CUT_VALUE.search(block)):
            rows.cursor[0] = cut.start()
            note("%", "a % starts a comment, so it cuts a value short. To keep it, quote the value")
    yield rows.finish()


def _read_header(
    source: Source, blocks: Iterator[tuple[int, str]]
) -> tuple[Header, tuple[int, str]]:
    """The header, and what is left of its last block after the word `@data`."""
    number = 0
    reader = HeaderReader(source.name, lambda message: source.warn(lambda: number, message))
    for first_line, block in blocks:
        number, counted = first_line, 0
        for found in _FILLED_LINE.finditer(block):
            start, line = found.start(), found[0]
            number, counted = number + block.count("\n", counted, start), start
            try:
                reader.take(line)
            except TextError as error:
                cause = HAS_NUL if "\0" in line else f"{error}{typing_hint(line)}"
                raise source.fault(number, cause) from None
            if reader.header:
                keyword = split(line)[0]
                return reader.header, (number, block[block.index(keyword, start) + len(keyword) :])
    if reader.relation is None:
        raise source.fault(1, "the file is empty, or holds only comments")
    raise source.fault(number, "the file ends before its @data line")
