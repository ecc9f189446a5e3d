from datetime import datetime

import numpy as np
import openpyxl
import pytest
from wekalike_xlsx import ExcelLoader

import wekalike as wk
from wekalike.testing import check_scheme


def loaded(folder, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "book.xlsx")
    return ExcelLoader().load(folder / "book.xlsx")


def test_it_passes_the_battery():
    check_scheme(ExcelLoader)


def test_a_title_and_empty_rows_are_skipped(tmp_path):
    rows = [["Survey"], [], ["age", "seen", "sick"], [31, datetime(1970, 1, 2), "no"], []]
    data = loaded(tmp_path, *rows, ["#N/A", None, " yes "])
    assert [each.type for each in data.attributes] == ["numeric", "date", "nominal"]
    assert data.attributes[2].labels == ("no", "yes")
    np.testing.assert_array_equal(data.values, [[31, 86_400_000, 0], [np.nan, np.nan, 1]])


def test_text_among_numbers_is_pointed_out(tmp_path):
    with pytest.warns(wk.WekalikeWarning, match="the cell 'NA'"):
        loaded(tmp_path, ["age"], [1], [2], ["NA"])


def test_a_cover_sheet_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported today"])
    book.create_sheet("Data").append(["age"])
    book["Data"].append([31])
    book.save(tmp_path / "book.xlsx")
    with pytest.warns(wk.WekalikeWarning, match="'Data'"):
        assert ExcelLoader().load(tmp_path / "book.xlsx").values.tolist() == [[31]]


def test_bad_files_get_a_message(tmp_path):
    with pytest.raises(wk.FileError, match="row 1: a column has no name"):
        loaded(tmp_path, ["a", None, "c"], [1, 2, 3])
    (tmp_path / "book.xlsx").write_text("a,b")
    with pytest.raises(wk.FileError, match="Save it again"):
        ExcelLoader().load(tmp_path / "book.xlsx")


def test_numbers_stored_as_text_are_numbers_but_codes_are_not(tmp_path):
    rows = [["Survey", 2024], ["a", "b", "zip", "sick"], ["1.5", 2, "007", "yes"]]
    data = loaded(tmp_path, *rows, ["-2", "3", "010", "no"])
    assert data.attributes[3].labels == ("no", "yes")
    assert data.values.tolist() == [[1.5, 2, 0, 1], [-2, 3, 1, 0]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[5.1, "yes"], [4.9, "no"]], "read as the column names"),
        ([["a", "twice"], [1, "=A2*2"]], "If it has formulas"),
        ([["a"], ["1,5"], ["2,5"]], "the cell '1,5'"),
        ([["a"], ["13/01/2020"]], "typed as text"),
        ([["a"], ["Yes"], ["yes"]], "letter case"),
    ],
)
def test_a_likely_misreading_is_pointed_out(tmp_path, rows, message):
    with pytest.warns(wk.WekalikeWarning, match=message):
        loaded(tmp_path, *rows)
