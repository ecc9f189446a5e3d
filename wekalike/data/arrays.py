"""Array operations that every scheme may need."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekalike.data.types import Bools, Floats, Ints


def run_edges(ordered: NDArray[Any]) -> Bools:
    """Whether each value starts a run of equal ones, with one more edge after the last."""
    edges = np.ones(len(ordered) + 1, dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=edges[1:-1])
    return edges


def sorted_distinct(values: ArrayLike) -> NDArray[Any]:
    """The different values, in rising order."""
    # `np.unique` imports `numpy.ma`, which adds a fifth to a small command.
    ordered = np.sort(values, axis=None)
    distinct: NDArray[Any] = ordered[run_edges(ordered)[:-1]]
    # NaN differs from itself.
    return distinct[: np.count_nonzero(distinct == distinct) + 1]


def as_codes(cells: Floats) -> Ints:
    """Cells that index labels, as integers. Missing is -1, which picks a table's last item."""
    return np.where(np.isnan(cells), -1, cells).astype(np.intp)


def renumbered(codes: Ints, size: int) -> tuple[Ints, Ints]:
    """The codes below `size` that occur, in rising order, and each code's place among those."""
    occurs = np.bincount(codes, minlength=size) > 0
    return np.flatnonzero(occurs), (occurs.cumsum() - 1)[codes]


def pair_counts(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Each pair of codes that occurs, and how often: the cells of their table that are not 0."""
    width = int(second.max(initial=0)) + 1
    cells, counts = np.unique(first.astype(np.intp) * width + second, return_counts=True)
    return cells // width, cells % width, counts
