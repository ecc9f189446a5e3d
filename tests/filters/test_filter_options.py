"""Names in ranges, and one clear message for each kind of bad input."""

import pytest

import wekalike as wk


def rows(result):
    return result.out.partition("@data")[2]


@pytest.mark.parametrize(
    ("by_name", "by_number"),
    [
        ("Remove -R outlook,humidity-play", "Remove -R 1,3-5"),
        ("Reorder -R play-outlook", "Reorder -R 5-1"),
        ("MakeIndicator -C outlook -V rainy,sunny", "MakeIndicator -C 1 -V 1,3"),
        ("RemoveWithValues -C play -L no", "RemoveWithValues -C 5 -L 2"),
        ("MergeTwoValues -C outlook -F rainy -S sunny", "MergeTwoValues -C 1 -F 1 -S 3"),
        ("AddID -C windy", "AddID -C 4"),
    ],
)
def test_names_stand_for_numbers(cli, by_name, by_number):
    named, numbered = (cli(f"{each} -i weather.numeric.arff") for each in (by_name, by_number))
    assert rows(named) == rows(numbered) != ""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Remove -R 9", "no attribute 9"),
        ("Remove -R outlok", "Did you mean outlook"),
        ("Reorder -R 1,5,5 -c last", "cannot repeat the class"),
        ("Add -N play", "already an attribute named 'play'"),
        ("Add -L a,b", "Add -T NOM"),
        ("Add -T NOM -L a,,b", "different labels"),
        ("Add -T DAT -F qqq", "-F"),
        ("MakeIndicator -C 2", "'temperature' is numeric"),
        ("MakeIndicator -C 1 -V 4", "no label 4"),
        ("MergeTwoValues -C 1 -F 3", "both name the label 'rainy'"),
        ("RenameNominalValues -R 1 -N sunny", "old:new"),
        ("RenameAttribute -find (", "regular expression"),
        ("RenameAttribute -find a -replace $2", "no group 2"),
        ("RemoveRange -R 10-20", "no row 20"),
        ("RemovePercentage -P 120", "at most 100"),
        ("RemoveFolds -N 3 -F 4", "no fold 4"),
        ("RemoveFolds -N 15", "15 folds from 14 rows"),
        ("StratifiedRemoveFolds", "-c last"),
        ("InterquartileRange -O 2 -E 1", "-E must be above -O"),
        ("ReplaceMissingWithUserConstant -R many", "must be a number"),
        ("AddClassification -c last -serialized none.model", "none.model"),
    ],
)
def test_refusals(refusal, line, words):
    assert words in refusal(f"{line} -i weather.numeric.arff")


def test_infinite_values_are_not_scaled(refusal, tmp_path):
    (tmp_path / "a.arff").write_text("@relation r\n@attribute x numeric\n@data\n1e308\n-1e308\n")
    assert "cannot use 'x'" in refusal("Normalize -i a.arff")


def test_a_saved_model_must_fit_the_data(cli, refusal):
    cli("ZeroR -t iris.arff -no-cv -d m.model")
    line = "AddClassification -classification -serialized m.model"
    assert "does not fit the model" in refusal(f"{line} -i glass.arff -c last")
    assert "predicts 'class'" in refusal(f"{line} -i iris.arff -c 1")


def test_negative_zero_gets_its_own_label_as_in_weka(cli, tmp_path):
    (tmp_path / "a.arff").write_text("@relation r\n@attribute x numeric\n@data\n0\n-0\n-2\n-1\n")
    result = cli("NumericToNominal -i a.arff")
    assert "{-2,-1,-0,0}" in result.out
    assert rows(result).split() == ["0", "-0", "-2", "-1"]


def test_dates_with_no_pattern_become_labels_of_their_own():
    data = wk.Instances(wk.Header("r", (wk.Attribute("d", "date"),)), [[0], [1000]])
    output = wk.parse("NumericToNominal").fit(data)[1]
    assert output.attributes[0].labels == ("1970-01-01T00:00:00", "1970-01-01T00:00:01")


def test_discretize_tries_no_more_bins_than_the_rows_can_fill(cli):
    line = "weka.filters.unsupervised.attribute.Discretize -O -Y -i iris -B"
    many, few = (cli(f"{line} {bins}").out.splitlines()[2] for bins in (1_000_000, 75))
    assert many == few


def test_discretize_refuses_too_many_columns(refusal):
    line = "weka.filters.unsupervised.attribute.Discretize -D -B 1000000 -i iris"
    assert "a column for each cut" in refusal(line)
