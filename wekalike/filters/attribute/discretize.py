"""Unsupervised discretisation: bins of equal width or equal frequency."""

import numpy as np

from wekalike.core import option
from wekalike.data import Floats, Instances
from wekalike.data.folded import folded_column
from wekalike.errors import OptionError
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.binning import Discretizer
from wekalike.javacompat import log, ordered_sum
from wekalike.monitor import checkpoint


class Discretize(
    ClassSparingFilter, Discretizer, name="weka.filters.unsupervised.attribute.Discretize"
):
    """Cut numeric attributes into bins of equal width or equal frequency."""

    flag_order = (
        "-D",
        "-Y",
        "-F",
        "-O",
        "-V",
        "-B",
        "-M",
        "-R",
        "-precision",
        "-spread-attribute-weight",
    )

    bins: int = option("-B", "The number of bins.", default=10, min=1, max=1_000_000)
    desired_weight_of_instances_per_interval: float = option(
        "-M", "With -F and if positive, the weight of rows in a bin, in place of -B.", default=-1.0
    )
    use_equal_frequency: bool = option("-F", "Make bins of equal frequency.", default=False)
    find_num_bins: bool = option(
        "-O", "Choose the number of equal-width bins, up to -B, by leave-one-out.", default=False
    )

    def validate(self) -> None:
        if self.use_equal_frequency and self.find_num_bins:
            raise OptionError("Discretize: -O is for bins of equal width, so it cannot go with -F.")

    def cuts(self, data: Instances, column: int) -> Floats:
        folded = folded_column(data, column)
        known = ~np.isnan(folded.values)
        values, weights = folded.values[known], folded.weights[known]
        if not len(values) or values.min() == values.max():
            return np.empty(0)
        if self.use_equal_frequency:
            return self._equal_frequency(values, weights)
        count = self._best_count(values, weights) if self.find_num_bins else self.bins
        # With -O too, Weka spaces the cuts for -B bins.
        width = (values.max() - values.min()) / self.bins
        return np.asarray(values.min() + width * np.arange(1, count))

    def bins_for(self, weight: float) -> int:
        """How many bins of equal frequency to make for known values of this weight."""
        return self.bins

    def _best_count(self, values: Floats, weights: Floats) -> int:
        # Each bin must weigh at least 2.
        scores = np.full(int(min(self.bins, np.abs(weights).sum() / 2 + 1)), np.inf)
        for count in range(1, len(scores) + 1):
            checkpoint()
            width = (values.max() - values.min()) / count
            places = np.searchsorted(values.min() + np.arange(1, count + 1) * width, values)
            sizes = np.bincount(places, weights, count + 1)[:count]
            if (sizes >= 2).all():
                scores[count - 1] = -ordered_sum(sizes * log((sizes - 1) / width))
        return int(scores.argmin()) + 1

    def _equal_frequency(self, values: Floats, weights: Floats) -> Floats:
        distinct, group = np.unique(values, return_inverse=True)
        sizes = np.bincount(group, weights).tolist()
        left, wanted = ordered_sum(weights), self.desired_weight_of_instances_per_interval
        bins = self.bins_for(left)
        target, most = (wanted, int(left / wanted)) if wanted > 0 else (left / bins, bins - 1)
        gaps: list[int] = []
        filled, earlier, earlier_fill = 0.0, None, 0.0
        for gap, size in enumerate(sizes[:-1]):
            filled, left = filled + size, left - size
            if filled >= target and len(gaps) < most:
                # Cut at the gap before this one if that comes nearer to the target.
                step_back = earlier is not None and target - earlier_fill < filled - target
                gaps.append(gap - step_back)
                filled = filled - earlier_fill if step_back else 0.0
                earlier, earlier_fill = (gap if step_back else None), filled
                target = (left + filled) / (most + 1 - len(gaps))
            else:
                earlier, earlier_fill = gap, filled
        if len(gaps) < most and earlier is not None:
            gaps.append(earlier)
        return np.asarray(((distinct[:-1] + distinct[1:]) / 2)[gaps])
