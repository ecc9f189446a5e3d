"""Turning numbers into labelled bins, given the cuts. Both Discretize filters share it."""

from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np

from wekalike import limits
from wekalike.core import Filter, Transform, option
from wekalike.data import Attribute, Floats, Header, Instances, SparseCells, select_range
from wekalike.data.folded import first_alike
from wekalike.errors import DataError, too_large
from wekalike.filters.attribute import _mdl
from wekalike.filters.attribute.columns import recode
from wekalike.javacompat import fixed


class Bins(Transform):
    """For each column in `columns`, its cuts and the attributes that replace it."""

    columns: tuple[int, ...]
    cuts: tuple[Floats, ...]
    outputs: tuple[tuple[Attribute, ...], ...]

    def apply(self, data: Instances) -> Instances:
        if any(len(outputs) > 1 for outputs in self.outputs):
            return self._spread(data)
        cuts = dict(zip(self.columns, self.cuts, strict=True))
        attributes = {j: outputs[0] for j, outputs in zip(self.columns, self.outputs, strict=True)}
        if isinstance(data.cells, SparseCells):
            return recode(data, attributes, lambda j, values: bin_numbers(values, cuts[j]))
        values = np.empty(data.cells.shape, order="F")
        for j, (column, out) in enumerate(zip(data.cells.T, values.T, strict=True)):
            if j in cuts:
                _mdl.find_bins(column, np.ascontiguousarray(cuts[j], dtype=float), out)
            else:
                out[:] = column
        return data.with_values(values).with_columns({}, attributes)

    def _spread(self, data: Instances) -> Instances:
        """Give each cut a copy of its column, to be cut in two."""
        new = dict(zip(self.columns, self.outputs, strict=True))
        groups = [new.get(j, (attribute,)) for j, attribute in enumerate(data.attributes)]
        sources = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        firsts, target = sources.searchsorted(np.arange(len(groups))), data.header.class_index
        target = None if target is None else int(firsts[target])
        header = Header(data.header.relation, tuple(chain.from_iterable(groups)), target)
        cells = data.cells
        copies = cells.select(sources) if isinstance(cells, SparseCells) else cells[:, sources]
        halves = [
            (int(firsts[j]) + i, cuts[i : i + 1], (output,))
            for j, cuts in zip(self.columns, self.cuts, strict=True)
            for i, output in enumerate(new[j])
        ]
        return Bins(*zip(*halves, strict=True)).apply(data.with_values(copies, header))


def bin_numbers(column: Floats, cuts: Floats) -> Floats:
    """The number of the rising `cuts` that lie below each value; missing stays missing."""
    bins = np.empty(len(column))
    _mdl.find_bins(np.ascontiguousarray(column), np.ascontiguousarray(cuts, dtype=float), bins)
    return bins


def _check_size(data: Instances, columns: int) -> None:
    subject = "Making a column for each cut (-D)"
    limits.ATTRIBUTES.check(columns, subject)
    if not isinstance(data.cells, SparseCells):
        limits.CELLS.check(len(data) * columns, subject)


class Discretizer(Filter):
    """The options and the labels of a discretisation. Subclasses find the cuts."""

    make_binary: bool = option("-D", "Make one two-valued attribute for each cut.", default=False)
    use_bin_numbers: bool = option("-Y", "Label bins by number, not by range.", default=False)
    invert_selection: bool = option("-V", "Discretize the attributes not in -R.", default=False)
    attribute_indices: str = option("-R", "The attributes to discretize.", default="first-last")
    bin_range_precision: int = option(
        "-precision", "Most decimals in a label.", default=6, min=0, max=100
    )
    spread_attribute_weight: bool = option(
        "-spread-attribute-weight", "With -D, share out the attribute's weight.", default=False
    )

    def cuts(self, data: Instances, column: int) -> Floats:
        """The rising cut points of one numeric attribute."""
        raise NotImplementedError

    def open_columns(self, header: Header) -> tuple[int, ...]:
        return header.inputs

    def build(self, data: Instances) -> tuple[Bins, Instances]:
        header = data.header
        chosen = set(
            select_range(self.attribute_indices, header.names, invert=self.invert_selection)
        )
        columns = tuple(
            j for j in self.open_columns(header) if j in chosen and header.attributes[j].is_numeric
        )
        with np.errstate(over="ignore", invalid="ignore"):  # Labelling refuses infinite cuts.
            alike, find = first_alike(data), cache(partial(self.cuts, data))
            cuts = tuple(find(alike[j]) for j in columns)
        if self.make_binary:
            _check_size(data, sum(map(len, cuts)))
        outputs = tuple(
            self._outputs(header.attributes[j], c) for j, c in zip(columns, cuts, strict=True)
        )
        bins = Bins(columns, cuts, outputs)
        return bins, bins.apply(data)

    def _outputs(self, source: Attribute, cuts: Floats) -> tuple[Attribute, ...]:
        if not self.make_binary or not len(cuts):
            return (self._binned(source, cuts),)
        weight = source.weight / len(cuts) if self.spread_attribute_weight else source.weight
        parts = (
            replace(source, name=f"{source.name}_{i + 1}", weight=weight) for i in range(len(cuts))
        )
        return tuple(self._binned(part, cuts[i : i + 1]) for i, part in enumerate(parts))

    def _binned(self, source: Attribute, cuts: Floats) -> Attribute:
        edges = [fixed(cut, self.bin_range_precision) for cut in cuts.tolist()]
        if not edges:
            labels = ["'All'"]
        elif self.use_bin_numbers:
            labels = [f"'B{i + 1}of{len(edges) + 1}'" for i in range(len(edges) + 1)]
        else:
            labels = [
                f"'({low}-{high}]'" for low, high in zip(["-inf", *edges], edges, strict=False)
            ]
            labels.append(f"'({edges[-1]}-inf)'")
        if len(set(labels)) < len(labels):
            if not np.isfinite(cuts).all():
                raise too_large(self.short_name(), source.name)
            raise DataError(
                f"Two bins of '{source.name}' would have the same label. "
                "Raise Discretize's -precision, or number the bins with -Y."
            )
        return Attribute.nominal(source.name, labels, source.weight)
