from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wekalike.javacompat.dates import ISO_PATTERN, date_parser, format_date

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def millis(*fields):
    return (datetime(*fields, tzinfo=UTC) - EPOCH) // timedelta(milliseconds=1)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.integers(millis(1583, 1, 1) // 1000, millis(9999, 1, 1) // 1000))
def test_gregorian_dates_agree_with_python(seconds):
    pattern = "EEEE dd MMM yyyy DDD hh:mm:ss a"
    text = (EPOCH + timedelta(seconds=seconds)).strftime("%A %d %b %Y %j %I:%M:%S %p")
    assert format_date(seconds * 1000, pattern) == text
    assert date_parser(pattern)(text) == (seconds * 1000, "")


@pytest.mark.parametrize(
    ("pattern", "text", "fields"),
    [
        (ISO_PATTERN, "2019-3-1 8:05:00", (2019, 3, 1, 8, 5)),
        (ISO_PATTERN, "2019-03-01", (2019, 3, 1)),
        ("yyyyMMddHH", "2010010203", (2010, 1, 2, 3)),
        ("d MMM yy", "1 feb 05", (2005, 2, 1)),
        ("yyyy HH:mmZ", "2021 08:00+0530", (2021, 1, 1, 2, 30)),
        ("yyyy HH z", "2021 08 PST", (2021, 1, 1, 16)),
        # The Julian 4 October was followed by the Gregorian 15 October.
        ("yyyy-MM-dd", "1582-10-04", (1582, 10, 14)),
    ],
)
def test_spellings(pattern, text, fields):
    assert date_parser(pattern)(text) == (millis(*fields), "")


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("yyyy-MM-dd", "2023-02-29"),
        ("yyyy-MM-dd", "1582-10-10"),
        ("yyyy-MM-dd", "2023-13-01"),
        ("E yyyy-MM-dd", "Mon 2024-01-02"),
        ("HH:mm", "24:00"),
        ("h:mm a", "13:00 PM"),
        (ISO_PATTERN, "2019-03-01 08:05"),
        (ISO_PATTERN, "2019-3-1 8"),
    ],
)
def test_impossible_dates_are_refused(pattern, text):
    with pytest.raises(ValueError, match=r"no such date|does not fit"):
        date_parser(pattern)(text)
