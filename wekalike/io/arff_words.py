"""What a single ARFF word means."""

import math
import re

from wekalike.io._scan import MalformedRowError, arff_words
from wekalike.io.source import BAD_BYTE, NOT_UTF8
from wekalike.javacompat import parse_double

_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)
_CONTROLS = dict(zip("nrtabfv", "\n\r\t\a\b\f\v", strict=True))
_HEXADECIMAL = r"([+-]?0[xX][0-9a-fA-F.]+[pP][+-]?[0-9]+)[fFdD]?"


class TextError(ValueError):
    """The cause of a refusal. Whoever catches it adds the file and the line."""


def split(line: str) -> list[str]:
    """The words of a line, with their quotes."""
    try:
        return arff_words(line)
    except MalformedRowError:
        raise TextError(
            "a quote is never closed. Put a value that holds an apostrophe in double quotes"
        ) from None


def unquoted(word: str) -> str:
    """The text that a word stands for."""
    if not word.isascii() and BAD_BYTE.search(word):
        raise TextError(NOT_UTF8)
    if word[0] not in "'\"":
        return word
    return _ESCAPE.sub(_unescaped, word[1:-1]) if "\\" in word else word[1:-1]


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)


def any_number(text: str) -> float | None:
    """A number in any of Java's spellings, or Python's `nan` and `inf`; None if it is not one."""
    try:
        if hexadecimal := "p" in text.lower() and re.fullmatch(_HEXADECIMAL, text):
            return float.fromhex(hexadecimal[1])
        if text.lower().lstrip("+-") in ("nan", "inf", "infinity"):
            return float(text)
        return parse_double(text)
    except OverflowError:
        return -math.inf if text[0] == "-" else math.inf
    except ValueError:
        return None
