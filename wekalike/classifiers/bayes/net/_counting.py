# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Counting, scoring and predicting over label codes, held as one row of `codes` for each node.

Equivalent networks tie in exact arithmetic and rounding picks the winner, so the order of each
sum matters.
"""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython  # type: ignore[no-redef]

if TYPE_CHECKING:
    Codes = NDArray[np.int32]
    Floats = NDArray[np.float64]
    Ints = NDArray[np.intp]

BAYES = 0
BDEU = 1
ENTROPY = 2
INFINITY = float("inf")


def encode(column: "Floats", size: int, codes: "Codes") -> bool:
    """Copy a column of label indices as integers; False if one is missing or out of range."""
    limit = size
    for i in range(column.shape[0]):
        if not 0 <= column[i] < limit:
            return False
        codes[i] = int(column[i])
    return True


def locate(codes: "Codes", sizes: "Ints", family: "Ints", cells: "Codes") -> None:
    """Each row's cell in the table of some nodes, of which the first varies slowest."""
    for i in range(cells.shape[0]):
        cells[i] = 0
    for place in range(family.shape[0]):
        node = family[place]
        size = sizes[node]
        for i in range(cells.shape[0]):
            cells[i] = cells[i] * size + codes[node, i]


def add_weights(cells: "Codes", weights: "Floats", table: "Floats") -> None:
    for i in range(cells.shape[0]):
        table[cells[i]] += weights[i]


def list_unusual(codes: "Codes", usual: "Ints", rows: "Codes", lengths: "Ints") -> None:
    """For each node, list the rows that do not have its usual value."""
    with cython.nogil:
        for node in range(codes.shape[0]):
            length, value = 0, usual[node]
            for i in range(codes.shape[1]):
                rows[node, length] = i
                length += codes[node, i] != value
            lengths[node] = length


def count(cells: "Codes", table: "Codes") -> None:
    for i in range(cells.shape[0]):
        table[cells[i]] += 1


def count_by_value(
    cells: "Codes",
    whole: "Codes",
    values: "Codes",
    size: int,
    usual: int,
    rows: "Codes",
    out: "Codes",
) -> None:
    """Split the table `whole` into one for each value of another node, laid end to end.

    Only the `rows` without that node's usual value are read. Its table is what they leave.
    """
    length = whole.shape[0]
    for i in range(length * size):
        out[i] = 0
    for i in range(rows.shape[0]):
        row = rows[i]
        out[values[row] * length + cells[row]] += 1
    for i in range(length):
        out[usual * length + i] = whole[i]
    for value in range(size):
        if value != usual:
            for i in range(length):
                out[usual * length + i] -= out[value * length + i]


def bayes_score(table: "Codes", length: int, parts: int, size: int, halves: "Floats") -> float:
    """The score with a prior count of a half. `halves[m]` is ln Gamma(m / 2)."""
    score, each_prior, row_prior = 0.0, size * halves[1], halves[size]
    for row in range(length // size):
        for part in range(parts):
            start, total = part * length + row * size, 0
            for cell in range(start, start + size):
                score += halves[2 * table[cell] + 1]
                total += table[cell]
            score = score - halves[2 * total + size] - each_prior + row_prior
    return score


def bdeu_score(table: "Codes", length: int, parts: int, size: int, rows: float) -> float:
    prior = 1 / (size * rows)
    empty, row_prior = _arithmetic.ln_gamma(prior), _arithmetic.ln_gamma(1 / rows)
    score = last_total = last_term = 0.0
    for row in range(length // size):
        for part in range(parts):
            start, total = part * length + row * size, 0.0
            for cell in range(start, start + size):
                score += _arithmetic.ln_gamma(prior + table[cell]) if table[cell] else empty
                total += prior + table[cell]
            if total != last_total:
                last_total, last_term = total, _arithmetic.ln_gamma(total)
            score = score - last_term - size * empty + row_prior
    return score


def entropy_score(table: "Codes", length: int, parts: int, size: int) -> float:
    score = 0.0
    for row in range(length // size):
        for part in range(parts):
            start, total = part * length + row * size, 0
            for cell in range(start, start + size):
                total += table[cell]
            for cell in range(start, start + size if total else start):
                if table[cell]:
                    seen = table[cell]
                    score += seen * math.log(seen / total)
    return score


def table_score(
    table: "Codes", length: int, parts: int, size: int, kind: int, rows: float, halves: "Floats"
) -> float:
    """Score `parts` tables of `length` cells as one of `rows` rows: a row of each in turn."""
    if kind == BAYES:
        return bayes_score(table, length, parts, size, halves)
    if kind == BDEU:
        return bdeu_score(table, length, parts, size, rows)
    return entropy_score(table, length, parts, size)


def score_extras(
    codes: "Codes",
    sizes: "Ints",
    usual: "Ints",
    unusual: "Codes",
    lengths: "Ints",
    cells: "Codes",
    whole: "Codes",
    size: int,
    extras: "Ints",
    kind: int,
    halves: "Floats",
    scratch: "Codes",
    scores: "Floats",
) -> None:
    """Score a node, whose table is `whole`, with each of `extras` as its last parent."""
    with cython.nogil:
        length = whole.shape[0]
        for place in range(extras.shape[0]):
            extra = extras[place]
            parts = sizes[extra]
            rows = unusual[extra, : lengths[extra]]
            count_by_value(cells, whole, codes[extra], parts, usual[extra], rows, scratch)
            height = length // size * parts
            scores[place] = table_score(scratch, length, parts, size, kind, height, halves)


def log_share(part: float, total: float) -> float:
    return math.log(part / total) if part > 0 and total > 0 else -INFINITY


def log_shares(table: "Floats", logs: "Floats") -> None:
    """The logarithm of each cell's share of its row. Most cells of a large table are alike."""
    with cython.nogil:
        last_part, last_total, last_log = 0.0, 0.0, -INFINITY
        for row in range(table.shape[0]):
            total = 0.0
            for k in range(table.shape[1]):
                total += table[row, k]
            for k in range(table.shape[1]):
                if table[row, k] != last_part or total != last_total:
                    last_part, last_total = table[row, k], total
                    last_log = log_share(last_part, total)
                logs[row, k] = last_log


def add_logs(cells: "Codes", stride: int, logs: "Floats", sums: "Floats") -> None:
    """Add a node's term for each row and class. `cells` are those of the first class."""
    with cython.nogil:
        for i in range(sums.shape[0]):
            for c in range(sums.shape[1]):
                sums[i, c] += logs[cells[i] + c * stride]


def normalise_logs(sums: "Floats") -> None:
    """Turn each row's logarithms into probabilities; into zeros if every class is impossible."""
    with cython.nogil:
        for i in range(sums.shape[0]):
            most, total = -INFINITY, 0.0
            for c in range(sums.shape[1]):
                most = max(most, sums[i, c])
            for c in range(sums.shape[1]):
                sums[i, c] = math.exp(sums[i, c] - most) if most > -INFINITY else 0.0
                total += sums[i, c]
            for c in range(sums.shape[1] if total > 0 else 0):
                sums[i, c] /= total


def shift_rows(
    cells: "Codes",
    weights: "Floats",
    start: int,
    end: int,
    sign: float,
    table: "Floats",
    totals: "Floats",
) -> None:
    size = table.shape[0] // totals.shape[0]
    for i in range(start, end):
        table[cells[i]] += sign * weights[i]
        totals[cells[i] // size] += sign * weights[i]


def held_out_logs(
    cells: "Codes",
    classes: "Codes",
    stride: int,
    weights: "Floats",
    ends: "Ints",
    cumulative: bool,
    table: "Floats",
    totals: "Floats",
    logs: "Floats",
) -> None:
    """A node's term for each row and class, from a table that lacks the row's block.

    The blocks stop at `ends`. The table starts with its prior counts. If `cumulative`, it only
    ever holds the blocks before the row's.
    """
    with cython.nogil:
        size, start = table.shape[0] // totals.shape[0], 0
        if not cumulative:
            shift_rows(cells, weights, 0, cells.shape[0], 1.0, table, totals)
        for block in range(ends.shape[0]):
            if not cumulative:
                shift_rows(cells, weights, start, ends[block], -1.0, table, totals)
            for i in range(start, ends[block]):
                for c in range(logs.shape[1]):
                    cell = cells[i] + (c - classes[i]) * stride
                    logs[i, c] = log_share(table[cell], totals[cell // size])
            shift_rows(cells, weights, start, ends[block], 1.0, table, totals)
            start = ends[block]


def sum_terms(terms: "Floats", sums: "Floats") -> None:
    with cython.nogil:
        for i in range(sums.shape[0]):
            sums[i] = 0.0
        for node in range(terms.shape[0]):
            for i in range(sums.shape[0]):
                sums[i] += terms[node, i]
