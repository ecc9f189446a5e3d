"""The samplers that edit, condense or interpolate, against imbalanced-learn and by hand."""

import numpy as np
import pytest
from imblearn import combine, over_sampling, under_sampling

import wekalike as wk

UNSCALED = '-A "EuclideanDistance -D"'


def blobs(shares, rows=400, gap=1.5):
    random = np.random.default_rng(5)
    y = random.choice(len(shares), rows, p=shares)
    return random.normal(y[:, None] * gap, 1, (rows, 3)), y


def sampled(spec, x, y):
    inputs = [wk.Attribute(f"x{j}") for j in range(x.shape[1])]
    header = wk.Header("toy", (*inputs, wk.Attribute.nominal("class", "abc")), len(inputs))
    return wk.parse(spec, wk.Filter).fit(wk.Instances(header, np.c_[x, y]))[1]


@pytest.mark.parametrize("shares", [(0.85, 0.15), (0.15, 0.75, 0.1)])
@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("EditedNearestNeighbours", {}),
        ("EditedNearestNeighbours -K 4 --vote", {"n_neighbors": 4, "kind_sel": "mode"}),
        ("EditedNearestNeighbours --all-classes", {"sampling_strategy": "all"}),
        ("NeighbourhoodCleaningRule", {}),
        ("NeighbourhoodCleaningRule -K 6", {"n_neighbors": 6}),
        ("NearMiss", {}),
        ("NearMiss --variant 2 -K 5", {"version": 2, "n_neighbors": 5}),
        ("NearMiss --variant 3 -M 9", {"version": 3, "n_neighbors_ver3": 9}),
    ],
)
@pytest.mark.filterwarnings("ignore:The number of the samples")
def test_the_rows_are_those_of_imbalanced_learn(spec, options, shares):
    x, y = blobs(shares)
    peer = getattr(under_sampling, spec.split()[0])(**options)
    peer.fit_resample(x, y)
    assert len(peer.sample_indices_) < len(y)
    expected = np.c_[x, y][np.sort(peer.sample_indices_)]
    assert np.array_equal(sampled(f"{spec} {UNSCALED}", x, y).values, expected)


def test_condensing_is_the_plain_loop():
    x, y = blobs((0.9, 0.1), rows=1300)
    common = np.flatnonzero(y == 0)
    store = [*np.flatnonzero(y), common[wk.Random(1).permutation(len(common))[0]]]
    for row in common:
        if y[store[np.linalg.norm(x[store] - x[row], axis=1).argmin()]]:
            store.append(row)
    kept = sampled(f"CondensedNearestNeighbour {UNSCALED}", x, y)
    assert np.array_equal(kept.values[:, :3], x[np.sort(store)])


def test_one_sided_selection_is_imbalanced_learns_from_the_same_row():
    x, y = blobs((0.85, 0.15))
    place = wk.Random(1).permutation((y == 0).sum())[0]
    seed = next(s for s in range(9999) if np.random.RandomState(s).randint((y == 0).sum()) == place)
    peer = under_sampling.OneSidedSelection(random_state=seed)
    peer.fit_resample(x, y)
    kept = sampled(f"OneSidedSelection {UNSCALED}", x, y)
    assert np.array_equal(kept.values[:, :3], x[np.sort(peer.sample_indices_)])


@pytest.mark.parametrize(
    ("spec", "peer"),
    [(f"SMOTEENN {UNSCALED}", combine.SMOTEENN), ("KMeansSMOTE", over_sampling.KMeansSMOTE)],
)
def test_random_samplers_give_imbalanced_learns_classes_and_centre(spec, peer):
    x, y = blobs((0.8, 0.2))
    ours = [sampled(f"{spec} -S {seed}", x, y).values for seed in range(5)]
    theirs = [np.column_stack(peer(random_state=seed).fit_resample(x, y)) for seed in range(5)]
    ours, theirs = np.concatenate(ours), np.concatenate(theirs)
    assert len(ours) == pytest.approx(len(theirs), rel=0.03)
    assert ours.mean(axis=0) == pytest.approx(theirs.mean(axis=0), abs=0.1)


def test_safe_level_rows_shun_a_stray():
    # The rare row at 50 lies among the others, so its level is 0 and its new rows are copies.
    x = np.r_[0, 1, 2, 50, np.linspace(45, 55, 40)][:, None]
    made = sampled("SafeLevelSMOTE -K 2", x, np.arange(44) < 4).column(0)[44:]
    assert len(made) == 36
    assert made.max() <= 2


def test_k_means_smote_never_bridges_clusters():
    x = np.r_[0, 1, 2, 100, 102, 104, np.linspace(48, 52, 60)][:, None]
    made = sampled("KMeansSMOTE -N 3", x, np.arange(66) < 6).column(0)[66:]
    assert ((made <= 2) | (made >= 100)).all()
    # The second cluster is twice as wide, so it gets two thirds of the 54 rows.
    assert (made >= 100).sum() == pytest.approx(36, abs=7)
