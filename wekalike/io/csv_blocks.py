"""A large CSV file in blocks. It is read twice: for its types and labels, and then for its rows."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from wekalike import limits
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import FileError
from wekalike.io.csv_layout import Sheet
from wekalike.io.csv_reader import CSVLoader, Types
from wekalike.io.source import Source, opened
from wekalike.io.translated import is_arff
from wekalike.monitor import Monitor, checkpoint

_MOST_JOINED = 8


class _Piece(Source):
    """Some whole rows of a source, with their true line numbers."""

    def __init__(self, source: Source, first_line: int, text: str) -> None:
        self.name, self.first_block = source.name, text
        self._source, self._before = source, first_line - 1

    def blocks(self) -> Iterator[tuple[int, str]]:
        yield 1, self.first_block

    def fault(self, line: int, cause: str) -> FileError:
        return self._source.fault(self._before + line, cause)

    def warn(self, line: Callable[[], int], message: str) -> None:
        self._source.warn(lambda: self._before + line(), message)


def csv_blocks(loader: CSVLoader, path: Path, types: Types | None) -> Iterator[Instances]:
    """The file in blocks; or whole, if its start does not settle how the rest is to be read.

    That is so where text turns up among numbers, or decimal commas are to be guessed.
    """
    header = None
    if path.is_file() and path.stat().st_size > limits.held_cells() * 2:
        try:
            # What there is to warn of will be found again.
            with Monitor().watching():
                header = _surveyed(loader, path, types)
        except FileError:
            header = None
    with opened(path, limited=header is None) as source:
        if header is None:
            yield loader.read(source, types)
            return
        nominal = {j: a for j, a in enumerate(header.attributes) if a.is_nominal}
        codes = {j: {label: i for i, label in enumerate(a.labels)} for j, a in nominal.items()}
        for block in _as_typed(loader, source, header):
            cells = {j: _recoded(block, j, codes[j]) for j in nominal}
            yield block.with_columns(cells, nominal)


def _surveyed(loader: CSVLoader, path: Path, types: Types | None) -> Header | None:
    with opened(path, limited=False) as source:
        if is_arff(source):
            return None
        start = next(_pieces(source))
        first = loader.read(start, types)
        if len(first.attributes) != len(loader.names(Sheet.read(start, loader.quotes))[0]):
            return None
    # A column with no value so far may yet turn out to be of any type.
    if types is None and any(a.type == "string" and not a.labels for a in first.attributes):
        return None
    labels = {j: dict.fromkeys(a.labels) for j, a in enumerate(first.attributes) if a.is_nominal}
    with opened(path, limited=False) as source:
        for block in _as_typed(loader, source, first.header):
            for j, known in labels.items():
                known |= dict.fromkeys(block.attributes[j].labels)
    found = {j: replace(first.attributes[j], labels=tuple(known)) for j, known in labels.items()}
    return first.with_columns({}, found).header.structure()


def _as_typed(loader: CSVLoader, source: Source, header: Header) -> Iterator[Instances]:
    """Each piece with the numbers and dates of `header`, and strings for its other columns."""
    stated = [a if a.is_numeric else Attribute("", "string") for a in header.attributes]
    sheets = (Sheet.read(piece, loader.quotes) for piece in _pieces(source))
    first = next(sheets)
    start = loader.names(first)[1]
    # With the separator stated, nothing is guessed from a single piece.
    strict = loader.replace(field_separator=first.separator)
    for sheet in chain([first], sheets):
        checkpoint()
        sheet.separator = first.separator
        yield strict.rows(sheet, start, list(header.names), lambda _: dict(enumerate(stated)))
        start = 0


def _pieces(source: Source) -> Iterator[_Piece]:
    """The source's blocks, joined where one ends inside quotes."""
    held: list[tuple[int, str]] = []
    for block in source.blocks():
        held.append(block)
        if sum(text.count('"') for _, text in held) % 2 == 0 or len(held) == _MOST_JOINED:
            yield _Piece(source, held[0][0], "".join(text for _, text in held))
            held = []
    if held:
        yield _Piece(source, held[0][0], "".join(text for _, text in held))


def _recoded(block: Instances, column: int, codes: dict[str, int]) -> np.ndarray:
    texts, cells = block.attributes[column].labels, block.column(column)
    table = np.array([*(codes.get(text, np.nan) for text in texts), np.nan])
    return table[np.nan_to_num(cells, nan=len(texts)).astype(np.intp)]
