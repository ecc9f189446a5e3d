"""The search schemes that the `-A` of IBk and LWL names. All are exact, so all share one search."""

from wekalike.core import Filter, Kind, Scheme, nested, option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.neighbours.distances import DistanceFunction, EuclideanDistance
from wekalike.neighbours.filtered import FilteredMetric
from wekalike.neighbours.metric import Metric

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

    def build(self, data: Instances, earlier: Metric | None = None) -> Metric:
        """The metric of these rows. If they grew from some others, `earlier` was theirs."""
        function = self.distance_function
        return function.build(data) if earlier is None else function.rebuild(earlier, data)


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


class BallTree(NearestNeighbourSearch, name=f"{_PACKAGE}.BallTree"):
    """The same as LinearNNSearch, so that pasted options work. No tree is built."""

    ball_tree_constructor: str = option(
        "-C",
        _NO_EFFECT,
        default=f"{_PACKAGE}.balltrees.TopDownConstructor "
        f"-S {_PACKAGE}.balltrees.PointsClosestToFurthestChildren -N 40",
    )


class CoverTree(NearestNeighbourSearch, name=f"{_PACKAGE}.CoverTree"):
    """The same as LinearNNSearch, so that pasted options work. No tree is built."""

    base: float = option("-B", _NO_EFFECT, default=1.3)


class FilteredNeighbourSearch(NearestNeighbourSearch, name=f"{_PACKAGE}.FilteredNeighbourSearch"):
    """Search among filtered rows. The classifier itself still sees them as they are."""

    distance_function: DistanceFunction = nested(
        "-A", "Refused: give it to -S.", default="weka.core.EuclideanDistance", always=False
    )
    filter: Filter = nested("-F", "The filter.", default="weka.filters.AllFilter")
    search_method: NearestNeighbourSearch = nested(
        "-S", "The search.", default=f"{_PACKAGE}.LinearNNSearch"
    )

    def validate(self) -> None:
        if self.distance_function != EuclideanDistance():
            raise OptionError(
                'FilteredNeighbourSearch has no distance itself. Use -S "LinearNNSearch -A ...".'
            )

    def skips_identical(self) -> bool:
        return self.search_method.skips_identical()

    def build(self, data: Instances, earlier: Metric | None = None) -> Metric:
        return FilteredMetric.of(data, (self.filter,), self.search_method.build)
