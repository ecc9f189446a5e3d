"""NaiveBayesSimple: the textbook's naive Bayes, with plain normal densities."""

import math

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.distributions import normalised
from wekalike.core import Capabilities, Model
from wekalike.data import Floats, Header, Instances
from wekalike.data.magnitudes import LARGEST_SQUARED
from wekalike.errors import DataError, too_large
from wekalike.javacompat import exp, fixed


class SimpleBayesModel(Model):
    """A table for each input, with a column a class: each label's share, or the mean and sd."""

    prior: Floats
    tables: tuple[Floats, ...]

    def distribution(self, data: Instances) -> Floats:
        products = np.ones((len(self.prior), len(data)))
        for j, table in zip(data.header.inputs, self.tables, strict=True):
            known = ~np.isnan(column := data.column(j))
            known_rows = slice(None) if known.all() else known
            values = column[known_rows]
            products[:, known_rows] *= (
                table.T.take(values.astype(np.intp), axis=1)
                if data.attributes[j].is_nominal
                else _normal(values, *table[:, :, None])
            )
            # A power of two changes no digit, and keeps a long product from vanishing.
            np.ldexp(products, -np.frexp(products.max(axis=0))[1], out=products)
        return normalised(products.T * self.prior)

    def describe(self, header: Header) -> str:
        text = "Naive Bayes (simple)"
        for c, label in enumerate(header.class_attribute.labels):
            text += f"\n\nClass {label}: P(C) = {_figure(self.prior[c])}\n\n"
            for j, table in zip(header.inputs, self.tables, strict=True):
                attribute, cells = header.attributes[j], list(map(_figure, table[:, c]))
                text += f"Attribute {attribute.name}\n"
                if attribute.is_nominal:
                    text += "\t".join(attribute.labels) + "\t\n" + "\t".join(cells) + "\t\n\n"
                else:
                    text += f"Mean: {cells[0]}\tStandard Deviation: {cells[1]}\n\n"
        return text


def _figure(value: float) -> str:
    return fixed(value, 8, 10)


def _normal(values: Floats, mean: Floats, deviation: Floats) -> Floats:
    gaps = values - mean
    with np.errstate(over="ignore"):
        heights = exp(-(gaps * gaps / (2 * deviation * deviation)))
    return 1 / (math.sqrt(2 * math.pi) * deviation) * heights


class NaiveBayesSimple(AddOn, name="weka.classifiers.bayes.NaiveBayesSimple"):
    """Naive Bayes as it is worked by hand: Laplace counts, and a normal curve for each number.

    Every class needs two different values of every numeric attribute.
    See Duda and Hart, Pattern Classification and Scene Analysis (1973).
    """

    capabilities = Capabilities()

    def build(self, data: Instances) -> SimpleBayesModel:
        prior = (data.class_counts() + 1) / (len(data) + data.header.num_classes)
        return SimpleBayesModel(prior, tuple(_table(data, j) for j in data.header.inputs))


def _table(data: Instances, column: int) -> Floats:
    attribute, width = data.attributes[column], data.header.num_classes
    known = ~np.isnan(data.column(column))
    values, classes = data.column(column)[known], data.class_codes[known]
    sizes = np.bincount(classes, minlength=width)
    if attribute.is_nominal:
        span = len(attribute.labels)
        counts = np.bincount(values.astype(np.intp) * width + classes, minlength=span * width)
        return np.asarray((counts.reshape(span, width) + 1) / (sizes + span))
    if (np.abs(values) > LARGEST_SQUARED).any():
        raise too_large("NaiveBayesSimple", attribute.name)
    means = np.bincount(classes, values, width) / np.maximum(sizes, 1)
    squares = np.bincount(classes, (means[classes] - values) ** 2, width)
    if not squares.all():
        label = data.header.class_attribute.labels[squares.argmin()]
        raise DataError(
            f"NaiveBayesSimple cannot fit a normal curve to '{attribute.name}', which has fewer "
            f"than two different values in the class '{label}'. Use NaiveBayes."
        )
    return np.array([means, np.sqrt(squares / (sizes - 1))])
