"""The clusters on which Zhang, Ramakrishnan and Livny (1996) tried BIRCH."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.core import option
from wekalike.data import Attribute, Floats
from wekalike.errors import OptionError
from wekalike.generators.base import Generated, drawn_from, ends, span_option, with_rounded_span
from wekalike.generators.clusters import RULE, ClusterGenerator, sizes_option
from wekalike.javacompat import Random, fixed
from wekalike.javacompat.arithmetic import gaussians
from wekalike.monitor import checkpoint


class _Cluster(NamedTuple):
    size: int
    deviation: float
    centre: Floats


class BIRCHCluster(ClusterGenerator, name="weka.datagenerators.clusterers.BIRCHCluster"):
    """Round normal clusters, at random places or on a grid. Rows come cluster by cluster."""

    num_clusters: int = option("-k", "The number of clusters.", default=4, min=1, max=1_000_000)
    sizes: str = sizes_option()
    radii: str = span_option("-R", "The range of the radii.", f"0.1..{math.sqrt(2)}", least=0)
    grid: bool = option("-G", "Put the centres on a grid.", default=False)
    dist_mult: float = option(
        "-M", "With -G, its step in mean radii.", default=4.0, when=lambda scheme: scheme.grid
    )
    sine: bool = option("-I", "Weka's sine pattern, which is its random one.", default=False)
    num_cycles: int = option(
        "-C", "Accepted with -I; no effect.", default=4, when=lambda scheme: scheme.sine
    )
    ordered: bool = option("-O", "Accepted as in Weka; rows are always in order.", default=False)

    def validate(self) -> None:
        if self.grid and self.sine:
            raise OptionError("BIRCHCluster takes one pattern: -G or -I.")
        if self.dist_mult != BIRCHCluster.dist_mult and not self.grid:
            raise OptionError("BIRCHCluster: -M is the step of a grid. Add -G.")

    def shown_args(self) -> list[str]:
        return with_rounded_span(self.replace(ordered=True).to_args(), "-R")

    def build(self, random: Random) -> Generated:
        width = self.num_attributes
        self.check_size(self.num_clusters, width)
        clusters = [self._cluster(number, random) for number in range(self.num_clusters)]
        self.check_size(sum(cluster.size for cluster in clusters), width)
        blocks = [
            gaussians(random, size * width).reshape(size, width) * deviation + centre
            for size, deviation, centre in clusters
        ]
        data = self.joined([Attribute(f"X{j}") for j in range(width)], blocks)
        return Generated(data, self._description(clusters))

    def _cluster(self, number: int, random: Random) -> _Cluster:
        checkpoint()
        size = int(drawn_from(self.sizes, random))
        deviation = drawn_from(self.radii, random) / math.sqrt(2)
        if not self.grid:
            return _Cluster(
                size, deviation, random.doubles(self.num_attributes) * self.num_clusters
            )
        side, places = math.ceil(self.num_clusters ** (1 / self.num_attributes)), []
        for _ in range(self.num_attributes):
            number, place = divmod(number, side)
            places.append(place + 1)
        return _Cluster(
            size, deviation, np.array(places) * (sum(ends(self.radii)) / 2 * self.dist_mult)
        )

    def _description(self, clusters: list[_Cluster]) -> list[str]:
        lines = []
        for number, (size, deviation, centre) in enumerate(clusters):
            lines += [f"Cluster: c{number}", RULE, f"StandardDeviation: {fixed(deviation, 2)}"]
            lines += [f"Number of instances: {size}", ", ".join(fixed(x, 2) for x in centre), ""]
        grid = f"GRID, distance multiplier = {fixed(self.dist_mult, 2)}"
        pattern = grid if self.grid else "SINE" if self.sine else "RANDOM"
        return [
            *lines,
            RULE,
            f"Total number of instances: {sum(cluster.size for cluster in clusters)}",
            f"{'':27}in {len(clusters)} clusters",
            f"Pattern chosen           : {pattern}",
        ]
