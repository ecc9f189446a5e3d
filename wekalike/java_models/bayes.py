"""NaiveBayes and BayesNet."""

import math

import numpy as np

from wekalike.classifiers.bayes.estimators import (
    AttributeEstimate,
    KernelEstimate,
    LabelCounts,
    NormalEstimate,
)
from wekalike.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from wekalike.classifiers.bayes.net.classifier import BayesNet
from wekalike.classifiers.bayes.net.model import BayesNetModel
from wekalike.classifiers.bayes.net.structure import Structure
from wekalike.data import Attribute, Header
from wekalike.errors import warn
from wekalike.filters.attribute.replace_missing import Fill
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_filters

_PACKAGE = "weka.classifiers.bayes"
_NORMAL, _KERNELS = "weka.estimators.NormalEstimator", "weka.estimators.KernelEstimator"
_TABLE_ROWS = (
    f"{_PACKAGE}.net.estimate.DiscreteEstimatorBayes",
    f"{_PACKAGE}.net.estimate.DiscreteEstimatorFullBayes",
)


def label_counts(estimators: list[JavaObject], labels: int) -> LabelCounts:
    """The counts of one attribute, from its estimator in each class or cluster."""
    found = [each.expect("weka.estimators.DiscreteEstimator").claimed() for each in estimators]
    counts = np.column_stack([each.floats("m_Counts", labels) for each in found])
    return LabelCounts(counts, np.array([each.number("m_SumOfCounts") for each in found]))


def _estimate(
    estimators: list[JavaObject], attribute: Attribute, from_3_6: bool
) -> AttributeEstimate:
    if attribute.is_nominal:
        return label_counts(estimators, len(attribute.labels))
    first = estimators[0].expect(_NORMAL, _KERNELS)
    precision = first.number("m_Precision")
    for each in estimators:
        each.expect(first.name).claimed()
        each.require(each.number("m_Precision") == precision > 0, "m_Precision")
    if first.name == _NORMAL:
        fields = "m_SumOfWeights", "m_SumOfValues", "m_SumOfValuesSq"
        sums = np.column_stack([each.numbers(*fields) for each in estimators])
        return NormalEstimate(precision, sums, from_3_6)
    centres, weights = [], []
    for each in estimators:
        values = each.floats("m_Values")
        count = each.whole("m_NumValues", len(values) + 1)
        centres.append(values[:count])
        weights.append(each.floats("m_Weights", len(values))[:count])
    return KernelEstimate(precision, tuple(centres), tuple(weights), from_3_6)


def _naive_bayes(saved: JavaObject, scheme: NaiveBayes, header: Header) -> NaiveBayesModel:
    filters = ["m_Disc"] if scheme.use_supervised_discretization else []
    bins, inputs = read_filters(saved, header, *filters)
    classes, estimates = header.num_classes, []
    for j, row in zip(
        inputs.inputs, saved.rows("m_Distributions", len(inputs.inputs)), strict=True
    ):
        saved.require(len(row) == classes, "m_Distributions")
        estimators = [saved.member(each, "m_Distributions") for each in row]
        estimates.append(_estimate(estimators, inputs.attributes[j], saved.is_from_3_6))
    if any(isinstance(each, KernelEstimate) and not each.from_3_6 for each in estimates):
        warn(
            "This NaiveBayes -K predicts as in Weka 3.9.7. The file does not say which release "
            "saved it, and 3.9.3 gets other probabilities from the same file."
        )
    prior = label_counts([saved.child("m_ClassDistribution")], classes)
    layout = scheme.display_model_in_old_format
    return NaiveBayesModel(prior, tuple(estimates), bins[0] if bins else None, layout)


def _parents(saved: JavaObject, count: int) -> list[int]:
    listed = saved.ints("m_nParents")
    parents: list[int] = listed[
        : saved.whole("m_nNrOfParents", min(len(listed) + 1, count))
    ].tolist()
    return parents


def _bayes_net(saved: JavaObject, scheme: BayesNet, header: Header) -> BayesNetModel:
    filters, nodes = read_filters(saved, header, "m_DiscretizeFilter", "m_MissingValuesFilter")
    sizes = [len(attribute.labels) for attribute in nodes.attributes]
    saved.require(all(sizes), "m_Instances")
    if not saved.has("m_MissingValuesFilter"):
        # Weka then learns what to fill in from no rows, which gives each first label.
        filters = (*filters, Fill(np.where(np.arange(len(sizes)) == nodes.class_index, np.nan, 0)))
    sets = saved.children("m_ParentSets", f"{_PACKAGE}.net.ParentSet", size=len(sizes))
    structure = Structure([_parents(each, len(sizes)) for each in sets])
    counts, totals, priors = [], [], []
    tables = saved.rows("m_Distributions", len(sizes))
    for size, parents, table in zip(sizes, structure.parents, tables, strict=True):
        height = math.prod(sizes[parent] for parent in parents)
        saved.require(height <= len(table), "m_Distributions")
        rows = [saved.member(row, "m_Distributions", *_TABLE_ROWS) for row in table[:height]]
        counts.append(np.array([row.claimed().floats("m_Counts", size) for row in rows]))
        totals.append(np.array([row.number("m_SumOfCounts") for row in rows]))
        priors.append(rows[0].number("m_fPrior"))
    rest = tuple(priors), saved.whole("m_NumInstances"), scheme.use_ad_tree, tuple(totals)
    return BayesNetModel(filters, nodes, structure, tuple(counts), *rest)


_BEFORE_BINS = "m_Disc.m_InputFormat", "m_Instances"
READERS = [
    JavaReader(f"{_PACKAGE}.NaiveBayes", _naive_bayes, headers=_BEFORE_BINS, from_3_6=True),
    JavaReader(f"{_PACKAGE}.NaiveBayesUpdateable", _naive_bayes, headers=_BEFORE_BINS),
    JavaReader(
        f"{_PACKAGE}.BayesNet",
        _bayes_net,
        headers=("m_DiscretizeFilter.m_InputFormat", "m_Instances"),
    ),
]
