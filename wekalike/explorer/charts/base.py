"""Colours, axes and the frame that all pictures share.

A key that starts with a colon holds JavaScript, so users' text never goes there. ECharts' own
tooltips escape what they show.
"""

import colorsys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Options = dict[str, Any]

# Blue, red and cyan come first, as in Weka, whose lab sheets speak of them.
_COLOURS = "#3b7dd8 #e2574c #25b0b8 #e9a23b #8e6cd0 #5aa84f #d96fae #9a7458 #b3b334 #5b6b8c".split()  # noqa: SIM905
GREY, FAINT = "#8d96a3", "rgba(141,150,163,.22)"


def style_value(variable: str) -> str:
    """JavaScript for a colour of the style sheet, which differs between light and dark."""
    return f"getComputedStyle(document.body).getPropertyValue('--{variable}').trim()"


def themed(variable: str, key: str = "color") -> Options:
    return {f":{key}": style_value(variable)}


def colour(index: int) -> str:
    if index < len(_COLOURS):
        return _COLOURS[index]
    red, green, blue = colorsys.hls_to_rgb(index * 0.618 % 1, 0.42 + index % 3 * 0.11, 0.6)
    return f"#{int(255 * red):02x}{int(255 * green):02x}{int(255 * blue):02x}"


def numbers(values: ArrayLike) -> list[Any]:
    """Nested lists for JSON, which has no NaN."""
    array = np.asarray(values, dtype=float)
    return np.where(np.isfinite(array), array, None).tolist()  # type: ignore[call-overload, no-any-return]


def axis(name: str = "", labels: Any = None, gap: int = 28, **more: Any) -> Options:
    """An axis of numbers, or of these labels."""
    kind = {"type": "value"} if labels is None else {"type": "category", "data": list(labels)}
    text = {"hideOverlap": True, "width": 130, "overflow": "truncate", **themed("soft")}
    return kind | {
        "name": name,
        "nameLocation": "middle",
        "nameGap": gap,
        "nameTextStyle": themed("ink"),
        "axisLabel": text | more.pop("axisLabel", {}),
        "axisLine": {"lineStyle": {"color": GREY}, "onZero": False},
        "splitLine": {"lineStyle": {"color": FAINT}},
        **more,
    }


def legend(**more: Any) -> Options:
    texts = {"textStyle": themed("ink"), "pageTextStyle": themed("ink"), "pageIconColor": GREY}
    return {"type": "scroll", "top": 0, "itemWidth": 12, "itemHeight": 12, **texts, **more}


def frame(top: int = 16, trigger: str = "item", **parts: Any) -> Options:
    tooltip = {"trigger": trigger, "confine": True, "textStyle": themed("ink")}
    tooltip |= themed("card", "backgroundColor") | themed("line", "borderColor")
    tooltip[":valueFormatter"] = "v => typeof v == 'number' ? +v.toPrecision(6) : v ?? '?'"
    return {
        "animation": False,
        "grid": {"left": 8, "right": 20, "top": top, "bottom": 8},
        "tooltip": tooltip | parts.pop("tooltip", {}),
        **parts,
    }
