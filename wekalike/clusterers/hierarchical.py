"""HierarchicalClusterer: start with a cluster for each row, and keep merging the closest two."""

from collections.abc import Iterator

import numpy as np

from wekalike import limits
from wekalike.clusterers import _merging
from wekalike.clusterers.base import Clusterer
from wekalike.clusterers.hierarchy import Hierarchy
from wekalike.clusterers.links import LINKS, Link, distance_matrix
from wekalike.core import Capabilities, nested, option
from wekalike.data import Floats, Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.javacompat import ordered_sum
from wekalike.monitor import report_progress
from wekalike.neighbours import DistanceFunction

# The lowest rows of two clusters, and the distance that each side gives their merge.
_Merge = tuple[int, int, float, float]
_JOINING = "NEIGHBOR_JOINING"


class HierarchicalClusterer(Clusterer, name="weka.clusterers.HierarchicalClusterer"):
    """Merge the two closest clusters again and again, which makes a tree of the rows.

    A new row goes to the cluster of its nearest training row. --plot draws the dendrogram.
    """

    capabilities = Capabilities(string=True, no_class=True, weights=True)

    num_clusters: int = option(
        "-N", "The number of clusters.", default=2, convert=lambda count: max(count, 1)
    )
    link_type: str = option(
        "-L",
        "How to measure the distance between two clusters.",
        default="SINGLE",
        choices=(*LINKS, _JOINING),
    )
    print_newick: bool = option("-P", "Print each cluster's tree in Newick form.", default=False)
    distance_is_branch_length: bool = option(
        "-B", "A merge's distance is the length of its branches, not its height.", default=False
    )
    distance_function: DistanceFunction = nested(
        "-A", "The distance between rows, with its options.", default="weka.core.EuclideanDistance"
    )
    debug: bool = option(
        "-output-debug-info", "Of equally close pairs, merge the first.", default=False
    )

    def build(self, data: Instances) -> Hierarchy:
        limits.HIERARCHY_ROWS.check(len(data), "Take a sample, or use SimpleKMeans: this data")
        refuse_huge(data, self.short_name(), squared=False)
        metric, count = self.distance_function.build(data), min(self.num_clusters, len(data))
        with np.errstate(all="ignore"):
            if self.link_type == _JOINING:
                merges, made = list(_joins(distance_matrix(metric, data.values))), len(data) - 1
            else:
                made = len(data) - count
                # In debug mode Weka has no queue, and the first of equal pairs is merged.
                queued = 0 if self.debug else made
                merges = list(_merges(LINKS[self.link_type](metric, data), queued))
        table = np.array(merges, dtype=float).reshape(-1, 4)
        return Hierarchy(self, metric, data, table[:, :2].astype(np.intp), table[:, 2:], made)


def _merges(link: Link, queued: int) -> Iterator[_Merge]:
    """Down to one cluster, for the picture. The first `queued` have Weka's ties."""
    total = len(link.links) - 1
    if not total:
        return
    closest = _merging.Closest(link.links)
    for done in range(total):
        report_progress("Merging clusters", done, total)
        low, high = closest.pair(done < queued)
        yield low, high, link.links[low, high], link.links[low, high]
        if done + 1 < total:
            closest.merge(low, high, link.merge(low, high))


def _joins(distances: Floats) -> Iterator[_Merge]:
    """Saitou and Nei's neighbour joining."""
    count = len(distances)
    np.fill_diagonal(distances, 0)
    clusters, sums, alone = np.arange(count), ordered_sum(distances, axis=1), set(range(count))
    while len(clusters) > 2:
        report_progress("Joining neighbours", count - len(clusters), count)
        separations = sums[clusters] / (len(clusters) - 2)
        a, b = _merging.neighbours_to_join(distances, clusters, separations)
        low, high = int(clusters[a]), int(clusters[b])
        gap, lean = distances[low, high], separations[a] - separations[b]
        yield low, high, 0.5 * gap + 0.5 * lean, 0.5 * gap - 0.5 * lean
        alone.discard(low)
        others, clusters = np.delete(clusters, (a, b)), np.delete(clusters, b)
        # Weka does not measure anew for the last join.
        if len(others) > 1:
            old = distances[low, others], distances[high, others]
            distances[low, others] = distances[others, low] = new = (old[0] + old[1] - gap) / 2
            sums[others] += new - old[0] - old[1]
            sums[low] = ordered_sum(new)
    if len(clusters) == 2:
        low, high = clusters.tolist()
        gap = distances[low, high]
        share = gap if low in alone else 0.0 if high in alone else gap / 2
        yield low, high, share, gap - share
