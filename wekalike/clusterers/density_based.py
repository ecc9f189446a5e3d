"""MakeDensityBasedClusterer: fit a distribution to each cluster that another scheme has found."""

import math
import sys
from dataclasses import replace
from typing import Self

import numpy as np

from wekalike.clusterers.base import Clusterer, ClusterModel, FittedClusterer
from wekalike.clusterers.em_start import Groups, group_rows, smoothed
from wekalike.clusterers.mixture import FilledRows, Mixture, MixtureModel
from wekalike.clusterers.sparse_rows import SparseCentres, stays_sparse
from wekalike.core import Capabilities, nested, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import log, ordered_sum


class DensityBasedModel(MixtureModel):
    """The mixture, and the clusters that it was fitted to."""

    clusterer: FittedClusterer

    def describe(self, header: Header) -> str:
        return (
            f"MakeDensityBasedClusterer: \n\nWrapped clusterer: {self.clusterer.describe()}"
            "\nFitted estimators (with ML estimates of variance):\n"
            + "".join(self.mixture.cluster_by_cluster(header))
        )


class MakeDensityBasedClusterer(Clusterer, name="weka.clusterers.MakeDensityBasedClusterer"):
    """Give any clusterer a log likelihood, by fitting normal curves and label counts to it.

    Rows then go to the most probable cluster, which need not be the one that they were in.
    """

    capabilities = Capabilities(no_class=True, weights=True)
    has_density = True

    min_std_dev: float = option("-M", "The least standard deviation.", default=1e-6, min=0)
    clusterer: Clusterer = nested(
        "-W", "The clusterer.", default="weka.clusterers.SimpleKMeans", style="tail"
    )

    def supports(self) -> Capabilities:
        inner = self.clusterer.supports()
        return replace(self.capabilities.narrowed(inner), missing=True, weights=inner.weights)

    def after(self, model: ClusterModel) -> Self:
        assert isinstance(model, DensityBasedModel)
        return self.replace(clusterer=self.clusterer.after(model.clusterer.model))

    def build(self, data: Instances) -> DensityBasedModel:
        refuse_huge(data, self.short_name())
        fill, filled = ReplaceMissingValues().build(data)
        inner = self.clusterer.fit(
            filled if self.clusterer.supports().weights else filled.with_weights(None)
        )
        clusters = inner.assign(filled)
        # Noise belongs to no cluster, and so shapes none.
        rows, count = FilledRows(filled.take(clusters >= 0)), inner.num_clusters
        if not len(rows.data):
            raise DataError(f"{self.clusterer.short_name()} found no cluster to fit a density to.")
        clusters = clusters[clusters >= 0]
        with np.errstate(all="ignore"):
            add_up = _sparse_groups if stays_sparse(rows.data) else _groups
            (sizes, means, counts), squares = add_up(rows, clusters, count)
            deviations = np.where(sizes > 0, np.sqrt(squares.T / sizes), sys.float_info.max).T
            deviations = rows.widened(deviations, deviations <= self.min_std_dev, self.min_std_dev)
        priors, constant = (sizes + 1) / ordered_sum(sizes + 1), 0.5 * float(log(2 * math.pi))
        mixture = Mixture(priors, means, deviations, rows.starts, *smoothed(rows, counts), constant)
        return DensityBasedModel(fill, mixture, inner)


def _groups(rows: FilledRows, clusters: Ints, count: int) -> tuple[Groups, Floats]:
    """With the groups, each one's sums of squared gaps from its means."""
    groups = group_rows(rows, np.arange(len(clusters)), clusters, count)
    gaps = groups.centres.T[:, clusters] - rows.columns
    squares = [np.bincount(clusters, rows.weights * gap * gap, count) for gap in gaps]
    return groups, np.array(squares, dtype=float).T


def _sparse_groups(rows: FilledRows, clusters: Ints, count: int) -> tuple[Groups, Floats]:
    centres = SparseCentres(rows.data, medians=False)
    counts = np.delete(centres.label_counts(clusters), centres.starts[1:] - 1, axis=1)
    # A cluster with no rows has zeros.
    sizes, means, squares, counts = (
        np.pad(np.where(np.isnan(table), 0, table), [(0, count - len(table)), (0, 0)])
        for table in (*centres.moments(clusters), counts)
    )
    return Groups(sizes[:, 0], means, counts), squares
