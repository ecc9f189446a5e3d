import csv
import io
from pathlib import Path

import pytest

TRAIN = """@relation r
@attribute size numeric
@attribute code {01,02}
@attribute tint {red,blue}
@attribute class {'=no',yes}
@data
?,01,red,'=no'
?,02,blue,yes
?,02,blue,yes
"""
# Laplace counts, for 01 and red: 2/5 (2/3)^2 against 3/5 (1/4)^2.
NO_GIVEN_BOTH = (2 / 5 * 4 / 9) / (2 / 5 * 4 / 9 + 3 / 5 / 16)
NO_GIVEN_CODE = (2 / 5 * 2 / 3) / (2 / 5 * 2 / 3 + 3 / 5 / 4)


@pytest.fixture(autouse=True)
def model(cli):
    Path("train.arff").write_text(TRAIN)
    assert cli("NaiveBayes -t train.arff -no-cv -d m.model").status == 0


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_columns_and_labels_match_by_name(cli):
    Path("new.csv").write_text("id;Tint;code;size\n007;RED;1;\n=cmd;green;1;2,5\n")
    result = cli("predict m.model new.csv --output out.csv")
    first, second = table(Path("out.csv").read_text())
    added = ["predicted", "probability_=no", "probability_yes"]
    assert list(first) == ["id", "Tint", "code", "size", *added]
    assert [first["id"], first["size"], first["predicted"]] == ["007", "", "'=no"]
    assert [second["id"], second["size"]] == ["'=cmd", "2.5"]
    assert float(first["probability_=no"]) == pytest.approx(NO_GIVEN_BOTH)
    assert "has not seen 'green' in 'tint'" in result.err


def test_an_unseen_label_is_missing_and_numbers_can_be_labels(cli):
    head = "@relation n\n@attribute tint {pink,red}\n@attribute code real\n@attribute size string\n"
    Path("new.arff").write_text(head + "@data\npink,1,?\nred,1,?\n")
    shares = [float(row["probability_=no"]) for row in table(cli("predict m.model new.arff").out)]
    assert shares == pytest.approx([NO_GIVEN_CODE, NO_GIVEN_BOTH])


def test_a_numeric_class_has_no_probabilities(cli):
    Path("y.csv").write_text("x,y\na,1\nb,2\n")
    cli("ZeroR -t y.csv -no-cv -d y.model")
    assert cli("predict y.model y.csv").out == "x,y,predicted\na,1,1.5\nb,2,1.5\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size,code,tints\n1,01,red\n", "lacks the column(s) 'tint', which the model needs"),
        ("size,code,tint\n1,01,red\nNA,01,red\n", "line 3: column 'size' needs a number"),
    ],
)
def test_refusals(refusal, text, message):
    Path("new.csv").write_text(text)
    assert message in refusal("predict m.model new.csv")


def test_a_test_set_that_does_not_fit_says_how_and_what_to_do(refusal):
    Path("test.arff").write_text(TRAIN.replace("{red,blue}", "{blue,red}"))
    message = refusal("NaiveBayes -t train.arff -T test.arff")
    assert "attribute 3 ('tint') has its labels in another order" in message
    assert "InputMappedClassifier -W NaiveBayes" in message


def test_the_output_has_the_format_that_its_name_says(cli):
    for name in ("out.arff", "out.tsv"):
        cli("predict m.model train.arff --output", name)
    assert "predicted" in cli("weka.core.Instances out.arff").out
    assert Path("out.tsv").read_text().startswith("size\tcode\t")


def test_the_output_does_not_replace_the_model(cli, refusal):
    assert "would replace m.model" in refusal("predict m.model train.arff -o ./m.model")
    assert cli("predict m.model train.arff").status == 0
