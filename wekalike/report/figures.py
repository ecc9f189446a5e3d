"""Making and saving matplotlib figures, without touching pyplot's global state."""

import base64
import io
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from wekalike._imports import require
from wekalike.core.atomic import replacing
from wekalike.core.outputs import check_folder
from wekalike.data.markup import Html, tag
from wekalike.errors import OptionError, warn

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Colour = tuple[float, float, float]

_FORMATS = ("svg", "png", "pdf")
_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "wekalike", "text.parse_math": False}
_MOST_PIXELS, _LONGEST_SIDE = 60e6, 30_000
_LEAST_LEGIBLE_DPI = 55


def new_figure(width: float, height: float) -> "Figure":
    """An empty figure, sized in inches, that arranges its axes by itself."""
    figure: Figure = require("matplotlib.figure", "plot").Figure(
        (width, height), layout="constrained"
    )
    return figure


def colours(count: int) -> list[Colour]:
    """Colours that can be told apart, for up to 40 classes or schemes; then they repeat."""
    maps = require("matplotlib", "plot").colormaps
    palette = [*maps["tab20"].colors[::2], *maps["tab20"].colors[1::2], *maps["tab20b"].colors]
    return [palette[i % len(palette)] for i in range(count)]


def shortened(text: str, length: int = 32) -> str:
    """The text on one line. A long one loses its middle, as labels often differ at the end."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    keep = (length - 1) // 2
    return text if len(text) <= length else f"{text[: length - 1 - keep]}…{text[-keep:]}"


def check_picture_path(path: str | os.PathLike[str]) -> str:
    """The format of a picture file. Call it before long work, to refuse early."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise OptionError(f"Cannot draw to {path}. End its name with .svg, .png or .pdf.")
    check_folder(Path(path))
    require("matplotlib", "plot")
    return kind


def save_figure(figure: "Figure", path: str | os.PathLike[str]) -> None:
    """Replace a .svg, .png or .pdf file atomically."""
    kind = check_picture_path(path)
    with replacing(path) as stream:
        _render(figure, stream, kind)


def inline(figure: "Figure", description: str) -> Html:
    """The figure as an image that a page carries within itself."""
    _render(figure, stream := io.BytesIO(), "svg")
    encoded = base64.b64encode(stream.getvalue()).decode()
    return tag("img", src=f"data:image/svg+xml;base64,{encoded}", alt=description)


def _render(figure: "Figure", stream: BinaryIO, kind: str) -> None:
    from matplotlib import rc_context
    from matplotlib.text import Text

    width, height = figure.get_size_inches()
    dpi = min(130, (_MOST_PIXELS / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height))
    if kind == "png" and dpi < _LEAST_LEGIBLE_DPI:
        warn("The picture is too large for its text to be read in a .png. Draw to a .svg file.")
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with rc_context(_SETTINGS), warnings.catch_warnings(record=True) as caught:  # type: ignore[arg-type]
        warnings.filterwarnings("always", "Glyph .* missing")
        for text in figure.findobj(Text):
            text.set_parse_math(False)  # A label such as "$5-$10" is not a formula.
        figure.savefig(stream, format=kind, dpi=dpi, metadata=undated)
    for message in dict.fromkeys(str(each.message) for each in caught):
        if not message.startswith("Glyph "):
            warn(message)
        elif kind != "svg":  # There the viewer's fonts draw the text.
            warn("The font lacks some characters, which show as boxes. Draw to a .svg file.")
            break
