"""The built-in plugin: tables of scheme names and where each is defined."""

from typing import TYPE_CHECKING

from wekalike.builtin import (
    bayes,
    experiment,
    explorer,
    files,
    filters,
    functions,
    imbalance,
    interop,
    spine,
    trees,
)
from wekalike.core.hookspecs import Lazy, hookimpl

if TYPE_CHECKING:
    from wekalike.evaluation.measures import Measure

_TABLES = (spine, files, bayes, trees, functions, filters, experiment, imbalance, explorer, interop)


@hookimpl
def wekalike_measures() -> "list[Measure]":
    from wekalike.evaluation.measures import builtin_measures

    return builtin_measures()


@hookimpl
def wekalike_schemes() -> list[Lazy]:
    return [
        Lazy(name, f"wekalike.{target}")
        for table in _TABLES
        for name, target in table.SCHEMES.items()
    ]
