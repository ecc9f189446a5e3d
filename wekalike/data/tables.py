"""Small tables of users' text, for a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """The text on one line, with no character that a terminal would obey."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def display_width(text: str) -> int:
    """The columns that the text takes on a terminal."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def padded(texts: Sequence[str], *, left: bool) -> list[str]:
    """The cells of one column, all as wide as the widest and aligned to the left or right."""
    widths = list(map(display_width, texts))
    widest = max(widths)
    pairs = zip(texts, (" " * (widest - width) for width in widths), strict=True)
    return [text + gap if left else gap + text for text, gap in pairs]


def text_table(rows: Iterable[Sequence[str]], left: tuple[int, ...] = (0,)) -> str:
    """Cells in columns, which are right-aligned but for those in `left`."""
    columns = [
        padded(list(map(printable, cells)), left=j in left)
        for j, cells in enumerate(zip(*rows, strict=True))
    ]
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
