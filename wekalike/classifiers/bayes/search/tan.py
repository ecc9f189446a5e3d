"""TAN: naive Bayes, plus the best spanning tree over the other attributes."""

import numpy as np

from wekalike.classifiers.bayes.search.base import (
    GLOBAL,
    LOCAL,
    GlobalSearch,
    LocalSearch,
    ScoredSearch,
)
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.classifiers.bayes.search.scorers import Scorer
from wekalike.data import Floats, Header


class _TAN(ScoredSearch):
    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        gains = np.full((len(graph), len(graph)), -np.inf)
        for node in header.inputs:
            others = [other for other in header.inputs if other != node]
            gains[node, others] = scorer.with_each(graph, node, others) - scorer.now(graph, node)
        # Weka points each arc against the direction that it scored.
        for first, second in _spanning_pairs(gains, len(header.inputs) - 1):
            if len(graph.parents[second]) == 1:
                graph.add(first, second)
            else:
                graph.add(second, first)
        return graph


def _spanning_pairs(gains: Floats, count: int) -> list[tuple[int, int]]:
    """Grow a tree from the best pair, each time by the first best pair with one end in it."""
    pairs, linked, open_gains = [], np.zeros(len(gains), dtype=bool), gains
    for _ in range(count):
        first, second = divmod(int(open_gains.argmax()), len(gains))
        pairs.append((first, second))
        linked[[first, second]] = True
        open_gains = np.where(linked[:, None] != linked, gains, -np.inf)
    return pairs


class TAN(_TAN, LocalSearch, name=f"{LOCAL}.TAN"):
    """Add to naive Bayes the tree over the attributes that has the best score."""


class GlobalTAN(_TAN, GlobalSearch, name=f"{GLOBAL}.TAN"):
    """Add to naive Bayes a tree of the arcs that each improve its predictions most."""
