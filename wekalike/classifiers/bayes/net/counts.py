"""Nominal data as integer codes, and the tables that are counted from them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.classifiers.bayes.net import _counting
from wekalike.data import Floats, Header, Instances
from wekalike.data.many_labels import id_advice
from wekalike.errors import DataError, LimitError

Codes = NDArray[np.int32]

# The kernels number a table's cells with 32 bits, however far the limit is raised.
_MOST_CELLS = 2**31 - 1


def count_table(data: Instances, node: int, parents: Sequence[int] = ()) -> Floats:
    """The total row weight of each value of a node (columns) and of its parents' values (rows).

    The first parent varies slowest, so the table can be reshaped to one axis for each parent.
    """
    return data.derived(CodedData).table(node, parents)


def check_table_size(header: Header, node: int, parents: Sequence[int], cells: int) -> None:
    """Refuse a node's table if that makes `cells` too many."""
    limit = limits.TABLE_CELLS
    if cells > min(limit.value, _MOST_CELLS):
        raise LimitError(
            f"The node '{header.names[node]}' with {len(parents)} parent(s) brings the network's "
            f"tables to {cells:,} cells, past the limit of {min(limit.value, _MOST_CELLS):,}. "
            "Allow fewer parents with the -P of K2 or HillClimber, score with -S MDL, "
            f"or raise the limit with the environment variable {limit.variable}. "
            + id_advice(header, (node, *parents))
        )


class CodedData:
    """`codes[node]` holds each row's label index. With `hide_class`, every row's class is 0."""

    def __init__(self, data: Instances, hide_class: bool = False) -> None:
        self.header, self.weights, target = data.header, data.weights, data.header.class_column
        self.sizes = [len(a.labels) if a.is_nominal else 0 for a in data.attributes]
        self.most_cells = min(limits.TABLE_CELLS.value, _MOST_CELLS)
        values, self._unweighted = data.values.T, bool((data.weights == 1).all())
        self.codes: Codes = np.zeros(values.shape, dtype=np.int32)
        self.columns = _counting.Columns(
            self.codes, np.array(self.sizes, np.intp), self.weights, target
        )
        faulty = self.columns.encode(values, target if hide_class else -1)
        if faulty >= 0 or 0 in self.sizes:
            name = self.header.names[faulty if faulty >= 0 else self.sizes.index(0)]
            raise DataError(
                "A network needs a label in every row of every attribute, "
                f"and '{name}' lacks some. Remove that attribute."
            )

    def size(self, node: int) -> int:
        if not 0 <= node < len(self.sizes):
            raise DataError(f"There is no node {node}: they run from 0 to {len(self.sizes) - 1}.")
        return self.sizes[node]

    def shape(self, node: int, parents: Sequence[int]) -> tuple[int, int]:
        """The rows and columns of a node's table, once the nodes and its size are checked."""
        rows, size = math.prod(map(self.size, parents)), self.size(node)
        if rows * size > self.most_cells:
            check_table_size(self.header, node, parents, rows * size)
        return rows, size

    def table(self, node: int, parents: Sequence[int], prior: float = 0.0) -> Floats:
        """The weight in each cell of a node's table, counted up from `prior`."""
        table = np.empty(self.shape(node, parents))
        table.fill(prior)
        # Ones added to a count such as 0.5 never round, so their order is free.
        is_exact = self._unweighted and prior < 2**20 and prior * 1024 % 1 == 0
        is_long = len(self.weights) > 1000 + 16 * table.size
        add = self.columns.add_counts if is_exact and is_long else self.columns.add_weights
        add((*parents, node), table.ravel())
        return table

    def row_totals(self, node: int, parents: Sequence[int], prior: float) -> Floats:
        """The sum of each row of `table`, added up in the order of the data."""
        rows, size = self.shape(node, parents)
        totals, row = np.full(rows, prior * size), self.columns.cells((*parents, node)) // size
        np.add.at(totals, row, self.weights)
        return totals
