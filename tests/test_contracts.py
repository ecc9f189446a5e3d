"""What the base classes offer to schemes: record tags, traits, blocks and several files."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.interop.sklearn import WekaFilter


def record_in(module, tag=None):
    members = {"__module__": module, "__annotations__": {"value": int}}
    return type(wk.Record)("Twin", (wk.Record,), members, tag=tag)


def test_two_records_of_one_tag_are_refused(tmp_path):
    first = record_in("twins.one")
    wk.save(first(1), tmp_path / "a.model")
    second = record_in("twins.two")
    with pytest.raises(wk.ModelFileError, match=r"twins\.one\.Twin and twins\.two\.Twin"):
        wk.load(tmp_path / "a.model", wk.Record)
    with pytest.raises(wk.ModelFileError, match="tag="):
        wk.save(second(2), tmp_path / "b.model")


def test_a_record_can_state_its_own_tag(tmp_path):
    classes = record_in("pair.one"), record_in("pair.two", tag="pair.Second")
    for cls in classes:
        wk.save(cls(1), tmp_path / "a.model")
        assert type(wk.load(tmp_path / "a.model", wk.Record)) is cls


def test_blocks_hold_every_row_once():
    data = wk.dataset("iris")
    blocks = list(data.blocks(64 * len(data.attributes)))
    assert [len(block) for block in blocks] == [64, 64, 22]
    assert np.array_equal(np.vstack([block.values for block in blocks]), data.values)


@pytest.mark.parametrize(
    ("spec", "resamples"),
    [("SMOTE", True), ("Normalize", False), ("MultiFilter -F Normalize -F SpreadSubsample", True)],
)
def test_a_filter_says_whether_it_resamples(spec, resamples):
    assert wk.parse(spec).supports().resamples is resamples
    assert hasattr(WekaFilter(spec), "fit_resample") is resamples
