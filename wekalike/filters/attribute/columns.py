"""Work on whole columns that leaves sparse data sparse."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from wekalike import limits
from wekalike.data import Attribute, Bools, Floats, Header, Instances, Ints, SparseCells
from wekalike.data.arrays import sorted_distinct
from wekalike.monitor import checkpoint

Block = tuple[Sequence[Attribute], Floats | SparseCells]

_ENTRIES_AT_ONCE = 1 << 16


def extremes(data: Instances) -> tuple[Floats, Floats]:
    """The least and the greatest value of each column; inf and -inf where it has none."""
    cells = data.cells
    if not isinstance(cells, SparseCells):
        return np.fmin.reduce(cells, initial=np.inf), np.fmax.reduce(cells, initial=-np.inf)
    return cells.extremes()


def columns_where(data: Instances, test: Callable[[Floats], Bools]) -> Ints:
    """The columns in which some cell passes a test, such as `np.isnan`, that 0 fails."""
    cells = data.cells
    if isinstance(cells, SparseCells):
        return sorted_distinct(cells.columns[test(cells.values)])
    return np.flatnonzero(test(cells).any(axis=0))


def map_cells(
    data: Instances, columns: ArrayLike, function: Callable[[Floats, Ints], Floats]
) -> Instances:
    """Replace each cell of some columns by `function(values, their column indices)`."""
    chosen, cells = sorted_distinct(np.asarray(columns, dtype=np.intp)), data.cells
    if not isinstance(cells, SparseCells):
        matrix = cells.copy(order="F")
        matrix[:, chosen] = function(cells[:, chosen], chosen)
        return data.with_values(matrix)
    values, is_chosen = cells.values.copy(), np.isin(np.arange(cells.width), chosen)
    for start in range(0, len(values), _ENTRIES_AT_ONCE):
        inside = start + np.flatnonzero(is_chosen[cells.columns[start:][:_ENTRIES_AT_ONCE]])
        values[inside] = function(values[inside], cells.columns[inside])
    mapped = cells.changed(cells.columns, values, cells.width)
    filled = chosen[function(np.zeros(len(chosen)), chosen) != 0]
    if len(filled):
        limits.CELLS.check(len(data) * len(filled), "Changing the zeros of this sparse data")
        mapped = mapped.with_columns(filled, function(cells.select(filled).dense(), filled))
    return data.with_values(mapped)


def splice(data: Instances, blocks: Mapping[int, Block], *, insert: bool = False) -> Instances:
    """Put new attributes and their cells in place of some columns, or with `insert` before them.

    To append, insert before the column after the last. A sparse block makes all cells sparse.
    """
    if not blocks:
        return data
    header, width = data.header, len(data.attributes)
    attributes: list[Attribute] = []
    places, firsts = np.full(width, -1), {}
    for j in range(width + 1):
        if j in blocks:
            firsts[j] = len(attributes)
            attributes += blocks[j][0]
        if j < width and (insert or j not in blocks):
            places[j] = len(attributes)
            attributes.append(header.attributes[j])
    target = None if header.class_index is None else int(places[header.class_index])
    spliced = Header(header.relation, tuple(attributes), None if target == -1 else target)
    placed = {first: blocks[j][1] for j, first in firsts.items()}
    return data.with_values(_moved(data.cells, places, placed, len(attributes)), spliced)


def _moved(
    cells: Floats | SparseCells,
    places: Ints,
    blocks: Mapping[int, Floats | SparseCells],
    width: int,
) -> Floats | SparseCells:
    """Old column j goes to `places[j]`, unless that is -1; each block starts at its key."""
    shape = cells.shape[0], width
    dense = {first: block for first, block in blocks.items() if isinstance(block, np.ndarray)}
    if not isinstance(cells, SparseCells) and len(dense) == len(blocks):
        matrix = np.empty(shape, order="F")
        matrix[:, places[places >= 0]] = cells[:, places >= 0]
        for first, block in dense.items():
            matrix[:, first : first + block.shape[1]] = block
        return matrix
    cells = _sparse(cells)
    kept = places[cells.columns] >= 0
    parts = [(cells.rows[kept], places[cells.columns[kept]], cells.values[kept])]
    for first, stored in zip(blocks, map(_sparse, blocks.values()), strict=True):
        parts.append((stored.rows, stored.columns + first, stored.values))
    return _joined(parts, shape)


def _sparse(cells: Floats | SparseCells) -> SparseCells:
    return cells if isinstance(cells, SparseCells) else SparseCells.from_dense(cells)


def class_last(data: Instances) -> Instances:
    return data.select([*data.header.inputs, data.header.class_column])


def remake(
    data: Instances, attributes: Mapping[int, Attribute], column: Callable[[int], Floats]
) -> Instances:
    """Redeclare some columns, whose cells become `column(index)`."""
    if not isinstance(data.cells, SparseCells) or not attributes:
        return data.with_columns({j: column(j) for j in attributes}, attributes)
    return _with_entries(data, attributes, lambda j: _entries(column(j)))


def recode(
    data: Instances, attributes: Mapping[int, Attribute], codes: Callable[[int, Floats], Floats]
) -> Instances:
    """Redeclare some columns, whose known values each become `codes(column index, values)`."""

    def recoded(j: int, values: Floats) -> Floats:
        result, known = values.copy(), ~np.isnan(values)
        result[known] = codes(j, values[known])
        return result

    if not isinstance(data.cells, SparseCells) or not attributes:
        return remake(data, attributes, lambda j: recoded(j, data.column(j)))
    by_column = data.cells.transposed()

    def entries(j: int) -> tuple[Ints, Floats]:
        rows, values = by_column.row(j)
        if len(rows) < len(data):
            # One zero stands for all, if it stays zero.
            results = recoded(j, np.concatenate([values, [0.0]]))
            if results[-1] == 0:
                return rows, results[:-1]
        return _entries(recoded(j, data.column(j)))

    return _with_entries(data, attributes, entries)


def _entries(column: Floats) -> tuple[Ints, Floats]:
    rows = np.flatnonzero(column != 0)
    return rows, column[rows]


def _with_entries(
    data: Instances,
    attributes: Mapping[int, Attribute],
    entries: Callable[[int], tuple[Ints, Floats]],
) -> Instances:
    """One column at a time, since all of them together may not fit in memory unpacked."""
    cells, made, stored = data.sparse_cells(), [], 0
    for j in attributes:
        checkpoint()
        made.append(entries(j))
        stored += len(made[-1][0])
        limits.CELLS.check(stored, "Changing the zeros of this sparse data")
    columns = np.repeat(list(attributes), [len(rows) for rows, _ in made])
    rows, values = map(np.concatenate, zip(*made, strict=True))
    made.clear()
    kept = ~np.isin(np.arange(cells.width), list(attributes))[cells.columns]
    old = cells.rows[kept], cells.columns[kept], cells.values[kept]
    output = data.with_values(_joined([old, (rows, columns, values)], cells.shape))
    return output.with_columns({}, attributes)


def _joined(parts: Sequence[tuple[Ints, Ints, Floats]], shape: tuple[int, int]) -> SparseCells:
    rows, columns, values = (np.concatenate(part) for part in zip(*parts, strict=True))
    return SparseCells.from_entries(rows, columns, values, shape)
