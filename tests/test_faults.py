"""Ordinary work that must not lose a file, crash, or get advice that does not work."""

import io
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import wekalike as wk
from wekalike.core.plugins import Plugins

HUGE = "rate,c\n1,a\n2,a\n3,a\n4,a\n8,b\n9,b\n{0},b\n-{0},b\n11,b\n12,b\n"


@pytest.mark.parametrize(
    "line",
    [
        "J48 -t a.arff -d a.arff",
        "J48 -t iris -T a.arff -d ./a.arff",
        "J48 -t a.arff -threshold-file a.arff",
        'J48 -t a.arff -classifications "CSV -file a.arff"',
        "SimpleKMeans -t a.arff -d a.arff",
        "Apriori -t a.arff --save a.arff",
        "Standardize -b -i iris -o a.arff -r a.arff -s b.arff",
        "imbalance a.arff --save a.arff",
        "experiment a.arff -B J48 --output a.arff --overwrite",
    ],
)
def test_an_output_never_replaces_an_input(refusal, line):
    wk.write(wk.dataset("iris"), "a.arff")
    before = Path("a.arff").read_bytes()
    assert "would replace" in refusal(line)
    assert Path("a.arff").read_bytes() == before


def test_work_in_place_is_allowed(cli):
    wk.write(wk.dataset("iris"), "a.arff")
    assert cli("Remove -R 1 -i a.arff -o a.arff").status == 0
    assert len(wk.read("a.arff").attributes) == 4
    cli("NaiveBayesUpdateable -t iris -no-cv -d m.model")
    assert cli("NaiveBayesUpdateable -l m.model -t iris -d m.model").status == 0


def test_a_missing_folder_is_found_before_training(refusal, monkeypatch):
    monkeypatch.setattr(type(wk.parse("J48")), "build", lambda *_: pytest.fail("It trained."))
    assert "no folder nowhere" in refusal("J48 -t iris -d nowhere/m.model")


def test_folds_without_a_rare_row_are_explained(cli):
    rows = [f"{100 + n},pos" for n in range(4)] + [f"{n},neg" for n in range(36)]
    Path("rare.csv").write_text("\n".join(["a,c", *rows]))
    text = " ".join(cli("experiment rare.csv -B IBk -B ZeroR --metric f1 --runs 1").out.split())
    assert "6 of 10 test folds have no positive row" in text
    assert "IBk 1.000, ZeroR 0.000" in text


def test_new_names_in_a_removed_column_are_listed(cli):
    Path("train.csv").write_text("name,size,c\nann,1,a\nbob,2,a\ncy,8,b\ndi,9,b\n")
    Path("test.csv").write_text("name,size,c\ned,1,?\nflo,9,?\n")
    out = cli('FilteredClassifier -F "Remove -R 1" -W IBk -t train.csv -T test.csv -p 1').out
    assert re.findall(r"\d:(\w) +[\d.]+ +\((\w+)\)", out) == [("a", "ed"), ("b", "flo")]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("Logistic -x 2 -t", HUGE.format("Infinity")),
        ("SMO -x 2 -t", HUGE.format("1e200")),
        ("NaiveBayes -x 2 -t", HUGE.format("1.5e308")),
        ("NaiveBayesMultinomial -x 2 -t", HUGE.format("Infinity").replace("-", "")),
        ("SimpleKMeans -t", HUGE.format("1.5e308")),
        ("Standardize -i", HUGE.format("Infinity")),
        ("unsupervised.attribute.Discretize -i", HUGE.format("Infinity")),
        ("J48 -x 2 -t", "spare,size,c\n,1,a\n,2,a\n,8,b\n,9,b\n"),
    ],
)
def test_the_filter_that_a_message_offers_is_a_cure(cli, refusal, line, text):
    Path("bad.csv").write_text(text)
    cure = re.search(r"with the filter: (.*?)\.?$", refusal(line, "bad.csv"), re.MULTILINE)[1]
    assert cli(cure, "-i", "bad.csv", "-o", "good.arff").status == 0
    cured = cli(line, "good.arff")
    assert cured.status == 0
    assert "NaN" not in cured.out.partition("@attribute")[2]


def test_the_rules_of_apriori_are_limited(refusal, monkeypatch):
    monkeypatch.setenv("WEKALIKE_MAX_RULES", "100")
    assert "WEKALIKE_MAX_RULES" in refusal("Apriori -N 100000000 -M 0.2 -t vote")


def test_rounds_of_boosting_are_limited(refusal):
    assert "at most" in refusal("AdaBoostM1 -I 2000000000 -t iris")


def test_too_many_attributes_are_counted_before_they_are_read(refusal, monkeypatch):
    monkeypatch.setenv("WEKALIKE_MAX_ATTRIBUTES", "5")
    Path("wide.arff").write_text("@relation r\n" + "@attribute broken\n" * 6 + "@data\n")
    assert "WEKALIKE_MAX_ATTRIBUTES" in refusal("summary wide.arff")


def test_a_zip_inside_a_model_is_held_to_the_limit(monkeypatch):
    from wekalike.interop.scikit_learn import ScikitLearnModel

    packed = bytes(5_000_000)
    for _ in range(2):
        with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("inner.npz", packed)
        packed = stream.getvalue()
    monkeypatch.setenv("WEKALIKE_MAX_MODEL_BYTES", "1000000")
    with pytest.raises(wk.WekalikeError, match="WEKALIKE_MAX_MODEL_BYTES"):
        ScikitLearnModel(None, np.frombuffer(packed, np.uint8))
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("inner.npz", b"small")
    with pytest.raises(wk.WekalikeError, match="unknown method"):
        ScikitLearnModel(None, np.frombuffer(stream.getvalue(), np.uint8))


@pytest.mark.parametrize(
    ("learner", "parameters"),
    [
        ("VotingClassifier", "[('a', GaussianNB()), ('b', DecisionTreeClassifier())]"),
        ("StackingClassifier", "[('a', GaussianNB())], cv=2"),
        ("GridSearchCV", "DecisionTreeClassifier(), {'max_depth': [1, 2]}, cv=2"),
    ],
)
def test_scikit_learns_combiners_are_saved(tmp_path, learner, parameters):
    iris = wk.dataset("iris")
    fitted = wk.parse(
        ["ScikitLearnClassifier", "-learner", learner, "-parameters", parameters]
    ).fit(iris)
    wk.save(fitted, tmp_path / "m.model")
    assert wk.load(tmp_path / "m.model").predict_labels(iris) == fitted.predict_labels(iris)


def test_scikit_learns_names_are_found_one_thread_at_a_time(cli, monkeypatch):
    from wekalike.interop import scikit_learn

    find, locked = scikit_learn._estimator_class, []

    def spy(name):
        locked.append(scikit_learn._IMPORTING.locked())
        return find(name)

    monkeypatch.setattr(scikit_learn, "_estimator_class", spy)
    assert cli("ScikitLearnClassifier -learner SVC -t iris -o -v -x 2").status == 0
    assert set(locked) == {True}


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX shell.")
def test_a_closed_standard_output_gets_a_message():
    line = f"{shlex.quote(sys.executable)} -m wekalike ZeroR -t iris >&-"
    done = subprocess.run(line, shell=True, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_another_packages_malformed_entry_points_are_passed_over(tmp_path, monkeypatch):
    (folder := tmp_path / "other-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: other\nVersion: 1\n")
    (folder / "entry_points.txt").write_text("[console_scripts]\nno equals sign\n")
    monkeypatch.syspath_prepend(tmp_path)
    (plugins := Plugins()).scan()
    assert plugins.loaded[0].name == "builtin"


def test_a_class_of_one_label_is_warned_of(cli):
    Path("one.csv").write_text("x,c\n1,a\n2,a\n3,a\n")
    assert "has one label" in cli("ZeroR -t one.csv -x 3").err


def test_letters_that_the_font_lacks_give_one_warning(cli):
    rows = "1,小さい\n2,小さい\n8,大きい\n9,大きい\n"
    Path("j.csv").write_text(f"長さ,種類\n{rows}", encoding="utf-8")
    assert cli("J48 -t j.csv -no-cv --plot tree.png").err.count("Warning") <= 1


@pytest.mark.parametrize(
    ("old", "new"),
    [("-N -W 1500", "-W 1500"), ("-S", "-stopwords-handler Rainbow")],
)
def test_old_lines_of_string_to_word_vector(old, new):
    with pytest.warns(wk.WekalikeWarning):
        assert wk.parse(f"StringToWordVector {old}") == wk.parse(f"StringToWordVector {new}")
