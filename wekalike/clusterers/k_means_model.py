"""What SimpleKMeans has learned, and how Weka prints it."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from wekalike.clusterers.base import ClusterModel
from wekalike.clusterers.canopy import CanopyModel
from wekalike.clusterers.centres import ClusterSummary
from wekalike.clusterers.nearest import centre_search
from wekalike.core import Transform
from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.data.text import row_text, weight_text
from wekalike.javacompat import fixed, java_double
from wekalike.neighbours import RangeMetric

if TYPE_CHECKING:
    from wekalike.clusterers.k_means import SimpleKMeans


class KMeansModel(ClusterModel):
    """`error` is the sum of squared distances to the centres, or of Manhattan distances."""

    scheme: "SimpleKMeans"
    fill: Transform | None
    metric: RangeMetric
    starting_points: Instances
    iterations: int
    error: float
    whole: ClusterSummary
    clusters: ClusterSummary
    canopies: CanopyModel | None = None

    @property
    def centres(self) -> Floats:
        """Shape (clusters, attributes), in the data's units; a label is its index."""
        return self.clusters.centres

    def num_clusters(self) -> int:
        return len(self.centres)

    def assign(self, data: Instances) -> Ints:
        rows = self.fill.apply(data) if self.fill else data
        return centre_search(self.metric, rows).of(self.centres)

    def describe(self, header: Header) -> str:
        scheme = self.scheme
        title = (
            "Sum of within cluster distances"
            if scheme.uses_medians
            else "Within cluster sum of squared errors"
        )
        return (
            f"\nkMeans\n======\n\nNumber of iterations: {self.iterations}"
            + ("" if scheme.fast_distance_calc else f"\n{title}: {java_double(self.error)}")
            + f"\n\nInitial starting points ({scheme.initialization_method}):\n\n"
            + self._start_text()
            + ("\nMissing values globally replaced with mean/mode" if self.fill else "")
            + "\n\nFinal cluster centroids:\n"
            + "".join(line + "\n" for line in self._table(header))
            + "\n\n"
        )

    def _start_text(self) -> str:
        first, canopies = self.starting_points, self.canopies
        note = "\nReduced number of distance calculations by using canopies.\n"
        note *= self.scheme.uses_canopies
        if canopies and self.scheme.initialization_method == "canopy":
            return f"{canopies.radii_text()}\n{canopies.centres_text()}{note}"
        lines = (
            f"Cluster {k}: {row_text(first, k)}{weight_text(weight)}\n"
            for k, weight in enumerate(first.weights.tolist())
        )
        return "".join(lines) + note + (canopies.radii_text("Canopy ") if canopies else "")

    def _table(self, header: Header) -> Iterator[str]:
        names = [len(a.name) for a in header.attributes]
        names += [len(label) + 1 for a in header.attributes for label in a.labels]
        left, width = 2 + max([len("Attribute"), *names]), self._width(header) + 1

        def line(name: str, cells: list[str], margin: int = left) -> str:
            return name.ljust(margin) + "".join(cell.rjust(width) for cell in cells)

        sizes = [*self.whole.sizes.tolist(), *self.clusters.sizes.tolist()]
        yield "Cluster#".rjust(left + 2 * width)
        yield line("Attribute", ["Full Data", *map(str, range(self.num_clusters()))])
        yield line("", [f"({java_double(size)})" for size in sizes])
        yield "=" * (left + width * len(sizes))
        for j, attribute in enumerate(header.attributes):
            centres = [self.whole.centres[0, j], *self.centres[:, j]]
            yield line(attribute.name, [centre_text(attribute, value) for value in centres])
            if self.scheme.display_std_devs:
                for name, cells in self._spread(j, attribute, sizes, centres):
                    # Counts stand one column further right; a long deviation overflows leftwards.
                    yield line(
                        name, cells, left + 1 if name else left - max(len(cells[0]) - width, 0)
                    )
                yield ""

    def _spread(
        self, index: int, attribute: Attribute, sizes: list[float], centres: list[float]
    ) -> Iterator[tuple[str, list[str]]]:
        whole, parts = self.whole.counts[index], self.clusters.counts[index]
        if whole is None or parts is None:
            deviations = [self.whole.deviations[0, index], *self.clusters.deviations[:, index]]
            pairs = zip(centres, deviations, strict=True)
            yield "", ["--" if math.isnan(mean) else f"+/-{fixed(sd, 4)}" for mean, sd in pairs]
            return
        labels = [*attribute.labels, "missing"] if whole[0, -1] > 0 else attribute.labels
        for label, counts in zip(labels, np.vstack([whole, parts]).T.tolist(), strict=False):
            cells = zip(counts, sizes, strict=True)
            yield (
                f"  {label}",
                [f"{java_double(n)} ({int(n / (size or 1) * 100):3}%)" for n, size in cells],
            )

    def _width(self, header: Header) -> int:
        """Weka's rule, by which a longer entry simply pushes its line out."""
        width, detailed = 0, self.scheme.display_std_devs
        for attribute, values in zip(header.attributes, self.centres.T.tolist(), strict=True):
            known = [value for value in values if not math.isnan(value)]
            if attribute.is_nominal:
                width = max([width, *(len(centre_text(attribute, value)) for value in known)])
            else:
                width = max([width, *(int(_magnitude(value) + 6) for value in known)])
        counts = [each[0, :-1].max(initial=0) for each in self.whole.counts if each is not None]
        if detailed and any(len(f"{java_double(count)}(100%)") > width for count in counts):
            width = 0
        width = max(width, *(len(f"({java_double(size)})") for size in self.clusters.sizes))
        if detailed and len(counts) < len(header.attributes):
            width += len("+/-")
        return 10 if width < 9 else width


def centre_text(attribute: Attribute, value: float) -> str:
    """One attribute's value at a centre, as text."""
    if math.isnan(value):
        return "missing"
    return attribute.labels[int(value)] if attribute.is_nominal else fixed(value, 4)


def _magnitude(value: float) -> float:
    return math.log(abs(value)) / math.log(10) if abs(value) >= 1 else 1.0
