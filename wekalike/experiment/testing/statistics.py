"""Significance tests for paired results, within one data set and across several."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.data import Floats

_EXACT_WILCOXON = 50


class TestResult(NamedTuple):
    statistic: float
    p: float


def mean_and_deviation(values: Floats) -> tuple[float, float]:
    """Equal values have a deviation of exactly 0, and a single value has none."""
    if len(values) < 2:
        return (float(values[0]) if len(values) else math.nan), math.nan
    shifted = values - values[0]
    return float(values[0] + shifted.mean()), float(shifted.std(ddof=1))


def student_p(t: float, freedom: int) -> float:
    """The two-sided p of Student's t.

    For whole degrees of freedom it is a finite sum (Abramowitz and Stegun, 26.7.3 and 26.7.4),
    which spares importing SciPy: that takes longer than most comparisons.
    """
    angle, odd = math.atan(abs(t) / math.sqrt(freedom)), freedom % 2
    sine, cosine = math.sin(angle), math.cos(angle)
    half, scale = freedom // 2, sine * (2 / math.pi * cosine if odd else 1)
    # Carried on for ever, the series sums to 1. Its tail is p itself, with no digits cancelled.
    more = math.ceil(40 / sine**2) if abs(t) > 4 else 0
    steps = np.arange(1, half + more + 1)
    terms = np.append(1, np.cumprod(cosine**2 * (2 * steps - 1 + odd) / (2 * steps + odd)))
    if more:
        return float(scale * terms[half:].sum())
    return float(1 - odd * 2 / math.pi * angle - scale * terms[:half].sum())


def _posterior(differences: Floats, test_share: float) -> tuple[float, float]:
    mean, deviation = mean_and_deviation(differences)
    return mean, deviation * math.sqrt(1 / max(len(differences), 1) + test_share)


def paired_t_test(differences: Floats, test_share: float = 0.0) -> TestResult:
    """The paired t-test; with test rows over training rows, Nadeau and Bengio's corrected one."""
    mean, error = _posterior(differences, test_share)
    if math.isnan(error):
        return TestResult(math.nan, math.nan)
    if error == 0:
        return TestResult(math.copysign(math.inf, mean), 0.0) if mean else TestResult(0.0, 1.0)
    return TestResult(mean / error, student_p(mean / error, len(differences) - 1))


def bayesian_t_test(differences: Floats, test_share: float, rope: float) -> Floats:
    """Corani and Benavoli's correlated t-test.

    Returns the probabilities that the mean difference lies above `rope`, within it either way,
    and below minus `rope`.
    """
    mean, error = _posterior(differences, test_share)
    if math.isnan(error):
        return np.full(3, np.nan)

    def above(distance: float) -> float:
        if error == 0:
            return float(distance > 0)
        tail = student_p(distance / error, len(differences) - 1) / 2
        return 1 - tail if distance > 0 else tail

    higher, lower = above(mean - rope), above(-mean - rope)
    return np.array([higher, max(1 - higher - lower, 0.0), lower])


def ranks(values: Floats) -> Floats:
    """Ranks from 1 for the least. Equal values share the mean of their ranks."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((sizes.cumsum() - (sizes - 1) / 2)[group], dtype=float)


def friedman_test(ranked: Floats) -> TestResult:
    """Friedman's chi-square, corrected for ties, from ranks with a row for each data set."""
    from scipy.special import chdtrc

    schemes = ranked.shape[1]
    centred = ranked - (schemes + 1) / 2
    if not centred.any():
        return TestResult(0.0, 1.0)
    statistic = (schemes - 1) * np.square(centred.sum(axis=0)).sum() / np.square(centred).sum()
    return TestResult(float(statistic), float(chdtrc(schemes - 1, statistic)))


def wilcoxon_test(differences: Floats) -> TestResult:
    """The two-sided signed-rank test. Zeros are dropped; p is exact for up to 50 differences."""
    differences = differences[differences != 0]
    ranked = ranks(np.abs(differences))
    statistic = float(min(ranked[differences > 0].sum(), ranked[differences < 0].sum()))
    if len(ranked) > _EXACT_WILCOXON:
        z = (ranked.sum() / 2 - statistic) / math.sqrt(np.square(ranked).sum() / 4)
        return TestResult(statistic, math.erfc(z / math.sqrt(2)))
    # The chance of each sum of doubled ranks, which are whole even with ties.
    chances = np.ones(1)
    for step in (2 * ranked).astype(int):
        chances = (np.pad(chances, (0, step)) + np.pad(chances, (step, 0))) / 2
    return TestResult(statistic, min(1.0, 2 * float(chances[: int(2 * statistic) + 1].sum())))


def holm(p: Floats) -> Floats:
    """Holm's step-down adjustment of several p values."""
    order = np.argsort(p, kind="stable")
    adjusted = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.asarray(np.minimum(adjusted, 1.0)[np.argsort(order)])
