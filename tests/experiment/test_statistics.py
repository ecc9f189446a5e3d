import math

import numpy as np
import pytest
from scipy import stats

from wekalike.experiment.testing.ranking import Ranking
from wekalike.experiment.testing.statistics import (
    bayesian_t_test,
    friedman_test,
    holm,
    paired_t_test,
    ranks,
    student_p,
    wilcoxon_test,
)


def test_corrected_t_by_hand():
    # Mean 3, variance 2.5, and (1/5 + 1/4) x 2.5 = 1.125.
    t, p = paired_t_test(np.array([1.0, 2, 3, 4, 5]), test_share=1 / 4)
    assert t == pytest.approx(3 / math.sqrt(1.125))
    assert p == pytest.approx(2 * stats.t.sf(math.sqrt(8), 4))


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 14, 99, 1000, 99_999])
def test_student_p_agrees_with_scipy(freedom):
    for t in (0, 1e-9, -0.3, 1, 2.2, 3.999, 4.001, -9, 30, 1e6):
        assert student_p(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), 1e-6, 1e-250)


def test_uncorrected_t_agrees_with_scipy():
    a, b = np.random.default_rng(1).normal(size=(2, 30))
    assert paired_t_test(a - b) == pytest.approx(tuple(stats.ttest_rel(a, b)))


def test_differences_without_spread():
    assert paired_t_test(np.zeros(5)) == (0, 1)
    assert paired_t_test(np.full(5, -0.1)) == (-math.inf, 0)
    assert np.isnan(paired_t_test(np.ones(1))).all()
    assert bayesian_t_test(np.zeros(5), 0.25, 0.01).tolist() == [0, 1, 0]
    assert bayesian_t_test(np.full(5, 0.2), 0.25, 0.01).tolist() == [1, 0, 0]


@pytest.mark.parametrize(("runs", "folds", "rope"), [(1, 10, 0.01), (10, 10, 0.02), (3, 5, 0.3)])
def test_bayesian_test_agrees_with_baycomp(runs, folds, rope):
    baycomp = pytest.importorskip("baycomp")
    a, b = np.random.default_rng(runs).normal([[0.82], [0.8]], 0.04, size=(2, runs * folds))
    expected = baycomp.two_on_single(a, b, rope=rope, runs=runs)
    assert bayesian_t_test(a - b, 1 / (folds - 1), rope) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_friedman_agrees_with_scipy_despite_ties(seed):
    values = np.random.default_rng(seed).integers(0, 6, (12, 3 + seed)).astype(float)
    ranked = np.array([ranks(row) for row in values])
    assert np.array_equal(ranked, stats.rankdata(values, axis=1))
    assert friedman_test(ranked) == pytest.approx(tuple(stats.friedmanchisquare(*values.T)))


@pytest.mark.parametrize("size", [5, 20, 50, 51, 200])
def test_wilcoxon_agrees_with_scipy(size):
    differences = np.random.default_rng(size).normal(0.3, size=size)
    assert wilcoxon_test(differences) == pytest.approx(tuple(stats.wilcoxon(differences)))


def test_wilcoxon_is_exact_with_ties_and_zeros():
    # Ranks 1.5, 1.5, 3 and 4: three of the 16 ways to sign them give a side of at most 1.5.
    assert wilcoxon_test(np.array([0, 1.0, -1, 2, 5])) == (1.5, 2 * 3 / 16)
    assert wilcoxon_test(np.zeros(3)).p == 1


def test_holm_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_ranking_joins_schemes_that_do_not_differ():
    noise = np.arange(1, 11) / 100 * np.resize([1, -1], 10)
    merits = np.column_stack([np.zeros(10), 5 + noise, 5 - noise, 9 + noise])
    ranking = Ranking.of(tuple("abcd"), merits, 0.05)
    assert ranking.average_ranks.tolist() == [4, 2.5, 2.5, 1]
    assert ranking.pairwise_p[0, 3] == pytest.approx(6 * 2 / 2**10)
    assert ranking.groups() == [[1, 2]]
    assert ranking.datasets_needed == 8  # 6 pairs x 2 / 2^8 is the first below 0.05


def test_means_that_differ_in_their_last_bit_are_tied():
    ranking = Ranking.of(("a", "b"), np.array([[0.1 + 0.2, 0.3]]), 0.05)
    assert ranking.average_ranks.tolist() == [1.5, 1.5]
