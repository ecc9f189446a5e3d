"""Numbers as their ranks among the distinct values of their column."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike.data._ranks import Ranker
from wekalike.data.arrays import run_edges
from wekalike.data.types import Floats, Ints


class Ranks(NamedTuple):
    """For each line of a matrix, the rank of each cell among its `spans` distinct values.

    A missing cell's rank is the span. A line's values rise from its place in `offsets` of
    `levels`, and end with NaN.
    """

    ranks: NDArray[np.int32]
    spans: Ints
    offsets: Ints
    levels: Floats

    @classmethod
    def of(cls, cells: Floats, lines: Ints) -> "Ranks":
        """Rank some lines. The ranks of the others are not set."""
        cells, ranks = np.ascontiguousarray(cells, dtype=float), np.empty(cells.shape, np.int32)
        spans, offsets = np.zeros((2, len(cells)), dtype=np.intp)
        levels = [Ranker(cells, ranks).rank_each(lines, spans, offsets)]
        start = len(levels[0])
        for line in (spans < 0).nonzero()[0].tolist():
            levels.append(_by_sorting(cells[line], ranks[line]))
            spans[line], offsets[line] = len(levels[-1]) - 1, start
            start += len(levels[-1])
        return cls(ranks, spans, offsets, np.concatenate(levels))


def _by_sorting(values: Floats, ranks: NDArray[np.int32]) -> Floats:
    order = values.argsort()
    ordered = values[order]
    known = ordered[: ordered.searchsorted(np.nan)]
    fresh = run_edges(known)[:-1]
    levels = np.append(known[fresh], np.nan)
    # As in the kernel, the first of 0 and -0 stands for both. J48 prints it, as Weka does.
    levels[levels == 0] = values[(values == 0).argmax()]
    ranks[order[: len(known)]] = fresh.cumsum(dtype=np.int32) - 1
    ranks[order[len(known) :]] = len(levels) - 1
    return levels


def ranked_values(values: Floats) -> tuple[Floats, Ints]:
    """The distinct known values, rising, and each value's place among them; if missing, past."""
    found = Ranks.of(values[None], np.zeros(1, dtype=np.intp))
    return found.levels[:-1], found.ranks[0].astype(np.intp)
