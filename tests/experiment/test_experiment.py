import csv
import math
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import wekalike as wk
from wekalike.experiment.entries import labelled_schemes

WEKA = Path(__file__).with_name("weka-naive-bayes.csv")
UNMATCHABLE = ("Date_", "Elapsed_", "UserCPU_", "Serialized_", "Key_Scheme_", "Summary")


@pytest.fixture(scope="module")
def results():
    schemes = {"zero": "ZeroR", "nb": "NaiveBayes", "tree": "J48"}
    return wk.Experiment(schemes, ["iris", "labor"], runs=2, folds=4).run(jobs=1)


def like_weka(schemes=("NaiveBayes",)):
    """The set-up of the file that Weka wrote."""
    data = ["glass", "labor", "contact-lenses"]
    return wk.Experiment(schemes, data, runs=range(3, 4), folds=3, positive=1).run(jobs=1)


def test_every_column_is_wekas():
    frame = like_weka().to_frame()
    with WEKA.open() as stream:
        expected = list(csv.DictReader(stream, quotechar="'"))
    assert list(frame)[: len(expected[0])] == list(expected[0])
    for name in (name for name in expected[0] if not name.startswith(UNMATCHABLE)):
        cells = [row[name] for row in expected]
        if name.startswith("Key_"):
            assert list(map(str, frame[name])) == cells
        else:
            numbers = [float(cell.replace("?", "nan")) for cell in cells]
            assert list(frame[name]) == pytest.approx(numbers, abs=1e-6, nan_ok=True), name


def test_our_measures_are_worked_out_for_wekas_files():
    theirs, ours = wk.Results.load(WEKA), like_weka()
    for metric in ("f1", "gmean", "auc", "accuracy", "cost=1:5"):
        assert theirs.compare(metric).mean == pytest.approx(ours.compare(metric).mean, abs=1e-6)
    assert "class of -C" in str(theirs.compare("f1"))
    with pytest.raises(wk.OptionError, match="again with --metric brier"):
        theirs.compare("brier")


def test_files_join_and_a_shared_scheme_counts_once(tmp_path):
    like_weka(["nb=NaiveBayes", "OneR"]).save(tmp_path / "ours.arff")
    table = wk.Results.load(WEKA, tmp_path / "ours.arff").compare("f1")
    assert table.schemes == ("nb", "OneR")
    assert [record["n"] for record in table.records()] == [3] * 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"folds": 3}, "protocol"), ({"positive": "good"}, "positive"), ({"shuffle": False}, "order")],
)
def test_results_of_other_folds_are_not_paired(tmp_path, change, cause):
    for name, scheme, settings in (("a.arff", "ZeroR", {}), ("b.arff", "OneR", change)):
        experiment = wk.Experiment([scheme], ["labor"], **{"runs": 1, "folds": 2} | settings)
        experiment.run(output=tmp_path / name)
    with pytest.raises(wk.DataError, match=f"{cause}.*cannot be paired"):
        wk.Results.load(tmp_path / "a.arff", tmp_path / "b.arff").compare()


def test_run_r_has_the_folds_of_seed_r(results):
    pooled = wk.cross_validate("NaiveBayes", wk.dataset("labor"), folds=4, seed=2)
    right = np.bincount(pooled.fold, pooled.actual == pooled.predicted)
    assert results.scores("Number_correct", "nb", "labor-neg-data")[4:].tolist() == right.tolist()


def test_the_table_has_the_corrected_t(results):
    table = results.compare("Percent_correct", baseline=wk.parse("NaiveBayes", wk.Classifier))
    differences = results.scores("Percent_correct", "tree", 1) - table.scores[1][:, 1]
    t = differences.mean() / math.sqrt((1 / 8 + 1 / 3) * differences.var(ddof=1))
    assert (table.t[1, 2], table.p[1, 2]) == pytest.approx((t, 2 * stats.t.sf(abs(t), 7)))
    plain = results.compare(baseline="nb", test="paired").p[1, 2]
    assert plain == pytest.approx(stats.ttest_1samp(differences, 0).pvalue)


@pytest.mark.parametrize("test", ["corrected", "bayesian"])
@pytest.mark.parametrize("metric", ["accuracy", "rmse", "Percent_incorrect", "brier", "kappa"])
def test_better_follows_the_measures_direction(results, metric, test):
    table = results.compare(metric, test=test)
    assert table.verdict(0, 1) == "better"
    assert table.tallies[1].tolist() == [2, 0, 0]
    assert results.compare(metric, "nb", test=test).verdict(0, 0) == "worse"


def test_f1_is_0_where_wekas_is_missing(results):
    assert results.scores("f1", "zero", 1).tolist() == [0] * 8
    assert np.isnan(results.scores("F_measure", "zero", 1)).all()
    assert "Folds with no value" in str(results.compare("F_measure"))
    assert results.compare("f1").positive == ("Iris-setosa", "bad")


def test_results_read_well_in_a_notebook(results):
    assert repr(results) == "<Results: 48 rows of zero, nb, tree on 2 data sets>"
    assert "Wins/ties/losses" in repr(results.compare())
    assert results._repr_html_().count("<tr>") == 5
    frame = results.compare("f1").to_frame()
    means = results.to_frame().groupby(["Key_Dataset", "Scheme_label"], sort=False)["f1"].mean()
    assert dict(frame.set_index(["dataset", "scheme"])["mean"]) == pytest.approx(dict(means))


@pytest.mark.parametrize("name", ["r.arff", "r.csv", "r.csv.gz"])
def test_a_saved_file_gives_the_same_tables(results, tmp_path, name):
    results.save(tmp_path / name)
    loaded = wk.Results.load(tmp_path / name)
    for metric in ("f1", "measureTreeSize"):
        assert loaded.compare(metric).to_text("csv") == results.compare(metric).to_text("csv")
    with pytest.raises(wk.FileError, match="exists"):
        results.save(tmp_path / name)


@pytest.mark.parametrize("name", ["results-0.1.arff", "results-0.1.csv"])
def test_files_of_the_first_release_still_open(name):
    results = wk.Results.load(WEKA.with_name(name))
    assert results.schemes == ("=zero", "LinearRegression")
    assert [failure.scheme for failure in results.failures] == ["LinearRegression"]
    table = results.compare("f1")
    # ZeroR calls every row the first class: precision 1/3 and recall 1.
    assert (table.mean[0, 0], table.positive) == (0.5, ("Iris-setosa",))


def test_it_says_when_a_test_means_little(results):
    assert "fewer than 7, and there are 2" in str(results.compare(test="friedman"))
    few = wk.Experiment(["ZeroR", "OneR"], "iris", runs=1, folds=3).run()
    assert "Too few folds" in str(few)
    repeated = wk.Experiment(["ZeroR", "OneR"], "iris", runs=2, folds=3, shuffle=False).run()
    assert "same folds" in str(repeated)
    assert "Too few" not in str(results)


def test_tiny_errors_of_a_numeric_class_survive_rounding(tmp_path):
    data = wk.dataset("cpu")
    tiny = data.with_columns({6: data.class_values * 1e-12})
    wk.Experiment("ZeroR", {"a": data, "b": tiny}, runs=1, split=50).run(output=tmp_path / "r.arff")
    usual, small = wk.Results.load(tmp_path / "r.arff").compare().mean[:, 0]
    assert small * 1e12 == pytest.approx(usual, rel=1e-5)


def test_labels():
    given = ["a=b=J48", "J48 -C 0.1", "J48", "FilteredClassifier -F SMOTE -W OneR", "J48#2=ZeroR"]
    assert list(labelled_schemes(given)) == ["a=b", "J48", "J48#3", "SMOTE+OneR", "J48#2"]
    assert list(labelled_schemes(['FilteredClassifier -F "Remove -R a=b" -W J48'])) == [
        "Remove+J48"
    ]


def test_data_sets_with_one_relation_stay_apart(tmp_path):
    for name in ("b.arff", "a.arff"):
        wk.write(wk.dataset("iris"), tmp_path / name)
    (tmp_path / "notes.txt").write_text("not data")
    wk.Experiment("ZeroR", tmp_path, runs=1, folds=2).run(output=tmp_path / "results.csv")
    experiment = wk.Experiment("ZeroR", [tmp_path, "labor"])
    assert [each.name for each in experiment.datasets] == ["a", "b", "labor-neg-data"]


def test_a_scheme_can_be_compared_with_itself():
    table = wk.Experiment(["OneR", "OneR"], "iris", runs=1, folds=2).run().compare()
    assert (table.schemes, table.p[0, 1]) == (("OneR", "OneR#2"), 1)
