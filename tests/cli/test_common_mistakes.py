import pytest

import wekalike as wk


def test_a_csv_test_file_takes_the_labels_of_the_training_file(cli, refusal, tmp_path):
    (tmp_path / "train.csv").write_text("sky,play\n" + "sun,yes\nrain,no\n" * 3)
    (tmp_path / "test.csv").write_text("sky,play\nrain,no\nsun,yes\n")
    report = cli("NaiveBayes -t train.csv -T test.csv -o -v").out
    assert "Correctly Classified Instances 2 100 %" in " ".join(report.split())
    (tmp_path / "test.csv").write_text("sky,play\nfog,no\n")
    assert "extra label 'fog'" in refusal("NaiveBayes -t train.csv -T test.csv")


def test_arff_is_not_written_under_a_workbooks_name(refusal):
    assert "no saver writes .xlsx" in refusal("AllFilter -i iris -o iris.xlsx")


def test_fitting_to_an_array_names_the_converters():
    with pytest.raises(TypeError, match="from_numpy"):
        wk.parse("ZeroR").fit([[1, 2]])
