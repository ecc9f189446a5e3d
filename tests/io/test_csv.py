import math
import re

import numpy as np
import pytest

import wekalike as wk
from wekalike.io.csv_reader import CSVLoader
from wekalike.io.safe_text import spreadsheet_text

CLEAN = "town,rain,days\nUlm,12.5,4\nHof,-3.25,\nUlm,1000,1\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        (tmp_path / "d.CSV").write_bytes(text if isinstance(text, bytes) else text.encode())
        return CSVLoader(**options).load(tmp_path / "d.CSV")

    return run


@pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        EUROPEAN,
        EUROPEAN.replace(";", "\t"),
        EUROPEAN.replace("1000", "1.000,0"),
        EUROPEAN.replace("1000", "1\xa0000"),
        "Rain, by town\n" + EUROPEAN.replace("1000", "1000,0"),
        "sep=;\n" + EUROPEAN,
        CLEAN.replace(",", "|"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace(",", " ,\xa0"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", ",\n", 1),
        CLEAN.replace("\n", '\n\n,,\n"","",""\n'),
        CLEAN.replace(",\n", ",?\n"),
        re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
        re.sub(r"[^,\n]+", r"'\g<0>'", CLEAN),
        "Rain\n" + CLEAN,
        "Rain\nBy town\nIn mm\n\nDraft\nSecond\n" + CLEAN,
        '"Rain, by town",,\nExported,today,\n,,\n' + CLEAN,
    ],
)
def test_ways_of_saving_read_alike(read, text):
    data = read(text)
    town = wk.Attribute.nominal("town", ["Ulm", "Hof"])
    assert data.header == wk.Header("d", (town, wk.Attribute("rain"), wk.Attribute("days")))
    np.testing.assert_array_equal(data.values, [[0, 12.5, 4], [1, -3.25, math.nan], [0, 1000, 1]])


def test_quotes_and_apostrophes(read):
    data = read('a,b\n"say ""hi"",\r\nthen go",O\'Hara\n"D:\\new",\'tis\n\'x\\ty\',5" nail\n')
    assert data.attributes[0].labels == ('say "hi",\nthen go', "D:\\new", "x\ty")
    assert data.attributes[1].labels == ("O'Hara", "'tis", '5" nail')


def test_unnamed_and_single_columns(read):
    assert read(",a,\n0,1,\n1,2,\n").header.names == ("att1", "a")
    assert read("note\nwet, cold\ndry\nmild\n").attributes[0].labels == ("wet, cold", "dry", "mild")


def test_a_stated_decimal_mark_settles_thousands(read):
    text = "a;b\nx;1,200\ny;950\n"
    assert read(text, decimal_mark="point").column(1).tolist() == [1200, 950]
    assert read(text, decimal_mark="comma").column(1).tolist() == [1.2, 950]
    assert read("a;b\n0,5;1,200\n").column(1).tolist() == [1.2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n,,\n", "line 1: the file is empty"),
        ("a,b,c\n1,2,3\n\n1,2\n", r"line 4: the row has 2 cell\(s\), but the header has 3"),
        ('a,b\n"x\ny",1\n1,2,3\n', r"line 4: the row has 3 cell\(s\)"),
        ('a,b\n1,"x\n2,y\n', "line 2: a quote is never closed"),
        ("a,a\n1,2\n", "line 1: Two attributes are named 'a'"),
        ("a;b, c\nx;1,5\n", "line 1: the separator is unclear"),
        ("a;b\nx;950\ny;1,200\n", "line 3: '1,200' in column 'b' could be 1200 or 1.2"),
        ("a;b\n0,5;1.200\n", "line 2: '1.200' in column 'b' could be 1.2 or 1200"),
        ("a;b\nx;1.5\ny;2,5\n", "line 3: column 'b' mixes decimal commas"),
        ("Title\n1,2\n3,4\n", "line 2: a header of column names should follow"),
        (b"a,b\n1,caf\xe9\n", "line 2: the text is not UTF-8"),
    ],
)
def test_refusals_name_the_line_and_the_cause(read, text, message):
    with pytest.raises(wk.FileError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message", "kind"),
    [
        ("a,b\nx,1\ny,NA\nz,2\n", r"line 3: column 'b' is string.* -M 'NA'", "string"),
        ("a,b\nx,NA\ny,1\nz,2\n", r"line 2: column 'b' is nominal.* -M 'NA'", "nominal"),
        ('a,b\nx,"$1,200"\ny,$5\n', "save them plain", "nominal"),
        ("a,b\n1,Oslo\n2,OSLO\n", "line 3: the labels 'Oslo' and 'OSLO'", "nominal"),
        ("a,b\nx,1\nTotal,1\n", "line 3: the row 'Total' is read as data", "numeric"),
        ("1.5,2\n3,4\n", "line 1: the column names are numbers", "numeric"),
        ("Rain\n\na,b\n1,2\n", "skipped the title 'Rain'; the header is line 3", "numeric"),
        ("a,b\n,\n1,2\n", r"dropped 1 row\(s\)", "numeric"),
    ],
)
def test_doubtful_files_are_read_with_a_warning(read, text, message, kind):
    with pytest.warns(wk.WekalikeWarning, match=message):
        assert read(text).attributes[1].type == kind


def test_text_in_a_report_is_never_a_formula():
    formulas, harmless = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1"], ["-1", "+", "a=b", ""]
    assert [spreadsheet_text(text) for text in formulas] == ["'" + text for text in formulas]
    assert [spreadsheet_text(text) for text in harmless] == harmless
