"""Small tables of users' text, for a terminal or a notebook."""

import html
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


def html_text(text: str) -> str:
    """The text as HTML. A notebook would typeset what stands between two bare dollar signs."""
    return html.escape(text).replace("$", "<span>$</span>")


def html_table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html_text(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return f"<table><caption>{html_text(caption)}</caption>{row(head, 'th')}{body}</table>"
