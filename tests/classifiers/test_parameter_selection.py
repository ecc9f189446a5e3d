import pytest


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("C 0.1 0.5", "FLAG LOW HIGH STEPS"),
        ("C 0.5 0.1 3", "must rise"),
        ("C 0.1 NaN 3", "finite"),
        ("M 9 A 3", "A is only 5"),
        ("M 1 2 3", "whole number"),
        ("Z 1 2 2", "J48 has no option -Z"),
        ("C 0.1 0.5 1e9", "WEKALIKE_MAX_GRID_POINTS"),
    ],
)
def test_a_bad_grid_is_refused(refusal, grid, words):
    assert words in refusal(f"CVParameterSelection -t iris.arff -P '{grid}' -W J48")


@pytest.mark.parametrize("scheme", ["CVParameterSelection", "Stacking"])
def test_more_folds_than_rows(refusal, scheme):
    assert "at least 20" in refusal(f"{scheme} -X 20 -t weather.nominal.arff")
