"""Built-in schemes: experiment."""

SCHEMES: dict[str, str] = {}
