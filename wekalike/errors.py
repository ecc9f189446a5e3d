"""The errors and the warning that wekalike raises on purpose.

Each message says what went wrong and what to do, so the command line prints it as it is.
"""

import warnings
from collections.abc import Iterable, Sequence

from wekalike.monitor import current_monitor


class WekalikeError(Exception):
    """Base of every error that is the input's fault and not a bug."""


class OptionError(WekalikeError, ValueError):
    """A scheme name, flag or option value is wrong."""


class DataError(WekalikeError, ValueError):
    """The data does not suit what was asked of it."""


class CapabilityError(DataError):
    """A scheme was given a kind of data that it does not handle."""


class FileError(WekalikeError, ValueError):
    """A file cannot be read or written."""


class ModelFileError(FileError):
    """A model file is damaged, foreign or too new."""


class LimitError(WekalikeError, ValueError):
    """The input is past a documented limit of size or nesting."""


class MissingExtraError(WekalikeError, ImportError):
    """An optional library is needed and is not installed."""


class WekalikeWarning(UserWarning):
    """Something was done that the user may not expect."""


def warn(message: str) -> None:
    """Warn the user: through the `Monitor` of the work in hand, or else as a Python warning."""
    if monitor := current_monitor():
        monitor.warn(message)
    else:
        python_warning(message)


def python_warning(message: str) -> None:
    warnings.warn(message, WekalikeWarning, stacklevel=3)


def too_large(scheme: str, attribute: str) -> DataError:
    """The refusal of infinite or huge values. NumericCleaner's own defaults would not cure it."""
    return DataError(
        f"{scheme} cannot use '{attribute}', whose values are infinite or too large. Make them "
        "missing first, with the filter: NumericCleaner -include-class -min -1e100 "
        "-min-default NaN -max 1e100 -max-default NaN"
    )


def with_article(noun: str) -> str:
    """`a filter`, or `an evaluator`."""
    return f"{'an' if noun.startswith(tuple('aeio')) else 'a'} {noun}"


def first_few(names: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence naming the known words nearest to `word`, to append to a message; or nothing."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_lower, n=2, cutoff=likeness)
    return f" Did you mean {' or '.join(by_lower[name] for name in near)}?" if near else ""
