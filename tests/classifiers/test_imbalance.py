import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import norm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.isotonic import IsotonicRegression
from sklearn.naive_bayes import GaussianNB

import wekalike as wk
from wekalike.classifiers.imbalance.calibrators import IsotonicMap, SigmoidMap
from wekalike.classifiers.imbalance.rare_class import blend_shares
from wekalike.classifiers.imbalance.threshold import Threshold, tuned_threshold
from wekalike.evaluation.counts import Curve
from wekalike.evaluation.measures import find_measure


def table(points, classes):
    points = np.asarray(points, dtype=float).reshape(len(classes), -1)
    inputs = [wk.Attribute(f"x{j}") for j in range(points.shape[1])]
    target = wk.Attribute.nominal("class", "abc"[: max(max(classes) + 1, 2)])
    return wk.Instances(wk.Header("toy", (*inputs, target), len(inputs)), np.c_[points, classes])


def normals(count, seed=0):
    """A tenth of the rows are rare, and lie two deviations above the others."""
    random = np.random.default_rng(seed)
    y = (random.random(count) < 0.1).astype(int)
    return table(random.normal(2 * y), y)


def true_probability(data):
    rare, common = 0.1 * norm.pdf(data.column(0), 2), 0.9 * norm.pdf(data.column(0))
    return rare / (rare + common)


def fit(spec, data):
    return wk.parse(spec, wk.Classifier).fit(data)


@pytest.mark.parametrize(
    "spec",
    [
        'FilteredClassifier -F "SMOTE -P 400" -W IBk',
        "FilteredClassifier -F supervised.attribute.Discretize -W NaiveBayes",
        "EnsBNOpt",
        "RareClassEnsemble -I 10",
    ],
)
def test_nothing_leaks_from_shuffled_labels(spec):
    data = wk.dataset("diabetes")
    labels = np.random.default_rng(4).permutation(data.class_values)
    shuffled = data.with_columns({data.header.class_index: labels})
    assert wk.cross_validate(spec, shuffled, folds=4).measure("auc") == pytest.approx(0.5, abs=0.06)


def test_oversampling_before_the_folds_does_leak_and_is_warned_of():
    data = wk.dataset("diabetes")
    labels = np.random.default_rng(4).permutation(data.class_values)
    grown = wk.parse("SMOTE -P 400").fit(data.with_columns({data.header.class_index: labels}))[1]
    with pytest.warns(wk.WekalikeWarning, match="oversampled by SMOTE"):
        assert wk.cross_validate("IBk", grown, folds=4).measure("auc") > 0.6


@pytest.mark.parametrize(
    ("spec", "weka_f1"),
    [
        ("BNOpt", 0.520952),
        ("MBOpt", 0.428571),
        ("TANOpt", 0.554723),
        ("BANOpt", 0.480037),
        ("EnsBNOpt", 0.563614),
        ('FilteredClassifier -F "TomekLinks --one-way" -W BayesNet', 0.602637),
        (
            "MultiScheme -X 5 --metric f1"
            + "".join(
                rf' -B "FilteredClassifier -F \"SMOTE -P {p}\" -W BayesNet"' for p in (50, 100, 200)
            ),
            0.519614,
        ),
    ],
)
def test_the_papers_methods_give_wekas_f1(spec, weka_f1):
    results = wk.Experiment([spec], ["paper/hepatitis"], folds=5, shuffle=False).run(jobs=1)
    assert results.scores("f1", 0).mean() == pytest.approx(weka_f1, abs=2e-6)


def test_a_named_method_is_the_composition_in_its_help(cli):
    data, line = wk.dataset("labor"), cli("EnsBNOpt -h").out.split("composition:")[1].split("\n")[2]
    assert np.array_equal(
        fit(line, data).distribution(data), fit("EnsBNOpt", data).distribution(data)
    )


def test_with_more_classes_the_tuned_class_wins_just_above_its_threshold(refusal):
    shares = np.array([[0.21, 0.7, 0.09], [0.19, 0.41, 0.4], [1, 0, 0], [0, 0, 0]])
    moved = Threshold(0, 0.2).apply(shares)
    assert moved[:3].argmax(axis=1).tolist() == [0, 1, 0]
    assert moved.sum(axis=1) == pytest.approx([1, 1, 1, 0])
    assert fit("BNOpt", wk.dataset("glass")).model.threshold.label == 5
    assert "--positive minority" in refusal("ThresholdSelector -t iris")


@pytest.mark.parametrize(("costs", "threshold"), [("1:9", 0.1), ("inverse-prior", 268 / 768)])
def test_a_cost_threshold_predicts_the_class_of_least_expected_cost(costs, threshold):
    data = wk.dataset("diabetes")
    expected = fit("NaiveBayes", data).distribution(data)[:, 1] > threshold
    for scheme in ("ThresholdSelector -C 3", "CostSensitiveClassifier -M"):
        assert (
            fit(f"{scheme} --costs {costs} -W NaiveBayes", data).predict(data) == expected
        ).all()


def test_inverse_prior_weights_make_the_classes_equal():
    data = wk.dataset("contact-lenses")
    fitted = fit("CostSensitiveClassifier --costs inverse-prior", data)
    assert fitted.distribution(data)[0] == pytest.approx([1 / 3] * 3)


def test_costs_are_read_on_demand_by_the_relations_name(cli, refusal, tmp_path):
    assert "--costs" in refusal("CostSensitiveClassifier -t iris")
    (tmp_path / "iris.cost").write_text("3 3\n0 1 1\n1 0 1\n9 9 0\n")
    assert "value: Iris-virginica" in cli("CostSensitiveClassifier -t iris -no-cv").out


@pytest.mark.parametrize(
    ("options", "measure", "ideal"),
    [
        ("--metric recall@fpr=0.05 -E 0 -W NaiveBayes", "fpr", 0.05),
        ("--metric recall@fpr=0.2 --out-of-bag -W Blagging -- -I 20 -W NaiveBayes", "fpr", 0.2),
        ("--metric gmean -E 0 -W NaiveBayes", "gmean", norm.cdf(1)),
        ("--metric cost=1:9 -E 0 -W NaiveBayes", "cost=1:9", 1.8 * norm.sf(1)),
    ],
)
def test_a_tuned_threshold_holds_on_new_rows(options, measure, ideal):
    fitted = fit(f"ThresholdSelector -C 2 {options}", normals(4000))
    assert wk.evaluate(fitted, normals(20000, 1)).measure(measure) == pytest.approx(ideal, abs=0.02)
    assert ("out-of-bag" in str(fitted)) == ("--out-of-bag" in options)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ThresholdSelector --metric auc", "No threshold changes auc"),
        ("ThresholdSelector --metric f2 --costs 1:2", "only one of"),
        ("CostSensitiveClassifier --costs 0:2", "FP:FN"),
        ("CostSensitiveClassifier -cost-matrix '[0 0; 0 0]'", "some must cost more"),
        ("PriorCorrectedClassifier --priors 1,2,3", "bad, good"),
        ("RareClassEnsemble --positive god", "good"),
    ],
)
def test_bad_options_are_refused(refusal, line, message):
    assert message in refusal(f"{line} -t labor")


@pytest.mark.filterwarnings("ignore:Since FrozenEstimator")
@pytest.mark.parametrize(("ours", "method"), [(SigmoidMap, "sigmoid"), (IsotonicMap, "isotonic")])
def test_calibrators_agree_with_scikit_learn(ours, method):
    data, weights = normals(500), np.random.default_rng(2).integers(1, 4, 500).astype(float)
    x, y, new = data.values[:, :1].round(1), data.class_codes, np.linspace(-4, 5, 200)[:, None]
    member = GaussianNB(priors=[0.5, 0.5]).fit(x, y)
    peer = CalibratedClassifierCV(FrozenEstimator(member), method=method)
    peer.fit(x, y, sample_weight=weights)
    calibrator = ours.fit(member.predict_proba(x)[:, 1], y == 1, weights)
    calibrated = calibrator.apply(member.predict_proba(new)[:, 1])
    assert calibrated == pytest.approx(peer.predict_proba(new)[:, 1], abs=1e-4)


@pytest.mark.parametrize("seed", range(20))
def test_isotonic_regression_on_noise_with_ties(seed):
    random = np.random.default_rng(seed)
    scores, truth, weights = (
        random.integers(0, 15, 30) / 14,
        random.random(30) < 0.4,
        random.random(30),
    )
    expected = IsotonicRegression().fit_transform(scores, truth, sample_weight=weights)
    assert IsotonicMap.fit(scores, truth, weights).apply(scores) == pytest.approx(expected)


@pytest.mark.parametrize(
    "spec",
    [
        "PriorCorrectedClassifier -F RandomUnderSampler -W NaiveBayes",
        "CalibratedClassifier --log-odds -W FilteredClassifier -- "
        "-F RandomUnderSampler -W NaiveBayes",
        "CalibratedClassifier --method isotonic --out-of-bag -W Blagging -- -I 20 -W NaiveBayes",
    ],
)
def test_true_probabilities_come_back_after_resampling(spec):
    train, test = normals(4000), normals(1000, 1)
    plain = fit("FilteredClassifier -F RandomUnderSampler -W NaiveBayes", train)
    errors = [
        np.abs(each.distribution(test)[:, 1] - true_probability(test)).mean()
        for each in (plain, fit(spec, train))
    ]
    assert errors[0] > 0.1
    assert errors[1] < 0.02


def test_given_priors_replace_those_of_the_file():
    data = table([0, 1, 2, 3], [0, 0, 1, 1])
    fitted = fit("PriorCorrectedClassifier --priors 9,1 -W ZeroR", data)
    assert fitted.distribution(data)[0] == pytest.approx([0.9, 0.1])


def test_calibration_of_three_classes_lowers_the_log_loss():
    data, specs = wk.dataset("glass"), ("CalibratedClassifier -W NaiveBayes", "NaiveBayes")
    calibrated, plain = (wk.cross_validate(spec, data, 3) for spec in specs)
    assert calibrated.distribution.sum(axis=1) == pytest.approx(1)
    assert calibrated.measure("log_loss") < plain.measure("log_loss") / 2


def test_blagging_balances_its_bags_and_scores_rows_out_of_bag():
    data = wk.dataset("glass")
    scheme = wk.parse("Blagging -I 40 -W IBk")
    for bag in scheme.bags(data):
        assert data.take(bag).class_counts().tolist() == [9, 9, 9, 0, 9, 9, 9]
    noise = table(np.random.default_rng(0).random((400, 3)), [0] * 300 + [1] * 100)
    model = scheme.fit(noise).model
    seen, unseen = model.distribution(noise)[300:, 1], model.out_of_bag(noise)[300:, 1]
    assert unseen.mean() < 0.55 < 0.7 < seen.mean()


def test_calibrated_adaboost_comes_near_the_least_possible_cost():
    result = wk.evaluate(
        fit("CalibratedAdaBoost -I 20 --costs 1:9", normals(2000)), normals(9000, 1)
    )
    assert result.measure("cost=1:9") == pytest.approx(1.8 * norm.sf(1), abs=0.04)


def test_the_anomaly_detector_needs_no_rare_row():
    data = normals(20000)
    common = data.take(data.class_codes == 0)
    fitted = fit("AnomalyDetector --false-alarms 0.1", common)
    assert np.array_equal(
        fit("AnomalyDetector --false-alarms 0.1", data).distribution(data),
        fitted.distribution(data),
    )
    result = wk.evaluate(fitted, normals(20000, 1))
    assert result.measure("fpr") == pytest.approx(0.1, abs=0.01)
    assert result.measure("recall") == pytest.approx(norm.sf(norm.isf(0.05) - 2), abs=0.03)


@pytest.mark.parametrize("classes", [2, 3])
def test_gradient_boosting_agrees_with_scikit_learn(classes):
    random = np.random.default_rng(0)
    x = random.integers(0, 30, (600, 4)).astype(float)
    y = ((x[:, 0] + x[:, 1] + random.normal(0, 8, 600)) // 20 % classes).astype(int)
    x[random.random(600) < 0.2, 1] = np.nan
    weights = random.uniform(0.5, 2, 600)
    peer = HistGradientBoostingClassifier(max_iter=8, max_leaf_nodes=6, l2_regularization=1)
    data = table(x, y).with_weights(weights)
    ours = fit("GradientBoosting -I 8 --leaves 6 -R 1", data).distribution(data)
    assert ours == pytest.approx(peer.fit(x, y, weights).predict_proba(x), abs=1e-5)


def test_multi_scheme_chooses_by_the_measure_in_its_direction():
    data = normals(600)
    members = '-X 3 -B ZeroR -B NaiveBayes -B "CostSensitiveClassifier --costs 1:30 -W NaiveBayes"'
    chosen = [
        fit(f"MultiScheme --metric {name} {members}", data).model.member.scheme.short_name()
        for name in ("fpr", "brier", "recall")
    ]
    assert chosen == ["ZeroR", "NaiveBayes", "CostSensitiveClassifier"]


def test_the_blend_has_the_least_squared_error_that_scipy_finds():
    data, random = normals(300), np.random.default_rng(1)
    noises = random.normal(0, [[0.05], [0.1], [0.1], [0.1]], (4, 300))
    scores = true_probability(data) + noises
    scores[3] = 2 * scores[2] - data.class_values  # the third member's errors, doubled
    best = minimize(
        lambda w: ((w @ scores - data.class_values) ** 2).sum() + w @ w,
        np.full(4, 0.25),
        bounds=[(0, 1)] * 4,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
    )
    shares = blend_shares(np.stack([1 - scores, scores], axis=2), data)
    assert shares == pytest.approx(best.x, abs=1e-3)
    assert shares[3] == 0


def test_the_ensemble_finds_the_threshold_of_least_cost():
    fitted = fit("RareClassEnsemble -I 20 --metric cost=1:9", normals(2000))
    assert fitted.model.threshold.value == pytest.approx(0.1, abs=0.03)
    cost = wk.evaluate(fitted, normals(9000, 1)).measure("cost=1:9")
    assert cost == pytest.approx(1.8 * norm.sf(1), abs=0.02)


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("scores", [(1e-40, 1e-30), (np.nextafter(1, 0), 1.0), (0.0, 5e-324)])
def test_a_tuned_threshold_parts_scores_that_crowd_at_0_or_1(scores, label):
    curve = Curve.of(np.array(scores), np.array([False, True]), np.ones(2))
    cut = tuned_threshold(curve, find_measure("f1"))[0]
    rows = np.insert(1 - np.array(scores)[:, None], label, scores, axis=1)
    assert Threshold(label, cut, exact=True).apply(rows).argmax(axis=1).tolist() == [
        1 - label,
        label,
    ]


def test_threshold_selector_keeps_to_a_tiny_threshold():
    """Missing one row costs more than flagging all others, so none may be missed."""
    data = wk.dataset("paper/hypothyroid")
    spec = "ThresholdSelector -E 2 --metric cost=1:1000 --positive negative -W NaiveBayes"
    fitted, wanted = fit(spec, data), data.header.class_attribute.labels.index("negative")
    assert fitted.model.threshold.value < 1e-30
    assert (fitted.predict(data)[data.class_codes == wanted] == wanted).all()
