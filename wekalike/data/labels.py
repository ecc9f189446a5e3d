"""The check that each cell of a nominal, string or relational attribute stands for a value."""

import numpy as np

from wekalike.data.instances import Instances
from wekalike.data.sparse import SparseCells
from wekalike.errors import DataError


def label_fault(data: Instances) -> str | None:
    """The first cell that should be the index of a label and is not, in words."""
    attributes, cells = data.attributes, data.cells
    sizes = np.array([-1 if a.is_numeric else len(a.labels) + len(a.bags) for a in attributes])
    coded = np.flatnonzero(sizes >= 0)
    if isinstance(cells, SparseCells):
        stored = sizes[cells.columns] >= 0
        values, columns = cells.values[stored], cells.columns[stored]
    else:
        values, columns = cells.T[coded], coded[:, None]
    # Each comparison is false for a missing value.
    wrong = (values < 0) | (values >= sizes[columns]) | (values > np.floor(values))
    if not wrong.any():
        return None
    name = attributes[np.broadcast_to(columns, wrong.shape)[wrong][0]].name
    return f"'{name}' has no label number {values[wrong][0]:g}"


def check_labels(data: Instances) -> None:
    """Refuse a cell such as 0.37, which a writer would cut down to the first label."""
    if fault := label_fault(data):
        raise DataError(f"Attribute {fault}.")
