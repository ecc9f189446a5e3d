"""Edited nearest neighbours: D. L. Wilson, IEEE Trans. Systems, Man and Cybernetics 2 (1972)."""

import numpy as np

from wekalike import Capabilities, Filter, Instances, PassThrough, hookimpl, nested, option
from wekalike.neighbours import DistanceFunction


class EditedNearestNeighbours(Filter, name="examples.filters.EditedNearestNeighbours"):
    """Remove each training row whose class is not that of most of its nearest neighbours."""

    capabilities = Capabilities(weights=True)

    neighbours: int = option("-K", "How many neighbours vote.", default=3, min=1)
    spare_minority: bool = option("-M", "Edit the rarest class too.", default=True)
    distance: DistanceFunction = nested("-A", "The distance.", default="EuclideanDistance")

    def build(self, data: Instances) -> tuple[PassThrough, Instances]:
        classes, k = data.class_codes, min(self.neighbours, len(data) - 1)
        if k == 0:
            return PassThrough(), data
        metric, themselves = self.distance.build(data), np.arange(len(data))
        nearest, _ = metric.nearest(data.values, data.values, k, themselves)
        kept = (classes[nearest] == classes[:, None]).sum(axis=1) >= k / 2
        if self.spare_minority:
            kept |= classes == data.minority_class()
        # PassThrough leaves later batches alone, so test rows are never edited.
        return PassThrough(), data.take(kept)


@hookimpl
def wekalike_schemes() -> list[type[Filter]]:
    return [EditedNearestNeighbours]
