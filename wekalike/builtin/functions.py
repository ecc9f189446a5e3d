"""Built-in schemes: functions."""

SCHEMES: dict[str, str] = {}
