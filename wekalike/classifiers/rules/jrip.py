"""JRip: an ordered list of rules, learned class by class from the rarest."""

from dataclasses import replace
from functools import partial

import numpy as np

from wekalike.classifiers.rules.ripper.growing import (
    AT_LEAST,
    EQUAL,
    Condition,
    Conditions,
    Grower,
    covered,
)
from wekalike.classifiers.rules.ripper.length import Lengths
from wekalike.classifiers.rules.ripper.rule_list import RuleList
from wekalike.core import Capabilities, Classifier, Model, Record, option
from wekalike.data import Floats, Header, Instances, Ints, data_random
from wekalike.javacompat import Random, fixed, java_double, ordered_sum, weka_argsort
from wekalike.javacompat.arithmetic import NEAR


class JRipRule(Record):
    """A condition is (column, test, value), with the tests `=`, `>=` and `<=` numbered from 0.

    `weights` are those of each class among the training rows that the rule was first to cover.
    """

    conditions: tuple[tuple[int, int, float], ...]
    target: int
    weights: Floats
    total: float
    wrong: float

    def text(self, header: Header) -> str:
        tests = []
        for column, test, value in self.conditions:
            attribute = header.attributes[column]
            shown = attribute.labels[int(value)] if test == EQUAL else fixed(value, 6)
            tests.append(f"({attribute.name} {('=', '>=', '<=')[test]} {shown})")
        target = header.class_attribute
        return (
            f"{' and '.join(tests)} => {target.name}={target.labels[self.target]} "
            f"({java_double(self.total)}/{java_double(self.wrong)})"
        )


class JRipModel(Model):
    rules: tuple[JRipRule, ...]

    def distribution(self, data: Instances) -> Floats:
        result = np.zeros((len(data), data.header.num_classes))
        for rule in reversed(self.rules):
            conditions = tuple(Condition(*each) for each in rule.conditions)
            rows = covered(conditions, data, np.arange(len(data)))
            result[rows] = rule.weights / (ordered_sum(rule.weights) or 1)
        return result

    def describe(self, header: Header) -> str:
        lines = "".join(f"{rule.text(header)}\n" for rule in self.rules)
        return f"JRIP rules:\n===========\n\n{lines}\nNumber of Rules : {len(self.rules)}\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": float(len(self.rules))}


class JRip(Classifier, name="weka.classifiers.rules.JRip"):
    """Learn an ordered list of rules by RIPPER (Cohen 1995).

    Each rule is grown on some rows and pruned on the others. The commonest class gets no rules
    but the last, which has no conditions.
    """

    capabilities = Capabilities(weights=True)

    folds: int = option("-F", "One of so many folds is used for pruning.", default=3, min=1)
    min_no: float = option("-N", "The least weight that a rule gets right.", default=2.0, min=0)
    optimizations: int = option("-O", "Passes that improve the rules.", default=2, min=0)
    seed: int = option("-S", "Seed of the random numbers.", default=1)
    debug_rules: bool = option("-D", "Accepted as in Weka; no effect.", default=False)
    check_error_rate: bool = option("-E", "Keep rules that are wrong half the time.", default=True)
    use_pruning: bool = option("-P", "Do not prune or improve the rules.", default=True)

    def supports(self) -> Capabilities:
        return replace(self.capabilities, min_rows=self.folds)

    def build(self, data: Instances) -> JRipModel:
        random = data_random(data, self.seed)
        weights, grower = data.class_weights(), Grower(data, self.min_no)
        order = Random(random.next_seed()).permutation(len(weights))
        order = order[weka_argsort(weights[order])]
        deal = partial(self._deal, order.argsort()[data.class_codes], random)
        rules, rows = [], np.arange(len(data))
        for place, target in enumerate(order.tolist()):
            grower.aim_at(target)
            found: list[Conditions] = [()] if place == len(order) - 1 else []
            if not found and grower.weigh(rows)[1] > NEAR:
                share = float(weights[target] / ordered_sum(weights[order[place:]]))
                lengths = Lengths(grower.condition_count, share, self.check_error_rate)
                learner = RuleList(
                    grower, lengths, rows, deal if self.use_pruning else None, self.folds
                )
                found, rows = learner.learn(self.optimizations)
            for conditions in found:
                taken = covered(conditions, data, rows)
                rules.append(_finished(conditions, target, data, taken))
                rows = rows[~np.isin(rows, taken, kind="table")]
        return JRipModel(tuple(rules))

    def _deal(self, ranks: Ints, random: Random, rows: Ints) -> Ints:
        """Shuffle each class's rows, and deal them all evenly into the folds."""
        grouped, start = rows[ranks[rows].argsort(kind="stable")], 0
        for count in filter(None, np.bincount(ranks[rows]).tolist()):
            grouped[start : start + count] = grouped[start + random.permutation(count)]
            start += count
        return np.concatenate([grouped[fold :: self.folds] for fold in range(self.folds)])


def _finished(conditions: Conditions, target: int, data: Instances, rows: Ints) -> JRipRule:
    classes, weights = data.class_codes[rows], data.weights[rows]
    totals = np.bincount(classes, weights, data.header.num_classes).astype(float)
    wrong = float(ordered_sum(weights[classes != target]))
    return JRipRule(_tidied(conditions), target, totals, float(ordered_sum(weights)), wrong)


def _tidied(conditions: Conditions) -> tuple[tuple[int, int, float], ...]:
    """Drop each bound that a later one makes needless."""

    def implied(column: int, test: int, value: float, later: Condition) -> bool:
        tighter = later.value >= value if test == AT_LEAST else later.value <= value
        return test != EQUAL and later[:2] == (column, test) and tighter

    return tuple(
        (column, test, value)
        for place, (column, test, value) in enumerate(conditions)
        if not any(implied(column, test, value, later) for later in conditions[place + 1 :])
    )
