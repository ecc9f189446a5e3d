"""Logistic models that are boosted one line at a time, and the ways to choose when to stop.

See Landwehr, Hall and Frank, Logistic Model Trees (2005).
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.functions._logit import Booster, Scorer
from wekalike.core import Classifier, Record, option
from wekalike.data import Floats, Header, Instances, Ints, SparseCells, cross_validation_rows
from wekalike.errors import DataError
from wekalike.javacompat import fixed, ordered_sum
from wekalike.javacompat.arithmetic import NEAR
from wekalike.monitor import checkpoint

FOLDS = 5


class BoostedLines(Record):
    """For each of the rising `columns`, a slope and an intercept for each class."""

    columns: Ints
    slopes: Floats
    intercepts: Floats

    def __post_init__(self) -> None:
        shape = self.slopes.shape
        if len(shape) != 2 or self.intercepts.shape != shape or self.columns.shape != shape[:1]:
            raise ValueError("the slopes of a logistic model do not fit its columns")

    @classmethod
    def none(cls, classes: int) -> "BoostedLines":
        return cls(np.empty(0, dtype=np.intp), np.empty((0, classes)), np.empty((0, classes)))

    @classmethod
    def of(cls, booster: Booster) -> "BoostedLines":
        parts = booster.used, booster.slopes, booster.intercepts
        return cls(*(np.array(part[: booster.size]) for part in parts))

    def probabilities(self, cells: SparseCells, rows: Ints) -> Floats:
        return np.asarray(Scorer(cells, self, len(self.columns)).probabilities(rows))

    def scaled(self) -> tuple[Floats, Floats]:
        """The slopes and each class's constant, as they are printed."""
        classes = self.slopes.shape[1]
        share = (classes - 1) / classes
        return self.slopes * share, ordered_sum(self.intercepts, axis=0) * share

    def text(self, header: Header, names: list[str], decimals: int) -> str:
        (slopes, constants), text = self.scaled(), ""
        for c, label in enumerate(header.class_attribute.labels):
            terms = " +\n".join(
                f"[{names[j]}] * {fixed(slope, decimals, decimals + 2)}"
                for j, slope in zip(self.columns.tolist(), slopes[:, c].tolist(), strict=True)
                if not abs(slope) < NEAR
            )
            constant = fixed(constants[c], decimals, decimals + 2)
            text += f"\nClass {label} :\n{constant} + \n{terms}\n"
        return text


class Stopping(NamedTuple):
    """A trial runs to `limit`, or until `patience` + 2 iterations have brought no new best."""

    limit: int
    patience: int
    by_probabilities: bool


class BoostingProblem:
    """Numeric inputs and a nominal class, any rows of which can be boosted on."""

    def __init__(self, data: Instances, trim: float, stopping: Stopping) -> None:
        self.cells, self.trim, self.stopping = data.without_class().sparse_cells(), trim, stopping
        self.labels, self.weights = data.class_codes, data.weights
        self.classes = data.select([data.header.class_column])
        self.nothing = BoostedLines.none(data.header.num_classes)

    def booster(self, start: BoostedLines, train: Ints, test: Ints | None = None) -> Booster:
        rows = train if test is None else np.concatenate([train, test])
        return Booster(self, start, rows, len(train))

    def folds(self, rows: Ints) -> list[tuple[Ints, Ints]]:
        """Stratified, but not shuffled."""
        splits = cross_validation_rows(self.classes.take(rows), FOLDS, None)
        return [(rows[train], rows[test]) for train, test in splits]

    def by_aic(self, start: BoostedLines, rows: Ints) -> int:
        booster, best, least = self.booster(start, rows), 0, math.inf
        for done in iterations(booster, self.stopping.limit):
            if done - max(best, 1) > self.stopping.patience + 1:
                break
            if (criterion := 2 * booster.log_loss() + 2 * done) < least:
                best, least = done, criterion
        return best

    def by_training_error(self, start: BoostedLines, rows: Ints) -> int:
        curve: list[float] = []
        self._add_curve(self.booster(start, rows), rows, 0, curve, False)
        return curve.index(min(curve))

    def by_cross_validation(self, start: BoostedLines, rows: Ints) -> int:
        curve: list[float] = []
        for train, test in self.folds(rows):
            booster = self.booster(start, train, test)
            self._add_curve(booster, test, len(train), curve, self.stopping.by_probabilities)
        return curve.index(min(curve))

    def _add_curve(
        self, booster: Booster, rows: Ints, first: int, curve: list[float], absolute: bool
    ) -> None:
        """Add the error on `rows` after 0, 1, ... iterations, and cut the curve where that ends."""
        measure = booster.absolute_error if absolute else booster.wrong_weight
        total, limit = ordered_sum(self.weights[rows]), len(curve) - 1
        earlier, best = curve.copy(), 1
        curve[:] = [sum(earlier[:1]) + measure(first, first + len(rows)) / (total or math.inf)]
        for done in iterations(booster, limit if earlier else self.stopping.limit):
            error = measure(first, first + len(rows)) / (total or math.inf)
            curve.append(earlier[done] + error if earlier else error)
            if done - best > self.stopping.patience + 1:
                break
            best = done if curve[done] < curve[best] else best


def iterations(booster: Booster, limit: int) -> Iterator[int]:
    """Boost step by step, and count the steps."""
    for done in range(1, limit + 1):
        checkpoint()
        if not booster.step():
            return
        yield done


class LineBoosting(Classifier):
    """The options that SimpleLogistic and LMT share."""

    error_on_probabilities: bool = option(
        "-P", "Cross-validate by the error of the probabilities, not of the labels.", default=False
    )
    weight_trim_beta: float = option(
        "-W",
        "Fit each line without the lightest rows, which hold this share of the weight.",
        default=0.0,
        min=0,
        max=0.999999,
    )
    use_aic: bool = option(
        "-A", "Choose the number of iterations by Akaike's criterion.", default=False, gui="useAIC"
    )

    def need_folds(self, data: Instances, cure: str) -> None:
        if len(data) < FOLDS:
            raise DataError(
                f"{self.short_name()} needs at least {FOLDS} training rows to cross-validate, "
                f"but has {len(data)}. {cure}"
            )
