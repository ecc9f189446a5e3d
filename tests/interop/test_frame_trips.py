"""What a filter leaves alone in a frame comes back as it went in."""

import datetime
import decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from imblearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

import wekalike as wk
from wekalike.interop.sklearn import WekaFilter

ROWS = 16
Y = pd.Series(["a"] * 10 + ["b"] * 6)
START = pd.Timestamp("2020-03-01 12:00:00.000000001")


def arrow(kind, value):
    return lambda n: pd.Series([value(k) for k in n.tolist()], dtype=pd.ArrowDtype(kind))


COLUMNS = {
    "int8": lambda n: pd.Series(n, dtype="int8"),
    "huge": lambda n: pd.Series(n + 2**62),
    "uint": lambda n: pd.Series(n, dtype="uint16"),
    "Int64": lambda n: pd.Series(n, dtype="Int64"),
    "float32": lambda n: pd.Series(n / 3, dtype="float32"),
    "Float64": lambda n: pd.Series(n / 3, dtype="Float64"),
    "sparse": lambda n: pd.Series(n / 2, dtype="Sparse[float64]"),
    "bool": lambda n: pd.Series(n > 1),
    "boolean": lambda n: pd.Series(n > 1, dtype="boolean"),
    "object": lambda n: pd.Series([f"v{k}" for k in n], dtype=object),
    "mixed": lambda n: pd.Series([k if k % 2 else f"v{k}" for k in n.tolist()], dtype=object),
    "string": lambda n: pd.Series([f"0{k}" for k in n], dtype="string"),
    "integers": lambda n: pd.Series(pd.Categorical(n * 10, [40, 30, 20, 10, 0], ordered=True)),
    "flags": lambda n: pd.Series(n > 1, dtype="category"),
    "bins": lambda n: pd.Series(pd.cut(n, [-1, 1, 5])),
    "interval": lambda n: pd.Series(pd.arrays.IntervalArray.from_arrays(n, n + 1)),
    "datetime": lambda n: pd.Series(START + pd.to_timedelta(n, "D")),
    "zoned": lambda n: pd.Series(START + pd.to_timedelta(n, "D")).dt.tz_localize("Asia/Tokyo"),
    "duration": lambda n: pd.Series(pd.to_timedelta(n, "h")),
    "period": lambda n: pd.Series([pd.Period("2020-01", "M") + k for k in n.tolist()]),
    "arrow int": arrow(pa.int32(), int),
    "arrow float": arrow(pa.float32(), float),
    "arrow bool": arrow(pa.bool_(), lambda k: k > 1),
    "arrow text": arrow(pa.string(), str),
    "arrow bytes": arrow(pa.binary(), lambda k: b"x" * k),
    "arrow labels": arrow(pa.dictionary(pa.int8(), pa.string()), str),
    "arrow decimal": arrow(pa.decimal128(5, 2), lambda k: decimal.Decimal(k) / 4),
    "arrow day": arrow(pa.date32(), lambda k: datetime.date(2020, 1, k + 1)),
    "arrow time": arrow(pa.time32("s"), datetime.time),
    "arrow moment": arrow(pa.timestamp("us", "UTC"), lambda k: datetime.datetime(2020, 1, k + 1)),
    "arrow duration": arrow(pa.duration("ms"), datetime.timedelta),
}
WHOLE = {"int8", "huge", "uint", "Int64", "arrow int", "arrow decimal"}
NEVER_MISSING = {"int8", "huge", "uint", "bool"}


@st.composite
def frames(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    columns = {"blend": pd.Series(random.random(ROWS))}
    for name in draw(st.permutations(list(COLUMNS))):
        column = COLUMNS[name](random.integers(0, 4, ROWS))
        gaps = (random.random(ROWS) < 0.15) & (name not in NEVER_MISSING)
        columns[name] = column.reindex(np.flatnonzero(~gaps)).reindex(range(ROWS))
    return pd.DataFrame(columns).set_axis(range(100, 100 + ROWS))


@settings(max_examples=3, derandomize=True, deadline=None, phases=[Phase.generate])
@given(frames())
def test_every_type_survives(frame):
    pd.testing.assert_frame_equal(WekaFilter("Reorder").fit_transform(frame), frame)
    fewer = WekaFilter("Remove -R 1").fit(frame, Y).transform(frame.iloc[3:])
    pd.testing.assert_frame_equal(fewer, frame.iloc[3:, 1:])

    sample, _ = WekaFilter("SpreadSubsample -M 1").fit_resample(frame, Y)
    places = pd.Index(frame["blend"]).get_indexer(sample["blend"])
    pd.testing.assert_frame_equal(sample, frame.iloc[places].reset_index(drop=True))

    grown, _ = WekaFilter("SMOTE").fit_resample(frame, Y)
    assert len(grown) == ROWS + 6
    exact = [name for name in frame if name not in WHOLE]
    pd.testing.assert_frame_equal(grown[exact].iloc[:ROWS], frame[exact].reset_index(drop=True))

    filled = WekaFilter("ReplaceMissingValues").fit_transform(frame)
    assert not filled.isna().any(axis=None)
    assert filled[exact].dtypes.equals(frame[exact].dtypes)


def test_names_that_are_numbers_survive():
    frame = pd.DataFrame(np.eye(3))
    assert WekaFilter("Remove -R 2").fit_transform(frame).columns.tolist() == [0, 2]


@pytest.mark.parametrize("step", [OneHotEncoder(handle_unknown="error"), "passthrough"])
def test_training_rows_look_like_test_rows(step):
    rare = np.arange(60) < 12
    frame = pd.DataFrame({"flag": rare, "kind": pd.Categorical(np.where(rare, 7, 3))})
    frame = frame if step != "passthrough" else pd.get_dummies(frame)
    pipeline = make_pipeline(WekaFilter("SMOTE"), step, LogisticRegression())
    assert pipeline.fit(frame, rare).score(frame, rare) == 1


@pytest.mark.parametrize(
    "y",
    [
        pd.Categorical([1, 2, None]),
        pd.Series([1, 2, None], dtype="Int64"),
        pd.Series([1, 2, None], dtype="Int64").astype("category"),
    ],
)
def test_a_class_of_integers_stays_nominal_with_a_gap(y):
    data = wk.from_numpy(np.eye(3), y)
    assert data.header.class_attribute.labels == ("1", "2")
    assert data.class_codes.tolist() == [0, 1, -1]


@pytest.mark.parametrize(
    ("pattern", "cells"),
    [
        ("yyyyMMdd", [20200102, 20201120]),
        ("ddMMyyyy", [2012020, 20112020]),
        ("dd/MM/yyyy", ["02/01/2020", "20/11/2020"]),
        ("yyyy-dd-MM", ["2020-02-01", "2020-20-11"]),
        ("yyyyMMdd", ["2020-01-02", "2020-11-20"]),
        ("dd/MM/yyyy", pd.to_datetime(["2020-01-02", "2020-11-20"])),
    ],
)
def test_new_rows_are_read_by_the_models_date_pattern(pattern, cells):
    header = wk.Header("orders", (wk.Attribute("day", "date", date_format=pattern),))
    days = wk.to_pandas(wk.from_pandas(pd.DataFrame({"day": cells}), like=header))["day"]
    assert days.dt.strftime("%F").tolist() == ["2020-01-02", "2020-11-20"]


def test_a_frame_is_matched_as_a_file_is():
    fitted = wk.parse("J48").fit(wk.dataset("weather.nominal"))
    rows = {"Outlook": "rainy", "temperature": "hot", "humidity": "high", "windy": [True, False]}
    data = wk.from_pandas(pd.DataFrame(rows).assign(play="no"), like=fitted.header)
    assert fitted.predict_labels(data) == ["no", "yes"]
    assert data.class_codes.tolist() == [1, 1]
