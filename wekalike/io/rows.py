"""Rows as lines of text, for the ARFF and CSV writers."""

import math
import re
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from wekalike.core import Saver, option
from wekalike.data import Bools, Floats, Instances, Ints, SparseCells
from wekalike.data.labels import check_labels
from wekalike.io._spell import lines
from wekalike.javacompat import escape, fixed, java_double, quote

_BLOCK_CELLS, _PACKED_ROWS = 1 << 16, 1000
# With under one cell in so many stored, a full row is made sooner from a row of zeros.
_THIN = 50
_CONTROL = re.compile(r"[\x00-\x1f]")


class RoundingSaver(Saver):
    """A saver that rounds numbers as Weka does, unless told not to."""

    max_decimal_places: int = option(
        "-decimal", "Most decimals written.", default=6, min=0, max=100
    )
    full_precision: bool = option(
        "--full-precision", "Write every digit, so that numbers read back exactly.", default=False
    )

    @property
    def decimals(self) -> int | None:
        return None if self.full_precision else self.max_decimal_places


def arff_word(text: str) -> str:
    """Weka's quoting, and quotes around the control characters that Weka would lose."""
    if not _CONTROL.search(text):
        return quote(text)
    return "'" + "\x1e".join(map(escape, text.split("\x1e"))) + "'"


def number_text(value: float, decimals: int | None) -> str:
    """A number with at most so many decimals; with None, all that it takes to read it back."""
    if decimals is not None:
        return fixed(value, decimals)
    return repr(value).removesuffix(".0") if math.isfinite(value) else java_double(value)


class RowWriter:
    """Spells the rows of a data set. `word` quotes one text."""

    def __init__(
        self,
        data: Instances,
        decimals: int | None,
        word: Callable[[str], str] = arff_word,
        separator: str = ",",
        missing: str = "?",
    ) -> None:
        check_labels(data)
        self._data, self._decimals, self._word = data, decimals, word
        self._separator, self._missing = _encoded(separator), _encoded(missing)
        attributes = data.attributes
        # Labels are spelled beforehand, unless they outnumber the rows, as in a small bag.
        self._labels = [
            [_encoded(word(label)) for label in a.labels] if len(a.labels) <= len(data) else []
            for a in attributes
        ]
        rounds = (decimals or 0) <= 14
        self._numeric = np.array([rounds and a.type == "numeric" for a in attributes], np.uint8)
        # Weka writes these even where a sparse row holds the first, which would be lost.
        self._kept = np.array([a.type in ("string", "relational") for a in attributes], bool)

    def pieces(self, *, sparse: bool = True) -> Iterator[str]:
        """The lines, many at a time. Without `sparse`, every row is written in full."""
        data, rows = self._data, slice(0, 0)
        flags, cells = data.sparse & sparse, data.cells
        while (start := rows.stop) < len(data):
            packed = isinstance(cells, SparseCells) and flags[start:][:_PACKED_ROWS].all()
            step = _PACKED_ROWS if packed else _BLOCK_CELLS // max(len(self._labels), 1) + 1
            rows = slice(start, min(start + step, len(data)))
            if isinstance(cells, SparseCells) and flags[rows].all():
                text = self._lines(self._packed(rows), rows, flags[rows])
            elif self._is_thin() and not flags[rows].any():
                text = self._among_zeros(rows)
            else:
                text = self._lines(self._unpacked(rows, flags[rows]), rows, flags[rows])
            yield text.decode("utf-8", "surrogatepass")

    def _lines(self, cells: tuple[Ints, Ints, Floats], rows: slice, flags: Bools) -> bytes:
        return lines(
            *cells,
            flags.view(np.uint8),
            self._endings(self._data.weights[rows]),
            self._separator,
            8 if self._decimals is None else self._decimals,
            self._decimals is None,
            self._numeric,
            self._labels,
            self._spell,
        )

    def _is_thin(self) -> bool:
        cells = self._data.cells
        if not isinstance(cells, SparseCells) or self._decimals is None:
            return False
        return _THIN * len(cells.values) < math.prod(cells.shape)

    @cached_property
    def _zeros(self) -> tuple[bytes, list[int], list[int]]:
        """A full row of zeros as text, and where each of its cells starts and ends."""
        words = [
            self._spell(j, 0.0) if a.is_numeric or a.labels or a.bags else b""
            for j, a in enumerate(self._data.attributes)
        ]
        sizes = np.array([len(word) for word in words])
        ends = (sizes + len(self._separator)).cumsum() - len(self._separator)
        return self._separator.join(words), (ends - sizes).tolist(), ends.tolist()

    def _among_zeros(self, rows: slice) -> bytes:
        """Full rows, of which only the stored cells are spelled. The rest is copied."""
        (zeros, starts, ends), cells, text = self._zeros, self._data.sparse_cells(), bytearray()
        for row, ending in enumerate(self._endings(self._data.weights[rows]), rows.start):
            done = 0
            for j, value in zip(*(each.tolist() for each in cells.row(row)), strict=True):
                text += zeros[done : starts[j]] + self._spell(j, value)
                done = ends[j]
            text += zeros[done:] + ending
        return bytes(text)

    def _packed(self, rows: slice) -> tuple[Ints, Ints, Floats]:
        block = self._data.sparse_cells().take(np.arange(rows.start, rows.stop))
        count, width = block.shape
        stored = block.rows * width + block.columns
        kept = np.arange(count)[:, None] * width + np.flatnonzero(self._kept)
        places = np.union1d(stored, kept) if kept.size else stored
        values = np.zeros(len(places))
        values[np.searchsorted(places, stored)] = block.values
        return np.searchsorted(places, np.arange(count + 1) * width), places % width, values

    def _unpacked(self, rows: slice, flags: Bools) -> tuple[Ints, Ints, Floats]:
        cells = self._data.cells
        if isinstance(cells, SparseCells):
            block = cells.take(np.arange(rows.start, rows.stop)).dense()
        else:
            block = cells[rows]
        count, width = block.shape
        if not flags.any():
            return np.arange(count + 1) * width, np.tile(np.arange(width), count), block.ravel()
        written = (block != 0) | ~flags[:, None] | self._kept
        starts = np.concatenate([[0], written.sum(axis=1).cumsum()])
        return starts, np.flatnonzero(written) % max(width, 1), block[written]

    def _endings(self, weights: Floats) -> list[bytes]:
        return [
            b"\n" if weight == 1 else f",{{{number_text(weight, self._decimals)}}}\n".encode()
            for weight in weights.tolist()
        ]

    def _spell(self, column: int, value: float) -> bytes:
        attribute = self._data.attributes[column]
        if value != value:
            return self._missing
        if attribute.type == "numeric":
            return number_text(value, self._decimals).encode()
        if attribute.type == "date":
            from wekalike.javacompat.dates import format_date

            return _encoded(self._word(format_date(value, attribute.date_format)))
        if attribute.type == "relational":
            inner = RowWriter(attribute.bags[int(value)], None if self._decimals is None else 6)
            return _encoded(self._word("".join(inner.pieces())[:-1]))
        return _encoded(self._word(attribute.labels[int(value)]))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
