"""RemoveMisclassified: dropping the rows that a classifier gets wrong."""

import itertools
from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities, Classifier, nested, option
from wekalike.data import Bools, Instances, Ints, cross_validation_rows
from wekalike.filters.instance.subsets import RowChooser
from wekalike.monitor import report_progress


class RemoveMisclassified(
    RowChooser, name="weka.filters.unsupervised.instance.RemoveMisclassified"
):
    """Remove the rows that a classifier gets wrong, and repeat until it gets none wrong."""

    classifier: Classifier = nested(
        "-W", "The classifier, with its options.", default="weka.classifiers.rules.ZeroR", show=str
    )
    class_index: int = option(
        "-C", "The class, counted from 0; if negative, the one set, or the last.", default=-1
    )
    num_folds: int = option(
        "-F", "If 2 or more, judge each row by a cross-validation with so many folds.", default=0
    )
    threshold: float = option("-T", "The error allowed for a numeric class.", default=0.1, min=0)
    max_iterations: int = option("-I", "If above 0, the most passes.", default=0)
    invert: bool = option("-V", "Keep the removed rows, in place of the others.", default=False)

    def supports(self) -> Capabilities:
        return replace(
            super().supports().narrowed(self.classifier.supports()), row_independent=True
        )

    def check(self, data: Instances) -> None:
        super().check(self._labelled(data))

    def _labelled(self, data: Instances) -> Instances:
        if self.class_index >= 0:
            return data.with_class(self.class_index)
        return data.with_class("last") if data.header.class_index is None else data

    def kept(self, data: Instances) -> Ints:
        data = self._labelled(data)
        rows, removed = np.arange(len(data)), [np.arange(0)]
        passes = range(self.max_iterations) if self.max_iterations > 0 else itertools.count()
        for number in passes:
            if len(rows) < max(self.num_folds, 1):
                break
            report_progress(f"Pass {number + 1}, on {len(rows)} rows")
            order, right = self._judged(data.take(rows))
            removed.append(rows[order[~right]])
            rows = rows[order[right]]
            if right.all():
                break
        return np.concatenate(removed) if self.invert else rows

    def _judged(self, data: Instances) -> tuple[Ints, Bools]:
        """The rows in the order in which they are tested, and whether each is predicted well."""
        everything = np.arange(len(data))
        splits = [(everything, everything)]
        if self.num_folds >= 2:
            splits = list(cross_validation_rows(data, self.num_folds, None))
        order = np.concatenate([test for _, test in splits])
        predicted = np.concatenate(
            [
                self.classifier.fit(data.take(train)).predict(data.take(test))
                for train, test in splits
            ]
        )
        actual = data.class_values[order]
        slack = 0 if data.header.class_attribute.is_nominal else self.threshold
        return order, (predicted >= actual - slack) & (predicted <= actual + slack)
