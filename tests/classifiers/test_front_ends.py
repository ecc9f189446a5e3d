"""Every built-in classifier answers alike in an experiment and in scikit-learn, and trees draw."""

import numpy as np
import pytest
from builtin_examples import NAMES, STORED, example

import wekalike as wk
from wekalike.core import registry
from wekalike.interop.sklearn import WekaClassifier, WekaRegressor
from wekalike.testing.trials import sample_for

CLASSIFIERS = [name for name in NAMES if issubclass(registry.find(name, wk.Scheme), wk.Classifier)]
TREES = [name for name in CLASSIFIERS if ".trees." in name and not name.endswith("Forest")]


@pytest.fixture(params=CLASSIFIERS, ids=lambda name: name.rpartition(".")[2])
def job(request, monkeypatch):
    monkeypatch.chdir(STORED.parent)
    scheme = example(request.param)
    return scheme, sample_for(scheme)


def test_in_an_experiment(job):
    scheme, data = job
    results = wk.Experiment([scheme], [data], runs=1, folds=2).run(jobs=1)
    errors = results.scores("Mean_absolute_error", 0, 0)
    pooled = wk.cross_validate(scheme, data, folds=2, seed=1)
    assert len(errors) == 2
    assert errors.min() - 1e-9 <= pooled.mean_absolute_error <= errors.max() + 1e-9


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
    data, root = ("cpu", "CHMIN") if name.endswith("M5P") else ("vote", "physician-fee-freeze")
    if name.endswith("Id3"):
        data, root = "weather.nominal", "outlook"
    assert cli(f"{name} -t {data} -no-cv --plot tree.svg").status == 0
    assert root in (tmp_path / "tree.svg").read_text(encoding="utf-8")
