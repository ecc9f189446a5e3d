"""The benchmarks keep working. Small scripts stand in for Weka, and no time is asserted."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import wekalike as wk
from wekalike.core import registry

ROOT = Path(__file__).parents[1]
SAME = shlex.join([sys.executable, "-m", "wekalike"])
DIFFERENT = shlex.join([sys.executable, "-c", "print('another answer')"])

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs os.wait4")


def python(*words):
    return subprocess.run(
        [sys.executable, *words], cwd=ROOT / "benchmarks", capture_output=True, text=True
    )


def race(weka):
    done = python("run.py", "--weka", weka, "--repeats", "1", "coursework", "--only", "J48, iris")
    return done.returncode, [cell.strip() for cell in done.stdout.splitlines()[-1].split("|")[1:-1]]


def test_agreeing_answers_get_figures():
    status, (name, *figures) = race(SAME)
    assert (status, name, len(figures)) == (0, "J48, iris", 8)
    assert all(float(figure) >= 0 for figure in figures)


def test_differing_answers_get_no_figures():
    status, (name, *cells) = race(DIFFERENT)
    assert (status, name, set(cells)) == (1, "J48, iris", {"**the answers differ**", ""})


def test_each_table_is_replaced_and_the_rest_of_the_page_is_kept(tmp_path):
    page = tmp_path / "benchmarks.md"
    page.write_bytes((ROOT / "docs" / "benchmarks.md").read_bytes())
    headings = [line for line in page.read_text().splitlines() if line.startswith("#")]
    script = "import run, sys\nfor g in run.GROUPS: run.replace_table(run.Path(sys.argv[1]), g, g)"
    assert python("-c", script, page).returncode == 0
    text = page.read_text()
    assert "<!-- large -->\n\nlarge\n\n<!-- end of large -->" in text
    assert "| Job |" not in text
    assert [line for line in text.splitlines() if line.startswith("#")] == headings


def test_the_table_of_growth_covers_every_classifier_that_learns():
    jobs = python("-c", "import growth; print(*growth.JOBS)").stdout.split()
    raced = {registry.find(job, wk.Classifier).name for job in jobs}
    built_in = {each.name for each in registry.schemes(wk.Classifier)} & {*registry.builtin_names()}
    assert built_in - raced == {"weka.classifiers.misc.SerializedClassifier"}
