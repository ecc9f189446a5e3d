"""Array operations that every scheme may need."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekalike.data.types import Floats, Ints


def sorted_distinct(values: ArrayLike) -> NDArray[Any]:
    """The different values, in rising order."""
    # Without counts, `np.unique` imports `numpy.ma`, which adds a fifth to a small command.
    return np.unique(values, return_counts=True)[0]


def as_codes(cells: Floats) -> Ints:
    """Cells that index labels, as integers. Missing is -1, which picks a table's last item."""
    return np.where(np.isnan(cells), -1, cells).astype(np.intp)
