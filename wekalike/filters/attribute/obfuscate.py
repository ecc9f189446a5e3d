"""Obfuscate: data without its names and labels."""

from dataclasses import replace

from wekalike.core import Filter
from wekalike.data import Instances
from wekalike.errors import first_few, warn
from wekalike.filters.attribute.convert import Redeclare


class Obfuscate(Filter, name="weka.filters.unsupervised.attribute.Obfuscate"):
    """Hide the names of the relation, the attributes and their labels, so data can be shared.

    Numbers, dates and the whole of string and relational attributes stay as they are.
    """

    row_by_row = True

    def build(self, data: Instances) -> tuple[Redeclare, Instances]:
        new = {
            j: replace(
                old, name=f"A{j + 1}", labels=tuple(f"V{k + 1}" for k in range(len(old.labels)))
            )
            for j, old in enumerate(data.attributes)
            if old.is_numeric or old.is_nominal
        }
        if left := [name for j, name in enumerate(data.header.names) if j not in new]:
            warn(f"Obfuscate does not hide the names or the contents of: {first_few(left, 5)}.")
        transform = Redeclare(tuple(new), tuple(new.values()))
        return transform, transform.apply(data).with_relation("R")
