"""NaiveBayesMultinomial: naive Bayes for word counts."""

import numpy as np

from wekalike.core import Capabilities, Classifier, Model
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.errors import DataError
from wekalike.javacompat import exp, fixed, log, ordered_sum


def _entries(data: Instances) -> tuple[Ints, Ints, Floats]:
    """The row, column and value of each input that is neither zero nor missing, row by row."""
    cells = data.sparse_cells()
    kept = (cells.columns != data.header.class_index) & ~np.isnan(cells.values)
    return cells.rows[kept], cells.columns[kept], cells.values[kept]


class MultinomialModel(Model):
    """`log_shares` is indexed by class and attribute."""

    priors: Floats
    log_shares: Floats
    decimals: int

    def distribution(self, data: Instances) -> Floats:
        rows, columns, values = _entries(data)
        _check_finite(data, columns, values)
        scores = np.array(
            [np.bincount(rows, values * shares[columns], len(data)) for shares in self.log_shares]
        ).T
        joint = exp(scores - scores.max(axis=1, keepdims=True)) * self.priors
        return np.asarray(joint / ordered_sum(joint, axis=1)[:, None])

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


def _check_finite(data: Instances, columns: Ints, values: Floats) -> None:
    if np.isinf(values).any():
        name = data.header.names[columns[np.isinf(values).argmax()]]
        raise DataError(f"NaiveBayesMultinomial needs counts, but '{name}' has an infinite value.")


class NaiveBayesMultinomial(Classifier, name="weka.classifiers.bayes.NaiveBayesMultinomial"):
    """Naive Bayes for documents, where each attribute counts a word.

    Use it after StringToWordVector. Every count starts at 1, and missing values are skipped.
    """

    capabilities = Capabilities(nominal=False, date=False, weights=True)

    def build(self, data: Instances) -> MultinomialModel:
        header, (rows, columns, values) = data.header, _entries(data)
        _check_finite(data, columns, values)
        if (values < 0).any():
            name = header.names[columns[values.argmin()]]
            raise DataError(
                f"NaiveBayesMultinomial needs counts, but '{name}' has negative values. "
                "Use Normalize first, or NaiveBayes."
            )
        size, width = header.num_classes, len(header.attributes)
        classes, values = data.class_codes[rows], values * data.weights[rows]
        # Each sum starts from its prior count, and grows row by row.
        counts, totals = np.ones(size * width), np.full(size, width - 1.0)
        np.add.at(counts, classes * width + columns, values)
        np.add.at(totals, classes, values)
        log_shares = log(counts).reshape(size, width) - log(np.maximum(totals, 1))[:, None]
        priors = data.class_weights() + 1
        return MultinomialModel(priors / ordered_sum(priors), log_shares, self.num_decimal_places)
