"""Every built-in scheme passes the plugins' battery, and its stored model still opens."""

import pytest
from builtin_examples import NAMES, STORED, example, rows_for, stored_answers

import wekalike as wk
from wekalike.testing import check_scheme
from wekalike.testing.trials import answers, runnable

ANSWERS = stored_answers()


@pytest.mark.parametrize("name", NAMES)
def test_it_passes_the_battery(name, monkeypatch):
    monkeypatch.chdir(STORED.parent)
    # The stored models show that another process can load what was saved.
    check_scheme(example(name), new_process=False)


def numbers_rounded(lines):
    def rounded(word):
        try:
            return f"{float(word):.6g}"
        except ValueError:
            return word

    return [[rounded(word) for word in line.split()] for line in lines]


@pytest.mark.parametrize("name", ANSWERS)
def test_a_version_1_model_answers_as_it_did(name, monkeypatch):
    monkeypatch.chdir(STORED.parent)  # A precomputed kernel reads its file again.
    fitted = wk.load(STORED / f"{name}.model", wk.Record)
    now = answers(fitted, rows_for(fitted.header))
    assert numbers_rounded(now) == numbers_rounded(ANSWERS[name])


def test_every_scheme_that_learns_has_a_stored_model():
    absent = [name for name in NAMES if name not in ANSWERS and runnable(example(name))]
    assert [name for name in absent if "sklearn" not in name] == [], "Run tests/generated.py"
