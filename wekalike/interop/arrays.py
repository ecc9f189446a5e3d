"""Data to and from NumPy arrays, SciPy's sparse matrices, and liac-arff's dicts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wekalike._imports import require
from wekalike.data import Attribute, Floats, Header, Instances, SparseCells
from wekalike.data.text import plain_text
from wekalike.errors import DataError
from wekalike.interop.columns import Values, assembled, attribute_for, cells_for, values_of
from wekalike.interop.frames import series_values


def from_numpy(
    x: Any,
    y: ArrayLike | None = None,
    *,
    names: Sequence[str] | None = None,
    weights: ArrayLike | None = None,
) -> Instances:
    """Data from a matrix of numbers, dense or sparse, with NaN for missing.

    `y` becomes the class, named `class`: numeric if it holds floats, and otherwise nominal.
    `names` are those of the columns of `x`, which are `x0`, `x1` and so on by default.
    """
    sparse = hasattr(x, "tocoo")
    matrix: Any = x.tocsr().tocoo(copy=True) if sparse else _numbers(x)
    if len(matrix.shape) != 2:
        raise DataError(f"x must have rows and columns, but its shape is {matrix.shape}.")
    if names is None:
        names = [f"x{j}" for j in range(matrix.shape[1])]
    if sparse:
        matrix.sum_duplicates()
        places = (index.astype(np.intp) for index in (matrix.row, matrix.col))
        matrix = SparseCells.from_entries(*places, matrix.data, matrix.shape)  # type: ignore[call-arg]
    cells = matrix if sparse else np.array(matrix, order="F")
    data = Instances(Header("data", tuple(map(Attribute, names))), cells, weights)
    if y is None:
        return data
    values, labels = _target_values(y)
    target = attribute_for("class", values.ravel(), labels=labels)
    return with_target(data, target, cells_for(target, values.ravel()))


def _target_values(y: Any) -> tuple[Values, bool]:
    """The values, and whether they are labels. A missing one must not turn integers to floats."""
    if not hasattr(y, "isna") or getattr(y, "ndim", 1) != 1:
        return np.asarray(y), np.asarray(y).dtype.kind != "f"
    column = require("pandas", "pandas").Series(y)
    return series_values(column), column.dtype.kind != "f"


def _numbers(x: Any) -> Floats:
    try:
        return np.asarray(np.ma.filled(np.ma.asarray(x, dtype=float), np.nan))
    except (TypeError, ValueError) as error:
        raise DataError(
            f"x must hold only numbers: {error}. For labels, use from_pandas."
        ) from None


def to_csr(cells: SparseCells) -> Any:
    """A SciPy array. Its indices have 32 bits, as scikit-learn's trees and SVMs demand."""
    from scipy.sparse import csr_array

    indices = cells.columns.astype(np.int32), cells.starts.astype(np.int32)
    return csr_array((np.array(cells.values), *indices), cells.shape)


def with_target(inputs: Instances, target: Attribute, cells: Floats) -> Instances:
    """The inputs, with a last column that is the class. It gives way if its name is taken."""
    while target.name in inputs.header.names:
        target = replace(target, name=f"{target.name}_")
    if len(cells) != len(inputs):
        raise DataError(f"There are {len(inputs)} rows, but {len(cells)} values of the class.")
    width, old = len(inputs.attributes), inputs.cells
    header = Header(inputs.header.relation, (*inputs.attributes, target), width)
    if isinstance(old, SparseCells):
        wider = SparseCells(old.starts, old.columns, old.values, width + 1)
        return inputs.with_values(wider, header).with_columns({width: cells})
    return inputs.with_values(np.vstack([old.T, cells]).T, header)


def to_numpy(data: Instances) -> tuple[Floats, Values | None]:
    """The inputs, with each label as its index, and the class's labels or values, if it is set."""
    target = data.header.class_index
    x = np.array(data.without_class().values)
    return x, None if target is None else values_of(data, target)


def from_liac(content: Mapping[str, Any], class_index: int | str | None = "last") -> Instances:
    """Data from what `arff.load` returns: dense or as dicts, with nominal values as labels."""
    attributes = tuple(_declared(name, kind) for name, kind in content["attributes"])
    rows = [_dense(row, attributes) for row in content["data"]]
    if short := next((n for n, row in enumerate(rows, 1) if len(row) != len(attributes)), None):
        raise DataError(f"Row {short} does not have one value for each of the attributes.")
    table = np.array(rows, dtype=object).reshape(len(rows), len(attributes))
    for j, attribute in enumerate(attributes):
        if attribute.is_nominal:  # With encode_nominal=True, a label is given by its index.
            table[:, j] = [attribute.labels[v] if isinstance(v, int) else v for v in table[:, j]]
    return assembled(Header(content["relation"], attributes), table.T, None).with_class(class_index)


def _declared(name: str, kind: str | Sequence[str]) -> Attribute:
    if not isinstance(kind, str):
        return Attribute.nominal(name, kind)
    return Attribute(name, "string" if kind.upper() == "STRING" else "numeric")


def _dense(row: Any, attributes: tuple[Attribute, ...]) -> list[Any]:
    return [row.get(j, 0) for j in range(len(attributes))] if isinstance(row, dict) else list(row)


def to_liac(data: Instances) -> dict[str, Any]:
    """A dict for `arff.dump`. liac-arff has no weights, and gets dates and bags as text."""
    if not (data.weights == 1).all():
        raise DataError("liac-arff has no row weights. Drop them first: data.with_weights(None).")

    def cell(attribute: Attribute, value: float) -> object:
        if value != value:
            return None
        return value if attribute.type == "numeric" else plain_text(attribute, value)

    kinds = {"numeric": "NUMERIC"}
    return {
        "relation": data.header.relation,
        "description": "",
        "attributes": [
            (each.name, list(each.labels) if each.is_nominal else kinds.get(each.type, "STRING"))
            for each in data.attributes
        ],
        "data": [list(map(cell, data.attributes, row)) for row in data.values.tolist()],
    }
