"""Hill climbing that plans several moves ahead."""

from wekalike.classifiers.bayes.search.base import LOCAL
from wekalike.classifiers.bayes.search.climbing import LocalClimber
from wekalike.classifiers.bayes.search.graph import Graph, Move
from wekalike.classifiers.bayes.search.scorers import Scorer
from wekalike.core import option
from wekalike.data import Header
from wekalike.javacompat import ordered_sum

Plan = list[tuple[Move, float]]


def _gain(plan: Plan) -> float:
    return float(ordered_sum([gain for _, gain in plan]))


class LAGDHillClimber(LocalClimber, name=f"{LOCAL}.LAGDHillClimber"):
    """Climb by the best sequence of moves, trying only the most promising moves at each step."""

    nr_of_look_ahead_steps: int = option("-L", "Moves in a sequence.", default=2, min=1, max=100)
    nr_of_good_operations: int = option("-G", "Moves to try at each step.", default=5, min=1)

    def improve(self, graph: Graph, scorer: Scorer, header: Header) -> Graph:
        for depth in range(self.nr_of_look_ahead_steps, 1, -1):
            while len(plan := self._plan(graph, scorer, depth)) == depth:
                for move, _ in plan:
                    graph.apply(move)
        return self.climb(graph, scorer)

    def _plan(self, graph: Graph, scorer: Scorer, depth: int) -> Plan:
        """The best sequence of moves that gains; for one move, the best even at a loss."""
        if depth == 1:
            return self._good_moves(graph, scorer, 1)
        best: Plan = []
        for step in self._good_moves(graph, scorer, self.nr_of_good_operations):
            graph.apply(step[0])
            plan = [step, *self._plan(graph, scorer, depth - 1)]
            # Undoing a deletion puts the parent last, which Weka's ties depend on.
            graph.apply(step[0].inverse())
            if _gain(plan) > _gain(best):
                best = plan
        return best

    def _good_moves(self, graph: Graph, scorer: Scorer, count: int) -> Plan:
        moves: Plan = []
        barred: set[Move] = set()
        while len(moves) < count and (best := self.best_move(graph, scorer, barred)):
            moves.append(best)
            # One arc is listed once, whether it is deleted or reversed.
            _, tail, head = best[0]
            barred.update(Move(kind, tail, head) for kind in ("add", "delete", "reverse"))
        return moves
