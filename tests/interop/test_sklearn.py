import pickle

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline as imbalanced_pipeline
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekalike as wk
from wekalike.interop.sklearn import WekaClassifier, WekaFilter, WekaRegressor

X, Y = wk.to_numpy(wk.dataset("iris"))


def expected_failures(adapter):
    if not isinstance(adapter, WekaRegressor):
        return {}
    reason = "As in Weka, the ridge and the choice of attributes depend on the number of rows."
    return {
        f"check_sample_weight_equivalence_on_{form}_data": reason for form in ("dense", "sparse")
    }


@parametrize_with_checks(
    [WekaClassifier(), WekaRegressor(), WekaFilter()],
    expected_failed_checks=expected_failures,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_a_frame_keeps_its_categories():
    data = wk.dataset("weather.nominal")
    frame = wk.to_pandas(data)
    inputs = frame.drop(columns="play")
    model = pickle.loads(pickle.dumps(WekaClassifier("J48").fit(inputs, frame["play"])))
    assert "outlook = overcast: yes (4.0)" in str(model.model_)
    assert model.predict(inputs.astype(str)).tolist() == frame["play"].tolist()


def test_grid_search_reaches_nested_options():
    adapter = WekaClassifier('FilteredClassifier -F "unsupervised.attribute.Discretize" -W Vote')
    grid = {
        "scheme__filter__bins": [1, 3],
        "scheme__classifier__classifiers": [("J48",)],
        "scheme__classifier__classifiers__0__min_num_obj": np.array([2, 200]),
    }
    best = GridSearchCV(adapter, grid, cv=2).fit(X, Y).best_estimator_
    # One bin, or leaves larger than the data, leave nothing to learn from.
    assert best.get_params()["scheme__filter__bins"] == 3
    assert best.scheme.classifier.classifiers[0].min_num_obj == 2
    with pytest.raises(ValueError, match="Invalid parameter 'nope'"):
        adapter.set_params(scheme__filter__nope=1)


def test_pipelines_calibration_and_processes():
    y = np.unique(Y, return_inverse=True)[1] * 10
    pipeline = make_pipeline(WekaFilter("Normalize"), WekaClassifier("NaiveBayes"))
    scores = cross_val_score(pipeline, X, y, cv=2, n_jobs=2)
    assert scores.tolist() == cross_val_score(pipeline, X, y, cv=2).tolist()
    assert CalibratedClassifierCV(pipeline, cv=2).fit(X, y).score(X, y) > 0.9


def test_a_filter_agrees_with_scikit_learns():
    scale = np.sqrt((len(X) - 1) / len(X))  # Weka divides by n - 1.
    expected = StandardScaler().fit_transform(X) * scale
    np.testing.assert_allclose(WekaFilter("Standardize").fit(X).transform(X), expected, atol=1e-9)


def test_a_sampler_works_in_imbalanced_learns_pipeline():
    x, y = X[40:100], Y[40:100]
    assert not hasattr(WekaFilter("SMOTE"), "transform")
    _, labels = WekaFilter("SMOTE -P 200").fit_resample(x, y)
    assert np.unique(labels, return_counts=True)[1].tolist() == [30, 50]
    pipeline = imbalanced_pipeline(
        WekaFilter("SMOTE"), WekaFilter("TomekLinks"), LogisticRegression()
    )
    assert pipeline.fit(x, y).predict(x).tolist() == y.tolist()


def test_text_columns_reach_a_text_filter():
    frame, y = pd.DataFrame({"note": ["good film", "bad film", "good", "bad"]}), [1, 0, 1, 0]
    scheme = "FilteredClassifier -F StringToWordVector -W NaiveBayesMultinomial"
    model = WekaClassifier(scheme).fit(frame, y)
    assert model.predict(pd.DataFrame({"note": ["so good", "so bad"]})).tolist() == [1, 0]


def test_an_estimator_runs_as_a_scheme_and_survives_a_model_file(tmp_path):
    data = wk.dataset("iris")
    scheme = wk.parse("ScikitLearnClassifier -S 3 -parameters max_depth=2")
    wk.save(scheme.fit(data), tmp_path / "tree.model")
    expected = DecisionTreeClassifier(max_depth=2, random_state=3).fit(X, Y).predict_proba(X)
    np.testing.assert_array_equal(wk.load(tmp_path / "tree.model").distribution(data), expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-learner RandomForrestClassifier", "Did you mean RandomForestClassifier"),
        ("-learner os.getcwd", "not a scikit-learn estimator"),
        ("-parameters \"max_depth=open('x', 'w')\"", "open is not a scikit-learn estimator"),
        ("-parameters max_depth=deep", "name=value pairs"),
        ("-learner Ridge", "cannot predict a nominal class"),
        ("-learner imblearn.ensemble.RUSBoostClassifier -d m.model", "cannot be saved"),
    ],
)
def test_what_cannot_be_done_safely_is_refused(refusal, options, message):
    assert message in refusal(f"ScikitLearnClassifier -t iris -no-cv {options}")


def test_set_output_and_feature_names_pass_through_a_filter():
    frame = pd.DataFrame(X, columns=list("abcd"), index=range(7, 157))
    pipeline = make_pipeline(StandardScaler(), WekaFilter("Remove -R 2"))
    assert pipeline.fit(frame).get_feature_names_out().tolist() == ["a", "c", "d"]
    output = pipeline.set_output(transform="pandas").fit_transform(frame, Y)
    assert (list(output), output.index[0]) == (["a", "c", "d"], 7)
    adapter = WekaFilter("Remove -R 1-3").set_output(transform="pandas")
    assert list(pickle.loads(pickle.dumps(adapter.fit(X))).transform(X)) == ["x3"]


def test_bare_documents_become_words_that_a_tree_accepts():
    pipeline = make_pipeline(WekaFilter("StringToWordVector"), DecisionTreeClassifier())
    pipeline.fit(pd.Series(["good film", "bad film"], index=[5, 6]), [1, 0])
    assert pipeline.predict(["bad", "good"]).tolist() == [0, 1]


def test_boosting_weights_that_sum_to_one_still_grow_a_tree():
    boosted = AdaBoostClassifier(WekaClassifier("J48"), n_estimators=1).fit(X, Y)
    assert boosted.score(X, Y) == 147 / 150  # Weka's J48 on its training data


def test_what_a_filter_does_with_y():
    assert WekaFilter("Normalize").fit_transform(X, X[:, :2]).shape == X.shape
    assert WekaFilter("SMOTE").fit_resample(X, pd.Series(Y, name="kind"))[1].name == "kind"
    with pytest.raises(ValueError, match="removed y"):
        WekaFilter("Remove -R last").fit(X, Y)


def test_infinity_is_refused_in_a_frame_as_in_a_matrix():
    with pytest.raises(ValueError, match="infinity"):
        WekaClassifier().fit(pd.DataFrame({"x": [1, np.inf]}), [0, 1])


def test_rounding_gives_no_negative_probability():
    x, y = wk.to_numpy(wk.dataset("paper/hepatitis"))
    for seed in range(1, 4):
        assert WekaClassifier(f"RandomTree -S {seed}").fit(x, y).predict_proba(x).min() == 0


def test_whole_numbers_can_be_a_regression_target():
    x, y = wk.to_numpy(wk.dataset("cpu"))
    names = [
        WekaFilter("supervised.attribute.AttributeSelection", target=target)
        .fit(x, values)
        .get_feature_names_out()
        .tolist()
        for target, values in [("auto", y), ("auto", y + 0.5), ("numeric", y.astype(int))]
    ]
    assert names[0] == names[1] == names[2]


def test_floats_are_labels_for_a_filter_that_needs_them():
    y = (Y[0] == Y).astype(float)
    assert WekaFilter("SMOTE").fit_resample(X, y)[1].sum() == 100


def test_bagging_reseeds_its_members():
    def trees(**seed):
        bag = BaggingClassifier(WekaClassifier("RandomTree"), 4, bootstrap=False, **seed)
        return [str(each.model_) for each in bag.fit(X, Y).estimators_]

    assert len(set(trees(random_state=0))) == 4
    assert trees(random_state=0) == trees(random_state=0)


def test_whole_weights_repeat_rows_for_a_scheme_without_weights():
    weights = np.arange(len(X)) % 3
    weighed = WekaClassifier("OneR").fit(X, Y, weights)
    repeated = WekaClassifier("OneR").fit(X.repeat(weights, 0), Y.repeat(weights))
    assert str(weighed.model_) == str(repeated.model_)
    assert AdaBoostClassifier(WekaClassifier("OneR"), n_estimators=3).fit(X, Y).score(X, Y) > 0.9
