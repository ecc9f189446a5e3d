"""Quadratic discriminants: a heavy-tailed bell for each class, with leave-one-out scores."""

from itertools import product

import numpy as np

from wekalike.classifiers.imbalance.blend.points import Mixture, PointScorer, Sample, Trial
from wekalike.core import Record
from wekalike.data import Floats

_FREEDOM = 10
# How many rows' worth of the pooled covariance a class gets, and how much of a sphere.
_POOLED_ROWS, _SPHERES = (1, 10, 100), (0.01, 0.3)


class Bell(Record):
    """Student's density about `centre`. The triangular `axes` map it to one that is round."""

    centre: Floats
    axes: Floats

    def squares(self, points: Floats) -> Floats:
        return np.asarray((((points - self.centre) @ self.axes) ** 2).sum(axis=1))

    def log_density(self, squares: Floats) -> Floats:
        tail = (_FREEDOM + len(self.centre)) / 2 * np.log1p(squares / _FREEDOM)
        return np.asarray(np.log(np.diag(self.axes)).sum() - tail)


class Discriminants(PointScorer):
    """For each setting, the bells of the other rows and of the rare ones."""

    pairs: tuple[tuple[Bell, ...], ...]
    mixture: Mixture

    def chances(self, points: Floats) -> Floats:
        logs = [[bell.log_density(bell.squares(points)) for bell in pair] for pair in self.pairs]
        return self.mixture.apply(np.array([rare - other for other, rare in logs]))


def discriminants(sample: Sample) -> tuple[PointScorer, Floats]:
    """The mixture of discriminants that are shrunk more and less, and its held-out chances."""
    sides, width = (~sample.rare, sample.rare), sample.points.shape[1]
    moments = [_moments(sample.take(side)) for side in sides]
    pooled = sum(scatter for _, scatter in moments) / len(sample.rare)
    pairs, trials = [], []
    for rows, sphere in product(_POOLED_ROWS, _SPHERES):
        bells, logs = [], []
        for side, (centre, scatter) in zip(sides, moments, strict=True):
            count = sample.weights[side].sum() + rows
            covariance = (scatter + rows * pooled) / count + sphere * np.eye(width) / width
            bells.append(Bell(centre, np.linalg.inv(np.linalg.cholesky(covariance)).T))
            logs.append(_left_out(bells[-1], sample.points, sample.weights * side, count))
        pairs.append(tuple(bells))
        trials.append(Trial.of(logs[1] - logs[0], sample))
    mixture, kept, held = Mixture.of(trials)
    return Discriminants(tuple(pairs[i] for i in kept), mixture), held


def _moments(part: Sample) -> tuple[Floats, Floats]:
    centre = np.average(part.points, axis=0, weights=part.weights)
    return centre, ((part.points - centre).T * part.weights) @ (part.points - centre)


def _left_out(bell: Bell, points: Floats, weights: Floats, count: float) -> Floats:
    """Each point's log density once its own weight is taken out, which is a change of rank 1."""
    total, squares = weights.sum(), bell.squares(points)
    shift, shrink = total / np.maximum(total - weights, 1e-6 * total), 1 - weights / count
    left = np.maximum(1 - weights * shift * squares / count, 1e-9)
    volume = np.log(left) - len(bell.centre) * np.log(shrink)
    return np.asarray(bell.log_density(shrink * shift**2 * squares / left) - volume / 2)
