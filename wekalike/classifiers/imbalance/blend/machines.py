"""Support vector machines with a squared hinge, whose leave-one-out scores come with the fit."""

from collections.abc import Sequence

import numpy as np

from wekalike.classifiers.imbalance.blend.points import Mixture, PointScorer, Sample, Trial
from wekalike.data import Bools, Floats, Ints
from wekalike.monitor import checkpoint

# The cost grows with the cube of the rows. Any others only judge the settings.
_MOST_ROWS = 1500
_MOST_STEPS = 12


def _gaps(left: Floats, right: Floats, power: float) -> Floats:
    """Distances to the power 1 or 2. The small term keeps a root from magnifying rounding."""
    squares = (left**2).sum(axis=1)[:, None] + (right**2).sum(axis=1) - 2 * left @ right.T
    return np.asarray((np.abs(squares) + 1e-6) ** (power / 2))


class KernelMachines(PointScorer):
    """Machine i scores `(1 + exp(-gammas[i] * gap)) @ loads[i]`, after the map `axes`."""

    axes: Floats
    power: float
    vectors: Floats
    gammas: Floats
    loads: Floats
    mixture: Mixture

    def chances(self, points: Floats) -> Floats:
        scores = _scores(points @ self.axes, self.vectors, self.power, self.gammas, self.loads)
        return self.mixture.apply(scores)


def _scores(points: Floats, vectors: Floats, power: float, gammas: Floats, loads: Floats) -> Floats:
    scores = np.empty((len(gammas), len(points)))
    for start in range(0, len(points), 1000):
        gaps = _gaps(vectors, points[start : start + 1000], power)
        for gamma in set(gammas.tolist()):
            same = gammas == gamma
            scores[same, start : start + 1000] = loads[same] @ (1 + np.exp(-gamma * gaps))
    return scores


def gaussian_machines(sample: Sample, random: np.random.Generator) -> tuple[PointScorer, Floats]:
    """A Gaussian kernel on the points as they are."""
    axes = np.eye(sample.points.shape[1])
    return _machines(sample, axes, 2, (0.05, 0.3, 1.5, 6), (1, 0.05, 0.002), random)


def whitened_machines(sample: Sample, random: np.random.Generator) -> tuple[PointScorer, Floats]:
    """A Gaussian kernel that stretches the directions which correlated inputs squeeze."""
    variances, directions = np.linalg.eigh(sample.points.T @ sample.points)
    axes = directions * (variances.clip(0) + 0.02 * variances.mean()) ** -0.35
    return _machines(sample, axes, 2, (0.1, 0.5, 2.5), (1, 0.1, 0.01), random)


def focused_machines(
    sample: Sample, relevance: Floats, random: np.random.Generator
) -> tuple[PointScorer, Floats]:
    """A Laplacian kernel in which each coordinate counts by its relevance."""
    return _machines(sample, np.diag(np.sqrt(relevance + 1e-9)), 1, (0.5,), (0.3, 0.02), random)


def _machines(
    sample: Sample,
    axes: Floats,
    power: float,
    gammas: Sequence[float],
    ridges: Sequence[float],
    random: np.random.Generator,
) -> tuple[PointScorer, Floats]:
    """The mixture of the machines of all gammas and ridges, and its held-out chances."""
    axes = axes / np.sqrt((sample.points @ axes).var(axis=0).sum())
    points, used = sample.points @ axes, _used_rows(sample.rare, random)
    part, vectors, held = sample.take(used), points[used], np.empty(len(points))
    gaps, first = _gaps(vectors, vectors, power), part.rare | (np.arange(len(vectors)) % 4 == 0)
    settings, fits, trials = [], [], []
    for gamma in gammas:
        kernel, active, best = 1 + np.exp(-gamma * gaps), first, -np.inf
        for ridge in ridges:
            loads, held[used] = _solved(kernel, 2.0 * part.rare - 1, ridge / part.weights, active)
            active = loads != 0 if loads.any() else first
            unused = points[~used], vectors[active], power, np.array([gamma]), loads[None, active]
            held[~used] = _scores(*unused)[0]
            settings.append(gamma)
            fits.append(loads)
            trials.append(Trial.of(held.copy(), sample))
            if trials[-1].merit < best:
                break  # It has begun to overfit, and a smaller ridge would only do so more.
            best = trials[-1].merit
    mixture, kept, chances = Mixture.of(trials)
    loads = np.array(fits)[kept]
    support, widths = loads.any(axis=0), np.array(settings, dtype=float)[kept]
    return KernelMachines(
        axes, power, vectors[support], widths, loads[:, support], mixture
    ), chances


def _used_rows(rare: Bools, random: np.random.Generator) -> Bools:
    """Random rows of both classes, as equally many as there are."""
    turns: Ints = np.empty(len(rare), dtype=np.intp)
    for side in (rare, ~rare):
        turns[side] = random.permutation(side.sum())
    return np.isin(np.arange(len(rare)), np.argsort(turns, kind="stable")[:_MOST_ROWS])


def _solved(kernel: Floats, signs: Floats, ridges: Floats, active: Bools) -> tuple[Floats, Floats]:
    """Each row's load, and its score had it been left out.

    Newton's method: ridge regression on the rows within the margin, until few of those change
    (Chapelle, 2007). Leaving one out is then exact, if the others stay within it.
    """
    from scipy.linalg import cho_solve, cholesky, lapack

    for _ in range(_MOST_STEPS):
        checkpoint()
        rows = np.flatnonzero(active)
        columns = kernel[rows]
        system = columns[:, rows]
        system[np.diag_indices(len(rows))] += np.maximum(ridges[rows], 1e-8)
        factor = cholesky(system.T, lower=True, overwrite_a=True, check_finite=False)
        solution = cho_solve((factor, True), signs[rows], check_finite=False)
        scores = solution @ columns
        within = signs * scores < 1
        if (within != active).sum() <= 0.03 * len(rows) or not within.any():
            break
        active = within
    scores[rows] = signs[rows] - solution / (lapack.dtrtri(factor, lower=1)[0] ** 2).sum(axis=0)
    return np.bincount(rows, solution, len(signs)).astype(float), scores
