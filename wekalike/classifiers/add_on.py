"""What the classifiers share that were in Weka 3.6 and are packages now."""

import math

from wekalike.core import Classifier, option
from wekalike.javacompat import fixed, round_to


class AddOn(Classifier):
    """Takes the `-D` that option strings from Weka 3.6 may carry."""

    old_debug: bool = option("-D", "Accepted as in Weka 3.6; no effect.", default=False)


def old_fixed(value: float, decimals: int, width: int | None = None) -> str:
    """`fixed` as Weka 3.6 had it: a half is judged after scaling, and there is no `-0`."""
    if abs(value) < 1e9:
        value = math.copysign(round_to(abs(value), decimals), value) or 0.0
    return fixed(value, decimals, width)
