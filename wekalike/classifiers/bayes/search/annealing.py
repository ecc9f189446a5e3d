"""Simulated annealing over single arcs."""

import math

from wekalike.classifiers.bayes.search.base import (
    GLOBAL,
    LOCAL,
    GlobalSearch,
    LocalSearch,
    ScoredSearch,
)
from wekalike.classifiers.bayes.search.graph import Graph, Move
from wekalike.classifiers.bayes.search.scorers import Scorer
from wekalike.core import option
from wekalike.data import Header
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint


class _Annealing(ScoredSearch):
    t_start: float = option("-A", "The first temperature.", default=10.0, min=0, gui="TStart")
    runs: int = option("-U", "How many changes to try.", default=10000, min=0)
    delta: float = option(
        "-D", "Each try multiplies the temperature by this.", default=0.999, min=0
    )
    seed: int = option("-R", "Seed of the random numbers.", default=1)

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        random, temperature, result = Random(self.seed), self.t_start, graph.copy()
        score = first_score = scorer.total(graph)
        # Weka remembers a node's score though a refused deletion reorders its parents. The
        # rounding of that decides moves of no gain once the temperature is near 0.
        known = [scorer.now(graph, node) for node in range(len(graph))]
        for _ in range(self.runs if len(graph) > 1 else 0):
            checkpoint()
            move = _random_move(graph, random)
            graph.apply(move)
            part = move.head if isinstance(self, LocalSearch) else 0
            after = scorer.now(graph, move.head)
            gain = after - known[part]
            if temperature * math.log(abs(random.next_seed()) % 10000 / 10000 + 1e-100) < gain:
                score, known[part] = score + gain, after
            else:
                graph.apply(move.inverse())
            # Weka keeps the last network that beats the start, not the best one.
            if score > first_score:
                result = graph.copy()
            temperature *= self.delta
        return result


def _random_move(graph: Graph, random: Random) -> Move:
    while True:
        tail = head = random.next_int(len(graph))
        while head == tail:
            head = random.next_int(len(graph))
        if tail in graph.parents[head]:
            return Move("delete", tail, head)
        if graph.can_add(tail, head):
            return Move("add", tail, head)


class SimulatedAnnealing(_Annealing, LocalSearch, name=f"{LOCAL}.SimulatedAnnealing"):
    """Add and delete random arcs, accepting a loss of score ever more rarely."""


class GlobalSimulatedAnnealing(_Annealing, GlobalSearch, name=f"{GLOBAL}.SimulatedAnnealing"):
    """Add and delete random arcs, accepting worse predictions ever more rarely."""
