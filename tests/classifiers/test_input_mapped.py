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


@pytest.mark.parametrize("outer", ["Vote -B", "Stacking -M J48 -X 2 -B"])
def test_a_loaded_model_is_mapped_inside_another_scheme_too(outer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = wk.read("iris").with_class(-1)
    tree, turned = wk.parse("J48").fit(data), data.select([3, 2, 1, 0, 4])
    wk.save(tree, "tree.model")
    scheme = wk.parse(f'{outer} "InputMappedClassifier -L tree.model"')
    wk.save(scheme.fit(turned), "outer.model")
    assert wk.load("outer.model").predict(turned).tolist() == tree.predict(data).tolist()
    relabelled = wk.parse("SwapValues -C last -F 1 -S 2").fit(turned.with_class(None))[1]
    with pytest.raises(wk.DataError, match="its own labels, in their order"):
        scheme.fit(relabelled.with_class(-1)).predict(relabelled)
