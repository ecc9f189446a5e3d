# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The loops of the learners that take one row at a time."""

import math
from typing import Any

import numpy as np

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

HINGE, LOG, SQUARED, INSENSITIVE, HUBER = 0, 1, 2, 3, 4


def pull(loss: int, epsilon: float, z: float) -> float:
    """How steeply the loss falls at a margin or residual z."""
    if loss == HINGE:
        return 1.0 if z < 1 else 0.0
    if loss == LOG:
        e = _arithmetic.java_exp(-math.fabs(z))
        return (1.0 if z < 0 else e) / (e + 1)
    if loss == SQUARED:
        return z
    if loss == INSENSITIVE:
        return 1.0 if z > epsilon else -1.0 if -z > epsilon else 0.0
    return z if math.fabs(z) <= epsilon else epsilon if z > 0 else -epsilon


class Descent:
    """Stochastic gradient descent with weight decay, which changes `weights` in place.

    Unless it is `eager`, the decay is gathered in one factor, so that a step costs only as much
    as its row has cells. That moves a weight's last bits.
    """

    def __init__(self, weights: Any, bias: float, steps: int, settings: Any, eager: bool) -> None:
        self.weights, self.bias, self.steps, self.eager = weights, bias, steps, eager
        self.loss, self.rate, self.ridge, self.epsilon, self.batch = settings
        self.scale = 1.0

    def settle(self) -> None:
        """Apply the decay that has been gathered."""
        scale, self.scale = self.scale, 1.0
        for j in range(self.weights.shape[0]):
            self.weights[j] *= scale

    def step(self, output: float, target: float) -> float:
        """Decay, move the bias, and say how much of the row the stored weights gain."""
        self.steps += 1
        self.scale *= 1 - self.rate * self.ridge / (self.batch or self.steps)
        if self.eager or not 1e-9 < math.fabs(self.scale) < 1e9:
            self.settle()
        if self.loss <= LOG:
            sign = 2 * target - 1
            change = self.rate * sign * pull(self.loss, self.epsilon, sign * output)
        else:
            change = self.rate * pull(self.loss, self.epsilon, target - output)
        if change == 0:
            return 0.0
        self.bias += change
        return change / self.scale

    def run(self, starts: Any, columns: Any, values: Any, targets: Any) -> None:
        """One pass over the rows."""
        with cython.nogil:
            for i in range(targets.shape[0]):
                dot = 0.0
                for entry in range(starts[i], starts[i + 1]):
                    dot += values[entry] * self.weights[columns[entry]]
                change = self.step(dot * self.scale + self.bias, targets[i])
                if change != 0:
                    for entry in range(starts[i], starts[i + 1]):
                        self.weights[columns[entry]] += change * values[entry]


class WordDescent:
    """A `Descent` over a dictionary that grows, and that is pruned after every `period` rows.

    `listed` starts with the `size` words that are in the dictionary, in order of entry.
    """

    def __init__(self, descent: Descent, counts: Any, size: int, limits: Any) -> None:
        self.descent, self.counts, self.size = descent, counts, size
        self.least_count, self.least_weight, self.period = limits
        self.listed = np.arange(len(counts), dtype=np.intp)
        self.present = (np.arange(len(counts)) < size).astype(np.uint8)

    def is_active(self, word: int) -> bool:
        weight = math.fabs(self.descent.weights[word] * self.descent.scale)
        return self.counts[word] >= self.least_count and weight >= self.least_weight

    def enter(self, word: int, count: float) -> None:
        if not self.present[word]:
            self.present[word], self.listed[self.size] = True, word
            self.size += 1
        self.counts[word] += count

    def prune(self) -> None:
        kept = 0
        for place in range(self.size):
            word = self.listed[place]
            if self.is_active(word):
                self.listed[kept] = word
                kept += 1
            else:
                self.present[word] = False
                self.counts[word] = self.descent.weights[word] = 0.0
        self.size = kept

    def run(self, bags: Any, targets: Any, is_first: bool, outputs: Any) -> None:
        """One pass over the documents. Each one's output before its step goes to `outputs`."""
        starts, words, counts, values, shares = bags
        weights = self.descent.weights
        with cython.nogil:
            for i in range(targets.shape[0]):
                if is_first:
                    for entry in range(starts[i], starts[i + 1]):
                        self.enter(words[entry], counts[entry])
                    if self.period > 0 and (self.descent.steps + 1) % self.period == 0:
                        self.prune()
                dot = 0.0
                for entry in range(starts[i], starts[i + 1]):
                    if self.is_active(words[entry]):
                        dot += shares[entry] * weights[words[entry]]
                outputs[i] = dot * self.descent.scale + self.descent.bias
                change = self.descent.step(outputs[i], targets[i])
                if change != 0:
                    for entry in range(starts[i], starts[i + 1]):
                        if self.present[words[entry]]:
                            weights[words[entry]] += change * values[entry]


class WordTables:
    """Multinomial naive Bayes' count of each word in each class; 0 where the class lacks it.

    Row c of `listed` starts with the `sizes[c]` words of class c, in order of entry.
    """

    def __init__(self, counts: Any, totals: Any, listed: Any, sizes: Any, least: float) -> None:
        self.counts, self.totals, self.listed, self.sizes = counts, totals, listed, sizes
        self.least = least

    def prune(self) -> None:
        for c in range(self.totals.shape[0]):
            kept = 0
            for place in range(self.sizes[c]):
                word = self.listed[c, place]
                if self.counts[c, word] < self.least:
                    self.totals[c] -= self.counts[c, word]
                    self.counts[c, word] = 0.0
                else:
                    self.listed[c, kept] = word
                    kept += 1
            self.sizes[c] = kept

    def add(self, label: int, word: int, value: float) -> None:
        for c in range(self.totals.shape[0]):
            if self.counts[c, word] == 0:
                self.counts[c, word], self.listed[c, self.sizes[c]] = 1.0, word
                self.sizes[c] += 1
                self.totals[c] += 1
        self.counts[label, word] += value
        self.totals[label] += value

    def run(self, bags: Any, labels: Any, seen: int, period: int) -> None:
        """Count documents, which follow `seen` others. No value may be negative."""
        starts, words, values = bags
        with cython.nogil:
            for i in range(labels.shape[0]):
                for entry in range(starts[i], starts[i + 1]):
                    self.add(labels[i], words[entry], values[entry])
                if period > 0 and (seen + i + 1) % period == 0:
                    self.prune()


def add_votes(similar: Any, signs: Any, counts: Any, scores: Any, votes: Any) -> None:
    """Each mistake makes a perceptron: it moves the `scores` of some rows, and then votes."""
    with cython.nogil:
        for k in range(similar.shape[0]):
            sign, count = signs[k], counts[k]
            for i in range(similar.shape[1]):
                scores[i] += sign * similar[k, i]
            for i in range(similar.shape[1]):
                votes[i] += count * (2 * (scores[i] >= 0) - 1)


def fill_bags(words: Any, ends: Any, places: Any, bags: Any) -> None:
    """List each document's words once, above their counts. `ends` are changed to suit `bags`.

    `places` starts at -1, and holds where each word was last listed.
    """
    size = start = 0
    for row in range(1, ends.shape[0]):
        first = size
        for i in range(start, ends[row]):
            word = words[i]
            if places[word] < first:
                places[word], bags[0, size], bags[1, size] = size, word, 0
                size += 1
            bags[1, places[word]] += 1
        start, ends[row] = ends[row], size


def count_pairs(slots: Any, classes: Any, weights: Any, counts: Any) -> None:
    """Add the rows to AODE's counts, but only where the second slot is not after the first.

    `slots` has a row for each input.
    """
    with cython.nogil:
        for a in range(slots.shape[0]):
            for b in range(a + 1):
                for row in range(slots.shape[1]):
                    counts[slots[a, row], slots[b, row], classes[row]] += weights[row]


def multiply_shares(slots: Any, shares: Any, first: int, last: int, terms: Any) -> None:
    """Multiply AODE's `terms`, by row, parent and class, by the shares of some of the children."""
    with cython.nogil:
        for parent in range(slots.shape[1]):
            for row in range(slots.shape[0]):
                slot = slots[row, parent]
                # Two classes share the look-ups. An odd one out is its own partner.
                for pair in range((terms.shape[2] + 1) // 2):
                    c, d = 2 * pair, min(2 * pair + 1, terms.shape[2] - 1)
                    term, other = terms[row, parent, c], terms[row, parent, d]
                    for child in range(first, last):
                        term *= shares[slot, slots[row, child], c]
                        other *= shares[slot, slots[row, child], d]
                    terms[row, parent, c], terms[row, parent, d] = term, other


def count_words(cells: Any, target: int, labels: Any, weights: Any, counts: Any, sums: Any) -> None:
    """Add the known inputs to the multinomial `counts` and `sums` of their rows' classes."""
    starts, columns, values = cells.starts, cells.columns, cells.values
    with cython.nogil:
        for row in range(labels.shape[0]):
            c, total = labels[row], sums[labels[row]]
            for entry in range(starts[row], starts[row + 1]):
                if columns[entry] != target and values[entry] == values[entry]:
                    weighted = values[entry] * weights[row]
                    counts[c, columns[entry]] += weighted
                    total += weighted
            sums[c] = total
