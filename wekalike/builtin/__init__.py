"""The built-in plugin, which adds its schemes and measures through the same hooks as any other."""

from typing import TYPE_CHECKING

from wekalike.builtin.schemes import SCHEMES
from wekalike.core.hookspecs import Lazy, hookimpl

if TYPE_CHECKING:
    from wekalike.evaluation.measures import Measure


@hookimpl
def wekalike_schemes() -> list[Lazy]:
    return [Lazy(name, f"wekalike.{target}") for name, target in SCHEMES.items()]


@hookimpl
def wekalike_measures() -> "list[Measure]":
    from wekalike.evaluation.measures import builtin_measures

    return builtin_measures()
