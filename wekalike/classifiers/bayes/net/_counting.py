# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Counting, scoring and predicting over label codes.

A family is a node's parents and then the node. In its table, the first of them varies slowest.
Equivalent networks tie in exact arithmetic and rounding picks the winner, so the order of each
sum matters. Callers check every node and the size of every table.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

if TYPE_CHECKING:
    Codes = NDArray[np.int32]
    Floats = NDArray[np.float64]
    Ints = NDArray[np.intp]

BAYES = 0
BDEU = 1
INFINITY = float("inf")


class Columns:
    """`codes[node]` holds each row's label, of `sizes[node]`; `target` is the class."""

    def __init__(self, codes: "Codes", sizes: "Ints", weights: "Floats", target: int) -> None:
        self.codes, self.sizes, self.weights, self.target = (
            codes,
            sizes,
            weights,
            target,
        )

    def encode(self, columns: "Floats", skipped: int) -> int:
        """Fill `codes`. Returns a node with a missing or impossible label, or -1."""
        with cython.nogil:
            for node in range(columns.shape[0]):
                limit = self.sizes[node]
                for i in range(columns.shape[1] if node != skipped else 0):
                    if not 0 <= columns[node, i] < limit:
                        return node
                    self.codes[node, i] = int(columns[node, i])
        return -1

    def cells(self, family: Sequence[int]) -> "Codes":
        """Each row's place in the family's flattened table."""
        result = np.empty(self.codes.shape[1], dtype=np.int32)
        cells, node = result, family[0]
        for i in range(cells.shape[0]):
            cells[i] = self.codes[node, i]
        for node in family[1:]:
            size = self.sizes[node]
            for i in range(cells.shape[0]):
                cells[i] = cells[i] * size + self.codes[node, i]
        return result

    def class_stride(self, family: Sequence[int]) -> int:
        """How far the next class moves a row in the family's flattened table."""
        stride = 0
        for node in family:
            stride = 1 if node == self.target else stride * int(self.sizes[node])
        return stride

    def add_weights(self, family: Sequence[int], table: "Floats") -> None:
        cells = self.cells(family)
        for i in range(cells.shape[0]):
            table[cells[i]] += self.weights[i]

    def add_counts(self, family: Sequence[int], table: "Floats") -> None:
        """Rows take turns at four tallies, so that a common cell seldom waits for itself."""
        cells, tallies = self.cells(family), np.zeros(4 * table.shape[0], dtype=np.int32)
        for i in range(cells.shape[0]):
            tallies[4 * cells[i] + (i & 3)] += 1
        for i in range(tallies.shape[0]):
            table[i >> 2] += tallies[i]

    def add_logs(self, family: Sequence[int], logs: "Floats", sums: "Floats") -> None:
        """Add a node's term for each row and class. Every row's own class code must be 0."""
        cells, stride = self.cells(family), self.class_stride(family)
        with cython.nogil:
            for i in range(sums.shape[0]):
                for c in range(sums.shape[1]):
                    sums[i, c] += logs[cells[i] + c * stride]

    def held_out_logs(
        self,
        family: Sequence[int],
        alpha: float,
        ends: "Ints",
        cumulative: bool,
        table: "Floats",
        logs: "Floats",
    ) -> None:
        """A node's term for each row and class, from a table that lacks the row's block.

        The blocks stop at `ends`, and `table` starts with `alpha` in each cell. If `cumulative`,
        it only ever holds the blocks before the row's.
        """
        cells, stride, node = self.cells(family), self.class_stride(family), family[len(family) - 1]
        size = self.sizes[node]
        totals, start = np.full(table.shape[0] // size, alpha * size), 0
        with cython.nogil:
            for i in range(0 if cumulative else cells.shape[0]):
                table[cells[i]] += self.weights[i]
                totals[cells[i] // size] += self.weights[i]
            for block in range(ends.shape[0]):
                for i in range(start, start if cumulative else ends[block]):
                    table[cells[i]] -= self.weights[i]
                    totals[cells[i] // size] -= self.weights[i]
                for i in range(start, ends[block]):
                    for c in range(logs.shape[1]):
                        cell = cells[i] + (c - self.codes[self.target, i]) * stride
                        logs[i, c] = log_share(table[cell], totals[cell // size])
                for i in range(start, ends[block]):
                    table[cells[i]] += self.weights[i]
                    totals[cells[i] // size] += self.weights[i]
                start = ends[block]


class Tally:
    """Scores tables of row counts. `halves[m]` is ln Gamma(m / 2).

    Each node has a `usual` label and a list of the rows without it. To split a table by a
    node, only those rows are read: the usual label's counts are what they leave.
    """

    def __init__(self, columns: Columns, halves: "Floats") -> None:
        self.columns, self.halves = columns, halves
        self.codes, self.sizes = self.columns.codes, self.columns.sizes
        self.usual = np.zeros(self.codes.shape[0], dtype=np.intp)
        self.lengths = np.zeros(self.codes.shape[0], dtype=np.intp)
        self.unusual = np.empty((self.codes.shape[0], self.codes.shape[1]), dtype=np.int32)
        for node in range(self.codes.shape[0]):
            self.list_unusual(node, np.zeros(self.sizes[node], dtype=np.int32))

    def list_unusual(self, node: int, seen: "Codes") -> None:
        # Any label would give the same counts, so a sample will do to find a common one.
        usual = length = 0
        for i in range(min(self.codes.shape[1], 256)):
            seen[self.codes[node, i]] += 1
            if seen[self.codes[node, i]] > seen[usual]:
                usual = self.codes[node, i]
        for i in range(self.codes.shape[1]):
            self.unusual[node, length] = i
            length += self.codes[node, i] != usual
        self.usual[node], self.lengths[node] = usual, length

    def score(self, kind: int, cells: "Codes", length: int, size: int, rows: float) -> float:
        """Score the table of `cells`, which stores `length` cells of a table of `rows` rows."""
        table = np.zeros(length, dtype=np.int32)
        with cython.nogil:
            for i in range(cells.shape[0]):
                table[cells[i]] += 1
            return self.table_score(kind, table, length, 1, size, rows)

    def score_extras(
        self,
        kind: int,
        family: Sequence[int],
        length: int,
        extras: "Ints",
        scores: "Floats",
    ) -> None:
        """Score a family of `length` cells as it is, last, and with each extra as a last parent."""
        cells, node = self.columns.cells(family), family[len(family) - 1]
        size, most = self.sizes[node], 1
        for place in range(extras.shape[0]):
            most = max(most, self.sizes[extras[place]])
        whole, split = (
            np.zeros(length, dtype=np.int32),
            np.empty(length * most, dtype=np.int32),
        )
        with cython.nogil:
            for i in range(cells.shape[0]):
                whole[cells[i]] += 1
            scores[extras.shape[0]] = self.table_score(kind, whole, length, 1, size, length // size)
            for place in range(extras.shape[0]):
                parts = self.sizes[extras[place]]
                self.split_by(extras[place], cells, whole, split)
                scores[place] = self.table_score(
                    kind, split, length, parts, size, length // size * parts
                )

    def split_by(self, node: int, cells: "Codes", whole: "Codes", out: "Codes") -> None:
        """Split the table `whole` into one for each label of a node, laid end to end."""
        length, usual = whole.shape[0], self.usual[node]
        for i in range(length * self.sizes[node]):
            out[i] = 0
        for i in range(self.lengths[node]):
            row = self.unusual[node, i]
            out[self.codes[node, row] * length + cells[row]] += 1
        for i in range(length):
            out[usual * length + i] = whole[i]
        for label in range(self.sizes[node]):
            for i in range(length if label != usual else 0):
                out[usual * length + i] -= out[label * length + i]

    def table_score(
        self, kind: int, table: "Codes", length: int, parts: int, size: int, rows: float
    ) -> float:
        """Score `parts` tables of `length` cells as one of `rows` rows: a row of each in turn."""
        if kind == BAYES:
            return bayes_score(table, length, parts, size, self.halves)
        if kind == BDEU:
            return bdeu_score(table, length, parts, size, rows)
        return entropy_score(table, length, parts, size)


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
    # A sum of n ln(n / total). The n ln n of `data._entropy` rounds otherwise, and would move ties.
    score = 0.0
    for row in range(length // size):
        for part in range(parts):
            start, total = part * length + row * size, 0
            for cell in range(start, start + size):
                total += table[cell]
            for cell in range(start, start + size if total else start):
                if table[cell]:
                    seen = table[cell]
                    score += seen * _arithmetic.java_log(seen / total)
    return score


def add_reported_scores(table: "Floats", alpha: float, scores: "Floats") -> None:
    """Add a table of positive smoothed counts to Bayes, BDeu and three running entropies."""
    size, rows = table.shape[1], table.shape[0]
    bayes_cell = size * _arithmetic.ln_gamma(alpha) if alpha else 0.0
    bayes_row = _arithmetic.ln_gamma(size * alpha) if alpha else 0.0
    bdeu_cell = size * _arithmetic.ln_gamma(1.0 / (size * rows))
    bdeu_row = _arithmetic.ln_gamma(1.0 / rows)
    last_part = last_total = last_gamma = last_term = 0.0
    for row in range(rows):
        total = fit = entropy = 0.0
        for k in range(size):
            total += table[row, k]
        for k in range(size):
            if table[row, k] != last_part or total != last_total:
                last_part, last_total = table[row, k], total
                last_gamma = _arithmetic.ln_gamma(last_part)
                last_term = last_part * log_share(last_part, total)
            fit += last_gamma
            entropy += last_term
        fit -= _arithmetic.ln_gamma(total)
        scores[0] += fit - bayes_cell + bayes_row
        scores[1] += fit - bdeu_cell + bdeu_row
        for k in range(2, 5):
            scores[k] += entropy


def log_share(part: float, total: float) -> float:
    return _arithmetic.java_log(part / total) if part > 0 and total > 0 else -INFINITY


def are_counts(table: "Floats") -> bool:
    """Whether every cell is finite and none is negative."""
    faults = 0
    for row in range(table.shape[0]):
        for k in range(table.shape[1]):
            faults += not 0 <= table[row, k] < INFINITY
    return faults == 0


def row_sums(table: "Floats") -> "Floats":
    result = np.zeros(table.shape[0])
    sums = result
    for row in range(table.shape[0]):
        for k in range(table.shape[1]):
            sums[row] += table[row, k]
    return result


def log_shares(table: "Floats", totals: "Floats") -> "Floats":
    """The logarithm of each cell's share of its row, flattened. Most cells are often alike."""
    result = np.empty(table.shape[0] * table.shape[1])
    logs, last_part, last_total, last_log = result, 0.0, 0.0, -INFINITY
    with cython.nogil:
        for row in range(table.shape[0]):
            total = totals[row]
            for k in range(table.shape[1]):
                if table[row, k] != last_part or total != last_total:
                    last_part, last_total = table[row, k], total
                    last_log = log_share(last_part, total)
                logs[row * table.shape[1] + k] = last_log
    return result


def normalise_logs(sums: "Floats") -> None:
    """Turn each row's logarithms into probabilities; into zeros if every class is impossible."""
    with cython.nogil:
        for i in range(sums.shape[0]):
            most, total = -INFINITY, 0.0
            for c in range(sums.shape[1]):
                most = max(most, sums[i, c])
            for c in range(sums.shape[1]):
                gap = sums[i, c] - most
                sums[i, c] = _arithmetic.java_exp(gap) if most > -INFINITY else 0.0
                total += sums[i, c]
            for c in range(sums.shape[1] if total > 0 else 0):
                sums[i, c] /= total


def sum_terms(terms: "Floats", sums: "Floats") -> None:
    with cython.nogil:
        for i in range(sums.shape[0]):
            sums[i] = 0.0
        for node in range(terms.shape[0]):
            for i in range(sums.shape[0]):
                sums[i] += terms[node, i]
