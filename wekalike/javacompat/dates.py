"""Dates in the patterns of Java's SimpleDateFormat, as milliseconds since 1970 in UTC.

As in Java, the calendar is Julian before 15 October 1582. Names are English, and weeks start on
Sunday, with the week of the first day as week 1.
"""

import re
import time
from collections.abc import Callable
from functools import lru_cache

ISO_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"
_DAY = 86_400_000
_FIRST_GREGORIAN_DAY = -141_427
_LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX"
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_NAMES = {"M": _MONTHS, "E": _WEEKDAYS, "a": ("AM", "PM"), "G": ("BC", "AD")}
_ZONE_HOURS = {
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "MSK": 3,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
}
_ZONE = r"(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?|" + "|".join(_ZONE_HOURS)
# Under the default pattern a space may stand for the T, and the time may be left out.
_ISO_SPELLINGS = ("yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd")

Field = tuple[str, int]
Parser = Callable[[str], tuple[float, str]]


@lru_cache(256)
def _parts(pattern: str) -> tuple[Field | str, ...]:
    """The fields of a pattern, as (letter, count), and the plain text between them."""
    parts: list[Field | str] = []
    for match in re.finditer(r"''|'((?:[^']|'')*+)'|([A-Za-z])\2*|.", pattern, re.DOTALL):
        if match[0] == "'":
            raise ValueError("has a quote that is never closed")
        if not match[2]:
            parts.append((match[1] or match[0]).replace("''", "'"))
        elif match[2] in _LETTERS:
            parts.append((match[2].replace("L", "M"), len(match[0])))
        else:
            raise ValueError(f"has the unknown letter {match[2]}. Put plain text in single quotes")
    return tuple(parts)


def _day_number(year: int, month: int, day: int) -> int:
    """Days since 1970. Counting years from March puts the leap day last."""
    year -= month < 3
    julian = 365 * year + year // 4 + (153 * ((month + 9) % 12) + 2) // 5 + day - 719_471
    gregorian = julian + 2 - year // 100 + year // 400
    return gregorian if gregorian >= _FIRST_GREGORIAN_DAY else julian


def _calendar_date(days: int) -> tuple[int, int, int]:
    count, centuries = days + 719_470, 0
    if days >= _FIRST_GREGORIAN_DAY:
        centuries = (4 * (count - 2) + 3) // 146_097
        count -= 2 + 146_097 * centuries // 4
    years = (4 * count + 3) // 1461
    count -= 1461 * years // 4
    month = (5 * count + 2) // 153
    day = count - (153 * month + 2) // 5 + 1
    return 100 * centuries + years + month // 10, (month + 2) % 12 + 1, day


def _week_start(days: int) -> int:
    return days - (days + 4) % 7


@lru_cache(4096)
def _day_fields(days: int) -> dict[str, int]:
    year, month, day = _calendar_date(days)
    weekday, sunday = (days + 3) % 7 + 1, _week_start(days)
    week_year = year + (month == 12 and sunday + 6 >= _day_number(year + 1, 1, 1))
    return {
        "G": 1 + (year > 0),
        "y": year if year > 0 else 1 - year,
        "Y": week_year,
        "M": month,
        "d": day,
        "E": weekday,
        "u": weekday,
        "F": (day + 6) // 7,
        "D": days - _day_number(year, 1, 1) + 1,
        "w": (sunday - _week_start(_day_number(week_year, 1, 1))) // 7 + 1,
        "W": (sunday - _week_start(days - day + 1)) // 7 + 1,
    }


def _fields(millis: int) -> dict[str, int]:
    """The value of each pattern letter at a moment. Names count from 1."""
    days, rest = divmod(millis, _DAY)
    fields, hour = _day_fields(days).copy(), rest // 3_600_000
    fields.update(H=hour, k=hour or 24, K=hour % 12, h=hour % 12 or 12, a=1 + hour // 12)
    fields.update(m=rest // 60_000 % 60, s=rest // 1000 % 60, S=rest % 1000)
    return fields


def _is_named(letter: str, count: int) -> bool:
    return letter in _NAMES and (letter != "M" or count > 2)


def format_date(millis: float, pattern: str) -> str:
    """The date as text. Like Java, this cuts the number to a 64-bit whole one."""
    fields = _fields(int(max(min(millis, 2**63 - 1), -(2**63))))
    parts = _parts(pattern or ISO_PATTERN)
    return "".join(part if isinstance(part, str) else _field_text(*part, fields) for part in parts)


def _field_text(letter: str, count: int, fields: dict[str, int]) -> str:
    if letter in "zZX":
        name = "UTC" if count < 4 else "Coordinated Universal Time"
        return {"z": name, "Z": "+0000", "X": "Z"}[letter]
    if _is_named(letter, count):
        return _NAMES[letter][fields[letter] - 1][: 3 if count < 4 else None]
    short_year = letter in "yY" and count == 2
    return str(fields[letter] % 100 if short_year else fields[letter]).zfill(count)


@lru_cache(256)
def date_parser(pattern: str) -> Parser:
    """A function from text to its milliseconds and whatever text is left after the date.

    It raises `ValueError` on text that does not fit, and so does this on a faulty pattern.
    """
    strict = _strict_parser(pattern or ISO_PATTERN)
    if pattern not in ("", ISO_PATTERN):
        return strict
    spaced, date_only = map(_strict_parser, _ISO_SPELLINGS)

    def parse(text: str) -> tuple[float, str]:
        if "T" in text[:12]:
            return strict(text)
        return spaced(text) if " " in text.strip() else date_only(text)

    return parse


def _strict_parser(pattern: str) -> Parser:
    parts = _parts(pattern)
    fields = [(part[0], _field_reader(*part)) for part in parts if not isinstance(part, str)]
    pieces = map(_expression, parts, [*parts[1:], ""])
    expression = re.compile("".join(pieces), re.ASCII)

    def parse(text: str) -> tuple[float, str]:
        if not (match := expression.match(text)):
            raise ValueError("the text does not fit the pattern")
        words = zip(fields, match.groups(), strict=True)
        given = {letter: read(word) for (letter, read), word in words}
        return float(_moment(given)), text[match.end() :]

    return parse


def _expression(part: Field | str, following: Field | str) -> str:
    if isinstance(part, str):
        return re.escape(part)
    letter, count = part
    if letter in "zZX":
        return f"[ \t]*+(?>((?i:Coordinated Universal Time|{_ZONE})))"
    if _is_named(letter, count):
        names = [*_NAMES[letter], *(name[:3] for name in _NAMES[letter])]
        return f"[ \t]*+(?>((?i:{'|'.join(names)})))"
    # A number takes all the digits there are, unless another number follows at once.
    abuts = not isinstance(following, str) and not _is_named(*following)
    return rf"[ \t]*+(\d{{1,{count if abuts and following[0] not in 'zZX' else 10}}}+)"


def _field_reader(letter: str, count: int) -> Callable[[str], int]:
    if letter in "zZX":
        return _zone_minutes
    if _is_named(letter, count):
        names = [name[:3].lower() for name in _NAMES[letter]]
        return lambda word: names.index(word[:3].lower()) + 1
    return _short_year if letter in "yY" and count <= 2 else int


def _short_year(word: str) -> int:
    """Two digits mean a year from 80 before this one to 19 after it."""
    earliest = time.gmtime().tm_year - 80
    return earliest + (int(word) - earliest) % 100 if len(word) == 2 else int(word)


def _zone_minutes(word: str) -> int:
    offset = re.search(r"([+-])(\d\d??):?(\d\d)?$", word)
    if not offset:
        return 60 * _ZONE_HOURS.get(word.upper(), 0)
    hours, minutes = int(offset[2]), int(offset[3] or 0)
    if hours > 23 or minutes > 59:
        raise ValueError("there is no such time zone")
    return (60 * hours + minutes) * (-1 if offset[1] == "-" else 1)


def _moment(given: dict[str, int]) -> int:
    """The time that the fields give. Each must read back the same, or there is no such date."""
    zone = given.pop("z", 0) + given.pop("Z", 0) + given.pop("X", 0)
    hour = given.get("K", given.get("h", 0) % 12) + 12 * (given.get("a", 1) - 1)
    hour = given.get("H", given.get("k", hour) % 24)
    seconds = (hour * 60 + given.get("m", 0)) * 60 + given.get("s", 0)
    millis = _given_day(given) * _DAY + seconds * 1000 + given.get("S", 0)
    if not given.items() <= _fields(millis).items():
        raise ValueError("there is no such date")
    return millis - zone * 60_000


def _given_day(given: dict[str, int]) -> int:
    year = given.get("y", given.get("Y", 1970))
    year = 1 - year if given.get("G") == 1 else year
    first, weekday = _day_number(year, given.get("M", 1), 1), given.get("E", given.get("u"))
    if "d" in given:
        return _day_number(year, given.get("M", 1), given["d"])
    if "D" in given:
        return _day_number(year, 1, 1) + given["D"] - 1
    if "w" in given or "W" in given:
        start = _day_number(year, 1, 1) if "w" in given else first
        sunday = _week_start(start) + 7 * (given.get("w", given.get("W", 1)) - 1)
        if "w" in given and "y" in given:
            given["Y"] = given.pop("y")  # week 1 may start in the year before
        return sunday + (weekday or 0) % 7
    if weekday or "F" in given:
        return first + ((weekday or 7) - first - 4) % 7 + 7 * (given.get("F", 1) - 1)
    return first
