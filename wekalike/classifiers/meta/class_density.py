"""The density of a numeric class, when each of its bins is given a probability."""

import math

import numpy as np

from wekalike.core import Record
from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.filters.attribute.discretize import Discretize
from wekalike.monitor import checkpoint

HISTOGRAM, KERNEL, NORMAL = DENSITIES = tuple(
    f"weka.estimators.Univariate{kind}Estimator"
    for kind in ("EqualFrequencyHistogram", "Kernel", "Normal")
)
_Z_975, _STEPS = 1.959963984540054, 1000


def density_name(text: str) -> str:
    """The full name, for any dotted ending of it."""
    for name in DENSITIES:
        if f".{name}".endswith(f".{text.strip()}"):
            return name
    raise ValueError(f"must be one of {', '.join(DENSITIES)}, not {text!r}")


def _normal(gaps: Floats, width: float) -> Floats:
    return np.asarray(np.exp(-0.5 * (gaps / width) ** 2) / (width * math.sqrt(2 * math.pi)))


class ClassSample(Record):
    """The training rows' class `values` and `bins`. A histogram has `intervals`."""

    density: str
    intervals: int
    values: Floats
    bins: Ints

    def medians(self, shares: Floats) -> Floats:
        """For each row of probabilities of the bins. Each bin's is shared among its values."""
        distinct, group = np.unique(shares, axis=0, return_inverse=True)
        values, first, copies = np.unique(self.values, return_index=True, return_counts=True)
        bins, edges = self.bins[first], self._edges()
        scale = copies * len(self.values) / np.bincount(self.bins)[bins]
        medians = [self._median(values, row[bins] * scale, edges) for row in distinct]
        return np.array(medians, dtype=float)[group.ravel()]

    def _edges(self) -> Floats:
        column = Instances(Header("", (Attribute("class"),)), self.values[:, None])
        cuts = Discretize(bins=self.intervals, use_equal_frequency=True).cuts(column, 0)
        return np.concatenate([[self.values.min()], cuts, [self.values.max()]])

    def _median(self, values: Floats, weights: Floats, edges: Floats) -> float:
        """The first of a thousand steps at which the area under the density reaches a half."""
        checkpoint()
        if not (total := weights.sum()) > 0:
            return math.nan
        mean = weights @ values / total
        if self.density == NORMAL:
            return float(mean)
        width = max(1e-6, total**-0.25 * math.sqrt(weights @ (values - mean) ** 2 / total))
        low, high = values[0] - _Z_975 * width, values[-1] + _Z_975 * width
        step = (high - low) / _STEPS
        grid = low + step * np.arange(_STEPS + 1)
        if self.density == KERNEL:
            used = weights > 0
            heights = _normal(grid[:, None] - values[used], width) @ weights[used] / total
        else:
            heights = _histogram(grid, edges, values, weights, width) / (total + 2)
        enough = np.append(0, (0.5 * (heights[:-1] + heights[1:]) * step).cumsum()) >= 0.5
        return float(grid[enough.argmax()] if enough.any() else high)


def _histogram(
    grid: Floats, edges: Floats, values: Floats, weights: Floats, width: float
) -> Floats:
    """One more row is spread over the whole range, and half of one over each tail."""
    places = edges[1:-1].searchsorted(values)
    with np.errstate(all="ignore"):
        inside = np.bincount(places, weights, len(edges) - 1) / np.diff(edges)
        inside += 1 / (edges[-1] - edges[0])
    beyond = np.maximum(edges[0] - grid, grid - edges[-1])
    return np.where(beyond > 0, _normal(beyond, width), inside[edges[1:-1].searchsorted(grid)])
