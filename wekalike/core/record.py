"""Learned state, in a form that a model file can store without running code."""

import dataclasses
from typing import Any, ClassVar, Self, dataclass_transform

from wekalike.core.frozen import Frozen


@dataclass_transform(frozen_default=True, eq_default=False)
class Record(Frozen):
    """Base of all learned state. A subclass is a frozen dataclass.

    Fields may hold None, numbers, strings, NumPy arrays, headers, data sets, schemes, other
    records, and tuples of these. A model file names a record by its tag: its top package and class
    name, or the one that it states, as in `class Node(Record, tag="acme.RuleNode")`. Keep the tag
    and the field names stable, and give any new field a default.
    """

    _record_tag: ClassVar[str]

    def __init_subclass__(cls, tag: str | None = None, **rest: Any) -> None:
        super().__init_subclass__(**rest)
        # Without the module, so that a class can move within its package.
        cls._record_tag = tag or f"{cls.__module__.partition('.')[0]}.{cls.__name__}"
        cls._declare_fields(kw_only=False)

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
