import pickle

import numpy as np
import pytest

import wekalike as wk
from wekalike.data import SparseCells, bootstrap, cross_validation_rows, data_random, select_range
from wekalike.javacompat import Random

HEADER = wk.Header("d", (wk.Attribute("i"), wk.Attribute.nominal("c", "ab")), 1)
VALUES = np.array([[i, i % 4 == 0] for i in range(10)], dtype=float)
DATA = wk.Instances(HEADER, VALUES, 1 + np.arange(10) % 3)


def test_folds_are_wekas():
    folds = [(a.tolist(), b.tolist()) for a, b in cross_validation_rows(DATA, 3, Random(9))]
    assert folds == [
        ([7, 8, 2, 1, 4, 6], [3, 5, 9, 0]),
        ([0, 4, 1, 3, 5, 9, 2], [7, 6, 8]),
        ([8, 0, 9, 6, 5, 7, 3], [2, 1, 4]),
    ]


def test_weighted_bootstrap_is_wekas():
    sample = bootstrap(DATA, Random(3))
    assert sample.column(0).tolist() == [7, 8, 8, 4, 2, 7, 8, 0, 8, 9]
    assert (sample.weights == 1).all()


def test_generator_seeded_from_the_data_is_wekas():
    assert data_random(DATA, 5).next_seed() == -1711385440


def test_data_cannot_be_changed():
    for data in (DATA, pickle.loads(pickle.dumps(DATA))):
        with pytest.raises(ValueError, match="read-only"):
            data.values[0, 0] = 1
        with pytest.raises(AttributeError):
            data.weights = None


def test_class_totals_skip_unknown_classes():
    data = DATA.with_columns({1: [np.nan, *VALUES[1:, 1]]})
    assert data.class_counts().tolist() == [7, 2]
    assert data.class_weights().tolist() == [13, 5]
    assert data.minority_class() == 1
    assert len(data.labelled()) == 9


def test_sparse_storage_behaves_like_dense():
    sparse = wk.Instances(HEADER, SparseCells.from_dense(VALUES), DATA.weights)
    for change in (
        lambda data: data.take([8, 0, 0, 3]),
        lambda data: data.select([1, 0]),
        lambda data: data.hide_class(),
        lambda data: data.append(DATA),
    ):
        assert isinstance(change(sparse).cells, SparseCells)
        assert change(sparse) == change(DATA)


@pytest.mark.parametrize(
    ("attribute", "fault"),
    [
        (wk.Attribute("c"), "is numeric, not nominal"),
        (wk.Attribute.nominal("k", "ab"), "is named 'k', not 'c'"),
        (wk.Attribute.nominal("c", "abz"), "has the extra label 'z'"),
        (wk.Attribute.nominal("c", "a"), "lacks the label 'b'"),
        (wk.Attribute.nominal("c", "ba"), "another order"),
    ],
)
def test_headers_say_how_they_differ(attribute, fault):
    assert fault in HEADER.difference(wk.Header("e", (HEADER.attributes[0], attribute)))


def test_ranges_take_numbers_and_names():
    names = ("age", "wage-increase", "x", "y", "class")
    assert select_range("last,2-3,age", names) == [4, 1, 2, 0]
    assert select_range("wage-increase,x-class", names) == [1, 2, 3, 4]
    assert select_range("first-2", names, invert=True) == [2, 3, 4]
    with pytest.raises(wk.OptionError, match="numbers run from 1 to 5"):
        select_range("2-6", names)
    with pytest.raises(wk.OptionError, match="Did you mean age"):
        select_range("aeg", names)


def test_the_first_of_many_new_labels_is_named():
    ours, theirs = (
        wk.Header("d", (wk.Attribute.nominal("id", map(str, range(first, first + 100_000))),))
        for first in (0, 99_990)
    )
    assert "the extra label '100000'" in ours.difference(theirs)
