"""Filters that move or repeat attributes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekalike.core import Filter, Transform, option
from wekalike.data import Header, Instances, Ints, SparseCells, select_range
from wekalike.errors import DataError
from wekalike.filters.ranges import range_option


class Rearrange(Transform):
    """New attribute i is old attribute `columns[i]` under the name `names[i]`."""

    columns: Ints
    names: tuple[str, ...]
    class_index: int | None

    def apply(self, data: Instances) -> Instances:
        sources = (data.attributes[j] for j in self.columns.tolist())
        attributes = (replace(a, name=name) for a, name in zip(sources, self.names, strict=True))
        header = Header(data.header.relation, tuple(attributes), self.class_index)
        cells = data.cells
        if isinstance(cells, SparseCells):
            return data.with_values(cells.select(self.columns), header)
        return data.with_values(cells.T[self.columns].T, header)


def rearranged(
    data: Instances, columns: Sequence[int], names: Sequence[str]
) -> tuple[Rearrange, Instances]:
    """What `build` returns. The first place of the old class, if it has one, is the new class."""
    old = data.header.class_index
    target = columns.index(old) if old in columns else None
    transform = Rearrange(np.array(columns, dtype=np.intp), tuple(names), target)
    return transform, transform.apply(data)


class Reorder(Filter, name="weka.filters.unsupervised.attribute.Reorder"):
    """Put attributes in a new order, and drop those left out.

    A range may count down, as in last-first. If an attribute is listed twice, every name gets
    a number.
    """

    row_by_row = True

    attribute_indices: str = range_option("-R", "The attributes in their new order")

    def build(self, data: Instances) -> tuple[Rearrange, Instances]:
        header = data.header
        columns = select_range(self.attribute_indices, header.names, descending=True)
        names = [header.names[j] for j in columns]
        if header.class_index is not None and columns.count(header.class_index) > 1:
            raise DataError(f"Reorder cannot repeat the class '{header.class_attribute.name}'.")
        return rearranged(
            data, columns, _numbered(names) if len(set(names)) < len(names) else names
        )


def _numbered(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name}_{seen[name]}")
    return numbered


class Copy(Filter, name="weka.filters.unsupervised.attribute.Copy"):
    """Append copies of some attributes, named 'Copy of ...'."""

    row_by_row = True

    invert_selection: bool = option("-V", "Copy the attributes outside the range.", default=False)
    attribute_indices: str = range_option("-R", default="", always=False)

    def build(self, data: Instances) -> tuple[Rearrange, Instances]:
        names = data.header.names
        copied = select_range(self.attribute_indices, names, invert=self.invert_selection)
        new_names = [f"Copy of {names[j]}" for j in copied]
        return rearranged(data, [*range(len(names)), *copied], [*names, *new_names])
