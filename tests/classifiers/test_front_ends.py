"""Every built-in classifier answers alike in an experiment and in scikit-learn, and trees draw."""

import numpy as np
import pytest
from builtin_examples import NAMES, STORED, example

import wekalike as wk
from wekalike.core import registry
from wekalike.evaluation.protocols import evaluate_splits, fold_splits
from wekalike.interop.sklearn import WekaClassifier, WekaRegressor
from wekalike.testing.trials import sample_for

CLASSIFIERS = [name for name in NAMES if issubclass(registry.find(name, wk.Scheme), wk.Classifier)]
TREES = [name for name in CLASSIFIERS if ".trees." in name and not name.endswith("Forest")]
# What makes a tree split that does not on the weather data, and an attribute that it tests.
ROOTS = {
    "HoeffdingTree": ("-t vote", "physician-fee-freeze"),
    "LMT": ("-t glass -I 1", "Ba"),
    "M5P": ("-t cpu", "CHMIN"),
    "NBTree": ("-t iris", "petallength"),
    "REPTree": ("-t iris", "petallength"),
    "SimpleCart": ("-t iris", "petallength"),
}


@pytest.fixture(params=CLASSIFIERS, ids=lambda name: name.rpartition(".")[2])
def job(request, monkeypatch):
    monkeypatch.chdir(STORED.parent)
    scheme = example(request.param)
    data = sample_for(scheme)
    if request.param.endswith("SerializedClassifier"):
        return scheme, data
    # A frame keeps no date's format, and the text of a row seeds some schemes.
    return scheme, data.select([j for j, each in enumerate(data.attributes) if each.type != "date"])


def test_in_an_experiment(job):
    scheme, data = job
    results = wk.Experiment([scheme], [data], runs=1, folds=2).run(jobs=1)
    expected = evaluate_splits(scheme, data, fold_splits(data, 2, 1)[:1]).mean_absolute_error
    assert results.scores("Mean_absolute_error", 0)[0] == pytest.approx(expected, abs=1e-6)


def test_in_scikit_learn(job):
    scheme, data = job
    frame, expected = wk.to_pandas(data), scheme.fit(data).distribution(data)
    x, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    if data.header.class_attribute.is_nominal:
        shares, classified = WekaClassifier(scheme).fit(x, y).predict_proba(x), expected.any(axis=1)
        np.testing.assert_allclose(shares[classified], expected[classified], atol=1e-9)
    else:
        np.testing.assert_allclose(WekaRegressor(scheme).fit(x, y).predict(x), expected[:, 0])


@pytest.mark.parametrize("name", TREES)
def test_a_tree_draws(name, cli, tmp_path):
    line, root = ROOTS.get(name.rpartition(".")[2], ("-t weather.nominal", "outlook"))
    assert cli(f"{name} {line} -no-cv --plot tree.svg").status == 0
    assert root in (tmp_path / "tree.svg").read_text(encoding="utf-8")
