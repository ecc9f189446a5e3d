"""Printing a command so that it can be pasted into this system's shells."""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterable

_PLAIN = re.compile(r"[\w+=:./\\-]+")


def shell_line(words: Iterable[str]) -> str:
    """cmd.exe keeps single quotes, so Windows gets double ones, which PowerShell takes too."""
    return " ".join(map(_windows_word, words)) if sys.platform == "win32" else shlex.join(words)


def _windows_word(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    # The space makes it quote a word such as a&b, and goes again.
    quoted = '"' + subprocess.list2cmdline([f" {word}"])[2:]
    # cmd.exe does not know that a backslash escapes a quote, and would go on outside the quotes.
    return quoted.replace('\\"', '""') if "\\" not in word else quoted
