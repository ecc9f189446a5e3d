"""Built-in schemes: explorer."""

SCHEMES: dict[str, str] = {}
