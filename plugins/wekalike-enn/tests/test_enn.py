from wekalike_enn import EditedNearestNeighbours

import wekalike as wk
from wekalike.testing import check_scheme

# An "a" lies among the "b"s at 11.5, and a "b" among the "a"s at 2.5.
PLACES = [0, 1, 2, 2.5, 3, 4, 5, 10, 11, 11.5, 12, 13]
DATA = wk.from_numpy([[x] for x in PLACES], list("aaabaaabbabb"))


def removed(scheme):
    return sorted(set(PLACES) - set(scheme.fit(DATA)[1].column(0)))


def test_it_passes_the_battery():
    check_scheme(EditedNearestNeighbours)


def test_strays_go_but_the_rarest_class_is_spared():
    assert removed(EditedNearestNeighbours()) == [11.5]
    assert removed(EditedNearestNeighbours(spare_minority=False)) == [2.5, 11.5]
