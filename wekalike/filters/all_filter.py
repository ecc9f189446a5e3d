"""The filter that changes nothing."""

from wekalike.core import Sampler
from wekalike.data import Instances


class AllFilter(Sampler, name="weka.filters.AllFilter"):
    """Passes every row through unchanged."""

    row_by_row = True

    def sample(self, data: Instances) -> Instances:
        return data
