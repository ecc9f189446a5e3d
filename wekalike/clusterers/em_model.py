"""What EM has learned, and how Weka prints it."""

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wekalike.clusterers.mixture import MixtureModel
from wekalike.data import Header
from wekalike.javacompat import fixed

if TYPE_CHECKING:
    from wekalike.clusterers.em import EM


class EMModel(MixtureModel):
    """The mixture, and the iterations that it took."""

    scheme: "EM"
    iterations: int

    def describe(self, header: Header) -> str:
        chosen = " selected by cross validation" if self.scheme.num_clusters < 0 else ""
        text = f"\nEM\n==\n\nNumber of clusters{chosen}: {self.num_clusters()}\n"
        if self.scheme.display_model_in_old_format:
            return text + "".join(self.mixture.cluster_by_cluster(header))
        lines = "".join(f"{line}\n" for line in self._table(header))
        return f"{text}Number of iterations performed: {self.iterations}\n\n\n{lines}"

    def _table(self, header: Header) -> Iterator[str]:
        names = [len(a.name) for a in header.attributes]
        names += [len(label) + 2 for a in header.attributes for label in a.labels]
        left, width = 2 + max([len("Attribute"), *names]), self._width(header) + 1
        mixture = self.mixture

        def line(name: str, cells: Iterable[str], margin: int = left) -> str:
            return name.ljust(margin) + "".join(cell.rjust(width) for cell in cells)

        def figures(name: str, values: Iterable[float]) -> str:
            return line(f"  {name}", (fixed(value, 4) for value in values), left + 1)

        yield "Cluster".rjust(left + width)
        yield line("Attribute", map(str, range(self.num_clusters())))
        yield line("", (f"({fixed(prior, 2)})" for prior in mixture.priors))
        yield "=" * (left + width * self.num_clusters() + 1)
        for j, attribute in enumerate(header.attributes):
            yield attribute.name
            if attribute.is_nominal:
                yield from map(figures, attribute.labels, mixture.label_counts(j).T)
                yield figures("[total]", mixture.totals[:, j])
            else:
                yield figures("mean", mixture.means[:, j])
                yield figures("std. dev.", mixture.deviations[:, j])
                yield ""

    def _width(self, header: Header) -> int:
        mixture, width = self.mixture, 0
        for j, attribute in enumerate(header.attributes):
            if attribute.is_nominal:
                counts = [*mixture.label_counts(j).flat, *mixture.totals[:, j]]
                width = max(width, *(len(fixed(count, 4)) for count in counts))
                continue
            for size in map(max, abs(mixture.means[:, j]), mixture.deviations[:, j]):
                width = max(width, int(6 + (math.log(size) / math.log(10) if size >= 1 else 1)))
        return width
