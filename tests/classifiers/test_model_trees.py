"""Model trees, boosted regressions and decision tables: what the recorded cases cannot show."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import DataError, OptionError, WekalikeWarning


def on_a_line(x, y):
    return Instances(Header("line", (Attribute("x"), Attribute("y")), 1), np.column_stack([x, y]))


def test_simple_linear_regression_is_numpys():
    x, y = np.random.default_rng(1).random((2, 30))
    predicted = wk.parse("SimpleLinearRegression").fit(on_a_line(x, y)).predict(on_a_line(x, y))
    np.testing.assert_allclose(predicted, np.polyval(np.polyfit(x, y, 1), x))


def test_least_median_of_squares_ignores_outliers():
    x = np.arange(40.0)
    y = 2 * x + 1 + np.where(x % 8 == 3, 500, np.sin(x) / 100)
    predicted = wk.parse("LeastMedSq").fit(on_a_line(x, y)).predict(on_a_line(x, y))
    np.testing.assert_allclose(predicted, 2 * x + 1, atol=0.05)


def test_a_boosted_stump_has_wekas_last_bits():
    text = wk.parse("AdaBoostM1 -I 6").fit(wk.dataset("diabetes")).describe()
    assert "0.49999999999999667\t0.5000000000000033" in text


def test_m5_warns_of_wekas_fault_with_the_class():
    with pytest.warns(WekalikeWarning, match="wrong attributes"):
        wk.parse("M5P").fit(wk.dataset("cpu").with_class(0))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("LogitBoost -Q -P 90", "Leave one out"),
        ("LogitBoost -W J48", "needs a scheme that predicts numbers"),
        ("ClassificationViaRegression -W J48", "needs a scheme that predicts numbers"),
        ("RegressionByDiscretization -W M5P", "needs a scheme that predicts labels"),
        ("RegressionByDiscretization -K Nothing", "must be one of"),
    ],
)
def test_options_that_cannot_work_are_refused(spec, message):
    with pytest.raises(OptionError, match=message):
        wk.parse(spec).supports()


@pytest.mark.parametrize("spec", ["LogitBoost", "DecisionTable", "DTNB"])
def test_rows_without_weight_are_refused(spec):
    iris = wk.dataset("iris")
    with pytest.raises(DataError, match="weight"):
        wk.parse(spec).fit(iris.with_weights(np.zeros(len(iris))))


@pytest.mark.parametrize("scheme", ["DecisionTable", "DTNB", "SimpleLogistic", "Logistic"])
@pytest.mark.parametrize(("column", "code"), [(0, -1), (4, 2)])
def test_a_cell_that_is_no_label_never_reaches_a_kernel(scheme, column, code):
    data = wk.dataset("weather.nominal")
    with pytest.raises(wk.DataError, match="not the index of a label"):
        wk.parse(scheme).fit(data.with_columns({column: [code, *data.column(column)[1:]]}))
