"""Deciding what a command line asks for: one of our commands, or a scheme."""

import importlib
import importlib.util
import sys
from types import ModuleType

from wekalike import __version__
from wekalike.cli import progress
from wekalike.cli.long_flags import general_flags_first, taken
from wekalike.cli.paste import replacement_hint, tidied
from wekalike.cli.printing import print_run
from wekalike.core import Scheme, registry
from wekalike.core.learner import warn_if_not_compiled
from wekalike.core.shell import as_meant
from wekalike.core.words import UnknownFlagError
from wekalike.errors import OptionError, with_article


def dispatch(args: list[str]) -> int:
    """Run a command line as it was typed or pasted, and return its exit status."""
    requests, args = taken(tidied(as_meant(args)), "--plugin")
    for source in requests[1::2]:
        registry.load_plugin(source)
    try:
        return _run(args)
    except UnknownFlagError as error:
        raise OptionError(replacement_hint(error) or str(error)) from None


def _run(args: list[str]) -> int:
    if args[:1] == ["help"] and len(args) > 1:
        args = [*args[1:], "-h"]
    if not args or args[0] in ("-h", "-help", "--help", "help"):
        from wekalike.cli.help import overview

        print(overview(), file=sys.stdout if args else sys.stderr)
        return 0 if args else 2
    if args[0] in ("--version", "-version"):
        print(f"wekalike {__version__}")
        return 0
    warn_if_not_compiled()
    if command := _command(args[0]):
        return int(command.run(args[1:]))
    return run_scheme(registry.find(args[0], Scheme), args[1:])


def run_scheme(scheme_class: type[Scheme], args: list[str]) -> int:
    """Run a scheme's Weka command line, or print its help."""
    run_class = scheme_class.kind.run_class()
    if {"-h", "-help", "--help"} & set(args):
        from wekalike.cli.help import scheme_help

        print(scheme_help(scheme_class, run_class))
        return 0
    if run_class:
        args = general_flags_first(scheme_class, run_class, args)
        return print_run(run_class.from_line(scheme_class, args))
    with progress.shown():
        status = registry.plugins().manager.hook.wekalike_run(scheme_class=scheme_class, args=args)
    if status is None:
        raise OptionError(
            f"{scheme_class.short_name()} is {with_article(scheme_class.kind)}, which runs only "
            f"inside another scheme. For its options: wekalike {scheme_class.name} -h"
        )
    return int(status)


def _command(word: str) -> ModuleType | None:
    name = word.replace("-", "_").replace(" ", "_")
    if not (name.isidentifier() and name.islower() and not name.startswith("_")):
        return None
    path = f"wekalike.cli.commands.{name}"
    return importlib.import_module(path) if importlib.util.find_spec(path) else None
