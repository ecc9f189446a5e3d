"""K2: each node in turn takes the best parents from among the nodes before it."""

from wekalike.classifiers.bayes.search.base import (
    GLOBAL,
    LOCAL,
    GlobalSearch,
    LimitedSearch,
    LocalSearch,
)
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.classifiers.bayes.search.scorers import Scorer
from wekalike.core import option
from wekalike.data import Header
from wekalike.errors import OptionError
from wekalike.javacompat import Random


class _K2(LimitedSearch):
    flag_order = ("-P", "-N", "-R")

    random_order: bool = option("-R", "Shuffle the order of the attributes.", default=False)
    order_seed: int = option("--order-seed", "Seed of that shuffle.", default=1, always=False)

    def validate(self) -> None:
        if self.order_seed != 1 and not self.random_order:
            raise OptionError("K2's --order-seed seeds the shuffle of -R. Add -R.")

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        order = [header.class_column, *header.inputs]
        if self.random_order:
            # The class stays first if it is everyone's parent already.
            fixed = int(self.init_as_naive_bayes)
            shuffle = Random(self.order_seed).permutation(len(order) - fixed)
            order[fixed:] = [order[fixed + place] for place in shuffle]
        for place, node in enumerate(order):
            self._choose_parents(graph, scorer, node, order[:place])
        return graph

    def _choose_parents(self, graph: Graph, scorer: Scorer, node: int, earlier: list[int]) -> None:
        candidates = [each for each in earlier if each not in graph.parents[node]]
        while candidates and len(graph.parents[node]) < self.max_nr_of_parents:
            scores = scorer.with_each(graph, node, candidates)
            best = int(scores.argmax())
            if not scores[best] > scorer.now(graph, node):
                return
            graph.add(candidates.pop(best), node)


class K2(_K2, LocalSearch, name=f"{LOCAL}.K2"):
    """Give each attribute the parents before it in the file that raise its score most."""


class GlobalK2(_K2, GlobalSearch, name=f"{GLOBAL}.K2"):
    """Give each attribute the parents before it in the file that improve predictions most."""
