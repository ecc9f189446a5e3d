import numpy as np
import pytest

import wekalike as wk
from wekalike.errors import DataError


def test_out_of_bag_figures_are_wekas():
    # Weka prints 6 right and 4 wrong; the other 4 rows are in both bags.
    data = wk.dataset("weather.numeric")
    model = wk.parse("RandomForest -I 2 -O -depth 2 -N 2 -U -B -S 4").fit(data).model
    shares = model.out_of_bag(data)
    tested = shares.any(axis=1)
    assert shares.shape == (14, 2)
    assert shares[tested].sum(axis=1) == pytest.approx([1] * 10)
    assert (shares.argmax(axis=1) == data.class_codes)[tested].sum() == 6
    assert model.measures() == {"measureOutOfBagError": 0.4}


def test_a_member_never_predicts_a_row_that_it_drew():
    # A neighbour that had drawn a row would find it again, and give its value back.
    cpu = wk.dataset("cpu")
    serials = np.sqrt(np.arange(len(cpu)))
    data = cpu.with_columns({0: serials, 6: serials})
    values = wk.parse("Bagging -I 1 -W IBk").fit(data).model.out_of_bag(data)[:, 0]
    assert 0.25 < (~np.isnan(values)).mean() < 0.5
    assert not np.isclose(values, serials, rtol=1e-9).any()


def test_other_rows_are_refused():
    data = wk.dataset("iris")
    with pytest.raises(DataError, match="need the 150 training rows"):
        wk.parse("Bagging -I 2").fit(data).model.out_of_bag(data.take(range(10)))
