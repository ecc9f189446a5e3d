"""Minimising a smooth function along the same path as Weka.

Weka stops short of the optimum by enough to change printed digits, so every constant and every
test here decides the result.
"""

import math
from typing import Protocol

import numpy as np

from wekalike.classifiers.functions import _linear, _logistic
from wekalike.classifiers.functions._logistic import dot, relative
from wekalike.data import Floats
from wekalike.monitor import checkpoint

_TINY = 2.0**-26
# With more unknowns than this, a triangle of curvature costs too much time and room.
_MOST_IN_TRIANGLE = 2500


class Objective(Protocol):
    def value(self, x: Floats) -> float: ...

    def gradient(self) -> Floats:
        """The gradient at the point whose value was last asked for."""


class _Line:
    """A search along one direction for a step that is low enough and no longer steep."""

    def __init__(self, run: "_Run") -> None:
        self.objective, self.start, self.height = run.objective, run.x, run.value
        length = math.sqrt(dot(run.direction, run.direction))
        self.direction = run.direction * (run.cap / length) if length > run.cap else run.direction
        self.longest = max(run.cap / length, 1.0) if length else 1.0
        self.slope = dot(run.gradient, self.direction)
        self.reach = relative(self.direction, run.x)
        self.step, self.x, self.value, self.gradient = 0.0, run.x, run.value, run.gradient
        self.latest_slope, self.curvature = self.slope, run.curvature

    def search(self) -> None:
        if abs(self.slope) <= _TINY or self.reach <= _TINY or not self.slope < 0:
            return
        is_low = self._try(1.0)
        while self.value == math.inf and self.step > 1e-6 / self.reach:
            is_low = self._try(self.step / 2)
        if is_low:
            self._extend()
        else:
            self._backtrack()

    def _try(self, step: float) -> bool:
        """Move to a step, and say whether it is low enough."""
        self.step, self.x = step, self.start + step * self.direction
        self.value = self.objective.value(self.x)
        low = self.value <= self.height + 1e-4 * step * self.slope
        if low:
            self.gradient = self.objective.gradient()
            self.latest_slope = dot(self.gradient, self.direction)
        return low

    def _settle(self, step: float) -> None:
        if not self._try(step):
            self.gradient = self.objective.gradient()

    @property
    def _steep(self) -> bool:
        return self.latest_slope < self.curvature * self.slope

    def _extend(self) -> None:
        while self._steep:
            low = self.step, self.value
            is_low = self._try(min(2 * self.step, self.longest))
            if not is_low or (self.step >= self.longest and self._steep):
                self._refine(*low, self.step, self.value)
                return

    def _backtrack(self) -> None:
        first, first_value, earlier = self.step, self.value, None
        while self.step >= 1e-6 / self.reach:
            step = self._parabola() if earlier is None else self._cubic(*earlier)
            earlier = self.step, self.value
            if self._try(max(0.1 * self.step, step)):
                if self._steep:
                    self._refine(self.step, self.value, *earlier)
                return
        self._settle(first if first_value < self.height else 0.0)

    def _parabola(self) -> float:
        return -0.5 * self.step * self.slope / ((self.value - self.height) / self.step - self.slope)

    def _cubic(self, other: float, other_value: float) -> float:
        step, slope = self.step, self.slope
        near = self.value - self.height - step * slope
        far = other_value - self.height - other * slope
        a = (near / (step * step) - far / (other * other)) / (step - other)
        b = (-other * near / (step * step) + step * far / (other * other)) / (step - other)
        if a == 0:
            return min(-slope / (2 * b), 0.5 * step)
        return min((math.sqrt(max(b * b - 3 * a * slope, 0)) - b) / (3 * a), 0.5 * step)

    def _refine(self, low: float, low_value: float, end: float, high_value: float) -> None:
        width = end - low
        while self._steep and width >= 1e-6 / self.reach:
            bend = 2 * (high_value - low_value - self.latest_slope * width)
            advance = max(0.2 * width, -self.latest_slope * width * width / bend if bend else width)
            step = low + advance
            if step >= end:
                step, advance = end, width
            if not self._try(step):
                if advance >= width:
                    break
                width, high_value = advance, self.value
            elif self._steep:
                low, width, low_value = step, width - advance, self.value
        if self._steep:
            self._settle(low)


class _Run:
    """Descent from one starting point, with no memory of earlier runs."""

    curvature, length, stops_when_flat = 0.9, 200, True

    def __init__(self, objective: Objective, x: Floats) -> None:
        self.objective, self.x = objective, x
        self.value, self.gradient = objective.value(x), objective.gradient()
        self.direction = -self.gradient
        self.cap = 100 * max(math.sqrt(dot(self.gradient, self.gradient)), len(x))

    def iterate(self) -> bool:
        """Take one step, and say whether it was the last that is needed."""
        line = _Line(self)
        line.search()
        move, change = line.x - self.x, line.gradient - self.gradient
        self.x, self.value = line.x, line.value
        pull = np.abs(line.gradient) * np.maximum(np.abs(line.direction), 1)
        if (
            not relative(move, self.x) >= _TINY
            or pull.max() / max(abs(self.value), 1) < _TINY
            or (self.stops_when_flat and abs(dot(move, change)) < _TINY)
        ):
            return True
        self.direction = self.turn(line, move, change)
        self.gradient = line.gradient
        return False

    def turn(self, line: _Line, move: Floats, change: Floats) -> Floats:
        """The next direction."""
        raise NotImplementedError


def _bends(move: Floats, change: Floats) -> bool:
    """Whether a step says enough about the curvature to change it."""
    return dot(move, change) >= _TINY * max(math.sqrt((move @ move) * (change @ change)), 1)


def _rank_one(p: Floats, pivots: Floats, alpha: float) -> Floats:
    """Change D for alpha (L p)(L p)', and return what L's change needs besides p."""
    beta = np.empty(len(p))
    (_linear.add_rank_one if alpha > 0 else _linear.drop_rank_one)(p, beta, pivots, alpha)
    return beta


class _Bfgs(_Run):
    """The curvature is L D L', changed as by Gill, Golub, Murray and Saunders (1974)."""

    def __init__(self, objective: Objective, x: Floats) -> None:
        super().__init__(objective, x)
        self.upper, self.pivots = np.zeros((len(x), len(x))), np.ones(len(x))

    def _change(self, v: Floats, alpha: float) -> None:
        p = v.copy()
        _logistic.solve_forward(self.upper, np.ones(len(v)), p)
        _logistic.change_triangle(self.upper, v.copy(), p, _rank_one(p, self.pivots, alpha))

    def turn(self, line: _Line, move: Floats, change: Floats) -> Floats:
        if _bends(move, change):
            # Weka divides by the slope of the shortened direction, which the textbook does not.
            self._change(change, 1 / dot(move, change))
            self._change(self.gradient, 1 / line.slope)
        direction = -line.gradient
        _logistic.solve_forward(self.upper, self.pivots, direction)
        _logistic.solve_backward(self.upper, direction)
        return direction


class _WideBfgs(_Run):
    """The same but for rounding, with L as a product of one factor for each change of rank one.

    A run is short, so these take less time and room than a matrix when there are many unknowns.
    """

    def __init__(self, objective: Objective, x: Floats) -> None:
        super().__init__(objective, x)
        self.factors, self.count = np.empty((len(x), 50, 2)), 0
        self.pivots = np.ones(len(x))
        self.solved = self.gradient.copy()  # The inverse of L times the gradient.

    def _change(self, p: Floats, alpha: float, *solved: Floats) -> None:
        """Add alpha (L p)(L p)' to the curvature, and keep some solutions up to date."""
        if self.count == self.factors.shape[1]:
            self.factors = np.concatenate([self.factors, self.factors], axis=1)
        beta = _rank_one(p, self.pivots, alpha)
        self.factors[:, self.count, 0], self.factors[:, self.count, 1] = p, beta
        for vector in solved:
            _linear.solve_lower(self.factors, self.count, np.zeros(1), vector)
        self.count += 1

    def turn(self, line: _Line, move: Floats, change: Floats) -> Floats:
        old, new, bend = self.solved, line.gradient.copy(), move @ change
        _linear.solve_lower(self.factors, 0, np.zeros(self.count), new)
        if _bends(move, change):
            self._change(new - old, 1 / float(bend), old, new)
            self._change(old, 1 / line.slope, new)
        self.solved, direction = new, -new / self.pivots
        _linear.solve_upper(self.factors, np.zeros(self.count), direction)
        return direction


class _ConjugateGradient(_Run):
    """The hybrid update of Dai and Yuan (2001), which needs no matrix."""

    curvature, length, stops_when_flat = 0.1, 2000, False

    def turn(self, line: _Line, move: Floats, change: Floats) -> Floats:
        gradient, along = line.gradient, dot(self.direction, change)
        share = np.divide([dot(gradient, change), dot(gradient, gradient)], along).min()
        return max(0.0, float(share)) * self.direction - gradient


def minimise(
    objective: Objective, x: Floats, iterations: int | None = None, conjugate: bool = False
) -> Floats:
    """Descend from `x` for so many iterations, or with None until there is nothing to gain."""
    bfgs = _Bfgs if len(x) <= _MOST_IN_TRIANGLE else _WideBfgs
    while len(x):
        run = (_ConjugateGradient if conjugate else bfgs)(objective, x)
        steps = range(run.length if iterations is None else iterations)
        finished = any(_step(run) for _ in steps)
        x = run.x
        if finished or iterations is not None:
            break
    return x


def _step(run: _Run) -> bool:
    checkpoint()
    return run.iterate()
