"""HTML in which whatever is not `Html` is escaped, so that users' text stays text."""

import html
from collections.abc import Iterable, Sequence


class Html(str):
    """Markup that is already safe."""


def as_html(content: object) -> Html:
    """Text as HTML. A notebook would typeset what stands between two bare dollar signs."""
    if isinstance(content, Html):
        return content
    return Html(html.escape(str(content)).replace("$", "<span>$</span>"))


def tag(name: str, *content: object, **attributes: str) -> Html:
    """One element. Write `class_` for the attribute `class`."""
    listed = "".join(f' {key.rstrip("_")}="{html.escape(v)}"' for key, v in attributes.items() if v)
    end = "" if name == "img" else f"</{name}>"
    return Html(f"<{name}{listed}>{''.join(map(as_html, content))}{end}")


def html_table(head: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "") -> Html:
    """A cell may be a `tag("td", ...)` of its own, with a class or a style."""

    def cell(value: object) -> Html:
        return value if isinstance(value, Html) and value.startswith("<td") else tag("td", value)

    title = [tag("caption", caption)] if caption else []
    top = tag("thead", tag("tr", *(tag("th", name) for name in head)))
    body = tag("tbody", *(Html(tag("tr", *map(cell, row)) + "\n") for row in rows))
    return tag("table", *title, top, body)
