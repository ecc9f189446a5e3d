"""Maps from a classifier's scores to honest probabilities: Platt's sigmoid, and isotonic."""

import numpy as np

from wekalike.core import Record
from wekalike.data import Bools, Floats
from wekalike.evaluation.hull import rising_blocks

_MOST_LOG_ODDS = 50.0


def log_odds(distribution: Floats, label: int) -> Floats:
    """One class's log odds. Adding up the others keeps what 1 - p would round away."""
    own, others = distribution[:, label], np.delete(distribution, label, axis=1).sum(axis=1)
    odds = np.log(np.maximum(own, 1e-300)) - np.log(np.maximum(others, 1e-300))
    return np.asarray(np.clip(odds, -_MOST_LOG_ODDS, _MOST_LOG_ODDS))


class Calibrator(Record):
    def apply(self, scores: Floats) -> Floats:
        raise NotImplementedError


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -values)))


class SigmoidMap(Calibrator):
    """The probability 1 / (1 + exp(-(slope * score + intercept)))."""

    slope: float
    intercept: float

    @classmethod
    def fit(cls, scores: Floats, positive: Bools, weights: Floats) -> "SigmoidMap":
        """Platt's fit. Its targets stop short of 0 and 1, which keeps the slope finite."""
        positives, negatives = weights[positive].sum(), weights[~positive].sum()
        targets = np.where(positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))
        centre, spread = scores.mean(), scores.std() if np.ptp(scores) > 1e-12 else np.inf
        inputs = np.column_stack([(scores - centre) / spread, np.ones(len(scores))])
        start = np.array([0, np.log((positives + 1) / (negatives + 1))])
        slope, intercept = _newton(inputs, targets, weights, start)
        return cls(float(slope / spread), float(intercept - slope * centre / spread))

    def apply(self, scores: Floats) -> Floats:
        return _sigmoid(self.slope * scores + self.intercept)

    def __str__(self) -> str:
        return f"1 / (1 + exp(-({self.slope:.4f} x {self.intercept:+.4f})))"


def _newton(inputs: Floats, targets: Floats, weights: Floats, point: Floats) -> Floats:
    """Minimise the log-loss of a linear model, halving any step that overshoots."""

    def loss(at: Floats) -> float:
        raw = inputs @ at
        return float(weights @ (np.logaddexp(0, raw) - targets * raw))

    for _ in range(100):
        shares, before = _sigmoid(inputs @ point), loss(point)
        curvature = (inputs.T * (weights * shares * (1 - shares))) @ inputs + 1e-12 * np.eye(2)
        step = np.linalg.lstsq(curvature, inputs.T @ (weights * (targets - shares)), rcond=None)[0]
        while loss(point + step) > before and np.abs(step).max() > 1e-9:
            step /= 2
        point = point + step
        if not np.abs(step).max() > 1e-9:
            break
    return point


class IsotonicMap(Calibrator):
    """A line that never falls, through the points (`scores`, `shares`), and flat beyond them."""

    scores: Floats
    shares: Floats

    @classmethod
    def fit(cls, scores: Floats, positive: Bools, weights: Floats) -> "IsotonicMap":
        """The least squares fit, by pooling adjacent violators."""
        used = weights > 0
        if not used.any():
            return cls(np.array([0.0, 1.0]), np.array([0.0, 1.0]))
        distinct, group = np.unique(scores[used], return_inverse=True)
        sides = (weights * positive)[used], (weights * ~positive)[used]
        hits, misses = (np.bincount(group, side).astype(float) for side in sides)
        starts = rising_blocks(hits, misses)
        shares = np.add.reduceat(hits, starts) / np.add.reduceat(hits + misses, starts)
        corners = np.union1d(starts, np.append(starts[1:], len(distinct)) - 1)
        return cls(distinct[corners], shares[np.searchsorted(starts, corners, "right") - 1])

    def apply(self, scores: Floats) -> Floats:
        # The slope between two scores that are almost 0 can overflow.
        return np.asarray(np.clip(np.nan_to_num(np.interp(scores, self.scores, self.shares)), 0, 1))

    def __str__(self) -> str:
        levels = len(np.unique(self.shares))
        return f"{levels} levels from {self.shares[0]:.4f} to {self.shares[-1]:.4f}"
