"""How many rows each cluster gets, and how well the clusters match the classes."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wekalike.clusterers.matching import match_classes
from wekalike.data import Attribute, Ints
from wekalike.errors import DataError
from wekalike.javacompat import fixed, java_double


@dataclass(frozen=True, eq=False, repr=False)
class ClusterEvaluation:
    """The cluster of each row and, if there is a class, its label's index. -1 stands for none.

    As in Weka, rows are counted whatever their weights. `log_likelihood` is their mean log
    density, if the model has one. With `repeats`, each entry stands for so many rows.
    """

    clusters: Ints
    num_clusters: int
    target: Attribute | None = None
    classes: Ints | None = None
    log_likelihood: float | None = None
    repeats: Ints | None = None

    @property
    def total(self) -> int:
        """The number of rows."""
        return len(self.clusters) if self.repeats is None else int(self.repeats.sum())

    @property
    def sizes(self) -> Ints:
        """The number of rows in each cluster."""
        return np.bincount(self.clusters + 1, self.repeats, self.num_clusters + 1)[1:].astype(int)

    @cached_property
    def matrix(self) -> Ints:
        """The rows of each class in each cluster, shape (classes, clusters)."""
        if self.target is None or self.classes is None:
            raise DataError("Classes can be matched to clusters only if a nominal class is set.")
        shape = len(self.target.labels) + 1, self.num_clusters + 1
        cells = (self.classes + 1) * shape[1] + self.clusters + 1
        return np.bincount(cells, self.repeats, math.prod(shape)).astype(int).reshape(shape)[1:, 1:]

    @cached_property
    def matched_classes(self) -> list[int | None]:
        """The index of the class that each cluster stands for, or None; no class is used twice."""
        return match_classes(self.matrix.T)

    @property
    def labels(self) -> list[str | None]:
        """The label that each cluster stands for, or None."""
        names = self.target.labels if self.target else ()
        return [None if c is None else names[c] for c in self.matched_classes]

    @property
    def incorrect(self) -> int:
        """The number of rows whose class is not that of their cluster."""
        right = (self.matrix[c, k] for k, c in enumerate(self.matched_classes) if c is not None)
        return int(self.matrix.sum() - sum(right))

    @property
    def error_rate(self) -> float:
        """The share of all rows that are incorrectly clustered."""
        return self.incorrect / self.total if self.total else math.nan

    def __str__(self) -> str:
        text = self.sizes_text()
        if self.log_likelihood is not None:
            text += f"\n\nLog likelihood: {fixed(self.log_likelihood, 5)}\n"
        return text + ("" if self.target is None else self._classes_text(self.target))

    def __repr__(self) -> str:
        return f"<ClusterEvaluation of {self.total} rows in {self.num_clusters} clusters>"

    def sizes_text(self) -> str:
        """The number and share of rows in each cluster, as Weka prints them."""
        sizes = self.sizes.tolist()
        total, widths = sum(sizes), (_digits(self.num_clusters), _digits(self.total))
        lines = (
            f"{k:{widths[0]}}      {size:{widths[1]}} ({fixed(size / total * 100, 0, 3)}%)\n"
            for k, size in enumerate(sizes)
            if size
        )
        left = self.total - total
        return "".join(lines) + (f"\nUnclustered Instances : {left}" if left else "")

    def _classes_text(self, target: Attribute) -> str:
        used = np.flatnonzero(self.matrix.any(axis=0)).tolist()
        width = max(_digits(int(self.matrix.max(initial=0))), _digits(self.num_clusters))
        rows = [used, *self.matrix[:, used].tolist()]
        ends = ["  <-- assigned to cluster", *(f" | {label}" for label in target.labels)]
        labels = ["No class" if label is None else label for label in self.labels]
        return (
            f"\n\nClass attribute: {target.name}\nClasses to Clusters:\n\n"
            + "".join(
                "".join(f" {cell:{width}}" for cell in row) + end + "\n"
                for row, end in zip(rows, ends, strict=True)
            )
            + "\n"
            + "".join(f"Cluster {k:{_digits(self.num_clusters)}} <-- {labels[k]}\n" for k in used)
            + f"\nIncorrectly clustered instances :\t{java_double(self.incorrect)}\t"
            f"{fixed(self.error_rate * 100, 4, 8)} %\n"
        )


def pooled(parts: Iterable[ClusterEvaluation]) -> ClusterEvaluation:
    """One evaluation of the blocks of a file, which keeps their counts and not their rows."""
    counts, density = Counter[tuple[int, int]](), 0.0
    for part in parts:
        classes = np.full(part.total, -1) if part.classes is None else part.classes
        counts.update(zip(part.clusters.tolist(), classes.tolist(), strict=True))
        density += (part.log_likelihood or 0.0) * part.total
    clusters, classes = np.array(list(counts), dtype=np.intp).reshape(-1, 2).T
    likelihood = None if part.log_likelihood is None else density / counts.total()
    repeats = np.array(list(counts.values()), dtype=np.intp)
    return ClusterEvaluation(clusters, part.num_clusters, part.target, classes, likelihood, repeats)


def _digits(number: int) -> int:
    """As Weka counts them: by a quotient of logarithms, which gives 1000 three."""
    return int(math.log(max(number, 1)) / math.log(10)) + 1
