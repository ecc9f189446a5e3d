"""Matching the attributes and labels of new data to those of a model, by name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wekalike.data.arrays import as_codes
from wekalike.data.header import Attribute, Header
from wekalike.data.instances import Instances
from wekalike.data.sparse import SparseCells
from wekalike.data.types import Floats


@dataclass(frozen=True)
class Matching:
    """How data with the attributes of `incoming` is given those of `wanted`.

    An attribute with no match of its type becomes missing, and so does a label with no match.
    An exact match always wins over one that needs `ignore_case` or `trim`, and with
    `exact_labels` these two hold only for the names of attributes.
    """

    wanted: Header
    incoming: Header
    ignore_case: bool = False
    trim: bool = False
    exact_labels: bool = False

    @cached_property
    def namesakes(self) -> list[int | None]:
        """For each wanted attribute, the incoming one of its name, whatever its type."""
        return self._places(self.wanted.names, self.incoming.names)

    @cached_property
    def sources(self) -> dict[int, int]:
        """For each wanted attribute that has a match, the incoming column."""
        return {
            j: source
            for j, source in enumerate(self.namesakes)
            if source is not None
            and _same_type(self.wanted.attributes[j], self.incoming.attributes[source])
        }

    def codes(self, j: int) -> Floats:
        """The code in wanted attribute `j` of each label of its source; NaN if it has none."""
        theirs = self.incoming.attributes[self.sources[j]].labels
        rule = Matching(self.wanted, self.incoming) if self.exact_labels else self
        return np.array(rule._places(theirs, self.wanted.attributes[j].labels), dtype=float)

    def unknown_labels(self, data: Instances) -> dict[str, list[str]]:
        """The labels that the data uses and that have no match, by wanted attribute."""
        unknown = {}
        for j, source in self.sources.items():
            if self.wanted.attributes[j].is_nominal:
                lost = np.flatnonzero(np.isnan(self.codes(j)))
                used = lost[np.isin(lost, data.column(source))] if len(lost) else lost
                if len(used):
                    unknown[self.wanted.names[j]] = [
                        data.attributes[source].labels[k] for k in used
                    ]
        return unknown

    def apply(self, data: Instances) -> Instances:
        """The same rows, with the wanted attributes and class."""
        columns: dict[int, Floats | float] = {}
        attributes = list(self.wanted.attributes)
        for j, attribute in enumerate(attributes):
            if j not in self.sources:
                columns[j] = np.nan
                continue
            source = data.attributes[self.sources[j]]
            if attribute.type in ("string", "relational"):
                attributes[j] = replace(attribute, labels=source.labels, bags=source.bags)
            elif attribute.labels != source.labels:
                theirs = as_codes(data.column(self.sources[j]))
                columns[j] = np.append(self.codes(j), np.nan)[theirs]
        index = np.array([self.sources.get(j, 0) for j in range(len(attributes))], dtype=np.intp)
        cells = data.cells
        moved = cells.select(index) if isinstance(cells, SparseCells) else cells.T[index].T
        header = Header(data.header.relation, tuple(attributes), self.wanted.class_index)
        return data.with_values(moved, header).with_columns(columns)

    def _places(self, names: Sequence[str], among: Sequence[str]) -> list[int | None]:
        exact = {name: place for place, name in enumerate(among)}
        loose = {self._loose(name): place for name, place in reversed(exact.items())}
        return [exact.get(name, loose.get(self._loose(name))) for name in names]

    def _loose(self, name: str) -> str:
        trimmed = name.strip() if self.trim else name
        return trimmed.lower() if self.ignore_case else trimmed


def _same_type(ours: Attribute, theirs: Attribute) -> bool:
    inside = Header("", ours.inner).difference(Header("", theirs.inner)) if ours.inner else None
    return ours.type == theirs.type and inside is None


def with_labels_of(header: Header, data: Instances) -> Instances:
    """The data with the labels of `header`, column by column, in place of its own or its strings.

    A label that `header` lacks is added at the end, where comparing the headers shows it.
    """
    attributes, columns = {}, {}
    for j, (given, wanted) in enumerate(zip(data.attributes, header.attributes, strict=False)):
        if wanted.is_nominal and given.type in ("nominal", "string") and given != wanted:
            codes = {
                label: k for k, label in enumerate(dict.fromkeys(wanted.labels + given.labels))
            }
            attributes[j] = Attribute.nominal(given.name, codes, given.weight)
            recoded = np.array([*map(codes.get, given.labels), np.nan], dtype=float)
            columns[j] = recoded[as_codes(data.column(j))]
    return data.with_columns(columns, attributes)
