"""A plugin's mistakes are named when it loads, and spoil no other command."""

import sys

import pytest

from wekalike.core import registry
from wekalike.core.plugins import Plugins

SOURCE = """
from __future__ import annotations
import wekalike as wk
print("loading")

class Mine(wk.Filter, name="test.Mine"):
    size: int = wk.option("-N", "A size.", default=1)

    def build(self, data):
        return wk.PassThrough(), data.take(list(range(self.size)))

@wk.hookimpl
def wekalike_schemes():
    return [Mine]
"""


@pytest.fixture(autouse=True)
def own_plugins(monkeypatch):
    plugins = Plugins()
    monkeypatch.setattr(registry, "plugins", lambda: plugins)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def test_what_a_plugin_prints_on_loading_stays_out_of_the_data(cli, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    result = cli("Mine -N 2 -i iris --plugin mine.py")
    assert result.out.startswith("@relation")
    assert (result.out.count(",Iris-setosa\n"), result.err) == (2, "loading\n")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("@wk.hookimpl", "", "Put @hookimpl"),
        ("return [Mine]", "pass", "must return a list"),
        ("[Mine]", "Mine", "must return a list"),
        ("[Mine]", "[Mine()]", "not a scheme class"),
        ("[Mine]", "[wk.Lazy('test.Mine', 'math:pi')]", "not a scheme class"),
        ("[Mine]", "[wk.Lazy('test.Yours', 'mine:Mine')]", "the class is named test.Mine"),
        (', name="test.Mine"', "", "Mine has no name"),
        ("test.Mine", "weka.classifiers.trees.J48", "already taken"),
        ("size: int", "size: Unimported", "'Unimported' is not defined"),
        ("size: int", "size: list[int]", "bool, int, float or str"),
        ("wk.option", "wk.nested", "a kind of scheme"),
        (' = wk.option("-N", "A size.", default=1)', "", "Declare it with option()"),
    ],
)
def test_a_faulty_plugin_is_named_and_skipped(cli, tmp_path, right, wrong, message):
    (tmp_path / "mine.py").write_text(SOURCE.replace(right, wrong))
    result = cli("list filters --for weather.nominal --plugin mine.py")
    assert result.status == 0
    assert message in result.err
    assert "Mine" not in result.out
