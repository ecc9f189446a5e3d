"""Ridor: a default class, exceptions to it, and exceptions to those."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wekalike.classifiers.add_on import AddOn, old_fixed
from wekalike.classifiers.distributions import one_hot
from wekalike.classifiers.rules._conditions import RuleGrower
from wekalike.classifiers.trees.columns import ranked
from wekalike.core import Capabilities, Model, Record, option
from wekalike.data import Bools, Floats, Header, Instances, Ints, fold_rows
from wekalike.data.folds import stratified_by
from wekalike.data.magnitudes import refuse_huge
from wekalike.javacompat import Random, java_double, ordered_sum
from wekalike.javacompat.arithmetic import NEAR
from wekalike.monitor import checkpoint

_SIGNS = "=", "<=", ">"
Condition = tuple[int, int, float]


def _passes(condition: Condition, data: Instances, rows: Ints) -> Bools:
    column, test, value = condition
    gaps = data.column(column)[rows] - value
    return np.asarray(gaps == 0 if test == 0 else gaps < NEAR if test == 1 else gaps > NEAR)


class RidorRule(Record):
    """An exception to the last rule before it of lower `depth`, or at depth 0 the default.

    A condition is an attribute, an index into `_SIGNS` and a value. `grown` and `held` are the
    weight and the errors that it covered of its growing and its pruning rows.
    """

    conditions: tuple[Condition, ...]
    grown: tuple[float, float]
    held: tuple[float, float] = (0.0, 0.0)
    label: int = 0
    depth: int = 0

    def covers(self, data: Instances, rows: Ints) -> Bools:
        covered = np.ones(len(rows), dtype=bool)
        for condition in self.conditions:
            covered &= _passes(condition, data, rows)
        return covered

    def text(self, header: Header) -> str:
        target = header.class_attribute
        grown, held = ("/".join(map(java_double, pair)) for pair in (self.grown, self.held))
        outcome = f"{target.name} = {target.labels[self.label]}  ({grown})"
        if not self.depth:
            return f"{outcome}\n"
        tests = (
            f"({header.names[j]} {_SIGNS[test]} "
            f"{old_fixed(value, 6) if test else header.attributes[j].labels[int(value)]})"
            for j, test, value in self.conditions
        )
        return f"{' ' * (9 * self.depth + 2)}Except {' and '.join(tests)} => {outcome} [{held}]\n"


class RidorModel(Model):
    rules: tuple[RidorRule, ...]

    def distribution(self, data: Instances) -> Floats:
        # For each depth, the rows that no exception has taken yet.
        labels, waiting = np.zeros(len(data), dtype=np.intp), [np.arange(len(data))]
        for rule in self.rules:
            rows = waiting[rule.depth]
            covered = rule.covers(data, rows)
            waiting[rule.depth :] = rows[~covered], rows[covered]
            labels[waiting[-1]] = rule.label
        return one_hot(labels, data.header.num_classes)

    def describe(self, header: Header) -> str:
        return (
            f"RIpple DOwn Rule Learner(Ridor) rules\n{'-' * 38}\n\n"
            + "".join(rule.text(header) for rule in self.rules)
            + f"\nTotal number of rules (incl. the default rule): {len(self.rules)}"
        )

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": float(len(self.rules))}


class Ridor(AddOn, name="weka.classifiers.rules.Ridor"):
    """Learn ripple-down rules: a default class, and a tree of exceptions to it.

    Each exception is grown and pruned as in IREP. See Gaines and Compton, Induction of
    Ripple-Down Rules Applied to Modeling Large Databases (1995).
    """

    capabilities = Capabilities(weights=True)

    folds: int = option("-F", "Prune each rule on one of this many folds.", default=3, min=2)
    shuffle: int = option("-S", "The tries at each rule.", default=1, min=1, max=10**4)
    whole_data_err: bool = option(
        "-A", "Rate a rule on all rows, not only on the pruning fold.", default=False
    )
    majority_class: bool = option("-M", "Make the commonest class the default.", default=False)
    min_no: float = option("-N", "The least weight that a condition covers.", default=2.0, min=0)

    def build(self, data: Instances) -> RidorModel:
        refuse_huge(data, "Ridor", squared=False)
        default, *exceptions = _Search(self, data).rules()
        total = ordered_sum(data.weights)
        outside = total - data.class_weights()[default.label] if exceptions else 0.0
        return RidorModel((replace(default, grown=(total, float(outside))), *exceptions))


class _Search:
    def __init__(self, scheme: Ridor, data: Instances) -> None:
        self.scheme, self.data, self.random = scheme, data, Random(1)
        self.labels, self.weights = data.class_codes, data.weights
        self.grower = RuleGrower(ranked(data), scheme.min_no)

    def rules(self) -> Iterator[RidorRule]:
        pending = [(RidorRule((), (0.0, 0.0)), np.arange(len(self.data)))]
        while pending:
            rule, rows = pending.pop()
            default, exceptions = self.best_default(rows)
            yield replace(rule, label=default)
            others = rows[self.labels[rows] != default]
            pending += [
                (replace(each, depth=rule.depth + 1), others[each.covers(self.data, others)])
                for each in reversed(exceptions)
            ]

    def best_default(self, rows: Ints) -> tuple[int, list[RidorRule]]:
        """The class that, with its exceptions, promises the most accuracy on these rows."""
        sizes = np.bincount(self.labels[rows], self.weights[rows], 1)
        majority, heavy = int(sizes.argmax()), np.flatnonzero(self.scheme.folds - sizes < NEAR)
        if len(heavy) < 2:
            return majority, []
        groups = {c: rows[self.labels[rows] == c] for c in np.flatnonzero(sizes).tolist()}
        if self.scheme.majority_class:
            return majority, self.exceptions(_merged(groups, majority), majority)[0]
        best, most = (majority, list[RidorRule]()), sizes[majority] / sizes.sum()
        for label in heavy.tolist():
            rules, right = self.exceptions(_merged(groups, label), label)
            if right / sizes.sum() - most > NEAR:
                best, most = (label, rules), right / sizes.sum()
        return best

    def exceptions(self, rows: Ints, default: int) -> tuple[list[RidorRule], float]:
        """Rules for the other classes, and the weight that they and the default get right."""
        rules, right, tries = [], 0.0, self.scheme.shuffle
        while self.figures(rows, default, wanted=True)[1] >= self.scheme.folds:
            rate = 0.0
            for _ in range(tries):
                checkpoint()
                rows = rows[self.random.permutation(len(rows))] if tries > 1 else rows
                # Weka keeps the last try's rule, but with the best rate of any.
                rule = self.rule(rows, default)
                rate = max(rate, self.rate(rule))
            if not rule.conditions or 0.5 - rate > NEAR:
                break
            covered = rule.covers(self.data, rows)
            rules.append(rule)
            rows, right = rows[~covered], right + rate * self.weights[rows[covered]].sum()
        return rules, right + self.figures(rows, default)[1]

    def figures(self, rows: Ints, default: int, wanted: bool = False) -> tuple[float, float]:
        """The weight of the rows, and that of the default class among them, or of the `wanted`."""
        weights = self.weights[rows]
        return ordered_sum(weights), ordered_sum(weights[(self.labels[rows] != default) == wanted])

    def rate(self, rule: RidorRule) -> float:
        return _accuracy(
            *(np.add(rule.grown, rule.held) if self.scheme.whole_data_err else rule.held)
        )

    def rule(self, rows: Ints, default: int) -> RidorRule:
        """Grow a rule on all folds but the last, and drop its last conditions while that helps."""
        folds, self.random = self.scheme.folds, Random(1)
        if len(rows) < folds:
            return RidorRule((), (0.0, 0.0))
        order = rows[stratified_by(self.labels[rows] != default, folds, self.random)]
        growing, held = fold_rows(order, folds, folds - 1, self.random)
        conditions = self.grower.grow(growing, self.weights, default)
        prefixes = [self.figures(held, default)]
        for condition in conditions:
            held = held[_passes(condition, self.data, held)]
            prefixes.append(self.figures(held, default))
        while conditions and _accuracy(*prefixes[-2]) - _accuracy(*prefixes[-1]) > NEAR:
            del conditions[-1], prefixes[-1]
        for condition in conditions:
            growing = growing[_passes(condition, self.data, growing)]
        return RidorRule(tuple(conditions), self.figures(growing, default), prefixes[-1])


def _accuracy(weight: float, errors: float) -> float:
    return (weight - errors) / weight if weight else 0.0


def _merged(groups: dict[int, Ints], default: int) -> Ints:
    """The classes' rows in Weka's order, which decides the folds: the longer list goes first."""
    rows = groups[default]
    for label, group in groups.items():
        if label != default:
            rows = np.concatenate([group, rows] if len(group) > len(rows) else [rows, group])
    return rows
