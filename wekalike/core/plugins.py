"""Loading plugins one by one, so that a broken plugin spoils nothing else."""

import contextlib
import dataclasses
import importlib
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import pluggy

from wekalike.core import hookspecs
from wekalike.core.hookspecs import Lazy
from wekalike.errors import OptionError, warn


@dataclass
class Plugin:
    """Where a plugin came from, the schemes that it added, and what went wrong with it."""

    name: str
    origin: str
    version: str = ""
    schemes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Plugins:
    """The plugins loaded so far, and their schemes by full name."""

    def __init__(self) -> None:
        self.manager = pluggy.PluginManager("wekalike")
        self.manager.add_hookspecs(hookspecs)
        self.loaded: list[Plugin] = []
        self.entries: dict[str, type | Lazy] = {}
        self.requested: list[str] = []
        self.checksums: dict[str, int] = {}
        self._scanned = False
        # Like any other plugin it is known here only by name, but it needs no scan to be found.
        self.add(Plugin("builtin", "wekalike"), lambda: importlib.import_module("wekalike.builtin"))

    def add(self, plugin: Plugin, load: Callable[[], object]) -> None:
        """Register the module that `load` returns. A failure is kept in `plugin.errors`."""
        module = None
        try:
            # Standard output may be a data file, which a stray print must not spoil.
            with contextlib.redirect_stdout(sys.stderr):
                module = load()
            if self.manager.is_registered(module):
                return
            entries = self._register(plugin.name, module)
        except (Exception, SystemExit) as error:
            if module is not None and self.manager.is_registered(module):
                self.manager.unregister(module)
            self.report(plugin, f"{type(error).__name__}: {error}")
            entries = []
        self.loaded.append(plugin)
        for entry in entries:
            if fault := None if isinstance(entry, Lazy) else declaration_fault(entry):
                self.report(plugin, fault)
            elif entry.name in self.entries:
                self.report(plugin, f"the name {entry.name} is already taken")
            else:
                self.entries[entry.name] = entry
                plugin.schemes.append(entry.name)

    def load(self, source: str) -> None:
        """Add a plugin that is not installed, from a `.py` file or by its module's name.

        `requested` remembers it, for a worker process to load too, and `checksums` its text.
        """
        name = source
        if os.sep in source and not source.endswith(".py"):
            raise OptionError(f"--plugin takes a .py file or a module's name, not {source}.")
        if source.endswith(".py"):
            source = os.path.abspath(source)
            folder, name = os.path.split(source.removesuffix(".py"))
            if not os.path.isfile(source):
                raise OptionError(f"Cannot load the plugin {source}: there is no such file.")
        else:
            folder = os.getcwd()
        # Last, so that no neighbour of the plugin can stand in for an installed module.
        if folder not in sys.path:
            sys.path.append(folder)
        self.requested.append(source)
        self.add(Plugin(name, source), lambda: _imported(name, source))
        if path := getattr(sys.modules.get(name), "__file__", None):
            with open(path, "rb") as file:
                self.checksums[source] = zlib.crc32(file.read())

    def forget_requested(self) -> None:
        """Drop the modules that `load` imported, so that new `Plugins` read them again."""
        for plugin in self.loaded:
            if plugin.origin in self.requested:
                cached = getattr(sys.modules.pop(plugin.name, None), "__cached__", None)
                # Python trusts bytecode whose source has the same size and second.
                with contextlib.suppress(OSError, TypeError):
                    os.remove(cached)  # type: ignore[arg-type]

    def scan(self) -> None:
        """Load the installed plugins, once."""
        if self._scanned:
            return
        self._scanned = True
        for point in sorted(_entry_points(), key=lambda each: each.name):
            origin, version = (point.dist.name, point.dist.version) if point.dist else ("", "")
            self.add(Plugin(point.name, origin, version), point.load)

    def gather(self, hook: str, kind: Any, *, installed: bool = True) -> list[Any]:
        """The named things of one kind that plugins return from a hook, built-in ones first."""
        if installed:
            self.scan()
        found: dict[str, Any] = {}
        for implementation in getattr(self.manager.hook, hook).get_hookimpls():
            plugin = self.loaded[int(implementation.plugin_name.rpartition("#")[2])]
            if not installed and plugin is not self.loaded[0]:
                continue
            try:
                for item in implementation.function():
                    if not isinstance(item, kind):
                        raise TypeError(f"{item!r} is not a {kind.__name__}")
                    name = getattr(item, "name", None) or item.__name__
                    if found.setdefault(name.lower(), item) is not item:
                        self.report(plugin, f"the name {name} is already taken")
            except Exception as error:
                self.report(plugin, f"{type(error).__name__}: {error}")
        return list(found.values())

    def report(self, plugin: Plugin, fault: str) -> None:
        """Warn of a plugin's fault, and keep it for `wekalike plugins`."""
        plugin.errors.append(fault)
        warn(f"Skipped in plugin '{plugin.name}': {fault}. See: wekalike plugins")

    def _register(self, name: str, module: object) -> list[Any]:
        self.manager.register(module, f"{name}#{len(self.loaded)}")
        self.manager.check_pending()
        if not self.manager.get_hookcallers(module):
            raise TypeError("it has no hook. Put @hookimpl above def wekalike_schemes()")
        entries: list[Any] = []
        for hook in self.manager.hook.wekalike_schemes.get_hookimpls():
            if hook.plugin is module:
                result = hook.function()
                if isinstance(result, Lazy | str) or not isinstance(result, Iterable):
                    raise TypeError(f"wekalike_schemes() must return a list, not {result!r}")
                entries += result
        return entries


def _entry_points() -> list[Any]:
    """Ours, package by package, since `entry_points()` fails if any one package is malformed."""
    from importlib.metadata import distributions

    found: dict[tuple[str, str], Any] = {}
    for package in distributions():
        try:
            for point in package.entry_points.select(group="wekalike"):
                found.setdefault((package.name, point.name), point)
        except (TypeError, ValueError):
            if "[wekalike]" in (package.read_text("entry_points.txt") or ""):
                warn(f"Skipped the plugin {package.name}: its entry_points.txt is malformed.")
    return list(found.values())


def declaration_fault(entry: object) -> str | None:
    """Why a plugin's class cannot be used. Found on loading, it cannot break a listing later."""
    from wekalike.core.scheme import Scheme

    if not (isinstance(entry, type) and issubclass(entry, Scheme)):
        return f"{entry!r} is not a scheme class. Return classes, such as those of Classifier"
    if not entry.name:
        return f'{entry.__name__} has no name. Write class {entry.__name__}(..., name="my.Name")'
    try:
        options = entry.options()
    except Exception as error:
        return f"the annotation of an option of {entry.name} cannot be evaluated: {error}"
    for each in options:
        where = f"the option {each.name} of {entry.name}"
        if each.style and not (isinstance(each.type, type) and issubclass(each.type, Scheme)):
            return f"{where} is nested, so annotate it with a kind of scheme, such as Classifier"
        if not each.style and each.choices is None and each.type not in (bool, int, float, str):
            return f"{where} must be annotated bool, int, float or str, or be given choices="
    fields = dataclasses.fields(entry)  # type: ignore[arg-type]
    if plain := [each.name for each in fields if "option" not in each.metadata]:
        return (
            f"the field {plain[0]} of {entry.name} would be lost in option strings and model "
            "files. Declare it with option(), or annotate it ClassVar"
        )
    return None


def _imported(name: str, source: str) -> object:
    importlib.invalidate_caches()
    module = importlib.import_module(name)
    if source.endswith(".py") and getattr(module, "__file__", None) != source:
        raise ImportError(f"another module is already named {name}; rename the file")
    return module
