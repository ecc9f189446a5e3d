"""A scheme is a named, immutable set of options that reads and prints as a Weka option string."""

import dataclasses
import inspect
import sys
import types
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, Union, dataclass_transform, get_args, get_origin

import numpy as np

from wekalike import limits
from wekalike.core import registry
from wekalike.core.frozen import Frozen
from wekalike.core.kind import Kind
from wekalike.core.options import Option, nested, option
from wekalike.core.words import Words, join_options, split_options
from wekalike.errors import OptionError, did_you_mean, with_article

_depth = ContextVar("depth", default=0)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(option, nested))
class Scheme(Frozen):
    """Base of everything that has options. A subclass is a frozen, keyword-only dataclass.

    `class K2(SearchAlgorithm, name="weka...K2")` declares a scheme under its full name.
    `class Kernel(Scheme, kind=Kind("kernel", hosts=["SMO"]))` declares a kind of scheme. A bare
    name will do for a `Kind`, and `runs_alone=True` then says that the hook `wekalike_run` gives
    it a command line. A scheme with `namesake = True` leaves to the others any short name that
    it shares with them, so that its arrival changes no command.

    Options print back as the class's own, the inherited ones, then tails. Where Weka's order
    differs, `flag_order` lists the flags that come first.
    """

    name: ClassVar[str] = ""
    kind: ClassVar[Kind] = Kind("scheme")
    runs_alone: ClassVar[bool] = False
    namesake: ClassVar[bool] = False
    flag_order: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(
        cls, name: str = "", kind: str | None = None, runs_alone: bool = False, **rest: Any
    ) -> None:
        super().__init_subclass__(**rest)
        cls.name = name
        if kind is not None:
            cls.kind = kind if isinstance(kind, Kind) else Kind(kind)
            cls.runs_alone = runs_alone or cls.kind.has_run
        cls.__doc__ = cls.__doc__ or " "  # or the dataclass would make one from the signature
        cls._declare_fields(kw_only=True)

    def __post_init__(self) -> None:
        for declared in self.options():
            object.__setattr__(self, declared.name, self._checked(declared))
        self.validate()

    def validate(self) -> None:
        """Override this to refuse a combination of options, by raising `OptionError`."""

    @classmethod
    def short_name(cls) -> str:
        """The last part of the full name, such as `J48`."""
        return cls.name.rpartition(".")[2] or cls.__name__

    @classmethod
    def help_text(cls) -> str:
        """What `-h` and the reference say about the scheme: by default its docstring."""
        return inspect.cleandoc(cls.__doc__ or "")

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """The declared options, in printing order."""
        return _declared_options(cls)  # type: ignore[arg-type]

    @classmethod
    def from_args(cls, args: Sequence[str]) -> Self:
        """Read the words that follow the scheme's name."""
        words = Words(args)
        scheme = cls.from_words(words)
        words.finish(cls.short_name(), _separator_advice(scheme, words))
        return scheme

    @classmethod
    def from_words(cls, words: Words) -> Self:
        """Take this scheme's options out of a command line, and leave the rest."""
        return cls(**cls._take_options(words))

    @classmethod
    def _take_options(cls, words: Words) -> dict[str, Any]:
        given = {}
        # A tail that stops at a flag goes first: the words after it are read with the head.
        for declared in sorted(cls.options(), key=lambda each: each.until is None):
            try:
                value = _take(declared, words)
            except OptionError:
                raise
            except ValueError as error:
                raise cls._fault(declared, error) from None
            if value is not None:
                given[declared.name] = value
        return given

    def to_args(self) -> list[str]:
        """The options as Weka prints them back."""
        return [word for declared in self.options() for word in option_words(self, declared)]

    def replace(self, **changes: Any) -> Self:
        """A copy with some options changed."""
        known = [declared.name for declared in self.options()]
        for name in changes.keys() - known:
            hint = did_you_mean(name, known)
            raise OptionError(f"{self.short_name()} has no option '{name}'.{hint}")
        return dataclasses.replace(self, **changes)  # type: ignore[type-var]

    def settings(self) -> dict[str, Any]:
        """The value of each option, by field name."""
        return {declared.name: getattr(self, declared.name) for declared in self.options()}

    def members(self) -> list["Scheme"]:
        """The schemes nested directly in this one."""
        values = (v if isinstance(v, tuple) else (v,) for v in self.settings().values())
        return [member for group in values for member in group if isinstance(member, Scheme)]

    def spec(self) -> str:
        """The name and options as Weka prints a member: with a space between, even if empty."""
        return f"{self.name or type(self).__name__} {join_options(self.to_args())}"

    def changed_options(self) -> list[Option]:
        """The options that are not at their defaults."""
        return [each for each in self.options() if not _at_default(self, each)]

    def __str__(self) -> str:
        return self.spec().rstrip()

    def __repr__(self) -> str:
        changed = (each.name for each in self.changed_options())
        listed = ", ".join(f"{name}={getattr(self, name)!r}" for name in changed)
        return f"{type(self).__name__}({listed})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scheme) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[Any, ...]:
        # NaN is a real option value in Weka, and must equal itself here.
        values = self.settings().values()
        return type(self), *["NaN" if isinstance(v, float) and v != v else v for v in values]

    def _checked(self, declared: Option) -> Any:
        try:
            return _stored(declared, getattr(self, declared.name))
        except OptionError:
            raise
        except ValueError as error:
            raise self._fault(declared, error) from None

    @classmethod
    def _fault(cls, declared: Option, error: ValueError) -> OptionError:
        return OptionError(f"{cls.short_name()}: {declared.flag} ({declared.name}) {error}.")


class Seeded(Scheme):
    """Marks a scheme whose `seed` a meta-scheme may replace, as Weka's meta-schemes do."""

    seed: int = option("-S", "Seed of the random numbers.", default=1)

    def numpy_random(self) -> "np.random.Generator":
        """A new NumPy generator for the seed. Meta-schemes hand out negative ones too."""
        return np.random.default_rng(self.seed % 2**64)


def family(scheme: Scheme) -> list[Scheme]:
    """The scheme, and every scheme nested in it at any depth."""
    return [scheme, *(each for member in scheme.members() for each in family(member))]


S = TypeVar("S", bound=Scheme)


def parse(spec: str | Sequence[str], kind: type[S] = Scheme) -> S:  # type: ignore[assignment]
    """Make a scheme from its name and options: `parse("J48 -C 0.1", Classifier)`.

    The name may be any dotted ending of the full name that is unique among schemes of `kind`.
    """
    words = split_options(spec) if isinstance(spec, str) else list(spec)
    if not words:
        raise OptionError(f"Expected the name of {with_article(kind.kind)}, but the text is empty.")
    limits.OPTION_DEPTH.check(_depth.get() + 1, "This option string")
    token = _depth.set(_depth.get() + 1)
    try:
        return registry.find(words[0], kind).from_args(words[1:])
    finally:
        _depth.reset(token)


@cache
def _declared_options(cls: type[Scheme]) -> tuple[Option, ...]:
    fields = getattr(cls, "__dataclass_fields__", {})
    found: dict[str, Option] = {}
    for owner in cls.__mro__:
        for name, annotation in getattr(owner, "__annotations__", {}).items():
            if name not in found and name in fields and "option" in fields[name].metadata:
                if isinstance(annotation, str):
                    annotation = _evaluated(annotation, owner)
                found[name] = _bound(fields[name].metadata["option"], name, annotation)
    places = {flag: place for place, flag in enumerate(cls.flag_order)}
    return tuple(
        sorted(found.values(), key=lambda o: (o.style == "tail", places.get(o.flag, len(places))))
    )


def _evaluated(annotation: str, owner: type) -> Any:
    from typing import get_type_hints

    holder = types.SimpleNamespace(__annotations__={"field": annotation})
    return get_type_hints(holder, vars(sys.modules[owner.__module__]))["field"]


def _bound(declared: Option, name: str, annotation: Any) -> Option:
    optional = types.NoneType in get_args(annotation)
    if optional:
        annotation = next(each for each in get_args(annotation) if each is not types.NoneType)
    repeated = get_origin(annotation) is tuple
    if repeated:
        annotation = get_args(annotation)[0]
    if get_origin(annotation) in (Union, types.UnionType):
        annotation = get_args(annotation)[0]
    annotation = get_origin(annotation) or annotation
    return dataclasses.replace(
        declared, name=name, type=annotation, repeated=repeated, optional=optional
    )


def _stored(declared: Option, value: Any) -> Any:
    if (value is None and declared.optional) or isinstance(value, declared.accepts):
        return value
    if not declared.repeated:
        return _stored_item(declared, value)
    if not isinstance(value, tuple | list):
        raise ValueError(f"must be a tuple, not {value!r}")
    return tuple(_stored_item(declared, item) for item in value)


def _stored_item(declared: Option, value: Any) -> Any:
    if declared.style is None:
        return declared.checked(value)
    if isinstance(value, str):
        return parse(value, declared.type)
    if not isinstance(value, declared.type):
        wanted = with_article(declared.type.kind)
        raise ValueError(f"must be {wanted} or its option string, not {value!r}")
    return value


def _take(declared: Option, words: Words) -> Any:
    """Remove one option from the command line and return its value; None if it is not there."""
    if declared.is_switch:
        return not declared.default if words.switch(declared.flag) else None
    if declared.repeated:
        return tuple(map(declared.read, words.values(declared.flag))) or None
    text = words.value(declared.flag)
    if declared.style != "tail":
        return None if text is None else declared.read(text)
    if text is None and (declared.until or not words.tail):
        return None
    head = [_stored(declared, declared.default).name] if text is None else split_options(text)
    return parse(head + words.take_tail(declared.until), declared.type)


def _separator_advice(scheme: Scheme, words: Words) -> str:
    """What to say if the first word left over is a flag of the scheme after `-W`."""
    for declared in scheme.options() if words.head else ():
        member = getattr(scheme, declared.name) if declared.style == "tail" else None
        if member and any(each.flag == words.head[0] for each in member.options()):
            name = member.short_name()
            return f"If it is {name}'s, write: {declared.flag} {name} -- {words.head[0]} ..."
    return ""


def _at_default(scheme: Scheme, declared: Option) -> bool:
    value, default = getattr(scheme, declared.name), _stored(declared, declared.default)
    return bool(value == default or (default != default and value != value))


def option_words(scheme: Scheme, declared: Option) -> list[str]:
    """One option as it is printed back."""
    value = getattr(scheme, declared.name)
    if value is None or (declared.when and not declared.when(scheme)):
        return []
    if (declared.is_switch or not declared.always) and _at_default(scheme, declared):
        return []
    if declared.is_switch:
        return [declared.flag]
    if declared.style == "tail":
        inner = value.to_args()
        return [declared.flag, value.name, *(["--", *inner] if inner or declared.until else [])]
    show = declared.text if declared.style is None else declared.show or Scheme.spec
    if isinstance(value, dict):
        value = [f"{label}={item}" for label, item in value.items()]
    items = value if declared.repeated and not isinstance(value, Scheme) else (value,)
    return [word for item in items for word in (declared.flag, show(item))]
