"""Distance functions: the schemes that say how far apart two rows are."""

import math
from typing import ClassVar

from wekalike.core import Filter, Kind, Scheme, nested, option, parse
from wekalike.data import Instances, select_range
from wekalike.neighbours.filtered import FilteredMetric
from wekalike.neighbours.metric import Metric
from wekalike.neighbours.power_metric import RangeMetric


class DistanceFunction(Scheme, kind=Kind("distance function", hosts=["LinearNNSearch"])):
    """Says how far apart two rows are, for IBk and SimpleKMeans."""

    def build(self, data: Instances) -> Metric:
        """Learn what the distances need, such as ranges, from the training rows."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def rebuild(self, earlier: Metric, data: Instances) -> Metric:
        """The metric once the rows of an `earlier` one have grown into these."""
        return self.build(data)


class _RangeDistance(DistanceFunction):
    power: ClassVar[float]

    dont_normalize: bool = option("-D", "Do not scale numbers by their range.", default=False)
    attribute_indices: str = option("-R", "The attributes that count.", default="first-last")
    invert_selection: bool = option("-V", "Count the other attributes instead.", default=False)

    def exponent(self) -> float:
        return self.power

    def build(self, data: Instances) -> RangeMetric:
        header = data.header
        chosen = select_range(self.attribute_indices, header.names, invert=self.invert_selection)
        inputs = sorted(set(chosen) - {header.class_index})
        # Dates and strings add nothing to a distance, as in Weka.
        columns = [j for j in inputs if header.attributes[j].type in ("numeric", "nominal")]
        return RangeMetric.spanning(data, columns, not self.dont_normalize, self.exponent())


class EuclideanDistance(_RangeDistance, name="weka.core.EuclideanDistance"):
    """The root of the sum of squared differences, with numbers scaled to [0, 1]."""

    power = 2.0


class ManhattanDistance(_RangeDistance, name="weka.core.ManhattanDistance"):
    """The sum of absolute differences, with numbers scaled to [0, 1]."""

    power = 1.0


class ChebyshevDistance(_RangeDistance, name="weka.core.ChebyshevDistance"):
    """The largest difference in any attribute, with numbers scaled to [0, 1]."""

    power = math.inf


class MinkowskiDistance(_RangeDistance, name="weka.core.MinkowskiDistance"):
    """The p-th root of the sum of p-th powers of differences, with numbers scaled to [0, 1]."""

    order: float = option("-P", "The power p.", default=2.0, min=0.01)

    def exponent(self) -> float:
        return self.order


class FilteredDistance(DistanceFunction, name="weka.core.FilteredDistance"):
    """Another distance, between filtered rows."""

    attribute_indices: str = option("-R", "The attributes that count.", default="first-last")
    invert_selection: bool = option("-V", "Count the other attributes instead.", default=False)
    filter: Filter = nested(
        "-F", "The filter.", default="weka.filters.unsupervised.attribute.RandomProjection"
    )
    distance: DistanceFunction = nested(
        "-D", "The distance.", default="weka.core.EuclideanDistance"
    )

    def build(self, data: Instances) -> Metric:
        return FilteredMetric.of(data, self._filters(data), self._inner)

    def rebuild(self, earlier: Metric, data: Instances) -> Metric:
        return FilteredMetric.of(data, self._filters(data), self._inner, earlier)

    def _inner(self, data: Instances, earlier: Metric | None) -> Metric:
        return (
            self.distance.build(data) if earlier is None else self.distance.rebuild(earlier, data)
        )

    def _filters(self, data: Instances) -> tuple[Filter, ...]:
        header = data.header
        chosen = select_range(self.attribute_indices, header.names, invert=self.invert_selection)
        others = ",".join(str(j + 1) for j in sorted({*header.inputs} - {*chosen}))
        remove = ["weka.filters.unsupervised.attribute.Remove", "-R", others]
        return (parse(remove, Filter), self.filter) if others else (self.filter,)
