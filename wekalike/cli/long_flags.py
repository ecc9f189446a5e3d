"""Finding a command's flags wherever they stand, even among the options of a nested scheme.

A run declares its flags, `--plot` as much as `-t`. The dispatcher moves them ahead of the first
`--`, where `Words` reads them.
"""

from wekalike.core import Scheme
from wekalike.core.options import Option
from wekalike.core.words import UnknownFlagError, Words
from wekalike.errors import OptionError


def taken(args: list[str], flag: str, has_value: bool = True) -> tuple[list[str], list[str]]:
    """Split a line into every use of one flag, with its values, and the other words."""
    found, rest, words = [], [], iter(args)
    for word in words:
        if has_value and word.startswith("--") and word.startswith(flag + "="):
            found += word.split("=", 1)
        elif word != flag:
            rest.append(word)
        elif not has_value:
            found.append(word)
        elif (value := next(words, None)) is None:
            raise OptionError(f"{flag} needs a value after it.")
        else:
            found += [word, value]
    return found, rest


def general_flags_first(
    scheme_class: type[Scheme], general: type[Scheme], args: list[str]
) -> list[str]:
    """Move the command's flags out of the tail: the long ones, and those that no member knows."""
    if "--" not in args:
        return args
    flags = {declared.flag: declared for declared in general.options()}
    for declared in flags.values():
        if declared.flag.startswith("--"):
            args = _hoisted(args, declared)
    while not flags.keys().isdisjoint(tail := args[args.index("--") :]):
        stray = _first_unknown(scheme_class, list(flags.values()), args)
        if stray is None or stray not in flags or stray not in tail:
            break
        # A member may use the same flag, as Stacking does -X; an appended one comes last.
        place = len(args) - 1 - args[::-1].index(stray)
        end = place + (1 if flags[stray].is_switch else 2)
        args = args[place:end] + args[:place] + args[end:]
    return args


def _hoisted(args: list[str], declared: Option) -> list[str]:
    found, rest = taken(args, declared.flag, not declared.is_switch)
    return found + rest


def _first_unknown(
    scheme_class: type[Scheme], general: list[Option], args: list[str]
) -> str | None:
    words = Words(args)
    for declared in general:
        (words.switch if declared.is_switch else words.values)(declared.flag)
    try:
        scheme_class.from_args(words.rest())
    except UnknownFlagError as error:
        return error.flag
    return None
