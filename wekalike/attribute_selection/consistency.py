"""ConsistencySubsetEval: Liu and Setiono's (1996) measure of how far attributes fix the class."""

import numpy as np

from wekalike.attribute_selection.base import Scorer, Subset, SubsetEvaluator
from wekalike.attribute_selection.coding import CodedColumns
from wekalike.core import Capabilities
from wekalike.data import Instances, Ints
from wekalike.monitor import checkpoint


class ConsistencySubsetEval(SubsetEvaluator, name="weka.attributeSelection.ConsistencySubsetEval"):
    """Judge a subset by the share of rows whose class is the commonest among rows like them.

    Numbers are discretised. All attributes together are never worse than a subset, so a search
    finds a small subset that is as good as all.
    """

    capabilities = Capabilities(weights=True)

    def build(self, data: Instances) -> Scorer:
        return _Consistency(data)

    def describe(self, data: Instances) -> str:
        return "\tConsistency Subset Evaluator\n"


class _Consistency(Scorer):
    def __init__(self, data: Instances) -> None:
        self.data, self.columns = data, CodedColumns.of(data)

    def merit(self, subset: Subset) -> float:
        checkpoint()
        data, classes = self.data, self.data.header.num_classes
        groups, count = np.zeros(len(data), np.intp), 1
        for j in subset:
            codes, labels = self.columns.column(j), self.columns.sizes[j]
            if count * labels * classes >= 2**62:
                groups, count = _renumbered(groups), len(data)
            groups, count = groups * labels + codes, count * labels
        cells, owners = np.unique(groups * classes + data.class_codes, return_inverse=True)
        weights = np.bincount(owners, data.weights)
        largest = np.maximum.reduceat(
            weights, np.flatnonzero(np.diff(cells // classes, prepend=-1))
        )
        return float(1 - (weights.sum() - largest.sum()) / len(data))


def _renumbered(groups: Ints) -> Ints:
    return np.unique(groups, return_inverse=True)[1]
