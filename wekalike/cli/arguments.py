"""Argument parsing for our own commands."""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn

from wekalike.errors import OptionError

if TYPE_CHECKING:
    from wekalike.core.options import Option


class Parser(argparse.ArgumentParser):
    """An `ArgumentParser` whose errors are one line, like all others."""

    def __init__(self, command: str, description: str | None) -> None:
        super().__init__(
            f"wekalike {command}",
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def add_options(self, options: "Iterable[Option]", group: str | None = None) -> None:
        """Add the flags that a run declares. One that is not given is left to the run's default."""
        add = self.add_argument_group(group).add_argument if group else self.add_argument
        for declared in options:
            how: dict[str, Any] = {"metavar": declared.metavar, "type": declared.type}
            if declared.is_switch:
                how = {"action": "store_false" if declared.default else "store_true"}
            elif declared.repeated:
                how["action"] = "append"
            flags = declared.flag, *declared.aliases
            add(*flags, dest=declared.name, help=declared.help, default=argparse.SUPPRESS, **how)

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[0].upper()}{message[1:]}. See: {self.prog} -h")
