"""The refusal of values whose squares overflow, on which what is fitted would be nonsense."""

import numpy as np

from wekalike.data.instances import Instances
from wekalike.data.sparse import SparseCells
from wekalike.errors import too_large

LARGEST_SQUARED, _LARGEST_ADDED = 1e150, 1e300


def refuse_huge(data: Instances, scheme: str, *, squared: bool = True) -> None:
    """Refuse such a value in any column. A scheme that only adds them can take larger ones."""
    cells, largest = data.cells, LARGEST_SQUARED if squared else _LARGEST_ADDED
    values = cells.values if isinstance(cells, SparseCells) else cells
    huge = (values > largest) | (values < -largest)
    if huge.any():
        j = cells.columns[huge][0] if isinstance(cells, SparseCells) else huge.any(0).argmax()
        raise too_large(scheme, data.header.names[j])


def refuse_huge_class(data: Instances, scheme: str) -> None:
    """Refuse such a value in a numeric class, of which no error could be measured."""
    header = data.header
    if header.class_index is None or not header.class_attribute.is_numeric:
        return
    if (np.abs(data.class_values) > LARGEST_SQUARED).any():
        raise too_large(scheme, header.class_attribute.name)
