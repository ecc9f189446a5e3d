"""A fresh interpreter on a pair of pipes, for work that may crash or have to be killed.

Unlike `multiprocessing` it neither forks a process that has threads nor runs the user's script
again.
"""

import contextlib
import os
import subprocess
import sys
from collections.abc import Mapping
from typing import IO, BinaryIO, cast

# Ctrl-C reaches every process of the terminal, and only the parent should answer it.
_START = """import importlib, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
importlib.import_module(sys.argv[1]).serve()"""


class Child:
    """Runs a module's `serve()`, which reads what is written to `input`, and fills `output`."""

    def __init__(self, module: str, environment: Mapping[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, module, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | dict(environment or {}),
        )
        self.input = cast(IO[bytes], self.process.stdin)
        self.output = cast(IO[bytes], self.process.stdout)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.output.close()
        with contextlib.suppress(OSError):
            self.input.close()


def own_pipes() -> tuple[BinaryIO, BinaryIO]:
    """In the child, its two pipes. What a scheme prints then goes to standard error."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes
