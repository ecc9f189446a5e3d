"""A selection as Weka prints it."""

import math
from typing import TYPE_CHECKING

from wekalike.data import Header
from wekalike.javacompat import fixed

if TYPE_CHECKING:
    from wekalike.attribute_selection.base import Selection


def number_width(header: Header) -> int:
    """The columns of an attribute's number. Weka takes a natural logarithm here."""
    return int(math.log(len(header.names))) + 1


def selection_text(selection: "Selection", of_subsets: bool) -> str:
    """A selection as Weka reports it."""
    header, chosen = selection.header, selection.attributes
    search = selection.found.description or f"\t{selection.search.short_name()}\n"
    numbers = ",".join(str(j + 1) for j in chosen)
    selected = "Selected attributes: " + (f"{numbers} : {len(chosen)}\n" if chosen else "")
    if selection.found.ranking is None:
        body = selected + "".join(f"{'':21}{name}\n" for name in selection.names)
    else:
        ranked = selection.found.ranking[: len(chosen)]
        body = f"Ranked attributes:\n{_ranked_lines(ranked, header)}\n{selected}"
    return (
        f"\n\n=== Attribute Selection on all input data ===\n\nSearch Method:\n{search}\n"
        f"Attribute {'Subset ' if of_subsets else ''}Evaluator ({_supervision(selection)}):\n"
        f"{selection.evaluator_text}\n{body}"
    )


def _supervision(selection: "Selection") -> str:
    header = selection.header
    if header.class_index is None or selection.evaluator.unsupervised:
        return "unsupervised"
    target = header.class_attribute
    kind = "numeric" if target.is_numeric else "nominal"
    return f"supervised, Class ({kind}): {header.class_index + 1} {target.name}"


def _ranked_lines(ranked: tuple[tuple[int, float], ...], header: Header) -> str:
    sizes = [abs(merit) for _, merit in ranked if math.isfinite(merit)]
    decimals = max((int(abs(_log10(size % 1)) + 3) for size in sizes if size % 1), default=0)
    digits = max((2 if size < 1 else int(_log10(size)) + 1 for size in sizes), default=2)
    return "".join(
        f"{fixed(merit, decimals, decimals + digits + 1)}"
        f"{j + 1:{number_width(header) + 1}} {header.names[j]}\n"
        for j, merit in ranked
    )


def _log10(value: float) -> float:
    return math.log(value) / math.log(10)
