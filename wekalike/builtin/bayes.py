"""Built-in schemes: bayes."""

SCHEMES: dict[str, str] = {}
