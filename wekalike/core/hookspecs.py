"""The hooks through which built-ins and plugins alike add to wekalike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

if TYPE_CHECKING:
    from wekalike.core.record import Record
    from wekalike.core.scheme import Scheme
    from wekalike.data import Header

hookspec = pluggy.HookspecMarker("wekalike")
hookimpl = pluggy.HookimplMarker("wekalike")


class Lazy(NamedTuple):
    """A scheme that is imported only when it is used: its full name, and `module:Class`."""

    name: str
    target: str


@hookspec
def wekalike_schemes() -> "list[type[Scheme] | Lazy]":  # type: ignore[empty-body]
    """Return the schemes that this plugin adds, of any kind."""


@hookspec
def wekalike_measures() -> list[Any]:  # type: ignore[empty-body]
    """Return the `Measure`s that this plugin adds."""


@hookspec
def wekalike_augmenters() -> list[Callable[..., Any]]:  # type: ignore[empty-body]
    """Return the functions that the filter `Augment --function NAME` may call."""


@hookspec(firstresult=True)
def wekalike_run(scheme_class: "type[Scheme]", args: list[str]) -> int | None:
    """Run the command line of a kind that this plugin defines, and return the exit status.

    Return None for a scheme of any other kind. A `Kind` with a run needs no such hook.
    """


@hookspec(firstresult=True)
def wekalike_absent(short_name: str) -> str | None:
    """Return what to tell a user who names this scheme, which is not installed; or None."""


@hookspec
def wekalike_java_readers() -> list[Any]:  # type: ignore[empty-body]
    """Return the `JavaReader`s that this plugin adds. It is called only to open a Java file."""


@hookspec(firstresult=True)
def wekalike_load_java(path: str, header: "Header | None") -> "Record | None":
    """Open a model file that starts with Java's magic number. The built-in plugin does this."""
