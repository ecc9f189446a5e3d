"""The search schemes that IBk's `-A` names. All are exact, so all share one search."""

from wekalike.core import Kind, Scheme, nested, option
from wekalike.neighbours.distances import DistanceFunction

_NO_EFFECT = "Accepted as in Weka; no effect."
_PACKAGE = "weka.core.neighboursearch"


class NearestNeighbourSearch(Scheme, kind=Kind("neighbour search", hosts=["IBk -K 3"])):
    """Says which rows count as neighbours."""

    flag_order = ("-A", "-P")

    distance_function: DistanceFunction = nested(
        "-A", "The distance function.", default="weka.core.EuclideanDistance"
    )
    measure_performance: bool = option("-P", _NO_EFFECT, default=False)

    def skips_identical(self) -> bool:
        return False


class LinearNNSearch(NearestNeighbourSearch, name=f"{_PACKAGE}.LinearNNSearch"):
    """Find the nearest rows exactly."""

    skip_identical: bool = option("-S", "Ignore rows at distance 0.", default=False)

    def skips_identical(self) -> bool:
        return self.skip_identical


class KDTree(NearestNeighbourSearch, name=f"{_PACKAGE}.KDTree"):
    """The same as LinearNNSearch, so that pasted options work. No tree is built."""

    node_splitter: str = option(
        "-S", _NO_EFFECT, default=f"{_PACKAGE}.kdtrees.SlidingMidPointOfWidestSide"
    )
    min_box_rel_width: float = option("-W", _NO_EFFECT, default=0.01)
    max_inst_in_leaf: int = option("-L", _NO_EFFECT, default=40)
    normalize_node_width: bool = option("-N", _NO_EFFECT, default=False)
