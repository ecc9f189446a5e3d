"""Built-in schemes: filters."""

SCHEMES: dict[str, str] = {}
