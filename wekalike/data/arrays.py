"""Array operations that every scheme may need."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def sorted_distinct(values: ArrayLike) -> NDArray[Any]:
    """The different values, in rising order."""
    # Without counts, `np.unique` imports `numpy.ma`, which adds a fifth to a small command.
    return np.unique(values, return_counts=True)[0]
