"""TomekLinks: thin out the larger class where it touches a smaller one."""

import numpy as np

from wekalike.core import Capabilities, Sampler, option
from wekalike.data import Bools, Instances, Ints
from wekalike.data.sparse import rows_of
from wekalike.errors import OptionError
from wekalike.filters.instance.nearby import Nearby
from wekalike.neighbours import EuclideanDistance, RangeMetric
from wekalike.neighbours.shortcuts import quick_nearest

# The scan looks this many rows and a fifth of all ahead, and at this many
# neighbours of each, in one search.
_ROWS_AHEAD, _NEIGHBOURS_AHEAD = 512, 4
_ROWS_FOR_A_WITNESS = 13


class TomekLinks(Sampler, name="wekalike.filters.TomekLinks"):
    """Remove the larger class's row from each pair of mutual nearest neighbours of two classes.

    The distance is Weka's EuclideanDistance, and the first row wins a tie. Of two classes of one
    size, the later counts as the larger. Rows with no class stay, and are nobody's neighbour.
    """

    capabilities = Capabilities.everything(numeric_class=False, no_class=False)

    both: bool = option("--both", "Remove both rows of a link.", default=False)
    one_way: bool = option(
        "--one-way",
        "Walk the rows in order, remove each whose nearest remaining row is of a smaller class, "
        "and pass over the row after it. This is TLINK of Thai-Nghe et al. (2010).",
        default=False,
    )

    def validate(self) -> None:
        if self.both and self.one_way:
            raise OptionError("TomekLinks: --both and --one-way exclude each other. Choose one.")

    def sample(self, data: Instances) -> Instances:
        known, counts = data.labelled(), data.class_counts()
        if np.count_nonzero(counts) < 2:
            return data
        ranks = size_ranks(known.class_codes)
        kept = np.ones(len(data), dtype=bool)
        kept[data.class_codes >= 0] = (_scanned if self.one_way else self._unlinked)(known, ranks)
        return data.take(kept)

    def _unlinked(self, data: Instances, ranks: Ints) -> Bools:
        smaller, larger = tomek_links(Nearby.of(EuclideanDistance().build(data), data), ranks)
        kept = np.ones(len(data), dtype=bool)
        kept[larger] = False
        kept[smaller] &= not self.both
        return kept


def size_ranks(codes: Ints) -> Ints:
    """For each row, its class's place in order of size."""
    return np.argsort(np.argsort(np.bincount(codes), kind="stable"))[codes]


def tomek_links(nearby: Nearby, ranks: Ints) -> tuple[Ints, Ints]:
    """Each link's row of the smaller class, and that of the larger.

    Every link has a row outside the largest class, so the search starts from those.
    """
    smaller = np.flatnonzero(ranks < ranks.max())
    partners = nearby.search(smaller, 1)[0][:, 0]
    crossing = ranks[partners] > ranks[smaller]
    smaller, partners = smaller[crossing], partners[crossing]
    mutual = nearby.search(partners, 1)[0][:, 0] == smaller
    return smaller[mutual], partners[mutual]


def _scanned(data: Instances, ranks: Ints) -> Bools:
    """The rows that the one-way scan leaves."""
    kept, start = np.ones(len(data), dtype=bool), 0
    while start < len(data):
        start = _scan_from(start, data, ranks, kept)
    return kept


def _scan_from(start: int, data: Instances, ranks: Ints, kept: Bools) -> int:
    """Walk on for as long as one search stays true, and return the next row to test."""
    remaining, stop = np.flatnonzero(kept), min(start + _ROWS_AHEAD + len(data) // 5, len(data))
    points = data.take(remaining)
    metric, k = EuclideanDistance().build(points), min(_NEIGHBOURS_AHEAD, len(remaining) - 1)
    rows = _at_risk(metric, data, ranks, kept, slice(start, stop))
    own = np.searchsorted(remaining, rows)
    found = quick_nearest(metric, points.cells, rows_of(data.cells, rows), k, own)[0]
    resume, holders = start, dict[tuple[int, float], int]()
    for row, neighbours in zip(rows.tolist(), remaining[found].tolist(), strict=True):
        if row < resume:
            continue
        nearest = next((each for each in neighbours if kept[each]), None)
        if nearest is None:
            return int(row)
        if ranks[nearest] < ranks[row]:
            kept[row], resume = False, row + 2
            if _narrows_a_range(metric, data, row, kept, holders):
                return int(resume)
    return max(stop, resume)


def _at_risk(metric: RangeMetric, data: Instances, ranks: Ints, kept: Bools, ahead: slice) -> Ints:
    """The rows ahead that a search of only a part of the data cannot show to be safe.

    A row is safe if one of the largest class is nearer than all rows of the other classes.
    Such witnesses come from outside `ahead`, so that none is removed meanwhile.
    """
    numbers, largest = np.arange(len(data)), ranks == ranks.max()
    witnesses = numbers % _ROWS_FOR_A_WITNESS == 0
    witnesses[ahead] = False
    part = np.flatnonzero(kept & (witnesses | ~largest))
    rows = numbers[ahead][ranks[ahead] > ranks.min()]
    points, queries = rows_of(data.cells, part), rows_of(data.cells, rows)
    nearest = part[quick_nearest(metric, points, queries, 1)[0][:, 0]]
    return np.asarray(rows[~largest[nearest]])


def _narrows_a_range(
    metric: RangeMetric,
    data: Instances,
    row: int,
    kept: Bools,
    holders: dict[tuple[int, float], int],
) -> bool:
    """Whether the removed row was the last to hold the least or greatest value of a number.

    `holders` keeps count of the rows that are left with each such value in each column.
    """
    cells = data.take([row]).values[0, metric.columns]
    extreme = ~metric.nominal & ((cells == metric.low) | (cells == metric.high))
    for j, cell in zip(metric.columns[extreme].tolist(), cells[extreme].tolist(), strict=True):
        left = holders.get((j, cell), 0) - 1
        left = int(np.count_nonzero((data.column(j) == cell) & kept)) if left < 0 else left
        if not left:
            return True
        holders[j, cell] = left
    return False
