"""Finding a scheme's class by name."""

import importlib
import os
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from wekalike.core.hookspecs import Lazy
from wekalike.core.plugins import Plugins, declaration_fault
from wekalike.errors import OptionError, did_you_mean, with_article

if TYPE_CHECKING:
    from wekalike.core.scheme import Scheme

S = TypeVar("S", bound="Scheme")


@cache
def plugins() -> Plugins:
    """The plugins of this process. At first only the built-in one is loaded."""
    return Plugins()


def load_plugin(source: str | os.PathLike[str]) -> None:
    """Add a plugin that is not installed, from a `.py` file or a module, as `--plugin` does."""
    plugins().load(os.fspath(source))


def find(name: str, kind: type[S]) -> type[S]:
    """The scheme of `kind` whose full name is `name` or ends with it.

    Installed plugins are loaded only if no built-in matches, so they cannot change a command
    that works without them.
    """
    found = _matches(name, kind, builtin_only=True)
    if not found:
        plugins().scan()
        found = _matches(name, kind, builtin_only=False)
    if len(found) > 1:
        listed = "".join(f"\n  {each.name}" for each in found)
        raise OptionError(f"The name {name} is ambiguous. Write more of one of these:{listed}")
    if not found:
        raise _unknown(name, kind)
    return found[0]


def schemes(kind: type[S]) -> list[type[S]]:
    """Every scheme of a kind, built in or installed, by full name. This imports them all."""
    plugins().scan()
    return _loaded(sorted(plugins().entries), kind)


def builtin_names() -> list[str]:
    """The full names of the built-in schemes. This imports none of them."""
    return plugins().loaded[0].schemes


def plugin_schemes(kind: type[S]) -> list[type[S]]:
    """The schemes of a kind that plugins add. This imports no built-in one."""
    plugins().scan()
    return _loaded([name for plugin in plugins().loaded[1:] for name in plugin.schemes], kind)


def shortest_name(scheme: "type[Scheme]") -> str:
    """The shortest ending of a scheme's name that finds it."""
    parts = scheme.name.split(".")
    for start in reversed(range(len(parts))):
        ending = ".".join(parts[start:])
        if _matches(ending, _root(), builtin_only=False) == [scheme]:
            return ending
    return scheme.name


def _root() -> "type[Scheme]":
    from wekalike.core.scheme import Scheme

    return Scheme


def _matches(name: str, kind: type[S], *, builtin_only: bool) -> list[type[S]]:
    names = builtin_names() if builtin_only else list(plugins().entries)
    ending = "." + name.removeprefix(".")
    is_full = name in names or ("." in name and name in plugins().entries)
    found = _loaded([name] if is_full else [each for each in names if each.endswith(ending)], kind)
    found = [each for each in found if not each.namesake] or found
    return [each for each in found if each.runs_alone] or found


def _loaded(names: list[str], kind: type[S]) -> list[type[S]]:
    classes = (_load(name) for name in names)
    return [each for each in classes if each is not None and issubclass(each, kind)]


def _load(name: str) -> type | None:
    registered = plugins()
    entry = registered.entries[name]
    if not isinstance(entry, Lazy):
        return entry
    module, _, attribute = entry.target.partition(":")
    owner = next(plugin for plugin in registered.loaded if name in plugin.schemes)
    try:
        scheme: type[Scheme] = getattr(importlib.import_module(module), attribute)
        if owner is registered.loaded[0]:
            return scheme
        fault = declaration_fault(scheme)
        if not fault and scheme.name != name:
            fault = f"Lazy calls it {name}, but the class is named {scheme.name}"
    except (Exception, SystemExit) as error:
        if owner is registered.loaded[0]:
            raise
        fault = f"{name} cannot be imported: {type(error).__name__}: {error}"
    if not fault:
        return scheme
    registered.report(owner, fault)
    del registered.entries[name]
    owner.schemes.remove(name)
    return None


def _unknown(name: str, kind: "type[Scheme]") -> OptionError:
    if others := _matches(name, _root(), builtin_only=False):
        found, wanted = with_article(others[0].kind), with_article(kind.kind)
        return OptionError(f"{name} is {found}, but {wanted} is needed here.")
    short_names = {each.rpartition(".")[2]: each for each in plugins().entries}
    short = name.rpartition(".")[2]
    advice = plugins().manager.hook.wekalike_absent(short_name=short)
    if advice and short not in short_names:
        return OptionError(advice)
    hint = f" Did you mean {short_names[short]}?" if short in short_names else ""
    # Only a slip of a letter or two comes this near. Names that share a word do other jobs.
    hint = hint or did_you_mean(short, short_names, max(0.8, 1 - 1.5 / (len(short) + 1)))
    return OptionError(f"There is no {kind.kind} named {name}.{hint} See: wekalike list")
