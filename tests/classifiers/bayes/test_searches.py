"""What the recorded comparisons with Weka cannot show about the searches, and AODE."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.classifiers.bayes import (
    AODE,
    K2,
    BayesNet,
    SearchAlgorithm,
    SimpleEstimator,
    Structure,
)
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.classifiers.bayes.search.scorers import HeldOutScorer

SEARCHES = [
    *(
        f"{scope}.{search}"
        for scope in ("local", "global")
        for search in (
            "K2 -N -mbc",
            "TAN",
            "HillClimber -R",
            "RepeatedHillClimber -U 2",
            "TabuSearch",
            "SimulatedAnnealing -U 20",
            "GeneticSearch -M -C -L 2 -A 4 -U 2",
        )
    ),
    "LAGDHillClimber -L 3",
    "ICSSearchAlgorithm",
    "fixed.NaiveBayes",
]


@pytest.mark.parametrize("search", SEARCHES)
def test_every_search_takes_no_rows_one_row_and_one_or_two_nodes(search):
    net, data = BayesNet(search_algorithm=search), wk.dataset("weather.numeric")
    assert net.fit(data.take([])).distribution(data)[0] == pytest.approx([0.5, 0.5])
    alone = data.select([4])
    assert net.fit(alone).distribution(alone)[0] == pytest.approx([9.5 / 15, 5.5 / 15])
    for part in (data.take([0]), data.select([0, 4])):
        assert net.fit(part).distribution(part).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("cv_type", ["LOO-CV", "k-Fold-CV", "Cumulative-CV"])
def test_the_global_score_equals_refitting(cv_type):
    data = wk.dataset("contact-lenses").with_weights(np.arange(24) % 3 + 0.5)
    parents = [[4], [0, 4], [], [4, 1], [2]]

    class Given(SearchAlgorithm):
        def search(self, data, estimator):
            return Structure(parents)

    rows, net = np.arange(24), BayesNet(search_algorithm=Given(), estimator=SimpleEstimator())
    block = np.searchsorted(np.arange(1, 11) * 24 // 10, rows, "right")
    seen = {
        "LOO-CV": rows != rows[:, None],
        "k-Fold-CV": block != block[:, None],
        "Cumulative-CV": rows < rows[:, None],
    }[cv_type]
    hits = [net.fit(data.take(seen[i])).distribution(data)[i, data.class_codes[i]] for i in rows]
    score = HeldOutScorer(data, cv_type, 0.5, use_prob=True).total(Graph(parents))
    assert score == pytest.approx(np.average(hits, weights=data.weights))


def test_k2_in_random_order_is_seeded():
    data = wk.dataset("vote")

    def structure(**options):
        search = K2(max_nr_of_parents=2, random_order=True, **options)
        return BayesNet(search_algorithm=search).fit(data).model.structure

    assert structure() == structure() != structure(order_seed=2)
    assert not Graph(structure().parents).is_cyclic()
    assert any(p > node for node, each in enumerate(structure().parents) for p in each[1:])


def test_mutation_finishes_on_many_attributes_and_says_that_it_differs():
    net = BayesNet(search_algorithm="local.GeneticSearch -M -U 3")
    with pytest.warns(wk.WekalikeWarning, match="redraws"):
        model = net.fit(wk.dataset("vote")).model
    assert not Graph(model.structure.parents).is_cyclic()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-Q local.GeneticSearch", "Add -M, -C or both"),
        ("-Q local.GeneticSearch -- -M -A 5", "-A must be at least -L"),
        ("-Q local.K2 -- -S LOO-CV", "must be one of BAYES"),
        ("-Q local.K2 -- --order-seed 3", "Add -R"),
        ("-Q local.K2 -- -S bdeu", "Write -S BDeu"),
        ("-Q K2", "ambiguous"),
        ("-Q FromFile", "-B FILE.xml"),
        ("-Q local.TAN -- -E BMAEstimator", "allows a node one parent"),
        ("-Q global.K2 -- -P 1 -E BMAEstimator", "Use SimpleEstimator"),
    ],
)
def test_wrong_options_are_refused(refusal, options, words):
    assert words in refusal(f"BayesNet -t iris {options}")


def test_aode_by_hand():
    data = wk.dataset("weather.nominal").select([2, 3, 4])
    # The first row is high and FALSE. Yes: 3 high, 6 FALSE, 2 both. No: 4 high, 2 FALSE, 2 both.
    yes = 4 / 18 * 3 / 5 + 7 / 18 * 3 / 8
    no = 5 / 18 * 3 / 6 + 3 / 18 * 3 / 4
    assert AODE().fit(data).distribution(data)[0, 0] == pytest.approx(yes / (yes + no))


def test_aode_learns_the_same_row_by_row():
    data = wk.dataset("vote")
    model = AODE().update(AODE().fit(data.take(range(100))).model, data.take(range(100, 435)))
    assert np.array_equal(model.distribution(data), AODE().fit(data).distribution(data))


def test_aode_refuses_a_negative_class_before_counting():
    header = wk.Header("r", tuple(wk.Attribute.nominal(name, ["a", "b"]) for name in "xc"), 1)
    fitted = wk.parse("AODE").fit(wk.Instances(header, [[0, 0], [1, 1]]))
    with pytest.raises(wk.DataError, match="no label number -1"):
        fitted.updated(wk.Instances(header, [[0, -1]]))


def test_aode_does_not_underflow():
    labels = [wk.Attribute.nominal(f"a{j}", "abcdefghij") for j in range(60)]
    header = wk.Header("wide", [*labels, wk.Attribute.nominal("class", "xy")], 60)
    train = wk.Instances(header, [[0] * 60 + [0], [0] * 60 + [1]], [1e7, 1e7])
    test = wk.Instances(header, [[0] + [1] * 59 + [0]])
    assert AODE().fit(train).distribution(test)[0] == pytest.approx([0.5, 0.5])
