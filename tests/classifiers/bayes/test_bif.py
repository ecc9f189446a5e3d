"""XML BIF out and in."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import wekalike as wk
from wekalike.classifiers.bayes import TAN, BayesNet, FromFile

FILL = "weka.filters.unsupervised.attribute.ReplaceMissingValues"
WEATHER = wk.dataset("weather.nominal")
TEXT = (Path(__file__).parents[2] / "weka/networks/weather.nominal.xml").read_text("utf-8")


def structure_in(path, data=WEATHER):
    return BayesNet(search_algorithm=FromFile(bif_file=path)).fit(data).model.structure


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("name", "search"),
    [("contact-lenses", "local.TAN"), ("iris", "local.HillClimber -P 3 -N"), ("vote", "local.K2")],
)
def test_pyagrum_loads_our_file_and_gives_the_same_probabilities(tmp_path, name, search):
    gum = pytest.importorskip("pyagrum")
    data = wk.dataset(name)
    fitted = BayesNet(search_algorithm=search).fit(data)
    (tmp_path / "net.bifxml").write_text(fitted.model.bif(), encoding="utf-8")
    inference = gum.LazyPropagation(gum.loadBN(str(tmp_path / "net.bifxml")))
    rows = data.take(range(0, len(data), len(data) // 12))
    coded = rows
    for transform in fitted.model.filters:
        coded = transform.apply(coded)
    *inputs, target = data.header.names
    for row, expected in zip(coded.values.astype(int), fitted.distribution(rows), strict=True):
        inference.setEvidence(dict(zip(inputs, row.tolist(), strict=False)))
        assert inference.posterior(target).tolist() == pytest.approx(expected, abs=1e-6)


def test_a_file_from_pyagrum_is_read(tmp_path, cli):
    gum = pytest.importorskip("pyagrum")
    (tmp_path / "wekas.bifxml").write_text(TEXT[TEXT.index("<BIF") :], encoding="utf-8")
    gum.saveBN(gum.loadBN("wekas.bifxml"), "theirs.bifxml")
    out = cli("BayesNet -t weather.nominal -no-cv -v -B theirs.bifxml -Q local.TAN").out
    assert "Missing: 0 Extra: 0 Reversed: 0" in out
    assert float(out.split("Divergence: ")[1].split()[0]) == pytest.approx(0, abs=1e-4)


def test_odd_names_stay_text_and_read_back(tmp_path):
    names = ["</NAME><x>", "a&amp;b c", "bell\x07", "]]>é'\"", "two\nlines"]
    attributes = [wk.Attribute.nominal(name, ["<!--", "&e;", "?"]) for name in names]
    data = WEATHER.with_values(WEATHER.values, wk.Header("<r>", attributes, 4))
    fitted = BayesNet(search_algorithm=TAN()).fit(data)
    root = ElementTree.fromstring(fitted.graph())
    assert [element.text for element in root.iter("NAME")][:2] == ["<r>-" + FILL, names[0]]
    assert [element.text for element in root.iter("OUTCOME")][:2] == ["<!--", "&e;"]
    (tmp_path / "odd.xml").write_text(fitted.graph(), encoding="utf-8")
    assert structure_in(tmp_path / "odd.xml", data) == fitted.model.structure


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\n\n" + TEXT).encode(),
        TEXT.replace("GIVEN>", "given>").replace(">outlook<", ">\n Outlook <").encode(),
        TEXT.replace("<TABLE>", "<!--").replace("</TABLE>", "-->").encode(),
    ],
    ids=["windows", "utf-16", "blank lines", "typed", "no tables"],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "net.xml").write_bytes(saved)
    assert structure_in(tmp_path / "net.xml").parents == ((4, 1), (4,), (4, 1), (4, 0), ())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("]>", '<!ENTITY e "text">]>', "line 16: the entity 'e' is not expanded"),
        ("]>", '<!ENTITY e SYSTEM "other.txt">]>', "the entity 'e' is not expanded"),
        ("</BIF>", "", "this is not XML"),
        ("windy", "wind", "no variable for the attribute 'windy'. Did you mean wind?"),
        ("<FOR>play</FOR>", "<FOR>play</FOR><GIVEN>windy</GIVEN>", "cycle"),
        ("<FOR>play</FOR>", "<FOR>play</FOR><GIVEN>sun</GIVEN>", "'sun' is not an attribute"),
        ("<FOR>play</FOR>", "<FOR>windy</FOR>", "second DEFINITION"),
        ("<FOR>play</FOR>", "<FOR>plays</FOR>", "no VARIABLE"),
        ("<FOR>play</FOR>", "", "exactly one FOR"),
        ("0.6333333333333333", "0,63", "TABLE of 'play' must hold 1 x 2"),
    ],
)
def test_a_faulty_file_is_refused(refusal, tmp_path, old, new, words):
    (tmp_path / "net.xml").write_text(TEXT.replace(old, new), encoding="utf-8")
    message = refusal("BayesNet -t weather.nominal -Q FromFile -- -B net.xml")
    assert "net.xml" in message
    assert words in message


def test_an_outside_dtd_is_not_read(refusal, tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY e "play">')
    body = TEXT[TEXT.index("<BIF") :].replace("<FOR>play", "<FOR>&e;")
    (tmp_path / "net.xml").write_text('<!DOCTYPE BIF SYSTEM "other.dtd">' + body)
    assert "'e' is not expanded" in refusal("BayesNet -t weather.nominal -B net.xml")


def test_a_missing_file_is_refused(refusal):
    assert "Cannot read the network none.xml" in refusal("BayesNet -t iris -B none.xml")


def test_the_divergence_needs_no_joint_table(tmp_path):
    data = wk.dataset("credit-g")
    truth = BayesNet(estimator="SimpleEstimator -A 20").fit(data)
    (tmp_path / "net.xml").write_text(truth.graph(), encoding="utf-8")
    fitted = BayesNet(bif_file=tmp_path / "net.xml").fit(data)
    expected = 0
    for node in range(21):
        p, q = truth.model.probabilities(node), fitted.model.probabilities(node)
        rows = truth.model.probabilities(20)[0] if node < 20 else [1]
        expected += (p * np.log(q / p)).sum(axis=1) @ rows
    assert float(str(fitted).split("Divergence: ")[1]) == pytest.approx(expected)


def test_other_bins_leave_the_divergence_unknown(cli, tmp_path):
    (tmp_path / "net.xml").write_text(TEXT, encoding="utf-8")
    result = cli("BayesNet -t weather.numeric -no-cv -B net.xml")
    assert "Missing: 3 Extra: 0 Reversed: 0\nDivergence: NaN" in result.out
    assert "'temperature' has 1 label(s), but 3 there" in result.err
