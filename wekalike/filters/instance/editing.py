"""Samplers that drop rows of the larger classes by who their nearest neighbours are."""

import numpy as np

from wekalike.core import Capabilities, Sampler, nested, option
from wekalike.data import Bools, Instances, Ints
from wekalike.filters.instance.nearby import Nearby
from wekalike.filters.instance.synthesis import commonest
from wekalike.neighbours import DistanceFunction

_ROWS_FOR_A_WITNESS = 8


class NeighbourSampler(Sampler):
    """Keeps some rows, in their order. Rows with no class stay, and are nobody's neighbour."""

    capabilities = Capabilities.everything(numeric_class=False, no_class=False)

    distance_function: DistanceFunction = nested(
        "-A", "The distance.", default="weka.core.EuclideanDistance"
    )

    def kept(self, nearby: Nearby, codes: Ints, rarest: int) -> Bools:
        """Which rows stay, of data that has two classes or more."""
        raise NotImplementedError

    def sample(self, data: Instances) -> Instances:
        if np.count_nonzero(data.class_counts()) < 2:
            return data
        known, kept = data.labelled(), np.ones(len(data), dtype=bool)
        nearby = Nearby.of(self.distance_function.build(known), known)
        kept[data.class_codes >= 0] = self.kept(nearby, known.class_codes, known.minority_class())
        return data.take(kept)


def _neighbour_classes(nearby: Nearby, codes: Ints, rows: Ints, k: int) -> Ints:
    """The classes of the `k` nearest others of each of `rows`.

    A row of the largest class is first compared with all rows of other classes and a few of its
    own. If only its own are then nearest, more of them cannot change that.
    """
    k, largest = min(k, len(codes) - 1), np.bincount(codes).argmax()
    classes, doubtful = np.repeat(codes[rows, None], k, axis=1), codes[rows] != largest
    part = np.flatnonzero((codes != largest) | (np.arange(len(codes)) % _ROWS_FOR_A_WITNESS == 0))
    if k < len(part) < len(codes) / 2:
        found = nearby.search(rows[~doubtful], k, part)[0]
        doubtful[~doubtful] = (codes[found] != largest).any(axis=1)
    else:
        doubtful[:] = True
    classes[doubtful] = codes[nearby.search(rows[doubtful], k)[0]]
    return classes


class EditedNearestNeighbours(NeighbourSampler, name="wekalike.filters.EditedNearestNeighbours"):
    """Drop each row that has a neighbour of another class, unless its class is the rarest.

    With --vote and --all-classes it is Wilson's rule (1972).
    """

    nearest_neighbors: int = option("-K", "The number of neighbours.", default=3, min=1)
    vote: bool = option(
        "--vote", "Drop a row only if another class wins its neighbours' vote.", default=False
    )
    all_classes: bool = option("--all-classes", "Edit the rarest class too.", default=False)

    def kept(self, nearby: Nearby, codes: Ints, rarest: int) -> Bools:
        rows = np.flatnonzero((codes != rarest) | self.all_classes)
        votes = _neighbour_classes(nearby, codes, rows, self.nearest_neighbors)
        if self.vote:
            votes = commonest(votes)[:, None]
        kept = np.ones(len(codes), dtype=bool)
        kept[rows] = (votes == codes[rows, None]).all(axis=1)
        return kept


class NeighbourhoodCleaningRule(
    NeighbourSampler, name="wekalike.filters.NeighbourhoodCleaningRule"
):
    """Drop the rows that their neighbours outvote, and the neighbours that outvote a rare row.

    The rarest class keeps all its rows (Laurikkala, 2001). As in imbalanced-learn, a rare row is
    itself one of the -K that vote on it.
    """

    nearest_neighbors: int = option("-K", "The number of neighbours.", default=3, min=1)

    def kept(self, nearby: Nearby, codes: Ints, rarest: int) -> Bools:
        k, rare = min(self.nearest_neighbors, len(codes) - 1), np.flatnonzero(codes == rarest)
        kept = EditedNearestNeighbours(nearest_neighbors=k, vote=True).kept(nearby, codes, rarest)
        neighbours = nearby.search(rare, k)[0]
        voters = np.column_stack([rare, neighbours[:, :-1]])
        kept[neighbours[commonest(codes[voters]) != rarest]] = False
        kept[rare] = True
        return kept


class NearMiss(NeighbourSampler, name="wekalike.filters.NearMiss"):
    """Cut the larger classes down to the rows that lie nearest to the rarest class.

    Version 1 keeps the rows with the least mean distance to their -K nearest rare rows, and 2 to
    their -K farthest. Version 3 lists the -M nearest rows of each rare row, and keeps those of
    them that version 1 would take last (Zhang and Mani, 2003).
    """

    version: int = option("--variant", "Which version: 1, 2 or 3.", default=1, min=1, max=3)
    nearest_neighbors: int = option("-K", "Rare rows in each mean distance.", default=3, min=1)
    listed_neighbors: int = option(
        "-M", "In version 3, the rows that each rare row lists.", default=3, min=1
    )
    ratio: float = option(
        "--ratio",
        "The size of the smallest class over that of the largest, afterwards.",
        default=1.0,
        min=1e-6,
        max=1,
    )

    def kept(self, nearby: Nearby, codes: Ints, rarest: int) -> Bools:
        kept = codes == rarest
        rare = np.flatnonzero(kept)
        for rows in larger_classes(codes, rarest):
            kept[self._ranked(nearby, rows, rare)[: int(len(rare) / self.ratio)]] = True
        return np.asarray(kept)

    def _ranked(self, nearby: Nearby, rows: Ints, rare: Ints) -> Ints:
        k = min(self.nearest_neighbors, len(rare))
        if self.version == 3:
            rows = np.unique(nearby.search(rare, min(self.listed_neighbors, len(rows)), rows)[0])
        if self.version == 2:
            sums = nearby.farthest(rows, k, rare).sum(axis=1)
        else:
            sums = nearby.search(rows, k, rare)[1].sum(axis=1)
        return rows[np.argsort(-sums if self.version == 3 else sums, kind="stable")]


def larger_classes(codes: Ints, rarest: int) -> list[Ints]:
    """The rows of each class that occurs, but for the rarest."""
    labels = np.flatnonzero(np.bincount(codes))
    return [np.flatnonzero(codes == label) for label in labels if label != rarest]
