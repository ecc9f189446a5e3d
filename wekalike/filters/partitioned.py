"""PartitionedMultiFilter: a filter for each range of attributes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wekalike.core import Capabilities, Filter, FittedFilter, Transform, nested, option
from wekalike.data import Header, Instances, select_range
from wekalike.data.sparse import side_by_side
from wekalike.errors import DataError, OptionError


class FiltersAbreast(Transform):
    """Step i filters `columns[i]` and the class; the `unused` columns stay as they are."""

    steps: tuple[FittedFilter, ...]
    columns: tuple[tuple[int, ...], ...]
    unused: tuple[int, ...]

    def apply(self, data: Instances) -> Instances:
        pairs = zip(self.steps, self.columns, strict=True)
        return self.joined(data, [step.apply(_part(data, columns)) for step, columns in pairs])

    def joined(self, data: Instances, outputs: Sequence[Instances]) -> Instances:
        for step, output in zip(self.steps, outputs, strict=True):
            if len(output) != len(data):
                raise DataError(
                    f"PartitionedMultiFilter cannot use {step.scheme.short_name()}, which changes "
                    "the number of rows. Put both in a MultiFilter."
                )
        parts = {f"filtered-{i}-": output.without_class() for i, output in enumerate(outputs)}
        parts |= {"unfiltered-": data.select(self.unused), "": _part(data, ())}
        attributes = tuple(
            replace(attribute, name=prefix + attribute.name)
            for prefix, part in parts.items()
            for attribute in part.attributes
        )
        target = None if data.header.class_index is None else len(attributes) - 1
        cells = side_by_side([part.cells for part in parts.values()])
        return data.with_values(cells, Header(data.header.relation, attributes, target))


def _part(data: Instances, columns: Sequence[int]) -> Instances:
    target = data.header.class_index
    return data.select([*columns, *([] if target is None else [target])])


def _columns(text: str, header: Header) -> tuple[int, ...]:
    inverted = re.fullmatch(r"inv\((.*)\)", text.strip())
    listed = select_range(inverted[1] if inverted else text, header.names, invert=bool(inverted))
    return tuple(j for j in dict.fromkeys(listed) if j != header.class_index)


class PartitionedMultiFilter(
    Filter, name="weka.filters.unsupervised.attribute.PartitionedMultiFilter"
):
    """Apply each of several filters to its own attributes, and put the results side by side.

    Every filter also sees the class, which goes last.
    """

    flag_order = ("-U", "-F", "-R")

    filters: tuple[Filter, ...] = nested(
        "-F", "A filter, with its options.", default=("weka.filters.AllFilter",), show=str
    )
    ranges: tuple[str, ...] = option(
        "-R",
        "The attributes of one filter, such as 1,3-last; inv(1,3) means all the others.",
        default=("first-last",),
    )
    remove_unused: bool = option("-U", "Drop the attributes that no range has.", default=False)

    def validate(self) -> None:
        if len(self.filters) != len(self.ranges):
            raise OptionError(
                f"PartitionedMultiFilter needs one -R for each -F, but has {len(self.ranges)} "
                f"for {len(self.filters)}."
            )

    def supports(self) -> Capabilities:
        independent = all(member.supports().row_independent for member in self.filters)
        return replace(self.capabilities, row_independent=independent)

    def build(self, data: Instances) -> tuple[FiltersAbreast, Instances]:
        columns = tuple(_columns(text, data.header) for text in self.ranges)
        fits = [f.fit(_part(data, own)) for f, own in zip(self.filters, columns, strict=True)]
        unused = [] if self.remove_unused else sorted(set(data.header.inputs).difference(*columns))
        transform = FiltersAbreast(tuple(step for step, _ in fits), columns, tuple(unused))
        return transform, transform.joined(data, [output for _, output in fits])
