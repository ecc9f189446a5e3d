"""A data file is the same data whichever system's line ends it has."""

import gzip
import shutil
from pathlib import Path

import pytest

import wekalike as wk
from wekalike.io.datasets import bundled_path

LINE = "experiment --folds 2 --jobs 1 --format csv"
RELEASED = Path(__file__).with_name("results-0.1.arff")


@pytest.fixture(autouse=True)
def copies(tmp_path):
    text = bundled_path("iris").read_bytes()
    (tmp_path / "lf.arff").write_bytes(text)
    (tmp_path / "crlf.arff").write_bytes(text.replace(b"\n", b"\r\n"))
    (tmp_path / "crlf.arff.gz").write_bytes(gzip.compress(text.replace(b"\n", b"\r\n")))
    (tmp_path / "other.arff").write_bytes(text.replace(b"5.1,3.5", b"5.2,3.5"))


def as_first_released(path):
    table = wk.read(path)
    wk.write(table.select(range(table.header.names.index("Dataset_copies"))), path)


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [("lf.arff", "crlf.arff.gz"), ("crlf.arff", "lf.arff"), ("crlf.arff.gz", "crlf.arff.gz")],
)
def test_copies_are_compared_and_resumed(cli, refusal, first, second, is_old):
    cli(f"{LINE} {first} -B ZeroR --runs 1 --output a.arff")
    cli(f"{LINE} {second} -B OneR --runs 1 --output b.csv")
    cli(f"{LINE} other.arff -B OneR --runs 1 --output c.csv")
    if is_old:
        as_first_released("a.arff")
    together = cli(f"{LINE} lf.arff -B ZeroR -B OneR --runs 1").out
    assert cli("compare a.arff b.csv --format csv").out == together
    assert "differ in their data" in refusal("compare a.arff b.csv c.csv")
    resume = "-B ZeroR -B OneR --runs 1 --output a.arff --resume"
    assert "data of iris changed" in refusal(f"{LINE} other.arff {resume}")
    assert cli(f"{LINE} {second} {resume}").out == together


@pytest.mark.parametrize("name", ["lf.arff", "crlf.arff"])
def test_results_of_the_first_release_resume(cli, name):
    shutil.copy(RELEASED, "r.arff")
    assert cli(f"{LINE} {name} -B ZeroR --runs 2 --output r.arff --resume").status == 0
    old, new = (wk.Results.load(path).to_frame() for path in (RELEASED, "r.arff"))
    assert len(new) == 4
    assert list(new["Date_time"][:2]) == list(old["Date_time"][:2])


def test_a_change_to_the_rows_of_a_pair_of_files_is_seen(cli, refusal):
    cli("C45Saver -i iris -o d.names")
    cli(f"{LINE} d.names -B ZeroR --runs 1 --output r.arff")
    Path("d.data").write_text(Path("d.data").read_text().replace("5.1", "5.2"))
    assert "changed" in refusal(f"{LINE} d.names -B ZeroR --runs 2 --output r.arff --resume")
