"""Clusterers, with the attributes that the Explorer was told to ignore."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekalike.clusterers.base import Clusterer, ClusterModel, FittedClusterer
from wekalike.clusterers.centres import ClusterSummary
from wekalike.clusterers.density_based import DensityBasedModel
from wekalike.clusterers.em import EM
from wekalike.clusterers.em_model import EMModel
from wekalike.clusterers.em_start import LOG_ROOT_TWO_PI
from wekalike.clusterers.farthest_first import FarthestFirst, FarthestFirstModel
from wekalike.clusterers.filtered import FilteredClusterer, FilteredClusterModel
from wekalike.clusterers.k_means import SimpleKMeans
from wekalike.clusterers.k_means_model import KMeansModel
from wekalike.clusterers.mixture import FilledRows, Mixture
from wekalike.data import Floats, Header
from wekalike.data.ranges import range_text
from wekalike.filters.attribute.remove import Remove
from wekalike.java_models.bayes import label_counts
from wekalike.java_models.lazy import read_metric
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import (
    JavaReader,
    inner_header,
    read_filter,
    read_learnt,
    read_scheme,
    require_fit,
)
from wekalike.java_models.rows import are_codes, missing_row, no_rows, read_instances
from wekalike.javacompat import log, ordered_sum
from wekalike.neighbours import EuclideanDistance

_PACKAGE = "weka.clusterers"


def read_clusterer(saved: JavaObject, whole: Header | None) -> FittedClusterer:
    """`whole` is the header after the model. The Explorer saves it with the ignored attributes."""
    scheme, own = read_scheme(saved, Clusterer), inner_header(saved) or whole
    if own is None:
        saved.refuse("without a header")
    own = own.with_class(None)
    model = read_learnt(saved, scheme, own, ClusterModel)
    fitted = FittedClusterer(scheme, own, model)
    fitted.assign(missing_row(own))
    whole, used = (whole or own).with_class(None), set(own.names)
    ignored = [j for j, name in enumerate(whole.names) if name not in used]
    removal, rows = Remove(attribute_indices=range_text(ignored)).fit(no_rows(whole))
    require_fit(saved, own, rows.header)
    if len(ignored) < 2:
        return FittedClusterer(scheme, whole.with_class(ignored[0] if ignored else None), model)
    outer = FilteredClusterer(filter=removal.scheme, clusterer=scheme)
    return FittedClusterer(outer, whole, FilteredClusterModel(removal, fitted))


def _summary(
    saved: JavaObject, header: Header, sizes: Floats, tables: list[Floats], counts: list[Any]
) -> ClusterSummary:
    """`tables` are the centres, deviations and missing weights; `counts` those of the labels."""
    centres, deviations, missing = (
        table.reshape(len(sizes), len(header.names)) for table in tables
    )
    by_attribute: list[Floats | None] = []
    for j, attribute in enumerate(header.attributes):
        size = len(attribute.labels)
        if not attribute.is_nominal:
            by_attribute.append(None)
            continue
        # Weka marks a label that is mostly missing with -1.
        centres[centres[:, j] == -1, j] = np.nan
        saved.require(are_codes(centres[:, j], size), "centre")
        known = [saved.array(row[j], "count of labels", size) for row in counts]
        by_attribute.append(np.column_stack([known, missing[:, j]]))
    return ClusterSummary(sizes, centres, deviations, tuple(by_attribute))


def _cells(saved: JavaObject, field: str, width: int) -> Floats:
    rows = saved.child(field, "weka.core.Instances").children("m_Instances")
    return np.array([row.floats("m_AttValues", width) for row in rows])


def _k_means(saved: JavaObject, scheme: SimpleKMeans, header: Header) -> KMeansModel:
    width = len(header.attributes)
    centres = _cells(saved, "m_ClusterCentroids", width)
    sizes = saved.floats("m_ClusterSizes", len(centres))
    spreads, spread = np.zeros_like(centres), np.zeros(width)
    if scheme.display_std_devs:
        spreads, spread = _cells(saved, "m_ClusterStdDevs", width), saved.floats("m_FullStdDevs")
    missing = saved.floats("m_ClusterMissingCounts", None, width)[: len(centres)]
    counts = saved.rows("m_ClusterNominalCounts")[: len(centres)]
    parts = _summary(saved, header, sizes, [centres, spreads, missing], counts)
    overall = [
        saved.floats("m_FullMeansOrMediansOrModes"),
        spread,
        saved.floats("m_FullMissingCounts"),
    ]
    total = np.array([ordered_sum(sizes)])
    whole = _summary(saved, header, total, overall, [saved.items("m_FullNominalCounts")])
    fill = None
    if not scheme.dont_replace_missing_values:
        fill = read_filter(saved.child("m_ReplaceMissingFilter"), header)[0].transform
    metric = read_metric(saved.child("m_DistanceFunction"), header)
    first = read_instances(saved.child("m_initialStartPoints"))
    course = saved.whole("m_Iterations"), float(ordered_sum(saved.floats("m_squaredErrors")))
    return KMeansModel(scheme, fill, metric, first, *course, whole, parts)


def _farthest(saved: JavaObject, scheme: FarthestFirst, header: Header) -> FarthestFirstModel:
    fill = read_filter(saved.child("m_ReplaceMissingFilter"), header)[0].transform
    metric, width = EuclideanDistance().build(no_rows(header)), len(header.attributes)
    low, high = (saved.floats(field, width)[metric.columns] for field in ("m_Min", "m_Max"))
    centres = read_instances(saved.child("m_ClusterCentroids")).values
    return FarthestFirstModel(fill, replace(metric, low=low, high=high), centres)


def _mixture(saved: JavaObject, header: Header, count: int, constant: float) -> Mixture:
    width = len(header.attributes)
    normals = saved.floats("m_modelNormal", None, width, None)[:count]
    priors, estimators = saved.floats("m_priors")[:count], saved.rows("m_model")[:count]
    tables, totals = [np.empty((len(priors), 0))], np.zeros((len(priors), width))
    for j, attribute in enumerate(header.attributes):
        if attribute.is_nominal:
            members = [saved.member(row[j], "m_model") for row in estimators]
            found = label_counts(members, len(attribute.labels))
            tables.append(found.counts.T)
            totals[:, j] = found.totals
    means, deviations = normals[:, :, 0].copy(), normals[:, :, 1].copy()
    starts = FilledRows(no_rows(header)).starts
    return Mixture(priors, means, deviations, starts, np.hstack(tables), totals, constant)


def _em(saved: JavaObject, scheme: EM, header: Header) -> EMModel:
    mixture = _mixture(saved, header, saved.whole("m_num_clusters"), LOG_ROOT_TWO_PI)
    fill = read_filter(saved.child("m_replaceMissing"), header)[0].transform
    return EMModel(fill, mixture, scheme, saved.whole("m_iterationsPerformed"))


def _density(saved: JavaObject, scheme: Clusterer, header: Header) -> DensityBasedModel:
    fill, filled = read_filter(saved.child("m_replaceMissing"), header)
    inner = read_clusterer(saved.child("m_wrappedClusterer"), filled)
    mixture = _mixture(saved, header, inner.num_clusters, 0.5 * float(log(2 * np.pi)))
    return DensityBasedModel(fill.transform, mixture, inner)


def _filtered(saved: JavaObject, scheme: FilteredClusterer, header: Header) -> ClusterModel:
    fitted, output = read_filter(saved.child("m_Filter"), header)
    return FilteredClusterModel(fitted, read_clusterer(saved.child("m_Clusterer"), output))


READERS = [
    JavaReader(f"{_PACKAGE}.SimpleKMeans", _k_means, headers=("m_ClusterCentroids",)),
    JavaReader(f"{_PACKAGE}.EM", _em, headers=("m_theInstances",)),
    JavaReader(f"{_PACKAGE}.FarthestFirst", _farthest, headers=("m_ClusterCentroids",)),
    JavaReader(f"{_PACKAGE}.MakeDensityBasedClusterer", _density, headers=("m_theInstances",)),
    JavaReader(f"{_PACKAGE}.FilteredClusterer", _filtered, headers=("m_Filter.m_InputFormat",)),
]
