"""Commands as this system's shells take them, and as they hand them over."""

import re
import shlex
import sys
from collections.abc import Iterable

from wekalike.core.words import join_options

_PLAIN = re.compile(r"[\w+=:./\\-]+")
_PATTERN = re.compile(r"[*?].*\.\w+$|[/\\]\*$")


def shell_line(words: Iterable[str]) -> str:
    """cmd.exe keeps single quotes, so Windows gets double ones, which PowerShell takes too."""
    return " ".join(map(_windows_word, words)) if sys.platform == "win32" else shlex.join(words)


def _windows_word(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    import subprocess

    # The space makes it quote a word such as a&b, and goes again.
    quoted = '"' + subprocess.list2cmdline([f" {word}"])[2:]
    # cmd.exe does not know that a backslash escapes a quote, and would go on outside the quotes.
    return quoted.replace('\\"', '""') if "\\" not in word else quoted


def continued(lines: Iterable[str]) -> str:
    """One command from several lines. cmd.exe and PowerShell have no way to go on in common."""
    return (" " if sys.platform == "win32" else " \\\n  ").join(lines)


def as_meant(words: list[str]) -> list[str]:
    """Do what other systems' shells do and Windows' do not: read single quotes, expand `*.arff`."""
    if sys.platform != "win32":
        return words
    return [each for word in _with_single_quotes(words) for each in _matches(word)]


def _with_single_quotes(words: list[str]) -> list[str]:
    """Only quotes around several words, since Discretize's labels have quotes of their own."""
    for start, word in enumerate(words):
        if word.startswith("'") and word.count("'") == 1:
            for end in range(start + 1, len(words)):
                if words[end].endswith("'"):
                    whole = join_options([word[1:], *words[start + 1 : end], words[end][:-1]])
                    return [*words[:start], whole, *_with_single_quotes(words[end + 1 :])]
    return words


def _matches(word: str) -> list[str]:
    """Only what looks like files' names, since options hold regular expressions and sums."""
    if not _PATTERN.search(word):
        return [word]
    import glob

    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]
