"""DBSCAN: Ester, Kriegel, Sander and Xu's (1996) clusters of rows that lie densely together."""

import math
from typing import Any

import numpy as np

from wekalike.clusterers.base import Clusterer, ClusterModel
from wekalike.core import Capabilities, Transform, nested, option
from wekalike.data import Bools, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.sparse import rows_of
from wekalike.data.text import row_text
from wekalike.errors import OptionError
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import java_double
from wekalike.monitor import checkpoint, report_progress
from wekalike.neighbours import DistanceFunction, EuclideanDistance, ManhattanDistance, Metric
from wekalike.neighbours.metric import query_blocks

_PACKAGE = "weka.clusterers.forOPTICSAndDBScan"
_DATABASE = f"{_PACKAGE}.Databases.SequentialDatabase"
_EUCLIDEAN = f"{_PACKAGE}.DataObjects.EuclideanDataObject"
_DISTANCES = {
    _EUCLIDEAN: EuclideanDistance,
    f"{_PACKAGE}.DataObjects.ManhattanDataObject": ManhattanDistance,
}


class DBSCANModel(ClusterModel):
    """The filled rows, the cluster of each or -1 for noise, and which of them are core rows."""

    scheme: "DBSCAN"
    fill: Transform
    metric: Metric
    rows: Instances
    clusters: Ints
    core: Bools

    def num_clusters(self) -> int:
        return int(self.clusters.max()) + 1

    def assign(self, data: Instances) -> Ints:
        """A training row keeps its cluster. Another gets that of a core row within reach."""
        values, points = self.metric.rows(self.fill.apply(data)), self.metric.rows(self.rows)
        nearest, distances = self.metric.nearest(points, values)
        clusters, new = self.clusters[nearest[:, 0]], distances[:, 0] > 0
        if self.core.any():
            cores = rows_of(points, np.flatnonzero(self.core))
            nearest, distances = self.metric.nearest(cores, rows_of(values, np.flatnonzero(new)))
            reached = distances[:, 0] < self.scheme.epsilon
            clusters[new] = np.where(reached, self.clusters[self.core][nearest[:, 0]], -1)
        return clusters

    def describe(self, header: Header) -> str:
        scheme, width = self.scheme, int(math.log10(len(self.rows))) + 1
        lines = (
            f"({i:{width}}.) {row_text(self.rows, i)[:69]:69}  -->  {'NOISE' if k < 0 else k}\n"
            for i, k in enumerate(self.clusters.tolist())
        )
        return (
            f"DBSCAN clustering results\n{'=' * 88}\n\nClustered DataObjects: {len(self.rows)}\n"
            f"Number of attributes: {len(header.attributes)}\n"
            f"Epsilon: {java_double(scheme.epsilon)}; minPoints: {scheme.min_points}\n"
            f"Index: {scheme.database_type}\n"
            f"Distance-type: {scheme.distance_function or scheme.database_distance_type}\n"
            f"Number of generated clusters: {self.num_clusters()}\n\n{''.join(lines)}\n"
        )


class DBSCAN(Clusterer, name="weka.clusterers.DBSCAN"):
    """Join core rows, which have -M rows within the distance -E, and the rows around them.

    A row that is near no core row is noise, and stays unclustered.
    """

    capabilities = Capabilities(no_class=True)

    epsilon: float = option("-E", "The distance within which rows are near.", default=0.9, min=0)
    min_points: int = option("-M", "The near rows of a core row, itself too.", default=6, min=1)
    database_type: str = option(
        "-I", "The only index.", default=_DATABASE, choices=[_DATABASE], gui="database_Type"
    )
    database_distance_type: str = option(
        "-D",
        "The distance.",
        default=_EUCLIDEAN,
        choices=[*_DISTANCES],
        gui="database_distanceType",
    )
    distance_function: DistanceFunction | None = nested(
        "-A", "In place of -D, any distance, as in the package for Weka 3.8.", default=None
    )

    def validate(self) -> None:
        if self.distance_function and self.database_distance_type != _EUCLIDEAN:
            raise OptionError("DBSCAN takes a distance by -A or -D, not both.")

    def build(self, data: Instances) -> DBSCANModel:
        refuse_huge(data, self.short_name(), squared=False)
        fill, rows = ReplaceMissingValues().build(data)
        metric = (self.distance_function or _DISTANCES[self.database_distance_type]()).build(rows)
        core, points = np.zeros(len(rows), bool), metric.rows(rows)
        if self.min_points <= len(rows):
            core = metric.nearest(points, points, self.min_points)[1][:, -1] < self.epsilon
        clusters, count = np.full(len(rows), -1), 0
        everyone = np.arange(len(rows))
        # Weka sorts the numbers of the rows as text.
        for first in sorted(np.flatnonzero(core).tolist(), key=str):
            if clusters[first] < 0:
                report_progress("Growing clusters", int((clusters >= 0).sum()), len(rows))
                # The first row's neighbours are taken even from an earlier cluster.
                added = np.flatnonzero(self._near(metric, points, everyone, np.array([first])))
                while len(added):
                    clusters[added] = count
                    free = np.flatnonzero(clusters < 0)
                    added = free[self._near(metric, points, free, added[core[added]])]
                count += 1
        return DBSCANModel(self, fill, metric, rows, clusters, core)

    def _near(self, metric: Metric, points: Any, rows: Ints, cores: Ints) -> Bools:
        """Which of the rows are near any of the cores."""
        near, centres = np.zeros(len(rows), bool), rows_of(points, cores)
        for block in query_blocks(len(cores), len(rows)):
            checkpoint()
            distances = metric.nearest(centres, rows_of(points, rows[block]))[1]
            near[block] = distances[:, 0] < self.epsilon
        return near
