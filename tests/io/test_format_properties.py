"""Whatever a format can hold comes back from it, and a damaged file gets a message."""

import contextlib
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from random_tables import TYPES, meaning, tables

import wekalike as wk
from wekalike.core.atomic import write_files

pytestmark = pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)
MARKUP = st.text("ab1 ,:.|?%{}<&'\"\\n\t\n\r\xa0é東@-", max_size=4)
ONE_LINE = st.text("ab1 ,:.|?%{'\"\\\té", min_size=1, max_size=4) | st.just("ignore")
SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=4)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("formats")


def through(saver, data, path):
    write_files(wk.parse(saver, wk.Saver).files(data, path))
    return wk.read(path)


def numbers(matrix):
    names = tuple(wk.Attribute(f"a{j}") for j in range(matrix.shape[1]))
    return wk.Instances(wk.Header("numbers", names), matrix)


def in_full(data):
    """The rows with weight 1 and none sparse, in bags too."""
    attributes = tuple(replace(a, bags=tuple(map(in_full, a.bags))) for a in data.attributes)
    return wk.Instances(replace(data.header, attributes=attributes), data.values)


@seeded
@given(tables(texts=MARKUP))
def test_xrff_holds_everything_and_the_class(folder, data):
    back = through("XRFFSaver --full-precision", data.with_class(0), folder / "d.xrff.gz")
    assert meaning(back) == meaning(data)
    assert (back.header.relation, back.header.class_index) == (data.header.relation, 0)


@seeded
@given(tables(types=TYPES[:-1], texts=MARKUP.filter(lambda text: text != "'?'")))
def test_wekas_json_holds_all_but_bags(folder, data):
    back = through("weka.core.converters.JSONSaver --full-precision", data, folder / "d.json")
    assert meaning(back) == meaning(data)
    assert back.header.relation == data.header.relation


@seeded
@given(tables())
def test_our_json_holds_every_type_and_the_weights(folder, data):
    data = in_full(data).with_weights(data.weights)
    back = through("JSONSaver --full-precision", data, folder / "d.json.gz")
    assert meaning(back) == meaning(data)


@seeded
@given(arrays(float, SHAPES, elements=st.floats(allow_nan=False)))
def test_libsvm_holds_every_digit(folder, matrix):
    back = through("LibSVMSaver", numbers(matrix), folder / "d.libsvm").values
    width = back.shape[1] - 1
    assert np.array_equal(back, matrix[:, [*range(width), -1]])
    assert not matrix[:, width:-1].any()


@seeded
@given(arrays(float, SHAPES, elements=st.floats(-1e9, 1e9)), st.data())
def test_svmlight_holds_18_decimals_and_two_classes(folder, matrix, more):
    codes = more.draw(arrays(float, len(matrix), elements=st.sampled_from([0, 1])))
    last = matrix.shape[1] - 1
    data = numbers(matrix).with_columns({last: codes}, {last: wk.Attribute.nominal("c", "yn")})
    back = through("SVMLightSaver", data, folder / "d.svmlight")
    width = len(back.attributes) - 1
    assert np.allclose(back.values[:, :-1], matrix[:, :width], rtol=0, atol=1e-18)
    assert back.header.class_attribute.labels == ("+1", "-1")
    assert np.array_equal(back.class_values, codes)


@seeded
@given(arrays(float, SHAPES, elements=st.floats()), st.sampled_from(["", "-tabs"]))
def test_matlab_holds_every_digit_with_double(folder, matrix, tabs):
    back = through(f"MatlabSaver -double {tabs}", numbers(matrix), folder / "d.m")
    assert np.array_equal(back.values, matrix, equal_nan=True)


@seeded
@given(tables(types=TYPES[:2], texts=ONE_LINE))
def test_c45_holds_names_labels_and_numbers(folder, data):
    assume(data.attributes[-1].is_nominal)
    attributes = [replace(attribute, weight=1) for attribute in data.attributes]
    # One class that is named like an attribute would be C5.0's way to name the class.
    assume(len(attributes[-1].labels) > 1)
    attributes[-1] = replace(attributes[-1], name="Class")
    data = wk.Instances(wk.Header("d", tuple(attributes), len(attributes) - 1), data.values)
    assert through("C45Saver", data, folder / "d.names") == data


SAVERS = {
    "d.xrff": "XRFFSaver",
    "d.json": "weka.core.converters.JSONSaver",
    "own.json": "JSONSaver",
    "d.libsvm": "LibSVMSaver",
    "d.m": "MatlabSaver",
    "d.names": "C45Saver",
}


@pytest.mark.parametrize("name", SAVERS)
@seeded
@given(st.floats(0, 1), st.integers(0, 6), st.text('<>/"{}[],:.1a \n\\', max_size=2))
def test_a_damaged_file_is_read_or_refused_by_name(folder, name, place, lost, added):
    data = wk.dataset("weather.numeric").take([0, 2])
    path = folder / name
    through(SAVERS[name], data.select([1, 2]) if name == "d.m" else data, path)
    text = path.read_text()
    at = math.floor((1 - place**2) * len(text))
    path.write_text(text[:at] + added + text[at + lost :])
    message = f"{path.stem}. line 1"
    with contextlib.suppress(wk.LimitError):
        try:
            wk.read(path)
        except wk.FileError as error:
            message = str(error)
    assert f"{path.stem}." in message
    assert " line " in message
