import gzip
import math
import re

import arff
import numpy as np
import pytest

import wekalike as wk
from wekalike.data import SparseCells
from wekalike.errors import LimitError
from wekalike.io.datasets import bundled_path
from wekalike.io.summary import summary_text

HEAD = "@relation r\n@attribute x numeric\n@attribute k {a,'b c'}\n@data\n"


@pytest.fixture
def read(tmp_path):
    def run(text, name="d.arff"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return wk.read(tmp_path / name, None)

    return run


@pytest.mark.parametrize("name", ["labor", "credit-g", "segment-test"])
def test_liac_arff_reads_the_same(name):
    peer = arff.loads(bundled_path(name).read_text(), encode_nominal=True)
    data = wk.dataset(name)
    assert list(data.header.names) == [name for name, _ in peer["attributes"]]
    np.testing.assert_array_equal(data.values, np.array(peer["data"], dtype=float))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " % it's a note\n\n,\n"),
        lambda text: text.replace(",", " \t"),
        lambda text: text.replace(",", ",,"),
        lambda text: text.replace("'", '"').rstrip(),
        lambda text: text.replace("@data\n", "@DATA ").replace("numeric", "REAL[0,9]"),
        lambda text: text.replace("@data", "@inputs x\n@outputs k\n@data").replace("?", "<null>"),
        lambda text: "\ufeff" + text,
        lambda text: b"% 20 \xb0C\n" + text.encode(),
    ],
)
def test_ways_of_saving_read_alike(read, saved):
    data = read(saved(HEAD + "1.5,'b c'\n?,a\n"))
    assert data.attributes[1].labels == ("a", "b c")
    np.testing.assert_array_equal(data.values, [[1.5, 1], [math.nan, 0]])


def test_gzip_and_other_endings(read):
    plain = read(HEAD + "1,a\n")
    assert read(gzip.compress((HEAD + "1,a\n").encode()), "D.ARFF.GZ") == plain
    assert read(HEAD + "1,a\n", "d.arff.txt") == plain
    with pytest.raises(wk.FileError, match="cut short"):
        read(gzip.compress((HEAD + "1,a\n").encode())[:-9], "d.arff.gz")
    with pytest.raises(wk.FileError, match=r"no loader reads \.sav files"):
        read(b"$FL2", "d.sav")


def test_spellings_of_numbers(read):
    words = "+1 .5 3. 007 1E3 2.5f 3d 0x1p3 '4' -Infinity inf 0.1234567890123456789 NaN nan"
    values = [1, 0.5, 3, 7, 1000, 2.5, 3, 8, 4, -math.inf, math.inf, 0.1234567890123456789]
    data = read(HEAD + "".join(f"{word},a\n" for word in words.split()))
    np.testing.assert_array_equal(data.column(0), [*values, math.nan, math.nan])


def test_escapes_and_quoted_question_marks(read):
    rows = [r"'a\tb\101\d\''", "'?'", r"C:\new", "''", "東京", "?"]
    data = read("@relation two words\n@attribute s string {0.5}\n@data\n" + "\n".join(rows))
    assert data.header.relation == "two words"
    assert data.attributes[0].weight == 0.5
    assert data.attributes[0].labels == ("a\tbAd'", "?", r"C:\new", "", "東京")
    np.testing.assert_array_equal(data.column(0), [0, 1, 2, 3, 4, math.nan])


def test_sparse_and_weighted_rows_mix_with_full_ones(read):
    data = read(HEAD + "{1 'b c'},{2}\n{}\n3,a {0}\n{0 ?}\n")
    np.testing.assert_array_equal(data.values, [[0, 1], [0, 0], [3, 0], [math.nan, 0]])
    assert data.weights.tolist() == [2, 1, 0, 1]
    assert data.sparse.tolist() == [True, True, False, True]


def test_only_stored_cells_of_a_wide_sparse_file_count(read, monkeypatch, tmp_path):
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "1000")
    head = "@relation r\n" + "".join(f"@attribute w{j} numeric\n" for j in range(500))
    data = read(head + "@data\n" + "".join(f"{{{i} {i + 1}}}\n" for i in range(400)))
    assert isinstance(data.cells, SparseCells)
    assert data.column(7).tolist() == [0] * 7 + [8] + [0] * 392
    figures = summary_text(data).splitlines()[5 + 7].replace("/", " ").split()
    assert figures == ["8", "w7", "Num", "0%", "100%", "0%", "0", "0%", "1", "0%", "2"]
    with pytest.raises(LimitError, match="in full"):
        wk.write(data, tmp_path / "d.csv")


def test_bags_nest(read):
    head = "@relation r\n@attribute o relational\n@attribute i relational\n@attribute s string\n"
    data = read(head + "@end i\n@end o\n@data\n\"'p\\\\nq'\\n''\"\n?\n")
    (outer,) = data.attributes[0].bags
    assert [len(bag) for bag in outer.attributes[0].bags] == [2, 0]
    assert outer.attributes[0].bags[0].attributes[0].labels == ("p", "q")


def test_a_fault_far_into_a_file_names_its_own_line(read):
    with pytest.raises(wk.FileError, match="line 300005: 'z' is not a label"):
        read(HEAD + "1,a\n" * 300_000 + "1,z\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("x,k\n1,a\n", "line 1: an ARFF file starts with @relation"),
        ("@relation r\n@attribute x numeric\n", "line 2: the file ends before its @data"),
        ("@relation r\n@attribute leaf width real\n", "line 2: .* unknown type 'width'"),
        ("@relation r\n@attribute k {a,\nb}\n", "line 2: the labels of 'k' .* on one line"),
        ("@relation r\n@attribute k {a,a}\n", "line 2: .* label 'a' twice"),
        ("@relation r\n@attribute d date yyyy-qq\n", "line 2: .* unknown letter q"),
        (HEAD.replace(" k ", " x "), "line 3: two attributes are named 'x'"),
        (HEAD + "1,a,b\n", r"line 5: the row has 3 value\(s\), but there are 2"),
        (HEAD + "\n,a\n", r"line 6: .* Write \? for a missing value"),
        (HEAD + "1;a\n", "line 5: .* not a semicolon"),
        (HEAD + "1,5\ta\n", "line 5: .* decimal comma"),
        (HEAD + "1_0,a\n", "line 5: 'x' is numeric, but '1_0' is not"),
        (HEAD + "1,D'Arcy\n", "line 5: a quote is never closed"),
        (HEAD + "{1 a,0 1}\n", "line 5: .* rising order"),
        (HEAD + "{2 1}\n", "line 5: the sparse index '2'"),
        (HEAD + "1,a,{NaN}\n", "line 5: a row's weight"),
        (HEAD.encode() + b"1,\xe9\n", "line 5: the text is not UTF-8"),
        (HEAD.encode("utf-16"), "line 1: .* UTF-16"),
    ],
)
def test_refusals_name_the_line_and_the_cause(read, text, message):
    with pytest.raises(wk.FileError, match=r"d\.arff, " + message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message", "last_row"),
    [
        (HEAD + "1,a\n2,'B C'\n", "line 6: read 'B C' as the label 'b c'", [2, 1]),
        ("@relation r\n@attribute s string\n@data\n{0 a}\n{}\n", "omits the string 's'", [0]),
        ("@relation r\n@attribute d date yyyy\n@data\n1970-05\n", "ignored '-05'", [0]),
    ],
)
def test_doubtful_values_are_read_with_a_warning(read, text, message, last_row):
    with pytest.warns(wk.WekalikeWarning, match=re.escape(message)):
        assert read(text).values[-1].tolist() == last_row


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (HEAD + "1,\u2018b c\u2019\n", "line 5.*curly quotes"),
        (HEAD.replace("x numeric", "x\xa0numeric"), "line 2.*no-break space"),
        ("{\\rtf1\\ansi\n" + HEAD, "rich text"),
    ],
)
def test_what_a_word_processor_leaves_is_named(read, text, hint):
    with pytest.raises(wk.WekalikeError, match=hint):
        read(text)


def test_a_value_that_a_percent_sign_cuts_short_gets_a_warning(read):
    text = "@relation r\n@attribute s string\n@data\n'5% off' % fine\n% 5% fine\n50% off\n"
    with pytest.warns(wk.WekalikeWarning, match="line 6: a % starts a comment"):
        assert read(text).attributes[0].labels == ("5% off", "50")


def test_arff_in_a_file_named_csv_is_not_taken_for_one_column(read):
    with pytest.warns(wk.WekalikeWarning, match="holds ARFF"):
        assert read(f"% note\n\n{HEAD}1,a\n", "d.csv") == read(f"{HEAD}1,a\n")


def test_a_short_year_under_a_long_pattern_gets_a_warning(read):
    with pytest.warns(wk.WekalikeWarning, match="line 5: '1/2/24' is read as a date before"):
        read("@relation r\n@attribute d date M/d/yyyy\n@data\n1/2/0024\n1/2/24\n")
