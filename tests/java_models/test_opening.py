"""Opening Weka's files. `tests/weka/java_models.txt` compares what they predict with Weka."""

import gzip
import shutil
import subprocess
import sys

import numpy as np
import pytest
from java_mutations import FOLDER, outcome, stored_files

import wekalike as wk

PLUGIN = '''
import wekalike as wk
import numpy as np
from wekalike.java_models import JavaReader

class Constant(wk.Model):
    label: int

    def distribution(self, data):
        return np.eye(data.header.num_classes)[[self.label] * len(data)]

class LastRule(wk.Classifier, name="acme.LastRule"):
    """Predict the class of the last interval."""

def learnt(saved, scheme, header):
    return Constant(int(saved.child("m_rule").ints("m_classifications")[-1]))

@wk.hookimpl
def wekalike_java_readers():
    return [JavaReader("acme.classifiers.rules.OneR", learnt, lambda saved: LastRule())]
'''


def edited(tmp_path, name, old, new):
    """A copy of a stored file with some bytes replaced by as many others."""
    content = (FOLDER / name).read_bytes()
    content = gzip.decompress(content) if name.endswith(".gz") else content
    assert old in content
    assert len(old) == len(new)
    (path := tmp_path / "edited.model").write_bytes(content.replace(old, new, 1))
    return path


def test_a_model_has_the_options_that_it_was_trained_with():
    assert wk.load(FOLDER / "j48-binary.model.gz").scheme == wk.parse("J48 -B -A -U")
    assert wk.load(FOLDER / "smo.model.gz").scheme == wk.parse('SMO -M -K "RBFKernel -G 2"')
    assert wk.load(FOLDER / "3.6-forest.model.gz").scheme == wk.parse("RandomForest -I 3")


def test_predict_reads_a_csv_file(cli):
    with open("new.csv", "w") as file:
        file.write("petalwidth,petallength,sepalwidth,sepallength\n0.2,1,3,5\n2.2,6,3,7\n")
    lines = cli("predict", FOLDER / "one-r.model", "new.csv").out.splitlines()
    assert [line.split(",")[4] for line in lines[1:]] == ["Iris-setosa", "Iris-virginica"]


@pytest.mark.parametrize(
    "name", ["forest.model.gz", "tuned.model.gz", "em.model", "filter.model.gz"]
)
def test_convert_rewrites_a_model_in_our_format(cli, name):
    assert cli("convert", FOLDER / name, "new.model").status == 0
    with open("new.model", "rb") as file:
        assert file.read(2) == b"PK"
    assert str(wk.load("new.model", wk.Record)) == str(wk.load(FOLDER / name, wk.Record))


def test_convert_keeps_wekas_file(refusal):
    shutil.copy(FOLDER / "j48.model", "old.model")
    assert "old.model" in refusal("convert old.model old.model")
    assert "convert old.model new.model" in refusal("convert old.model")
    assert "only to a model" in refusal("convert old.model new.arff")
    with open("old.model", "rb") as file:
        assert file.read() == (FOLDER / "j48.model").read_bytes()


def test_a_model_with_no_header_uses_the_one_inside_it():
    with pytest.warns(wk.WekalikeWarning, match="the one inside the model"):
        bare = wk.load(FOLDER / "bare-j48.model")
    assert bare.header == wk.dataset("labor").header
    assert str(bare) == str(wk.load(FOLDER / "j48.model"))


def test_a_model_that_keeps_no_header_uses_the_test_files(cli, refusal):
    bare = FOLDER / "bare-one-r.model"
    result = cli("OneR -T iris -l", bare)
    assert "(144/150 instances correct)" in result.out
    assert "that of the test data" in result.err
    assert cli("predict", bare, "iris").out == cli("predict", FOLDER / "one-r.model", "iris").out
    assert "attributes of the training data" in refusal("OneR -T labor -l", bare)
    with pytest.raises(wk.ModelFileError, match="without a header"):
        wk.load(bare)


def test_a_model_that_keeps_no_header_is_converted_as_the_message_says(cli, refusal):
    shutil.copy(FOLDER / "bare-one-r.model", "old.model")
    line = refusal("convert old.model new.model").rpartition(": wekalike ")[2]
    assert cli(line.replace("FILE", "iris")).status == 0
    assert str(wk.load("new.model")) == str(wk.load(FOLDER / "one-r.model"))


@pytest.mark.parametrize("name", ["array.model.gz", "list.model.gz"])
def test_a_model_and_its_header_may_be_one_array_or_list(name):
    ours, usual = wk.load(FOLDER / name), wk.load(FOLDER / "one-r.model")
    assert (str(ours), ours.header) == (str(usual), usual.header)


def test_a_clusterer_that_never_saw_the_class_is_compared_with_it(cli):
    iris = wk.dataset("iris")
    wk.save(wk.parse("SimpleKMeans -N 3").fit(iris.without_class()), "k.model")
    assert "17.0\t 11.3333 %" in cli("SimpleKMeans -l k.model -T iris -c last").out


@pytest.mark.parametrize(("count", "sizes"), [(1, [61, 50, 39]), (2, [55, 50, 45])])
def test_a_clusterer_ignores_what_the_explorer_ignored(count, sizes):
    fitted = wk.load(FOLDER / f"ignoring-{count}.model.gz", wk.FittedClusterer)
    assert np.bincount(fitted.assign(wk.dataset("iris"))).tolist() == sizes


def test_a_filter_opens_by_itself():
    rows = wk.load(FOLDER / "filter.model.gz", wk.FittedFilter).apply(wk.dataset("iris"))
    assert rows.values[0, 0] == pytest.approx((5.1 - 4.3) / (7.9 - 4.3))


def test_kernel_estimates_follow_the_release_where_the_file_shows_it():
    rows = wk.dataset("iris").take([70, 77])
    shares = wk.load(FOLDER / "3.6-bayes.model.gz").distribution(rows)
    assert shares[:, 1].round(3).tolist() == [0.247, 0.177]
    with pytest.warns(wk.WekalikeWarning, match=r"3\.9\.3 gets other probabilities"):
        wk.load(FOLDER / "kernel-bayes.model.gz")


def test_a_tree_of_3_6_lets_a_value_just_above_its_threshold_go_left():
    labor = wk.dataset("labor").take([0, 0, 0])
    rows = labor.with_columns({1: [2.5, 2.5000005, 2.51]})
    old, new = (wk.load(FOLDER / n).distribution(rows) for n in ("3.6-j48.model.gz", "j48.model"))
    assert old.tolist() == new[[0, 0, 2]].tolist() != new.tolist()


def first_share(name):
    return wk.load(FOLDER / name).distribution(wk.read(FOLDER.parent / "filters/prose.arff"))[0, 0]


def test_a_text_model_predicts_as_weka_whatever_its_file_of_stop_words_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert first_share("stopped.model.gz") == pytest.approx(0.628028734, abs=1e-9)
    (tmp_path / "stop.txt").write_text("matrices\n")
    assert first_share("stopped.model.gz") == pytest.approx(0.628028734, abs=1e-9)


def test_lengths_need_the_same_file_of_stop_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop.txt").write_text("# English\nthe\n")
    assert first_share("stopped-lengths.model.gz") == pytest.approx(0.503529237, abs=1e-9)
    (tmp_path / "stop.txt").write_text("matrices\n")
    with pytest.raises(wk.ModelFileError, match=r"needs its file stop\.txt as it was"):
        first_share("stopped-lengths.model.gz")


def test_a_tree_2000_levels_deep_loads(tmp_path):
    limit, fitted = sys.getrecursionlimit(), wk.load(FOLDER / "deep.model.gz")
    assert max(depth for *_, depth in fitted.model.tree.walk()) == 1999
    wk.save(fitted, tmp_path / "ours.model")
    x = np.arange(2001)
    rows = wk.Instances(fitted.header, np.column_stack([x, x % 2]))
    assert (wk.load(tmp_path / "ours.model").predict(rows) == x % 2).all()
    assert sys.getrecursionlimit() == limit


def test_the_bags_of_a_saved_forest_cannot_be_drawn_again():
    with pytest.raises(wk.DataError, match="which rows its members drew"):
        wk.load(FOLDER / "forest.model.gz").model.out_of_bag(wk.dataset("labor"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cobweb.model.gz", "clusterers.Cobweb that wekalike has no reader for. Train it"),
        ("3.6-rep-tree.model.gz", "a weka.classifiers.trees.REPTree from Weka 3.6"),
        ("sparse.bsi.gz", "holds a data set, not a model"),
        ("em.model", "holds a FittedClusterer, not a Fitted. Use it with: wekalike EM -l"),
        ("pair.model.gz", "rules.OneR and a weka.filters.unsupervised.attribute.Normalize, and"),
    ],
)
def test_another_kind_of_file_is_refused_by_name(refusal, name, cause):
    assert cause in refusal("predict", FOLDER / name, "iris")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"m_isEmpty", b"m_isFancy", "ClassifierTree with the unknown field m_isFancy"),
        (b"\x00\x06m_root", b"\x00\x06this$0", "J48 without the field m_root"),
        (b"j48.C45Split", b"j48.C46Split", "j48.C46Split where a"),
    ],
)
def test_an_unexpected_field_or_class_is_named(tmp_path, old, new, cause):
    with pytest.raises(wk.ModelFileError, match=cause):
        wk.load(edited(tmp_path, "j48.model", old, new))


@pytest.mark.parametrize("name", ["j48.model", "part.model.gz"])
@pytest.mark.parametrize("kept", [1, 3, 12, 200, -30, -1])
def test_a_file_that_is_cut_short_is_refused(tmp_path, name, kept):
    (tmp_path / "cut.model").write_bytes((FOLDER / name).read_bytes()[:kept])
    with pytest.raises(wk.ModelFileError, match="is cut short"):
        wk.load(tmp_path / "cut.model")


@pytest.mark.parametrize("limit", ["BYTES", "OBJECTS", "ARRAY", "DEPTH"])
@pytest.mark.parametrize("name", ["j48.model", "part.model.gz"])
def test_each_limit_is_named(monkeypatch, limit, name):
    monkeypatch.setenv(f"WEKALIKE_MAX_JAVA_{limit}", "4000" if limit == "BYTES" else "1")
    with pytest.raises(wk.LimitError, match=f"WEKALIKE_MAX_JAVA_{limit}"):
        wk.load(FOLDER / name)


def test_damaged_files_load_or_are_refused_in_one_line(tmp_path):
    files = [path for path in stored_files() if path.stat().st_size < 20_000]
    assert {outcome(number, files, tmp_path) for number in range(150)} == {"loaded", "refused"}


def run_python(tmp_path, code):
    words = [sys.executable, "-c", code]
    return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)


def test_a_plugin_adds_a_reader(tmp_path):
    (tmp_path / "acme.py").write_text(PLUGIN)
    edited(tmp_path, "one-r.model", b"weka.classifiers.rules.OneR", b"acme.classifiers.rules.OneR")
    line = ["--plugin", "acme.py", "predict", "edited.model", "iris"]
    done = run_python(tmp_path, f"from wekalike.cli.main import main; main({line})")
    assert done.stdout.splitlines()[1].endswith("Iris-setosa,Iris-virginica,0,0,1"), done.stderr


def test_only_a_java_file_needs_the_extra(tmp_path):
    wk.save(wk.load(FOLDER / "j48.model"), tmp_path / "ours.model")
    done = run_python(
        tmp_path,
        "import sys, wekalike as wk; sys.modules['javaobj'] = None; wk.load('ours.model')\n"
        "assert 'wekalike.java_models.readers' not in sys.modules\n"
        f"wk.load({str(FOLDER / 'j48.model')!r})",
    )
    assert 'pip install "wekalike[java]"' in done.stderr.splitlines()[-1]
