"""The refusal of values whose squares overflow, on which what is fitted would be nonsense."""

import numpy as np

from wekalike.data.instances import Instances
from wekalike.data.sparse import SparseCells
from wekalike.errors import too_large

LARGEST_SQUARED, _LARGEST_ADDED = 1e150, 1e300


def huge_column(data: Instances, largest: float = LARGEST_SQUARED) -> str | None:
    """The name of a column that has such a value, if one does."""
    cells = data.cells
    values = cells.values if isinstance(cells, SparseCells) else cells
    huge = (values > largest) | (values < -largest)
    if not huge.any():
        return None
    j = cells.columns[huge][0] if isinstance(cells, SparseCells) else huge.any(0).argmax()
    return data.header.names[j]


def refuse_huge(data: Instances, scheme: str, *, squared: bool = True) -> None:
    """Refuse such a value in any column. A scheme that only adds them can take larger ones."""
    if (name := huge_column(data, LARGEST_SQUARED if squared else _LARGEST_ADDED)) is not None:
        raise too_large(scheme, name)


def refuse_huge_class(data: Instances, scheme: str) -> None:
    """Refuse such a value in a numeric class, of which no error could be measured."""
    header = data.header
    if header.class_index is None or not header.class_attribute.is_numeric:
        return
    if (np.abs(data.class_values) > LARGEST_SQUARED).any():
        raise too_large(scheme, header.class_attribute.name)
