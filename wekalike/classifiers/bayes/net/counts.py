"""Nominal data as integer codes, and the tables that are counted from them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.classifiers.bayes.net import _counting
from wekalike.data import Floats, Header, Instances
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
            "Allow fewer parents with -P, remove attributes with very many labels, "
            f"or raise the limit with the environment variable {limit.variable}."
        )


class CodedData:
    """`codes[node]` holds each row's label index. With `hide_class`, every row's class is 0."""

    def __init__(self, data: Instances, hide_class: bool = False) -> None:
        self.header, self.weights = data.header, data.weights
        self.sizes = [len(a.labels) if a.is_nominal else 0 for a in data.attributes]
        self.size_array = np.array(self.sizes, dtype=np.intp)
        limits.CELLS.check(len(data) * len(self.sizes), "A network of this data")
        self.codes: Codes = np.zeros((len(self.sizes), len(data)), dtype=np.int32)
        for node in data.header.inputs if hide_class else range(len(self.sizes)):
            size = self.sizes[node]
            if not size or not _counting.encode(data.column(node), size, self.codes[node]):
                raise DataError(
                    "A network needs a label in every row of every attribute, "
                    f"and '{data.header.names[node]}' lacks some. Remove that attribute."
                )

    def __len__(self) -> int:
        return len(self.weights)

    def check_nodes(self, nodes: Sequence[int]) -> None:
        if len(nodes) and not 0 <= min(nodes) <= max(nodes) < len(self.sizes):
            raise DataError(f"Nodes run from 0 to {len(self.sizes) - 1}, unlike {list(nodes)}.")

    def shape(self, node: int, parents: Sequence[int]) -> tuple[int, int]:
        """The rows and columns of a node's table, which must be within the limit."""
        self.check_nodes([*parents, node])
        rows = math.prod(self.sizes[parent] for parent in parents)
        check_table_size(self.header, node, parents, rows * self.sizes[node])
        return rows, self.sizes[node]

    def cells(self, node: int, parents: Sequence[int]) -> Codes:
        """Each row's place in the node's flattened table, whose `shape` has been checked."""
        cells = np.empty(len(self), dtype=np.int32)
        _counting.locate(self.codes, self.size_array, np.array([*parents, node], np.intp), cells)
        return cells

    def class_stride(self, node: int, parents: Sequence[int]) -> int:
        """How far the next class moves a row in the node's flattened table."""
        family, target = [*parents, node], self.header.class_column
        if target not in family:
            return 0
        return math.prod(self.sizes[later] for later in family[family.index(target) + 1 :])

    def table(self, node: int, parents: Sequence[int], prior: float = 0.0) -> Floats:
        """The weight in each cell of a node's table, counted up from `prior`."""
        table = np.full(self.shape(node, parents), prior)
        _counting.add_weights(self.cells(node, parents), self.weights, table.reshape(-1))
        return table
