"""The hooks through which built-ins and plugins alike add to wekalike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

if TYPE_CHECKING:
    from wekalike.core.scheme import Scheme
    from wekalike.evaluation.measures import Measure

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
def wekalike_measures() -> "list[Measure]":  # type: ignore[empty-body]
    """Return the measures that this plugin adds."""


@hookspec
def wekalike_augmenters() -> list[Callable[..., Any]]:  # type: ignore[empty-body]
    """Return the functions that the filter `Augment --function NAME` may call."""


@hookspec(firstresult=True)
def wekalike_run(scheme_class: "type[Scheme]", args: list[str]) -> int | None:
    """Run the command line of a kind that this plugin defines, and return the exit status.

    Return None for a scheme of any other kind.
    """
