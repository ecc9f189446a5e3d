import numpy as np

import wekalike as wk
from wekalike.classifiers.lazy.ibk import IBk
from wekalike.neighbours import DistanceFunction, Metric
from wekalike.neighbours.searches import LinearNNSearch


class FirstColumnMetric(Metric):
    def between(self, points, queries):
        return np.abs(queries[:, :1] - points[:, 0])


class FirstColumn(DistanceFunction, name="acme.FirstColumn"):
    def build(self, data):
        return FirstColumnMetric()


def points(*rows):
    header = wk.Header("points", tuple(map(wk.Attribute, "xyz")), 2)
    return wk.Instances(header, rows)


def test_a_plugin_distance_decides_and_tied_rows_all_vote():
    scheme = IBk(nearest_neighbour_search_algorithm=LinearNNSearch(distance_function=FirstColumn()))
    fitted = scheme.fit(points([0, 9, 10], [2, 9, 20], [3, 0, 90]))
    assert fitted.predict(points([1, 0, 0])).tolist() == [15]


def test_a_test_row_widens_the_ranges_for_later_rows():
    fitted = IBk().fit(points([0, 0, 1], [1, 1, 2]))
    assert fitted.predict(points([0.9, 0.3, 0])).tolist() == [2]
    assert fitted.predict(points([100, 0, 0], [0.9, 0.3, 0]))[1] == 1


def test_the_chosen_k_is_a_measure():
    fitted = wk.parse("IBk -K 3 -X").fit(wk.dataset("weather.numeric"))
    assert fitted.model.measures() == {"measureKNN": 1}
