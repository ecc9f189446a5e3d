"""A kind of scheme, such as the classifier: its name, its run, and where it can be tried."""

import importlib
from collections.abc import Sequence
from typing import Any, Self


class Kind(str):
    """All that is particular to a kind of scheme. As a string, it is the kind's name.

    Args:
        name: What help and messages call it, such as `clusterer`.
        run: The `SchemeRun` class that gives its schemes a command line, with help and progress.
            `module:Class` puts off the import.
        hosts: For a part that cannot learn alone, option strings of schemes that take it.
            `wekalike check` tries the part inside the first one that accepts it.
    """

    hosts: tuple[str, ...]
    _run: type | str | None

    def __new__(cls, name: str, run: type | str | None = None, hosts: Sequence[str] = ()) -> Self:
        kind = super().__new__(cls, name)
        kind._run, kind.hosts = run, tuple(hosts)
        return kind

    @property
    def has_run(self) -> bool:
        return self._run is not None

    def run_class(self) -> Any:
        """The class of this kind's run, or None."""
        if not isinstance(self._run, str):
            return self._run
        module, _, name = self._run.partition(":")
        return getattr(importlib.import_module(module), name)
