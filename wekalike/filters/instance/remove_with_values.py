"""RemoveWithValues: dropping rows by the value of one attribute."""

import numpy as np

from wekalike.core import Capabilities, Filter, Transform, option
from wekalike.data import Attribute, Bools, Instances, Ints, select_range
from wekalike.errors import DataError
from wekalike.filters.attribute.labels import Relabel, relabelled
from wekalike.filters.ranges import attribute_option, range_option


class DropMatches(Transform):
    """Drops rows whose label is in `labels`, or if that is None whose number is below `split`."""

    column: int
    labels: Ints | None
    split: float
    invert: bool
    drops_missing: bool
    relabel: Relabel | None
    active: bool

    def keeps(self, data: Instances) -> Bools:
        if not self.active:
            return super().keeps(data)
        values = data.column(self.column)
        matches = values < self.split if self.labels is None else np.isin(values, self.labels)
        return np.where(np.isnan(values), not self.drops_missing, matches == self.invert)

    def apply(self, data: Instances) -> Instances:
        kept = data.take(self.keeps(data))
        return self.relabel.apply(kept) if self.relabel else kept


class RemoveWithValues(Filter, name="weka.filters.unsupervised.instance.RemoveWithValues"):
    """Remove the rows that have certain labels, or a number below a limit, in one attribute."""

    row_by_row = True
    capabilities = Capabilities.everything(resamples=True)

    split_point: float = option("-S", "Remove numbers below this.", default=0.0)
    attribute_index: str = attribute_option()
    nominal_indices: str = range_option("-L", "The labels to remove")
    invert_selection: bool = option("-V", "Keep those rows, and remove the rest.", default=False)
    match_missing_values: bool = option(
        "-M", "Remove rows where the value is missing, with or without -V.", default=False
    )
    modify_header: bool = option("-H", "Remove the labels from the header too.", default=False)
    dont_filter_after_first_batch: bool = option(
        "-F", "Keep every row of later batches, such as test rows.", default=False
    )

    def build(self, data: Instances) -> tuple[DropMatches, Instances]:
        column = data.header.index(self.attribute_index)
        attribute = data.attributes[column]
        if not attribute.is_nominal and not attribute.is_numeric:
            raise DataError(
                f"RemoveWithValues needs labels or numbers, but '{attribute.name}' is "
                f"{attribute.type}. Choose another attribute with -C."
            )
        labels = relabel = None
        if attribute.is_nominal:
            labels = np.array(self._listed(attribute), dtype=np.intp)
            if self.modify_header:
                kept = dict.fromkeys(self._listed(attribute, invert=not self.invert_selection))
                names = [attribute.labels[code] for code in kept]
                relabel = Relabel.of({column: relabelled(attribute, names)})
        rule = column, labels, self.split_point, self.invert_selection, self.match_missing_values
        later = DropMatches(*rule, relabel, active=not self.dont_filter_after_first_batch)
        return later, DropMatches(*rule, relabel, active=True).apply(data)

    def _listed(self, attribute: Attribute, invert: bool = False) -> list[int]:
        return select_range(self.nominal_indices, attribute.labels, invert=invert, what="label")
