"""Training data laid out for the tree kernels: sorted once, then shared by all nodes and trees."""

import math

import numpy as np

from wekalike.data import Floats, Instances, Ints
from wekalike.data.entropy import whole_terms
from wekalike.errors import DataError

# Heavier rows would make the table of terms cost more than it saves.
_TERMS_PER_ROW = 64


def check_labels(data: Instances) -> None:
    """The kernels index tables by the cells of nominal attributes, unchecked."""
    coded = [j for j, each in enumerate(data.attributes) if each.is_nominal]
    codes, spans = data.values[:, coded], [len(data.attributes[j].labels) for j in coded]
    for place in np.flatnonzero(((codes < 0) | (codes >= spans)).any(axis=0)):
        name = data.header.names[coded[place]]
        raise DataError(f"'{name}' has a cell that is not the index of a label.")


class Columns:
    """Each cell as a small whole number, its rank among the values of its attribute.

    Attributes:
        values: The cells, by attribute and row.
        ranks: The same shape. A label's rank is its index, and a missing value's is `spans`.
        spans: How many labels or distinct values each attribute has.
        levels: The value of each rank, NaN included. Those of an attribute start at `offsets`.
        classes: The number of class labels, or 0 for a numeric class.
        terms: x ln x for the whole numbers x that sums of weights can reach.
    """

    def __init__(self, data: Instances) -> None:
        check_labels(data)
        header = data.header
        self.values = data.values.T
        self.inputs = np.array(header.inputs, dtype=np.intp)
        self.nominal = np.array([each.is_nominal for each in header.attributes], dtype=np.uint8)
        self.spans = np.array([len(each.labels) for each in header.attributes], dtype=np.intp)
        self.targets = data.class_values
        self.classes = header.num_classes if header.class_attribute.is_nominal else 0
        self.labels = data.class_codes if self.classes else np.zeros(len(data), dtype=np.intp)
        unknown = np.isnan(self.values)
        self.complete = not unknown[self.inputs].any()
        self.ranks = np.empty(self.values.shape, dtype=np.int32)
        coded = np.flatnonzero(self.nominal)
        codes, spans = self.values[coded], self.spans[coded, None]
        self.ranks[coded] = np.where(unknown[coded], spans, codes)
        self.offsets = np.zeros(len(self.spans), dtype=np.intp)
        numeric = self.inputs[self.nominal[self.inputs] == 0]
        labels = np.array([x for span in self.spans[coded] for x in (*range(span), np.nan)])
        # Blocks of attributes keep both the calls of wide data and the scratch of long data small.
        step = max(1, 50_000 // max(1, len(data)))
        numbers = [self._rank(numeric[at : at + step]) for at in range(0, len(numeric), step)]
        self.levels = np.concatenate([labels, *numbers])
        listed = np.concatenate([coded, numeric])
        self.offsets[listed] = (self.spans[listed] + 1).cumsum() - (self.spans[listed] + 1)
        reach = min(max(data.weights.sum(), len(data)), _TERMS_PER_ROW * len(data))
        self.terms = whole_terms(reach)[: math.ceil(reach) + 1]

    def _rank(self, block: Ints) -> Floats:
        """Fill the ranks and spans of some numeric attributes, and return their levels."""
        values = self.values[block]
        order = values.argsort(axis=1) + values.shape[1] * np.arange(len(block))[:, None]
        ordered = values.take(order)
        unknown = np.isnan(ordered)
        fresh = ~unknown
        fresh[:, 1:] &= ordered[:, 1:] != ordered[:, :-1]
        ranks = np.empty(values.shape, dtype=np.int32)
        ranks.put(order, fresh.cumsum(axis=1, dtype=np.int32) - 1 + unknown)
        self.ranks[block], self.spans[block] = ranks, fresh.sum(axis=1)
        return np.insert(ordered[fresh], self.spans[block].cumsum(), np.nan)

    def sums_are_exact(self, weights: Floats) -> bool:
        """Whether all sums of weights in a tree are whole, so that their order cannot matter."""
        whole = (weights == np.floor(np.abs(weights))).all() and weights.sum() < len(self.terms)
        return bool(self.classes and self.complete and whole)
