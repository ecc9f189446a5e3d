"""Evaluators and samplers give the same on sparse storage as on dense, and keep it packed."""

import numpy as np
import pytest

from wekalike import Attribute, Header, Instances, parse
from wekalike.data import SparseCells
from wekalike.data.folded import first_alike

ROWS, WORDS = 150, 40

pytestmark = pytest.mark.filterwarnings("ignore:As in Weka, ReliefF")


def documents(seed, *, numeric_class=False, missing=False):
    """Counts, some of them negative; a label; and a class that the first words hint at."""
    random = np.random.default_rng(seed)
    classes = random.integers(3, size=ROWS)
    counts = random.choice([0, 1, 2, -1, 3], (ROWS, WORDS), p=[0.94, 0.03, 0.01, 0.01, 0.01])
    counts[:, :3] += (classes[:, None] == np.arange(3)) * random.integers(3, size=(ROWS, 3))
    values = np.column_stack([counts, random.choice([0, 0, 0, 1, 2], ROWS), classes]).astype(float)
    if missing:
        values[random.integers(ROWS, size=9), [0, 1, 2, 3, 4, 5, 5, -1, -1]] = np.nan
    target = Attribute("y") if numeric_class else Attribute.nominal("y", "abc")
    inputs = *(Attribute(f"w{j}") for j in range(WORDS)), Attribute.nominal("kind", "pqr")
    return Instances(Header("texts", (*inputs, target), WORDS + 1), values, sparse=True)


def packed(data, monkeypatch):
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", str(ROWS * WORDS * 2 // 3))
    return data.with_values(data.sparse_cells())


@pytest.mark.parametrize("missing", [False, True])
@pytest.mark.parametrize(
    "spec",
    [
        "InfoGainAttributeEval",
        "InfoGainAttributeEval -M -B",
        "GainRatioAttributeEval",
        "CorrelationAttributeEval",
        "ReliefFAttributeEval",
        "ReliefFAttributeEval -W -K 4 -M 60",
        "CfsSubsetEval",
        "ConsistencySubsetEval",
    ],
)
def test_selection(spec, missing, monkeypatch):
    data = documents(1, missing=missing)
    expected = vars(parse(spec).fit(data).found)
    assert vars(parse(spec).fit(packed(data, monkeypatch)).found) == expected


@pytest.mark.parametrize("spec", ["ReliefFAttributeEval", "CorrelationAttributeEval"])
def test_selection_for_a_numeric_class(spec, monkeypatch):
    data = documents(2, numeric_class=True, missing=True)
    expected = vars(parse(spec).fit(data).found)
    assert vars(parse(spec).fit(packed(data, monkeypatch)).found) == expected


@pytest.mark.parametrize("missing", [False, True])
@pytest.mark.parametrize(
    "spec",
    [
        "SMOTE -P 130",
        "SMOTETomek",
        "SMOTEENN",
        "ADASYN",
        "BorderlineSMOTE",
        "SafeLevelSMOTE",
        "KMeansSMOTE -N 2 --share 0.1",
        "TomekLinks --one-way",
        "NearMiss --variant 2",
        "OneSidedSelection",
        "CondensedNearestNeighbour",
        "RandomOverSampler",
    ],
)
def test_sampler(spec, missing, monkeypatch):
    data = documents(3, missing=missing)
    data = data.take((data.class_codes != 1) | (np.arange(ROWS) < 100))
    expected = parse(spec).fit(data)[1]
    output = parse(spec).fit(packed(data, monkeypatch))[1]
    assert isinstance(output.cells, SparseCells)
    monkeypatch.undo()
    assert output == expected
    assert output.sparse.tolist() == expected.sparse.tolist()


def test_columns_are_alike_if_each_class_has_the_same_counts():
    columns = [[1, 0, 2, 0], [0, 1, 0, 2], [2, 0, 1, 0], [1, 0, 2, 0], [0, 0, 1, 1]]
    inputs = *map(Attribute, "abc"), Attribute.nominal("d", "pqr")
    header = Header("r", (*inputs, Attribute.nominal("y", "ny")), 4)
    data = Instances(header, SparseCells.from_dense(np.array(columns, dtype=float).T))
    assert first_alike(data) == [0, 0, 2, 3, 4]
    assert first_alike(data.with_weights([1, 2, 1, 1])) == [0, 1, 2, 3, 4]


def test_cfs_gives_added_attributes_the_merits_that_each_subset_has_alone():
    scorer = parse("CfsSubsetEval").build(documents(4))
    subsets = [tuple(sorted((1, 7, 20, j))) for j in range(WORDS) if j not in (1, 7, 20)]
    assert scorer.merits(subsets) == [scorer.merit(subset) for subset in subsets]
