"""The one expression language: its grammar by hand calculation, and its refusals."""

import math

import numpy as np
import pytest

import wekalike as wk
from wekalike.filters import AddExpression, SubsetByExpression

HEADER = wk.Header("r", (wk.Attribute("x"), wk.Attribute("y"), wk.Attribute.nominal("k", "ab")))
DATA = wk.Instances(HEADER, [[2, 3, 0], [4, np.nan, 1]])


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1+a1*3", [7, 13]),
        ("a1-1-1", [0, 2]),
        ("-a1^2", [-4, -16]),
        ("a1+a2", [5, math.nan]),
        ("ifelse(a1>3, a1, a2)", [3, 4]),
        ("ifelse(a3 is 'b', 1, 0)", [0, 1]),
        ("+".join(["a1"] * 3000), [6000, 12000]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_value(expression, expected):
    output = AddExpression(expression=expression, attribute_name="z").fit(DATA)[1]
    np.testing.assert_array_equal(output.column(3), expected)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("a9 > 1", "numbers run from 1 to 3"),
        ("x > 1", "Write ATT1 for x"),
        ("sqr(a1) > 1", "Did you mean sqrt"),
        ("a1 == 1", "a = b"),
        ("a3 = 'a'", "Compare labels with 'is'"),
        ("a1 + 1", "must be a condition"),
        ("CLASS is 'a'", "no class is set"),
        ("a3 regexp '('", "no regular expression"),
        ("print('x')", "no function print"),
        ("(" * 5000 + "true" + ")" * 5000, "levels of nesting"),
    ],
    ids=lambda value: value[:20],
)
def test_refusal(expression, message):
    with pytest.raises(wk.WekalikeError, match=message):
        SubsetByExpression(expression=expression).fit(DATA)
