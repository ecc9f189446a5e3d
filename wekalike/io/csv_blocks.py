"""A large CSV file in blocks. It is read twice: for its types and labels, and then for its rows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.errors import FileError, LimitError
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


class _Layout(NamedTuple):
    """What the first piece settles: a loader that guesses nothing, the columns, the rows' start."""

    loader: CSVLoader
    separator: str
    header: Header
    start: int


def csv_blocks(loader: CSVLoader, path: Path, types: Types | None) -> Iterator[Instances]:
    """The file in blocks; or whole, if its start does not settle how the rest is to be read.

    That is so where text turns up among numbers, or a column's first value comes late.
    """
    layout, fault = None, None
    try:
        # What there is to warn of will be found again.
        with Monitor().watching():
            layout = _surveyed(loader, path, types) if _is_large(path) else None
    except FileError as error:
        fault = error
    if layout is not None:
        yield from _labelled(layout, path)
        return
    try:
        with opened(path) as source:
            yield loader.read(source, types)
    except LimitError as error:
        # The limit applies only because of the fault, so that is the thing to mend.
        raise (fault or error) from None


def _is_large(path: Path) -> bool:
    packing = 10 if path.suffix.lower() == ".gz" else 1
    return path.is_file() and path.stat().st_size * packing > limits.held_cells() * 2


def _surveyed(loader: CSVLoader, path: Path, types: Types | None) -> _Layout | None:
    """The layout, with the labels of all rows."""
    with opened(path, limited=False) as source:
        layout = None if is_arff(source) else _first_layout(loader, next(_pieces(source)), types)
    if layout is None:
        return None
    attributes = list(layout.header.attributes)
    labels = {j: dict.fromkeys(a.labels) for j, a in enumerate(attributes) if a.is_nominal}
    for block in _as_typed(layout, path):
        for j, known in labels.items():
            known |= dict.fromkeys(block.attributes[j].labels)
    for j, known in labels.items():
        attributes[j] = replace(attributes[j], labels=tuple(known))
    return layout._replace(header=replace(layout.header, attributes=tuple(attributes)))


def _first_layout(loader: CSVLoader, piece: _Piece, types: Types | None) -> _Layout | None:
    sheet = Sheet.read(piece, loader.quotes)
    names, start = loader.names(sheet)
    first = loader.rows(sheet, start, names, types)
    # A column with no value so far may yet turn out to be of any type.
    unsettled = types is None and any(a.type == "string" and not a.labels for a in first.attributes)
    if unsettled or len(first.attributes) != len(names):
        return None
    plain = loader.replace(field_separator=sheet.separator)
    for stated in (plain, plain.replace(decimal_mark="comma")):
        with suppress(FileError):
            if stated.rows(sheet, start, names, types) == first:
                return _Layout(stated, sheet.separator, first.header.structure(), start)
    return None


def _as_typed(layout: _Layout, path: Path) -> Iterator[Instances]:
    """Each piece with the layout's numbers and dates, and strings for its other columns."""
    loader, separator, header, start = layout
    stated = [a if a.is_numeric else Attribute("", "string") for a in header.attributes]
    with opened(path, limited=False) as source:
        for piece in _pieces(source):
            checkpoint()
            sheet = Sheet.read(piece, loader.quotes)
            sheet.separator = separator
            yield loader.rows(sheet, start, list(header.names), lambda _: dict(enumerate(stated)))
            start = 0


def _labelled(layout: _Layout, path: Path) -> Iterator[Instances]:
    nominal = {j: a for j, a in enumerate(layout.header.attributes) if a.is_nominal}
    codes = {j: {label: i for i, label in enumerate(a.labels)} for j, a in nominal.items()}
    for block in _as_typed(layout, path):
        yield block.with_columns({j: _recoded(block, j, codes[j]) for j in nominal}, nominal)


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


def _recoded(block: Instances, column: int, codes: dict[str, int]) -> Floats:
    texts, cells = block.attributes[column].labels, block.column(column)
    table = np.array([*(codes.get(text, np.nan) for text in texts), np.nan])
    return table[np.nan_to_num(cells, nan=len(texts)).astype(np.intp)]
