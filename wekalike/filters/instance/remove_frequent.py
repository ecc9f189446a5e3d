"""RemoveFrequentValues: keeping the rows with the commonest or the rarest labels."""

import numpy as np

from wekalike.core import Capabilities, PassThrough, Transform, option
from wekalike.data import Instances, Ints
from wekalike.data.arrays import as_codes
from wekalike.filters.attribute.base import WeightKeeper
from wekalike.filters.attribute.labels import Relabel, label_counts, relabelled
from wekalike.filters.ranges import attribute_option, nominal_column
from wekalike.javacompat.text import hash_order, string_hash


class RemoveFrequentValues(
    WeightKeeper, name="weka.filters.unsupervised.instance.RemoveFrequentValues"
):
    """Keep the rows that have one of an attribute's commonest labels, or none at all."""

    capabilities = Capabilities.everything(weights=False, resamples=True)

    attribute_index: str = attribute_option()
    num_values: int = option("-N", "The number of labels to keep.", default=2, min=0)
    use_least_values: bool = option("-L", "Keep the rarest labels.", default=False)
    modify_header: bool = option("-H", "Remove the other labels from the header.", default=False)
    invert_selection: bool = option("-V", "-N is the number of labels to drop.", default=False)

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        column = nominal_column(self, data.header, self.attribute_index)
        attribute = data.attributes[column]
        kept = self._kept_labels(label_counts(data, column))
        transform: Transform = PassThrough()
        if self.modify_header:
            labels = [attribute.labels[code] for code in kept]
            # Weka declares them in the order of a hash table.
            labels = [labels[place] for place in hash_order([string_hash(x) for x in labels])]
            transform = Relabel.of({column: relabelled(attribute, labels)})
        rows = np.isin(as_codes(data.column(column)), [-1, *kept])
        return transform, transform.apply(data.take(rows))

    def _kept_labels(self, counts: Ints) -> list[int]:
        wanted = len(counts) - self.num_values if self.invert_selection else self.num_values
        ranked = np.sort(counts) if self.use_least_values else np.sort(counts)[::-1]
        ranked = ranked[: max(wanted, 1)]
        # Where labels tie at the cut, Weka takes the first ones, even at a commoner one's cost.
        return list(map(int, np.flatnonzero(np.isin(counts, ranked))[: len(ranked)]))
