"""Options are declared once, on a field. Parsing, printing, checking and help all follow."""

import dataclasses
import numbers
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from wekalike.javacompat import java_double, parse_double

T = TypeVar("T")


@dataclasses.dataclass(frozen=True, eq=False)
class Option:
    """One declared option. The last four fields come from the field that it is assigned to.

    `accepts` lists types that Python may give in place of text, such as data for a file's name.
    `metavar` and `aliases` are for the flags of our own commands.
    """

    flag: str
    help: str
    default: Any
    min: float | None = None
    max: float | None = None
    choices: Mapping[str, Any] | None = None
    when: Callable[[Any], bool] | None = None
    always: bool = True
    convert: Callable[[Any], Any] | None = None
    show: Callable[[Any], str] | None = None
    gui: str | None = None
    style: Literal["quoted", "tail"] | None = None
    until: str | None = None
    file: Literal["read", "write"] | None = None
    accepts: tuple[Any, ...] = ()
    metavar: str | None = None
    aliases: tuple[str, ...] = ()
    name: str = ""
    type: Any = str
    repeated: bool = False
    optional: bool = False

    @property
    def gui_name(self) -> str:
        """What Weka's GUI calls the option."""
        first, *rest = self.name.split("_")
        return self.gui or first + "".join(word.capitalize() for word in rest)

    @property
    def is_switch(self) -> bool:
        """Whether the flag stands alone, with no value after it."""
        return self.type is bool

    def read(self, text: str) -> Any:
        """The value that a word on the command line stands for, not yet checked."""
        if self.choices is not None:
            codes = {code.lower(): value for code, value in self.choices.items()}
            return codes.get(text.lower(), text)
        try:
            if self.type is int:
                return int(text)
            return parse_double(text) if self.type is float else text
        except ValueError:
            raise self._wrong_type(text) from None

    def text(self, value: Any) -> str:
        """The word that prints the value back."""
        if self.show:
            return self.show(value)
        if self.choices is not None:
            return next(code for code, choice in self.choices.items() if choice == value)
        return java_double(value) if self.type is float else str(value)

    def checked(self, value: Any) -> Any:
        """The value as it is stored, or `ValueError` with the end of a sentence about it."""
        if isinstance(value, self.accepts):
            return value
        if self.choices is not None:
            if value not in self.choices.values():
                raise ValueError(f"must be one of {self.choices_text()}, not {value!r}")
            return value
        value = self._typed(value)
        if self.min is not None and not value >= self.min:
            raise ValueError(f"must be at least {self.min}, not {value}")
        if self.max is not None and not value <= self.max:
            raise ValueError(f"must be at most {self.max}, not {value}")
        return self.convert(value) if self.convert else value

    def choices_text(self) -> str:
        """The allowed codes, each with its meaning, for help and messages."""
        pairs = (self.choices or {}).items()
        return ", ".join(
            code if code == str(value) else f"{code} ({value})" for code, value in pairs
        )

    def _typed(self, value: Any) -> Any:
        if hasattr(value, "dtype") and getattr(value, "ndim", None) == 0:
            value = value.item()
        if self.type is str and isinstance(value, os.PathLike):
            value = os.fspath(value)
        accepted = {int: numbers.Integral, float: numbers.Real}.get(self.type, self.type)
        fits = isinstance(value, accepted) and (self.is_switch or not isinstance(value, bool))
        if not fits:
            raise self._wrong_type(value)
        if self.type is int and abs(value) >= 2**63:
            raise ValueError(f"is too large: {value}")
        return self.type(value) if self.type in (int, float) else value

    def _wrong_type(self, value: Any) -> ValueError:
        names = {int: "a whole number", float: "a number", bool: "True or False", str: "text"}
        return ValueError(f"must be {names.get(self.type, self.type)}, not {value!r}")


def option(
    flag: str,
    help: str,
    *,
    default: T,
    min: float | None = None,
    max: float | None = None,
    choices: Sequence[T] | Mapping[str, T] | None = None,
    when: Callable[[Any], bool] | None = None,
    always: bool = True,
    convert: Callable[[Any], Any] | None = None,
    show: Callable[[Any], str] | None = None,
    gui: str | None = None,
    file: Literal["read", "write"] | None = None,
) -> T:
    """Declare an option of a scheme, on a field annotated `bool`, `int`, `float` or `str`.

    A `bool` is a switch, whose flag turns the default over. `X | None` may be left unset, and
    `tuple[X, ...]` repeats the flag.

    Args:
        flag: Its spelling on the command line: `-M`, or `--long-flag` if Weka has no such option.
        help: One sentence for `-h` and the reference.
        default: Its value when it is not given.
        min: The least value allowed.
        max: The greatest value allowed.
        choices: The values allowed, or a mapping from command-line codes to values.
        when: Given the scheme, says whether the option is printed back.
        always: False prints the option back only when it is not at its default.
        convert: Checks or normalises a value; raises `ValueError("must be ...")` to refuse it.
        show: Prints a value back, where the usual text is not Weka's.
        gui: Its name in Weka's GUI, if that is not the field's name in camelCase.
        file: It names a file that is read or written, so a run checks that no input is replaced.
    """
    if choices is not None and not isinstance(choices, Mapping):
        choices = {str(choice): choice for choice in choices}
    declared: T = as_field(
        Option(flag, help, default, min, max, choices, when, always, convert, show, gui, file=file)
    )
    return declared


def nested(
    flag: str,
    help: str,
    *,
    default: Any,
    style: Literal["quoted", "tail"] = "quoted",
    until: str | None = None,
    when: Callable[[Any], bool] | None = None,
    always: bool = True,
    show: Callable[[Any], str] | None = None,
    gui: str | None = None,
) -> Any:
    """Declare an option whose value is a scheme, of the kind that the field's annotation names.

    `default` may be an option string, which is not imported until it is needed. The style
    `quoted` is `-F "Name -x"` and `tail` is `-W Name -- -x`; a tail that another follows names
    that one's flag in `until`. The other arguments are those of `option`.
    """
    declared = Option(
        flag, help, default, when=when, always=always, show=show, gui=gui, style=style, until=until
    )
    return as_field(declared)


def as_field(declared: Option) -> Any:
    return dataclasses.field(default=declared.default, metadata={"option": declared})
