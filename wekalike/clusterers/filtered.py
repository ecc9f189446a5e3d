"""FilteredClusterer: a filter that learns from the training rows, then a clusterer."""

import numpy as np

from wekalike.clusterers.base import Clusterer, ClusterModel, FittedClusterer
from wekalike.core import Capabilities, Filter, FittedFilter, nested
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.io.arff_writer import header_text


class FilteredClusterModel(ClusterModel):
    """A fitted filter, and the clusters of its output."""

    filter: FittedFilter
    clusterer: FittedClusterer

    def num_clusters(self) -> int:
        return self.clusterer.num_clusters

    def assign(self, data: Instances) -> Ints:
        # A row that the filter drops is unclustered.
        clusters = np.full(len(data), -1, dtype=np.intp)
        clusters[self.filter.keeps(data)] = self.clusterer.assign(self.filter.apply(data))
        return clusters

    def distribution(self, data: Instances) -> Floats:
        shares = np.zeros((len(data), self.num_clusters()))
        shares[self.filter.keeps(data)] = self.clusterer.distribution(self.filter.apply(data))
        return shares

    def describe(self, header: Header) -> str:
        return (
            f"FilteredClusterer using {self.clusterer.scheme.spec()} "
            f"on data filtered through {self.filter.scheme.spec()}\n\n"
            f"Filtered Header\n{header_text(self.clusterer.header)}\n\n"
            f"Clusterer Model\n{self.clusterer.describe()}"
        )

    def graph(self, header: Header) -> str | None:
        return self.clusterer.graph()

    def diagram(self, header: Header) -> Diagram | None:
        return self.clusterer.diagram()


class FilteredClusterer(Clusterer, name="weka.clusterers.FilteredClusterer"):
    """Cluster the output of a filter. With Remove, this is the Explorer's "Ignore attributes"."""

    capabilities = Capabilities.everything(min_rows=1)

    filter: Filter = nested("-F", "The filter, with its options.", default="weka.filters.AllFilter")
    clusterer: Clusterer = nested(
        "-W", "The clusterer.", default="weka.clusterers.SimpleKMeans", style="tail"
    )

    def build(self, data: Instances) -> FilteredClusterModel:
        transform, rows = self.filter.fit(data)
        return FilteredClusterModel(transform, self.clusterer.fit(rows))
