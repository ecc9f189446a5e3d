"""Transpose: rows become attributes, and attributes rows."""

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Filter, Transform
from wekalike.data import Attribute, Bools, Header, Instances
from wekalike.data.arrays import as_codes
from wekalike.errors import warn


class NoRows(Transform):
    """A later batch would have other attributes, so nothing of it fits under `header`."""

    header: Header

    def keeps(self, data: Instances) -> Bools:
        return np.zeros(len(data), dtype=bool)

    def apply(self, data: Instances) -> Instances:
        if len(data):
            warn("Transpose leaves no rows of a later batch. Transpose each file on its own.")
        return Instances(self.header, np.empty((0, len(self.header.attributes))))


def _numbers(data: Instances) -> Instances:
    """The data without a first attribute that names the rows."""
    has_names = data.attributes and data.attributes[0].type in ("nominal", "string")
    return data.select(range(1, len(data.attributes))) if has_names else data


class Transpose(Filter, name="weka.filters.unsupervised.attribute.Transpose"):
    """Swap rows and attributes. All must be numeric, but for a first one that names the rows."""

    capabilities = Capabilities.everything(
        nominal=False, string=False, relational=False, nominal_class=False, row_independent=False
    )

    def check(self, data: Instances) -> None:
        super().check(_numbers(data).with_class(None))

    def build(self, data: Instances) -> tuple[NoRows, Instances]:
        limits.ATTRIBUTES.check(len(data), "Transposing so many rows")
        numbers, names = _numbers(data), [str(row + 1) for row in range(len(data))]
        if numbers is not data:
            texts = [*data.attributes[0].labels, "?"]
            names = [texts[code] for code in as_codes(data.column(0))]
        # Weka gives each new attribute the weight of the row after its own.
        weights = [*data.weights[1:].tolist(), 1.0]
        attributes = [Attribute("Identifier", "string", numbers.header.names)]
        attributes += [Attribute(n, weight=w) for n, w in zip(names, weights, strict=False)]
        header = Header(data.header.relation, tuple(attributes))
        rows = np.column_stack([np.arange(len(numbers.attributes)), numbers.values.T])
        output = Instances(header, rows, [attribute.weight for attribute in numbers.attributes])
        return NoRows(header.structure()), output
