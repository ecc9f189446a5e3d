"""NaiveBayes' work on sparse rows: the same estimates, at a cost that follows the stored cells."""

from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.classifiers.bayes._density import multiply_sparse
from wekalike.classifiers.bayes.estimators import AttributeEstimate, NormalEstimate, snapped
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.data.magnitudes import LARGEST_SQUARED
from wekalike.errors import too_large
from wekalike.monitor import checkpoint

_BLOCK_ROWS = 512


def _inputs(data: Instances) -> SparseCells:
    return data.sparse_cells().select(np.array(data.header.inputs, dtype=np.intp))


def precisions(data: Instances) -> list[float]:
    """For each input, the mean gap between its neighbouring distinct values."""
    cells = _inputs(data)
    with_zero = np.flatnonzero(np.bincount(cells.columns, minlength=cells.width) < len(data))
    columns = np.concatenate([cells.columns, with_zero])
    values = np.concatenate([cells.values, np.zeros(len(with_zero))])
    order = np.lexsort((values, columns))
    columns, gaps = columns[order], np.diff(values[order])
    inner = (columns[1:] == columns[:-1]) & (gaps > 0)
    counts = np.bincount(columns[1:][inner], minlength=cells.width)
    sums = np.bincount(columns[1:][inner], gaps[inner], cells.width)
    return list(np.where(counts > 0, sums / np.maximum(counts, 1), 0.01).tolist())


def added(estimates: Sequence[AttributeEstimate], data: Instances) -> list[AttributeEstimate]:
    """The estimate of each input once it has also seen these rows."""
    cells, result = _inputs(data), list(estimates)
    if len(huge := cells.columns[np.abs(cells.values) > LARGEST_SQUARED]):
        raise too_large("NaiveBayes", data.header.names[data.header.inputs[huge.min()]])
    incomplete = set(cells.columns[np.isnan(cells.values)].tolist())
    normal = {j: each for j, each in _normal(estimates).items() if j not in incomplete}
    if normal:
        sums = _sums(_stacked(normal), cells.select(np.array(list(normal))), data)
        for (j, each), own in zip(normal.items(), sums, strict=True):
            result[j] = NormalEstimate(each.precision, own)
    others = [j for j in range(cells.width) if j not in normal]
    for j, (values, classes, weights) in zip(others, _columns(cells, others, data), strict=True):
        known = ~np.isnan(values)
        result[j] = result[j].added(values[known], classes[known], weights[known])
    return result


def _normal(estimates: Sequence[AttributeEstimate]) -> dict[int, NormalEstimate]:
    """The estimates that are worked on all at once."""
    return {j: e for j, e in enumerate(estimates) if type(e) is NormalEstimate and not e.from_3_6}


def _stacked(normal: dict[int, NormalEstimate]) -> NormalEstimate:
    """One estimate whose precision and sums have a row for each of these."""
    precision = np.array([each.precision for each in normal.values()])[:, None]
    sums = np.array([each.sums for each in normal.values()]).swapaxes(0, 1)
    return NormalEstimate(precision, sums)  # type: ignore[arg-type]


def _sums(stack: NormalEstimate, cells: SparseCells, data: Instances) -> Floats:
    """Shape (columns, 3, classes). A zero adds to the weight alone."""
    sums, weights = np.array(stack.sums, order="C"), data.weights[cells.rows]
    x = snapped(cells.values, np.ravel(stack.precision)[cells.columns])
    places = cells.columns * sums.shape[2] + data.class_codes[cells.rows]
    sums[0] += data.class_weights()
    np.add.at(sums[1].ravel(), places, x * weights)
    np.add.at(sums[2].ravel(), places, x * x * weights)
    return np.ascontiguousarray(sums.swapaxes(0, 1))


def _columns(
    cells: SparseCells, chosen: list[int], data: Instances
) -> Iterator[tuple[Floats, Ints, Floats]]:
    """The values, classes and weights of each column, with one row for a class's zeros.

    Only whole weights add up alike in any order, so under others every zero has its row.
    """
    if not chosen:
        return
    by_column, totals = cells.transposed(), data.class_weights()
    labels, are_whole = np.arange(len(totals)), (data.weights % 1 == 0).all()
    for j in chosen:
        checkpoint()
        if not are_whole:
            yield cells.column(j), data.class_codes, data.weights
            continue
        rows, values = by_column.row(j)
        classes, weights = data.class_codes[rows], data.weights[rows]
        yield (
            np.concatenate([values, np.zeros(len(totals))]),
            np.concatenate([classes, labels]),
            np.concatenate([weights, totals - np.bincount(classes, weights, len(totals))]),
        )


def multiply(
    products: Floats, estimates: Sequence[AttributeEstimate], data: Instances, floor: float
) -> None:
    """Multiply each row's `products` by the likelihoods of its inputs, in their order."""
    cells = _inputs(data)
    # The likelihoods of a zero in each column, and then those of the stored cells.
    columns = np.concatenate([np.arange(cells.width), cells.columns])
    values = np.concatenate([np.zeros(cells.width), cells.values])
    pairs, places = np.unique(columns + 1j * np.nan_to_num(values), return_inverse=True)
    columns = pairs.real.astype(np.intp)
    table = _likelihoods(estimates, columns, pairs.imag, products.shape[1])
    powers = np.array([data.attributes[j].weight for j in data.header.inputs])[columns, None]
    table = np.vstack([np.fmax(floor, table**powers), np.ones(products.shape[1])])
    places[np.isnan(values)] = len(table) - 1
    usual, places = table[places[: cells.width]], places[cells.width :]
    for start in range(0, len(products), _BLOCK_ROWS):
        checkpoint()
        block = products[start : start + _BLOCK_ROWS]
        multiply_sparse(cells.starts[start:], cells.columns, places, table, usual, floor, block)


def _likelihoods(
    estimates: Sequence[AttributeEstimate], columns: Ints, values: Floats, classes: int
) -> Floats:
    """Of each value in its column; the columns rise."""
    table, normal = np.empty((len(values), classes)), _normal(estimates)
    if normal:
        stack, own = _stacked(normal), np.isin(columns, list(normal))
        rows = np.searchsorted(list(normal), columns[own])
        each = NormalEstimate(np.asarray(stack.precision)[rows], stack.sums[:, rows])  # type: ignore[arg-type]
        table[own] = each.densities(snapped(values[own, None], each.precision))
    starts = np.searchsorted(columns, np.arange(len(estimates) + 1)).tolist()
    for j, estimate in enumerate(estimates):
        if j not in normal:
            run = slice(starts[j], starts[j + 1])
            table[run] = estimate.likelihoods(values[run])
    return table
