"""The ways to measure the distance between two clusters, each with Weka's order of arithmetic."""

import numpy as np

from wekalike.clusterers import _merging
from wekalike.data import Floats, Instances, Ints
from wekalike.monitor import checkpoint
from wekalike.neighbours import Metric
from wekalike.neighbours.metric import query_blocks


def distance_matrix(metric: Metric, rows: Floats) -> Floats:
    """Between all rows, measuring each pair once. An undefined distance is infinite."""
    matrix = np.empty((len(rows), len(rows)))
    for block in query_blocks(len(rows), len(rows)):
        checkpoint()
        part = np.fmin(metric.between(rows[block.start :], rows[block]), np.inf)
        matrix[block, block.start :], matrix[block.start :, block] = part, part.T
    return matrix


class Link:
    """`links` has the distance between each two clusters, and whoever merges them keeps it so."""

    def __init__(self, metric: Metric, data: Instances) -> None:
        self.metric, self.rows = metric, np.ascontiguousarray(data.values)
        self.nominal = np.array([a.is_nominal for a in data.attributes])
        self.links = self.start()

    def start(self) -> Floats:
        """The distances between single rows."""
        return distance_matrix(self.metric, self.rows)

    def merge(self, low: int, high: int) -> Floats:
        """The distance from these two together to each other cluster, by its lowest row."""
        raise NotImplementedError


class SingleLink(Link):
    """The least distance across."""

    def merge(self, low: int, high: int) -> Floats:
        return np.asarray(np.minimum(self.links[low], self.links[high]))


class CompleteLink(Link):
    """The greatest distance across."""

    def merge(self, low: int, high: int) -> Floats:
        return np.asarray(np.maximum(self.links[low], self.links[high]))


class AdjustedCompleteLink(Link):
    """The greatest distance across, less the greatest inside either cluster."""

    def start(self) -> Floats:
        self.across, self.inside = super().start(), np.zeros(len(self.rows))
        return self.across.copy()

    def merge(self, low: int, high: int) -> Floats:
        across, inside = self.across, self.inside
        inside[low] = max(inside[low], inside[high], across[low, high])
        across[low] = across[:, low] = np.maximum(across[low], across[high])
        return np.asarray(across[low] - np.maximum(inside, inside[low]))


class _MemberLink(Link):
    """Measured afresh from the members: the k-th cluster has `order[starts[k] : starts[k + 1]]`."""

    def __init__(self, metric: Metric, data: Instances) -> None:
        self.order, self.starts = np.arange(len(data)), np.arange(len(data) + 1)
        super().__init__(metric, data)

    @property
    def clusters(self) -> Ints:
        return self.order[self.starts[:-1]]

    def members(self, place: int) -> Ints:
        return self.order[self.starts[place] : self.starts[place + 1]]

    def merge(self, low: int, high: int) -> Floats:
        own, gone = np.searchsorted(self.clusters, (low, high)).tolist()
        size, moved = len(self.members(gone)), slice(self.starts[own + 1], self.starts[gone + 1])
        self.order[moved] = np.concatenate([self.members(gone), self.order[moved][:-size]])
        self.starts[own + 1 : gone] += size
        self.starts = np.delete(self.starts, gone)
        links = np.empty(len(self.rows))
        links[self.clusters] = self.measure(own)
        return links

    def measure(self, own: int) -> Floats:
        """From the cluster at this place, which has just grown, to each that is left."""
        raise NotImplementedError


class AverageLink(_MemberLink):
    """The mean distance across."""

    def start(self) -> Floats:
        self.distances = super().start()
        return self.distances.copy()

    def sums(self, own: int, within: bool) -> Floats:
        sums = np.zeros(len(self.starts) - 1)
        _merging.sum_pairs(self.distances, self.order, self.starts, own, within, sums)
        return sums

    def measure(self, own: int) -> Floats:
        sizes = np.diff(self.starts)
        return np.asarray(self.sums(own, within=False) / (sizes * sizes[own]))


class MeanLink(AverageLink):
    """The mean distance between all rows of the two clusters together."""

    def measure(self, own: int) -> Floats:
        sizes = np.diff(self.starts) + len(self.members(own))
        return np.asarray(self.sums(own, within=True) / (sizes * (sizes - 1) / 2))


class CentroidLink(_MemberLink):
    """The distance between the means."""

    def start(self) -> Floats:
        self.sums, self.centres = self.rows.copy(), self.rows.copy()
        return super().start()

    def means(self, sums: Floats, sizes: Ints | int) -> Floats:
        """Weka averages the numbers of labels too, and then drops the fraction."""
        means = sums / np.reshape(sizes, (-1, 1))
        return np.asarray(np.trunc(means, out=means, where=self.nominal))

    def recentre(self, members: Ints) -> Floats:
        self.sums[members[0]] = self.rows[members].cumsum(axis=0)[-1]
        self.centres[members[0]] = self.means(self.sums[members[:1]], len(members))[0]
        return self.centres[members[:1]]

    def measure(self, own: int) -> Floats:
        centre = self.recentre(self.members(own))
        return np.asarray(self.metric.between(self.centres[self.clusters], centre)[0])


class WardLink(CentroidLink):
    """The rise in the summed distance to the mean. Unlike Ward, Weka does not square it."""

    def start(self) -> Floats:
        rows = self.rows
        self.sums, self.centres = rows.copy(), rows.copy()
        # A row with a missing value is some way from itself.
        self.spreads = self.metric.paired(rows, rows)
        links = np.zeros((len(rows), len(rows)))
        for i in range(len(rows) - 1):
            checkpoint()
            later = rows[i + 1 :]
            centres = self.means(rows[i] + later, 2)
            joined = self.metric.between(centres, rows[i : i + 1])[0]
            joined += self.metric.paired(later, centres)
            links[i, i + 1 :] = links[i + 1 :, i] = joined - self.spreads[i] - self.spreads[i + 1 :]
        return np.asarray(np.fmin(links, np.inf, out=links))

    def measure(self, own: int) -> Floats:
        members, clusters = self.members(own), self.clusters
        gaps = self.metric.between(self.rows[members], self.recentre(members))[0]
        # Weka divides each sum by its rows, and multiplies it back.
        self.spreads[members[0]] = spread = gaps.cumsum()[-1] / len(members) * len(members)
        sizes = np.diff(self.starts) + len(members)
        joined, spreads = self._joined_spreads(own, sizes) / sizes * sizes, self.spreads[clusters]
        earlier = clusters < members[0]
        return np.asarray(np.where(earlier, joined - spreads - spread, joined - spread - spreads))

    def _joined_spreads(self, own: int, sizes: Ints) -> Floats:
        """For each cluster joined with `own`, the summed distance to their mean."""
        sums, count = self.sums[self.clusters], len(sizes)
        _merging.sum_joined(self.rows, self.order, self.starts, own, sums)
        centres, owners = self.means(sums, sizes), np.arange(count).repeat(np.diff(self.starts))
        theirs = self.metric.paired(self.rows[self.order], centres[owners])
        ours = self.metric.between(centres, self.rows[self.members(own)])
        # bincount adds in order, and the rows of the lower cluster come first.
        cut, repeated = self.starts[own], np.tile(np.arange(count), len(ours))
        return np.bincount(
            np.concatenate([owners[:cut], repeated, owners[cut:]]),
            np.concatenate([theirs[:cut], ours.ravel(), theirs[cut:]]),
        ).astype(float)


LINKS: dict[str, type[Link]] = {
    "SINGLE": SingleLink,
    "COMPLETE": CompleteLink,
    "AVERAGE": AverageLink,
    "MEAN": MeanLink,
    "CENTROID": CentroidLink,
    "WARD": WardLink,
    "ADJCOMPLETE": AdjustedCompleteLink,
}
