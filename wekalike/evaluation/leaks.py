"""The guard against the classic mistake: splitting data that was oversampled beforehand."""

import re
from contextlib import suppress

from wekalike.core import Classifier, Filter, registry
from wekalike.core.filter import OVERSAMPLED
from wekalike.core.shell import shell_line
from wekalike.data import Header
from wekalike.errors import WekalikeError, warn
from wekalike.monitor import Monitor

# A filter appends its name and options to the relation, with no spaces between the words.
_FILTER = re.compile(
    rf"(?:-(?=weka(?:like)?\.filters\.)|({re.escape(OVERSAMPLED)})-)([\w.]+)(.*?)"
    r"(?=-weka(?:like)?\.|$)"
)
_MOST_FILTERS, _MOST_NESTED = 64, 8


def _filter(name: str, squeezed: str) -> Filter | None:
    """The filter with the options that the relation records; its defaults if they are garbled."""
    try:
        kind = registry.find(name, Filter)
    except WekalikeError:
        return None  # Its plugin is not installed here.
    flags = sorted((each.flag for each in kind.options()), key=len, reverse=True)
    words = re.split(f"({'|'.join(map(re.escape, flags))})", squeezed)
    for args in ([word for word in words if word], []):
        with suppress(WekalikeError), Monitor().watching():
            return kind.from_args(args)
    return None


def _oversamplers(relation: str) -> list[str]:
    """The option strings of the filters that a relation's name records, and that add rows."""
    found, known = [], registry.builtin_names()
    for marked, name, rest in _FILTER.findall(relation)[:_MOST_FILTERS]:
        each = _filter(name, rest) if marked or name in known else None
        if marked:
            found.append(each.spec() if each else name)
        # A MultiFilter's members are in the name too.
        elif each and each.supports().oversamples and not _is_chain(each):
            found.append(each.spec())
    return found


def _is_chain(scheme: Filter) -> bool:
    return any(isinstance(member, Filter) for member in scheme.members())


def warn_if_oversampled(header: Header, scheme: Classifier) -> None:
    """Call this before cross-validating. The warning gives the honest command for `scheme`."""
    filters = _oversamplers(header.relation)[:_MOST_NESTED]
    if not filters:
        return
    name, words = scheme.name, scheme.to_args()
    for each in reversed(filters):
        words = ["-F", each, "-S", "1", "-W", name, *["--"] * bool(words), *words]
        name = "weka.classifiers.meta.FilteredClassifier"
    line = shell_line(["wekalike", "FilteredClassifier", "-t", "ORIGINAL.arff", *words])
    first = filters[0].split()[0].rpartition(".")[2]
    warn(
        f"'{re.split('-weka(?:like)?[.]', header.relation)[0]}' was oversampled by "
        f"{first} beforehand, as its relation name shows. Test rows then have "
        "copies among the training rows, and the figures are too good. Use the original file, "
        f"and resample within each fold:\n  {line}"
    )
