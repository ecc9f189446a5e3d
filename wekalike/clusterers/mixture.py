"""Clusters in which the attributes are independent: each a normal curve or a table of labels."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from wekalike.clusterers import _mixture
from wekalike.clusterers.base import DensityModel
from wekalike.clusterers.sparse_rows import standard_deviations, stays_sparse
from wekalike.core import Record, Transform
from wekalike.data import Bools, Floats, Header, Instances, Ints, SparseCells
from wekalike.javacompat import fixed, java_double, log
from wekalike.monitor import checkpoint


class FilledRows:
    """Rows with no missing value, laid out both ways for the kernel.

    Attribute j has the labels `starts[j]` up to `starts[j + 1]` of a table of all labels.
    """

    def __init__(self, data: Instances) -> None:
        self.data, self.weights = data, np.ascontiguousarray(data.weights)
        # An attribute that declares no label is all missing even when filled, and counts nothing.
        sizes = [a.is_nominal and max(len(a.labels), 1) for a in data.attributes]
        self.starts = np.cumsum([0, *sizes], dtype=np.intp)
        self.sizes = np.diff(self.starts)
        self.nominal, self.labelled = self.sizes > 0, np.flatnonzero(self.sizes)

    @cached_property
    def columns(self) -> Floats:
        return np.ascontiguousarray(self.data.values.T)

    @cached_property
    def rows(self) -> Floats:
        return np.ascontiguousarray(self.data.values)

    @cached_property
    def deviations(self) -> Floats:
        return standard_deviations(self.data)

    def widened(self, deviations: Floats, narrow: Bools, least: float) -> Floats:
        """Where a cluster is `narrow`, Weka takes the deviation of all rows, or else `least`."""
        return np.where(narrow, np.fmax(self.deviations, least), deviations)


class Mixture(Record):
    """Each array has a row for each cluster.

    Attributes:
        priors: The probability of each cluster.
        means: For each attribute, though only those of numeric ones are read; so too `deviations`.
        starts: Where each attribute's labels start in `counts`, and where the last ones end.
        counts: 1 more than the weight of each label.
        totals: For each nominal attribute, the sum of its counts.
        constant: The log of the root of 2 pi, which Weka's two schemes round differently.
    """

    priors: Floats
    means: Floats
    deviations: Floats
    starts: Ints
    counts: Floats
    totals: Floats
    constant: float

    def __post_init__(self) -> None:
        shape = len(self.priors), len(self.starts) - 1
        if not shape == self.means.shape == self.deviations.shape == self.totals.shape:
            raise ValueError("a mixture needs figures for each cluster and attribute")
        if self.counts.shape != (shape[0], self.starts[-1]):
            raise ValueError("a mixture needs a count for each cluster and label")

    def log_densities(self, rows: FilledRows) -> Floats:
        """Shape (rows, clusters)."""
        if not np.array_equal(rows.starts, self.starts):
            raise ValueError("a mixture needs a count for each label of the data")
        scores = np.zeros((len(self.priors), len(rows.data)))
        shares = self.counts / self.totals.repeat(rows.sizes, axis=1)
        with np.errstate(all="ignore"):
            if stays_sparse(rows.data):
                return self._of_sparse(rows, log(shares))
            _mixture.add_log_densities(
                rows.columns,
                rows.starts,
                log(shares),
                self.means,
                self.deviations,
                log(self.deviations),
                self.constant,
                scores,
            )
        return scores.T

    def _of_sparse(self, rows: FilledRows, log_shares: Floats) -> Floats:
        """The same sums, in which all the zeros of a column add one term."""
        cells, every = rows.data.sparse_cells(), np.arange(len(rows.sizes))
        columns, values = np.append(every, cells.columns), np.append(0.0 * every, cells.values)
        labelled = rows.nominal[columns]
        labels = self.starts[columns[labelled]] + values[labelled].astype(np.intp)
        scores = np.empty((len(self.priors), len(rows.data)))
        for k, (means, deviations) in enumerate(zip(self.means, self.deviations, strict=True)):
            checkpoint()
            gaps, spreads = values - means[columns], 2 * deviations * deviations
            terms = -(gaps * gaps / spreads[columns]) - self.constant - log(deviations)[columns]
            terms[labelled] = log_shares[k, labels]
            usual, stored = np.split(terms, [len(every)])
            _mixture.sum_sparse(cells.starts, cells.columns, stored, every, usual, scores[k])
        return scores.T

    def label_counts(self, index: int) -> Floats:
        """Of one attribute, shape (clusters, labels)."""
        return self.counts[:, self.starts[index] : self.starts[index + 1]]

    def cluster_by_cluster(self, header: Header) -> Iterator[str]:
        """The estimators of each cluster in turn."""
        for k, prior in enumerate(self.priors.tolist()):
            yield f"\nCluster: {k} Prior probability: {fixed(prior, 4)}\n\n"
            for j, attribute in enumerate(header.attributes):
                yield f"Attribute: {attribute.name}\n"
                if attribute.is_nominal:
                    yield _counts_text(self.label_counts(j)[k].tolist(), self.totals[k, j])
                else:
                    mean, sd = fixed(self.means[k, j], 4), fixed(self.deviations[k, j], 4)
                    yield f"Normal Distribution. Mean = {mean} StdDev = {sd}\n"


def _counts_text(counts: list[float], total: float) -> str:
    *cells, whole = (fixed(n, 2) if total > 1 else java_double(n) for n in (*counts, total))
    return f"Discrete Estimator. Counts =  {' '.join(cells)}  (Total = {whole})\n"


class MixtureModel(DensityModel):
    """A mixture, and what fills the missing values of the rows that it is asked about."""

    fill: Transform
    mixture: Mixture

    def priors(self) -> Floats:
        return self.mixture.priors

    def log_densities(self, data: Instances) -> Floats:
        if isinstance(data.cells, SparseCells) and stays_sparse(filled := self.fill.apply(data)):
            return self.mixture.log_densities(FilledRows(filled))
        blocks = (FilledRows(self.fill.apply(block)) for block in data.blocks())
        return np.concatenate([self.mixture.log_densities(block) for block in blocks])
