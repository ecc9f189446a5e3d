import math
import re
import types
from pathlib import Path

import numpy as np
import pytest
from imblearn import metrics as imblearn
from sklearn import metrics as sklearn

import wekalike as wk
from wekalike.core import registry
from wekalike.core.plugins import Plugin, Plugins
from wekalike.evaluation.measures import find_measure, measures
from wekalike.evaluation.ranking import cost_curve, reliability


def scored(truth, scores, weights=None):
    """An evaluation whose second class has these scores."""
    header = wk.Header("toy", (wk.Attribute.nominal("class", ("no", "yes")),), 0)
    scores, count = np.asarray(scores, dtype=float), len(scores)
    weights = np.ones(count) if weights is None else weights
    shares = np.column_stack([1 - scores, scores])
    rows = np.arange(count)
    return wk.Evaluation(header, np.asarray(truth, dtype=float), shares, weights, rows, 0 * rows)


@pytest.fixture(params=[False, True], ids=["plain", "weighted"])
def sample(request):
    random = np.random.default_rng(3)
    truth = (random.random(400) < 0.2).astype(int)
    scores = np.clip(random.normal(0.35 + 0.25 * truth, 0.2), 0.01, 0.99).round(2)
    return truth, scores, random.integers(1, 4, 400) / 2 if request.param else np.ones(400)


def test_measures_agree_with_scikit_learn_and_imbalanced_learn(sample):
    y, scores, weights = sample
    said, w = (scores > 0.5).astype(int), {"sample_weight": weights}
    lr_plus, lr_minus = sklearn.class_likelihood_ratios(y, said, **w)
    precision = sklearn.precision_score(y, said, **w)
    npv = sklearn.precision_score(y, said, pos_label=0, **w)
    # imbalanced-learn counts true negatives without their weights, so it gets repeated rows.
    repeated = [np.repeat(each, (2 * weights).astype(int)) for each in (y, said)]
    recall, specificity, _ = imblearn.sensitivity_specificity_support(*repeated, average="binary")
    fpr, tpr, _ = sklearn.roc_curve(y, scores, drop_intermediate=False, **w)
    iba = imblearn.make_index_balanced_accuracy()(imblearn.geometric_mean_score)
    expected = {
        "accuracy": sklearn.accuracy_score(y, said, **w),
        "cost": sklearn.zero_one_loss(y, said, **w),
        "f1": sklearn.f1_score(y, said, **w),
        "f2": sklearn.fbeta_score(y, said, beta=2, **w),
        "F0.5": sklearn.fbeta_score(y, said, beta=0.5, **w),
        "precision": precision,
        "recall": recall,
        "specificity": specificity,
        "npv": npv,
        "fnr": 1 - recall,
        "fpr": 1 - specificity,
        "fdr": 1 - precision,
        "for": 1 - npv,
        "balanced-accuracy": sklearn.balanced_accuracy_score(y, said, **w),
        "gmean": imblearn.geometric_mean_score(*repeated, average="binary"),
        "mcc": sklearn.matthews_corrcoef(y, said, **w),
        "informedness": sklearn.balanced_accuracy_score(y, said, adjusted=True, **w),
        "markedness": precision + npv - 1,
        "lr_plus": lr_plus,
        "lr_minus": lr_minus,
        "dor": lr_plus / lr_minus,
        "dominance": recall - specificity,
        "iba": iba(*repeated, average="binary"),
        "recall@fpr=0.1": tpr[fpr <= 0.1].max(),
        "auc": sklearn.roc_auc_score(y, scores, **w),
        "auprc": sklearn.average_precision_score(y, scores, **w),
        "brier": sklearn.brier_score_loss(y, scores, **w),
        "log_loss": sklearn.log_loss(y, scores, **w),
    }
    evaluation = scored(*sample)
    assert {name: evaluation.measure(name) for name in expected} == pytest.approx(expected)


def test_the_cost_curve_is_the_lower_envelope_of_all_thresholds(sample):
    fpr, tpr, _ = sklearn.roc_curve(sample[0], sample[1], sample_weight=sample[2])
    grid = np.linspace(0, 1, 2001)
    envelope = (np.outer(grid, 1 - tpr) + np.outer(1 - grid, fpr)).min(axis=1)
    evaluation = scored(*sample)
    assert np.interp(grid, *cost_curve(evaluation.curve(1))) == pytest.approx(envelope)
    assert evaluation.measure("aucc") == pytest.approx(envelope.sum() / 2000, abs=1e-6)


def test_reliability_agrees_with_scikit_learn(sample):
    from sklearn.calibration import calibration_curve

    seen, said = calibration_curve(*sample[:2], n_bins=10)
    assert np.array(reliability(scored(*sample[:2]), 1)) == pytest.approx(np.array([said, seen]))


def test_precision_at_n_and_cost_by_hand():
    evaluation = scored([1, 0, 1, 0, 0, 1, 0], [0.9, 0.8, 0.6, 0.6, 0.3, 0.2, 0.1])
    assert evaluation.measure("precision@2") == 0.5
    assert evaluation.measure("precision@n") == 1.5 / 3  # two rows share the third place
    assert evaluation.measure("precision@100") == 3 / 7
    assert evaluation.measure("cost=1:10") == (2 + 10) / 7


def test_rows_of_unknown_class_count_for_nothing():
    known = scored([1, 0, 1, 0, 0], [0.9, 0.8, 0.6, 0.3, 0.1])
    more = scored([1, 0, 1, 0, 0, np.nan], [0.9, 0.8, 0.6, 0.3, 0.1, 0.99])
    for measure in measures():
        assert measure.of(more, 1) == pytest.approx(measure.of(known, 1), nan_ok=True)


def test_undefined_values():
    silent, no_positives = scored([1, 0, 0], [0.1, 0.1, 0.1]), scored([0, 0], [0.2, 0.7])
    assert [silent.measure(n) for n in ("precision", "f1", "mcc", "fdr")] == [0, 0, 0, 1]
    assert silent.measure("aucc") == 0.25
    assert math.isnan(scored([1, 0], [0.9, 0.1]).measure("lr_plus"))
    for name in ("recall", "gmean", "auc", "auprc", "aucc", "precision@n", "recall@fpr=0.05"):
        assert math.isnan(no_positives.measure(name, "yes"))
    assert all(m.of(scored([], []), 1) in (0, 1) for m in measures() if m.undefined in (0, 1))


@pytest.mark.parametrize(
    ("name", "hint"),
    [("gmaen", "gmean"), ("cost=1", "cost=1:10"), ("recall@fpr=5", "between 0 and 1")],
)
def test_a_wrong_name_gets_a_hint(name, hint):
    with pytest.raises(wk.OptionError, match=hint):
        find_measure(name)


def test_a_plugin_adds_a_measure_and_a_broken_one_spoils_nothing(monkeypatch, cli):
    jaccard = wk.Measure("Jaccard", "TP / (TP + FP + FN)", of_counts=lambda c: c.tp / sum(c[:3]))
    fresh = Plugins()
    for name, offered in {"broken": ["text"], "good": [jaccard]}.items():
        module = types.ModuleType(name)
        module.wekalike_measures = wk.hookimpl(lambda offered=offered: offered)
        fresh.add(Plugin(name, "test"), lambda module=module: module)
    monkeypatch.setattr(registry, "plugins", lambda: fresh)
    result = cli("ThresholdSelector -t labor -x 2 --metric jaccard --metrics all -W ZeroR")
    # Calling every row bad is best, and 20 of the 57 are.
    assert re.search(r"Jaccard +0\.3509 ", result.out)
    assert "Skipped in plugin 'broken'" in result.err
    assert jaccard not in measures()


def test_the_documented_table_is_the_one_in_the_code():
    page = (Path(__file__).parents[2] / "docs" / "measures.md").read_text(encoding="utf-8")
    rows = [
        f"| `{m.name}` | {m.description} | {'high' if m.higher_is_better else 'low'} "
        f"| {'missing' if math.isnan(m.undefined) else m.undefined} "
        f"| {'yes' if m.of_counts else 'no'} |"
        for m in measures()
    ]
    assert [line for line in page.splitlines() if re.search(r"\| (high|low) \|", line)] == rows
