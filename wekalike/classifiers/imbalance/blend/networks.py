"""Small neural networks, one for each fold, which are trained side by side and then averaged."""

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.imbalance.blend.points import PointScorer, Sample
from wekalike.classifiers.imbalance.calibrators import SigmoidMap
from wekalike.data import Floats, Ints
from wekalike.monitor import checkpoint

Layers = list[NDArray[np.float32]]

_UNITS, _BATCH, _STEPS, _RATE = 32, 1024, 300, 0.06
# Weight decay in nats, and the strength of the group lasso that lets a network drop an input.
_DECAY, _LASSO = 0.1, 0.04


class FoldNetworks(PointScorer):
    """The first index of each layer is the network. The last row of `inner` holds the biases."""

    inner: Floats
    outer: Floats
    bias: Floats
    sigmoid: SigmoidMap

    def chances(self, points: Floats) -> Floats:
        scores = _scores(_inputs(points), self.inner, self.outer, self.bias)
        return np.asarray(self.sigmoid.apply(scores).mean(axis=0))


def _inputs(points: Floats) -> Floats:
    return np.column_stack([points * min(np.sqrt(points.shape[1]), 4), np.ones(len(points))])


def _scores(inputs: Floats, inner: Floats, outer: Floats, bias: Floats) -> Floats:
    return np.asarray((np.maximum(inputs @ inner, 0) @ outer + bias)[..., 0])


def fold_networks(
    sample: Sample, tests: list[Ints], random: np.random.Generator
) -> tuple[PointScorer, Floats]:
    """Networks that each leave out one of `tests`, and their chances for the rows left out."""
    inputs, odds = _inputs(sample.points), sample.rare.sum() / (~sample.rare).sum()
    # Half way to balanced classes: the rare rows then shape the hidden units from the start.
    weights = np.tile(sample.weights * np.where(sample.rare, odds**-0.5, 1), (len(tests), 1))
    for row, test in zip(weights, tests, strict=True):
        row[test] = 0
    start = [
        random.normal(
            0, 0.5 / min(np.sqrt(inputs.shape[1]), 4), (len(tests), inputs.shape[1], _UNITS)
        ),
        random.normal(0, 0.1, (len(tests), _UNITS, 1)),
        np.full((len(tests), 1, 1), np.log(odds) / 2),
    ]
    layers = [each.astype(np.float32) for each in start]
    weights *= len(tests) / (len(tests) - 1)
    _train(layers, [each.astype(np.float32) for each in (inputs, sample.rare, weights)], random)
    inner, outer, bias = (each.astype(float) for each in layers)
    held = np.empty(len(inputs))
    for number, test in enumerate(tests):
        held[test] = _scores(inputs[test], inner[number], outer[number], bias[number])
    sigmoid = SigmoidMap.fit(held, sample.rare, sample.weights)
    return FoldNetworks(inner, outer, bias, sigmoid), sigmoid.apply(held)


def _train(layers: Layers, table: Layers, random: np.random.Generator) -> None:
    """Adam, with a rate that falls over the second half of the steps."""
    inputs, targets, weights = table
    count = len(inputs)
    steps = min(_STEPS, 2 * count) + (count // 25 if count > _BATCH else 0)
    means, squares = ([0 * each for each in layers] for _ in range(2))
    for step in range(1, steps + 1):
        checkpoint()
        rows = random.integers(count, size=_BATCH) if count > _BATCH else slice(None)
        gradients = _gradients(layers, inputs[rows], targets[rows], weights[:, rows], count)
        rate = _RATE * min(1, 2 * (1 - step / steps) + 0.02) / (1 - 0.9**step)
        for layer, gradient, mean, square in zip(layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
            # Dead units would decay into subnormal numbers, which processors are slow at.
            layer[np.abs(layer) < 1e-9] = 1e-9


def _gradients(
    layers: Layers,
    inputs: NDArray[np.float32],
    targets: NDArray[np.float32],
    weights: NDArray[np.float32],
    count: int,
) -> Layers:
    """Of the mean log-loss and the penalties, for training data of `count` rows."""
    inner, outer, bias = layers
    hidden = inputs @ inner
    np.maximum(hidden, 0, out=hidden)
    chances = 1 / (1 + np.exp(-(hidden @ outer + bias).clip(-20, 20)))
    errors = (chances - targets[:, None]) * weights[:, :, None] / len(inputs)
    pull = _LASSO / count**0.5 / np.sqrt((inner**2).sum(axis=2, keepdims=True) + 1e-3)
    pull[:, -1] = 0
    return [
        inputs.T @ ((hidden > 0) * errors) * outer.swapaxes(1, 2) + (pull + _DECAY / count) * inner,
        hidden.swapaxes(1, 2) @ errors + _DECAY / count * outer,
        errors.sum(axis=1, keepdims=True),
    ]
