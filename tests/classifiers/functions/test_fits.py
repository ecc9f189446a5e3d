import dataclasses

import numpy as np
import pytest

import wekalike as wk


def line(*xs):
    header = wk.Header("line", (wk.Attribute("x"), wk.Attribute("y")), 1)
    return wk.Instances(header, [[x, 2 * x + 1] for x in xs])


@pytest.mark.parametrize("flags", ["", "-use-qr", "-S 2"])
def test_regression_recovers_a_line(flags):
    fitted = wk.parse(f"LinearRegression {flags}").fit(line(0, 1, 2, 5))
    assert fitted.predict(line(10)) == pytest.approx([21])


@pytest.mark.parametrize("flags", ["", "-C"])
def test_logistic_finds_the_shares_of_a_saturated_table(flags):
    attributes = wk.Attribute.nominal("x", "pq"), wk.Attribute.nominal("c", "ab")
    cells = [[0, 0], [0, 1], [1, 0], [1, 1]]
    data = wk.Instances(wk.Header("table", attributes, 1), cells, [3, 1, 2, 8])
    shares = wk.parse(f"Logistic {flags}").fit(data).distribution(data)[:, 0]
    assert shares == pytest.approx([0.75, 0.75, 0.2, 0.2], abs=1e-4)


@pytest.mark.parametrize("scheme", ["LinearRegression", "MultilayerPerceptron"])
def test_infinite_values_are_refused_by_name(scheme):
    with pytest.raises(wk.DataError, match="'x', whose values are infinite"):
        wk.parse(scheme).fit(line(0, 1, 2).with_columns({0: [0, 1, np.inf]}))


@pytest.mark.parametrize(
    ("flags", "message"),
    [("-H 3,x", "not 'x'"), ("-H 3,0", "at least one unit"), ("-G", "no editor"), ("-L 2", "most")],
)
def test_bad_perceptron_options_are_refused(flags, message):
    with pytest.raises(wk.OptionError, match=message):
        wk.parse(f"MultilayerPerceptron {flags}")


def test_logistic_counts_neighbouring_weights_that_cancel():
    header = wk.Header("r", (wk.Attribute("x"), wk.Attribute.nominal("c", ["a", "b"])), 1)
    rows = [[0, 0], [1, 0], [0, 1], [1, 1], [0, 0], [1, 0], [0, 1], [1, 1]]
    data = wk.Instances(header, rows, [1, -1, 1, 1, 2, 4, 2, 0])
    shares = wk.parse("Logistic").fit(data).distribution(data)[:2, 0]
    assert shares == pytest.approx([3 / 6, 3 / 4], abs=1e-4)


def test_a_diverging_perceptron_that_may_not_restart_is_refused():
    with pytest.raises(wk.DataError, match="diverges"):
        wk.parse("MultilayerPerceptron -H 0 -L 1 -M 0.9 -R").fit(wk.dataset("cpu"))


def test_a_network_whose_weights_do_not_fit_never_reaches_the_kernel():
    model = wk.parse("MultilayerPerceptron -N 1").fit(wk.dataset("iris")).model
    with pytest.raises(ValueError, match="do not fit"):
        dataclasses.replace(model, weights=model.weights[:-1])
