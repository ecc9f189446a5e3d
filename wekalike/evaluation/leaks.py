"""The guard against the classic mistake: splitting data that was oversampled beforehand."""

import re
import shlex

from wekalike.core import Classifier, Filter, parse, registry
from wekalike.data import Header
from wekalike.errors import OptionError, warn

# A filter appends its name and options to the relation, with no spaces between the words.
_OVERSAMPLER = re.compile(
    r"-(weka\.filters\.(?:un)?supervised\.instance\.(?:SMOTE|Resample)"
    r"|wekalike\.filters\.(?:SMOTETomek|BorderlineSMOTE|ADASYN|RandomOverSampler|Augment))"
    r"(?![A-Za-z])(.*?)(?=-weka(?:like)?\.|$)"
)
_MOST_FILTERS = 8


def _filter(name: str, squeezed: str) -> Filter:
    """The filter with the options that the relation records; its defaults if they are garbled."""
    kind = registry.find(name, Filter)
    flags = sorted((each.flag for each in kind.options()), key=len, reverse=True)
    words = re.split(f"({'|'.join(map(re.escape, flags))})", squeezed)
    try:
        return kind.from_args([word for word in words if word])
    except OptionError:
        return kind()


def warn_if_oversampled(header: Header, scheme: Classifier) -> None:
    """Call this before cross-validating. The warning gives the honest command for `scheme`."""
    found = _OVERSAMPLER.findall(header.relation)[:_MOST_FILTERS]
    filters = [_filter(name, rest) for name, rest in found if "-no-replacement" not in rest]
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
