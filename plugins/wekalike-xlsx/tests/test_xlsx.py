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


def test_bad_files_get_a_message(tmp_path):
    with pytest.raises(wk.FileError, match="row 1: a column has no name"):
        loaded(tmp_path, ["a", None, "c"], [1, 2, 3])
    (tmp_path / "book.xlsx").write_text("a,b")
    with pytest.raises(wk.FileError, match="Save it again"):
        ExcelLoader().load(tmp_path / "book.xlsx")
