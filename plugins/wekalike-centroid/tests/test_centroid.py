import pytest
from wekalike_centroid import ShrunkenCentroids

import wekalike as wk
from wekalike.testing import check_scheme


def test_it_passes_the_battery():
    check_scheme(ShrunkenCentroids)


def test_the_centroids_are_those_of_scikit_learn():
    neighbors, iris = pytest.importorskip("sklearn.neighbors"), wk.dataset("iris")
    peer = neighbors.NearestCentroid(shrink_threshold=6).fit(iris.values[:, :4], iris.class_codes)
    fitted = ShrunkenCentroids(shrinkage=6).fit(iris)
    assert fitted.model.centroids == pytest.approx(peer.centroids_)
    assert fitted.describe() == "The centroids differ in: sepallength, petallength, petalwidth"
