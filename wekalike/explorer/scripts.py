"""The commands and the Python that reproduce a result."""

import re
from collections.abc import Sequence

from wekalike.core import registry
from wekalike.core.shell import shell_line
from wekalike.explorer.workspace import Line


def command_script(lines: Sequence[Line]) -> str:
    plugins = "".join(f" {shell_line(['--plugin', each])}" for each in registry.plugins().requested)
    commands = dict.fromkeys(line["command"] for line in lines)
    return "\n".join(each if each[0] == "#" else each + plugins for each in commands)


def python_script(lines: Sequence[Line]) -> str:
    *before, last = dict.fromkeys(line["python"] for line in lines)
    runs = sorted({call.partition("(")[0] for call in (*before, last) if call[0] != "#"})
    calls = [call if call[0] == "#" else f"{call}.execute()" for call in before]
    start = [f"from wekalike.runs import {', '.join(runs)}", ""]
    if sources := registry.plugins().requested:
        start = ["from wekalike import load_plugin", *start]
        start += [f"load_plugin({source!r})" for source in sources]
    return "\n".join([*start, *calls, f"result = {last}.execute()", "print(result)"])


def typed_line(file: str) -> Line:
    """No command makes what was typed into the grid, so a comment stands in its place."""
    note = f"# {file} was edited by hand. Download it from the Explorer."
    return Line(command=note, python=note)


def typed_files(lines: Sequence[Line]) -> list[str]:
    found = (re.match(r"# (.+\.arff) was ", line["command"]) for line in lines)
    return [match[1] for match in found if match]
