"""Extremely randomised trees, half of whose tests are on the sum or difference of two inputs."""

import numpy as np

from wekalike.classifiers.imbalance.blend import _slanted
from wekalike.classifiers.imbalance.blend.points import PointScorer, Sample
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Ints
from wekalike.errors import DataError
from wekalike.javacompat import Random


class SlantedTree(PointScorer):
    """The arrays are those of `_slanted.Grower`."""

    nodes: Ints
    numbers: Floats

    def __post_init__(self) -> None:
        size = len(self.numbers)
        if not size or self.nodes.shape != (size, 4) or (self.nodes[:, :3] < 0).any():
            raise ValueError("a slanted tree needs four entries and a number for each node")
        left = self.nodes[:, 0]
        if not ((left == 0) | ((left > np.arange(size)) & (left < size - 1))).all():
            raise ValueError("a slanted tree points outside its nodes")

    def chances(self, points: Floats) -> Floats:
        if self.nodes[:, 1:3].max() >= points.shape[1]:
            raise DataError("A slanted tree tests an input that the data lacks.")
        chances = np.empty(len(points))
        _slanted.find_leaves(points, np.ascontiguousarray(self.nodes), self.numbers, chances)
        return chances


class SlantedForest(PointScorer):
    """`gains` has each coordinate's part in the entropy that the trees remove."""

    trees: tuple[SlantedTree, ...]
    gains: Floats

    def chances(self, points: Floats) -> Floats:
        return np.asarray(sum(tree.chances(points) for tree in self.trees) / len(self.trees))


def slanted_forest(sample: Sample, size: int, random: Random) -> tuple[SlantedForest, Floats]:
    """Trees on bootstrap samples, and their out-of-bag chances."""
    (count, width), columns = sample.points.shape, np.ascontiguousarray(sample.points.T)
    tries = min(4 + width // 3, 40)

    def grown(seed: int) -> tuple[SlantedTree, Floats, Ints, Floats]:
        own = Random(seed)
        draws = np.bincount(own.ints(count, count), minlength=count)
        weights, gains = draws * sample.weights, np.zeros(width)
        nodes, numbers = np.zeros((2 * count, 4), dtype=np.intp), np.zeros(2 * count)
        grower = _slanted.Grower(columns, weights, weights * sample.rare, tries, own)
        end = grower.grow(np.flatnonzero(draws), nodes, numbers, gains)
        tree, unseen = SlantedTree(nodes[:end].copy(), numbers[:end].copy()), draws == 0
        return tree, gains, np.flatnonzero(unseen), tree.chances(sample.points[unseen])

    seeds = [random.next_seed() for _ in range(size)]
    trees, gains, rows, chances = zip(*parallel_map(grown, seeds), strict=True)
    unseen = np.concatenate(rows)
    totals = np.bincount(unseen, np.concatenate(chances), count)
    # A row that every tree drew has no score, and counts as an average one.
    votes = np.bincount(unseen, minlength=count)
    held = np.where(votes, totals / np.maximum(votes, 1), sample.rare.mean())
    return SlantedForest(trees, np.sum(gains, axis=0)), held
