"""SMOTE that balances the classes: then edited, kept to safe places, or kept within clusters."""

from typing import Any

import numpy as np

from wekalike.core import Seeded, nested, option, parse
from wekalike.data import Floats, Instances, Ints, bootstrap_rows
from wekalike.data.sparse import rows_of
from wekalike.errors import warn
from wekalike.filters.instance.adaptive import Interpolator, Steps, foreign_shares
from wekalike.filters.instance.editing import EditedNearestNeighbours
from wekalike.filters.instance.synthesis import Space
from wekalike.javacompat import Random
from wekalike.neighbours import DistanceFunction

# More rows than these would hardly move a cluster's centre, or the mean distance within it.
_ROWS_FOR_A_CLUSTER, _ROWS_FOR_A_MEAN = 200, 300


class BalancingSMOTE(Seeded, Interpolator):
    """SMOTE for every class that is too small, starting from all its rows alike."""


class SMOTEENN(BalancingSMOTE, name="wekalike.filters.SMOTEENN"):
    """Balance the classes with SMOTE, then drop every row that has a neighbour of another class.

    See Batista, Prati and Monard (2004).
    """

    editing_neighbors: int = option("-M", "Neighbours that must agree.", default=3, min=1)
    distance_function: DistanceFunction = nested(
        "-A", "The distance for dropping rows.", default="weka.core.EuclideanDistance"
    )

    def sample(self, data: Instances) -> Instances:
        editor = EditedNearestNeighbours(
            nearest_neighbors=self.editing_neighbors,
            distance_function=self.distance_function,
            all_classes=True,
        )
        return editor.sample(super().sample(data))


class SafeLevelSMOTE(BalancingSMOTE, name="wekalike.filters.SafeLevelSMOTE"):
    """Balance the classes with SMOTE's rows, each put nearer to the safer of its two parents.

    A row's safe level is the number of its -K neighbours that share its class. Two rows of level
    0 make none (Bunkhumpornpat, Sinapiromsaran and Lursinsap, 2009).
    """

    def steps(self, data: Instances, rows: Ints, k: int, count: int, random: Random) -> Steps:
        space = Space(data, np.arange(len(data)), fill=True)
        neighbours = space.neighbours(rows, k, rows)
        levels = 1 - foreign_shares(space, data.class_codes, rows, self.nearest_neighbors)
        theirs = levels[np.searchsorted(rows, neighbours)]
        pairs = np.flatnonzero(levels[:, None] + theirs)
        if not len(pairs):
            warn("SafeLevelSMOTE: a class has no safe row, so it gets plain SMOTE's rows.")
            return super().steps(data, rows, k, count, random)
        sources, picks = np.divmod(pairs[random.ints(len(pairs), count)], k)
        own, other = levels[sources], theirs[sources, picks]
        reach = random.doubles(count) * np.minimum(own, other) / np.maximum(own, other)
        return Steps(neighbours, sources, picks, np.where(own >= other, reach, 1 - reach))


class KMeansSMOTE(BalancingSMOTE, name="wekalike.filters.KMeansSMOTE"):
    """Balance the classes with SMOTE's rows, made within the clusters that a class dominates.

    Clusters in which it is sparse get more (Douzas, Bacao and Last, 2018). If it dominates none,
    those in which it is commoner than in the whole data are used, with a warning.
    """

    nearest_neighbors: int = option(
        "-K", "Neighbours in the cluster, towards which new rows lie.", default=2, min=1
    )
    num_clusters: int = option("-N", "The number of clusters.", default=8, min=1, max=100_000)
    least_share: float = option(
        "--share", "The share of a cluster that the class must have.", default=0.5, min=0, max=1
    )

    def steps(self, data: Instances, rows: Ints, k: int, count: int, random: Random) -> Steps:
        groups = self._groups(self._clusters(data, random), rows, k)
        space = Space(data, rows, fill=True)
        neighbours, chances = np.zeros((len(rows), k), dtype=np.intp), np.zeros(len(rows))
        for group, share in zip(groups, _shares(space, groups), strict=True):
            neighbours[group] = space.neighbours(group, k, group)
            chances[group] = share / len(group)
        sources = bootstrap_rows(chances, random, count)
        return Steps(rows[neighbours], sources, random.ints(k, count), random.doubles(count))

    def _clusters(self, data: Instances, random: Random) -> Ints:
        types = ("numeric", "nominal")
        inputs = data.select([j for j in data.header.inputs if data.attributes[j].type in types])
        if not inputs.attributes:
            return np.zeros(len(data), dtype=np.intp)
        some = random.permutation(len(data))[: _ROWS_FOR_A_CLUSTER * self.num_clusters]
        k_means: Any = parse(
            f"weka.clusterers.SimpleKMeans -N {self.num_clusters} -S {random.next_seed()} "
            '-init 1 -I 20 -fast -A "weka.core.EuclideanDistance -D"'
        )
        return np.asarray(k_means.fit(inputs.take(some).with_weights(None)).assign(inputs))

    def _groups(self, clusters: Ints, rows: Ints, k: int) -> list[Ints]:
        """For each cluster that is used, the places in `rows` of those in it."""
        sizes = np.bincount(clusters)
        own = np.bincount(clusters[rows], minlength=len(sizes))
        used = (own > k) & (own >= self.least_share * sizes)
        if not used.any():
            warn(
                "KMeansSMOTE: a class dominates no cluster, so those where it is commoner than "
                "usual are used. Raise -N, or lower --share."
            )
            used = (own > k) & (own * len(clusters) >= sizes * len(rows))
        groups = [np.flatnonzero(clusters[rows] == each) for each in np.flatnonzero(used)]
        return groups or [np.arange(len(rows))]


def _shares(space: Space, groups: list[Ints]) -> Floats:
    """Each group's room for a row, up to a factor: its mean distance to the power of the inputs."""
    logs = []
    for group in groups:
        some = group[:: 1 + len(group) // _ROWS_FOR_A_MEAN]
        points = rows_of(space.points, some)
        mean = space.metric.between(points, points).sum() / (len(some) * (len(some) - 1))
        logs.append(points.shape[1] * np.log(np.clip(mean, 1e-300, 1e300)) - np.log(len(group)))
    return np.asarray(np.exp(logs - np.max(logs)))
