import base64
import csv
import hashlib
import html
import io
import re
import shlex
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import wekalike as wk
from wekalike.io.datasets import bundled_path

SMALL = "experiment iris -B ZeroR -B OneR --runs 1 --folds 2"
NAME, LABEL, OPTION = "=<script>a</script>&50%_|$x$", "=1+1<script>&%_", "=<script>&%_"


@pytest.fixture
def awkward(cli):
    """Results whose data set, label, class label and options could all be taken for markup."""
    rows = "".join(f"{i},{i % 3},{'=no' if i % 3 else '=<script>'}\n" for i in range(12))
    Path("d.arff").write_text(
        f"@relation '{NAME}'\n@attribute '{OPTION}' numeric\n@attribute x numeric\n"
        f"@attribute c {{=no,=<script>}}\n@data\n{rows}"
    )
    scheme = f'{LABEL}=FilteredClassifier -F "Remove -R {OPTION}" -W NaiveBayes'
    words = "-B", scheme, "-B", "007=ZeroR", "-B", "'=q=OneR", "--output", "r.csv"
    assert cli("experiment d.arff --runs 1 --folds 2", *words).status == 0
    return "compare r.csv --metric f1 --test bayesian"


def test_names_stay_text_in_tables(cli, awkward):
    for text in (NAME, LABEL, r"-R =<script>&\%_", "007", "'=q", "class: =<script>"):
        assert text in cli(awkward).out
    assert wk.Results.load("r.csv").schemes == (LABEL, "007", "'=q")
    markdown, latex = (cli(awkward, "--format", name).out for name in ("markdown", "latex"))
    assert r"| =&lt;script&gt;a&lt;/script&gt;&amp;50%\_\|\$x\$ |" in markdown
    assert r"\&50\%\_\textbar{}\$x\$ &" in latex
    assert not re.search(r"<|(?<!\\)[%_$]", latex)
    assert "<script" not in markdown + wk.Results.load("r.csv").compare("f1")._repr_html_()


def test_no_csv_cell_is_a_formula(cli, awkward):
    for text in (cli(awkward, "--format", "csv").out, Path("r.csv").read_text()):
        rows = list(csv.reader(io.StringIO(text)))
        assert len(set(map(len, rows))) == 1
        assert {"'" + NAME, "'" + LABEL} <= set(rows[1])
        assert not [c for row in rows for c in row if re.match(r"[=+@]|-\D", c)]


def test_wekas_markup_keeps_names_as_text(cli, awkward):
    line = "PairedTTester -t r.csv -D 1 -R 2 -F 3 -G 4,5 -c Percent_correct -b 1"
    assert "<script" not in cli(line, "-html").out
    assert not re.search(r"(?<!\\)%", cli(line, "-L").out)


def test_the_report_stands_alone_and_its_command_reproduces_it(cli, awkward):
    scheme = f'{LABEL}=FilteredClassifier -F "Remove -R {OPTION}" -W NaiveBayes'
    line = "experiment d.arff -B ZeroR --runs 2 --split 50 --metric f1 --positive =no"
    first = cli(line, "-B", scheme, "--report", "r.html", "--plot", "ranks.svg")
    page = Path("r.html").read_text()
    assert "<script" not in page
    assert html.escape(NAME).replace("$", "<span>$</span>") in page
    assert hashlib.sha256(Path("d.arff").read_bytes()).hexdigest() in page
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    diagram, plots = (base64.b64decode(source.split(",")[1]) for source in sources)
    assert NAME in ElementTree.fromstring(plots).itertext()
    for picture in (diagram, Path("ranks.svg").read_bytes()):
        assert f"{LABEL} (" in "".join(ElementTree.fromstring(picture).itertext())
    command = html.unescape(re.search(r"<pre>wekalike (.*?)</pre>", page, re.DOTALL)[1])
    assert cli("", *shlex.split(command.replace("\\\n", ""))).out == first.out


def test_a_terminal_gets_colour_and_all_columns(cli, awkward, monkeypatch):
    for name, value in {"COLUMNS": "60", "FORCE_COLOR": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda _: True)
    out = cli(awkward).out
    assert "\x1b[1m" in out
    assert out.count(NAME) > 2
    assert "…" not in out


def test_wekas_format_is_the_testers_output(cli):
    ours = cli(f"{SMALL} --output r.arff --format weka --baseline 2 --metric rmse").out
    theirs = cli("PairedCorrectedTTester -t r.arff -D 1 -R 2 -F 3 -G 4-6 -c 18 -b 2").out
    assert re.sub("Date:.*", "", ours) == re.sub("Date:.*", "", theirs)


def test_a_study_file_stands_for_flags(cli, tmp_path):
    (tmp_path / "study").mkdir()
    wk.write(wk.dataset("cpu"), "study/own.arff")
    Path("study/s.toml").write_text(
        'datasets = ["own.arff", "cpu.with.vendor"]\nruns = 2\nfolds = 3\nclass = "MMAX"\n'
        'metrics = "mae"\noutput = "r.arff"\n[schemes]\nmean = "ZeroR"\nnear = "IBk -K 3"\n',
        encoding="utf-8-sig",
    )
    flags = "--runs 2 -c MMAX --metric mae -B mean=ZeroR -B 'near=IBk -K 3' --split 70"
    expected = cli(f"experiment study/own.arff cpu.with.vendor {flags}").out
    assert "Mean_absolute_error (lower is better)" in expected
    assert cli("experiment study/s.toml --split 70").out == expected
    assert len(wk.Results.load("study/r.arff")) == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fold = 5", "Did you mean folds"),
        ("runs = true", "'runs' must be a whole number"),
        ("runs = 1\ndatasets = iris", "line 2"),
        ('[schemes]\na = "J48"\nruns = 3', "above that heading"),
        ('[schemes]\na = "J48"\noutput = "r.arff"', "'output' is a setting"),
        ('[schemes]\na = "J48 -C x"', "s.toml, scheme a: J48: -C"),
        ('datasets = "iris"', "s.toml names no schemes"),
        ('plugins = ["x.py"]', "no setting 'plugins'"),
        ("runs = " + "[" * 5000, "too deeply"),
    ],
    ids=range(9),
)
def test_a_bad_study_file_is_refused(refusal, text, message):
    Path("s.toml").write_text(text)
    assert message in refusal("experiment s.toml")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--metric Percent_corect", "Did you mean Percent_correct"),
        ("--baseline 3", "from 1 to 2"),
        ("--baseline J48", "Choose from: ZeroR, OneR"),
        ("--test anova", "friedman"),
        ("--alpha 5", "such as 0.05"),
        ("--rope 0.1", "--test bayesian"),
        ("--format weka --test friedman", "no friedman"),
        ("--split 66", "not both"),
        ("--folds 1", "at least 2"),
        ("--folds 151", "150 rows"),
        ("--runs 0", "at least one run"),
        ("--runs 999999999999999999", "WEKALIKE_MAX_EXPERIMENT_ROWS"),
        ("--jobs 0", "at least 1"),
        ("--positive rose", "iris: There is no class label"),
        ("--output r.xlsx", ".arff or .csv"),
        ("--output none/r.arff", "Cannot write"),
        ("--report none/r.html", "no folder none"),
        ("--resume", "--output"),
        ("-B J48 -C 0.1", "go in quotes"),
        ("cpu", "two experiments"),
        ("iris", "given twice"),
        ("-B a=J48 -B a=IBk", "label 'a'"),
        ("-c 1 --metric f1", "numeric class"),
    ],
)
def test_bad_flags_are_refused_before_any_work(refusal, monkeypatch, flags, message):
    monkeypatch.setattr(wk.Experiment, "_execute", None)
    assert message in refusal(f"{SMALL} {flags}")
    assert not list(Path().iterdir())


def test_a_row_of_totals_is_left_out(cli):
    before = cli(f"{SMALL} --output r.csv").out
    text = Path("r.csv").read_text()
    Path("r.csv").write_text(f"{text}Total{',' * text.splitlines()[0].count(',')}\n")
    after = cli("compare r.csv")
    assert after.out == before
    assert "left out 1 row" in after.err


def saved_again(change):
    """Rewrite r.csv as a spreadsheet would, after a change to its rows."""
    rows = change(list(csv.reader(io.StringIO(Path("r.csv").read_text()))))
    with open("r.csv", "w", newline="", encoding="utf-8-sig") as stream:
        csv.writer(stream, delimiter=";").writerows(rows)


def test_results_that_a_spreadsheet_saved_again(cli, refusal):
    first = cli("experiment iris vote -B ZeroR -B OneR --runs 1 --folds 2 -o r.csv").out
    saved_again(
        lambda rows: (
            [[name.upper().replace("_", " ") for name in rows[0]]]
            + [[re.sub(r"^(-?\d+)\.(\d+)$", r"\1,\2", cell) for cell in row] for row in rows[1:]]
        )
    )
    assert cli("compare r.csv")[1:] == (first, "")  # though the classes are `class` and `Class`
    assert "rules.ZeroR '' 1" in cli("compare r.csv --format weka").out
    Path("r.csv").write_text(Path("r.csv").read_text().replace("33,333333", "33 %"))
    assert "line 2: column 'PERCENT CORRECT' needs a number" in refusal("compare r.csv")


def test_results_without_fold_sizes_say_that_the_test_is_not_corrected(cli):
    assert "not corrected" not in cli(f"{SMALL} --output r.csv").out
    saved_again(lambda rows: [row[:7] + row[9:] for row in rows])
    assert "not corrected" in cli("compare r.csv").out


def test_results_never_replace_the_data(cli, refusal):
    cli("convert iris -o d.csv")
    assert "one of the data sets" in refusal("experiment d.csv -B ZeroR -o ./d.csv --overwrite")
    assert len(wk.read("d.csv")) == 150


def test_a_split_given_as_a_fraction_gets_a_warning(cli):
    assert "0.66% of the rows" in cli("experiment iris -B ZeroR --runs 1 --split 0.66").err


def test_a_wide_latex_table_is_continued(cli):
    schemes = " ".join(f"-B s{number}=ZeroR" for number in range(9))
    out = cli(f"experiment iris {schemes} --runs 1 --folds 2 --format latex").out
    heads = re.findall(r"Dataset & (.*) \\\\", out)
    assert len(heads) == out.count("Continued.") + 1 > 1
    assert " & ".join(heads).split(" & ") == [f"s{number}" for number in range(9)]


def test_a_data_file_is_not_taken_for_results(refusal):
    assert "no column Key_Dataset" in refusal("compare iris")


def test_wekas_command_writes_only_wekas_columns_and_keeps_an_earlier_file(cli):
    line = "Experiment -r -U 1 -T iris -D 'CSVResultListener -O r.csv' -P RandomSplitResultProducer"
    Path("r.csv").write_text("earlier")
    assert "r.csv.bak" in cli(line).err
    assert Path("r.csv.bak").read_text() == "earlier"
    head, row = Path("r.csv").read_text().splitlines()
    assert head.endswith(",Size_of_Predicted_Regions,Summary")
    assert ",99.0,51.0,17.0,34.0,0.0,33.333333333333336," in row  # 33 of each 50 rows train
    assert "33.33" in cli("compare r.csv").out
    assert "r.csv.bak2" in cli(line).err
    assert Path("r.csv.bak").read_text() == "earlier"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Experiment -r -T cpu", "Use RegressionSplitEvaluator"),
        ("Experiment -r -l saved.exp", "study file"),
        ("Experiment -r", "-T FILE"),
        ("PairedTTester -t iris -c 5", "not numeric"),
        ("PairedTTester -t iris -G 5 -c 1 -b 4", "from 1 to 3"),
    ],
)
def test_bad_weka_lines_are_refused(refusal, line, message):
    assert message in refusal(line)


CURVE = "-P LearningRateResultProducer -- -S 50 -W AveragingResultProducer -- -S -X 3"
FOLDS = "-W CrossValidationResultProducer -- -X 3 -W ClassifierSplitEvaluator -- -W"


def test_learning_curves_are_drawn_and_compared_step_by_step(cli):
    pytest.importorskip("matplotlib")
    for name in ("ZeroR", "J48"):
        listener = f"-D 'InstancesResultListener -O {name}.arff' --plot {name}.svg"
        assert cli(f"Experiment -r -U 2 -T iris {listener} {CURVE} {FOLDS} {name}").status == 0
    assert ">Percent_correct<" in Path("J48.svg").read_text()
    table = cli("compare ZeroR.arff J48.arff --plot both.svg").out
    assert all(f"iris, {size} rows" in table for size in (50, 100, 150))
    wekas = cli("compare ZeroR.arff J48.arff --format weka").out
    assert all(f"\niris {size} " in wekas for size in (50, 100, 150))
    assert all(f">{text}<" in Path("both.svg").read_text() for text in ("ZeroR", "J48", "iris"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-P AveragingResultProducer -- -X 5", "Give it -X 10"),
        ("-P AveragingResultProducer -- -W RandomSplitResultProducer", "no key Fold"),
        ("-P LearningRateResultProducer -- -S 5", "start the curve later"),
        ("-P LearningRateResultProducer -- -L 500", "Lower -L"),
        ("-P ExplicitTestsetResultProducer", "iris_test.arff: there is no such file"),
        ("-P ExplicitTestsetResultProducer -- -suffix .arff -find .+ -replace vote", "not fit"),
        ("-P RandomSplitResultProducer -- -W CostSensitiveClassifierSplitEvaluator", "iris.cost"),
        ("--plot c.svg", "LearningRateResultProducer"),
    ],
)
def test_a_producer_refuses_before_any_work(refusal, line, message):
    shutil.copy(bundled_path("vote"), "vote.arff")
    assert message in refusal(f"Experiment -r -T iris {line}")


def test_a_name_stays_text_in_a_gnuplot_script(cli):
    Path("r.csv").write_text('d,r,s,x\na,1,"`ls`",1\na,2,"`ls`",2\n')
    printed = cli("PairedTTester -t r.csv -D 1 -R 2 -G 3 -c 4 -gnuplot").out
    assert r'title "\140ls\140"' in printed
