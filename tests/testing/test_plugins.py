"""Plugins as users make, install and break them. Each runs in a process of its own."""

import ast
import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HIDDEN_STATE = '''
import numpy as np
import wekalike as wk

LEARNED = {}

class Forgetful(wk.Model):
    def distribution(self, data):
        return np.tile(LEARNED["shares"], (len(data), 1))

class Hoarder(wk.Classifier, name="test.Hoarder"):
    """Keeps what it learns in a global."""
    def build(self, data):
        LEARNED["shares"] = data.class_weights() / data.class_weights().sum()
        return Forgetful()

@wk.hookimpl
def wekalike_schemes():
    return [Hoarder]
'''


def python(folder, *words):
    environment = os.environ | {"PYTHONPATH": str(folder / "site")}
    return subprocess.run(
        [sys.executable, "-m", *words], cwd=folder, env=environment, capture_output=True, text=True
    )


def succeeds(folder, *words):
    done = python(folder, *words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_new_plugins_install_pass_and_run_in_worker_processes(cli, tmp_path):
    kinds = {"my-thing": "classifier", "clip_ends": "filter", "picky": "search", "mix": "sampler"}
    for name, kind in kinds.items():
        assert cli(f"new-plugin {name} --kind {kind}").status == 0
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--target", "site")
    succeeds(tmp_path, "pip", "install", *offline, *(f"./{name}" for name in kinds))
    assert "4 passed" in succeeds(tmp_path, "pytest", "-q", "-p", "no:cacheprovider", *kinds)
    for scheme in ("MyThing", "ClipEnds", "Picky", "Mix"):
        assert succeeds(tmp_path, "wekalike", "check", scheme).endswith(f"{scheme} passes.\n")
    nested = "FilteredClassifier -F ClipEnds -W BayesNet -- -Q Picky"
    experiment = ("experiment", "iris", "-B", "MyThing -A 2", "-B", nested, "--runs", "2")
    # Every class has a third of the rows, so the prior is right a third of the time.
    assert "33.33" in succeeds(tmp_path, "wekalike", *experiment, "--jobs", "2")
    assert "my-thing  (my-thing 0.1.0)" in succeeds(tmp_path, "wekalike", "plugins")


@pytest.mark.parametrize("name", ["3d", "a b", "j48", "taken"])
def test_new_plugin_refuses_a_name_that_cannot_work(refusal, tmp_path, name):
    (tmp_path / "taken").mkdir()
    refusal("new-plugin", name)
    assert list(tmp_path.rglob("*")) == [tmp_path / "taken"]


def test_check_finds_state_kept_outside_the_model(tmp_path):
    (tmp_path / "hoarder.py").write_text(HIDDEN_STATE)
    done = python(tmp_path, "wekalike", "check", "Hoarder", "--plugin", "hoarder.py")
    assert done.returncode == 1
    assert "FAIL  model file: A new process cannot use" in done.stdout


def test_a_broken_plugin_is_reported_and_changes_nothing_else(tmp_path):
    metadata = tmp_path / "site" / "broken-2.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Name: broken\nVersion: 2.0\n")
    (metadata / "entry_points.txt").write_text("[wekalike]\nbroken = broken\n")
    (tmp_path / "site" / "broken.py").write_text("raise RuntimeError('out of order')")
    assert python(tmp_path, "wekalike", "ZeroR", "-t", "iris").stderr == ""
    listing = succeeds(tmp_path, "wekalike", "plugins")
    assert "broken  (broken 2.0)\n  error: RuntimeError: out of order" in listing


def test_list_shows_what_can_handle_a_file(cli):
    names = cli("list classifiers --for cpu").out.split()
    assert "LinearRegression" in names
    assert not {"J48", "Remove"} & set(names)
    assert "local.K2" in cli("list searches").out


def test_help_gives_the_names_of_wekas_gui(cli):
    assert "-M <integer>  (minNumObj)" in cli("J48 -h").out


@pytest.mark.parametrize("source", sorted(ROOT.glob("plugins/*/*.py")), ids=lambda path: path.stem)
def test_the_examples_import_only_public_names(source):
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wekalike"):
            public = importlib.import_module(node.module).__all__
            assert {alias.name for alias in node.names} <= set(public)
