"""FarthestFirst: Hochbaum and Shmoys's quick answer to the k-centre problem."""

from wekalike.clusterers.base import Clusterer, ClusterModel
from wekalike.clusterers.nearest import nearest_centres
from wekalike.clusterers.starts import farthest_rows
from wekalike.core import Capabilities, Seeded, Transform, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, java_double
from wekalike.neighbours import EuclideanDistance, Metric


class FarthestFirstModel(ClusterModel):
    """The rows that were chosen as centres."""

    fill: Transform
    metric: Metric
    centres: Floats

    def num_clusters(self) -> int:
        return len(self.centres)

    def assign(self, data: Instances) -> Ints:
        return nearest_centres(self.metric, self.centres, self.fill.apply(data))

    def describe(self, header: Header) -> str:
        text = "\nFarthestFirst\n==============\n\nCluster centroids:\n"
        for k, centre in enumerate(self.centres.tolist()):
            pairs = zip(header.attributes, centre, strict=True)
            cells = (a.labels[int(v)] if a.labels else java_double(v) for a, v in pairs)
            text += f"\nCluster {k}\n\t {' '.join(cells)}"
        return text + "\n\n"


class FarthestFirst(Seeded, Clusterer, name="weka.clusterers.FarthestFirst"):
    """Take a random row as the first centre, and then always the row farthest from all centres."""

    capabilities = Capabilities(date=False, no_class=True)

    num_clusters: int = option("-N", "The number of clusters.", default=2, min=1)

    def build(self, data: Instances) -> FarthestFirstModel:
        refuse_huge(data, self.short_name(), squared=False)
        fill, rows = ReplaceMissingValues().build(data)
        metric = EuclideanDistance().build(rows)
        chosen = farthest_rows(rows, self.num_clusters, Random(self.seed), metric)
        return FarthestFirstModel(fill, metric, rows.take(chosen).values)
