"""The two-class problems into which a problem of many classes is split."""

from dataclasses import replace

import numpy as np

from wekalike.core import Fitted, Record
from wekalike.data import Attribute, Floats, Header, Instances, select_range
from wekalike.filters.attribute.labels import MakeIndicator


class Problem(Record):
    """A question with two answers. `sides` has each class's answer, or NaN if it takes no part.

    `indices` is the range that names the classes of the second answer, if all take part.
    """

    target: Attribute
    sides: Floats
    indices: str | None = None

    @classmethod
    def against_rest(cls, header: Header, indices: str) -> "Problem":
        indicator = MakeIndicator(value_indices=indices, numeric=False)
        target, sides = indicator.change(header.class_attribute)
        return cls(target, np.array(sides, dtype=float), indices)

    @classmethod
    def pair(cls, header: Header, first: int, second: int) -> "Problem":
        old, sides = header.class_attribute, np.full(header.num_classes, np.nan)
        sides[[first, second]] = 0, 1
        return cls(replace(old, labels=(old.labels[first], old.labels[second])), sides)

    def rows(self, data: Instances) -> Instances:
        """The labelled rows that take part, with their answers as the class."""
        column, answers = data.header.class_column, self.sides[data.class_codes]
        if self.indices is None:
            data, answers = data.take(answers == answers), answers[answers == answers]
        return data.with_columns({column: answers}, {column: self.target})

    def chances(self, member: Fitted, data: Instances) -> Floats:
        """The member's distribution over the two answers, for rows whose class is hidden."""
        asked = data.with_columns({}, {data.header.class_column: self.target})
        return member.model.distribution(asked)

    def title(self, header: Header) -> str:
        """What follows the member's number in the report."""
        if self.indices is None:
            first, second = np.flatnonzero(self.sides == self.sides) + 1
            return f", {first} vs {second}"
        chosen = select_range(self.indices, header.class_attribute.labels)
        return (
            f", using indicator values: Strings: {self.indices.replace(',', ' ')} \n"
            f"Invert: false\nCols: {','.join(str(label + 1) for label in chosen)}\n"
        )
