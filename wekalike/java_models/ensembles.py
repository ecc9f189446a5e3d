"""Classifiers that combine several others."""

import math
from dataclasses import replace

import numpy as np

from wekalike.classifiers.meta.ada_boost import AdaBoostM1, AdaBoostModel
from wekalike.classifiers.meta.additive_regression import (
    AdditiveRegression,
    AdditiveRegressionModel,
)
from wekalike.classifiers.meta.bagging import Bagged, BaggingModel
from wekalike.classifiers.meta.boosting import as_numbers
from wekalike.classifiers.meta.committee import Committee, CommitteeModel
from wekalike.classifiers.meta.logit_boost import LogitBoost, LogitBoostModel
from wekalike.classifiers.meta.stacking import Stacking, StackingModel
from wekalike.classifiers.meta.vote import Vote, VoteModel
from wekalike.classifiers.trees.random_forest import RandomForest, RandomForestModel
from wekalike.core import Classifier, Model
from wekalike.data import Header
from wekalike.evaluation.counts import ratio
from wekalike.evaluation.evaluation import kappa_of
from wekalike.evaluation.figures import SummaryFigures
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import (
    JavaReader,
    read_classifier,
    read_scheme,
    require_fit,
    stand_in,
)
from wekalike.java_models.rows import header_in, no_rows

_META = "weka.classifiers.meta"


def read_members(saved: JavaObject, header: Header, count: int | None = None) -> tuple[Model, ...]:
    """The models in `m_Classifiers`, or the first so many."""
    members = [saved.member(each, "m_Classifiers") for each in saved.items("m_Classifiers")[:count]]
    saved.require(members and count in (None, len(members)), "m_Classifiers")
    return tuple(read_classifier(member, header).model for member in members)


def _correlation(sums: JavaObject, weight: float) -> float:
    x, y = sums.numbers("m_SumClass", "m_SumPredicted")
    products = sums.numbers("m_SumSqrClass", "m_SumSqrPredicted", "m_SumClassPredicted")
    xx, yy, xy = (products - np.array([x * x, y * y, x * y]) / weight).tolist()
    return 0.0 if xx * yy <= 0 else float(xy / math.sqrt(xx * yy))


def _figures(sums: JavaObject, header: Header, information: bool) -> SummaryFigures:
    """The summary of one of Weka's evaluations, from the sums that it keeps."""
    counts = sums.numbers("m_WithClass", "m_Unclassified", "m_MissingClass").tolist()
    figures, total, classified = SummaryFigures(*counts), counts[0], counts[0] - counts[1]
    if not total > 0:
        return figures
    absolute, squared = ratio(sums.numbers("m_SumAbsErr", "m_SumSqrErr"), classified).tolist()
    priors = ratio(sums.numbers("m_SumPriorAbsErr", "m_SumPriorSqrErr"), total)
    errors = absolute, math.sqrt(squared)
    relative = ratio(100 * np.array(errors), [priors[0], np.sqrt(priors[1])]).tolist()
    figures = replace(figures, errors=errors, relative_errors=tuple(relative))
    if not header.class_attribute.is_nominal:
        return replace(figures, correlation=_correlation(sums, classified))
    kappa = kappa_of(sums.floats("m_ConfusionMatrix", header.num_classes, header.num_classes))
    bits = sums.numbers("m_SumKBInfo", "m_SumPriorEntropy", "m_SumSchemeEntropy").tolist()
    return replace(
        figures,
        agreement=(sums.number("m_Correct"), sums.number("m_Incorrect"), kappa),
        information=tuple(bits) if information else None,
    )


def _bagging(saved: JavaObject, scheme: Bagged, header: Header) -> BaggingModel:
    # The file does not say how many rows there were, so the bags cannot be drawn again.
    base, unknown_rows = read_scheme(saved.child("m_Classifier"), Classifier), -1
    drawing = scheme.seed, scheme.bag_size_percent, unknown_rows
    model = BaggingModel(base, read_members(saved, header), *drawing, scheme.print_classifiers)
    if not scheme.calc_out_of_bag:
        return model
    sums = saved.child("m_OutOfBagEvaluationObject", "weka.classifiers.evaluation.Evaluation")
    figures = _figures(sums, header, scheme.output_out_of_bag_complexity_statistics)
    error = figures.errors[1] if figures.errors else math.nan
    error = figures.agreement[1] / figures.total if figures.agreement else error
    return replace(model, figures=figures, error=error)


def _forest(saved: JavaObject, scheme: RandomForest, header: Header) -> RandomForestModel:
    if saved.is_from_3_6:
        saved = saved.child("m_bagger", f"{_META}.Bagging")
    fields = vars(_bagging(saved, scheme, header))
    return RandomForestModel(**fields, shows_importance=scheme.compute_attribute_importance)


def _ada_boost(saved: JavaObject, scheme: AdaBoostM1, header: Header) -> Model:
    if saved.has("m_ZeroR"):
        return stand_in(saved.child("m_ZeroR"), scheme, header)
    votes = saved.floats("m_Betas")
    count = saved.whole("m_NumIterationsPerformed", len(votes) + 1)
    return AdaBoostModel(read_members(saved, header, count), votes[:count])


def _logit_boost(saved: JavaObject, scheme: LogitBoost, header: Header) -> Model:
    if saved.has("m_ZeroR"):
        return stand_in(saved.child("m_ZeroR"), scheme, header)
    inner, classes = header_in(saved, "m_NumericClassData"), header.num_classes
    require_fit(saved, inner, as_numbers(no_rows(header), inner.class_attribute.name).header)
    rounds = []
    for row in saved.rows("m_Classifiers", saved.whole("m_NumGenerated")):
        # With two classes, the second regression is the negative of the first.
        members = [saved.member(each, "m_Classifiers") for each in row[: classes - (classes == 2)]]
        saved.require(len(row) == classes, "m_Classifiers")
        rounds.append(tuple(read_classifier(member, inner).model for member in members))
    decimals = scheme.num_decimal_places if scheme.use_estimated_priors else None
    start = saved.floats("m_InitialFs", classes)
    return LogitBoostModel(inner, start, scheme.shrinkage, tuple(rounds), decimals)


def _additive(saved: JavaObject, scheme: AdditiveRegression, header: Header) -> Model:
    members = read_members(saved, header) if saved.flag("m_SuitableData") else ()
    start = saved.number("m_InitialPrediction")
    return AdditiveRegressionModel(scheme.classifier.name, start, scheme.shrinkage, members)


def _committee(saved: JavaObject, scheme: Committee, header: Header) -> Model:
    if saved.has("m_ZeroR"):
        return stand_in(saved.child("m_ZeroR"), scheme, header)
    return CommitteeModel(read_members(saved, header))


def _vote(saved: JavaObject, scheme: Vote, header: Header) -> VoteModel:
    # Weka lists and asks the members that -P loaded after those that it trained.
    fields = "m_Classifiers", "m_preBuiltClassifiers"
    members = [read_classifier(each, header) for field in fields for each in saved.children(field)]
    schemes, models = tuple(m.scheme for m in members), tuple(m.model for m in members)
    return VoteModel(schemes, models, scheme.combination_rule, not scheme.do_not_print_models)


def _stacking(saved: JavaObject, scheme: Stacking, header: Header) -> StackingModel:
    meta = read_classifier(saved.child("m_MetaClassifier"), header_in(saved, "m_MetaFormat"))
    return StackingModel(read_members(saved, header), meta)


READERS = [
    JavaReader(f"{_META}.Bagging", _bagging, headers=("m_data", "m_Classifiers")),
    JavaReader(
        "weka.classifiers.trees.RandomForest",
        _forest,
        headers=("m_Classifiers", "m_bagger.m_Classifiers"),
        from_3_6=True,
    ),
    JavaReader(f"{_META}.AdaBoostM1", _ada_boost, headers=("m_Classifiers",)),
    JavaReader(f"{_META}.LogitBoost", _logit_boost, headers=("m_ClassAttribute",)),
    JavaReader(f"{_META}.AdditiveRegression", _additive, headers=("m_Classifiers",)),
    JavaReader(f"{_META}.RandomCommittee", _committee, headers=("m_Classifiers",)),
    JavaReader(f"{_META}.RandomSubSpace", _committee, headers=("m_Classifiers",)),
    JavaReader(f"{_META}.Vote", _vote, headers=("m_structure", "m_Classifiers")),
    JavaReader(f"{_META}.Stacking", _stacking, headers=("m_BaseFormat",)),
]
