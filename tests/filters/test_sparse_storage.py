"""Filters give the same on sparse storage as on dense, and keep large sparse data packed."""

import numpy as np
import pytest

from wekalike import Attribute, Header, Instances, parse, write
from wekalike.data import SparseCells

KEEP_PACKED = [
    "Normalize",
    "Remove -R 2",
    "RemoveUseless",
    "Reorder -R last-first",
    "Copy -R 1",
    "AddID",
    "NumericToNominal",
    "NumericToBinary",
    "NumericCleaner -max 2 -max-default 0",
    "unsupervised.attribute.NominalToBinary",
    "MakeIndicator -C 1 -V 1",
    "RemoveWithValues -C 1 -L 1 -H",
    "RemoveDuplicates",
    "ReplaceWithMissingValue -P 0.02",
    "NonSparseToSparse -M",
    "SparseToNonSparse",
    "unsupervised.attribute.Discretize -R 2-3",
    "unsupervised.attribute.Discretize -R 2-3 -B 3 -D",
    "PKIDiscretize -R 2-last",
    "MathExpression -E A/MAX*SD",
    "MathExpression -E A*A2",
    "TimeSeriesDelta -R 2-last",
    "FirstOrder -R 2-last",
    "InterquartileRange -R 2-3",
    "unsupervised.instance.Resample",
]


def sample(seed):
    random = np.random.default_rng(seed)
    values = random.choice([0, 0, 0, 0, 1, 2, np.nan], size=(40, 4))
    values[:, 3] = 0 - 1.5 * values[:, 3]
    attributes = Attribute.nominal("kind", "abc"), *map(Attribute, "xyz")
    return Instances(Header("sample", attributes), values, sparse=True)


@pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
@pytest.mark.parametrize("spec", [*KEEP_PACKED, "Standardize", "MathExpression -E A+1"])
def test_storage_changes_no_result(spec):
    first, later = sample(1), sample(2)
    fitted, expected = parse(spec).fit(first)
    packed_fit, output = parse(spec).fit(first.with_values(first.sparse_cells()))
    assert output == expected
    assert packed_fit.apply(later.with_values(later.sparse_cells())) == fitted.apply(later)


@pytest.mark.parametrize("spec", KEEP_PACKED)
def test_sparse_data_is_never_unpacked(spec, monkeypatch):
    rows = np.arange(300)
    cells = SparseCells.from_entries(rows, rows, np.ones(300), (300, 300))
    attributes = Attribute.nominal("kind", "abc"), *(Attribute(f"w{j}") for j in range(299))
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "2000")
    output = parse(spec).fit(Instances(Header("wide", attributes), cells))[1]
    assert isinstance(output.cells, SparseCells)


@pytest.mark.parametrize("is_packed", [False, True])
def test_values_go_missing_alike_in_blocks(is_packed, monkeypatch):
    data, scheme = sample(3), parse("ReplaceWithMissingValue -P 0.3 -R 2-last")
    expected = scheme.fit(data)[1]
    monkeypatch.setattr(Instances.blocks, "__defaults__", (30,))
    assert scheme.fit(data.with_values(data.sparse_cells()) if is_packed else data)[1] == expected


def test_duplicates_are_found_by_text_and_not_by_code():
    header = Header("r", (Attribute("note", "string", ("a", "b", "a")), Attribute("x")))
    data = Instances(header, [[0, 0.0], [1, 0.0], [2, -0.0], [np.nan, 1], [np.nan, 1]])
    assert parse("RemoveDuplicates").fit(data)[1].with_relation("r") == data.take([0, 1, 3])


@pytest.mark.parametrize("ending", ["arff", "csv"])
def test_full_rows_are_written_alike_from_sparse_storage(ending, tmp_path):
    values = np.zeros((4, 200))
    values[[0, 0, 1, 1, 3], [0, 1, 7, 199, 199]] = 1, -2.5, np.nan, 1e-7, 1 / 3
    attributes = Attribute.nominal("kind", ["a b", "c"]), *(Attribute(f"w{j}") for j in range(199))
    data = Instances(Header("wide", attributes), values, [1, 1, 2 if ending == "arff" else 1, 1])
    paths = tmp_path / f"dense.{ending}", tmp_path / f"packed.{ending}"
    for path, cells in zip(paths, [values, data.sparse_cells()], strict=True):
        write(data.with_values(cells), path)
    assert paths[0].read_text() == paths[1].read_text()
