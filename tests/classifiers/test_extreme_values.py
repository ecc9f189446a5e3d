import numpy as np
import pytest

import wekalike as wk

INFINITE = "a,y\n1,n\n2,n\n3,n\n4,n\n5,n\n6,n\nInfinity,p\n4,p\n5,p\n"


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ("Bagging -P 2000000000", "limit"),
        ("RandomForest -P 2000000000", "limit"),
        ("Bagging -I 2000000000", "at most"),
        ("RandomForest -I 2000000000", "at most"),
        ("Blagging -I 2000000000", "at most"),
        ("Blagging -I 1000000", "limit"),
        ("MetaCost --costs 1:2 -I 1000000", "limit"),
        ("BayesNet -Q local.GeneticSearch -- -M -A 2000000000", "at most"),
    ],
)
def test_an_ensemble_that_would_fill_the_memory_is_refused(refusal, scheme, message):
    assert message in refusal(scheme.replace(" ", " -t diabetes ", 1))


@pytest.mark.parametrize("scheme", ["NaiveBayes", "NaiveBayes -K", "NaiveBayesUpdateable"])
def test_naive_bayes_names_a_column_with_an_infinite_value(refusal, tmp_path, scheme):
    (tmp_path / "ratios.csv").write_text(INFINITE)
    assert "'a', whose values are infinite" in refusal(f"{scheme} -t ratios.csv -no-cv")


def test_an_infinite_value_does_not_spoil_the_noise_of_other_rows(tmp_path):
    (tmp_path / "ratios.csv").write_text(INFINITE)
    rows = wk.parse("Augment").fit(wk.read(tmp_path / "ratios.csv"))[1]
    assert len(rows) == 12
    assert not np.isnan(rows.column(0)).any()
