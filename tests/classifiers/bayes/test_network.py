"""BayesNet from Python: its tables, its scores, its limits and its plugin contracts."""

import math

import numpy as np
import pytest
from scipy.special import gammaln

import wekalike as wk
from wekalike.classifiers.bayes import (
    K2,
    TAN,
    BayesNet,
    BayesNetEstimator,
    LocalScore,
    SearchAlgorithm,
    Structure,
    count_table,
)
from wekalike.errors import LimitError
from wekalike.filters.attribute.supervised_discretize import SupervisedDiscretize

WEATHER = wk.dataset("weather.nominal")


def nominal(sizes, rows, seed=0):
    random = np.random.default_rng(seed)
    attributes = [wk.Attribute.nominal(f"a{j}", map(str, range(n))) for j, n in enumerate(sizes)]
    values = np.column_stack([random.integers(size, size=rows) for size in sizes])
    return wk.Instances(wk.Header("random", attributes, len(sizes) - 1), values)


def score_by_the_book(data, kind, node, parents):
    sizes = [len(attribute.labels) for attribute in data.attributes]
    r, q = sizes[node], math.prod(sizes[parent] for parent in parents)
    row = np.unique(data.values[:, [*parents]], axis=0, return_inverse=True)[1].ravel()
    counts = np.zeros((row.max() + 1, r))
    np.add.at(counts, (row, data.column(node).astype(int)), 1)
    totals = counts.sum(axis=1, keepdims=True)
    if kind in ("BAYES", "BDeu"):
        a = 0.5 if kind == "BAYES" else 1 / (r * q)
        rows = gammaln(r * a) - gammaln(r * a + totals)
        return (gammaln(a + counts) - gammaln(a)).sum() + rows.sum()
    cost = {"ENTROPY": 0, "AIC": 1, "MDL": math.log(len(data)) / 2}[kind]
    return (counts * np.log(np.maximum(counts, 1) / totals)).sum() - cost * q * (r - 1)


@pytest.mark.parametrize("kind", ["BAYES", "BDeu", "MDL", "ENTROPY", "AIC"])
def test_local_scores_follow_their_formulas_for_small_and_vast_tables(kind):
    data = nominal([3, 1, 5, 3000, 2000, 2], rows=400)
    for parents, extras in [((5,), [1, 2, 3]), ((3,), [2, 4]), ((3, 4), [2, 5])]:
        score = LocalScore(data, kind)
        expected = [score_by_the_book(data, kind, 0, (*parents, extra)) for extra in extras]
        assert score.with_each(0, parents, extras) == pytest.approx(expected)
        assert score(0, parents) == pytest.approx(score_by_the_book(data, kind, 0, parents))


def test_count_table_adds_weights_with_the_first_parent_slowest():
    # Humidity by play and windy, counted by hand.
    table = count_table(WEATHER.with_weights(np.full(14, 0.5)), 2, [4, 3])
    assert (2 * table).tolist() == [[1, 2], [2, 4], [2, 1], [2, 0]]


@pytest.mark.parametrize("nodes", [(5, [0]), (0, [-1]), (0, [7])])
def test_counts_and_scores_refuse_a_node_that_does_not_exist(nodes):
    for call in (LocalScore(WEATHER), lambda *family: count_table(WEATHER, *family)):
        with pytest.raises(wk.DataError, match="no node"):
            call(*nodes)
    with pytest.raises(wk.DataError, match="no node"):
        LocalScore(WEATHER).with_each(nodes[0], [], nodes[1])


def test_counts_refuse_data_that_is_not_nominal_and_complete():
    with pytest.raises(wk.DataError, match="'temperature'"):
        count_table(wk.dataset("weather.numeric"), 0)
    with pytest.raises(wk.DataError, match="'node-caps'"):
        count_table(wk.dataset("breast-cancer"), 0)


def test_a_fitted_network_gives_plain_values():
    model = BayesNet(search_algorithm=TAN()).fit(WEATHER).model
    # Weka's TAN on this data.
    assert [arc for arc in model.arcs() if arc[0] != "play"] == [
        ("temperature", "outlook"),
        ("temperature", "humidity"),
        ("outlook", "windy"),
    ]
    assert model.parents("windy") == ["play", "outlook"]
    assert model.table("play") == {(): {"yes": 9.5 / 15, "no": 5.5 / 15}}
    assert model.table("windy")["no", "rainy"] == {"TRUE": 2.5 / 3, "FALSE": 0.5 / 3}


def test_the_diagram_marks_the_class_and_its_blanket():
    fitted = wk.parse("BayesNet -Q local.HillClimber -- -P 2 -N", wk.Classifier).fit(WEATHER)
    # Weka: outlook has the parents play and windy, humidity has play, temperature has humidity.
    assert fitted.model.markov_blanket() == ["outlook", "humidity", "windy"]
    diagram = fitted.diagram()
    assert [n.role for n in diagram.nodes] == ["blanket", "plain", "blanket", "blanket", "class"]
    assert {edge[:2] for edge in diagram.edges} == {(4, 0), (3, 0), (2, 1), (4, 2)}


def test_measures_have_wekas_names_and_values():
    zeros = dict.fromkeys(["ExtraArcs", "MissingArcs", "ReversedArcs", "Divergence"], 0)
    scores = {"Bayes": -69.073171, "BDeu": -83.468805, "MDL": -82.715685, "AIC": -78.561812}
    expected = zeros | {f"{k}Score": v for k, v in scores.items()} | {"EntropyScore": -65.561812}
    measures = BayesNet().fit(WEATHER).model.measures()
    assert list(measures) == [f"measure{name}" for name in expected]
    assert list(measures.values()) == pytest.approx(list(expected.values()))


def test_a_network_survives_a_model_file(tmp_path):
    data = wk.dataset("labor").with_weights(np.arange(57) % 4 + 0.3)
    (tmp_path / "net.xml").write_text(BayesNet().fit(data).graph(), encoding="utf-8")
    fitted = BayesNet(bif_file=tmp_path / "net.xml", search_algorithm=TAN()).fit(data)
    wk.save(fitted, tmp_path / "net.model")
    (tmp_path / "net.xml").unlink()
    loaded = wk.load(tmp_path / "net.model")
    assert str(loaded) == str(fitted)
    assert np.array_equal(loaded.distribution(data), fitted.distribution(data))


def test_tables_are_printed_for_reading(cli):
    out = cli("BayesNet -t weather.nominal --tables").out
    assert "P(play)\n     yes      no\n  0.6333  0.3667\n" in out
    assert "P(windy | play)\n  play  |   TRUE   FALSE\n  yes   | 0.3500  0.6500\n" in out


def test_an_absurd_table_is_refused_by_the_name_of_its_node():
    data = nominal([400, 400, 400, 400, 2], rows=50)

    class Everything(SearchAlgorithm):
        def search(self, data, estimator):
            return Structure([[], [], [], [0, 1, 2, 4], []])

    with pytest.raises(LimitError, match=r"'a3' with 4 parent.*51,200,001,202 cells.*-P"):
        BayesNet(search_algorithm=Everything()).fit(data)


def test_a_search_stops_as_soon_as_a_table_is_too_large(refusal, monkeypatch):
    monkeypatch.setenv("WEKALIKE_MAX_TABLE_CELLS", "2000")
    assert "The node '" in refusal("BayesNet -t credit-g -Q local.K2 -- -S ENTROPY")


def test_a_huge_candidate_that_is_not_chosen_does_no_harm():
    data = nominal([9000, 9000, 2], rows=100)
    model = BayesNet(search_algorithm=K2(score_type="MDL")).fit(data).model
    assert model.arcs() == [("a2", "a0"), ("a2", "a1")]


def test_a_plugin_search_and_estimator_need_only_the_public_names():
    class Chain(SearchAlgorithm):
        def search(self, data, estimator):
            return Structure([[4], [0], [], [], []])

    class Unsmoothed(BayesNetEstimator):
        def estimate(self, data, structure):
            return [count_table(data, *family) for family in enumerate(structure.parents)]

    fitted = BayesNet(search_algorithm=Chain(), estimator=Unsmoothed()).fit(WEATHER)
    # Only the outlook bears on the class: 2 of the 5 sunny days are "yes".
    assert fitted.distribution(WEATHER)[0] == pytest.approx([0.4, 0.6])


def test_a_faulty_plugin_gets_a_message():
    class Short(SearchAlgorithm):
        def search(self, data, estimator):
            return Structure([[], []])

    class Flat(BayesNetEstimator):
        def estimate(self, data, structure):
            return [np.ones((1, 2))] * 5

    with pytest.raises(wk.WekalikeError, match="all 5 attributes"):
        BayesNet(search_algorithm=Short()).fit(WEATHER)
    with pytest.raises(wk.DataError, match="'outlook' must hold 2 x 3"):
        BayesNet(estimator=Flat()).fit(WEATHER)
    for parents in ([[0]], [[1, 1], []], [[2], []]):
        with pytest.raises(wk.DataError, match="cannot have the parents"):
            Structure(parents)


def test_networks_on_the_same_rows_share_one_discretisation(monkeypatch):
    columns, cuts = [], SupervisedDiscretize.cuts
    monkeypatch.setattr(
        SupervisedDiscretize, "cuts", lambda self, data, j: columns.append(j) or cuts(self, data, j)
    )
    vote = 'Vote -B BayesNet -B "BayesNet -Q local.TAN" -B "BayesNet -Q local.K2 -- -P 3"'
    wk.parse(vote, wk.Classifier).fit(wk.dataset("iris").take(range(150)))
    assert columns == [0, 1, 2, 3]


def test_values_too_close_for_six_decimals_still_get_bins():
    iris = wk.dataset("iris")
    tiny = iris.with_columns({j: iris.column(j) * 2.0**-40 for j in range(4)})
    expected = BayesNet().fit(iris).distribution(iris)
    assert np.array_equal(BayesNet().fit(tiny).distribution(tiny), expected)
