"""What is installed: compiled kernels, all packages, public names, and a quick start."""

import configparser
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import wekalike
from wekalike.core import Scheme, registry

ROOT = Path(__file__).parents[1]


def dotted(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


@pytest.mark.parametrize("name", sorted(map(dotted, ROOT.glob("wekalike/**/*.pxd"))))
def test_each_kernel_is_compiled(name):
    # The build forgives a kernel that fails to compile, so that it works without a compiler.
    assert not importlib.import_module(name).__file__.endswith(".py")


def test_the_wheel_lists_every_package():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    found = {dotted(path.parent) for path in ROOT.glob("wekalike/**/__init__.py")}
    assert found <= set(settings["options"]["packages"].split())


@pytest.mark.parametrize(
    "package", ["classifiers", "filters", "attribute_selection", "clusterers", "associations"]
)
def test_each_scheme_is_exported_by_its_package(package):
    module = importlib.import_module(f"wekalike.{package}")
    exported = [getattr(module, name) for name in module.__all__]
    ours = [
        each for each in registry.schemes(Scheme) if each.__module__.startswith(module.__name__)
    ]
    assert set(ours) <= set(exported)


def test_the_public_names_are_the_promised_ones():
    promised = (ROOT / "tests" / "public_names.txt").read_text().split()
    sources = [
        path for path in ROOT.glob("wekalike/**/__init__.py") if "__all__" in path.read_text()
    ]
    packages = [importlib.import_module(dotted(path.parent)) for path in sources]
    packages.remove(wekalike.core)  # It gathers names for the schemes; users find them in wekalike.
    offered = {
        f"{each.__name__}.{name}": getattr(each, name) for each in packages for name in each.__all__
    }
    assert sorted(offered) == promised
    assert set(wekalike.core.__all__) <= set(wekalike.__all__)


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
