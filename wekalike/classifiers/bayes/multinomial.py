"""NaiveBayesMultinomial: naive Bayes for word counts."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from wekalike.classifiers import _online
from wekalike.classifiers.distributions import normalised
from wekalike.core import Capabilities, Classifier, Model, Updateable
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.errors import DataError, too_large
from wekalike.javacompat import exp, fixed, log, ordered_sum

_BLOCK = 1 << 18


def _entries(data: Instances) -> Iterator[tuple[Ints, Ints, Floats]]:
    """The row, column and value of each input that is neither zero nor missing.

    They come in order and in blocks, so that a large corpus is never copied whole.
    """
    cells = data.sparse_cells()
    for start in range(0, len(cells.values), _BLOCK):
        columns, values = (
            cells.columns[start : start + _BLOCK],
            cells.values[start : start + _BLOCK],
        )
        first, last = np.searchsorted(cells.starts, [start, start + len(values) - 1], "right")
        sizes = np.diff(cells.starts[first - 1 : last + 1].clip(start, start + len(values)))
        kept = (columns != data.header.class_index) & ~np.isnan(values)
        if len(infinite := columns[kept & np.isinf(values)]):
            raise too_large("NaiveBayesMultinomial", data.header.names[infinite[0]])
        yield np.repeat(np.arange(first - 1, last), sizes)[kept], columns[kept], values[kept]


def _refuse(header: Header, columns: Ints, fault: str, cure: str) -> None:
    if len(columns):
        raise DataError(
            f"NaiveBayesMultinomial needs counts, but '{header.names[columns[0]]}' has {fault} "
            f"values. Use the filter {cure} first."
        )


class MultinomialModel(Model):
    """`log_shares` is indexed by class and attribute."""

    title: ClassVar[str] = "The independent probability of a class"

    priors: Floats
    log_shares: Floats
    decimals: int

    def distribution(self, data: Instances) -> Floats:
        scores = np.zeros((len(data), len(self.priors)), order="F")
        for rows, columns, values in _entries(data):
            for score, shares in zip(scores.T, self.log_shares, strict=True):
                np.add.at(score, rows, values * shares[columns])
        return normalised(exp(scores - scores.max(axis=1, keepdims=True)) * self.priors)

    def word_shares(self) -> Floats:
        return exp(self.log_shares)

    def describe(self, header: Header) -> str:
        labels = header.class_attribute.labels
        lines = [self.title, "-" * len(self.title)]
        for label, prior in zip(labels, self.priors.tolist(), strict=True):
            lines.append(f"{label}\t{fixed(prior, self.decimals)}")
        lines += ["", "The probability of a word given the class", "-" * 41]
        lines.append("\t" + "".join(f"{label}\t" for label in labels))
        shares = self.word_shares().T.tolist()
        for j in header.inputs:
            cells = "".join(f"{fixed(share, self.decimals)}\t" for share in shares[j])
            lines.append(f"{header.names[j]}\t{cells}")
        return "\n".join(lines) + "\n"


class NaiveBayesMultinomial(Classifier, name="weka.classifiers.bayes.NaiveBayesMultinomial"):
    """Naive Bayes for documents, where each attribute counts a word.

    Use it after StringToWordVector. Every count starts at 1, and missing values are skipped.
    """

    capabilities = Capabilities(nominal=False, date=False, weights=True)

    def build(self, data: Instances) -> MultinomialModel:
        counts, totals = _counted(data, *_prior_counts(data.header))
        priors = data.class_weights() + 1
        return MultinomialModel(
            priors / ordered_sum(priors), _log_shares(counts, totals), self.num_decimal_places
        )


class MultinomialCounts(MultinomialModel):
    """The model with what it needs to go on counting. Its `priors` are counts too."""

    title: ClassVar[str] = "The class counts (including Laplace correction)"

    counts: Floats
    totals: Floats

    def word_shares(self) -> Floats:
        return np.asarray(self.counts / np.maximum(self.totals, 1)[:, None])


class NaiveBayesMultinomialUpdateable(
    NaiveBayesMultinomial, Updateable, name="weka.classifiers.bayes.NaiveBayesMultinomialUpdateable"
):
    """Naive Bayes for word counts, which goes on learning."""

    capabilities = Capabilities(nominal=False, date=False, weights=True, min_rows=0)

    def build(self, data: Instances) -> MultinomialCounts:
        return self._added(data, np.ones(data.header.num_classes), *_prior_counts(data.header))

    def update(self, model: Model, data: Instances) -> MultinomialCounts:
        assert isinstance(model, MultinomialCounts)
        return self._added(data.labelled(), model.priors, model.counts, model.totals)

    def _added(
        self, data: Instances, priors: Floats, counts: Floats, totals: Floats
    ) -> MultinomialCounts:
        priors, (counts, totals) = priors.copy(), _counted(data, counts, totals)
        np.add.at(priors, data.class_codes, data.weights)
        log_shares = _log_shares(counts, totals)
        return MultinomialCounts(priors, log_shares, self.num_decimal_places, counts, totals)


def _prior_counts(header: Header) -> tuple[Floats, Floats]:
    size, width = header.num_classes, len(header.attributes)
    return np.ones((size, width)), np.full(size, width - 1.0)


def _counted(data: Instances, counts: Floats, totals: Floats) -> tuple[Floats, Floats]:
    """The count of each word in each class, and each class's total, grown row by row."""
    counts, totals = np.array(counts, float, order="C"), totals.astype(float)
    cells, classes = data.sparse_cells(), data.class_codes
    if counts.shape != (len(totals), cells.width) or not np.isin(classes, range(len(totals))).all():
        raise DataError("These rows do not fit the counts of NaiveBayesMultinomial.")
    if np.fmin.reduce(cells.values, initial=0) < 0 or np.isinf(cells.values).any():
        for _, columns, values in _entries(data):
            _refuse(data.header, columns[values < 0], "negative", "Normalize")
    _online.count_words(cells, data.header.class_column, classes, data.weights, counts, totals)
    return counts, totals


def _log_shares(counts: Floats, totals: Floats) -> Floats:
    return log(counts) - log(np.maximum(totals, 1))[:, None]
