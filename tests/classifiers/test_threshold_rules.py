"""Thresholds worked out by hand, for a member whose score is the row's only attribute."""

import numpy as np

import wekalike as wk
from wekalike.classifiers import ThresholdSelector


class Echo(wk.Model):
    def distribution(self, data):
        return np.column_stack([1 - data.column(0), data.column(0)])


class Echoing(wk.Classifier, name="test.Echoing"):
    capabilities = wk.Capabilities(weights=True)

    def build(self, data):
        return Echo()


def flagged(weights=None):
    data = wk.from_numpy([[0.1], [0.2], [0.3], [0.4]], list("abab"), weights=weights)
    scheme = ThresholdSelector(
        classifier=Echoing(), metric="accuracy", positive="b", evaluation_mode=2
    )
    return scheme.fit(data).predict(data).tolist()


def test_of_equally_good_thresholds_the_highest_wins():
    # Flagging the last three rows and flagging the last one both get three rows right.
    assert flagged() == [0, 0, 0, 1]


def test_row_weights_move_the_threshold():
    assert flagged([1, 5, 1, 1]) == [0, 1, 1, 1]
