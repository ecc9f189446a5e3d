"""Rows as lists of plain texts, for the formats that wrap each cell in markup of their own."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekalike.data import Attribute, Instances
from wekalike.data.labels import check_labels
from wekalike.io.rows import number_text
from wekalike.monitor import checkpoint


class Row(NamedTuple):
    """The columns and values that a row spells out: if it is `sparse`, not all."""

    cells: list[tuple[int, float]]
    weight: float
    sparse: bool


def written_rows(data: Instances) -> Iterator[Row]:
    check_labels(data)
    # Weka writes these even where a sparse row holds the first, which would be lost.
    kept = np.array([a.type in ("string", "relational") for a in data.attributes], bool)
    for block in data.blocks():
        checkpoint()
        for values, weight, sparse in zip(block.values, block.weights, block.sparse, strict=True):
            columns = np.flatnonzero((values != 0) | kept | ~sparse)
            cells = zip(columns.tolist(), values[columns].tolist(), strict=True)
            yield Row(list(cells), float(weight), bool(sparse))


def bare_text(attribute: Attribute, value: float, decimals: int | None) -> str:
    """A number, date, label or string that is not missing, without any quotes."""
    if attribute.type == "numeric":
        return number_text(value, decimals)
    if attribute.type == "date":
        from wekalike.javacompat.dates import format_date

        return format_date(value, attribute.date_format)
    return attribute.labels[int(value)]
