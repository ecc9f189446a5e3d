import json
from pathlib import Path

import numpy as np
import pytest
from random_tables import meaning

import wekalike as wk

SAMPLES = Path(__file__).parents[1] / "weka" / "files"
HEAD = '<dataset name="d">\n<header><attributes>\n<attribute name="a" type="numeric"/>\n'
BODY = HEAD + "</attributes></header>\n<body><instances>\n%s\n</instances></body></dataset>"
WEKA = '{"header": {"attributes": [\n{"name": "a", "type": "nominal", "labels": ["x"]}]},\n'
OWN = '{"attributes": [\n{"name": "a", "type": "numeric"}],\n"rows": [\n[1],\n%s]}'


def read(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return wk.read(name)


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("d.xrff", BODY % "<instance><value>x</value></instance>", "line 6: 'a' is numeric"),
        ("d.xrff", BODY % "<instance/>", "line 6: the row has 0 value"),
        ("d.xrff", BODY % "<instance>\n<value>1</instance>", "line 7: the XML is broken"),
        ("d.xrff", BODY % "<row/>", "line 6: expected <instance>"),
        ("d.xrff", HEAD, "line 4: the XML is broken"),
        ("d.xrff", "<html/>", "line 1: an XRFF file starts with <dataset>"),
        ("d.xrff", '<!DOCTYPE d [\n<!ENTITY e SYSTEM "d.xrff">]><d/>', "line 2: the entity 'e'"),
        ("d.xrff", '<!DOCTYPE d SYSTEM "d.dtd">\n<dataset>&e;</dataset>', "line 2: the entity 'e'"),
        (
            "d.json",
            WEKA + '"data": [\n{"values": ["x"]},\n{"values": ["y"]}]}',
            "line 5: 'y' is",
        ),
        ("d.json", WEKA + '"data": [\n{"values": 1}]}', 'line 4: "values" must be a list'),
        ("d.json", WEKA + '"data": [\n{"values": ["x"],}]}', "line 4: the JSON is broken"),
        ("d.json", OWN % "[1, 2]", "line 5: the row has 2 value"),
        ("d.json", OWN % '["x"]', "line 5: 'a' is numeric"),
        ("d.json", OWN.replace("numeric", "text") % "[1]", "line 2: .* nominal, .* relational.$"),
        ("d.json", OWN.replace("numeric", "string") % r'["\ud83d"]', "line 5: .* is half of a"),
        ("d.json", OWN.replace('numeric"', 'date", "format": "q"') % "[1]", "line 2: the date pat"),
        ("d.json", '[{"a": 1}]', "line 1: a data set in JSON has"),
        ("d.json", "[" * 200_000, "line 1: the JSON is"),
        ("d.libsvm", "1 1:2\n\nyes 1:2\n", "line 3: a row starts with one number"),
        ("d.libsvm", "1 1:2\n1 1:2,5\n", "line 2: expected index:value"),
        ("d.libsvm", "1 1:2\n#\n1 2:2 1:1 2:3\n", "line 3: the index 2 stands twice"),
        ("d.svmlight", "# nothing\n", "line 1: the file is empty"),
        ("d.m", "% c\n1 2\n3\n", "line 3: the row has 1 value"),
        ("d.m", "1 2\n3,5 4\n", "line 2: there is a comma"),
        ("d.m", "x = 1\n", "line 1: 'att_1' is numeric, but 'x'"),
        ("d.names", "1. Title: Iris\n\nSources\n", "line 3: 'Sources' has no colon"),
        ("d.names", "a, b.\nx: u, u.\n", "line 2: Attribute 'x' has the label 'u' twice"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_file_gets_its_name_line_and_cause(name, text, message):
    with pytest.raises(wk.FileError, match=f"^{name}, {message}"):
        read(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [("d.libsvm", "1 99999999999:1\n"), ("d.xrff", "<dataset>" * 100_000)],
    ids=["wide", "deep"],
)
def test_the_limits_hold(name, text):
    with pytest.raises(wk.LimitError):
        read(name, text)


def test_wekas_own_json_is_read_without_the_quotes_that_it_puts_on_strings_and_dates():
    declared = [
        {"name": "s", "type": "string"},
        {"name": "d", "type": "date", "dateformat": "yyyy-MM-dd HH:mm"},
    ]
    rows = [{"values": ["'it\\'s@@-@@nso'", "'1970-01-01 00:01'"]}]
    data = read("d.json", json.dumps({"header": {"attributes": declared}, "data": rows}))
    assert meaning(data)[1] == [["it's\nso", 60_000]]


def test_json_is_written_in_our_layout_unless_wekas_saver_is_named(cli):
    assert '"rows"' in cli("JSONSaver -i weather.nominal").out
    assert '"header"' in cli("weka.core.converters.JSONSaver -i weather.nominal").out
    cli("AllFilter -i weather.nominal -o d.json")
    assert "rows" in json.loads(Path("d.json").read_text())


def test_dat_and_data_stay_csv(cli):
    assert read("d.data", "a,b\n1,2\n").header.names == ("a", "b")
    Path("d.dat").write_text("1 1:2\n-1 2:3\n")
    assert "end its name in .svmlight" in cli("weka.core.Instances d.dat").err


def test_arff_under_another_name_is_still_read():
    with pytest.warns(wk.WekalikeWarning, match="holds ARFF, not Matlab"):
        assert len(read("d.m", "% c\n@relation r\n@attribute a real\n@data\n1\n")) == 1


def test_c45_as_people_type_it():
    Path("d.data").write_text("1, 7, dark red, u, good.\n\n?,8,blue,v,bad | why\n")
    names = "| c\ngood,\n bad.\n\nage: Continuous\nid: ignore.\ncolour: blue,\n  dark red. | c\n"
    data = read("d.names", names + "w: discrete 5.\n")
    assert data.header.names == ("age", "colour", "w", "Class")
    assert meaning(data)[1] == [[1, "dark red", "u", "good"], [None, "blue", "v", "bad"]]


def test_c45_finds_its_rows_in_either_letter_case():
    Path("d.data").write_text("1,a\n")
    assert len(read("d.NAMES", "a, b.\nx: continuous.\n")) == 1


def test_c50_names_its_class():
    Path("d.data").write_text("y,1\n")
    assert read("d.names", "ill.\nill: y, n.\nage: continuous.\n").header.class_index == 0


def test_c45_does_not_replace_the_csv_that_it_converts(refusal):
    Path("d.data").write_text("a,c\n1,y\n")
    for line in ("convert d.data -o d.names", "C45Saver -i d.data -o d.names"):
        assert "would replace d.data" in refusal(line)
    assert Path("d.data").read_text() == "a,c\n1,y\n"


def test_scikit_learn_reads_our_libsvm_and_we_read_its_own():
    datasets = pytest.importorskip("sklearn.datasets")
    data = wk.dataset("glass")
    wk.write(data, "ours.libsvm")
    inputs, targets = datasets.load_svmlight_file("ours.libsvm")
    assert np.array_equal(np.column_stack([inputs.toarray(), targets]), data.values)
    datasets.dump_svmlight_file(inputs, targets, "theirs.libsvm", comment="from 0")
    with pytest.warns(wk.WekalikeWarning, match="from 0"):
        assert np.allclose(wk.read("theirs.libsvm").values, data.values)


@pytest.mark.parametrize("rows", ["1 1:2\n", "1 1:2 7:1\n"])
def test_a_libsvm_test_file_may_end_at_another_index(cli, rows):
    Path("a.svmlight").write_text("1 1:2 3:0\n-1 1:5 3:1\n")
    Path("b.svmlight").write_text(rows)
    result = cli("IBk -t a.svmlight -T b.svmlight -o -v")
    assert "Correctly Classified Instances           1              100" in result.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("LibSVMSaver -i labor", "cannot hold missing values"),
        ("SVMLightSaver -i iris", "holds two classes"),
        ("MatlabSaver -i iris", "cannot hold the nominal attribute 'class'"),
        ("C45Saver -i cpu -o d.names", "needs a nominal class"),
        ("C45Saver -i iris", "Add -o"),
        (f"weka.core.converters.JSONSaver -i {SAMPLES}/visits.arff", "relational attribute"),
        (f"LibSVMSaver -i {SAMPLES}/weighted.arff", "cannot hold"),
    ],
)
def test_a_saver_refuses_what_its_format_would_lose(refusal, line, message):
    assert message in refusal(line)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["d.xrff", "d.names", "d.libsvm", "d.svmlight", "d.bsi"])
def test_a_cell_that_is_no_label_is_not_written(name):
    data = wk.Instances(wk.Header("r", (wk.Attribute.nominal("c", "ab"),)), [[0.37]])
    with pytest.raises(wk.DataError, match=r"'c' has no label number 0\.37"):
        wk.write(data, name)
    assert not list(Path().iterdir())


def test_our_json_declares_only_names_types_and_labels_unless_asked(cli, refusal):
    printed = cli("convert --to json", SAMPLES / "visits.arff").out
    assert {key for each in json.loads(printed)["attributes"] for key in each} <= {
        "name",
        "type",
        "labels",
    }
    Path("d.json").write_text(printed, encoding="utf-8")
    assert "--full-precision" in refusal("convert d.json --to arff")
    cli("convert --full-precision -o d.json", SAMPLES / "visits.arff")
    assert cli("convert d.json --to json").out == printed
