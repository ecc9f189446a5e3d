"""Sparse storage gives the results of the same cells in full, and is never unpacked."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.data import SparseCells
from wekalike.neighbours import UnscaledMetric

SCHEMES = [
    "IBk",
    "IBk -K 4 -X -I",
    'IBk -K 3 -I -A "LinearNNSearch -S -A \\"ManhattanDistance -D\\""',
    'IBk -K 3 -I -A "LinearNNSearch -A ChebyshevDistance"',
    'IBk -K 3 -I -A "LinearNNSearch -A \\"MinkowskiDistance -P 3 -R 2-70\\""',
    "IB1",
    "LWL -K 20 -W NaiveBayes",
    "NaiveBayes",
    "NaiveBayes -K",
    "NaiveBayesUpdateable",
    "SGD -F 1 -E 5",
    'SMO -M -K "RBFKernel -G 0.5"',
    "VotedPerceptron -E 2",
]


def thin(rows, seed, spread=1):
    """Mostly zeros, with holes, negative numbers, labels, and a column that is never 0 at first."""
    random = np.random.default_rng(seed)
    values = (
        random.choice([-3, 1, 2, 3], (rows, 80)) * (random.random((rows, 80)) < 0.07) * spread * 0.7
    )
    values[:, 0] = random.integers(2 - spread, 4, rows)
    values[:, 1:4] = random.integers(0, [2, 3, 3], (rows, 3)) * (random.random((rows, 3)) < 0.3)
    values[:, 2:9][random.random((rows, 7)) < 0.05] = np.nan
    values[:, -1] = random.integers(0, 2, rows)
    attributes = [wk.Attribute(f"a{j}") for j in range(80)]
    for j, labels in {1: "ab", 2: "abc", 3: "abc", 79: "ny"}.items():
        attributes[j] = wk.Attribute.nominal(f"a{j}", labels)
    return wk.Instances(wk.Header("thin", tuple(attributes), 79), values + 0.0)


def packed(data):
    return data.with_values(data.sparse_cells())


@pytest.mark.parametrize("scheme", SCHEMES)
def test_sparse_storage_changes_no_digit(scheme):
    train, test = thin(150, 1), thin(30, 2, spread=2)
    dense, sparse = wk.parse(scheme).fit(train), wk.parse(scheme).fit(packed(train))
    assert sparse.describe() == dense.describe()
    for model, rows in ((sparse, packed(test)), (sparse, test), (dense, packed(test))):
        np.testing.assert_array_equal(model.distribution(rows), dense.distribution(test))


@pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
@pytest.mark.parametrize(
    "scheme",
    [
        "FarthestFirst -N 4",
        "Canopy -t2 1.7 -periodic-pruning 40",
        "Canopy -N 3",
        "SimpleKMeans -N 3 -C -t2 1.7 -init 2",
        "DBSCAN -E 1.3 -M 3",
        "XMeans -I 2",
        "MakeDensityBasedClusterer -- -N 3",
    ],
)
def test_clusterers_keep_rows_sparse(scheme, monkeypatch):
    columns = range(4 if scheme.startswith("XMeans") else 0, 79)
    train, test = thin(120, 6).select(columns), thin(60, 7, spread=2).select(columns)
    dense = wk.parse(scheme).fit(train)
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "4000")
    sparse = wk.parse(scheme).fit(packed(train))
    assert sparse.describe() == dense.describe()
    assert len(set(sparse.assign(packed(train)))) > 1
    for rows in (train, test):
        found = sparse.distribution(packed(rows))
        np.testing.assert_allclose(found, dense.distribution(rows), rtol=1e-9)


def test_canopy_widens_its_ranges_over_blocks_of_sparse_rows(monkeypatch):
    data, scheme = thin(120, 6).select(range(9, 79)), wk.parse("Canopy -t2 2")
    expected = scheme.fit_incrementally(data).describe()
    monkeypatch.setattr(wk.Instances.blocks, "__defaults__", (1000,))
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "4000")
    assert scheme.fit_incrementally(packed(data)).describe() == expected
    assert "Cluster 1" in expected


@pytest.mark.parametrize("target", [0, 5, 20, 30])
def test_simple_regression_finds_the_same_line(target):
    # Each column comes twice, so that the best one has a tie.
    data = thin(150, 8).select([0, *range(4, 79)]).with_class(target).labelled()
    data = wk.parse("Copy -R 32-76").fit(data)[1]
    data = data.with_weights(np.random.default_rng(8).random(len(data)))
    scheme = wk.parse("SimpleLinearRegression")
    assert vars(scheme.fit(packed(data)).model) == vars(scheme.fit(data).model)


@pytest.mark.parametrize("scheme", ["Logistic", "KStar", "SimpleCart"])
def test_a_refusal_to_unpack_names_filters_that_help(scheme, monkeypatch):
    data = packed(thin(100, 9).select(range(9, 80)))
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "4000")
    with pytest.raises(wk.LimitError, match=r"RandomProjection -N .* InfoGainAttributeEval"):
        wk.parse(scheme).fit(data).predict(data)
    for cure in (
        "RandomProjection -N 5",
        'supervised.attribute.AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 5"',
    ):
        narrow = wk.parse(cure).fit(data)[1]
        assert len(wk.parse(scheme).fit(narrow).predict(narrow)) == 100


def test_naive_bayes_adds_fractional_weights_of_sparse_rows_in_order():
    train = thin(60, 3).with_weights(np.random.default_rng(3).random(60))
    scheme = wk.parse("NaiveBayes -O")
    assert scheme.fit(packed(train)).describe() == scheme.fit(train).describe()


def test_tables_of_distances_serve_sparse_rows():
    data = thin(100, 4).select([1, *range(10, 79)])
    metric = UnscaledMetric(np.arange(70), (np.array([[0, 0.3], [0.3, 0]]), *[None] * 69))
    cells, own = metric.rows(packed(data)), np.arange(100)
    assert isinstance(cells, SparseCells)
    np.testing.assert_array_equal(
        metric.nearest(cells, cells, 5, own), metric.nearest(data.values, data.values, 5, own)
    )


@pytest.mark.parametrize(
    "scheme", ["IBk", "IB1", "NaiveBayes", "SGD -E 2", "SMO", "VotedPerceptron"]
)
def test_sparse_rows_are_not_unpacked(scheme, monkeypatch):
    train = thin(100, 5).select([1, *range(10, 80)])
    train = packed(train.with_values(abs(train.values)))
    unpack = SparseCells.dense
    widths = []
    monkeypatch.setattr(SparseCells, "dense", lambda c: widths.append(min(c.shape)) or unpack(c))
    assert len(wk.parse(scheme).fit(train).predict(train)) == 100
    assert max(widths, default=0) <= 1


def test_naive_bayes_says_why_an_overflow_leaves_rows_unclassified():
    # A column that is always 0 has a density of about 100 there, and 100 ** 200 is past any float.
    header = wk.Header(
        "r", (*(wk.Attribute(f"a{j}") for j in range(200)), wk.Attribute.nominal("c", "ny")), 200
    )
    values = np.zeros((2, 201))
    values[1, -1] = 1
    data = packed(wk.Instances(header, values))
    with pytest.warns(UserWarning, match="NaiveBayesMultinomial"):
        assert np.isnan(wk.parse("NaiveBayes").fit(data).predict(data)).all()
