"""A genetic search, in which a network is the set of its arcs, each numbered head * n + tail."""

from wekalike.classifiers.bayes.search import _walk
from wekalike.classifiers.bayes.search.base import (
    GLOBAL,
    LOCAL,
    GlobalSearch,
    LocalSearch,
    ScoredSearch,
)
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.classifiers.bayes.search.scorers import Scorer
from wekalike.core import option
from wekalike.data import Header
from wekalike.errors import OptionError, warn
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint

Arcs = frozenset[int]

# Weka leaves a cycle by flipping more arcs at random. That takes millions of flips with nine
# nodes, and a hundred times more with each further node.
_MOST_NODES_TO_WALK = 9


class _Breeder:
    """Makes random networks without cycles."""

    def __init__(self, size: int, random: Random) -> None:
        self.size, self.random = size, random

    def graph(self, arcs: Arcs) -> Graph:
        graph = Graph([()] * self.size)
        for arc in sorted(arcs):
            graph.add(arc % self.size, arc // self.size)
        return graph

    def founder(self) -> Arcs:
        while True:
            arcs = frozenset(self._arc() for _ in range(self.size))
            if not self.graph(arcs).is_cyclic():
                return arcs

    def mutant(self, arcs: Arcs) -> Arcs:
        while self.graph(changed := arcs ^ {self._arc()}).is_cyclic():
            if self.size <= _MOST_NODES_TO_WALK:
                return self._walked(changed)
            warn(
                "GeneticSearch redraws a mutation that makes a cycle, so the network may differ "
                f"from Weka's, which can take hours with over {_MOST_NODES_TO_WALK} attributes."
            )
        return changed

    def cross(self, arcs: Arcs, mate: Arcs) -> Arcs:
        while True:
            cut = self.random.next_int(self.size**2)
            child = frozenset([*(a for a in arcs if a < cut), *(a for a in mate if a >= cut)])
            if not self.graph(child).is_cyclic():
                return child

    def _arc(self) -> int:
        while True:
            arc = self.random.next_int(self.size**2)
            if arc // self.size != arc % self.size:
                return arc

    def _walked(self, arcs: Arcs) -> Arcs:
        masks = [sum(1 << tail for tail in parents) for parents in self.graph(arcs).parents]
        masks, size = _walk.flip_until_acyclic(masks, self.random), self.size
        return frozenset(arc for arc in range(size**2) if masks[arc // size] >> arc % size & 1)


class _Genetic(ScoredSearch):
    population_size: int = option("-L", "Networks that survive a generation.", default=10, min=1)
    descendant_population_size: int = option(
        "-A", "Networks bred in a generation.", default=100, min=1, max=10**6
    )
    runs: int = option("-U", "Generations.", default=10, min=0)
    seed: int = option("-R", "Seed of the random numbers.", default=1)
    use_mutation: bool = option("-M", "Breed by changing one arc.", default=False)
    use_cross_over: bool = option("-C", "Breed by splicing two networks.", default=False)
    use_tournament_selection: bool = option(
        "-O", "Pick survivors by random duels, not simply the best.", default=False
    )

    def validate(self) -> None:
        if self.descendant_population_size < self.population_size:
            raise OptionError("GeneticSearch: -A must be at least -L, to breed enough survivors.")

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        if not self.use_mutation and not self.use_cross_over:
            raise OptionError("GeneticSearch has no way to breed. Add -M, -C or both.")
        if len(graph) == 1:
            return graph
        breeder, best_score = _Breeder(len(graph), Random(self.seed)), scorer.total(graph)
        networks = [breeder.founder() for _ in range(self.population_size)]
        for generation in range(self.runs + 1):
            known = {arcs: scorer.total(breeder.graph(arcs)) for arcs in dict.fromkeys(networks)}
            scores = [known[arcs] for arcs in networks]
            if max(scores) > best_score:
                best_score = max(scores)
                graph = breeder.graph(networks[scores.index(best_score)])
            if generation:
                networks = [networks[place] for place in self._survivors(scores, breeder.random)]
            if generation < self.runs:
                count = self.descendant_population_size
                networks = [self._child(networks, breeder) for _ in range(count)]
        return graph

    def _child(self, population: list[Arcs], breeder: _Breeder) -> Arcs:
        checkpoint()
        random = breeder.random
        arcs = population[random.next_int(len(population))]
        if self.use_cross_over and (not self.use_mutation or random.next_bool()):
            return breeder.cross(arcs, population[random.next_int(len(population))])
        return breeder.mutant(arcs)

    def _survivors(self, scores: list[float], random: Random) -> list[int]:
        if not self.use_tournament_selection:
            return sorted(range(len(scores)), key=lambda i: -scores[i])[: self.population_size]
        taken: list[int] = []

        def draw() -> int:
            place = random.next_int(len(scores))
            while place in taken:
                place = (place + 1) % len(scores)
            return place

        for _ in range(self.population_size):
            first, second = draw(), draw()
            taken.append(second if scores[second] > scores[first] else first)
        return taken


class GeneticSearch(_Genetic, LocalSearch, name=f"{LOCAL}.GeneticSearch"):
    """Breed networks for some generations, and keep the one with the best score."""


class GlobalGeneticSearch(_Genetic, GlobalSearch, name=f"{GLOBAL}.GeneticSearch"):
    """Breed networks for some generations, and keep the one that predicts best."""
