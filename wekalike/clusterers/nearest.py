"""Finding each row's nearest centre, once or again and again as the centres move."""

import numpy as np

from wekalike.data import Floats, Ints
from wekalike.neighbours import RangeMetric
from wekalike.neighbours.metric import query_blocks


def nearest_centres(
    metric: RangeMetric, centres: Floats, rows: Floats
) -> tuple[Ints, Floats, Floats]:
    """Each row's nearest centre (the first of equals), its distance, and that of the next."""
    clusters, (best, second) = np.empty(len(rows), np.intp), np.empty((2, len(rows)))
    for block in query_blocks(len(centres), len(rows)):
        distances = metric.between(centres, rows[block])
        clusters[block] = distances.argmin(axis=1)
        places = np.arange(len(distances)), clusters[block]
        best[block] = distances[places]
        distances[places] = np.inf
        second[block] = distances.T.copy().min(axis=0)
    # Weka compares sums of squares, and two of those can differ yet have the same root.
    tied = np.flatnonzero(best == second)
    for found in metric.search(centres, rows[tied], 1, ties=True):
        first = found.take(found.ranks() == 0)
        clusters[tied[first.queries]] = first.rows
    return clusters, best, second


class Tracker:
    """Measures only the rows whose centre may have changed, by Hamerly's bounds.

    The bounds rest on the triangle inequality, which missing values break; then all are measured.
    """

    def __init__(self, metric: RangeMetric, rows: Floats) -> None:
        self.metric, self.rows = metric, np.ascontiguousarray(rows)
        self.complete = bool(np.isfinite(rows).all())
        self.centres = np.empty((0, rows.shape[1]))
        self.clusters = np.zeros(len(rows), np.intp)
        self.upper, self.lower = np.zeros((2, len(rows)))

    def assign(self, centres: Floats) -> Ints:
        """The nearest of these centres, for every row."""
        unsure = np.arange(len(self.rows))
        if self.complete and len(centres) == len(self.centres):
            moves = self.metric.between(centres, self.centres).diagonal()
            self.upper += moves[self.clusters]
            self.lower -= moves.max()
            # The margin is far wider than any rounding error, so no result can change.
            unsure = np.flatnonzero(~(self.upper * (1 + 1e-9) + moves.max() * 1e-9 < self.lower))
        found = nearest_centres(self.metric, centres, self.rows[unsure])
        self.clusters[unsure], self.upper[unsure], self.lower[unsure] = found
        self.centres = centres
        return self.clusters.copy()
