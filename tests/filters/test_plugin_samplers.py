"""What the author of a sampler meets outside the battery."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.data import SparseCells


class Twice(wk.Seeded, wk.Sampler, name="acme.Twice"):
    """Adds rows, and does not declare it."""

    def sample(self, data):
        return data.append(data.take(self.numpy_random().permutation(len(data))))


class Halves(wk.Sampler, name="acme.Halves"):
    """Takes labels for numbers."""

    def sample(self, data):
        return data.with_columns({0: 0.37})


def test_the_generator_is_numpys_and_takes_negative_seeds():
    assert Twice(seed=7).numpy_random().random() == np.random.default_rng(7).random()
    assert len({Twice(seed=seed).numpy_random().random() for seed in (-7, 7, -(2**31))}) == 3


def test_its_output_warns_where_the_plugin_is_unknown(cli):
    wk.write(Twice().fit(wk.dataset("iris"))[1], "twice.arff")
    warning = " ".join(cli("NaiveBayes -t twice.arff").err.split())
    assert "'iris' was oversampled by Twice" in warning
    assert "-F acme.Twice -S 1 -W weka.classifiers.bayes.NaiveBayes" in warning


def test_a_blended_label_stops_the_sampler():
    with pytest.raises(wk.DataError, match="Halves made a row in which 'outlook' has no label"):
        Halves().fit(wk.dataset("weather.nominal"))


@pytest.mark.parametrize("name", ["a.arff", "a.csv", "a.json"])
@pytest.mark.parametrize("store", [np.asarray, SparseCells.from_dense])
def test_no_writer_cuts_a_fraction_down_to_a_label(tmp_path, name, store):
    data = wk.dataset("weather.nominal").with_columns({1: 0.37})
    with pytest.raises(wk.DataError, match=r"'temperature' has no label number 0\.37"):
        wk.write(wk.Instances(data.header, store(data.values)), tmp_path / name)
    assert not (tmp_path / name).exists()
