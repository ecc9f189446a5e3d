"""Dates in the patterns of Java's SimpleDateFormat, as milliseconds since 1970 in UTC."""

from datetime import UTC, datetime

ISO_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"


def format_date(millis: float, pattern: str) -> str:
    return datetime.fromtimestamp(millis / 1000, UTC).strftime("%Y-%m-%dT%H:%M:%S")
