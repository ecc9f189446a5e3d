"""Prism: for each class, exact rules that cover its rows."""

from collections.abc import Iterator

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.core import Capabilities, Model, Record
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.monitor import checkpoint


class PrismRule(Record):
    """Predicts `label` for a row that passes every test: a column and its value."""

    tests: tuple[tuple[int, int], ...]
    label: int

    def covered(self, data: Instances, rows: Ints) -> Ints:
        for column, value in self.tests:
            rows = rows[data.column(column)[rows] == value]
        return rows

    def text(self, header: Header) -> str:
        tests = (f"{header.names[j]} = {header.attributes[j].labels[v]}" for j, v in self.tests)
        conditions = "\n   and ".join(tests)
        return f"If {conditions or '?'} then {header.class_attribute.labels[self.label]}\n"


class PrismModel(Model):
    """The first rule that covers a row decides. A row that none covers is unclassified."""

    rules: tuple[PrismRule, ...]

    def distribution(self, data: Instances) -> Floats:
        labels, rows = np.full(len(data), -1), np.arange(len(data))
        for rule in reversed(self.rules):
            labels[rule.covered(data, rows)] = rule.label
        return np.asarray(labels[:, None] == np.arange(data.header.num_classes), dtype=float)

    def describe(self, header: Header) -> str:
        return "Prism rules\n----------\n" + "".join(rule.text(header) for rule in self.rules)


class Prism(AddOn, name="weka.classifiers.rules.Prism"):
    """For each class, add the most accurate tests to a rule until it is exact, and repeat.

    See Cendrowska, PRISM: An Algorithm for Inducing Modular Rules (1987).
    """

    capabilities = Capabilities(numeric=False, date=False, missing=False)

    def build(self, data: Instances) -> PrismModel:
        labels = np.flatnonzero(data.class_counts()).tolist()
        return PrismModel(tuple(rule for c in labels for rule in _Cover(data, c).rules()))


class _Cover:
    """The search for one class's rules. The tests of all attributes are numbered in one list."""

    def __init__(self, data: Instances, label: int) -> None:
        self.label, self.inputs = label, data.header.inputs
        spans = np.array([len(data.attributes[j].labels) for j in self.inputs], dtype=np.intp)
        self.owner, self.starts = np.arange(len(spans)).repeat(spans), spans.cumsum() - spans
        self.wanted = data.class_codes == label
        tests = np.ascontiguousarray(data.without_class().values, dtype=np.intp) + self.starts
        # With the class in the last bit, one count gives each test's wrong and right rows.
        self.keys = 2 * tests + self.wanted[:, None]

    def _counts(self, rows: Ints) -> Ints:
        return np.bincount(self.keys.take(rows, 0).ravel(), minlength=2 * len(self.owner))

    def rules(self) -> Iterator[PrismRule]:
        uncovered = np.ones(len(self.keys), dtype=bool)
        counts = self._counts(np.flatnonzero(uncovered))
        while (uncovered & self.wanted).any():
            checkpoint()
            rule, covered = self._grown(np.flatnonzero(uncovered), counts)
            uncovered[covered], counts = False, counts - self._counts(covered)
            yield rule

    def _grown(self, rows: Ints, counts: Ints) -> tuple[PrismRule, Ints]:
        tests: list[tuple[int, int]] = []
        unused = np.ones(len(self.owner), dtype=bool)
        while len(tests) < len(self.inputs) and not self.wanted[rows].all():
            counts = self._counts(rows) if tests else counts
            right = counts[1::2] * unused
            accuracy = right / np.maximum(right + counts[::2], 1)
            best = int((right * (accuracy == accuracy.max())).argmax())
            place = self.owner[best]
            tests.append((self.inputs[place], best - int(self.starts[place])))
            unused &= self.owner != place
            rows = rows[self.keys[:, place][rows] >> 1 == best]
        return PrismRule(tuple(tests), self.label), rows
