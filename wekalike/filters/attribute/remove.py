"""Filters that drop attributes or change their order."""

import math
import re
from collections.abc import Sequence

import numpy as np

from wekalike.core import Filter, Transform, option
from wekalike.data import Bools, Header, Instances, Ints, select_range
from wekalike.data.ranges import range_text
from wekalike.filters.attribute.columns import extremes
from wekalike.filters.ranges import range_option, regular_expression


class KeepColumns(Transform):
    """Keeps these attributes, in this order. With none, no rows are left either."""

    columns: Ints

    def apply(self, data: Instances) -> Instances:
        selected = data.select(self.columns.tolist())
        return selected if len(self.columns) else selected.take([])

    def keeps(self, data: Instances) -> Bools:
        return np.full(len(data), len(self.columns) > 0)

    def unread(self, header: Header) -> set[int]:
        return set(range(len(header.names))) - set(self.columns.tolist())


class ColumnChooser(Filter):
    """A filter that keeps some attributes as they are."""

    def kept(self, data: Instances) -> Sequence[int]:
        raise NotImplementedError

    def build(self, data: Instances) -> tuple[KeepColumns, Instances]:
        transform = KeepColumns(np.array(self.kept(data), dtype=np.intp))
        return transform, transform.apply(data)


class Remove(ColumnChooser, name="weka.filters.unsupervised.attribute.Remove"):
    """Remove a range of attributes."""

    row_by_row = True

    invert_selection: bool = option(
        "-V", "Keep the range, in the order written, and remove the rest.", default=False
    )
    attribute_indices: str = range_option("-R", default="", always=False)

    def kept(self, data: Instances) -> Sequence[int]:
        names = data.header.names
        kept = select_range(self.attribute_indices, names, invert=not self.invert_selection)
        # With nothing to remove, Weka leaves the order alone too.
        return range(len(names)) if len(set(kept)) == len(names) else kept


class RemoveUseless(ColumnChooser, name="weka.filters.unsupervised.attribute.RemoveUseless"):
    """Remove attributes that never vary, and nominal ones that vary almost from row to row."""

    maximum_variance_percentage_allowed: float = option(
        "-M",
        "The most distinct labels that 100 rows may have; rounded down.",
        default=99.0,
        min=0,
        max=2**31,
        convert=lambda percent: float(math.floor(percent)),
    )

    def kept(self, data: Instances) -> Sequence[int]:
        low, high = extremes(data)
        return [
            j
            for j, varies in enumerate((low < high).tolist())
            if j == data.header.class_index or (varies and not self._too_varied(data, j))
        ]

    def _too_varied(self, data: Instances, j: int) -> bool:
        if not data.attributes[j].is_nominal:
            return False
        codes = data.column(j)
        counts = np.bincount(codes[~np.isnan(codes)].astype(np.intp))
        percent = np.count_nonzero(counts) / counts.sum() * 100
        return bool(percent > self.maximum_variance_percentage_allowed)


class RemoveType(ColumnChooser, name="weka.filters.unsupervised.attribute.RemoveType"):
    """Remove the attributes of one type. The class always stays."""

    row_by_row = True

    invert_selection: bool = option("-V", "Keep this type, and remove the rest.", default=False)
    attribute_type: str = option(
        "-T",
        "The type.",
        default="string",
        choices=("nominal", "numeric", "string", "date", "relational"),
    )

    def kept(self, data: Instances) -> Sequence[int]:
        return [
            j
            for j, attribute in enumerate(data.attributes)
            if j == data.header.class_index
            or (attribute.type == self.attribute_type) == self.invert_selection
        ]


class RemoveByName(Filter, name="weka.filters.unsupervised.attribute.RemoveByName"):
    """Remove the attributes whose whole name matches a regular expression. The class stays."""

    row_by_row = True

    expression: str = option("-E", "The expression.", default="^.*id$", convert=regular_expression)
    invert_selection: bool = option("-V", "Keep the matches, and remove the rest.", default=False)

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        # Weka hands the work to Remove, which shows in the relation's name.
        listed = [
            self.invert_selection
            if j == data.header.class_index
            else bool(re.fullmatch(self.expression, name, re.ASCII))
            for j, name in enumerate(data.header.names)
        ]
        remove = Remove(
            attribute_indices=range_text(np.flatnonzero(listed)),
            invert_selection=self.invert_selection,
        )
        return remove.fit(data)
