"""OneR: the best rule on a single attribute."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.distributions import one_hot
from wekalike.classifiers.fallback import without_inputs
from wekalike.core import Classifier, Model, option
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import DataError
from wekalike.javacompat import java_double


class OneRModel(Model):
    """A class for each label, or for each interval between the `cuts` of a number."""

    column: int
    cuts: Floats
    classes: Ints
    missing_class: int | None
    correct: int
    total: int

    def distribution(self, data: Instances) -> Floats:
        values = data.column(self.column)
        known = ~np.isnan(values)
        if data.attributes[self.column].is_nominal:
            buckets = values[known].astype(np.intp)
        else:
            buckets = np.searchsorted(self.cuts, values[known], side="right")
        classes = np.full(len(data), self.missing_class or 0)
        classes[known] = self.classes[buckets]
        return one_hot(classes, data.header.num_classes)

    def describe(self, header: Header) -> str:
        attribute, labels = header.attributes[self.column], header.class_attribute.labels
        tests = list(attribute.labels)
        if not attribute.is_nominal:
            tests = [f"< {java_double(cut)}" for cut in self.cuts.tolist()]
            tests.append(f">= {java_double(self.cuts[-1])}" if tests else "not ?")
        pairs = list(zip(tests, self.classes.tolist(), strict=True))
        if self.missing_class is not None:
            pairs.append(("?", self.missing_class))
        lines = "".join(f"\t{test}\t-> {labels[c]}\n" for test, c in pairs)
        return f"{attribute.name}:\n{lines}({self.correct}/{self.total} instances correct)\n"


class OneR(Classifier, name="weka.classifiers.rules.OneR"):
    """Predict from the one attribute that makes the fewest errors on the training rows."""

    min_bucket_size: int = option(
        "-B", "The fewest rows of its own class in an interval of a number.", default=6
    )

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            model = without_inputs(self, data)
            return replace(model, prior=np.eye(len(model.prior))[model.prior.argmax()])
        best, inputs = None, np.array(data.header.inputs)
        bounds = _most_correct(data)[inputs]
        for place in (-bounds).argsort(kind="stable").tolist():
            if best and bounds[place] < best.correct:
                break
            rule = self._rule(data, int(inputs[place]))
            if rule and (not best or (rule.correct, best.column) > (best.correct, rule.column)):
                best = rule
        if not best:
            raise DataError("OneR finds only missing values in the training rows.")
        return best

    def _rule(self, data: Instances, j: int) -> OneRModel | None:
        column, attribute, width = data.column(j), data.attributes[j], data.header.num_classes
        known = ~np.isnan(column)
        if attribute.is_nominal:
            values = np.arange(len(attribute.labels), dtype=float)
            codes = column[known].astype(np.intp)
        else:
            values, codes = np.unique(column[known], return_inverse=True)
        if not len(values):
            return None
        cells = codes * width + data.class_codes[known]
        table = np.bincount(cells, minlength=len(values) * width).reshape(-1, width)
        missing = np.bincount(data.class_codes[~known], minlength=width)
        cuts = np.empty(0)
        if not attribute.is_nominal:
            starts = self._bucket_starts(table)
            table = np.add.reduceat(table, starts)
        classes, correct = table.argmax(axis=1), int(table.max(axis=1).sum() + missing.max())
        if not attribute.is_nominal:
            changes = np.flatnonzero(np.diff(classes)) + 1
            cuts = (values[starts[changes] - 1] + values[starts[changes]]) / 2
            classes = classes[np.append(0, changes)]
        missing_class = int(missing.argmax()) if missing.any() else None
        return OneRModel(j, cuts, classes, missing_class, correct, len(data))

    def _bucket_starts(self, table: Ints) -> Ints:
        """A bucket grows until it is large enough, and then while the majority stays the same."""
        totals, majorities = table.cumsum(axis=0), table.argmax(axis=1)
        before, size = totals - table, self.min_bucket_size
        # For a bucket that starts at each value: where it first is large enough, and its class.
        ends = np.min(
            [np.searchsorted(t, b + size) for t, b in zip(totals.T, before.T, strict=True)], 0
        )
        ends = np.clip(ends, np.arange(len(table)), len(table) - 1)
        classes = (totals[ends] - before).argmax(axis=1).tolist()
        starts, start, last, upcoming = [], 0, ends.tolist(), [*majorities.tolist(), -1]
        while start < len(table):
            starts.append(start)
            majority, start = classes[start], last[start] + 1
            while upcoming[start] == majority:
                start += 1
        return np.array(starts)


def _most_correct(data: Instances) -> Ints:
    """No rule on a column gets more rows right: its zeros all get one class."""
    cells, classes = data.cells, data.header.num_classes
    if not isinstance(cells, SparseCells):
        return np.full(len(data.attributes), len(data))
    places = cells.columns * classes + data.class_codes[cells.rows]
    stored = np.bincount(places, minlength=cells.width * classes).reshape(-1, classes)
    return np.asarray(stored.sum(axis=1) + (data.class_counts() - stored).max(axis=1))
