"""Growing CART's tree, before any pruning."""

from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.classifiers.trees.cart._gini import GiniSplitter
from wekalike.classifiers.trees.cart.model import BinaryTree
from wekalike.data import Floats, Instances, Ints
from wekalike.javacompat import ordered_sum, weka_argsort
from wekalike.javacompat._eigen import symmetric_eigen
from wekalike.monitor import checkpoint

_NO_LABELS = np.empty(0, dtype=np.int32)


def grown(data: Instances, least: float, most_in_full: int) -> BinaryTree:
    """Split until no split gains, or the best one leaves a side fewer than `least` rows."""
    splitter = GiniSplitter(data, most_in_full, cache(partial(_principal_order, data)))
    table, shares = np.asarray(splitter.table), np.asarray(splitter.shares)
    lists = _row_lists(data)
    weights = data.weights[lists[0]] if len(lists) else data.weights[:0]
    pending = [(lists[:, : len(weights)], weights, data.class_weights(), 1.0, -1)]
    nodes: list[list[Any]] = []
    while pending:
        checkpoint()
        lists, weights, counts, share, parent = pending.pop()
        if parent >= 0:
            nodes[parent][0] = len(nodes)
        splitter.choose(lists, weights)
        error, test = splitter.error(int(counts.argmax())), (0, 0.0, _NO_LABELS)
        if splitter.gain > 0 and sum(counts.tolist()) >= 2 * least:
            sizes = splitter.assign()
            if min(sizes) >= least:
                test = _test(data, splitter, table)
                pending.append(
                    (*splitter.child(1, sizes[1]), table[1].copy(), shares[1], len(nodes))
                )
                pending.append((*splitter.child(0, sizes[0]), table[0].copy(), shares[0], -1))
        nodes.append([0, *test, share, counts, error])
    right, attribute, cut, places, *rest = zip(*nodes, strict=True)
    starts = np.cumsum([0, *map(len, places)])
    tests = np.array(attribute), np.array(cut), starts, np.concatenate(places)
    return BinaryTree(np.array(right), *tests, *map(np.array, rest))


def _row_lists(data: Instances) -> NDArray[np.int32]:
    lists = np.empty((len(data.header.inputs), len(data)), dtype=np.int32)
    for rows, j in zip(lists, data.header.inputs, strict=True):
        column, nominal = data.column(j), data.attributes[j].is_nominal
        rows[:] = np.isnan(column).argsort(kind="stable") if nominal else weka_argsort(column)
    return lists


def _test(
    data: Instances, splitter: GiniSplitter, table: Floats
) -> tuple[int, float, NDArray[np.int32]]:
    """The attribute, cut and places of the chosen split."""
    column = data.header.inputs[splitter.attribute]
    if not data.attributes[column].is_nominal:
        return column, splitter.cut, _NO_LABELS
    span = len(data.attributes[column].labels)
    left = np.asarray(splitter.chosen)[: splitter.chosen_count]
    if ordered_sum(table[0]) >= ordered_sum(table[1]):
        left = np.append(left, splitter.absent_labels())
    places = np.full(span, -1, dtype=np.int32)
    places[left] = np.arange(len(left))
    return column, 0.0, places


def _principal_order(data: Instances, place: int, present: tuple[int, ...]) -> Ints:
    """The labels along the first principal component of their class distributions.

    See Coppersmith, Hong and Hosking, Partitioning Nominal Attributes in Decision Trees (1999).
    Weka counts all the tree's rows, and puts those of any other label under the first.
    """
    column, classes = data.header.inputs[place], data.header.num_classes
    numbers = np.zeros(len(data.attributes[column].labels), dtype=np.intp)
    numbers[list(present)] = np.arange(len(present))
    cells = numbers[np.nan_to_num(data.column(column)).astype(np.intp)] * classes + data.class_codes
    counts = np.bincount(cells, minlength=len(present) * classes).reshape(-1, classes)
    sizes = counts.sum(axis=1, keepdims=True)
    shares = counts / np.maximum(sizes, 1)
    gaps = shares - counts.sum(axis=0) / len(data)
    matrix = np.array([ordered_sum(gap[:, None] * gaps * sizes, axis=0) for gap in gaps.T])
    values, vectors = symmetric_eigen(matrix)
    scores = ordered_sum(shares * vectors[:, values.argmax()], axis=1)
    return np.asarray(np.array(present)[scores.argsort(kind="stable")])
