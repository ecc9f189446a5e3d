"""A file that is read in blocks gives what it gives when it is read whole."""

import io
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from builtin_examples import NAMES, example
from random_tables import meaning
from weka_cases import comparable

import wekalike as wk
from wekalike import limits
from wekalike.core.registry import find
from wekalike.evaluation import areas
from wekalike.io.datasets import bundled_path
from wekalike.testing.trials import answers, sample_for

SAMPLES = Path(__file__).parent / "weka"
UPDATEABLE = [name for name in NAMES if issubclass(find(name, wk.Scheme), wk.Updateable)]


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small_blocks(monkeypatch):
    def shrink(cells=600):
        monkeypatch.setattr(limits, "_HELD_CELLS", cells)
        monkeypatch.setattr(areas, "_AT_ONCE", 64)
        monkeypatch.setattr(areas, "_BETWEEN_MARKS", 4)

    return shrink


@pytest.fixture
def both_ways(cli, small_blocks):
    """Check that a line prints the same, and says no more, when its files come in small blocks."""

    def check(line, cells=600):
        whole = cli(line)
        small_blocks(cells)
        streamed = cli(line)
        assert whole.status == streamed.status == 0
        assert comparable(line, streamed.out) == comparable(line, whole.out)
        assert set(streamed.err.splitlines()) <= set(whole.err.splitlines())

    return check


def pipe(monkeypatch, name):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(bundled_path(name).read_bytes())))


@pytest.mark.parametrize(
    "line",
    [
        "NaiveBayesUpdateable -t diabetes -no-cv -k -toggle Coverage,Region\\ size",
        "NaiveBayesUpdateable -K -t glass -T glass -o",
        "NaiveBayesUpdateable -t labor -no-cv -c 5 -p 1-2 -distribution",
        f"NaiveBayesUpdateable -t {SAMPLES}/weighted.arff -no-cv",
        f"J48 -t vote -T vote -v -m {SAMPLES}/costs/vote.cost",
        "LinearRegression -t cpu -T cpu",
        "SGD -F 2 -L 1e-12 -t cpu -no-cv",
        "OneR -t iris -T iris -classifications CSV",
        "EM -N 2 -t labor -T labor -c last",
        "DBSCAN -E 0.1 -t iris.2D -T iris.2D",
        "SimpleKMeans -t iris -T iris -p 1,5",
        "Remove -R 2-4 -i labor",
        "MultiFilter -F 'RemoveWithValues -C 1 -S 5 -F' -F unsupervised.attribute.Copy -i iris",
        "NonSparseToSparse -i vote",
        "ReservoirSample -Z 40 -S 3 -i diabetes",
        "Standardize -b -i iris -o a.arff -r iris -s -",
        "convert labor --to csv",
        "convert diabetes --to svmlight",
        "MatlabSaver -i cpu",
        "ArffLoader credit-g",
    ],
)
def test_a_command_prints_the_same(both_ways, line):
    both_ways(line)


@pytest.mark.parametrize("name", ["files/visits.arff", "filters/sparse.arff", "filters/text.arff"])
def test_strings_bags_and_sparse_rows_come_one_row_a_block(both_ways, name):
    both_ways(f"AllFilter -i {SAMPLES / name}", cells=1)


@pytest.mark.parametrize("name", ["filters/text.arff", "filters/sparse.arff"])
def test_a_reservoir_keeps_the_strings_of_its_rows(both_ways, name):
    both_ways(f"ReservoirSample -Z 3 -i {SAMPLES / name}", cells=1)


def test_a_subclass_of_a_row_by_row_filter_gets_all_rows_at_once():
    class Later(find("Remove", wk.Filter)):
        pass

    assert wk.parse("Remove").streams()
    assert not Later().streams()


def test_a_sparse_row_omits_the_first_string_of_the_file(both_ways):
    Path("d.arff").write_text("@relation r\n@attribute s string\n@data\na\nb\nc\nd\n{}\n")
    both_ways("AllFilter -i d.arff", cells=1)


@pytest.mark.parametrize("ending", ["arff", "csv"])
def test_predict_and_a_test_file(cli, both_ways, ending):
    cli("J48 -t credit-g -no-cv -d m.model")
    cli(f"convert credit-g d.{ending}")
    both_ways(f"predict m.model d.{ending}", cells=9000)
    small = cli(f"J48 -l m.model -T d.{ending} -o").out
    assert "Correctly Classified Instances         855 " in small  # as Weka counts them


@pytest.mark.parametrize(
    ("late", "count"),
    [
        ('7,"new\nlabel",\n', 5),
        ("seven,x,1\n", 1),
        ('"7,5",x,1\n', 1),
    ],
)
def test_csv_has_the_types_and_labels_of_all_its_rows(cli, small_blocks, late, count):
    Path("d.csv").write_text("Title\n\na,b,c\n" + "1.5,x,2\n" * 40 + late * 3)
    with wk.Monitor().watching():
        whole = wk.read("d.csv")
        small_blocks(80)
        blocks = list(wk.read_blocks("d.csv"))
    assert len(blocks) >= count
    assert {block.header for block in blocks} == {whole.header}
    assert [row for block in blocks for row in meaning(block)[1]] == meaning(whole)[1]


def test_decimal_commas_come_in_blocks(small_blocks):
    Path("d.csv").write_text("a;b\n" + "1,5;x\n" * 60 + "1,200;y\n" * 60)
    small_blocks(80)
    blocks = list(wk.read_blocks("d.csv"))
    assert len(blocks) > 5
    assert np.concatenate([block.column(0) for block in blocks]).tolist() == [1.5] * 60 + [1.2] * 60


def test_a_csv_file_past_the_limit_is_refused_for_its_fault(refusal, small_blocks, monkeypatch):
    Path("d.csv").write_text("a,b\n" + "1.5,x\n" * 98 + "NA,x\n")
    small_blocks(80)
    monkeypatch.setenv("WEKALIKE_MAX_TEXT_BYTES", "100")
    assert "d.csv, line 100: column 'a' needs a number" in refusal("convert d.csv --to arff")


@pytest.mark.parametrize("name", UPDATEABLE)
def test_a_learner_learns_the_same_from_blocks(name):
    scheme = example(name)
    data = sample_for(scheme)
    blocks = (data.take(rows) for rows in np.array_split(np.arange(len(data)), 5))
    assert answers(scheme.fit_incrementally(blocks), data) == answers(
        scheme.fit_incrementally(data), data
    )


def test_a_pipe_is_learnt_from_and_then_tested_on(cli, small_blocks, monkeypatch):
    whole = cli("NaiveBayesUpdateable -t diabetes -no-cv").out
    small_blocks()
    pipe(monkeypatch, "diabetes")
    assert comparable("", cli("NaiveBayesUpdateable -t - -no-cv").out) == comparable("", whole)


def test_the_limits_on_size_hold_only_where_rows_are_kept(cli, refusal, monkeypatch):
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "1000")
    monkeypatch.setenv("WEKALIKE_MAX_TEXT_BYTES", "1000")
    pipe(monkeypatch, "diabetes")
    assert cli("Remove -R 1").out.count("tested_") == 768 + 2
    assert cli("convert diabetes d.csv.gz").status == 0
    assert cli("NaiveBayesUpdateable -t d.csv.gz -no-cv -d m.model").status == 0
    assert cli("predict m.model diabetes").out.count("\n") == 769
    assert "past the limit" in refusal("Normalize -i diabetes")


def test_a_late_fault_has_its_line_and_leaves_the_old_file(refusal, small_blocks):
    small_blocks(20)
    Path("d.arff").write_text("@relation r\n@attribute a real\n@data\n" + "1\n" * 96 + "x\n")
    Path("out.arff").write_text("earlier")
    assert "d.arff, line 100: " in refusal("AllFilter -i d.arff -o out.arff")
    assert Path("out.arff").read_text() == "earlier"


def test_memory_does_not_grow_with_the_file(cli, small_blocks):
    head, _, rows = bundled_path("diabetes").read_text().partition("@data\n")
    small_blocks(10_000)
    peaks = []
    for copies in (2, 2, 14):
        Path("d.arff").write_text(f"{head}@data\n{rows * copies}")
        tracemalloc.start()
        assert cli("Remove -R 1 -i d.arff -o out.arff").status == 0
        assert cli("NaiveBayesUpdateable -t d.arff -no-cv -no-predictions").status == 0
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]
