"""The guard against the classic mistake: splitting data that was oversampled beforehand."""

import re
import shlex
from contextlib import suppress

from wekalike.core import Classifier, Filter, parse, registry
from wekalike.data import Header
from wekalike.errors import WekalikeError, warn
from wekalike.monitor import Monitor

# A filter appends its name and options to the relation, with no spaces between the words.
_FILTER = re.compile(r"-(weka(?:like)?\.filters\.[\w.]+)(.*?)(?=-weka(?:like)?\.|$)")
_MOST_FILTERS, _MOST_NESTED = 64, 8


def _filter(name: str, squeezed: str) -> Filter | None:
    """The filter with the options that the relation records; its defaults if they are garbled."""
    kind = registry.find(name, Filter)
    flags = sorted((each.flag for each in kind.options()), key=len, reverse=True)
    words = re.split(f"({'|'.join(map(re.escape, flags))})", squeezed)
    for args in ([word for word in words if word], []):
        with suppress(WekalikeError), Monitor().watching():
            return kind.from_args(args)
    return None


def _oversamplers(relation: str) -> list[Filter]:
    """The filters that a relation's name records, and that say that they add rows."""
    known = registry.builtin_names()
    named = [(name, rest) for name, rest in _FILTER.findall(relation) if name in known]
    filters = (_filter(name, rest) for name, rest in named[:_MOST_FILTERS])
    # A MultiFilter's members are in the name too.
    return [
        each for each in filters if each and each.supports().oversamples and not _is_chain(each)
    ]


def _is_chain(scheme: Filter) -> bool:
    return any(isinstance(member, Filter) for member in scheme.members())


def warn_if_oversampled(header: Header, scheme: Classifier) -> None:
    """Call this before cross-validating. The warning gives the honest command for `scheme`."""
    filters = _oversamplers(header.relation)[:_MOST_NESTED]
    if not filters:
        return
    for each in reversed(filters):
        wrapper = "weka.classifiers.meta.FilteredClassifier -W weka.classifiers.rules.ZeroR"
        scheme = parse(wrapper, Classifier).replace(filter=each, classifier=scheme)
    line = shlex.join(["wekalike", "FilteredClassifier", "-t", "ORIGINAL.arff", *scheme.to_args()])
    warn(
        f"'{re.split('-weka(?:like)?[.]', header.relation)[0]}' was oversampled by "
        f"{filters[0].short_name()} beforehand, as its relation name shows. Test rows then have "
        "copies among the training rows, and the figures are too good. Use the original file, "
        f"and resample within each fold:\n  {line}"
    )
