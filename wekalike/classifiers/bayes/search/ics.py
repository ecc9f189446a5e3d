"""The ICS algorithm of Verma and Pearl: find independencies, then direct the edges left."""

from collections.abc import Iterator
from itertools import combinations

from wekalike.classifiers.bayes.net.scores import LocalScore
from wekalike.classifiers.bayes.search.base import LocalSearch
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.classifiers.bayes.search.scorers import NodeScorer, Scorer
from wekalike.core import option
from wekalike.data import Header

Separators = dict[tuple[int, int], tuple[int, ...]]


class ICSSearchAlgorithm(
    LocalSearch, name="weka.classifiers.bayes.net.search.ci.ICSSearchAlgorithm"
):
    """Join the attributes that no small set of others makes independent, and direct the edges.

    As in Weka, the result can have cycles.
    """

    max_cardinality: int = option(
        "-cardinality", "Most attributes in a set that is tried.", default=2, min=0
    )

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        assert isinstance(scorer, NodeScorer)
        neighbours, separators = self._skeleton(len(graph), scorer.score)
        pattern = _Pattern(neighbours)
        for (x, y), separator in separators.items():
            for z in (neighbours[x] & neighbours[y]).difference(separator):
                pattern.arrows.update([(x, z), (y, z)])
        pattern.direct_all()
        nodes = enumerate(pattern.neighbours)
        return Graph(
            [tail for tail in near if (tail, head) in pattern.arrows] for head, near in nodes
        )

    def _skeleton(self, count: int, score: LocalScore) -> tuple[list[set[int]], Separators]:
        neighbours = [set(range(count)) - {node} for node in range(count)]
        separators: Separators = {}
        for size in range(min(self.max_cardinality, count) + 1):
            for x, y in combinations(range(count), 2):
                if y not in neighbours[x]:
                    continue
                for given in combinations(sorted(neighbours[x] & neighbours[y]), size):
                    if score.with_each(y, given, [x])[0] <= score(y, given):
                        neighbours[x].remove(y)
                        neighbours[y].remove(x)
                        separators[x, y] = given
                        break
        return neighbours, separators


class _Pattern:
    """Edges, some with arrows. A rule takes effect at once, so the loops' order matters."""

    def __init__(self, neighbours: list[set[int]]) -> None:
        self.neighbours = [sorted(near) for near in neighbours]
        self.edges = [(i, j) for i, near in enumerate(self.neighbours) for j in near]
        self.joined = set(self.edges)
        self.arrows: set[tuple[int, int]] = set()

    def bare(self, i: int, j: int) -> bool:
        return (i, j) in self.joined and (i, j) not in self.arrows and (j, i) not in self.arrows

    def direct_all(self) -> None:
        while edge := next((edge for edge in self.edges if self.bare(*edge)), None):
            before = len(self.arrows)
            self._apply_rules()
            if len(self.arrows) == before:
                self.arrows.add(edge)

    def _paths(self, backward: bool = False) -> Iterator[tuple[int, int, int]]:
        """Each i, j, k with an arrow from i to j (or back), and k another neighbour of j."""
        for i, j in self.edges:
            if ((j, i) if backward else (i, j)) in self.arrows:
                yield from ((i, j, k) for k in self.neighbours[j] if k != i)

    def _apply_rules(self) -> None:
        arrows, bare = self.arrows, self.bare
        for i, j, k in self._paths():
            if bare(j, k) and (i, k) not in self.joined:
                arrows.add((j, k))
        for i, j, k in self._paths():
            if (j, k) in arrows and bare(i, k):
                arrows.add((i, k))
        for i, j, k in self._paths():
            if (k, j) in arrows and (i, k) not in self.joined:
                for m in self.neighbours[j]:
                    if bare(m, i) and bare(m, j) and bare(m, k):
                        arrows.add((m, j))
        for i, j, k in self._paths(backward=True):
            if bare(k, j) and bare(k, i):
                for m in self.neighbours[i]:
                    if bare(m, i) and bare(m, k):
                        arrows.update([(i, m), (k, m)])
