"""Built-in schemes: trees."""

SCHEMES: dict[str, str] = {}
