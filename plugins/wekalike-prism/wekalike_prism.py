"""PRISM: J. Cendrowska, International Journal of Man-Machine Studies 27 (1987), 349-370."""

import numpy as np

from wekalike import Capabilities, Classifier, Header, Instances, Model, Record, hookimpl


class Rule(Record):
    """Predicts `label` for a row that passes every test: a column and its value."""

    tests: tuple[tuple[int, int], ...]
    label: int

    def covers(self, data: Instances) -> np.ndarray:
        passed = np.ones(len(data), dtype=bool)
        for column, value in self.tests:
            passed &= data.column(column) == value
        return passed

    def text(self, header: Header) -> str:
        tests = (f"{header.names[j]} = {header.attributes[j].labels[v]}" for j, v in self.tests)
        label = header.class_attribute.labels[self.label]
        return f"If {' and '.join(tests) or 'true'} then {label}"


class PrismModel(Model):
    rules: tuple[Rule, ...]

    def distribution(self, data: Instances) -> np.ndarray:
        # A row that no rule covers keeps its zeros, and so stays unclassified.
        result = np.zeros((len(data), data.header.num_classes))
        for rule in self.rules:
            result[rule.covers(data) & ~result.any(axis=1), rule.label] = 1
        return result

    def describe(self, header: Header) -> str:
        return "\n".join(rule.text(header) for rule in self.rules)


class Prism(Classifier, name="examples.classifiers.Prism"):
    """For each class, add the most accurate tests to a rule until it is exact, and repeat."""

    capabilities = Capabilities(numeric=False, date=False, missing=False)

    def build(self, data: Instances) -> PrismModel:
        rules = []
        for label in range(data.header.num_classes):
            uncovered = data
            while (uncovered.class_codes == label).any():
                rules.append(_grown_rule(uncovered, label))
                uncovered = uncovered.take(~rules[-1].covers(uncovered))
        return PrismModel(tuple(rules))


def _grown_rule(data: Instances, label: int) -> Rule:
    tests, unused = [], list(data.header.inputs)
    while unused and (data.class_codes != label).any():
        column, value = _best_test(data, unused, label)
        tests.append((column, value))
        unused.remove(column)
        data = data.take(data.column(column) == value)
    return Rule(tuple(tests), label)


def _best_test(data: Instances, columns: list[int], label: int) -> tuple[int, int]:
    """The most accurate test; then the one that covers most; then the first."""
    merits = {}
    for column in columns:
        values = data.column(column).astype(int)
        covered, right = np.bincount(values), np.bincount(values, data.class_codes == label)
        for value in np.flatnonzero(covered).tolist():
            merits[column, value] = right[value] / covered[value], covered[value]
    return max(merits, key=merits.__getitem__)


@hookimpl
def wekalike_schemes() -> list[type[Classifier]]:
    return [Prism]
