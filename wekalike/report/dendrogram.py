"""Drawing a tree of merges, with the rows down the side and the distances along the top."""

from typing import TYPE_CHECKING

from wekalike.core.diagram import Diagram
from wekalike.report.figures import colours, new_figure, shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INCHES_FOR_A_LEAF, _BETWEEN_CLUSTERS, _MOST_KEYS = 0.13, "#8a919c", 20


def draw_dendrogram(diagram: Diagram) -> "Figure":
    """Each cluster has its colour, and the merges that would join clusters are grey."""
    nodes, heights = diagram.nodes, diagram.heights
    leaves, places = _places(diagram)
    figure = new_figure(7.5, max(2.5, 1.0 + _INCHES_FOR_A_LEAF * len(leaves)))
    from matplotlib.collections import LineCollection
    from matplotlib.lines import Line2D

    clusters = sorted({node.class_index for node in nodes if node.class_index is not None})
    palette = dict(zip(clusters, colours(len(clusters)), strict=True))
    shades = [None if n.class_index is None else palette[n.class_index] for n in nodes]
    axes, lines = figure.subplots(), []
    for parent, child, _ in diagram.edges:
        start, corner = (heights[parent], places[parent]), (heights[parent], places[child])
        lines.append([start, corner, (heights[child], places[child])])
    inks = [shades[edge.target] or _BETWEEN_CLUSTERS for edge in diagram.edges]
    axes.add_collection(LineCollection(lines, colors=inks, linewidths=1.1))
    axes.autoscale()
    axes.set_yticks(range(len(leaves)), [shortened(nodes[leaf].label) for leaf in leaves], size=7)
    axes.set(ylim=(len(leaves) - 0.5, -0.5), xlabel="Distance")
    axes.tick_params(left=False, top=True, labeltop=True)
    axes.spines[["left", "right"]].set_visible(False)
    keys = [Line2D([], [], color=palette[k], label=f"Cluster {k}") for k in clusters[:_MOST_KEYS]]
    if keys:
        figure.legend(handles=keys, loc="outside upper center", ncols=5, frameon=False, fontsize=8)
    return figure


def _places(diagram: Diagram) -> tuple[list[int], dict[int, float]]:
    """The leaves from top to bottom, and each node's place: amid those of its children."""
    children: list[list[int]] = [[] for _ in diagram.nodes]
    for edge in diagram.edges:
        children[edge.source].append(edge.target)
    preorder, pending = [], [0]
    while pending:
        preorder.append(pending.pop())
        pending += reversed(children[preorder[-1]])
    leaves = [node for node in preorder if not children[node]]
    places = {leaf: float(place) for place, leaf in enumerate(leaves)}
    for node in reversed(preorder):
        if below := children[node]:
            places[node] = (places[below[0]] + places[below[-1]]) / 2
    return leaves, places
