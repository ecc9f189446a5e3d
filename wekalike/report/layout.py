"""Placing the nodes of a tree or a network in levels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.core.diagram import Edge

_BEND_BREADTH = 9.0
_SWEEPS = 12


class Layout(NamedTuple):
    """The level of each point and its place along that level.

    The first points are the nodes. The others are bends, which steer a long edge between the
    nodes of the levels that it crosses. `routes` lists the points of each edge.
    """

    levels: list[int]
    places: list[float]
    routes: list[list[int]]


def tree_layout(edges: Sequence[Edge], breadths: Sequence[float]) -> Layout:
    """Give each subtree a stretch of its own, and centre each node over its children."""
    children: list[list[int]] = [[] for _ in breadths]
    for edge in edges:
        children[edge.source].append(edge.target)
    order, levels = [0], [0] * len(breadths)
    for node in order:
        for child in children[node]:
            levels[child] = levels[node] + 1
            order.append(child)
    spans = list(breadths)
    for node in reversed(order):
        spans[node] = max(spans[node], sum(spans[child] for child in children[node]))
    starts = [0.0] * len(breadths)
    for node in order:
        start = starts[node] + (spans[node] - sum(spans[child] for child in children[node])) / 2
        for child in children[node]:
            starts[child], start = start, start + spans[child]
    places = [start + span / 2 for start, span in zip(starts, spans, strict=True)]
    for node in reversed(order):
        if below := children[node]:
            slack = (spans[node] - breadths[node]) / 2
            middle = (places[below[0]] + places[below[-1]]) / 2
            places[node] = min(max(middle, places[node] - slack), places[node] + slack)
    return Layout(levels, places, [[edge.source, edge.target] for edge in edges])


def network_layout(edges: Sequence[Edge], breadths: Sequence[float], direct: set[int]) -> Layout:
    """Parents come before children, and linked nodes are drawn close together.

    The edges whose numbers are in `direct` get no bends and have no say in the order.
    """
    levels, breadths = _levels(len(breadths), edges), list(breadths)
    routes = []
    links: list[tuple[int, int]] = []
    for number, edge in enumerate(edges):
        route = [edge.source]
        if number not in direct:
            for level in range(levels[edge.source] + 1, levels[edge.target]):
                route.append(len(levels))
                levels.append(level)
                breadths.append(_BEND_BREADTH)
            links += zip(route, [*route[1:], edge.target], strict=True)
        routes.append([*route, edge.target])
    return Layout(levels, _places(levels, links, breadths), routes)


def _levels(count: int, edges: Sequence[Edge]) -> list[int]:
    """The longest path to each node. A cycle, which ICS can leave, is cut where it is weakest."""
    waiting: dict[int, set[int]] = {node: set() for node in range(count)}
    for edge in edges:
        waiting[edge.target].add(edge.source)
    levels, level = [0] * count, 0
    while waiting:
        ready = {node for node, parents in waiting.items() if not parents}
        ready = ready or {min(waiting, key=lambda node: len(waiting[node]))}
        for node in ready:
            levels[node] = level
        waiting = {node: parents - ready for node, parents in waiting.items() if node not in ready}
        level += 1
    return levels


def _places(levels: list[int], links: list[tuple[int, int]], breadths: list[float]) -> list[float]:
    """Sweep down and up the levels, moving each point toward its neighbours on the side behind."""
    rows: list[list[int]] = [[] for _ in range(max(levels) + 1)]
    above: list[list[int]] = [[] for _ in levels]
    below: list[list[int]] = [[] for _ in levels]
    for point, level in enumerate(levels):
        rows[level].append(point)
    for source, target in links:
        above[target].append(source)
        below[source].append(target)
    places = [0.0] * len(levels)
    for sweep in range(_SWEEPS + 1):
        behind = below if sweep % 2 else above
        for row in rows[:: -1 if sweep % 2 else 1]:
            near = {point: behind[point] or [point] for point in row}
            wishes = {p: sum(places[other] for other in near[p]) / len(near[p]) for p in row}
            row.sort(key=wishes.__getitem__)
            granted = _spread([wishes[p] for p in row], [breadths[p] for p in row])
            for point, place in zip(row, granted, strict=True):
                places[point] = place
    return places


def _spread(wishes: list[float], breadths: list[float]) -> list[float]:
    """Places near the wished ones, in the same order, with no two points overlapping."""
    packed = np.cumsum(breadths) - np.array(breadths) / 2
    shifts = np.array(wishes) - packed
    pushed_up, pushed_down = np.maximum.accumulate(shifts), np.minimum.accumulate(shifts[::-1])
    return list((packed + (pushed_up + pushed_down[::-1]) / 2).tolist())
