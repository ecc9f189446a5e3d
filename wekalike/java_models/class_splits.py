"""Classifiers that put one question about the class to each member."""

from itertools import combinations

from wekalike.classifiers.meta.boosting import as_numbers
from wekalike.classifiers.meta.multi_class import (
    MultiClassClassifier,
    OneEachModel,
    OutputCodeModel,
    PairsModel,
    UnsplitModel,
)
from wekalike.classifiers.meta.two_class import Problem
from wekalike.classifiers.meta.via_regression import ClassificationViaRegression, ViaRegressionModel
from wekalike.core import Fitted, Model, Updateable
from wekalike.data import Header
from wekalike.java_models.ensembles import read_members
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, class_shares, read_classifier
from wekalike.java_models.rows import no_rows

_META = "weka.classifiers.meta"
_INDICATOR = "weka.filters.unsupervised.attribute.MakeIndicator"


def _problems(saved: JavaObject, in_pairs: bool, header: Header) -> tuple[Problem, ...]:
    classes, filters = header.num_classes, saved.items("m_ClassFilters")
    if in_pairs:
        saved.require(len(filters) == classes * (classes - 1) // 2, "m_ClassFilters")
        return tuple(Problem.pair(header, *pair) for pair in combinations(range(classes), 2))
    ranges = (each.child("m_ValIndex") for each in saved.children("m_ClassFilters", _INDICATOR))
    return tuple(Problem.against_rest(header, ",".join(r.texts("m_RangeStrings"))) for r in ranges)


def _multi_class(saved: JavaObject, scheme: MultiClassClassifier, header: Header) -> Model:
    title, in_pairs = "MultiClassClassifier", scheme.method == "1-against-1"
    if header.num_classes <= 2:
        (only,) = saved.children("m_Classifiers", size=1)
        return UnsplitModel(read_classifier(only, header), title)

    def member(item: object, problem: Problem) -> Fitted | None:
        asked = problem.rows(no_rows(header)).header
        return None if item is None else read_classifier(saved.member(item, "m_Classifiers"), asked)

    problems = _problems(saved, in_pairs, header)
    members = tuple(map(member, saved.items("m_Classifiers", len(problems)), problems))
    prior = class_shares(saved.child("m_ZeroR"), header)
    if in_pairs:
        weights = saved.floats("m_SumOfWeights", len(problems))
        # Without any vote, the updateable one leaves a row unclassified.
        prior *= not isinstance(scheme, Updateable)
        return PairsModel(title, problems, members, prior, weights, scheme.use_pairwise_coupling)
    if scheme.method == "1-against-all":
        return OneEachModel(title, problems, members, prior)
    return OutputCodeModel(title, problems, members, prior, scheme.log_loss_decoding)


def _via_regression(
    saved: JavaObject, scheme: ClassificationViaRegression, header: Header
) -> ViaRegressionModel:
    inner = as_numbers(no_rows(header)).header
    return ViaRegressionModel(inner, read_members(saved, inner, header.num_classes))


_HEADERS = "m_ClassAttribute", "m_ClassFilters.m_InputFormat", "m_Classifiers"
READERS = [
    JavaReader(f"{_META}.MultiClassClassifier", _multi_class, headers=_HEADERS),
    JavaReader(f"{_META}.MultiClassClassifierUpdateable", _multi_class, headers=_HEADERS),
    JavaReader(
        f"{_META}.ClassificationViaRegression",
        _via_regression,
        headers=("m_ClassFilters.m_InputFormat",),
    ),
]
