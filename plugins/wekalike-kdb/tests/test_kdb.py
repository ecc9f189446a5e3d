from wekalike_kdb import KDependence

import wekalike as wk
from wekalike.classifiers.bayes import SimpleEstimator
from wekalike.testing import check_scheme


def test_it_passes_the_battery():
    check_scheme(KDependence)


def test_parents_are_more_informative_than_their_children():
    # Information gains: outlook 0.247, humidity 0.152, windy 0.048, temperature 0.029.
    outlook, temperature, humidity, windy, play = range(5)
    parents = KDependence(k=3).search(wk.dataset("weather.nominal"), SimpleEstimator()).parents
    assert [set(parents[node]) for node in (play, outlook, humidity, windy, temperature)] == [
        set(),
        {play},
        {play, outlook},
        {play, outlook, humidity},
        {play, outlook, humidity, windy},
    ]
