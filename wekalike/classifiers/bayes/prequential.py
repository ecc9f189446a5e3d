"""Naive Bayes tested on each row just before it learns from it."""

import numpy as np

from wekalike.classifiers.bayes._density import Prequential
from wekalike.classifiers.bayes.estimators import LabelCounts, NormalEstimate
from wekalike.classifiers.bayes.naive_bayes import NaiveBayesModel
from wekalike.data import Bools, Instances
from wekalike.errors import DataError


def right_in_turn(model: NaiveBayesModel, data: Instances) -> Bools:
    """Whether the model, having learned the rows before, predicts each row's class."""
    tables, precisions = [], []
    for estimate in model.estimates:
        if isinstance(estimate, LabelCounts):
            tables.append(np.vstack([estimate.totals, estimate.counts]))
            precisions.append(0.0)
        else:
            assert isinstance(estimate, NormalEstimate)
            tables.append(np.vstack([estimate.sums, np.zeros_like(estimate.sums)]))
            precisions.append(estimate.precision)
    inputs = data.without_class()
    values, sizes = np.ascontiguousarray(inputs.values), np.array(list(map(len, tables)), np.intp)
    table, codes = np.vstack([model.prior.counts.T, *tables]), values[:, np.equal(precisions, 0)]
    # The kernel indexes the table by these, unchecked.
    if (
        table.shape[1] != data.header.num_classes
        or ((codes < 0) | (codes >= sizes[np.equal(precisions, 0)] - 1)).any()
        or ((sizes != 6) & np.not_equal(precisions, 0)).any()
    ):
        raise DataError("The rows have labels that the model does not know.")
    powers = np.array([attribute.weight for attribute in inputs.attributes], dtype=float)
    runner = Prequential(table, 1 + sizes.cumsum() - sizes, np.array(precisions), powers)
    right = np.zeros(len(data), dtype=np.uint8)
    runner.run(values, data.class_codes, data.weights, right)
    return right.view(bool)
