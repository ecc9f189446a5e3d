"""Every scheme on an ID column, huge values and degenerate data: it works, or names the column."""

import re
import tracemalloc

import numpy as np
import pytest
from builtin_examples import NAMES, STORED, example

import wekalike as wk
from wekalike.attribute_selection import correlation, tables
from wekalike.attribute_selection.base import Evaluator
from wekalike.core import Filter, registry
from wekalike.core.learner import Learner
from wekalike.data import SparseCells
from wekalike.data.arrays import pair_counts
from wekalike.testing.samples import ordinary
from wekalike.testing.trials import sample_for

pytestmark = pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")

# These need a file or an option that suits the first column, or another library's estimator.
PARTICULAR = ("SerializedClassifier", "AddExpression", "ScikitLearnClassifier")
LEARNERS = [
    name
    for name in NAMES
    if not name.endswith(PARTICULAR) and issubclass(registry.find(name, wk.Scheme), Learner)
    if hasattr(registry.find(name, wk.Scheme), "fit")
]


def ids(name, count):
    return wk.Attribute.nominal(name, [f"{name}{number}" for number in range(count)])


def with_first(data, columns):
    header = data.header
    attributes, target = (*columns, *header.attributes), header.class_index + len(columns)
    values = np.column_stack([*columns.values(), data.values])
    return wk.Instances(wk.Header("r", attributes, target), values)


def with_cells(data, column, values):
    return data.with_columns({column: np.append(values, data.column(column)[len(values) :])})


def with_ids(data, count):
    """Each of so many rows has a label of its own."""
    rows = data.take(np.arange(count) % len(data))
    return with_first(rows, {ids("id", count): np.arange(count)})


def used(learner, data, test):
    """The numbers that come of learning from the data, or the message of a refusal."""
    try:
        if isinstance(learner, Filter):
            learner.fit(data)[0].apply(test)
            return []
        if isinstance(learner, Evaluator):
            return list(learner.fit(data).ranking.values())
        fitted = learner.fit(data)
        return fitted.distribution(test) if hasattr(fitted, "distribution") else []
    except wk.WekalikeError as error:
        return str(error)


def peak_megabytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.fixture(autouse=True)
def _beside_the_sample_files(monkeypatch):
    monkeypatch.chdir(STORED.parent)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", LEARNERS)
def test_huge_values_give_numbers_or_name_their_column(name):
    data = sample_for(learner := example(name))
    # One column holds the largest values and the infinite ones, so that each scheme learns once.
    for column in (0, data.header.class_index):
        if data.attributes[column].is_numeric:
            bad = with_cells(data, column, [1.5e308, -1.5e308, np.inf, -np.inf])
            result = used(learner, bad, data)
            if isinstance(result, str):
                assert f"'{data.header.names[column]}'" in result
            else:
                assert np.isfinite(result).all()


@pytest.mark.parametrize(
    ("line", "labels", "rows"),
    [
        *((name, 5000, 30) for name in ("LinearRegression", "LeastMedSq", "M5P", "AODE")),
        *((name, 5000, 30) for name in ("MultilayerPerceptron", "M5Rules")),
        *((name, 3000, 3000) for name in ("SimpleLogistic", "LMT", "SMO -N 1")),
        ("unsupervised.attribute.PrincipalComponents", 3000, 3000),
        ("Logistic", 5000, 300),
    ],
)
def test_a_scheme_that_pairs_labels_names_the_column_and_a_cure(line, labels, rows):
    data = sample_for(learner := wk.parse(line))
    data = data.take(np.arange(rows) % len(data))
    bad = with_first(data, {ids("id", labels): np.arange(rows) // 2})
    message, megabytes = peak_megabytes(lambda: used(learner, bad, bad))
    assert f"'id' has {labels:,} labels" in message
    assert megabytes < 30
    assert wk.parse(re.search("with the filter: (.*)", message)[1]).fit(bad)[1].values.shape == (
        data.values.shape
    )


@pytest.mark.parametrize(
    "line", ["SMO", "Logistic", "MultilayerPerceptron", "MetaCost --costs inverse-prior"]
)
def test_a_scheme_that_pairs_classes_names_the_class(line):
    data = sample_for(learner := wk.parse(line))
    bad = data.with_columns({}, {data.header.class_index: ids("id", 5000)})
    assert "The class 'id' has 5,000 labels" in used(learner, bad, bad)


def test_an_id_is_refused_as_the_class():
    data = with_ids(wk.dataset("iris"), 3000).with_class(0)
    assert "choose another class with -c" in used(wk.parse("NaiveBayes"), data, data)


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("CfsSubsetEval", -1),
        ("CfsSubsetEval", -2),
        ("CorrelationAttributeEval", -1),
        ("CorrelationAttributeEval", -2),
        ("InfoGainAttributeEval", -1),
        ("unsupervised.attribute.NominalToBinary", -1),
        ("RandomProjection", -1),
    ],
)
def test_memory_follows_the_rows_beside_two_id_columns(line, target):
    data = with_ids(wk.dataset("iris"), 4000)
    data = with_first(data, {ids("name", 4000): np.arange(4000)[::-1]})
    data = data.with_class(len(data.attributes) + target)
    result, megabytes = peak_megabytes(lambda: used(wk.parse(line), data, data.take([0])))
    assert not isinstance(result, str)
    assert megabytes < 40


def test_many_labels_are_coded_in_sparse_storage():
    codes = [599, np.nan, 0]
    data = wk.Instances(wk.Header("r", (ids("id", 600),)), np.array(codes)[:, None])
    coded = wk.parse("unsupervised.attribute.NominalToBinary").fit(data)[1]
    expected = np.zeros((3, 600))
    expected[0, 599], expected[1], expected[2, 0] = 1, np.nan, 1
    assert isinstance(coded.cells, SparseCells)
    assert np.array_equal(coded.values, expected, equal_nan=True)
    assert not coded.sparse.any()


def test_an_evaluation_counts_only_the_classes_that_occur(cli):
    labels = ",".join(f"c{number}" for number in range(5000))
    rows = "".join(f"{n % 3},c{n % 3 * 2000}\n" for n in range(30))
    with open("many.arff", "w") as file:
        file.write(f"@relation r\n@attribute x real\n@attribute id {{{labels}}}\n@data\n{rows}")
    brief = "-do-not-output-per-class-statistics"
    result, megabytes = peak_megabytes(lambda: cli("IBk -t many.arff -no-cv " + brief))
    assert re.search(r"Kappa statistic +1\b", result.out)
    assert "left out, as the class 'id'" in result.err
    assert megabytes < 40


@pytest.mark.parametrize("spread", [False, True])
def test_a_table_of_its_filled_cells_has_the_uncertainty_of_the_whole(spread):
    random = np.random.default_rng(1)
    for _ in range(30):
        rows, columns = random.integers(0, [[6], [4]], (2, 25))
        whole = np.bincount(rows * 4 + columns, minlength=24).reshape(1, 6, 4).astype(float)
        whole = tables.spread_by_margins(whole) if spread else whole
        found = tables.sparse_uncertainty(*pair_counts(rows, columns), (6, 4), spread)
        assert found == pytest.approx(tables.symmetrical_uncertainty(whole)[0])


@pytest.mark.parametrize("target", [0, 4, 16])
def test_correlations_from_counts_are_those_from_rows(monkeypatch, target):
    data, evaluator = wk.dataset("labor").with_class(target), wk.parse("CorrelationAttributeEval")
    expected = evaluator.fit(data).ranking
    monkeypatch.setattr(correlation, "_FEW_TERMS", 0)
    assert evaluator.fit(data).ranking == pytest.approx(expected)


def test_an_infinite_test_value_is_named():
    data = ordinary(wk.parse("LinearRegression").supports())
    fitted = wk.parse("LinearRegression").fit(data)
    with pytest.warns(wk.WekalikeWarning, match="'size' has infinite"):
        fitted.predict(with_cells(data, 0, [np.inf]))
    numbers = data.select([0])
    with pytest.raises(wk.DataError, match="'size'"):
        wk.parse("EM -N 2").fit(numbers).assign(with_cells(numbers, 0, [np.inf]))


@pytest.mark.parametrize("line", ["SMOreg", "SMO"])
def test_a_column_without_labels_is_named(line):
    learner = wk.parse(line)
    data = with_first(sample_for(learner), {ids("id", 0): np.full(36, np.nan)})
    assert "'id', which has no labels" in used(learner, data, data)
