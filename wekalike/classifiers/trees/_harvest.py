# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Turning a grown random tree into a model's arrays. NumPy takes longer than a small tree grows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees._nodes import Nodes

NAN = float("nan")
INFINITY = float("inf")


def tests_of(grower: Nodes, order: NDArray[np.intp]) -> tuple[Any, ...]:
    """For the nodes in `order`, the first five fields of a `Tree`."""
    size = order.shape[0]
    arrays = np.empty((2, size), np.int32), np.empty(size, np.int8), np.empty((2, size))
    whole, tests, numbers = arrays
    for i in range(size):
        node = order[i]
        whole[0, i], whole[1, i] = grower.nodes[node].branches, grower.nodes[node].attribute
        tests[i], numbers[0, i] = grower.nodes[node].test, grower.nodes[node].threshold
        numbers[1, i] = 0.0 if is_empty(grower, node) else grower.nodes[node].share
    return arrays[0][0], arrays[0][1], arrays[1], arrays[2][0], arrays[2][1]


def is_empty(grower: Nodes, node: int) -> bool:
    empty = grower.nodes[node].begin == grower.nodes[node].end
    return bool(empty or not grower.nodes[node].weight > 0)


def figures_of(
    grower: Nodes, order: NDArray[np.intp], refilled: bool, inherits: bool
) -> tuple[Any, Any]:
    """The nodes' outputs, and a row each of their guesses, weights and errors.

    An empty node predicts nothing or, with `inherits`, what its parent does.
    """
    size, width, child = order.shape[0], max(grower.classes, 1), 1
    arrays = np.empty((size, width)), np.zeros((3, size))
    outputs, figures = arrays
    for c in range(width):
        outputs[0, c] = 0.0 if grower.classes else NAN
    for i in range(size):
        node = order[i]
        if not is_empty(grower, node):
            describe(grower, node, refilled or i == 0, outputs, figures, i)
        for _ in range(grower.nodes[node].branches):
            for c in range(width if is_empty(grower, order[child]) else 0):
                outputs[child, c] = outputs[i, c] if inherits else 0.0 if grower.classes else NAN
            child += 1
    return arrays


def describe(grower: Nodes, node: int, by_row: bool, outputs: Any, figures: Any, i: int) -> None:
    """Weka adds up the classes for a node's weight, which differs if that was summed `by_row`."""
    weight, best = grower.nodes[node].weight, 0
    if not grower.classes:
        outputs[i, 0] = figures[0, i] = grower.counts[node, 0] / weight
        figures[1, i], figures[2, i] = weight, grower.nodes[node].error / weight
        return
    if by_row:
        weight = 0.0
        for c in range(grower.classes):
            weight += grower.counts[node, c]
    divisor, most = weight if weight > 0 else INFINITY, grower.counts[node, 0]
    for c in range(grower.classes):
        outputs[i, c] = grower.counts[node, c] / divisor
    for c in range(grower.classes):
        best = c if grower.counts[node, c] > most else best
        most = max(most, grower.counts[node, c])
    figures[0, i], figures[1, i], figures[2, i] = best, weight, weight - most
