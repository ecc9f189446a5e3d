"""M5Rules: a list of rules, each the best leaf of a model tree."""

import numpy as np

from wekalike.classifiers.trees.m5 import M5, Grown, M5Model
from wekalike.core import Record
from wekalike.data import Bools, Floats, Header, Instances, Ints
from wekalike.javacompat import ordered_sum


class M5Conditions(Record):
    """Each of `columns` must be at most its threshold or, where `above`, more."""

    columns: Ints
    thresholds: Floats
    above: Bools

    def cover(self, x: Floats, rows: Ints) -> Bools:
        values = x[rows[:, None], self.columns]
        return np.asarray(((values > self.thresholds) == self.above).all(axis=1))


class M5RulesModel(M5Model):
    rules: tuple[M5Conditions, ...]

    def choose(self, inputs: Instances) -> Ints:
        chosen, rows = np.zeros(len(inputs), dtype=np.intp), np.arange(len(inputs))
        for index, rule in enumerate(self.rules):
            chosen[rows] = index
            rows = rows[~rule.cover(inputs.values, rows)]
        return chosen

    def describe(self, header: Header) -> str:
        note = "\n(using smoothed linear models) " * self.smoothed
        text = f"{self.title()} rules {note}:\nNumber of Rules : {len(self.rules)}\n\n"
        names = self.coding.names
        for index, equation in enumerate(self.equation_texts(header)):
            rule = self.rules[index]
            tests = "".join(
                f"\t{names[j]} {'>' if above else '<='} {self.number(threshold)}\n"
                for j, threshold, above in zip(
                    rule.columns, rule.thresholds, rule.above, strict=True
                )
            )
            head = f"IF\n{tests}THEN\n" if tests else ""
            text += f"Rule: {index + 1}\n{head}{equation} [{self.coverage(index)}]\n\n"
        return text


class M5Rules(M5, name="weka.classifiers.rules.M5Rules"):
    """Grow a model tree, keep its largest leaf as a rule, and repeat on the rows that are left.

    See Holmes, Hall and Frank, Generating Rule Sets from Model Trees (1999).
    """

    def build(self, data: Instances) -> M5RulesModel:
        coding, problem, grower = self.prepare(data)
        grown, rows = Grown(grower), np.arange(len(data))
        rules, parts = [], []
        while len(rows):
            varies = _varies(problem.y[rows])
            rows = grown.grow(rows)
            leaves, counts = grown.leaves(), np.asarray(grower.counts)
            best = leaves[[counts[leaves].argmax()]]
            percent = grown.percents(best) if varies else np.full(1, np.nan)
            parts.append((grown.equations(best, not self.use_unsmoothed), counts[best], percent))
            rules.append(_path(grown, int(best[0])))
            rows = rows[~rules[-1].cover(problem.x, rows)]
        equations, counts, percents = map(np.concatenate, zip(*parts, strict=True))
        return M5RulesModel(coding, equations, counts, percents, *self.style(), tuple(rules))


def _varies(values: Floats) -> bool:
    return bool((values != ordered_sum(values) / len(values)).any())


def _path(grown: Grown, leaf: int) -> M5Conditions:
    """The tests from the root down to a leaf."""
    parents, upward = grown.parents(), [leaf]
    while upward[-1]:
        upward.append(parents[upward[-1]])
    nodes = np.array(upward[::-1])
    tests, grower = nodes[:-1], grown.grower
    columns, thresholds = np.asarray(grower.attribute)[tests], np.asarray(grower.threshold)[tests]
    return M5Conditions(columns, thresholds, nodes[1:] != tests + 1)
