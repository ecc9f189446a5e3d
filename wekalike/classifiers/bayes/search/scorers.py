"""What guides a search: local scores of the nodes, or the whole network's predictions."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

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

    def best_addition(self, graph: Graph, head: int, allowed: Bools) -> tuple[Move, float] | None:
        """The first best new parent of a node among those allowed, with its gain."""
        if not (tails := allowed.nonzero()[0].tolist()):
            return None
        gains = self.with_each(graph, head, tails) - self.now(graph, head)
        best = int(gains.argmax())
        return Move("add", tails[best], head), float(gains[best])

    def deletions(self, graph: Graph, head: int) -> list[tuple[Move, float]]:
        """The loss of each parent of a node, with its gain."""
        moves = [Move("delete", tail, head) for tail in graph.parents[head]]
        return [(move, self.gain(graph, move)) for move in moves]


class NodeScorer(Scorer):
    """Adds up a local score over the nodes. A move changes one node, so the rest is remembered."""

    def __init__(self, data: Instances, kind: str) -> None:
        self.score = LocalScore(data, kind)
        self.additions: dict[int, tuple[object, tuple[Move, float] | None]] = {}
        self.gains: dict[tuple[int, int, tuple[int, ...]], float] = {}
        self.losses: dict[tuple[int, tuple[int, ...]], list[tuple[Move, float]]] = {}

    def deletions(self, graph: Graph, head: int) -> list[tuple[Move, float]]:
        if (family := (head, graph.parents[head])) not in self.losses:
            self.losses[family] = super().deletions(graph, head)
        return self.losses[family]

    def best_addition(self, graph: Graph, head: int, allowed: Bools) -> tuple[Move, float] | None:
        state = graph.parents[head], allowed.tobytes()
        if head not in self.additions or self.additions[head][0] != state:
            self.additions[head] = state, super().best_addition(graph, head, allowed)
        return self.additions[head][1]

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
