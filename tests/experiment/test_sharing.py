"""An experiment with `share` gives the same figures from fewer fits."""

import numpy as np
import pytest

import wekalike as wk
from wekalike.filters import Augment

BUILT = []


class Counted(wk.Classifier, name="test.Counted"):
    """Notes each time that it is built."""

    def build(self, data):
        BUILT.append(len(data))
        return wk.parse("NaiveBayes").build(data)


def scores(schemes, share, jobs=1):
    results = wk.Experiment(schemes, "diabetes", runs=1, folds=2, share=share).run(jobs=jobs)
    return [results.scores("Root_mean_squared_error", name).tolist() for name in schemes]


@pytest.mark.parametrize("jobs", [1, 2])
def test_sharing_changes_no_score(jobs):
    schemes = {name: name for name in ("BayesNet", "BNOpt", "BNOpt -S 2", "MBOpt", "EnsBNOpt")}
    assert scores(schemes, True, jobs) == scores(schemes, False)


@pytest.mark.parametrize(("share", "fits"), [(False, 1 + 4 + 4), (True, 1 + 3)])
def test_a_member_and_its_inner_folds_are_built_once(share, fits):
    tuned = wk.parse("ThresholdSelector -E 0 -X 3").replace(classifier=Counted())
    BUILT.clear()
    scores({"plain": Counted(), "f1": tuned, "gmean": tuned.replace(metric="gmean")}, share)
    assert len(BUILT) == 2 * fits


def test_two_functions_of_one_name_are_two_schemes():
    changes = lambda rows, _: rows, lambda rows, _: rows.with_columns({1: 0.0})
    outer = wk.parse("FilteredClassifier -W NaiveBayes")
    schemes = {str(i): outer.replace(filter=Augment.using(each)) for i, each in enumerate(changes)}
    assert not np.allclose(*scores(schemes, True))
