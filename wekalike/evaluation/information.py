"""The bits that a prediction costs, and those that it gains over the prior."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.data import Floats
from wekalike.javacompat import log

_TINY = 5e-324


class Information(NamedTuple):
    """Totals in bits: Kononenko and Bratko's score, and the cost of coding the classes."""

    kb_information: float
    prior_entropy: float
    scheme_entropy: float


def _log2(values: Floats) -> Floats:
    return log(values) / math.log(2)


def row_bits(given: Floats, prior: Floats) -> tuple[Floats, Floats, Floats]:
    """From the probabilities of each row's true class: its score, and log2 of prior and given."""
    given, prior = np.maximum(given, _TINY), np.maximum(prior, _TINY)
    with np.errstate(invalid="ignore"):
        lost = _log2(1 - prior) - _log2(1 - given)
    return np.where(given >= prior, _log2(given) - _log2(prior), lost), _log2(prior), _log2(given)
