"""CartesianProduct: one nominal attribute for the combinations of several."""

import itertools
import math

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, PassThrough, Transform
from wekalike.data import Attribute, Instances, select_range
from wekalike.errors import DataError
from wekalike.filters.attribute.base import WeightKeeper
from wekalike.filters.attribute.columns import splice
from wekalike.filters.ranges import range_option


class AppendProduct(Transform):
    columns: tuple[int, ...]
    attribute: Attribute

    def apply(self, data: Instances) -> Instances:
        codes = np.zeros(len(data))
        for j in self.columns:
            codes = codes * len(data.attributes[j].labels) + data.column(j)
        return splice(data, {len(data.attributes): ([self.attribute], codes[:, None])})


class CartesianProduct(WeightKeeper, name="weka.filters.unsupervised.attribute.CartesianProduct"):
    """Append a nominal attribute with a label for each combination of some attributes' labels."""

    row_by_row = True
    capabilities = Capabilities.everything(weights=False)

    attribute_indices: str = range_option("-R", "The nominal attributes", default="", always=False)

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        listed = set(select_range(self.attribute_indices, data.header.names))
        columns = [j for j in data.header.inputs if j in listed and data.attributes[j].is_nominal]
        factors = [data.attributes[j] for j in columns]
        if not factors:
            return PassThrough(), data
        if len(factors) == 1:
            raise DataError(
                "CartesianProduct needs two nominal attributes other than the class, but -R has "
                f"only '{factors[0].name}'."
            )
        limits.LABELS.check(math.prod(len(a.labels) for a in factors), "This Cartesian product")
        labels = map("_x_".join, itertools.product(*(a.labels for a in factors)))
        name, weight = "_x_".join(a.name for a in factors), sum(a.weight for a in factors)
        transform = AppendProduct(tuple(columns), Attribute.nominal(name, labels, weight))
        return transform, transform.apply(data)
