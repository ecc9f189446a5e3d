"""Filters between the two forms in which ARFF writes a row."""

import numpy as np

from wekalike.core import Filter, Transform, option
from wekalike.data import Instances
from wekalike.filters.attribute.columns import map_cells


class SetRowForm(Transform):
    sparse: bool
    zeroes_missing: bool = False

    def apply(self, data: Instances) -> Instances:
        if self.zeroes_missing:
            kinds = enumerate(data.attributes)
            columns = [j for j, a in kinds if a.is_numeric or (a.is_nominal and a.labels)]
            data = map_cells(data, columns, lambda values, _: np.where(np.isnan(values), 0, values))
        return Instances(data.header, data.cells, data.weights, self.sparse)


class NonSparseToSparse(Filter, name="weka.filters.unsupervised.instance.NonSparseToSparse"):
    """Write rows in sparse form, which leaves out zeros and first labels."""

    row_by_row = True

    treat_missing_values_as_zero: bool = option(
        "-M", "Turn missing numbers and labels into zeros.", default=False
    )

    def build(self, data: Instances) -> tuple[SetRowForm, Instances]:
        transform = SetRowForm(True, self.treat_missing_values_as_zero)
        return transform, transform.apply(data)


class SparseToNonSparse(Filter, name="weka.filters.unsupervised.instance.SparseToNonSparse"):
    """Write rows in full."""

    row_by_row = True

    def build(self, data: Instances) -> tuple[SetRowForm, Instances]:
        transform = SetRowForm(False)
        return transform, transform.apply(data)
