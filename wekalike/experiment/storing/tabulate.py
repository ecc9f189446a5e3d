"""Result rows as a table, and a table's columns as text."""

import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.experiment.storing.columns import SUMMARY, TEXTS, Row
from wekalike.javacompat import fixed

RELATION = "InstanceResultListener"
_IN_CLASS_UNITS = ("Mean_absolute_error", "Root_mean_squared_error")


def rounded_row(row: Row) -> Row:
    """Round to the 6 decimals that Weka's tester sees, so that near-ties fall as they do there."""
    return {name: _rounded(name, v) if isinstance(v, float) else v for name, v in row.items()}


def _rounded(name: str, value: float) -> float:
    if value.is_integer() or not math.isfinite(value):
        return value + 0.0
    # A class in very small units would otherwise have no errors at all.
    if name in _IN_CLASS_UNITS and value < 1e-4:
        return float(f"{value:.6g}")
    # Python rounds an exact half to even, and Weka away from zero.
    return (float(fixed(value, 6)) if value * 128 % 2 == 1 else round(value, 6)) + 0.0


class Sheet:
    """Rows that arrive in any order, kept by column: as dictionaries they take 8 times the room."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.filled = np.zeros(size, dtype=bool)
        self._numbers: dict[str, Floats] = defaultdict(lambda: np.full(size, np.nan))
        self._texts: dict[str, list[str | None]] = defaultdict(lambda: [None] * size)
        self._first_seen: dict[str, tuple[int, int]] = {}

    def put(self, index: int, row: Row) -> None:
        self.filled[index] = True
        for place, (name, value) in enumerate(row.items()):
            if name in TEXTS:
                self._texts[name][index] = value if value is None else sys.intern(str(value))
            elif isinstance(value, float):
                self._numbers[name][index] = value
                if name not in self._first_seen or index < self._first_seen[name][0]:
                    self._first_seen[name] = index, place

    def table(self, first: Sequence[str], last: Sequence[str]) -> Instances:
        """The columns `first`, then any other figures that the rows have, then `last`."""
        others = sorted(self._first_seen.keys() - {*first, *last}, key=self._first_seen.__getitem__)
        return _table([self._column(name) for name in (*first, *others, *last)])

    def _column(self, name: str) -> tuple[Attribute, Floats]:
        if name not in TEXTS:
            return Attribute(name), self._numbers[name]
        return _column_of_texts(name, [(np.arange(self.size), self._texts[name])])


def _table(columns: Sequence[tuple[Attribute, Floats]]) -> Instances:
    attributes, cells = zip(*columns, strict=True)
    return Instances(Header(RELATION, attributes), np.array(cells).T)


def selected(table: Instances, names: Sequence[str]) -> Instances:
    """Some columns, declaring only the labels that the rows have."""
    return _table([_joined_column([table], name) for name in names])


def text_column(
    table: Instances, name: str, rows: Ints | None = None
) -> tuple[Ints, list[str | None]]:
    """A column as a code for each row and the distinct texts, of which the first is None.

    A column that the table lacks is all None. One that was read as numbers is spelt out.
    """
    if name not in table.header.names:
        return np.zeros(len(table if rows is None else rows), dtype=np.intp), [None]
    index = table.header.names.index(name)
    attribute, cells = table.attributes[index], table.column(index)
    cells = cells if rows is None else cells[rows]
    known = ~np.isnan(cells)
    values, inverse = np.unique(cells[known], return_inverse=True)
    texts: dict[str | None, int] = {None: 0}
    spelt = (fixed(v, 20) if attribute.is_numeric else attribute.labels[int(v)] for v in values)
    recoded = np.array([texts.setdefault(text, len(texts)) for text in spelt], dtype=np.intp)
    codes = np.zeros(len(cells), dtype=np.intp)
    codes[known] = recoded[inverse]
    return codes, list(texts)


def grouped(table: Instances, names: Sequence[str]) -> tuple[Ints, list[tuple[str | None, ...]]]:
    """Number the rows by their texts in some columns, in order of first appearance."""
    columns = [text_column(table, name) for name in names]
    combined = np.zeros(len(table), dtype=np.intp)
    firsts = combined[:1]
    for codes, texts in columns:
        _, firsts, combined = np.unique(combined * len(texts) + codes, True, True)
    order = np.argsort(firsts)
    keys = [tuple(texts[codes[row]] for codes, texts in columns) for row in firsts[order]]
    return np.argsort(order)[combined], keys


def table_rows(table: Instances) -> Iterator[Row]:
    """Each row by column name."""
    names = table.header.names
    texts = {name: text_column(table, name) for name in names if name in TEXTS}
    numeric = [j for j, each in enumerate(table.attributes) if each.is_numeric]
    for index in range(len(table)):
        cells = table.values[index].tolist()
        figures: Row = {names[j]: cells[j] for j in numeric}
        yield figures | {name: labels[codes[index]] for name, (codes, labels) in texts.items()}


def joined(tables: Sequence[Instances]) -> Instances:
    """The rows of all tables, with the columns that any of them has."""
    if len(tables) == 1:
        return tables[0]
    names = dict.fromkeys(name for table in tables for name in table.header.names)
    return _table([_joined_column(tables, name) for name in names])


def _joined_column(tables: Sequence[Instances], name: str) -> tuple[Attribute, Floats]:
    having = (t.attributes[t.header.names.index(name)] for t in tables if name in t.header.names)
    if name in TEXTS or not all(attribute.is_numeric for attribute in having):
        return _column_of_texts(name, [text_column(table, name) for table in tables])
    return Attribute(name), np.concatenate([numbers(table, name) for table in tables])


def _column_of_texts(
    name: str, parts: list[tuple[Ints, list[str | None]]]
) -> tuple[Attribute, Floats]:
    labels: dict[str, int] = {}
    cells = []
    for codes, texts in parts:
        recoded = [np.nan if t is None else labels.setdefault(t, len(labels)) for t in texts]
        cells.append(np.array(recoded)[codes])
    nominal = labels and name != SUMMARY
    return Attribute(name, "nominal" if nominal else "string", tuple(labels)), np.concatenate(cells)


def numbers(table: Instances, name: str) -> Floats:
    """A numeric column; all missing if the table lacks it."""
    names = table.header.names
    return table.column(names.index(name)) if name in names else np.full(len(table), np.nan)
