"""Built-in schemes: files."""

SCHEMES: dict[str, str] = {}
