"""The contract of a filter: it learns from a first batch, and then transforms later ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import ClassVar

import numpy as np

from wekalike.core import registry
from wekalike.core.capabilities import Capabilities
from wekalike.core.fitted import FittedScheme
from wekalike.core.kind import Kind
from wekalike.core.learner import Learner
from wekalike.core.record import Record
from wekalike.core.scheme import family
from wekalike.data import Bools, Header, Instances
from wekalike.data.labels import label_fault
from wekalike.errors import DataError

# Precedes a plugin's oversampler in a relation's name, which may be read without the plugin.
OVERSAMPLED = "-wekalike.oversampled"


class Transform(Record):
    """What a filter has learned, to apply to later batches such as test rows."""

    def apply(self, data: Instances) -> Instances:
        raise NotImplementedError(f"{type(self).__name__} must define apply(data)")

    def keeps(self, data: Instances) -> Bools:
        """Which rows of a later batch `apply` keeps."""
        return np.ones(len(data), dtype=bool)

    def unread(self, header: Header) -> set[int]:
        """The columns of a later batch that are sure to have no effect on `apply`."""
        return set()


class PassThrough(Transform):
    """Leaves later batches alone. Samplers return it, so that they never touch test rows."""

    def apply(self, data: Instances) -> Instances:
        return data


class Filter(Learner, kind=Kind("filter", "wekalike.runs.filter:FilterRun")):
    """Changes rows or attributes. Authors write `build`; callers use `fit`.

    `row_by_row` says that it learns from nothing but the header, if its members do not either.
    A file of any size is then filtered block by block. A subclass must say so again.
    """

    capabilities = Capabilities.everything()
    row_by_row: ClassVar[bool] = False

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        """Return the transform for later batches, and the filtered first batch."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def fit(self, data: Instances) -> tuple["FittedFilter", Instances]:
        """Check the data and `build`. The relation's name records the filter, as in Weka."""
        transform, output = self.build(self.admit(data))
        grew = isinstance(transform, PassThrough) and len(output) > len(data)
        adds_rows = grew or self.capabilities.oversamples
        mark = OVERSAMPLED if adds_rows and self.name not in registry.builtin_names() else ""
        relation = output.header.relation + mark + self.relation_suffix()
        fitted = FittedFilter(self, data.header.structure(), transform, relation)
        return fitted, output.with_relation(relation)

    def streams(self) -> bool:
        """Whether `fit_blocks` can take more than one block."""
        filters = (type(each) for each in family(self) if isinstance(each, Filter))
        return all(vars(each).get("row_by_row") for each in filters)

    def fit_blocks(self, blocks: Iterator[Instances]) -> tuple["FittedFilter", Iterator[Instances]]:
        """`fit` on a first batch that comes in blocks, which are filtered as they are asked for."""
        fitted, output = self.fit(next(blocks))
        return fitted, chain([output], (self.fit(block)[1] for block in blocks))

    def relation_suffix(self) -> str:
        """What the filter adds to the name of the relation."""
        options = "".join(word.strip() for word in self.to_args())
        return f"-{self.name or type(self).__name__}{options}"


class Sampler(Filter):
    """A filter that adds, drops or weighs training rows, and never touches test rows.

    Authors write `sample`. One that adds rows declares `oversamples=True` in its capabilities.
    """

    def sample(self, data: Instances) -> Instances:
        """The rows to learn from, in place of these."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(data)")

    def build(self, data: Instances) -> tuple[Transform, Instances]:
        output = self.sample(data)
        if (fault := label_fault(output)) and not label_fault(data):
            raise DataError(
                f"{self.short_name()} made a row in which {fault}. Such a cell is the index of a "
                "label, so copy it from a row, and blend only numeric attributes."
            )
        return PassThrough(), output

    def supports(self) -> Capabilities:
        return replace(self.capabilities, resamples=True)


class FittedFilter(FittedScheme, Transform):
    """A transform, with the filter that built it and the header of its first batch."""

    _learnt_from: ClassVar[str] = "the filter's first batch"

    scheme: Filter
    header: Header
    transform: Transform
    relation: str

    def apply(self, data: Instances) -> Instances:
        return self.transform.apply(self.aligned(data)).with_relation(self.relation)

    def keeps(self, data: Instances) -> Bools:
        return self.transform.keeps(self.aligned(data))

    def unread(self, header: Header) -> set[int]:
        return self.transform.unread(header)

    def unread_columns(self) -> set[int]:
        return self.unread(self.header)
