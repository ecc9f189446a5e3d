import importlib.util
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekalike as wk
from wekalike.classifiers import trees
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import CapabilityError, DataError, ModelFileError, WekalikeWarning

# Expected texts are Weka's, with its node names (Java's object hashes) counted from 0.
RANDOM_TREE_GRAPH = """digraph RandomTree {
edge [style=bold]
N0 [label="1: MMAX"]
N0->N1 [label=" < 48000"]
N1 [label="2 : 88.93 (205/10818.29)" shape=box]
N0->N2 [label=" >= 48000"]
N2 [label="3 : 961.25 (4/44237.69)" shape=box]

}
"""
REP_TREE_GRAPH = """digraph Tree {
edge [style=bold]
N0 [label="1: MMAX"]
N0->N1 [label=" < 48000"]
N1 [label="2 : 88.93 (137/11641.7) [68/9187.97]"shape=box]
N0->N2 [label=" >= 48000"]
N2 [label="3 : 961.25 (2/13110.25) [2/84681.25]"shape=box]

}
"""


def fit(spec, data):
    return wk.parse(spec, wk.Classifier).fit(wk.dataset(data) if isinstance(data, str) else data)


def line(values, labels, weight=1.0):
    """Rows with one number and a class."""
    header = Header("line", (Attribute("x"), Attribute.nominal("class", "ab")), 1)
    return Instances(header, np.column_stack([values, labels]), np.full(len(labels), weight))


@pytest.mark.parametrize(
    ("spec", "graph"),
    [("RandomTree -depth 1", RANDOM_TREE_GRAPH), ("REPTree -L 1", REP_TREE_GRAPH)],
)
def test_graph_is_wekas(spec, graph):
    assert fit(spec, "cpu").graph() == graph


@pytest.mark.parametrize("spec", ["J48", "RandomTree", "REPTree -P"])
def test_names_stay_text_in_a_graph(spec):
    header = Header("odd", (Attribute('x"];N9 ["'), Attribute.nominal("c", ['"', "\\"])), 1)
    graph = fit(spec, Instances(header, [[i, i > 3] for i in range(8)])).graph()
    bare = re.sub(r'"(\\.|[^"\\])*"', "", graph)
    assert re.findall(r"N\d", bare) == ["N0", "N0", "N1", "N1", "N0", "N2", "N2"]


def test_diagram_is_the_textbook_tree():
    diagram = fit("J48", "weather.numeric").diagram()
    assert [(node.label, node.class_index) for node in diagram.nodes] == [
        *[("outlook", None), ("humidity", None), ("yes (2.0)", 0), ("no (3.0)", 1)],
        *[("yes (4.0)", 0), ("windy", None), ("no (2.0)", 1), ("yes (3.0)", 0)],
    ]
    assert diagram.edges == (
        *[(0, 1, "= sunny"), (1, 2, "<= 75"), (1, 3, "> 75"), (0, 4, "= overcast")],
        *[(0, 5, "= rainy"), (5, 6, "= TRUE"), (5, 7, "= FALSE")],
    )


def test_a_stump_draws_its_missing_branch():
    edges = fit("DecisionStump", "weather.numeric").diagram().edges
    assert [edge.label for edge in edges] == ["= overcast", "!= overcast", "is missing"]


@pytest.mark.parametrize(
    ("spec", "measures"),
    [
        ("J48", {"measureTreeSize": 8, "measureNumLeaves": 5, "measureNumRules": 5}),
        ("REPTree -P", {"measureTreeSize": 8}),
        ("PART", {"measureNumRules": 4}),
        ("RandomTree", {}),
    ],
)
def test_measures(spec, measures):
    assert fit(spec, "weather.numeric").model.measures() == measures


def test_id3_prints_an_empty_branch_and_leaves_its_rows_unclassified():
    header = Header("t", (Attribute.nominal("x", "pqr"), Attribute.nominal("class", "ab")), 1)
    fitted = fit("Id3", Instances(header, [[0, 0], [1, 1]]))
    assert fitted.describe() == "Id3\n\n\nx = p: a\nx = q: b\nx = r: null"
    assert fitted.predict_labels(Instances(header, [[1, 0], [2, 0]])) == ["b", None]
    with pytest.raises(CapabilityError, match="missing values of 'x'"):
        fitted.distribution(Instances(header, [[np.nan, 0]]))


def test_j48_lowers_a_cut_to_the_value_of_a_row_without_a_class():
    data = line([1, 2, 3, 5, 9, 10, 11], [0, 0, 0, np.nan, 1, 1, 1])
    assert "x <= 5: a (3.0)" in fit("J48", data).describe()
    assert "x <= 3: a (3.0)" in fit("PART", data).describe()


@pytest.mark.parametrize("spec", ["J48 -J -M 1", "RandomTree", "REPTree -P -M 1"])
def test_a_tree_may_be_thousands_of_levels_deep(spec, tmp_path):
    # With classes that alternate, each test can only part one row from the rest.
    size = 2100
    data = line(np.arange(size), np.arange(size) % 2, weight=30.0)
    wk.save(fit(spec, data), tmp_path / "deep.model")
    fitted = wk.load(tmp_path / "deep.model")
    assert "|   " * 2000 in fitted.describe()
    assert fitted.graph().count("->") == len(fitted.diagram().edges) > 4000
    assert (fitted.predict(data) == data.class_values).mean() > 0.98
    assert fitted.distribution(line([np.nan], [0]))[0] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("spec", ["J48 -M 1 -J", "RandomTree", "REPTree -P -M 1", "DecisionStump"])
@pytest.mark.parametrize("pair", [(1.0, np.nextafter(1, 2)), (1e308, 1.7e308), (-np.inf, np.inf)])
def test_a_cut_without_a_midpoint_still_parts_the_rows(spec, pair):
    data = line(np.repeat(pair, 3), [0, 0, 0, 1, 1, 1])
    # J48 never cuts between values closer than 1e-5.
    expected = [0] * 6 if spec.startswith("J48") and pair[0] == 1 else data.class_values
    assert fit(spec, data).predict(data).tolist() == list(expected)


@pytest.mark.parametrize(
    "damage",
    [
        {"branches": [3, 0, 0]},
        {"branches": [0, 2, 0]},
        {"branches": [1, 1, 0]},
        {"attribute": [-1, 0, 0]},
        {"share": [1.0]},
    ],
)
def test_arrays_that_are_no_tree_are_refused(damage):
    tree = fit("RandomTree -depth 1", "cpu").model.tree
    with pytest.raises(ValueError, match="a tree's"):
        replace(tree, **damage)


def test_a_tree_with_an_absent_attribute_is_refused():
    tree = replace(fit("RandomTree -depth 1", "cpu").model.tree, attribute=[99, 0, 0])
    with pytest.raises(ModelFileError, match="does not fit"):
        tree.distribution(wk.dataset("cpu"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("J48 -U -S", "-S has no effect with -U"),
        ("J48 -U -R", "Leave out -U or -R"),
        ("J48 -R -C 0.1", "-C has no effect with -R"),
        ("PART -N 5", "without -R"),
        ("J48 -C 1", "between 0 and 1"),
        ("RandomTree -N 1", "-N must be 0, or at least 2"),
        ("Bagging -represent-copies-using-weights -W OneR", "cannot handle row weights"),
        ("Bagging -P 1", "empty bag"),
    ],
)
def test_refusals(refusal, options, message):
    assert message in refusal(options, "-t", "weather.numeric")


def test_a_cell_that_is_no_label_is_refused():
    with pytest.raises(DataError, match="'class' has a cell that is not the index of a label"):
        fit("J48", line([1, 2, 3], [0, 1, 2]))


def test_a_high_confidence_warns():
    with pytest.warns(WekalikeWarning, match="above 0.5"):
        fit("J48 -C 0.6", "weather.numeric")


SPECS = ["J48", "PART -B", "RandomTree -N 3", "RandomForest -I 2", "REPTree", "DecisionStump"]


@pytest.mark.parametrize("name", ["labor", "iris", "cpu"])
def test_the_kernels_give_the_same_uncompiled(name, monkeypatch):
    data = wk.dataset(name)
    data = data.take(np.arange(0, len(data), len(data) // 28))
    specs = SPECS[2:] if name == "cpu" else SPECS

    def results():
        models = [fit(spec, data) for spec in specs]
        return [(model.describe(), model.distribution(data).tolist()) for model in models]

    compiled = results()
    users = [module for key, module in sys.modules.items() if key.startswith("wekalike.classif")]
    users.append(sys.modules["wekalike.data.ranks"])
    monkeypatch.setitem(sys.modules, "cython", None)
    in_data = ("wekalike.data._entropy", "wekalike.data._ranks")
    in_trees = ("_router", "_nodes", "_grower", "_harvest", "_quinlan", "_criterion", "_splitter")
    in_trees += ("_gain_grower",)
    for kernel in (*in_data, *(f"{trees.__name__}.{each}" for each in in_trees)):
        path = Path(wk.__file__).parents[1].joinpath(*kernel.split(".")).with_suffix(".py")
        spec = importlib.util.spec_from_file_location(kernel, path)
        plain = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(plain)
        monkeypatch.setitem(sys.modules, spec.name, plain)
        own = {key for key, each in vars(plain).items() if getattr(each, "__module__", 0) == kernel}
        for user in users:
            for key in own & {*vars(user)}:
                monkeypatch.setattr(user, key, getattr(plain, key))
    assert results() == compiled


@pytest.mark.parametrize("seed", range(20))
def test_a_weighted_stump_takes_the_cut_that_trying_all_finds(seed):
    rng = np.random.default_rng(seed)
    inputs, weights = rng.random((150, 3)), rng.lognormal(0, 2, 150)
    labels = (inputs[:, seed % 3] + rng.normal(0, 0.6, 150) > 0.9) + (rng.random(150) < 0.1) * 1

    def entropy(side):
        totals = np.bincount(labels[side], weights[side])
        return -sum(each * np.log(each / totals.sum()) for each in totals if each)

    lefts = [column <= value for column in inputs.T for value in np.sort(column)[:-1]]
    best = min(lefts, key=lambda left: entropy(left) + entropy(~left))
    data = wk.from_numpy(inputs, np.array(list("abc"))[labels]).with_weights(weights)
    shares = wk.parse("DecisionStump").fit(data).distribution(data)
    assert ((shares == shares[0]).all(axis=1) == (best == best[0])).all()
