"""Built-in schemes: interop."""

SCHEMES: dict[str, str] = {}
