"""XMeans: Pelleg and Moore's (2000) k-means, which splits clusters while that raises the BIC."""

import math
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from wekalike.clusterers.base import Clusterer, ClusterModel
from wekalike.clusterers.nearest import nearest_centres, own_distances
from wekalike.clusterers.sparse_rows import centre_finder
from wekalike.core import Capabilities, Seeded, Transform, nested, option
from wekalike.core.fitted import aligned
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError, OptionError
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.io.files import read, write
from wekalike.javacompat import Random, fixed, java_double, ordered_sum, weka_argsort
from wekalike.monitor import checkpoint, report_progress
from wekalike.neighbours import DistanceFunction, Metric

_NO_EFFECT = "Accepted as in Weka; no effect."


class XMeansModel(ClusterModel):
    """As in Weka, `distortion` is the summed distance to the centres before the last splits."""

    scheme: "XMeans"
    fill: Transform
    metric: Metric
    centres: Floats
    iterations: int
    splits_tried: int
    splits_made: int
    splits_forced: int
    distortion: float
    bic: float

    def num_clusters(self) -> int:
        return len(self.centres)

    def assign(self, data: Instances) -> Ints:
        return nearest_centres(self.metric, self.centres, self.fill.apply(data))

    def describe(self, header: Header) -> str:
        forced = self.splits_forced / self.splits_made * 100 if self.splits_made else 0
        cutoff = f"Cutoff factor                   : {java_double(self.scheme.cut_off_factor)}\n"
        return (
            f"\nXMeans\n======\nRequested iterations            : {self.scheme.max_iterations}\n"
            f"Iterations performed            : {self.iterations}\n"
            f"Splits prepared                 : {self.splits_tried}\n"
            f"Splits performed                : {self.splits_made}\n{cutoff}"
            "Percentage of splits accepted \n"
            f"by cutoff factor                : {fixed(forced, 2)} %\n"
            f"------\n{cutoff}------\n\n"
            f"Cluster centers                 : {len(self.centres)} centers\n"
            + "".join(
                f"\nCluster {k}\n{'':12}{' '.join(map(java_double, centre))}"
                for k, centre in enumerate(self.centres.tolist())
            )
            + f"\n\nDistortion: {fixed(self.distortion, 6)}\nBIC-Value : {fixed(self.bic, 6)}\n"
        )


class _Partition(NamedTuple):
    """Centres, the cluster of each row, and each cluster's rows and their summed distance."""

    centres: Floats
    clusters: Ints
    sizes: Ints
    distortions: Floats

    @classmethod
    def of(cls, rows: Instances, metric: Metric, centres: Floats, clusters: Ints) -> "_Partition":
        distances, count = own_distances(metric, centres, rows, clusters), len(centres)
        sums = np.bincount(clusters, distances, count).astype(float)
        return cls(centres, clusters, np.bincount(clusters, minlength=count), sums)

    def bic(self) -> float:
        """The Bayesian information criterion, as Weka has it: with distances not squared."""
        (count, width), total = self.centres.shape, len(self.clusters)
        n, distortions = self.sizes[self.sizes > 1], self.distortions[self.sizes > 1]
        with np.errstate(divide="ignore"):
            spread = n * width // 2 * np.log(distortions / (n - 1))
        parts = -(n / 2) * math.log(2 * math.pi) - spread - (n - 1) / 2 + n * np.log(n)
        parameters = count - 1 + count * width + count
        return float(ordered_sum(parts) - (total + parameters / 2) * math.log(total))


class _Split(NamedTuple):
    """The centres of a cluster's parts, their BIC, and how much lower that is than the whole's."""

    centres: Floats
    bic: float
    loss: float


def _k_means(rows: Instances, metric: Metric, centres: Floats, most: int) -> _Partition:
    """The centre of a cluster that becomes empty goes to 0."""
    clusters, means = np.full(len(rows), -1), centre_finder(rows)
    for _ in range(most):
        checkpoint()
        previous, clusters = clusters, nearest_centres(metric, centres, rows)
        centres = np.zeros_like(centres)
        centres[np.unique(clusters)] = means.of(clusters)
        if np.array_equal(previous, clusters):
            break
    return _Partition.of(rows, metric, centres, clusters)


class XMeans(Seeded, Clusterer, name="weka.clusterers.XMeans"):
    """Run k-means, and then split each cluster that two centres would describe better."""

    capabilities = Capabilities(nominal=False, no_class=True, weights=True)

    max_iterations: int = option("-I", "The most rounds of splitting.", default=1, min=1)
    max_k_means: int = option("-M", "The most iterations of k-means.", default=1000, min=1)
    max_k_means_for_children: int = option(
        "-J", "The most iterations of k-means within a cluster.", default=1000, min=1
    )
    min_num_clusters: int = option("-L", "The clusters to start with.", default=2, min=1, max=10**6)
    max_num_clusters: int = option("-H", "The most clusters.", default=4, min=1)
    bin_value: float = option("-B", _NO_EFFECT, default=1.0)
    use_kd_tree: bool = option("-use-kdtree", _NO_EFFECT, default=False, gui="useKDTree")
    kd_tree: str = option("-K", _NO_EFFECT, default="", always=False, gui="KDTree")
    cut_off_factor: float = option(
        "-C", "If no split is better, the share of them to try anyway.", default=0.0, min=0, max=1
    )
    distance_f: DistanceFunction = nested(
        "-D", "The distance, with its options.", default="weka.core.EuclideanDistance"
    )
    input_center_file: str | None = option(
        "-N", "A data file of the centres to start with.", default=None, file="read"
    )
    output_center_file: str | None = option(
        "-O", "Write the centres to this data file.", default=None, file="write"
    )
    debug_level: int = option("-U", _NO_EFFECT, default=0, always=False)
    seed: int = option("-S", "Seed of the first centres and the splits.", default=10)

    def validate(self) -> None:
        if self.min_num_clusters > self.max_num_clusters:
            raise OptionError("XMeans: the most clusters (-H) must be at least -L. Raise -H.")

    def build(self, data: Instances) -> XMeansModel:
        refuse_huge(data, self.short_name(), squared=False)
        fill, rows = ReplaceMissingValues().build(data)
        metric, random = self.distance_f.build(rows), Random(self.seed)
        centres, counts = self._start(rows, fill, random), np.zeros(3, int)
        for done in range(self.max_iterations):
            report_progress("Splitting clusters", done, self.max_iterations)
            whole = _k_means(rows, metric, centres, self.max_k_means)
            centres, bic = whole.centres, whole.bic()
            trials = [self._split(rows, metric, whole, k, random) for k in range(len(centres))]
            chosen, forced = self._chosen(trials)
            counts += (whole.sizes > 2).sum(), len(chosen), forced
            grown = np.vstack(
                [trials[k].centres if k in chosen else c for k, c in enumerate(centres)]
            )
            split = _Partition.of(rows, metric, grown, nearest_centres(metric, grown, rows))
            if not (chosen and split.bic() > bic):
                break
            centres, bic = grown, split.bic()
            if len(centres) >= self.max_num_clusters:
                break
        if self.output_center_file:
            write(Instances(rows.header, centres), self.output_center_file)
        distortion = float(ordered_sum(whole.distortions))
        tried, made, forced = counts.tolist()
        return XMeansModel(
            self, fill, metric, centres, done + 1, tried, made, forced, distortion, bic
        )

    def _start(self, rows: Instances, fill: Transform, random: Random) -> Floats:
        if not self.input_center_file:
            drawn = [abs(random.next_seed()) % len(rows) for _ in range(self.min_num_clusters)]
            return rows.take(drawn).values
        given = aligned(read(self.input_center_file), rows.header, "the training data")
        if not len(given):
            raise DataError(f"{self.input_center_file} has no rows to start XMeans from.")
        return fill.apply(given).values

    def _split(
        self, rows: Instances, metric: Metric, whole: _Partition, k: int, random: Random
    ) -> _Split:
        centre, own = whole.centres[k : k + 1], rows.take(whole.clusters == k)
        if len(own) <= 2:
            return _Split(centre, -math.inf, math.inf)
        step = random.doubles(centre.shape[1]) * math.sqrt(whole.distortions[k] / len(own))
        starts = np.vstack([centre + step, centre - step])
        parts = _k_means(own, metric, starts, self.max_k_means_for_children)
        parent = _Partition.of(own, metric, centre, np.zeros(len(own), np.intp))
        return _Split(parts.centres, parts.bic(), parent.bic() - parts.bic())

    def _chosen(self, trials: list[_Split]) -> tuple[set[int], int]:
        """The clusters to split, and how many were considered only for the cutoff factor."""
        order = weka_argsort([trial.loss for trial in trials]).tolist()
        order = order[: max(0, self.max_num_clusters - len(trials))]
        if any(trial.loss < 0 for trial in trials):
            return {k for k in order if trials[k].loss < 0}, 0
        order = order[: int(len(trials) * self.cut_off_factor)]
        return set(takewhile(lambda k: trials[k].bic > 0, order)), len(order)
