import math

import numpy as np
import pytest

import wekalike as wk
from wekalike.attribute_selection import (
    AttributeSelectedClassifier,
    AttributeSelection,
    CfsSubsetEval,
    CorrelationAttributeEval,
    GainRatioAttributeEval,
    InfoGainAttributeEval,
    OneRAttributeEval,
    Ranker,
    ReliefFAttributeEval,
    SymmetricalUncertAttributeEval,
    WrapperSubsetEval,
    cross_validate_selection,
)

NAN = math.nan
YES_NO = wk.Attribute.nominal("class", ["yes", "no", "never"])


def entropy(*counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)


def test_a_ranking_is_plain_values():
    selection = InfoGainAttributeEval().fit(wk.dataset("weather.nominal"), Ranker(num_to_select=2))
    assert selection.names == ["outlook", "humidity"]
    assert selection.attributes == (0, 2)
    assert list(selection.ranking) == ["outlook", "humidity", "windy", "temperature"]
    assert selection.ranking["outlook"] == pytest.approx(entropy(9, 5) - 10 / 14 * entropy(2, 3))


def test_information_gain_counts_a_weight_as_that_many_rows():
    data = wk.dataset("weather.nominal")
    weighted = InfoGainAttributeEval().fit(data.with_weights([3] + [1] * 13)).ranking
    repeated = InfoGainAttributeEval().fit(data.take([0, 0, *range(14)])).ranking
    assert weighted == pytest.approx(repeated)


def test_correlation_of_numbers_is_numpys():
    data = wk.dataset("cpu")
    expected = dict(zip(data.header.names, np.corrcoef(data.values.T)[-1, :-1], strict=False))
    assert CorrelationAttributeEval().fit(data).ranking == pytest.approx(expected)


def test_a_selection_reduces_later_data_and_refuses_other_data():
    iris = wk.dataset("iris")
    selection = CfsSubsetEval().fit(iris)
    assert selection.apply(iris).header.names == ("petallength", "petalwidth", "class")
    with pytest.raises(wk.DataError, match="does not fit"):
        selection.apply(wk.dataset("glass"))


def test_folds_count_how_often_each_attribute_is_selected():
    counts = cross_validate_selection(CfsSubsetEval(), wk.dataset("iris"), folds=4).counts
    assert counts == {"sepallength": 0, "sepalwidth": 0, "petallength": 4, "petalwidth": 4}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "evaluator",
    [
        InfoGainAttributeEval(),
        GainRatioAttributeEval(),
        SymmetricalUncertAttributeEval(),
        CorrelationAttributeEval(output_detailed_info=True),
        ReliefFAttributeEval(weight_by_distance=True),
        OneRAttributeEval(eval_using_training_data=True),
        CfsSubsetEval(locally_predictive=False),
    ],
    ids=repr,
)
def test_constant_and_empty_columns_never_come_first(evaluator):
    labels = [wk.Attribute.nominal(name, "ab") for name in ("one label", "no label", "useful")]
    header = wk.Header("odd", (wk.Attribute("constant"), wk.Attribute("empty"), *labels, YES_NO), 5)
    data = wk.Instances(header, [[0.1, NAN, 1, NAN, i % 2, i % 2] for i in range(6)])
    assert evaluator.fit(data).names[0] == "useful"
    assert "Selected attributes" in str(evaluator.fit(data.take([0])))
    assert evaluator.fit(data.select([5])).names == []


def test_plugins_need_only_build_or_search():
    class Spread(wk.AttributeEvaluator):
        def build(self, data):
            return np.ptp(data.values, axis=0)

    class BestPair(wk.AttributeSearch):
        def search(self, scorer, header):
            pairs = [(i, j) for i in header.inputs for j in header.inputs if i < j]
            best = max(pairs, key=scorer.merit)
            return wk.SearchResult(best, scorer.merit(best))

    iris = wk.dataset("iris")
    assert Spread().fit(iris, "Ranker -N 2").names == ["petallength", "sepallength"]
    selection = CfsSubsetEval().fit(iris, BestPair())
    assert "\tBestPair\n" in str(selection)
    assert selection.merit == pytest.approx(0.887, abs=5e-4)  # Weka's for 3,4


def test_the_classifier_and_the_filter_survive_a_model_file(tmp_path):
    iris, path = wk.dataset("iris"), tmp_path / "m.model"
    fitted = AttributeSelectedClassifier(classifier="NaiveBayes").fit(iris)
    wk.save(fitted, path)
    assert str(wk.load(path)) == str(fitted)
    assert np.array_equal(wk.load(path).distribution(iris), fitted.distribution(iris))
    transform, reduced = AttributeSelection().fit(iris)
    wk.save(transform, path)
    assert wk.load(path, wk.Transform).apply(iris) == reduced


def test_the_wrapper_prints_back_as_in_weka_and_parses_again():
    scheme = WrapperSubsetEval(classifier="J48", evaluation_measure="AUC", ir_class_value="2")
    assert " ".join(scheme.to_args()) == (
        "-B weka.classifiers.trees.J48 -F 5 -T 0.01 -R 1 -E AUC -IRClass 2 -- -C 0.25 -M 2"
    )
    assert wk.parse(str(scheme)) == scheme


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("InfoGainAttributeEval", "Give the data with -i"),
        ("InfoGainAttributeEval -t iris", "Give the data with -i"),
        ("InfoGainAttributeEval -i cpu", "numeric class"),
        ("InfoGainAttributeEval -i iris -s BestFirst", "Use the search weka.attributeSelection.Ra"),
        ("CfsSubsetEval -i iris -s Ranker", "judges subsets"),
        ("CfsSubsetEval -i iris -s 'BestFirst -P 9'", "no attribute 9"),
        ("CfsSubsetEval -i iris -s 'BestFirst -D 3'", "must be one of"),
        ("CfsSubsetEval -i weather.nominal -x 20", "Cannot make 20 folds"),
        ("WrapperSubsetEval -i cpu -E auc", "does not suit the numeric class"),
        ("WrapperSubsetEval -i iris -E auc -IRClass rose", "no class label named 'rose'"),
        ("AttributeSelectedClassifier -t iris -E InfoGainAttributeEval", "Ranker"),
        ("AttributeSelectedClassifier -t iris -E J48", "an evaluator is needed"),
    ],
)
def test_refusals(refusal, line, message):
    assert message in refusal(line)
