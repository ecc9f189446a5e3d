import contextlib
import csv
import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_tables import AWKWARD, meaning, tables

import wekalike as wk
from wekalike.io.arff_reader import read_arff
from wekalike.io.arff_writer import arff_text
from wekalike.io.csv_reader import CSVLoader
from wekalike.io.csv_writer import CSVSaver
from wekalike.io.source import Source
from wekalike.javacompat import fixed

pytestmark = pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
seeded = settings(max_examples=80, derandomize=True, deadline=None, database=None)
SAMPLES = Path(__file__).parents[1] / "weka" / "files"


def source(text):
    return Source("text", io.StringIO(text, newline=None))


@seeded
@given(tables())
def test_arff_at_full_precision_reads_back_exactly(data):
    again = read_arff(source("".join(arff_text(data, None))))
    assert again.header.relation == data.header.relation
    assert meaning(again) == meaning(data)
    packed = data.with_values(data.sparse_cells())
    assert meaning(read_arff(source("".join(arff_text(packed, None))))) == meaning(data)


def test_plain_data_at_full_precision_goes_through_liac_arff(tmp_path):
    data = wk.dataset("labor").take(np.arange(6000) % 57)
    data = data.with_columns({1: data.column(1) / 3})
    wk.write(data, tmp_path / "d.arff.gz", full_precision=True)
    assert wk.read(tmp_path / "d.arff.gz") == data
    assert next(arff_text(data, None)).startswith("@RELATION")


@seeded
@given(st.lists(st.floats() | st.floats(-1e4, 1e4).map(lambda x: round(x, 7))), st.integers(0, 16))
def test_the_compiled_writer_rounds_like_the_reference(numbers, decimals):
    numbers = [n for n in numbers if n == n] + [0.0078125, 0.1234565, 5e-7, 2.5, -1e-9]
    data = wk.Instances(wk.Header("r", (wk.Attribute("x"),)), np.array(numbers)[:, None])
    lines = "".join(arff_text(data, decimals)).split("@data")[1].split()
    assert lines == [fixed(number, decimals) for number in numbers]


@seeded
@given(st.integers(-(10**18), 10**18), st.sampled_from(["", "", "e-7", "E+300"]))
def test_numbers_are_read_like_python_reads_them(number, exponent):
    digits = str(number)
    words = [f"{digits[:point]}.{digits[point:]}{exponent}" for point in range(1, len(digits) + 1)]
    data = read_arff(source("@relation r\n@attribute x real\n@data\n" + "\n".join(words)))
    assert data.column(0).tolist() == [float(word) for word in words]


@seeded
@given(
    st.lists(
        st.tuples(st.text(AWKWARD.replace("\0", "").replace("\r", ""), max_size=4), st.floats()),
        min_size=1,
        max_size=4,
    ),
    st.booleans(),
)
def test_csv_reads_back_exactly(rows, double_quotes):
    labels = [f"{text}x{i}" for i, (text, _) in enumerate(rows)]
    header = wk.Header("text", (wk.Attribute.nominal("a, 'b'", labels), wk.Attribute("x")))
    data = wk.Instances(header, [[i, number] for i, (_, number) in enumerate(rows)])
    text = "".join(CSVSaver(full_precision=True, double_quotes=double_quotes).text(data))
    assert CSVLoader(numeric_attributes="x").read(source(text)) == data
    if double_quotes:
        assert [row[0] for row in csv.reader(io.StringIO(text))][1:] == labels


@st.composite
def damaged(draw, name):
    text = (SAMPLES / name).read_text()
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 0, 1, 5, 1000]))
        text = text[:start] + draw(st.text(AWKWARD + "-.e9\udce9", max_size=2)) + text[end:]
    return text


@settings(seeded, max_examples=200)
@given(damaged("visits.arff") | damaged("stamps.arff"), damaged("orders.csv"))
def test_damaged_text_gives_data_or_our_own_error(arff, table):
    for read, text in ((read_arff, arff), (CSVLoader().read, table)):
        with contextlib.suppress(wk.FileError):
            data = read(source(text))
            assert len(read_arff(source("".join(arff_text(data))))) == len(data)
