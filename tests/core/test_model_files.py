import contextlib
import dataclasses
import io
import json
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekalike as wk
from wekalike.core.modelfile import checksum
from wekalike.errors import LimitError, ModelFileError

DATA = wk.dataset("weather.numeric")
FITTED = wk.parse("NaiveBayes -D").fit(DATA)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "whole.model"
    wk.save(FITTED, path)
    return path


def edited(saved, old, new, *, forged=False):
    """A copy with other JSON text; if `forged`, with a checksum to match."""
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    text = members["model.json"].decode()
    assert old in text
    manifest = json.loads(text.replace(old, new))
    if forged:
        pools = {name: np.load(io.BytesIO(members[f"{name}.npy"])) for name in manifest["arrays"]}
        manifest["checksum"] = checksum(manifest["content"], pools)
    with zipfile.ZipFile(saved.with_name("edited.model"), "w") as archive:
        for name, content in (members | {"model.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return saved.with_name("edited.model")


def test_a_loaded_model_is_the_saved_one_and_saves_to_the_same_bytes(saved, tmp_path):
    loaded = wk.load(saved)
    assert (loaded.scheme, loaded.header, str(loaded)) == (FITTED.scheme, DATA.header, str(FITTED))
    np.testing.assert_array_equal(loaded.distribution(DATA), FITTED.distribution(DATA))
    wk.save(FITTED, tmp_path / "again.model")
    assert (tmp_path / "again.model").read_bytes() == saved.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "forged", "message"),
    [
        ("sunny", "cloudy", False, "edited or damaged"),
        ('"version":1', '"version":99', False, "model format 99.* Upgrade wekalike"),
        ("weka.classifiers.bayes.NaiveBayes", "acme.Oracle", False, "acme.Oracle.* plugin"),
        ("wekalike model", "spreadsheet", False, "a zip, but not a wekalike model"),
        ("wekalike.NaiveBayesModel", "antigravity.fly", True, "antigravity.fly.* not defined"),
        ('"start":0', '"start":1', True, "an array is out of place"),
    ],
)
def test_each_edit_has_its_own_message(saved, old, new, forged, message):
    with pytest.raises(ModelFileError, match=message):
        wk.load(edited(saved, old, new, forged=forged))
    assert "antigravity" not in sys.modules


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda whole: whole[:-30], "cut short"),
        (lambda whole: b"", "cut short"),
        (lambda whole: b"\xac\xed\x00\x05sr", "cut short"),
        (lambda whole: b"\x80\x04cos\nsystem\n", "not a wekalike model file"),
    ],
)
def test_each_foreign_file_has_its_own_message(saved, tmp_path, change, message):
    (tmp_path / "m").write_bytes(change(saved.read_bytes()))
    with pytest.raises(ModelFileError, match=message):
        wk.load(tmp_path / "m")


def test_the_unpacked_size_is_limited(saved, monkeypatch):
    monkeypatch.setenv("WEKALIKE_MAX_MODEL_BYTES", "1000")
    with pytest.raises(LimitError, match="WEKALIKE_MAX_MODEL_BYTES"):
        wk.load(saved)


def test_a_failed_save_leaves_the_old_file(tmp_path):
    class Odd(wk.Record):
        held: object

    (tmp_path / "m").write_text("old")
    with pytest.raises(ModelFileError, match="cannot hold a set"):
        wk.save(Odd({1}), tmp_path / "m")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.floats(0, 1), st.integers(0, 3), st.binary(max_size=3))
def test_damage_gives_our_own_error_or_the_same_model(saved, share, cut, inserted):
    whole, path = saved.read_bytes(), saved.with_name("damaged.model")
    place = int(share * len(whole))
    path.write_bytes(whole[:place] + inserted + whole[place + cut :])
    with contextlib.suppress(ModelFileError, LimitError):
        assert str(wk.load(path)) == str(FITTED)


@pytest.mark.parametrize(
    "line", ["predict {} weather.numeric", "NaiveBayes -l {} -T weather.numeric"]
)
def test_an_edit_that_shows_only_in_use_gets_a_message(refusal, line):
    wk.save(dataclasses.replace(FITTED, model=None), "m.model")
    assert "m.model does not work" in refusal(line.format("m.model"))


def test_an_edited_clusterer_gets_a_message_too(refusal):
    fitted = wk.parse("SimpleKMeans").fit(DATA.with_class(None))
    wk.save(dataclasses.replace(fitted, model=None), "m.model")
    assert "m.model does not work" in refusal("SimpleKMeans -l m.model -T weather.numeric")
