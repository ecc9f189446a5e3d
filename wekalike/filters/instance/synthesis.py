"""What the SMOTE family shares: its distance, and the making of rows between neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.data.sparse import rows_of
from wekalike.filters.attribute.columns import columns_where, remake
from wekalike.neighbours import UnscaledMetric
from wekalike.neighbours.shortcuts import quick_nearest

_FEW_LABELS = 32


def numeric_inputs(data: Instances) -> list[int]:
    return [j for j in data.header.inputs if data.attributes[j].is_numeric]


class Space:
    """Some rows as points. Numbers are not scaled, and labels differ as their class shares do.

    As in Weka, a missing label is the first one, and a missing number puts a row infinitely far
    from all others, unless `fill` replaces it by the mean.
    """

    def __init__(self, data: Instances, rows: Ints, *, fill: bool = False) -> None:
        attributes = data.attributes
        used = [j for j in data.header.inputs if attributes[j].is_numeric or attributes[j].labels]
        used = [j for j in used if attributes[j].type != "string"]
        tables: list[Floats | None] = [None] * len(used)

        def column(place: int) -> Floats:
            if not attributes[used[place]].is_nominal:
                return _filled(data.column(used[place]))[rows]
            codes, tables[place] = _value_differences(data, used[place], rows)
            return codes.astype(float)

        unknown = set(columns_where(data, lambda cells: ~np.isfinite(cells)) if fill else ())
        changed = {
            place: attributes[j]
            for place, j in enumerate(used)
            if attributes[j].is_nominal or j in unknown
        }
        points = remake(data.take(rows).select(used), changed, column)
        self.points: Any = points.cells
        self.metric = UnscaledMetric(np.arange(len(used)), tuple(tables))

    def neighbours(self, queries: Ints, k: int, among: Ints | None = None) -> Ints:
        """The `k` nearest other points of each query, of all or of the ascending `among`."""
        asked = rows_of(self.points, queries)
        if among is None:
            return quick_nearest(self.metric, self.points, asked, k, queries)[0]
        own = np.searchsorted(among, queries)
        return among[quick_nearest(self.metric, rows_of(self.points, among), asked, k, own)[0]]


def _filled(column: Floats) -> Floats:
    known = np.isfinite(column)
    return np.where(known, column, column[known].mean() if known.any() else 0.0)


def _labels(cells: Floats) -> Ints:
    """A missing label is the first one."""
    return np.asarray(np.fmax(cells, 0).astype(np.intp))


def _value_differences(data: Instances, j: int, rows: Ints) -> tuple[Ints, Floats]:
    """The labels of `rows`, renumbered, and the sum over classes of |P(c | u) - P(c | v)|."""
    codes, classes = _labels(data.column(j)), data.header.num_classes
    cells = codes * classes + np.maximum(data.class_codes, 0)
    counts = np.bincount(cells, minlength=(codes.max() + 1) * classes).reshape(-1, classes)
    shares, renumbered = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), codes[rows]
    if len(shares) > _FEW_LABELS:
        # Labels with the same class shares are 0 apart, so an identifier needs no large table.
        present, renumbered = np.unique(renumbered, return_inverse=True)
        shares, merged = np.unique(shares[present], axis=0, return_inverse=True)
        renumbered = merged.ravel()[renumbered]
    limits.TABLE_CELLS.check(len(shares) ** 2, f"Comparing the labels of '{data.header.names[j]}'")
    table = np.zeros((len(shares), len(shares)))
    for share in shares.T:
        table += np.abs(share[:, None] - share)
    return renumbered, table


def between(
    data: Instances,
    rows: Ints,
    neighbours: Ints,
    sources: Ints,
    picks: Ints,
    gaps: Floats | SparseCells,
) -> Instances:
    """One new row for each of `sources`, which index `rows` and their `neighbours`.

    Its numbers lie `gaps` of the way to the neighbour that `picks` names. Its labels are the
    commonest among the row and all its neighbours. Strings are the row's own. Sparse `gaps` hold
    just the numeric inputs that are not zero in both rows.
    """
    own, header = data.take(rows[sources]), data.header
    with np.errstate(invalid="ignore", over="ignore"):
        cells = _moved(own, data.take(neighbours[sources, picks]), gaps)
    voters = np.column_stack([rows, neighbours])

    def labels(j: int) -> Floats:
        if j == header.class_index:
            return np.nan_to_num(own.class_values)
        votes = _labels(data.column(j)[voters])
        return _voted(votes, len(header.attributes[j].labels))[sources].astype(float)

    nominal = {
        j: each for j, each in enumerate(header.attributes) if each.is_nominal and each.labels
    }
    return remake(Instances(header, cells, sparse=False), nominal, labels)


def _moved(own: Instances, others: Instances, gaps: Floats | SparseCells) -> Floats | SparseCells:
    """The cells of `own`, with each numeric input `gaps` of the way to that of `others`."""
    numbers = np.array(numeric_inputs(own), dtype=np.intp)
    if not isinstance(gaps, SparseCells):
        gaps = np.broadcast_to(gaps, (len(own), len(numbers)))
        if not isinstance(own.cells, SparseCells):
            values = own.cells.copy(order="F")
            values[:, numbers] += gaps * (others.values[:, numbers] - values[:, numbers])
            return values
    rows, columns, ours, theirs = own.sparse_cells().beside(others.sparse_cells())
    moves = np.isin(columns, numbers)
    if isinstance(gaps, SparseCells):
        shares = gaps.values
    else:
        shares = gaps[rows[moves], numbers.searchsorted(columns[moves])]
    ours[moves] += shares * (theirs[moves] - ours[moves])
    return SparseCells.from_entries(rows, columns, ours, own.cells.shape)


def _voted(votes: Ints, size: int) -> Ints:
    """`commonest`, which counting finds sooner among few labels."""
    if size > _FEW_LABELS:
        return commonest(votes)
    cells = votes + size * np.arange(len(votes))[:, None]
    return np.asarray(
        np.bincount(cells.ravel(), None, size * len(votes)).reshape(-1, size).argmax(1)
    )


def commonest(votes: NDArray[Any]) -> NDArray[Any]:
    """The commonest value of each row; the least on a tie."""
    votes, places = np.sort(votes, axis=1), np.arange(votes.shape[1])
    starts = np.maximum.accumulate(np.where(np.diff(votes, prepend=-1) > 0, places, 0), axis=1)
    return np.asarray(votes[np.arange(len(votes)), (places - starts).argmax(axis=1)])
