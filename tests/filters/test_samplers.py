import pickle
import types
import zipfile

import numpy as np
import pytest
from imblearn import over_sampling, under_sampling
from sklearn.preprocessing import minmax_scale

import wekalike as wk
from wekalike.core import registry
from wekalike.core.plugins import Plugin, Plugins
from wekalike.filters.instance.augment import Augment

OURS = ["RandomOverSampler", "RandomUnderSampler", "BorderlineSMOTE", "ADASYN", "Augment"]


def table(points, classes):
    points = np.asarray(points, dtype=float).reshape(len(classes), -1)
    inputs = [wk.Attribute(f"x{j}") for j in range(points.shape[1])]
    target = wk.Attribute.nominal("class", "abc"[: max(classes) + 1])
    return wk.Instances(wk.Header("toy", (*inputs, target), len(inputs)), np.c_[points, classes])


def sampled(spec, data):
    return wk.parse(spec, wk.Filter).fit(data)[1]


@pytest.fixture(scope="module")
def blobs():
    random = np.random.default_rng(5)
    y = (random.random(300) < 0.15).astype(int)
    return minmax_scale(random.normal(y[:, None] * 1.2, 1, (300, 3))), y


def segment_ends(made, rare):
    """For each new row, the two rare rows that it lies between."""
    gaps = np.linalg.norm(made[:, None] - rare, axis=2)
    detours = gaps[:, :, None] + gaps[:, None, :] - np.linalg.norm(rare[:, None] - rare, axis=2)
    assert detours.min(axis=(1, 2)).max() < 1e-9
    return np.column_stack(np.divmod(detours.reshape(len(made), -1).argmin(axis=1), len(rare)))


@pytest.mark.parametrize(("flag", "strategy"), [("", "auto"), ("--both", "all")])
def test_tomek_links_are_those_of_imbalanced_learn(blobs, flag, strategy):
    x, y = under_sampling.TomekLinks(sampling_strategy=strategy).fit_resample(*blobs)
    assert len(y) < 300
    assert np.array_equal(sampled(f"TomekLinks {flag}", table(*blobs)).values, np.c_[x, y])


def test_the_one_way_scan_is_the_plain_loop():
    random = np.random.default_rng(1)
    x, y = random.integers(0, 9, (150, 2)).astype(float), (random.random(150) < 0.3).astype(int)
    x[0], x[1], y[0], y[1] = (40, 0), (30, 0), 0, 1  # removing the first row narrows a range
    rows, place = list(range(150)), 0
    while place < len(rows):
        points = (x[rows] - x[rows].min(axis=0)) / np.ptp(x[rows], axis=0)
        distances = np.sqrt(((points - points[place]) ** 2).sum(axis=1))
        distances[place] = np.inf
        if y[rows[place]] < y[rows[distances.argmin()]]:
            del rows[place]
        place += 1
    assert np.array_equal(sampled("TomekLinks --one-way", table(x, y)).values, np.c_[x, y][rows])


def test_a_link_between_two_small_classes_loses_the_larger_ones_row():
    data = table([0, 1, 10, 20, 21, 22, 23], [1, 2, 1, 0, 0, 0, 0])
    assert sampled("TomekLinks", data).column(0).tolist() == [1, 10, 20, 21, 22, 23]


def test_smote_tomek_is_smote_and_then_the_links_of_imbalanced_learn(blobs):
    grown = sampled("SMOTE -P 300", table(*blobs))
    links = under_sampling.TomekLinks(sampling_strategy="all")
    links.fit_resample(grown.values[:, :-1], grown.class_codes)
    ours = sampled("SMOTETomek -P 300", table(*blobs))
    assert len(ours) < len(grown)
    assert np.array_equal(ours.values, grown.values[links.sample_indices_])


def test_borderline_smote_starts_from_the_rows_that_imbalanced_learn_finds_in_danger(blobs):
    (x, y), peer = blobs, over_sampling.BorderlineSMOTE(random_state=0)
    count, ours = len(peer.fit_resample(x, y)[1]), sampled("BorderlineSMOTE", table(x, y))
    danger = np.searchsorted(np.flatnonzero(y), peer.in_danger_indices[1])
    ends = segment_ends(ours.values[300:, :-1], x[y == 1])
    assert len(ours) == count
    assert np.isin(ends, danger).any(axis=1).all()
    assert np.isin(danger, ends).all()


def test_adasyn_gives_each_row_as_many_copies_as_imbalanced_learn(blobs):
    x, y = blobs
    theirs = segment_ends(
        over_sampling.ADASYN(random_state=0).fit_resample(x, y)[0][300:], x[y == 1]
    )
    ours = segment_ends(sampled("ADASYN", table(x, y)).values[300:, :-1], x[y == 1])
    # Both list their new rows by source, so at each place they share that end.
    assert (ours[:, :, None] == theirs[:, None, :]).any(axis=(1, 2)).all()


@pytest.mark.parametrize("name", OURS[:2])
def test_random_samplers_give_the_class_sizes_of_imbalanced_learn(blobs, name):
    peer = getattr(over_sampling, name, None) or getattr(under_sampling, name)
    ours = sampled(f"{name} --ratio 0.7", table(*blobs))
    theirs = peer(sampling_strategy=0.7).fit_resample(*blobs)[1]
    assert ours.class_counts().tolist() == np.bincount(theirs).tolist()
    assert {*map(tuple, ours.values)} <= {*map(tuple, table(*blobs).values)}


@pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
@pytest.mark.parametrize("name", [*OURS, "SMOTE", "SMOTETomek", "TomekLinks --both"])
def test_labels_gaps_and_three_classes_are_handled_and_test_rows_left_alone(name):
    data = wk.dataset("labor").with_class("vacation").with_columns({0: np.nan})
    fitted, output = wk.parse(name, wk.Filter).fit(data)
    assert output.class_counts().tolist() != data.class_counts().tolist()
    if name in OURS and name != "ADASYN":
        assert np.ptp(output.class_counts()) == 0
    for attribute, column in zip(output.attributes, output.values.T, strict=True):
        assert attribute.is_numeric or {*column[~np.isnan(column)]} <= {
            *range(len(attribute.labels))
        }
    assert np.array_equal(fitted.apply(data).values, data.values, equal_nan=True)


def test_smote_lowers_k_with_a_warning_and_refuses_a_lone_row():
    data = table([0, 1, 2, 3, 4, 10, 11, 12], [0, 0, 0, 0, 0, 1, 1, 1])
    with pytest.warns(wk.WekalikeWarning, match="lowered to 2"):
        assert sampled("SMOTE -C b", data).class_counts().tolist() == [5, 6]
    with pytest.raises(wk.DataError, match="2 rows of the class 'b'"):
        sampled("SMOTE", data.take(range(6)))


def test_a_huge_sample_is_refused_at_once(refusal):
    assert "limit" in refusal("SMOTE -i iris -c last -P 1e9")


def test_noise_follows_the_spread_of_the_class():
    data = table([0] * 2000 + [-100, 100], [0] * 2000 + [1, 1])
    made = sampled("Augment --noise 0.05", data).column(0)[len(data) :]
    assert (np.abs(made) - 100).std() == pytest.approx(5, rel=0.1)


def mirrored(rows, generator):
    return rows.with_columns({0: -rows.column(0)})


def test_a_users_function_makes_the_rows_and_a_model_file_holds_only_its_name(tmp_path):
    data, augment = table([1, 2, 3, 7], [0, 0, 0, 1]), Augment.using(mirrored)
    assert pickle.loads(pickle.dumps(augment)).fit(data)[1].column(0).tolist()[3:] == [7, -7, -7]
    fitted = wk.parse("FilteredClassifier -W NaiveBayes").replace(filter=augment).fit(data)
    wk.save(fitted, tmp_path / "m.model")
    with zipfile.ZipFile(tmp_path / "m.model") as archive:
        assert not any(__name__.encode() in archive.read(name) for name in archive.namelist())
    loaded = wk.load(tmp_path / "m.model")
    assert np.array_equal(loaded.distribution(data), fitted.distribution(data))
    with pytest.raises(wk.OptionError, match="No plugin offers a function named 'mirrored'"):
        loaded.scheme.fit(data)


@pytest.mark.parametrize(
    ("function", "fault"),
    [(lambda rows, _: rows.values[1:], "shape"), (lambda rows, _: rows.values * 0, "the class")],
)
def test_a_faulty_function_is_named(function, fault):
    with pytest.raises(wk.DataError, match=fault):
        Augment.using(function).fit(table([1, 2, 3, 7], [0, 0, 0, 1]))


def test_a_plugin_offers_a_function_by_name(monkeypatch):
    module, fresh = types.ModuleType("mirror"), Plugins()
    module.wekalike_augmenters = wk.hookimpl(lambda: [mirrored])
    fresh.add(Plugin("mirror", "test"), lambda: module)
    monkeypatch.setattr(registry, "plugins", lambda: fresh)
    output = sampled("Augment --function mirrored", table([1, 2, 7], [0, 0, 1]))
    assert output.column(0).tolist() == [1, 2, 7, -7]
