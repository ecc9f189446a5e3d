"""Trees and rules learn from sparse storage what they learn from the same cells stored densely."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.data import Attribute, Header, Instances, SparseCells
from wekalike.errors import DataError

ON_NUMBERS = ["RandomTree -N 3", "RandomForest -I 3 -O -attribute-importance", "DecisionStump"]
ON_LABELS = ["J48 -M 1", "J48 -B -U", "PART", "PART -R", "JRip -N 1", "Ridor", "AdaBoostM1 -I 3"]


def table(seed, missing=0.0, weights=(1,), numeric_class=False):
    """Mostly zeros, with labels, negative numbers, a column without zeros and one of only zeros."""
    random = np.random.default_rng(seed)
    cells = random.integers(-2, 4, size=(90, 9)) * (random.random((90, 9)) < 0.4) / 1.0
    cells[:, :2], cells[:, 2], cells[:, 3] = np.abs(cells[:, :2]), -1 - random.random(90), 0
    cells[:, -1] = (cells[:, [0, 2, 4, 5]].sum(axis=1) + random.random(90) * 2) // 2 % 3
    cells[random.random(cells.shape) < missing] = np.nan
    attributes = [Attribute.nominal(name, "abcde") for name in "pq"]
    attributes += [Attribute(f"x{j}") for j in range(6)]
    attributes.append(Attribute("y") if numeric_class else Attribute.nominal("y", "abc"))
    return Instances(Header("t", tuple(attributes), 8), cells, random.choice(weights, 90), True)


def results(spec, data):
    fitted = wk.parse(spec).fit(data)
    return fitted.describe(), fitted.distribution(data).tobytes()


def assert_same_when_sparse(specs, data, monkeypatch):
    sparse = data.with_values(SparseCells.from_dense(data.values))
    expected = [results(spec, data) for spec in specs]
    monkeypatch.setattr(Instances, "values", property(lambda _: pytest.fail("unpacked")))
    assert [results(spec, sparse) for spec in specs] == expected


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("missing", "weights"), [(0, (1,)), (0, (0, 1, 3)), (0.1, (1,)), (0, (0.3, 1.1))]
)
def test_a_nominal_class(seed, missing, weights, monkeypatch):
    specs = [*ON_NUMBERS, *ON_LABELS, "REPTree"] + ["OneR -B 2"] * (len(weights) == 1)
    assert_same_when_sparse(specs, table(seed, missing, weights), monkeypatch)


@pytest.mark.parametrize("missing", [0, 0.1])
def test_a_numeric_class(missing, monkeypatch):
    specs = [*ON_NUMBERS, "REPTree", "AdditiveRegression -I 3"]
    assert_same_when_sparse(specs, table(4, missing, numeric_class=True), monkeypatch)


def test_a_stored_cell_that_is_no_label_is_refused():
    data = table(0).with_columns({1: 5.0})
    with pytest.raises(DataError, match="'q' has a cell that is not the index of a label"):
        wk.parse("J48").fit(data.with_values(SparseCells.from_dense(data.values)))


def test_a_bag_counts_only_stored_cells(monkeypatch):
    data = table(0)
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "800")
    sparse = data.with_values(SparseCells.from_dense(data.values))
    assert len(wk.parse("Bagging -I 2 -P 150").fit(sparse).model.models) == 2
