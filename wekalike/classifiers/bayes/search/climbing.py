"""Searches that change one arc at a time, always by the best move there is."""

from collections import deque
from collections.abc import Collection, Iterator
from operator import itemgetter

import numpy as np

from wekalike.classifiers.bayes.search.base import (
    GLOBAL,
    LOCAL,
    GlobalSearch,
    LimitedSearch,
    LocalSearch,
)
from wekalike.classifiers.bayes.search.graph import Graph, Move
from wekalike.classifiers.bayes.search.scorers import Scorer
from wekalike.core import option
from wekalike.data import Bools, Header
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint


class Climber(LimitedSearch):
    """Makes the best move for as long as it gains."""

    flag_order = ("-L", "-G", "-U", "-A", "-R", "-N", "-X", "-P")

    use_arc_reversal: bool = option("-R", "Also try turning an arc round.", default=False)

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        return self.climb(graph, scorer)

    def climb(self, graph: Graph, scorer: Scorer) -> Graph:
        while (best := self.best_move(graph, scorer)) and best[1] > 0:
            graph.apply(best[0])
        return graph

    def best_move(
        self, graph: Graph, scorer: Scorer, barred: Collection[Move] = ()
    ) -> tuple[Move, float] | None:
        """The first best legal move, with its gain."""
        checkpoint()
        moves = scorer.best_addition(graph, self._legal(graph, barred)) + scorer.deletions(graph)
        if self.use_arc_reversal:
            moves += [(move, scorer.gain(graph, move)) for move in self._reversals(graph)]
        allowed = [pair for pair in moves if pair[0] not in barred] if barred else moves
        return max(allowed, key=itemgetter(1), default=None)

    def _legal(self, graph: Graph, barred: Collection[Move]) -> Bools:
        """The arcs that may be added, by head and tail."""
        legal = graph.open_arcs()
        legal[np.array(list(map(len, graph.parents))) >= self.max_nr_of_parents] = False
        for kind, tail, head in barred:
            legal[head, tail] &= kind != "add"
        return legal

    def _reversals(self, graph: Graph) -> Iterator[Move]:
        arcs = [(tail, head) for head, parents in enumerate(graph.parents) for tail in parents]
        for tail, head in arcs:
            if len(graph.parents[tail]) < self.max_nr_of_parents and graph.can_reverse(tail, head):
                yield Move("reverse", tail, head)


class LocalClimber(Climber, LocalSearch):
    """Weka lets only the local climbers start from a file."""

    initial_bif_file: str | None = option(
        "-X",
        "Start from the arcs of this XML BIF file.",
        default=None,
        gui="initialBIFFile",
        file="read",
    )

    def start(self, header: Header) -> Graph:
        if not self.initial_bif_file:
            return super().start(header)
        from wekalike.classifiers.bayes.net.bif import read_bif

        return Graph(read_bif(self.initial_bif_file, header.names).structure.parents)


class _Repeated(Climber):
    runs: int = option("-U", "How many random networks to climb from.", default=10, min=0)
    seed: int = option("-A", "Seed of the random networks.", default=1)

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        random, best, best_score = Random(self.seed), graph, scorer.total(graph)
        for _ in range(self.runs):
            climbed = self.climb(self._random_graph(header, random), scorer)
            if (score := scorer.total(climbed)) > best_score:
                best, best_score = climbed, score
        return best

    def _random_graph(self, header: Header, random: Random) -> Graph:
        graph = LimitedSearch.start(self, header)
        for _ in range(random.next_int(len(graph) ** 2)):
            tail, head = random.next_int(len(graph)), random.next_int(len(graph))
            if len(graph.parents[head]) < self.max_nr_of_parents and graph.can_add(tail, head):
                graph.add(tail, head)
        return graph


class _Tabu(Climber):
    tabu_list: int = option("-L", "How many recent moves are barred.", default=5, min=1)
    runs: int = option("-U", "How many moves to make.", default=10, min=0)

    def walk(self, graph: Graph, scorer: Scorer) -> Iterator[float]:
        """Make the best moves, even at a loss, and yield the gain of each."""
        recent: deque[Move] = deque(maxlen=self.tabu_list)
        for _ in range(self.runs):
            if not (best := self.best_move(graph, scorer, recent)):
                return
            graph.apply(best[0])
            recent.append(best[0])
            yield best[1]


class HillClimber(LocalClimber, name=f"{LOCAL}.HillClimber"):
    """Add or delete the arc that raises the score most, until none does."""


class GlobalHillClimber(Climber, GlobalSearch, name=f"{GLOBAL}.HillClimber"):
    """Add or delete the arc that improves predictions most, until none does."""


class RepeatedHillClimber(_Repeated, LocalClimber, name=f"{LOCAL}.RepeatedHillClimber"):
    """Climb from several random networks, and keep the result with the best score."""


class GlobalRepeatedHillClimber(_Repeated, GlobalSearch, name=f"{GLOBAL}.RepeatedHillClimber"):
    """Climb from several random networks, and keep the result that predicts best."""


class TabuSearch(_Tabu, LocalClimber, name=f"{LOCAL}.TabuSearch"):
    """Make a fixed number of best moves, even at a loss, and keep the best network seen."""

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        best = graph.copy()
        score = best_score = scorer.total(graph)
        for gain in self.walk(graph, scorer):
            score += gain
            if score > best_score:
                best, best_score = graph.copy(), score
        return best


class GlobalTabuSearch(_Tabu, GlobalSearch, name=f"{GLOBAL}.TabuSearch"):
    """Make a fixed number of the moves that predict best, even at a loss.

    As in Weka, the result is the last network and not the best one.
    """

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        for _ in self.walk(graph, scorer):
            pass
        return graph
