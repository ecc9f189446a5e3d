import numpy as np
import pytest

import wekalike as wk
from wekalike.classifiers.functions.kernels import Kernel, PolyKernel, RBFKernel
from wekalike.classifiers.functions.smo import SMO


class SquareKernel(Kernel, name="acme.SquareKernel"):
    def matrix(self, left, right):
        return (left @ right.T) ** 2


def test_a_plugin_kernel_learns_what_the_built_in_one_does():
    # Products of zeros and ones are exact, so both machines take the same path.
    data = wk.dataset("contact-lenses")
    ours, theirs = (
        SMO(kernel=kernel, build_calibration_models=True).fit(data).distribution(data)
        for kernel in (SquareKernel(), PolyKernel(exponent=2))
    )
    assert ours.tolist() == theirs.tolist()


def test_kernel_evaluations_are_counted_as_weka_prints_them():
    text = SMO().fit(wk.dataset("weather.numeric")).describe()
    assert "Number of kernel evaluations: 47 (67.361% cached)" in text


def test_a_cache_too_small_for_all_pairs_changes_nothing():
    data = wk.dataset("segment-challenge")
    header = data.header.attributes[-1].nominal("class", "ab")
    data = data.with_columns({19: data.class_values > 3}, {19: header})
    cached, plain = (SMO(kernel=PolyKernel(cache_size=size)).fit(data) for size in (250007, -1))
    assert len(data) > 1024
    assert cached.model.machines[0].threshold == plain.model.machines[0].threshold


@pytest.mark.parametrize("kernel", [PolyKernel(), RBFKernel(gamma=0.5)], ids=str)
def test_sparse_rows_stay_sparse_and_give_the_same_machine(kernel, monkeypatch):
    random = np.random.default_rng(1)
    values = random.poisson(0.05, (60, 200)).astype(float)
    values[:, -1] = values[:, :100].sum(axis=1) > values[:, 100:-1].sum(axis=1)
    attributes = (*(wk.Attribute(f"w{j}") for j in range(199)), wk.Attribute.nominal("c", "ab"))
    dense = wk.Instances(wk.Header("words", attributes, 199), values)
    expected = SMO(kernel=kernel).fit(dense).describe()
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "1000")
    assert SMO(kernel=kernel).fit(dense.with_values(dense.sparse_cells())).describe() == expected


def test_a_kernel_that_overflows_is_refused():
    with pytest.raises(wk.DataError, match="no finite value"):
        SMO(kernel=PolyKernel(exponent=500), filter_type="none").fit(wk.dataset("diabetes"))
