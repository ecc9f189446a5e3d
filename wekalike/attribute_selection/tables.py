"""Tables that count one attribute's labels against another's, and the entropies read from them.

Every function takes a stack of tables, of shape (tables, labels + 1, labels + 1), whose last row
and column count missing values. Sums run in Weka's order, since rounding decides ties of rank.
"""

import math

import numpy as np

from wekalike.data import Floats, Ints
from wekalike.data.entropy import x_log_x
from wekalike.javacompat import ordered_sum
from wekalike.javacompat.arithmetic import NEAR


def spread_by_known_cells(tables: Floats) -> Floats:
    """Share out missing counts by the totals of the fully known cells, as InfoGain does."""
    known = tables[:, :-1, :-1]
    total = _sum_cells(known)[:, None, None]
    rows, columns = ordered_sum(known, 2)[:, :, None], ordered_sum(known, 1)[:, None, :]
    spread = np.zeros_like(tables)
    spread[:, :-1, :-1] = known + (
        _share(rows, total) * tables[:, -1:, :-1]
        + _share(columns, total) * tables[:, :-1, -1:]
        + _share(known, total) * tables[:, -1:, -1:]
    )
    return np.where(total > NEAR, spread, tables)


def spread_by_margins(tables: Floats) -> Floats:
    """Share out missing counts by totals that include the other attribute's missing values."""
    known, both = tables[:, :-1, :-1], tables[:, -1:, -1:]
    total = _sum_cells(tables)[:, None, None]
    rows, columns = ordered_sum(tables, 2)[:, :, None], ordered_sum(tables, 1)[:, None, :]
    no_row, no_column = rows[:, -1:], columns[:, :, -1:]
    spread = np.zeros_like(tables)
    spread[:, :-1, :-1] = (
        known
        + _share(rows[:, :-1], total - no_row) * tables[:, -1:, :-1]
        + _share(columns[:, :, :-1], total - no_column) * tables[:, :-1, -1:]
        + _share(known, total - (no_row + no_column - both)) * both
    )
    return np.where((no_row < total) & (no_column < total), spread, tables)


def information_gain(tables: Floats) -> Floats:
    """How many bits the row tells about the column."""
    rows, columns = ordered_sum(tables, 2), ordered_sum(tables, 1)
    total = ordered_sum(columns, 1)
    before = _share(x_log_x(total) - ordered_sum(x_log_x(columns), 1), total * math.log(2))
    terms = np.concatenate([x_log_x(tables), -x_log_x(rows)[:, :, None]], axis=2)
    return before - _share(-_sum_cells(terms), ordered_sum(rows, 1) * math.log(2))


def chi_squared(tables: Floats) -> Floats:
    """Pearson's statistic, without the rows and columns that are empty."""
    rows, columns = ordered_sum(tables, 2)[:, :, None], ordered_sum(tables, 1)[:, None, :]
    expected = _share(columns * rows, _sum_cells(tables)[:, None, None])
    terms = _share((tables - expected) ** 2, np.where(expected < NEAR, 0, expected))
    varied = ((rows > NEAR).sum(axis=(1, 2)) > 1) & ((columns > NEAR).sum(axis=(1, 2)) > 1)
    return np.where(varied, _sum_cells(terms.transpose(0, 2, 1)), 0.0)


def gain_ratio(tables: Floats) -> Floats:
    """The information gain divided by the entropy of the rows."""
    gain, of_rows, _ = _entropies(tables)
    return np.where(of_rows < NEAR, 0.0, _share(gain, of_rows))


def symmetrical_uncertainty(tables: Floats) -> Floats:
    """The information gain divided by the mean entropy of the rows and the columns."""
    return _uncertainty(*_entropies(tables))


def sparse_uncertainty(
    rows: Ints, columns: Ints, counts: Ints, shape: tuple[int, int], spread: bool
) -> float:
    """`symmetrical_uncertainty` of one table that is given by its cells that are not 0.

    With `spread`, it is that of `spread_by_margins`, whose table has no empty cells.
    """
    cells, (height, width) = counts.astype(float), shape
    by_row: Floats = np.bincount(rows, cells, height).astype(float)
    by_column: Floats = np.bincount(columns, cells, width).astype(float)
    total, joint = cells.sum(), x_log_x(cells).sum()
    if spread and by_row[-1] < total and by_column[-1] < total:
        no_row, no_column = rows == height - 1, columns == width - 1
        # What is shared out to cell (i, j) is the dot product of left[i] and right[j].
        left = np.column_stack(
            [by_row / (total - by_row[-1]), np.bincount(rows, cells * no_column, height)]
        )[:-1]
        right = np.column_stack(
            [np.bincount(columns, cells * no_row, width), by_column / (total - by_column[-1])]
        )[:-1]
        known = ~no_row & ~no_column
        both = cells[no_row & no_column].sum()
        rows, columns, cells = rows[known], columns[known], cells[known]
        cells = cells + _share(cells, cells.sum()) * both
        shared = (left[rows] * right[columns]).sum(axis=1)
        joint = _shared_terms(left, right) + (x_log_x(shared + cells) - x_log_x(shared)).sum()
        by_row = np.bincount(rows, cells, height - 1) + left @ right.sum(axis=0)
        by_column = np.bincount(columns, cells, width - 1) + right @ left.sum(axis=0)
    whole, of_rows = x_log_x(by_row.sum(keepdims=True)), x_log_x(by_row.astype(float)).sum()
    of_columns = whole - x_log_x(by_column.astype(float)).sum()
    return float(_uncertainty(of_columns - (of_rows - joint), whole - of_rows, of_columns)[0])


def _shared_terms(left: Floats, right: Floats) -> float:
    """The sum of x ln x over `left @ right.T`. Many labels have the same counts, and go as one."""
    (left, heights), (right, widths) = (
        np.unique(side, axis=0, return_counts=True) for side in (left, right)
    )
    return float(heights @ x_log_x(left @ right.T) @ widths)


def _uncertainty(gain: Floats, of_rows: Floats, of_columns: Floats) -> Floats:
    constant = (of_rows < NEAR) | (of_columns < NEAR)
    return np.where(constant, 0.0, 2 * _share(gain, of_columns + of_rows))


def _entropies(tables: Floats) -> tuple[Floats, Floats, Floats]:
    """The gain, and the entropies of the rows and of the columns: in nats, times the total."""
    rows, columns = ordered_sum(tables, 2), ordered_sum(tables, 1)
    whole, by_rows = x_log_x(ordered_sum(columns, 1)), ordered_sum(x_log_x(rows), 1)
    of_columns = whole - ordered_sum(x_log_x(columns), 1)
    return of_columns - (by_rows - _sum_cells(x_log_x(tables))), whole - by_rows, of_columns


def _sum_cells(tables: Floats) -> Floats:
    return np.asarray(ordered_sum(tables.reshape(len(tables), -1), 1))


def _share(part: Floats, whole: Floats) -> Floats:
    return np.asarray(np.where(whole > 0, part, 0.0) / np.where(whole > 0, whole, 1.0))
