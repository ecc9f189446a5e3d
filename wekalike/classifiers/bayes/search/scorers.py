"""What guides a search: local scores of the nodes, or the whole network's predictions."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, groupby

import numpy as np

from wekalike import limits
from wekalike.classifiers.bayes.net import _counting
from wekalike.classifiers.bayes.net.counts import CodedData
from wekalike.classifiers.bayes.net.scores import LocalScore
from wekalike.classifiers.bayes.search.graph import Graph, Move, without
from wekalike.data import Bools, Floats, Instances
from wekalike.javacompat import ordered_sum
from wekalike.monitor import checkpoint

CV_TYPES = ("LOO-CV", "k-Fold-CV", "Cumulative-CV")
_FOLDS = 10


class Scorer(ABC):
    """Higher is better. The difference of two scores for one node is a change in `total`."""

    @abstractmethod
    def total(self, graph: Graph) -> float:
        """The score of a whole network."""

    @abstractmethod
    def now(self, graph: Graph, node: int) -> float:
        """The score for a node as it is."""

    @abstractmethod
    def with_each(self, graph: Graph, node: int, extras: Sequence[int]) -> Floats:
        """The score for a node with each of `extras` as one more parent."""

    @abstractmethod
    def gain(self, graph: Graph, move: Move) -> float:
        """How much a move would raise the score."""

    def best_addition(self, graph: Graph, allowed: Bools) -> list[tuple[Move, float]]:
        """The first best of the allowed new arcs, if there is one, with its gain."""
        if not len(places := allowed.ravel().nonzero()[0]):
            return []
        gains, size = self._known_additions(graph), len(graph)
        unknown = places[np.isnan(gains.take(places))].tolist()
        for head, row in groupby(unknown, lambda place: place // size):
            tails = [place % size for place in row]
            gains[head, tails] = self.with_each(graph, head, tails) - self.now(graph, head)
        head, tail = divmod(int(places[gains.take(places).argmax()]), size)
        return [(Move("add", tail, head), float(gains[head, tail]))]

    def _known_additions(self, graph: Graph) -> Floats:
        """The gains of new arcs by head and tail, with NaN where they must be worked out."""
        return np.full((len(graph), len(graph)), np.nan)

    def deletions(self, graph: Graph) -> list[tuple[Move, float]]:
        """The loss of each arc, with its gain."""
        return [pair for head in range(len(graph)) for pair in self._losses(graph, head)]

    def _losses(self, graph: Graph, head: int) -> list[tuple[Move, float]]:
        moves = [Move("delete", tail, head) for tail in graph.parents[head]]
        return [(move, self.gain(graph, move)) for move in moves]


class NodeScorer(Scorer):
    """Adds up a local score over the nodes. A move changes one node, so the rest is remembered."""

    def __init__(self, data: Instances, kind: str) -> None:
        self.score = LocalScore(data, kind)
        self.gains: dict[tuple[int, int, tuple[int, ...]], float] = {}
        # The additions and losses are those of nodes with these parents.
        self.parents: list[tuple[int, ...] | None] = [None] * len(data.attributes)
        self.losses: list[list[tuple[Move, float]]] = [[] for _ in self.parents]

    @cached_property
    def additions(self) -> Floats:
        return np.empty((len(self.parents), len(self.parents)))

    def _follow(self, graph: Graph) -> None:
        for head, parents in enumerate(graph.parents if graph.parents != self.parents else ()):
            if parents != self.parents[head]:
                self.parents[head], self.losses[head] = parents, self._losses(graph, head)
                self.additions[head] = np.nan

    def _known_additions(self, graph: Graph) -> Floats:
        self._follow(graph)
        return self.additions

    def deletions(self, graph: Graph) -> list[tuple[Move, float]]:
        self._follow(graph)
        return list(chain.from_iterable(self.losses))

    def total(self, graph: Graph) -> float:
        return float(ordered_sum([self.score(*family) for family in enumerate(graph.parents)]))

    def now(self, graph: Graph, node: int) -> float:
        return self.score(node, graph.parents[node])

    def with_each(self, graph: Graph, node: int, extras: Sequence[int]) -> Floats:
        return self.score.with_each(node, graph.parents[node], extras)

    def gain(self, graph: Graph, move: Move) -> float:
        kind, tail, head = move
        parents = graph.parents[head]
        if (gain := self.gains.get((tail, head, parents))) is None:
            if kind == "add":
                after = float(self.score.with_each(head, parents, [tail])[0])
            else:
                after = self.score(head, without(parents, tail))
            gain = self.gains[tail, head, parents] = after - self.score(head, parents)
        return gain + self.gain(graph, Move("add", head, tail)) if kind == "reverse" else gain


class HeldOutScorer(Scorer):
    """The mean probability of the true class, or the accuracy, on rows left out of the counts.

    Each node's share of each row's log-probabilities is kept, so a network that differs from
    the last one in one node recounts only that node.
    """

    def __init__(self, data: Instances, cv_type: str, alpha: float, use_prob: bool) -> None:
        self.coded, self.alpha, self.use_prob = data.derived(CodedData), alpha, use_prob
        self.classes = self.coded.codes[data.header.class_column]
        self.cumulative = cv_type == "Cumulative-CV"
        blocks = _FOLDS if cv_type == "k-Fold-CV" else len(data)
        self.ends = np.arange(1, blocks + 1, dtype=np.intp) * len(data) // max(blocks, 1)
        shape = len(data.attributes), len(data), data.header.num_classes
        limits.CELLS.check(math.prod(shape), "A global search of this data")
        self.terms, self.sums = np.empty(shape), np.empty(shape[1:])
        self.parents: list[tuple[int, ...] | None] = [None] * shape[0]
        self.scored: list[tuple[int, ...]] = []
        self.score = 0.0
        self.weight = ordered_sum(data.weights) or 1.0

    def total(self, graph: Graph) -> float:
        checkpoint()
        for node, parents in enumerate(graph.parents):
            if parents != self.parents[node]:
                self._recount(node, parents)
        _counting.sum_terms(self.terms.reshape(len(graph), -1), self.sums.reshape(-1))
        _counting.normalise_logs(self.sums)
        if self.use_prob:
            credit = self.sums[np.arange(len(self.sums)), self.classes]
        else:
            credit = self.sums.argmax(axis=1) == self.classes
        return float(ordered_sum(credit * self.coded.weights) / self.weight)

    def now(self, graph: Graph, node: int) -> float:
        if graph.parents != self.scored:
            self.scored, self.score = list(graph.parents), self.total(graph)
        return self.score

    def with_each(self, graph: Graph, node: int, extras: Sequence[int]) -> Floats:
        return np.array([self._after(graph, Move("add", extra, node)) for extra in extras])

    def gain(self, graph: Graph, move: Move) -> float:
        return self._after(graph, move) - self.now(graph, move.head)

    def _after(self, graph: Graph, move: Move) -> float:
        changed = graph.copy()
        changed.apply(move)
        return self.total(changed)

    def _recount(self, node: int, parents: tuple[int, ...]) -> None:
        table = np.full(math.prod(self.coded.shape(node, parents)), self.alpha)
        self.coded.columns.held_out_logs(
            (*parents, node), self.alpha, self.ends, self.cumulative, table, self.terms[node]
        )
        self.parents[node] = parents
