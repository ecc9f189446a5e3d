"""Deferred imports: lazy package exports and optional extras."""

import importlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from wekalike.errors import MissingExtraError


def lazy_exports(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """Return `__getattr__`, `__dir__` and `__all__` for a package, from its `__init__.pyi`.

    The stub is the one list of public names: type checkers read it, and at run time each name
    is imported on first use, so a command loads only the schemes that it names. Each of its
    lines reads `from MODULE import NAME as NAME`.
    """
    module = sys.modules[package]
    with open(f"{module.__path__[0]}/__init__.pyi", encoding="utf-8") as stub:
        lines = [line.split() for line in stub if line.startswith("from ")]
    origins = {name: origin for _, origin, _, name, *_ in lines}

    def load(name: str) -> Any:
        if name not in origins:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(importlib.import_module(origins[name]), name)
        setattr(module, name, value)
        return value

    return load, lambda: sorted(origins), sorted(origins)


def require(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say which extra of wekalike installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]}, which could not be imported ({error}). "
            f'Install it with: pip install "wekalike[{extra}]"'
        ) from error
