"""Built-in schemes: imbalance."""

SCHEMES: dict[str, str] = {}
