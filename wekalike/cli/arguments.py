"""Argument parsing for our own commands."""

import argparse
from typing import NoReturn

from wekalike.errors import OptionError


class Parser(argparse.ArgumentParser):
    """An `ArgumentParser` whose errors are one line, like all others."""

    def __init__(self, command: str, description: str | None) -> None:
        super().__init__(
            f"wekalike {command}",
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[0].upper()}{message[1:]}. See: {self.prog} -h")
