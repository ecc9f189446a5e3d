"""Weka's serialized data sets."""

import pytest
from java_mutations import FOLDER

import wekalike as wk


@pytest.mark.parametrize("source", ["files/visits", "filters/sparse"])
def test_a_data_set_reads_as_the_arff_file_that_weka_made_it_from(cli, source):
    saved, text = FOLDER / f"{source.partition('/')[2]}.bsi.gz", FOLDER.parent / f"{source}.arff"
    assert cli("SerializedInstancesLoader", saved).out == cli("ArffLoader", text).out
    assert wk.read(saved).sparse.tolist() == wk.read(text).sparse.tolist()


def test_a_long_string_is_unpacked():
    assert wk.read(FOLDER / "long.bsi.gz").attributes[0].labels[-1] == "é😀 " * 100


def test_dates_from_another_time_zone_are_warned_of():
    with pytest.warns(wk.WekalikeWarning, match="in the time zone Europe/Berlin"):
        saved = wk.read(FOLDER / "stamps.bsi.gz")
    assert saved.values[0, 0] == wk.read(FOLDER.parent / "files/stamps.arff").values[0, 0] - 3600e3


@pytest.mark.parametrize("name", ["sparse", "long", "visits"])
def test_what_is_written_reads_back(tmp_path, name):
    data = wk.read(FOLDER / f"{name}.bsi.gz")
    data = data.select([j for j, each in enumerate(data.attributes) if each.type != "date"])
    wk.write(data, tmp_path / "data.bsi")
    again = wk.read(tmp_path / "data.bsi")
    assert (again, again.sparse.tolist()) == (data, data.sparse.tolist())


def test_the_saver_refuses_dates_and_standard_output(refusal, tmp_path):
    assert "Write ARFF" in refusal("convert", FOLDER / "visits.bsi.gz", "new.bsi")
    assert not list(tmp_path.iterdir())
    assert "-o" in refusal("SerializedInstancesSaver -i iris")


def test_a_model_is_not_read_as_data(tmp_path):
    (tmp_path / "tree.bsi").write_bytes((FOLDER / "j48.model").read_bytes())
    with pytest.raises(wk.FileError, match=r"J48 where a weka\.core\.Instances was expected"):
        wk.read(tmp_path / "tree.bsi")
