"""The built-in ways to fill a network's probability tables."""

from collections.abc import Sequence

import numpy as np

from wekalike.classifiers.bayes.net.counts import CodedData, count_table
from wekalike.classifiers.bayes.net.structure import BayesNetEstimator, Structure
from wekalike.core import option
from wekalike.data import Floats, Header, Instances
from wekalike.errors import OptionError
from wekalike.javacompat import exp, ln_gamma, ordered_sum

_PACKAGE = "weka.classifiers.bayes.net.estimate"


def _single_precision(alpha: float) -> float:
    """Weka reads `-A` as a 32-bit float."""
    return float(np.float32(alpha))


class SimpleEstimator(BayesNetEstimator, name=f"{_PACKAGE}.SimpleEstimator"):
    """Count the training rows, starting each cell of each table from the same small count."""

    alpha: float = option(
        "-A", "The count to start from.", default=0.5, min=0, max=1e30, convert=_single_precision
    )

    def estimate(self, data: Instances, structure: Structure) -> tuple[Floats, ...]:
        coded = data.derived(CodedData)
        return tuple(coded.table(*family, self.alpha) for family in enumerate(structure.parents))

    def row_totals(self, data: Instances, structure: Structure) -> tuple[Floats, ...] | None:
        # Weka keeps running totals. They round unlike the rows' sums, which shows in ties.
        if type(self).estimate is not SimpleEstimator.estimate or (data.weights == 1).all():
            return None
        coded = data.derived(CodedData)
        return tuple(coded.row_totals(*each, self.alpha) for each in enumerate(structure.parents))

    def prior_counts(self, header: Header) -> tuple[float, ...]:
        return (self.alpha,) * len(header.names)


class BMAEstimator(BayesNetEstimator, name=f"{_PACKAGE}.BMAEstimator"):
    """Average each node's table with and without its one parent, by how well each fits."""

    use_k2_prior: bool = option("-k2", "Weigh the two by the K2 prior, not BDe.", default=False)
    alpha: float = option(
        "-A",
        "Used only in the printed LogScore Bayes.",
        default=0.5,
        min=0,
        max=1e30,
        convert=_single_precision,
    )

    def estimate(self, data: Instances, structure: Structure) -> tuple[Floats, ...]:
        for name, parents in zip(data.header.names, structure.parents, strict=True):
            if len(parents) > 1:
                raise OptionError(
                    f"BMAEstimator allows a node one parent, but '{name}' has {len(parents)}. "
                    "Give the search -P 1, or use SimpleEstimator."
                )
        return tuple(self._table(data, *family) for family in enumerate(structure.parents))

    def prior_counts(self, header: Header) -> tuple[float, ...]:
        nodes = range(len(header.names))
        return tuple(0.5 if node == header.class_index else self.alpha for node in nodes)

    def _table(self, data: Instances, node: int, parents: Sequence[int]) -> Floats:
        alone = count_table(data, node) + 0.5
        if not parents:
            return alone
        given = count_table(data, node, parents) + 0.5
        gap = self._evidence(given, np.trunc(given).sum(axis=1))
        gap -= self._evidence(alone, np.array([len(data)]))
        # Each share is its own quotient, as Weka's last bits show. Its odds overflow past 709.
        odds = exp([min(abs(gap), 709)])[0]
        small, large = 1 / (1 + odds), odds / (1 + odds)
        share, rest = (small, large) if gap > 0 else (large, small)
        return np.asarray(
            share * (alone / ordered_sum(alone))
            + rest * (given / ordered_sum(given, axis=1)[:, None])
        )

    def _evidence(self, table: Floats, totals: Floats) -> float:
        prior, row_prior = (1.0, table.shape[1]) if self.use_k2_prior else (1 / table.size, 1)
        cells = ln_gamma(prior + table) - ln_gamma(prior)
        rows = ln_gamma(row_prior) - ln_gamma(row_prior + totals)
        return float(ordered_sum(np.column_stack([cells, rows])))


class MultiNomialBMAEstimator(BMAEstimator, name=f"{_PACKAGE}.MultiNomialBMAEstimator"):
    """BMAEstimator for attributes that say whether a word occurs. The first label means absent.

    As in Weka, each word is scored by the value of the second attribute and not by its own, so
    the predictions are poor. NaiveBayesMultinomial does this job properly.
    """

    multinomial = True
    # Unlike BMAEstimator, Weka's does not print it.
    alpha: float = option(
        "-A",
        "As in BMAEstimator.",
        default=0.5,
        min=0,
        max=1e30,
        convert=_single_precision,
        always=False,
    )

    def estimate(self, data: Instances, structure: Structure) -> tuple[Floats, ...]:
        if structure != Structure.naive_bayes(data.header):
            raise OptionError(
                "MultiNomialBMAEstimator needs the class as each node's one parent. Leave out -Q."
            )
        return super().estimate(data, structure)
