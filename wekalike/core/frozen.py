"""Dataclasses that cannot be changed, and are quick to declare."""

import dataclasses
from typing import ClassVar, NoReturn


class Frozen:
    """Lets `__init__` set each field once.

    `frozen=True` does the same, but compiles two more methods for each class. A command declares
    some fifty, so that would be a twentieth of its start-up.
    """

    _field_names: ClassVar[frozenset[str]] = frozenset()

    @classmethod
    def _declare_fields(cls, *, kw_only: bool) -> None:
        # A frozen dataclass that is mixed in has only frozen heirs.
        frozen = any(getattr(vars(c).get("__dataclass_params__"), "frozen", 0) for c in cls.__mro__)
        dataclasses.dataclass(cls, frozen=frozen, kw_only=kw_only, eq=False, repr=False)
        cls._field_names = frozenset(each.name for each in dataclasses.fields(cls))  # type: ignore[arg-type]

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__dict__ or name not in self._field_names:
            raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")
        self.__dict__[name] = value

    def __delattr__(self, name: str) -> NoReturn:
        raise dataclasses.FrozenInstanceError(f"cannot delete field {name!r}")
