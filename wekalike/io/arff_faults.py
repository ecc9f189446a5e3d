"""Saying what is wrong with the shape of an ARFF row."""

import re

from wekalike.io.arff_words import TextError, split
from wekalike.io.source import BAD_BYTE, NOT_UTF8, shown


def typing_hint(line: str) -> str:
    """A sentence on what a word processor or a slide has left in a faulty line; or nothing."""
    if line.startswith("{\\rtf"):
        return ". This is rich text: save the file as plain text"
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return ". The line has curly quotes, and only straight ones count"
    if "\xa0" in line:
        return ". The line has a no-break space, which does not part words: type it again"
    return ""


def shape_fault(line: str, width: int) -> str | None:
    """Why the line is not a row of `width` values, with the likely cure; None if it is one."""
    try:
        words = split(line)
    except TextError as error:
        return str(error)
    if any(map(BAD_BYTE.search, words)):
        return NOT_UTF8
    if len(words) > 3 and (words[-3], words[-1]) == ("{", "}"):
        words = words[:-3]
    if words[:1] == ["{"]:
        return _sparse_fault(words[1:], width)
    if "{" in words or "}" in words:
        return "a brace is out of place. A weight such as {2} ends a row; quote any other brace"
    if len(words) == width:
        return None
    counts = f"the row has {len(words)} value(s), but there are {width} attribute(s)"
    return f"{counts}. {_length_advice(line, words, width)}"


def _length_advice(line: str, words: list[str], width: int) -> str:
    if words[0].startswith("@"):
        return "Declarations belong before @data, and a file has one header"
    if len(words) > width:
        if re.search(r"\d,\d", line) and re.search(r"[^,;\s][\t ;]++[^,\s]", line):
            return "Write a decimal point, not a decimal comma, and quote text that holds spaces"
        return "Quote any value that holds a space or a comma, and write decimals with a point"
    if ";" in line:
        return "The separator must be a comma, not a semicolon"
    if "%" in line:
        return "A % starts a comment, unless the value is in quotes"
    return "Write ? for a missing value: an empty cell is skipped"


def _sparse_fault(words: list[str], width: int) -> str | None:
    if words[-1:] != ["}"] or "{" in words or "}" in words[:-1] or len(words) % 2 == 0:
        return "a sparse row is {index value, index value}, on one line. Quote text with spaces"
    previous = -1
    for word in words[:-1:2]:
        if not (word.isascii() and word.isdigit() and len(word) < 19 and int(word) < width):
            return f"the sparse index {shown(word)} must be a whole number from 0 to {width - 1}"
        if int(word) <= previous:
            return f"sparse indices must be in rising order, but {word} follows {previous}"
        previous = int(word)
    return None
