"""DTNB: a decision table on some attributes, and naive Bayes on others."""

from dataclasses import replace

import numpy as np

from wekalike.attribute_selection.base import Subset
from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.bayes.estimators import LabelCounts
from wekalike.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from wekalike.classifiers.distributions import normalised, one_hot, softmax
from wekalike.classifiers.rules.decision_table import DecisionTableModel, TableLearner
from wekalike.classifiers.rules.table_merits import HeldOut, TableScorer
from wekalike.core import Model
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.arrays import as_codes, sorted_distinct
from wekalike.javacompat import log


def _blend(table: Floats, prior: Floats, bayes: Floats) -> Floats:
    """Each part has the prior in it, so one is divided out."""
    return softmax(log(table) - log(prior) + log(bayes))


def _narrowed(bayes: NaiveBayesModel, header: Header, columns: Subset) -> NaiveBayesModel:
    return replace(
        bayes, estimates=tuple(bayes.estimates[j - (j > header.class_column)] for j in columns)
    )


class DTNBModel(Model):
    """`bayes` has learned every attribute, but only `in_bayes` are used."""

    table: DecisionTableModel
    bayes: NaiveBayesModel
    in_bayes: Subset

    def distribution(self, data: Instances) -> Floats:
        binned, header = self.table.bins.apply(data), data.header
        rows = binned.select((*self.in_bayes, header.class_column))
        bayes = _narrowed(self.bayes, header, self.in_bayes).distribution(rows)
        return normalised(_blend(self.table.look_up(binned), self.table.fallback, bayes))

    def describe(self, header: Header) -> str:
        bayes = replace(self.bayes, bins=self.table.bins)
        return self.table.describe(header) + (
            bayes.describe(header) if self.table.shows_rules else ""
        )

    def measures(self) -> dict[str, float]:
        share = 100 * (len(self.table.columns) - 1) / max(len(self.bayes.estimates), 1)
        return self.table.measures() | {"measurePercentAttsUsedByDT": share}


class _Judge:
    """The merit of a way to share out the attributes, with each row or fold left out."""

    def __init__(self, scorer: TableScorer, bayes: NaiveBayesModel) -> None:
        self.scorer, self.bayes, self.data = scorer, bayes, scorer.data
        self.own = one_hot(self.data.class_codes, len(scorer.prior)) * self.data.weights[:, None]
        self.priors = normalised(scorer.prior - self.own)
        self.known: tuple[Subset, Floats] | None = None

    def merits(self, in_table: Subset, choices: list[Subset], current: Subset) -> list[float]:
        """For each choice of what is in Bayes, which is `current` or has one attribute more."""
        scorer = self.scorer
        if scorer.folds > 1:
            return [self._by_folds(scorer.held_out(in_table), choice) for choice in choices]
        held = scorer.held_out(in_table)
        if scorer.measure == "acc":
            return [scorer.judge(held.rows, self._ranks(held, c, current)) for c in choices]
        blends = (self._exact(held, choice, held.rows) for choice in choices)
        return [scorer.judge(held.rows, blend) for blend in blends]

    def _by_folds(self, held: HeldOut, columns: Subset) -> float:
        header, priors, parts = self.data.header, [], []
        data = self.data.select((*columns, header.class_column))
        bayes = _narrowed(self.bayes, header, columns)
        for rows in held.folds:
            fold = data.take(rows)
            parts.append(bayes.added(fold.with_weights(-fold.weights)).distribution(fold))
            priors.append(np.tile(self.scorer.prior - fold.class_weights(), (len(rows), 1)))
        blend = _blend(held.distribution, normalised(np.vstack(priors)), np.vstack(parts))
        return self.scorer.judge(held.rows, blend)

    def _exact(self, held: HeldOut, columns: Subset, rows: Ints) -> Floats:
        bayes = normalised(self._products(columns, rows))
        return _blend(held.distribution[rows], self.priors[rows], bayes)

    def _ranks(self, held: HeldOut, columns: Subset, current: Subset) -> Floats:
        """Scores whose first maximum is that of `_exact`, which only near ties need."""
        if self.known is None or self.known[0] != current:
            self.known = current, self._products(current, held.rows) / self.priors
        scores = held.distribution * self.known[1]
        for j in set(columns) - set(current):
            scores *= self._likelihoods(j, held.rows)
        own = scores[held.rows, self.data.class_codes, None]
        level = np.flatnonzero(np.abs(scores - own) <= 1e-9 * own) // scores.shape[1]
        if len(tied := sorted_distinct(level[1:][level[1:] == level[:-1]])):
            scores[tied] = self._exact(held, columns, tied)
        return scores

    def _products(self, columns: Subset, rows: Ints) -> Floats:
        counts, own = self.bayes.prior, self.own[rows]
        products = (counts.counts[:, 0] - own) / (counts.totals - self.data.weights[rows, None])
        for j in columns:
            products *= self._likelihoods(j, rows)
            if products.min(initial=1) < 1e-75:
                products[products.max(axis=1) < 1e-75] *= 1e75
        return np.asarray(products)

    def _likelihoods(self, j: int, rows: Ints) -> Floats:
        (counts,) = _narrowed(self.bayes, self.data.header, (j,)).estimates
        assert isinstance(counts, LabelCounts)
        codes = as_codes(self.data.column(j)[rows])
        result = np.vstack([counts.counts / counts.totals, np.ones(len(counts.totals))])[codes]
        known = np.flatnonzero(codes >= 0)
        own, weights = self.data.class_codes[rows[known]], self.data.weights[rows[known]]
        result[known, own] = (counts.counts[codes[known], own] - weights) / (
            counts.totals[own] - weights
        )
        return np.asarray(result)


class DTNB(TableLearner, AddOn, name="weka.classifiers.rules.DTNB"):
    """Share the attributes between a decision table and naive Bayes, and combine the two.

    All start in the table. Each step moves one to naive Bayes or drops it, while that does no harm.
    See Hall and Frank, Combining Naive Bayes and Decision Tables (2008).
    """

    capabilities = replace(TableLearner.capabilities, numeric_class=False)

    def build(self, data: Instances) -> DTNBModel:
        bins, scorer = self.scorer(data)
        bayes = NaiveBayes().build(scorer.data)
        judge, in_table, in_bayes = _Judge(scorer, bayes), data.header.inputs, tuple[int, ...]()
        (best,) = judge.merits(in_table, [in_bayes], in_bayes)
        while True:
            step = None
            for j in in_table:
                rest, moved = tuple(k for k in in_table if k != j), tuple(sorted((*in_bayes, j)))
                if_moved, if_dropped = judge.merits(rest, [moved, in_bayes], in_bayes)
                if max(if_moved, if_dropped) >= best:
                    best = max(if_moved, if_dropped)
                    step = rest, moved if if_moved > if_dropped else in_bayes
            if step is None:
                return DTNBModel(self.table(bins, scorer, in_table, ""), bayes, in_bayes)
            in_table, in_bayes = step
