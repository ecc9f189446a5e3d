"""How far a learned network lies from one in a file, as BayesNet's `-B` reports it."""

import math
from typing import NamedTuple

import numpy as np

from wekalike import limits
from wekalike.classifiers.bayes.net.structure import Network
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.data import Floats
from wekalike.errors import DataError, LimitError, warn
from wekalike.javacompat import log

# A function of some nodes, with one axis for each in that order.
Factor = tuple[list[int], Floats]


class Comparison(NamedTuple):
    """How many arcs are extra, missing and reversed, and the divergence."""

    extra: int
    missing: int
    reversed: int
    divergence: float


def compare(learned: Network, reference: Network) -> Comparison:
    """The nodes of both networks must be in the same order."""
    ours, theirs = _arcs(learned), _arcs(reference)
    turned = {(child, parent) for parent, child in ours}
    missing = theirs - ours - turned
    extra = [arc for arc in ours - theirs if arc[::-1] not in theirs]
    try:
        divergence = _divergence(reference, learned)
    except (DataError, LimitError) as error:
        warn(f"The divergence from the network of -B is unknown. {error}")
        divergence = math.nan
    return Comparison(len(extra), len(missing), len((theirs - ours) & turned), divergence)


def _arcs(network: Network) -> set[tuple[int, int]]:
    families = enumerate(network.structure.parents)
    return {(parent, child) for child, parents in families for parent in parents}


def _divergence(truth: Network, other: Network) -> float:
    """Minus the Kullback-Leibler divergence, node by node, since the joint table is vast."""
    if not truth.tables:
        raise DataError("The file has no probability tables.")
    for ours, theirs in zip(other.nodes.attributes, truth.nodes.attributes, strict=True):
        if len(ours.labels) != len(theirs.labels):
            raise DataError(
                f"'{ours.name}' has {len(ours.labels)} label(s), but {len(theirs.labels)} there."
            )
    pairs = zip(_factors(other), _factors(truth), strict=True)
    total = math.fsum(_mean_log(truth, ours) - _mean_log(truth, theirs) for ours, theirs in pairs)
    # Weka's sum leaves out the case in which every node has its first label.
    p, q = (math.prod(table[0, 0] for table in network.tables) for network in (truth, other))
    return total - p * math.log(q / p) if p > 0 and q > 0 else total


def _factors(network: Network) -> list[Factor]:
    sizes = [len(attribute.labels) for attribute in network.nodes.attributes]
    families = ([*parents, node] for node, parents in enumerate(network.structure.parents))
    # Axes of length one are left out: NumPy allows only so many.
    scopes = ([node for node in family if sizes[node] > 1] for family in families)
    return [
        (scope, table.reshape([sizes[node] for node in scope]))
        for scope, table in zip(scopes, network.tables, strict=True)
    ]


def _mean_log(truth: Network, factor: Factor) -> float:
    weights = _marginal(truth, factor[0])
    return float((weights * log(np.where(weights > 0, factor[1], 1))).sum())


def _marginal(network: Network, nodes: list[int]) -> Floats:
    """The joint distribution of some nodes, by summing out their other ancestors one by one."""
    every, ancestors = _factors(network), Graph(network.structure.parents).ancestors(*nodes)
    factors = [every[node] for node in sorted(ancestors)]

    def scope(node: int) -> list[int]:
        return sorted({other for each, _ in factors if node in each for other in each} - {node})

    left = ancestors.difference(nodes)
    while left:
        node = min(left, key=lambda each: len(scope(each)))
        left.remove(node)
        summed = scope(node), _product([f for f in factors if node in f[0]], scope(node))
        factors = [*(factor for factor in factors if node not in factor[0]), summed]
    return _product(factors, nodes)


def _product(factors: list[Factor], kept: list[int]) -> Floats:
    """Multiply factors, and sum over all their nodes but those `kept`."""
    sizes = {
        n: size for nodes, table in factors for n, size in zip(nodes, table.shape, strict=True)
    }
    limits.TABLE_CELLS.check(math.prod(sizes.values()), "Working it out")
    order = [*kept, *(node for node in sizes if node not in kept)]
    result = np.ones([sizes[node] for node in order])
    for nodes, table in factors:
        aligned = table.transpose([nodes.index(node) for node in order if node in nodes])
        result *= aligned.reshape([sizes[node] if node in nodes else 1 for node in order])
    return np.asarray(result.sum(axis=tuple(range(len(kept), len(order)))))
