"""The lazy learners, and the distances that they share with SimpleKMeans."""

from dataclasses import replace

from wekalike.classifiers.lazy.ibk import IBk, IBkModel
from wekalike.classifiers.lazy.kstar import KStar, KStarModel
from wekalike.classifiers.lazy.lwl import LWL, LWLModel
from wekalike.data import Header, Instances
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_scheme
from wekalike.java_models.rows import no_rows, read_instances
from wekalike.neighbours import DistanceFunction, RangeMetric


def read_metric(saved: JavaObject, header: Header) -> RangeMetric:
    """The saved ranges may be wider than the training rows', as each test row widens them."""
    function = read_scheme(saved, DistanceFunction)
    settled = saved.flag("m_Validated")
    data = no_rows(header) if settled else read_instances(saved.child("m_Data"))
    saved.require(not header.difference(data.header), "m_Data")
    metric = function.build(data)
    if not isinstance(metric, RangeMetric):
        saved.refuse("that wekalike has no reader for")
    if not settled:
        return metric
    low, high, _ = saved.floats("m_Ranges", len(header.attributes), 3)[metric.columns].T.copy()
    return replace(metric, low=low, high=high)


def _training_rows(saved: JavaObject) -> Instances:
    train = read_instances(saved.child("m_Train"))
    saved.require(len(train.labelled()) == len(train), "m_Train")
    return train


def _search_metric(saved: JavaObject, header: Header) -> RangeMetric:
    return read_metric(saved.child("m_NNSearch").child("m_DistanceFunction"), header)


def _ibk(saved: JavaObject, scheme: IBk, header: Header) -> IBkModel:
    train, metric = _training_rows(saved), _search_metric(saved, header)
    saved.require(saved.whole("m_kNN") > 0, "m_kNN")
    model = IBkModel(scheme, train, metric, saved.whole("m_kNN"))
    # Weka puts off the choice of k until the model is first used.
    if scheme.cross_validate and not saved.flag("m_kNNValid") and scheme.knn > 1 and len(train):
        return replace(model, k=replace(model, k=scheme.knn).best_k())
    return model


def _k_star(saved: JavaObject, scheme: KStar, header: Header) -> KStarModel:
    return KStarModel(scheme, _training_rows(saved))


def _lwl(saved: JavaObject, scheme: LWL, header: Header) -> LWLModel:
    return LWLModel(scheme, _training_rows(saved), _search_metric(saved, header))


READERS = [
    JavaReader("weka.classifiers.lazy.IBk", _ibk, headers=("m_Train",)),
    JavaReader("weka.classifiers.lazy.KStar", _k_star, headers=("m_Train",)),
    JavaReader("weka.classifiers.lazy.LWL", _lwl, headers=("m_Train",)),
]
