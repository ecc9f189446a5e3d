"""Learned state, in a form that a model file can store without running code."""

import dataclasses
from typing import Any, Self, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False)
class Record:
    """Base of all learned state. A subclass is a frozen dataclass.

    Fields may hold None, numbers, strings, NumPy arrays, headers, data sets, schemes, other
    records, and tuples of these. A model file names a record by its package and class name, so
    keep that name and the field names stable, and give any new field a default.
    """

    def __init_subclass__(cls, **rest: Any) -> None:
        super().__init_subclass__(**rest)
        dataclasses.dataclass(cls, frozen=True, eq=False, repr=False)

    def for_saving(self) -> Self:
        """The record as a model file stores it. Override it to pack a field of another type."""
        return self

    def __repr__(self) -> str:
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        listed = ", ".join(f"{field.name}={_brief(getattr(self, field.name))}" for field in fields)
        return f"{type(self).__name__}({listed})"


def _brief(value: object) -> str:
    if shape := getattr(value, "shape", None):
        small = len(shape) == 1 and shape[0] <= 10
        return str(value) if small else f"<array {'x'.join(map(str, shape))}>"
    text = f"<{len(value)} items>" if isinstance(value, tuple) and len(value) > 3 else repr(value)
    return text if len(text) <= 70 else f"<{type(value).__name__}>"
