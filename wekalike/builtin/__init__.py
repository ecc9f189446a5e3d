"""The built-in plugin, which adds its schemes and measures through the same hooks as any other."""

from typing import TYPE_CHECKING

from wekalike.builtin.schemes import SCHEMES
from wekalike.core.hookspecs import Lazy, hookimpl

if TYPE_CHECKING:
    from wekalike.core import Record
    from wekalike.data import Header
    from wekalike.evaluation.measures import Measure
    from wekalike.java_models import JavaReader


@hookimpl
def wekalike_schemes() -> list[Lazy]:
    return [Lazy(name, f"wekalike.{target}") for name, target in SCHEMES.items()]


@hookimpl
def wekalike_measures() -> "list[Measure]":
    from wekalike.evaluation.measures import builtin_measures

    return builtin_measures()


@hookimpl
def wekalike_absent(short_name: str) -> str | None:
    from wekalike.builtin.absent import advice_on

    return advice_on(short_name)


@hookimpl
def wekalike_java_readers() -> "list[JavaReader]":
    from wekalike.java_models.builtin import READERS

    return READERS


@hookimpl
def wekalike_load_java(path: str, header: "Header | None") -> "Record":
    from wekalike.java_models.files import load_model

    return load_model(path, header)
