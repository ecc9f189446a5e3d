"""Commands for Windows' shells, and from them."""

import shlex
import subprocess
import sys

import pytest

from wekalike.core import learner, shell

AWKWARD = ["J48", "Remove -R 1", 'A -B "C -D"', "a&b", "it's", "", "C:\\my files\\", "x^y|z>w"]


@pytest.fixture
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(shell, "sys", type("System", (), {"platform": "win32"}))
    monkeypatch.chdir(tmp_path)


def test_a_printed_line_gives_its_words_back_in_this_systems_shell():
    show = [sys.executable, "-c", "import sys; print(sys.argv[1:])"]
    printed = subprocess.check_output(shell.shell_line([*show, *AWKWARD]), shell=True, text=True)
    assert printed.strip() == str(AWKWARD)


def test_windows_gets_double_quotes_and_one_line(windows):
    line = shell.shell_line(["wekalike", "-F", "Remove -R 1", "-t", "data\\a.arff", "a&b"])
    assert shell.continued([line, "-x 5"]) == 'wekalike -F "Remove -R 1" -t data\\a.arff "a&b" -x 5'


def test_windows_leaves_patterns_and_single_quotes_to_us(windows, tmp_path):
    for name in ("b.arff", "a.arff", "c.csv", "x", ".hidden"):
        (tmp_path / name).touch()
    assert shell.as_meant(["*.arff", "*.xrff"]) == ["a.arff", "b.arff", "*.xrff"]
    untouched = ["-M", "?", "-E", ".*", "*", "--positive", "'(-inf-5]'", "'tis"]
    assert shell.as_meant(untouched) == untouched
    line = "FilteredClassifier -F 'Remove -R 1' -W J48"
    assert shell.as_meant(line.split()) == shlex.split(line)


def test_python_warns_once_of_kernels_that_are_not_compiled(monkeypatch):
    import wekalike as wk

    monkeypatch.setattr(learner, "COMPILED", False)
    learner.warn_if_not_compiled.cache_clear()
    with pytest.warns(wk.WekalikeWarning, match="without a C compiler") as caught:
        wk.parse("Bagging -W ZeroR").fit(wk.dataset("iris"))
    assert len(caught) == 1
