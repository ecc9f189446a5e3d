# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""Online back-propagation.

A layer's weights are stored [input][unit], with the bias as input 0. The inner loops so run
across units, and no sum is reordered.
"""

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython


def sigmoid(x: float) -> float:
    if x < -45:
        return 0.0
    return 1.0 if x > 45 else 1 / (1 + _arithmetic.java_exp(-x))


class Network:
    """`sizes` counts the inputs and then the units of each layer. Training changes `weights`.

    With `linear`, the one output is multiplied by `half` and has `mid` added.
    """

    def __init__(
        self,
        sizes: NDArray[np.intp],
        weights: NDArray[np.float64],
        linear: bool,
        mid: float,
        half: float,
    ) -> None:
        self.sizes, self.weights, self.last = sizes, weights, len(sizes) - 1
        self.linear, self.mid, self.half = linear, mid, half
        self.starts = np.append(0, np.cumsum((sizes[: self.last] + 1) * sizes[1:])).astype(np.intp)
        self.changes = np.zeros(len(weights))
        # Column 0 of a layer's values is the bias's constant input.
        self.values = np.ones((len(sizes), sizes.max() + 1))
        self.deltas = np.zeros((len(sizes), sizes.max()))

    def forward(self, rows: NDArray[np.float64], row: int) -> None:
        for i in range(self.sizes[0]):
            self.values[0, i + 1] = rows[row, i]
        for layer in range(self.last):
            units, start = self.sizes[layer + 1], self.starts[layer]
            for unit in range(units):
                self.values[layer + 1, unit + 1] = self.weights[start + unit]
            for i in range(1, self.sizes[layer] + 1):
                x, first = self.values[layer, i], start + i * units
                for unit in range(units):
                    self.values[layer + 1, unit + 1] += x * self.weights[first + unit]
            if self.linear and layer + 1 == self.last:
                self.values[self.last, 1] = self.values[self.last, 1] * self.half + self.mid
            else:
                for unit in range(1, units + 1):
                    self.values[layer + 1, unit] = sigmoid(self.values[layer + 1, unit])

    def compare(self, target: float) -> float:
        """Set the outputs' deltas, and return their mean squared error."""
        total = 0.0
        for unit in range(self.sizes[self.last]):
            output = self.values[self.last, unit + 1]
            if self.linear:
                error = (target - output) / self.half if self.half != 0 else 0.0
                self.deltas[self.last, unit] = error
            else:
                error = (1.0 if target == unit else 0.0) - output
                self.deltas[self.last, unit] = error * (output * (1 - output))
            total += error * error
        return float(total / self.sizes[self.last])

    def backward(self, layer: int) -> None:
        units = self.sizes[layer + 1]
        for i in range(1, self.sizes[layer] + 1):
            total, output, first = 0.0, self.values[layer, i], self.starts[layer] + i * units
            for unit in range(units):
                total += self.deltas[layer + 1, unit] * self.weights[first + unit]
            self.deltas[layer, i - 1] = total * (output * (1 - output))

    def adjust(self, layer: int, rate: float, momentum: float) -> None:
        units = self.sizes[layer + 1]
        for unit in range(units):
            self.deltas[layer + 1, unit] *= rate
        for i in range(self.sizes[layer] + 1):
            x, first = self.values[layer, i], self.starts[layer] + i * units
            for unit in range(units):
                change = self.deltas[layer + 1, unit] * x + momentum * self.changes[first + unit]
                self.changes[first + unit] = change
                self.weights[first + unit] += change

    def run(
        self,
        rows: NDArray[np.float64],
        targets: NDArray[np.float64],
        weights: NDArray[np.float64],
        rates: NDArray[np.float64],
        decays: NDArray[np.float64],
        momentum: float,
    ) -> float:
        """Train for one epoch per divisor in `decays`; return the total of their errors."""
        total = 0.0
        with cython.nogil:
            for epoch in range(decays.shape[0]):
                for row in range(rows.shape[0]):
                    self.forward(rows, row)
                    total += self.compare(targets[row]) * weights[row]
                    for layer in range(self.last - 1, 0, -1):
                        self.backward(layer)
                    for layer in range(self.last):
                        self.adjust(layer, rates[row] / decays[epoch], momentum)
        return total

    def error(
        self, rows: NDArray[np.float64], targets: NDArray[np.float64], weights: NDArray[np.float64]
    ) -> float:
        total = 0.0
        for row in range(rows.shape[0]):
            self.forward(rows, row)
            total += self.compare(targets[row]) * weights[row]
        return total

    def predict(self, rows: NDArray[np.float64], out: NDArray[np.float64]) -> None:
        with cython.nogil:
            for row in range(rows.shape[0]):
                self.forward(rows, row)
                for unit in range(out.shape[1]):
                    out[row, unit] = self.values[self.last, unit + 1]
