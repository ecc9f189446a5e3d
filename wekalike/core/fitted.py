"""What every fitted scheme shares: its scheme, its header, and the check of later data."""

import math
from typing import TYPE_CHECKING, ClassVar

from wekalike.core.record import Record
from wekalike.data import Header, Instances
from wekalike.errors import DataError

if TYPE_CHECKING:
    from wekalike.core.scheme import Scheme


class FittedScheme(Record):
    """Base of what `fit` returns, for any kind. A subclass has the fields `scheme` and `header`."""

    _learnt_from: ClassVar[str] = "the model's training data"

    if TYPE_CHECKING:

        @property
        def scheme(self) -> Scheme: ...
        @property
        def header(self) -> Header: ...

    def describe(self) -> str:
        """What was learned, as Weka prints it."""
        return repr(self)

    def aligned(self, data: Instances) -> Instances:
        """The data with the attributes and class of `header`, or `DataError` if it does not fit."""
        if not self.header.difference(data.header):
            return data.with_class(self.header.class_index)
        return aligned(self.without_unread(data), self.header, self._learnt_from)

    def unread_columns(self) -> set[int]:
        """The columns whose values are sure to have no effect, such as ids that are removed."""
        return set()

    def without_unread(self, data: Instances) -> Instances:
        """The data with nothing in those columns, so that their new labels do not matter."""
        ours, theirs = self.header.attributes, data.attributes
        blank = {
            j: ours[j]
            for j in self.unread_columns() - {self.header.class_index}
            if j < len(theirs) and theirs[j].name == ours[j].name and theirs[j] != ours[j]
        }
        return data.with_columns(dict.fromkeys(blank, math.nan), blank)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.scheme!r} on {self.header.relation!r}>"


def aligned(data: Instances, header: Header, origin: str) -> Instances:
    """Labels are matched by name, since each CSV file numbers them in its own order."""
    if header.difference(data.header):
        from wekalike.data.matching import with_labels_of

        data = with_labels_of(header, data)
        if fault := header.difference(data.header):
            raise DataError(f"The data does not fit {origin}: {fault}.")
    return data.with_class(header.class_index)
