"""Self-contained HTML pages."""

import html
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from wekalike._imports import require
from wekalike.core.outputs import check_folder
from wekalike.data.markup import Html, html_table, tag
from wekalike.errors import OptionError
from wekalike.javacompat import fixed

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 72rem; margin: 2rem auto;
       padding: 0 1rem; background: #fff }
h1 { font-size: 1.6rem; overflow-wrap: anywhere }
h2 { font-size: 1.2rem; margin-top: 2.2rem; border-bottom: 1px solid #d5dae1 }
table { border-collapse: collapse; margin: .8rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #e6e9ee; text-align: right;
         white-space: nowrap }
thead th { border-bottom: 2px solid #aab2bd; vertical-align: bottom }
tr > :first-child, .facts td { text-align: left }
.facts th { vertical-align: top }
.facts td { white-space: normal; overflow-wrap: anywhere }
.good { background: #dff2e1 }
.bad { background: #fbe3e0 }
.faint { color: #8a93a0 }
pre { background: #f5f7f9; padding: .8rem; font-size: 13px; overflow: auto; max-height: 40rem }
.compact th, .compact td { padding: .1rem .3rem; font-size: 12px }
.scroll { overflow-x: auto }
img { max-width: 100% }
.scroll > img { max-width: none }
@media print { pre { max-height: none; white-space: pre-wrap } .scroll > img { max-width: 100% } }
"""
# The page needs nothing but its own style and pictures, so a browser may load nothing else.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def check_page_path(path: str) -> None:
    """Refuse, before any work, a page that cannot be drawn or a name such as data.arff."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"--report writes a web page, so end the name {path} with .html.")
    check_folder(Path(path))
    require("matplotlib", "plot")


def section(title: str, *content: object) -> Html:
    """A heading and what follows it."""
    return tag("section", tag("h2", title), *content)


def preformatted(text: str) -> Html:
    """Text that keeps its spaces and lines."""
    return tag("pre", text.strip("\n"))


def facts(values: Mapping[str, object]) -> Html:
    """Names beside their values."""
    rows = (tag("tr", tag("th", name), tag("td", value)) for name, value in values.items())
    return tag("table", *rows, class_="facts")


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    """A cell may be a `tag("td", ...)` of its own, of the class `good`, `bad` or `faint`."""
    return tag("div", html_table(head, rows), class_="scroll")


def count_cell(count: float, *, right: bool) -> Html:
    """A cell of a confusion matrix."""
    return tag("td", fixed(count, 2), class_="faint" if not count else "good" if right else "bad")


def page(title: str, *content: object) -> str:
    """The whole document, to write with `core.atomic.write_text`."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{html.escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"{tag('body', tag('h1', title), *content)}\n</html>\n"
    )
