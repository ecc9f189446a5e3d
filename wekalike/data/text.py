"""Cells and rows as Weka prints them."""

import numpy as np

from wekalike.data.header import Attribute
from wekalike.data.instances import Instances
from wekalike.data.sparse import SparseCells
from wekalike.data.types import Bools
from wekalike.javacompat import fixed, quote
from wekalike.javacompat.text import unescape


def cell_text(attribute: Attribute, value: float, decimals: int = 6) -> str:
    """One cell as an ARFF word."""
    if value != value:
        return "?"
    if attribute.type == "numeric":
        return fixed(value, decimals)
    if attribute.type == "date":
        from wekalike.javacompat.dates import format_date

        return quote(format_date(value, attribute.date_format))
    if attribute.type == "relational":
        bag = attribute.bags[int(value)]
        rows = (row_text(bag, i) + weight_text(bag.weights[i]) for i in range(len(bag)))
        return quote("\n".join(rows))
    return quote(attribute.labels[int(value)])


def plain_text(attribute: Attribute, value: float) -> str:
    """One cell as a reader wants it: without ARFF's quotes and escapes."""
    text = cell_text(attribute, value)
    return unescape(text[1:-1]) if text.startswith("'") else text


def weight_text(weight: float) -> str:
    """What follows a row to give its weight."""
    return "" if weight == 1 else f",{{{fixed(weight, 6)}}}"


def row_text(data: Instances, row: int, decimals: int = 6) -> str:
    """One row as an ARFF data line, without its weight."""
    cells, attributes = data.cells, data.attributes
    values = cells.take([row]).dense()[0] if isinstance(cells, SparseCells) else cells[row]  # type: ignore[arg-type]
    if not data.sparse[row]:
        pairs = zip(attributes, values.tolist(), strict=True)
        return ",".join(cell_text(attribute, value, decimals) for attribute, value in pairs)
    stored = ((values != 0) | data.derived(_always_written)).nonzero()[0].tolist()
    return (
        "{" + ",".join(f"{j} {cell_text(attributes[j], values[j], decimals)}" for j in stored) + "}"
    )


def _always_written(data: Instances) -> Bools:
    """A sparse row shows a string or a bag even if it is its column's first."""
    return np.array([each.type in ("string", "relational") for each in data.attributes], bool)
