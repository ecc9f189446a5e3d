import datetime
import decimal

import arff
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import wekalike as wk
from wekalike.io.datasets import bundled_path

FRAME = pd.DataFrame(
    {
        "count": pd.array([1, None, 3], dtype="Int64"),
        "size": pd.Categorical(["small", None, "large"], ["small", "medium", "large"]),
        "when": pd.to_datetime(["2020-01-02 01:00+01:00", None, "2020-01-03 01:00+01:00"]),
        "note": ["it's", None, "b"],
        "flag": [True, False, True],
        "class": ["z", "a", None],
    }
)


def test_a_frame_becomes_the_arff_that_one_would_write(tmp_path):
    (tmp_path / "same.arff").write_text(
        "@relation data\n@attribute count numeric\n@attribute size {small,medium,large}\n"
        "@attribute when date\n@attribute note string\n@attribute flag {False,True}\n"
        '@attribute class {a,z}\n@data\n1,small,2020-01-02T00:00:00,"it\'s",True,z\n'
        "?,?,?,?,False,a\n3,large,2020-01-03T00:00:00,b,True,?\n"
    )
    data, expected = wk.from_pandas(FRAME, text=["note"]), wk.read(tmp_path / "same.arff")
    assert data.header.difference(expected.header) is None
    np.testing.assert_array_equal(data.values, expected.values)
    assert wk.from_pandas(wk.to_pandas(data), text=["note"]) == data


def test_new_rows_are_matched_by_name():
    fitted = wk.parse("J48").fit(wk.dataset("weather.nominal"))
    rows = {"windy": ["TRUE"] * 2, "humidity": ["high", "damp"], "outlook": ["sunny", "overcast"]}
    with pytest.raises(wk.DataError, match="no column named 'temperature'"):
        wk.from_pandas(pd.DataFrame(rows), like=fitted.header)
    with pytest.warns(wk.WekalikeWarning, match="damp"):
        data = wk.from_pandas(pd.DataFrame(rows).assign(temperature="hot"), like=fitted.header)
    assert fitted.predict_labels(data) == ["no", "yes"]


def test_a_column_of_odd_objects_is_refused():
    with pytest.raises(wk.DataError, match="'a' holds a list"):
        wk.from_pandas(pd.DataFrame({"a": [[1], [2]]}))


def test_numpy_and_sparse_matrices():
    x = np.array([[0, 1.5], [np.nan, 0], [2, 0]])
    data = wk.from_numpy(x, [10, 2, 10])
    assert data.header.class_attribute.labels == ("2", "10")
    assert wk.from_numpy(sparse.csc_array(x), [10, 2, 10]) == data
    assert not wk.from_numpy(x, [0.5, 1, 2]).header.class_attribute.is_nominal
    back, labels = wk.to_numpy(data)
    np.testing.assert_array_equal(back, x)
    assert labels.tolist() == ["10", "2", "10"]


@pytest.mark.parametrize("encoded", [False, True])
def test_liac_arffs_dicts(encoded):
    text, data = bundled_path("labor").read_text(), wk.dataset("labor")
    assert wk.from_liac(arff.loads(text, encode_nominal=encoded)) == data
    assert wk.to_liac(data)["data"] == arff.loads(text)["data"]


def test_an_evaluation_as_frames_and_html():
    result = wk.cross_validate("J48", wk.dataset("iris"))
    # Weka's figures for J48 on iris.
    assert result.confusion_frame().to_numpy().tolist() == [[49, 1, 0], [0, 47, 3], [0, 2, 48]]
    assert result.class_frame().loc["Iris-versicolor", "precision"] == pytest.approx(0.94)
    frame = result.to_frame()
    assert frame["actual"].tolist() == wk.to_numpy(wk.dataset("iris"))[1].tolist()
    assert (frame["actual"] == frame["predicted"]).sum() == 144
    assert "<td>47</td>" in result._repr_html_()


def test_notebook_html_keeps_text_as_text():
    data = wk.from_numpy([[1], [2]], ["<b>", "&"])
    for html in (data._repr_html_(), wk.cross_validate("ZeroR", data, 2)._repr_html_()):
        assert "&lt;b&gt;" in html
        assert "<b>" not in html


def test_columns_as_a_database_gives_them():
    frame = pd.DataFrame(
        {
            "day": [datetime.date(1970, 1, 2), None],
            "price": [decimal.Decimal("1.5"), None],
            "note": ["a b", "c"],
        }
    )
    data = wk.from_pandas(frame, None, text="note")
    assert [each.type for each in data.attributes] == ["date", "numeric", "string"]
    np.testing.assert_array_equal(data.values[:, :2], [[86_400_000, 1.5], [np.nan, np.nan]])


def test_masked_cells_and_pandas_gaps_are_missing():
    data = wk.from_numpy(
        np.ma.masked_equal([[1], [-9]], -9), pd.Series(["a", None], dtype="string")
    )
    np.testing.assert_array_equal(data.values, [[1, 0], [np.nan, np.nan]])
