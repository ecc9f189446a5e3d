# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
"""The statistics of Cobweb's nodes, and the category utility of their children."""

import math

import numpy as np
from numpy.typing import NDArray

# What a normal curve with a deviation of 1 adds to the chance of guessing a value.
NORMAL = 1 / (2 * math.sqrt(3.141592653589793))
NEAR = 1e-6


class Tally:
    """The statistics of some rows, laid out as `Rows` says. Missing values are left out."""

    def __init__(self, cells: NDArray[np.float64], weight: float) -> None:
        self.cells, self.weight = cells, weight

    def state(self) -> NDArray[np.float64]:
        """The weight, and then the cells."""
        return np.append(self.weight, self.cells)


class Rows:
    """Adds rows to tallies and scores those.

    Attribute j has `labels[j]` labels, or none if it is numeric. Its cells are the weight of the
    known values and then of each label; or that weight, the mean and the summed squared gaps.
    """

    def __init__(
        self,
        values: NDArray[np.float64],
        weights: NDArray[np.float64],
        labels: NDArray[np.intp],
        acuity: float,
    ) -> None:
        self.values, self.weights, self.labels, self.acuity = values, weights, labels, acuity
        sizes = np.where(np.greater(labels, 0), np.add(labels, 1), 3)
        self.starts, self.size = np.cumsum(sizes, dtype=np.intp) - sizes, int(sizes.sum())

    def tally(self, rows: list[int]) -> Tally:
        """Of these rows, added in order."""
        result = Tally(np.zeros(self.size), 0.0)
        for row in rows:
            self.add(result, row, 1.0)
        return result

    def add(self, tally: Tally, row: int, sign: float) -> None:
        """Add a row, or with a `sign` of -1 take it out, which leaves its rounding errors."""
        weight = sign * self.weights[row]
        tally.weight += weight
        for j in range(self.labels.shape[0]):
            x, at = self.values[row, j], self.starts[j]
            if self.labels[j]:
                if 0 <= x < self.labels[j]:
                    # Weka counts labels in whole numbers.
                    label = int(x)
                    tally.cells[at] = math.trunc(tally.cells[at] + weight)
                    tally.cells[at + 1 + label] = math.trunc(tally.cells[at + 1 + label] + weight)
            elif x == x and weight != 0:
                self.move_mean(tally, at, x, weight)

    def move_mean(self, tally: Tally, at: int, x: float, weight: float) -> None:
        before, mean = tally.cells[at], tally.cells[at + 1]
        tally.cells[at] = total = before + weight
        if weight < 0 and total < NEAR:
            tally.cells[at] = tally.cells[at + 1] = tally.cells[at + 2] = 0
        elif before == 0:
            tally.cells[at + 1] = x
        else:
            step = weight * (x - mean)
            tally.cells[at + 1] = mean = mean + step / total
            tally.cells[at + 2] += step * (x - mean)

    def deviation(self, tally: Tally, at: int) -> float:
        if tally.cells[at] <= 1 or tally.cells[at + 2] <= 0:
            return self.acuity
        return max(self.acuity, math.sqrt(tally.cells[at + 2] / (tally.cells[at] - 1)))

    def share(self, tally: Tally, at: int, label: int) -> float:
        return tally.cells[at + 1 + label] / tally.cells[at] if tally.cells[at] > 0 else 0.0

    def gain(self, parent: Tally, child: Tally) -> float:
        """How much better values can be guessed in the child, times its share of the weight."""
        total = 0.0
        for j in range(self.labels.shape[0]):
            at = self.starts[j]
            for label in range(self.labels[j]):
                p, q = self.share(child, at, label), self.share(parent, at, label)
                total += (p - q) * (p + q)
            if not self.labels[j]:
                total += NORMAL / self.deviation(child, at) - NORMAL / self.deviation(parent, at)
        return child.weight / parent.weight * total if parent.weight else 0.0

    def utility(self, parent: Tally, children: list[Tally]) -> float:
        total = 0.0
        for child in children:
            total += self.gain(parent, child)
        return total / len(children)

    def trials(self, parent: Tally, children: list[Tally], row: int) -> list[float]:
        """The utility with the row in each child in turn."""
        count, utilities = len(children), []
        gains = [self.gain(parent, child) for child in children]
        for k in range(count):
            self.add(children[k], row, 1.0)
            gains[k], total = self.gain(parent, children[k]), 0.0
            for gain in gains:
                total += gain
            utilities.append(total / count)
            self.add(children[k], row, -1.0)
            gains[k] = self.gain(parent, children[k])
        return utilities
