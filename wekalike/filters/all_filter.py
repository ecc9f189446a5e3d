"""The filter that changes nothing."""

from wekalike.core import Filter, PassThrough, Transform
from wekalike.data import Instances


class AllFilter(Filter, name="weka.filters.AllFilter"):
    """Passes every row through unchanged."""

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        return PassThrough(), data
