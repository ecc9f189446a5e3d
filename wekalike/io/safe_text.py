"""Users' text in a CSV report."""

import re

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@].", re.DOTALL)
_NUMBER = re.compile(r"[+-](\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def spreadsheet_text(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would run it as a formula.

    A signed number or a lone sign, such as the labels `-1` and `+`, is harmless and stays.
    """
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
