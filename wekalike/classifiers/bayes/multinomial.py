"""NaiveBayesMultinomial: naive Bayes for word counts."""

from collections.abc import Iterator

import numpy as np

from wekalike.classifiers.distributions import normalised
from wekalike.core import Capabilities, Classifier, Model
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
        kept = np.flatnonzero((columns != data.header.class_index) & ~np.isnan(values))
        if len(infinite := columns[kept][np.isinf(values[kept])]):
            raise too_large("NaiveBayesMultinomial", data.header.names[infinite[0]])
        yield np.searchsorted(cells.starts, start + kept, "right") - 1, columns[kept], values[kept]


def _refuse(header: Header, columns: Ints, fault: str, cure: str) -> None:
    if len(columns):
        raise DataError(
            f"NaiveBayesMultinomial needs counts, but '{header.names[columns[0]]}' has {fault} "
            f"values. Use the filter {cure} first."
        )


class MultinomialModel(Model):
    """`log_shares` is indexed by class and attribute."""

    priors: Floats
    log_shares: Floats
    decimals: int

    def distribution(self, data: Instances) -> Floats:
        scores = np.zeros((len(data), len(self.priors)), order="F")
        for rows, columns, values in _entries(data):
            for score, shares in zip(scores.T, self.log_shares, strict=True):
                np.add.at(score, rows, values * shares[columns])
        return normalised(exp(scores - scores.max(axis=1, keepdims=True)) * self.priors)

    def describe(self, header: Header) -> str:
        labels = header.class_attribute.labels
        lines = ["The independent probability of a class", "-" * 38]
        for label, prior in zip(labels, self.priors.tolist(), strict=True):
            lines.append(f"{label}\t{fixed(prior, self.decimals)}")
        lines += ["", "The probability of a word given the class", "-" * 41]
        lines.append("\t" + "".join(f"{label}\t" for label in labels))
        shares = exp(self.log_shares.T).tolist()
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
        size, width = data.header.num_classes, len(data.attributes)
        # Each sum starts from its prior count, and grows row by row.
        counts, totals = np.ones(size * width), np.full(size, width - 1.0)
        for rows, columns, values in _entries(data):
            _refuse(data.header, columns[values < 0], "negative", "Normalize")
            classes, weighted = data.class_codes[rows], values * data.weights[rows]
            np.add.at(counts, classes * width + columns, weighted)
            np.add.at(totals, classes, weighted)
        log_shares = log(counts).reshape(size, width) - log(np.maximum(totals, 1))[:, None]
        priors = data.class_weights() + 1
        return MultinomialModel(priors / ordered_sum(priors), log_shares, self.num_decimal_places)
