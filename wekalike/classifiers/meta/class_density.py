"""The density of a numeric class, when each of its bins is given a probability."""

import math
from collections.abc import Iterator

import numpy as np

from wekalike.core import Record
from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.evaluation import densities
from wekalike.filters.attribute.discretize import Discretize
from wekalike.javacompat import weka_argsort
from wekalike.monitor import checkpoint

HISTOGRAM, KERNEL, NORMAL = DENSITIES = tuple(
    f"weka.estimators.Univariate{kind}Estimator"
    for kind in ("EqualFrequencyHistogram", "Kernel", "Normal")
)
_STEPS = 1000


def density_name(text: str) -> str:
    """The full name, for any dotted ending of it."""
    for name in DENSITIES:
        if f".{name}".endswith(f".{text.strip()}"):
            return name
    raise ValueError(f"must be one of {', '.join(DENSITIES)}, not {text!r}")


class ClassSample(Record):
    """The training rows' class `values` and `bins`. A histogram has `intervals`."""

    density: str
    intervals: int
    values: Floats
    bins: Ints

    def medians(self, shares: Floats) -> Floats:
        """For each row of probabilities of the bins."""
        result = np.full(len(shares), math.nan)
        for rows, density in self._densities(shares):
            result[rows] = density.median()
        return result

    def forecast(self, shares: Floats, values: Floats) -> Floats:
        """As a `Forecaster` does."""
        result = np.full((len(shares), 3), math.nan)
        for rows, density in self._densities(shares):
            result[rows] = density.forecast(values[rows])
        return result

    def _densities(self, shares: Floats) -> Iterator[tuple[Ints, "_Density"]]:
        """The rows that have each density. A bin's probability is shared among its values."""
        distinct, group, sizes = np.unique(shares, axis=0, return_inverse=True, return_counts=True)
        members = np.split(group.ravel().argsort(kind="stable"), sizes.cumsum()[:-1])
        values, first, copies = np.unique(self.values, return_index=True, return_counts=True)
        bins, edges = self.bins[first], self._edges()
        scale = copies * len(self.values) / np.bincount(self.bins)[bins]
        for rows, row in zip(members, distinct, strict=False):
            checkpoint()
            if (weights := row[bins] * scale).sum() > 0:
                yield rows, _Density(self.density, values, weights, edges)

    def _edges(self) -> Floats:
        column = Instances(Header("", (Attribute("class"),)), self.values[:, None])
        cuts = Discretize(bins=self.intervals, use_equal_frequency=True).cuts(column, 0)
        return np.concatenate([[self.values.min()], cuts, [self.values.max()]])


class _Density:
    """Of weighted, rising values. Weka finds areas by a thousand trapezoids."""

    def __init__(self, kind: str, values: Floats, weights: Floats, edges: Floats) -> None:
        self.kind, self.values, self.weights, self.edges = kind, values, weights, edges
        self.mean, self.spread = densities.mean_and_spread(values, weights)
        self.width = densities.kernel_width(values, weights)
        low, high = values[0] - densities.Z * self.width, values[-1] + densities.Z * self.width
        self.step = (high - low) / _STEPS
        self.grid = low + self.step * np.arange(_STEPS + 1)

    def median(self) -> float:
        if self.kind == NORMAL:
            return self.mean
        enough = np.append(0, self._areas().cumsum()) >= 0.5
        return float(self.grid[enough.argmax() if enough.any() else -1])

    def forecast(self, points: Floats) -> Floats:
        if self.kind == NORMAL:
            return densities.normal_forecast(points - self.mean, max(1e-6, self.spread))
        areas = self._areas()
        order = weka_argsort(areas)[::-1]
        steps = np.sort(order[: (areas[order].cumsum() < densities.LEVEL).sum() + 1])
        last = self.grid[steps].searchsorted(points, "right") - 1
        inside = (last >= 0) & (points <= self.grid[steps[last] + 1])
        sizes = np.full(len(points), len(steps) * self.step)
        return np.column_stack([self._logs(points), inside, sizes])

    def _areas(self) -> Floats:
        heights = np.exp(self._logs(self.grid))
        return np.asarray(0.5 * (heights[:-1] + heights[1:]) * self.step)

    def _logs(self, points: Floats) -> Floats:
        if self.kind == KERNEL:
            return densities.log_kernel_density(points, self.values, self.weights)
        # One more row is spread over the whole range, and half of one over each tail.
        edges, cuts = self.edges, self.edges[1:-1]
        counts = np.bincount(cuts.searchsorted(self.values), self.weights, len(cuts) + 1)
        with np.errstate(all="ignore"):
            inside = np.log(counts / np.diff(edges) + 1 / (edges[-1] - edges[0]))
        beyond = np.maximum(edges[0] - points, points - edges[-1])
        tails = densities.log_normal(beyond, self.width)
        logs = np.where(beyond > 0, tails, inside[cuts.searchsorted(points, "right")])
        return logs - math.log(self.weights.sum() + 2)
