"""What is installed: compiled kernels, all packages, public names, and a quick start."""

import importlib
import subprocess
import sys
from pathlib import Path

import generated
import pytest

import wekalike
from wekalike.core import Scheme, registry
from wekalike.core.codec import records_by_tag

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", sorted(map(generated.dotted, ROOT.glob("wekalike/**/*.pxd"))))
def test_each_kernel_is_compiled(name):
    # The build forgives a kernel that fails to compile, so that it works without a compiler.
    assert not importlib.import_module(name).__file__.endswith(".py")


@pytest.mark.parametrize("writer", generated.WRITERS)
def test_generated_files_are_current(writer):
    stale = [path for path, text in writer() if (ROOT / path).read_text("utf-8") != text]
    assert stale == [], "Run: python tests/generated.py"


def test_every_promised_name_is_still_public():
    promised = (ROOT / "tests" / "public_names.txt").read_text().split()
    assert set(promised) - set(generated.public_names()) == set()
    for name in promised:
        package, _, attribute = name.rpartition(".")
        assert hasattr(importlib.import_module(package), attribute)
    assert set(wekalike.core.__all__) <= set(wekalike.__all__)


def test_a_short_name_keeps_its_meaning_when_a_namesake_arrives():
    for line in (ROOT / "tests" / "short_names.txt").read_text().splitlines():
        name, anywhere, within_kind = line.split()
        scheme = registry.find(name, Scheme)
        for count, kind in (anywhere, Scheme), (within_kind, generated.kind_of(scheme)):
            assert registry.find(".".join(name.split(".")[-int(count) :]), kind) is scheme


def test_no_two_built_in_records_share_a_tag():
    registry.schemes(Scheme)
    ours = {tag: each for tag, each in records_by_tag().items() if tag.startswith("wekalike.")}
    assert len(ours) > 50
    assert {tag: each for tag, each in ours.items() if len(each) > 1} == {}


def test_every_public_name_is_documented():
    public = (getattr(wekalike, name) for name in wekalike.__all__)
    assert [each for each in public if not (each.__doc__ or "").strip()] == []


def test_a_naive_bayes_run_imports_no_heavy_library():
    script = (
        "import sys, wekalike.cli.main as cli\n"
        "assert 'numpy' not in sys.modules\n"
        "import numpy, pluggy; theirs = set(sys.modules)\n"  # Old versions import more.
        "assert cli.main('NaiveBayes -t diabetes'.split()) == 0\n"
        "print(*sys.modules.keys() - theirs, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    heavy = {"scipy", "rich", "pandas", "sklearn", "matplotlib", "arff", "importlib.metadata"}
    assert not {*heavy, "numpy.ma"} & set(done.stderr.split())
