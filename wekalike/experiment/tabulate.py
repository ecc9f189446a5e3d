"""Result rows as a table, and a table's columns as text."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.experiment.columns import SUMMARY, TEXTS, Row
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
    return float(fixed(value, 6)) + 0.0


def tabulate(rows: Sequence[Row], first: Sequence[str], last: Sequence[str]) -> Instances:
    """A table with the columns `first`, then any others that the rows have, then `last`."""
    placed = {*first, *last, *TEXTS}
    others = {name: None for row in rows for name in row if name not in placed}
    names = [*first, *others, *last]
    made = [_column(name, [row.get(name) for row in rows]) for name in names]
    header = Header(RELATION, tuple(attribute for attribute, _ in made))
    return Instances(header, np.array([cells for _, cells in made]).T)


def _column(name: str, values: list[float | str | None]) -> tuple[Attribute, Floats]:
    if name not in TEXTS:
        return Attribute(name), np.array(values, dtype=float)
    codes: dict[str, int] = {}
    cells = [None if v is None else codes.setdefault(str(v), len(codes)) for v in values]
    nominal = codes and name != SUMMARY
    attribute = Attribute(name, "nominal" if nominal else "string", tuple(codes))
    return attribute, np.array(cells, dtype=float)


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
    """The inverse of `tabulate`. Missing cells are left out."""
    names, columns = table.header.names, []
    for index, name in enumerate(names):
        if name in TEXTS or not table.attributes[index].is_numeric:
            codes, texts = text_column(table, name)
            columns.append([texts[code] for code in codes.tolist()])
        else:
            columns.append(table.column(index).tolist())
    for cells in zip(*columns, strict=True):
        yield {n: v for n, v in zip(names, cells, strict=True) if v is not None and v == v}


def joined(tables: Sequence[Instances]) -> Instances:
    """The rows of all tables, with the columns that any of them has."""
    if len(tables) == 1:
        return tables[0]
    attributes, cells = [], []
    for name in dict.fromkeys(name for table in tables for name in table.header.names):
        having = [
            t.attributes[t.header.names.index(name)] for t in tables if name in t.header.names
        ]
        if name in TEXTS or not all(attribute.is_numeric for attribute in having):
            parts = (text_column(table, name) for table in tables)
            attribute, column = _column_of_texts(name, list(parts))
        else:
            attribute, column = Attribute(name), np.concatenate([numbers(t, name) for t in tables])
        attributes.append(attribute)
        cells.append(column)
    return Instances(Header(RELATION, tuple(attributes)), np.array(cells).T)


def _column_of_texts(
    name: str, parts: list[tuple[Ints, list[str | None]]]
) -> tuple[Attribute, Floats]:
    labels: dict[str, int] = {}
    cells = []
    for codes, texts in parts:
        recoded = [np.nan if t is None else labels.setdefault(t, len(labels)) for t in texts]
        cells.append(np.array(recoded)[codes])
    kind = "nominal" if labels and name != SUMMARY else "string"
    return Attribute(name, kind, tuple(labels)), np.concatenate(cells)  # type: ignore[arg-type]


def numbers(table: Instances, name: str) -> Floats:
    """A numeric column; all missing if the table lacks it."""
    names = table.header.names
    return table.column(names.index(name)) if name in names else np.full(len(table), np.nan)
