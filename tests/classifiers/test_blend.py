"""RareClassBlend's members against plain refits and scikit-learn, and the whole on odd data."""

import numpy as np
import pytest
from scipy.stats import multivariate_t
from sklearn.metrics import average_precision_score
from sklearn.svm import LinearSVC

import wekalike as wk
from wekalike.classifiers.imbalance.blend import densities, machines
from wekalike.classifiers.imbalance.blend.networks import _gradients
from wekalike.classifiers.imbalance.blend.points import PointCoding, Sample
from wekalike.classifiers.imbalance.blend.slanted import SlantedTree, slanted_forest

RANDOM = np.random.default_rng(1)
RARE = np.arange(30) < 8
POINTS = RANDOM.normal(RARE[:, None], 1, (30, 3))
QUICK = "RareClassBlend -I 10 -X 2"


def test_a_machine_is_scikit_learns_and_its_held_out_scores_are_refits():
    signs, kernel = 2.0 * RARE - 1, 1 + POINTS @ POINTS.T
    loads, held = machines._solved(kernel, signs, np.full(30, 0.5), np.ones(30, dtype=bool))
    peer = LinearSVC(C=1, tol=1e-10).fit(POINTS, signs)
    assert kernel @ loads == pytest.approx(peer.decision_function(POINTS), abs=1e-6)
    for row in np.flatnonzero(loads):
        rest = np.setdiff1d(np.flatnonzero(loads), row)
        refit = np.linalg.solve(kernel[np.ix_(rest, rest)] + np.eye(len(rest)) / 2, signs[rest])
        assert held[row] == pytest.approx(kernel[row, rest] @ refit)


def test_a_bells_held_out_density_is_scipys_without_the_row():
    def moments(rows):
        return rows.mean(axis=0), np.cov(rows.T, bias=True)

    centre, covariance = moments(POINTS)
    bell = densities.Bell(centre, np.linalg.inv(np.linalg.cholesky(covariance)).T)
    ours = densities._left_out(bell, POINTS, np.ones(30), 30)
    refits = (multivariate_t(*moments(np.delete(POINTS, i, axis=0)), df=10) for i in range(30))
    theirs = [each.logpdf(point) for each, point in zip(refits, POINTS, strict=True)]
    assert np.ptp(ours - theirs) < 1e-9  # They differ by the constant that both classes share.


def test_the_networks_gradient_is_the_slope_of_its_loss():
    layers = [RANDOM.normal(size=shape) for shape in ((1, 3, 4), (1, 4, 1), (1, 1, 1))]

    def loss(inner, outer, bias):
        raw = (np.maximum(POINTS @ inner, 0) @ outer + bias).ravel()
        decay = 0.1 / 30 * ((inner**2).sum() + (outer**2).sum()) / 2
        lasso = 0.04 / 30**0.5 * np.sqrt((inner[0, :-1] ** 2).sum(axis=1) + 1e-3).sum()
        return np.mean(np.logaddexp(0, raw) - RARE * raw) + decay + lasso

    steps = [1e-7 * RANDOM.normal(size=each.shape) for each in layers]
    gradients = _gradients(layers, POINTS, RARE * 1.0, np.ones((1, 30)), 30)
    expected = loss(*map(np.add, layers, steps)) - loss(*layers)
    assert sum(map(np.vdot, gradients, steps)) == pytest.approx(expected, rel=1e-4)


def test_slanted_trees_credit_the_inputs_that_matter_and_score_out_of_bag():
    points = RANDOM.normal(size=(300, 4))
    sample = Sample(points, points[:, 0] - points[:, 1] > 1.5, np.ones(300))
    forest, held = slanted_forest(sample, 40, wk.Random(1))
    assert forest.gains[:2].sum() > 0.7 * forest.gains.sum()
    assert 0.9 < average_precision_score(sample.rare, held) < 1
    with pytest.raises(ValueError, match="points outside"):
        SlantedTree(np.array([[1, 0, 0, 0]]), np.zeros(1))


def test_rows_past_the_kernels_limit_still_judge_it(monkeypatch):
    monkeypatch.setattr(machines, "_MOST_ROWS", 16)
    scorer, held = machines.gaussian_machines(Sample(POINTS, RARE, np.ones(30)), RANDOM)
    assert len(scorer.vectors) <= 16
    unused = np.abs(held - scorer.chances(POINTS)) < 1e-9
    assert unused[~RARE].sum() >= 14


def test_the_other_classes_are_told_apart():
    result = wk.cross_validate(f"{QUICK} --positive Iris-virginica", wk.dataset("iris"), 2)
    assert result.error_rate < 0.08


def test_wide_data_falls_back_and_an_identifier_is_no_width():
    cells = RANDOM.normal(size=(12, 601))
    with pytest.warns(wk.WekalikeWarning, match="only RareClassEnsemble's members"):
        wk.parse("RareClassBlend -I 1 -X 2").fit(wk.from_numpy(cells, list("aab") * 4))
    names = wk.Attribute.nominal("id", [str(i) for i in range(768)])
    data = wk.dataset("diabetes").with_columns({0: np.arange(768)}, {0: names})
    assert PointCoding.fit(data, 600).columns.tolist() == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("scale", [1e-300, 1e300, np.inf])
def test_extreme_numbers_give_finite_points(scale):
    data = wk.from_numpy(POINTS * [1, 1, scale], RARE.astype(str))
    assert np.isfinite(PointCoding.fit(data, 600).apply(data)).all()
