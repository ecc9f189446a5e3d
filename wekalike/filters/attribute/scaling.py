"""Putting numeric attributes on a common scale."""

import numpy as np

from wekalike.core import Transform, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.moments import sample_variances
from wekalike.errors import too_large
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.columns import extremes, map_cells
from wekalike.javacompat import ordered_sum


class Rescale(Transform):
    """In `columns`, x becomes (x - offset) / divisor * scale + shift; 0 if the divisor is 0.

    `offsets` and `divisors` have a value for every attribute.
    """

    columns: Ints
    offsets: Floats
    divisors: Floats
    scale: float = 1.0
    shift: float = 0.0

    def apply(self, data: Instances) -> Instances:
        return map_cells(data, self.columns, self._rescaled)

    def _rescaled(self, values: Floats, columns: Ints) -> Floats:
        divisors = self.divisors[columns]
        with np.errstate(all="ignore"):
            scaled = (values - self.offsets[columns]) / divisors * self.scale + self.shift
        return np.where(np.isnan(values), np.nan, np.where(divisors == 0, 0, scaled))


class Scaler(ClassSparingFilter):
    """A filter that shifts and stretches every numeric attribute."""

    def rescale(self, data: Instances, columns: Ints) -> Rescale:
        raise NotImplementedError

    def build(self, data: Instances) -> tuple[Rescale, Instances]:
        numeric = [j for j in self.open_columns(data.header) if data.attributes[j].is_numeric]
        with np.errstate(all="ignore"):
            transform = self.rescale(data, np.array(numeric, dtype=np.intp))
        usable = np.isfinite(transform.offsets) & np.isfinite(transform.divisors)
        for j in numeric:
            if not usable[j]:
                raise too_large(self.short_name(), data.header.names[j])
        return transform, transform.apply(data)


class Normalize(Scaler, name="weka.filters.unsupervised.attribute.Normalize"):
    """Scale each numeric attribute so that the first batch spans 0 to 1."""

    scale: float = option("-S", "The width of the new range.", default=1.0)
    translation: float = option("-T", "The start of the new range.", default=0.0)

    def rescale(self, data: Instances, columns: Ints) -> Rescale:
        low, high = extremes(data)
        low, span = np.where(low <= high, [low, high - low], 0)
        return Rescale(columns, low, span, self.scale, self.translation)


class Standardize(Scaler, name="weka.filters.unsupervised.attribute.Standardize"):
    """Scale each numeric attribute to mean 0 and standard deviation 1 in the first batch."""

    def rescale(self, data: Instances, columns: Ints) -> Rescale:
        deviations = np.sqrt(sample_variances(data.values, data.weights))
        return Rescale(columns, _means(data), np.where(deviations > 0, deviations, 1))


class Center(Scaler, name="weka.filters.unsupervised.attribute.Center"):
    """Shift each numeric attribute to mean 0 in the first batch."""

    def rescale(self, data: Instances, columns: Ints) -> Rescale:
        return Rescale(columns, _means(data), np.ones(len(data.attributes)))


def _known(data: Instances) -> tuple[Floats, Floats]:
    """The value and the weight of each cell, both 0 where it is missing."""
    missing = np.isnan(data.values)
    return np.where(missing, 0, data.values), np.where(missing, 0, data.weights[:, None])


def _means(data: Instances) -> Floats:
    values, weights = _known(data)
    totals = ordered_sum(weights, axis=0)
    return np.where(totals > 0, ordered_sum(values * weights, axis=0) / totals, 0)
