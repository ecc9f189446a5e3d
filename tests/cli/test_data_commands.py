import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import wekalike as wk

SAMPLES = Path(__file__).parents[1] / "weka" / "files"
COMMAND = [sys.executable, "-m", "wekalike"]
PLUGIN = """
import sys, time
import wekalike as wk

class Lines(wk.Loader, name="acme.Lines"):
    extensions = (".lines",)
    def load(self, path):
        rows = [[len(line)] for line in path.read_text().split()]
        return wk.Instances(wk.Header("lines", (wk.Attribute("length"),)), rows)

class Stalling(wk.Saver, name="acme.Stalling"):
    extensions = (".stall",)
    def text(self, data):
        yield "new" * 10000
        print("writing", flush=True)
        time.sleep(60)

@wk.hookimpl
def wekalike_schemes():
    return [Lines, Stalling]
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and pipes")


def pipe(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_json_holds_every_type(cli):
    content = json.loads(cli("convert --to json", SAMPLES / "visits.arff").out)
    assert content["attributes"][4] == {
        "name": "ward",
        "type": "nominal",
        "labels": ["east", "west wing", "50%"],
    }
    assert content["rows"][1] == ["second", 1709221200000, 0, -1e-9, "50%", [[80, None]]]
    assert content["weights"] == [1, 0.25, 1, 1, 3]


def test_convert_writes_csv_for_spreadsheets_and_says_when_it_rounds(cli):
    Path("d.csv").write_text('a b;x\n"it\'s, ""so""";0,12345678\n')
    rounded = cli("convert d.csv --to csv")
    assert rounded.out == 'a b,x\n"it\'s, ""so""",0.123457\n'
    assert "--full-precision" in rounded.err
    assert cli("convert d.csv --output d.arff --full-precision").err == ""
    assert wk.read("d.arff") == wk.read("d.csv")


@pytest.mark.parametrize(
    "text", ["x,k\n1,a\n", "@relation r\n@attribute x real\n@attribute k {a}\n@data\n1,a"]
)
def test_a_filter_reads_standard_input(cli, monkeypatch, text):
    pipe(monkeypatch, text)
    assert cli("AllFilter -c k").out.endswith("@attribute k {a}\n\n@data\n\n1,a\n")


def test_batch_mode_applies_what_the_first_file_taught(cli):
    Path("a.csv").write_text("x,y\n1,0\n5,0\n")
    Path("b.csv").write_text("x,y\n?,1\n100,1\n")
    cli("ReplaceMissingValues -b -i a.csv -o a.arff -r b.csv -s out.csv")
    assert Path("out.csv").read_text() == "x,y\n3,1\n100,1\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("AllFilter -b -i iris", "-b needs two files"),
        ("AllFilter -i iris -r iris", "need batch mode"),
        ("AllFilter -b -i iris -o a.arff -r labor -s b.arff", "labor does not fit iris"),
        ("AllFilter -i irs.arff", "no such file. Did you mean iris"),
        ("AllFilter -i .", "it is a folder"),
        ("AllFilter -i iris -o no/such/folder.arff", "Cannot write no/such/folder.arff"),
        (f"CSVSaver -i '{SAMPLES / 'weighted.arff'}'", "CSV cannot hold row weights"),
        (f"CSVSaver -i '{SAMPLES / 'visits.arff'}'", "relational attribute 'readings'"),
        ("CSVSaver -i iris -F ''", "an empty -F"),
        ("CSVLoader -H", "Name the file"),
        ("convert iris", "Say which format"),
        ("weka.core.Instances merge iris labor", "not 150 and 57"),
        ("weka.core.Instances append iris", "Instances append FIRST SECOND"),
        ("ZeroR -t iris -p 9", "There is no attribute 9"),
        ("ZeroR -t iris -T iris -no-cv", "leave out -no-cv"),
        ("ZeroR -t iris -x 151", "Cannot make 151 folds from 150 rows"),
        ("ZeroR -t cpu -r", "need a nominal class"),
        ("ZeroR -t iris -threshold-file c.arff -threshold-label x", "must be one of Iris-setosa"),
    ],
)
def test_refusals(refusal, line, message):
    assert message in refusal(line)
    assert not list(Path().iterdir())


def test_merge_joins_columns(cli):
    Path("a.csv").write_text("x\n1\n2\n")
    Path("b.csv").write_text("k\np\nq\n")
    assert cli("weka.core.Instances merge a.csv b.csv").out == (
        "@relation a_b\n\n@attribute x numeric\n@attribute k {p,q}\n\n@data\n1,p\n2,q\n"
    )


def started(folder, line):
    (folder / "acme.py").write_text(PLUGIN)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *line.split()], cwd=folder, text=True, **pipes)


def test_a_plugin_adds_a_format_to_every_command(tmp_path):
    (tmp_path / "d.lines").write_text("a\nabc\n")
    out, _ = started(tmp_path, "ZeroR -t d.lines -no-cv --plugin acme.py").communicate()
    assert "ZeroR predicts class value: 2.0" in out


@posix
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_stopped_command_leaves_the_old_file(tmp_path, name):
    (tmp_path / "out.stall").write_text("old")
    process = started(tmp_path, "AllFilter -i iris -o out.stall --plugin acme.py")
    assert process.stdout.readline() == "writing\n"
    process.send_signal(getattr(signal, name))
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    assert (tmp_path / "out.stall").read_text() == "old"


@posix
def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    with started(tmp_path, "AllFilter -i supermarket") as process:
        assert process.stdout.readline().startswith("@relation")
        process.stdout.close()
        assert process.stderr.read() == ""


def test_a_second_csv_batch_takes_the_labels_of_the_first(cli, refusal):
    Path("a.csv").write_text("x,k\n1,up\n5,01\n3,up\n")
    Path("b.csv").write_text("x,k\n,1\n3,\n")
    line = "ReplaceMissingValues -b -i a.csv -o a.arff -r b.csv -s"
    cli(line, "b.arff")
    assert Path("b.arff").read_text().split("{up,01}")[1].split() == ["@data", "3,01", "3,up"]
    assert "same file" in refusal(line, "./a.arff")
    Path("b.csv").write_text("x,k\n1,down\n")
    assert "extra label 'down'" in refusal(line, "b.arff")


def test_a_tsv_file_is_written_with_tabs(cli):
    Path("a.csv").write_text("x,k\n1.5,up\n")
    for line in ("convert a.csv", "AllFilter -i a.csv"):
        cli(line, "-o", "a.tsv")
        assert Path("a.tsv").read_text() == "x\tk\n1.5\tup\n"
        Path("a.tsv").unlink()
