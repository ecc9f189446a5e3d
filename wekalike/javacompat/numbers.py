"""Numbers to and from text, as Java and Weka spell them."""

import math
import re
from typing import Any

import numpy as np

_NUMBER = re.compile(
    r"([+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?|NaN|Infinity))[fFdD]?", re.ASCII
)


def parse_double(text: str) -> float:
    """Read a decimal number by Java's rules, or raise `ValueError`."""
    match = _NUMBER.fullmatch(text.strip())
    if not match:
        raise ValueError(f"{text!r} is not a number")
    return float(match[1])


def _special(value: float) -> str:
    return "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"


def _digits(text: str) -> tuple[str, int]:
    """The significant digits of an unsigned `repr`, and how many stand before the point."""
    mantissa, _, exponent = text.partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    return digits.rstrip("0"), len(digits) - len(fraction) + int(exponent or 0)


def _positional(digits: str, point: int) -> str:
    if point <= 0:
        return f"0.{'0' * -point}{digits}" if digits else "0"
    return f"{digits[:point].ljust(point, '0')}.{digits[point:]}".rstrip(".")


def _sign(value: float) -> str:
    return "-" if math.copysign(1.0, value) < 0 else ""


def _java_text(value: float, shortest: str) -> str:
    if not math.isfinite(value):
        return _special(value)
    digits, point = _digits(shortest)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        text = _positional(digits, point)
        return _sign(value) + (text if "." in text else text + ".0")
    return f"{_sign(value)}{digits[0]}.{digits[1:] or '0'}E{point - 1}"


def java_double(value: float) -> str:
    """Java's plain text of a double: `2.0`, `0.25`, `1.0E-8`."""
    size = abs(float(value))
    if 2.0**53 <= size < 2.0**63:
        # Java 17 spells these as whole numbers, less the digits that lie far below their last bit.
        unit = 10 ** (len(str(int(math.ulp(size)) // 4)) - 1)
        return _java_text(value, str((int(size) + unit // 2) // unit * unit))
    return _java_text(value, repr(size))


def java_float(value: float) -> str:
    """Java's plain text of a 32-bit float."""
    single = np.float32(value)
    return _java_text(float(single), np.format_float_scientific(abs(single)))


def fixed(value: float, decimals: int, width: int | None = None) -> str:
    """Weka's usual format: at most `decimals` decimals and no trailing zeros.

    With `width`, the text is padded so that the decimal points of a column line up.
    """
    text = _fixed(float(value), decimals)
    if width is None or decimals >= width:
        return text
    if decimals == 0:
        return text.rjust(width)
    margin = width - decimals - 1 - len(text.partition(".")[0])
    return text if margin < 0 else (" " * margin + text).ljust(width)


def _fixed(value: float, decimals: int) -> str:
    if value.is_integer() and -1e12 < value < 1e12:
        return f"{value:.0f}"
    scaled = abs(value) * 10.0**decimals if decimals <= 300 else math.inf
    # With few digits and far from a half, Python and Java agree.
    if scaled < 1e12 and abs(scaled % 1 - 0.5) > 1e-3:
        return _trimmed(value, decimals)
    if not math.isfinite(value):
        return _special(value)
    size = abs(value)
    digits, point = _digits(repr(size))
    if len(digits) - point <= decimals:
        return _sign(value) + _positional(digits, point)
    # Python rounds an exact half to even and Java away from zero. Java also rounds up a lone
    # 5 that it writes with an exponent, such as 5.0E-7, whatever its binary value.
    lone_five = digits == "5" and point == -decimals and size < 1e-3
    if lone_five or math.ldexp(size, decimals + 1) % 2 == 1:
        size = math.nextafter(size, math.inf)
    return _sign(value) + _trimmed(size, decimals)


def _trimmed(value: float, decimals: int) -> str:
    text = f"{value:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def rounded(value: float, decimals: int) -> str:
    """Java's `%.Nf`: the shortest digits rounded half up, with trailing zeros kept."""
    if not math.isfinite(value):
        return _special(value)
    digits, point = _digits(repr(abs(float(value))))
    keep = point + decimals
    scaled = (int(digits[: keep + 1].ljust(keep + 1, "0")) + 5) // 10 if keep >= 0 else 0
    whole, fraction = divmod(scaled, 10**decimals)
    return f"{_sign(value)}{whole}" + (f".{fraction:0{decimals}d}" if decimals else "")


def java_round(value: float) -> int:
    """Java's `Math.round`: a half goes up, where Python's goes to the even neighbour."""
    return math.floor(value + 0.5)


def round_to(values: Any, decimals: int) -> Any:
    """`java_round` at so many decimals, of a number or an array. The result is still a float."""
    factor = 10.0**decimals
    return np.floor(values * factor + 0.5) / factor
