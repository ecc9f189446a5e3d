"""Pruning by counted errors, on the nodes of a grower."""

from collections.abc import Callable

import numpy as np

from wekalike.classifiers.trees._nodes import Nodes
from wekalike.data import Floats


def cut_where(
    grower: Nodes, errors: Floats, no_better: Callable[[float, float], bool], at_once: bool = False
) -> None:
    """Make a leaf of each node for which `no_better(its leaves' errors, its own)`, bottom up.

    `errors` has an item for each node. With `at_once`, the leaves are those from before any cut.
    """
    nodes = grower.node_array[: grower.size]
    first, branches, below = nodes["first"].tolist(), nodes["branches"].tolist(), errors.tolist()
    for node in np.flatnonzero(nodes["branches"])[::-1].tolist():
        total = 0.0
        for child in range(first[node], first[node] + branches[node]):
            total += below[child]
        if no_better(total, below[node]):
            branches[node] = 0
        if branches[node] or at_once:
            below[node] = total
    nodes["branches"] = branches
