"""A scheme around one classifier shows that classifier's graph, picture and tables."""

import pytest

import wekalike as wk

WEATHER = wk.dataset("weather.nominal")
WRAPPERS = [
    "AttributeSelectedClassifier -E InfoGainAttributeEval -S Ranker -W",
    "CalibratedClassifier -W",
    "CostSensitiveClassifier --costs 1:1 -W",
    "CVParameterSelection -W",
    "FilteredClassifier -W",
    "InputMappedClassifier -W",
    "MultiScheme -B",
    "PriorCorrectedClassifier -W",
    "ThresholdSelector -W",
]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_it_shows_its_members_tree_and_tables(wrapper):
    tree, alone = wk.parse(f"{wrapper} J48").fit(WEATHER), wk.parse("J48").fit(WEATHER)
    assert tree.diagram() == alone.diagram()
    assert tree.graph() == alone.graph()
    assert tree.tables_text() is None
    assert "outlook" in wk.parse(f"{wrapper} BayesNet").fit(WEATHER).tables_text()


@pytest.mark.parametrize(
    ("wrapper", "names"),
    [
        ("FilteredClassifier", []),
        ("CVParameterSelection", []),
        ("InputMappedClassifier", ["measureTreeSize", "measureNumLeaves", "measureNumRules"]),
    ],
)
def test_it_reports_the_measures_that_weka_puts_in_a_result_file(wrapper, names):
    assert list(wk.parse(f"{wrapper} -W J48").fit(WEATHER).model.measures()) == names
