import numpy as np
import pytest

import wekalike as wk
from wekalike.evaluation.protocols import evaluate


def scrambled(data):
    """The same rows with the attributes, and the labels of each, in another order."""
    reorder = 'MultiFilter -F "Reorder -R last-first" -F SortLabels -F AddID'
    return wk.parse(reorder).fit(data.with_class(None))[1]


def test_order_of_attributes_and_labels_does_not_matter(tmp_path):
    data = wk.dataset("labor")
    expected = evaluate(wk.parse("NaiveBayes").fit(data), data)
    wk.save(wk.parse("InputMappedClassifier -W NaiveBayes").fit(data), tmp_path / "m.model")
    mapped = evaluate(wk.load(tmp_path / "m.model"), scrambled(data))
    assert np.array_equal(mapped.distribution, expected.distribution)
    assert np.array_equal(mapped.actual, expected.actual)


@pytest.mark.parametrize("options", ["-L m.model -t new.arff", "-l m.model"])
def test_a_saved_model_meets_another_header(cli, tmp_path, options):
    cli("J48 -t weather.nominal.arff -no-cv -d m.model")
    wk.write(scrambled(wk.dataset("weather.nominal")), tmp_path / "new.arff")
    report = cli(f"InputMappedClassifier {options} -T new.arff").out
    assert " 9 0 | a = yes\n 0 5 | b = no" in report


def test_what_is_lost_is_warned_of(cli, tmp_path):
    (tmp_path / "new.csv").write_text("outlook,play\nSunny,no\nrainy,yes\n")
    warnings = cli("InputMappedClassifier -t weather.nominal.arff -T new.csv").err
    assert "'temperature', 'humidity', 'windy'" in warnings
    assert "'Sunny'" in warnings
