"""Drawing a model's tree or network, downward or rightward: whichever is nearer to a page."""

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wekalike.core.diagram import Diagram, Node
from wekalike.data import Floats
from wekalike.report.dendrogram import draw_dendrogram
from wekalike.report.figures import Colour, colours, new_figure, shortened
from wekalike.report.layout import network_layout, tree_layout

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Lengths are in points.
_FONT, _HEIGHT, _PADDING, _MARGIN = 9.0, 17.0, 5.0, 14.0
_PAGE_WIDTH = 800.0
_INK, _FAINT = "#39424e", "#f0cfa0"
_FILLS = {"plain": "#f1f3f6", "leaf": "#ffffff", "class": "#ffc266", "blanket": "#cfe3f7"}
_KEY = {"class": "class", "blanket": "its Markov blanket", "plain": "other attribute"}
# With more children than this, the class's arcs would hide the rest, so they are drawn faintly.
_MOST_CLASS_ARCS = 8


class Scene(NamedTuple):
    """Points are (x, y) with y growing downward; `axis` is the one along which edges run."""

    axis: int
    points: Floats
    sizes: Floats
    routes: list[list[int]]

    @property
    def corners(self) -> tuple[Floats, Floats]:
        return (self.points - self.sizes / 2).min(0), (self.points + self.sizes / 2).max(0)

    @property
    def extent(self) -> Floats:
        low, high = self.corners
        return high - low

    def side(self, point: int, sign: int) -> Floats:
        """The middle of the side where edges leave a point (+1) or reach it (-1)."""
        return np.asarray(self.points[point] + sign * np.eye(2)[self.axis] * self.sizes[point] / 2)


def draw_diagram(diagram: Diagram) -> "Figure":
    """A figure that grows with the graph, so that the text keeps its size."""
    if diagram.shape == "dendrogram":
        return draw_dendrogram(diagram)
    figure = new_figure(1, 1)
    diagram, scene = arranged(diagram)
    axes = _canvas(figure, scene, with_key=diagram.shape == "network")
    (_draw_branches if diagram.shape == "tree" else _draw_arcs)(axes, diagram, scene)
    _draw_nodes(axes, diagram, scene)
    return figure


def arranged(diagram: Diagram) -> tuple[Diagram, Scene]:
    """A tree or a network with its labels cut to a length, and the places of its parts."""
    diagram = diagram._replace(
        nodes=tuple(node._replace(label=shortened(node.label, 48)) for node in diagram.nodes),
        edges=tuple(edge._replace(label=shortened(edge.label, 40)) for edge in diagram.edges),
    )
    down, right = _scene(diagram, 1), _scene(diagram, 0)
    return diagram, down if down.extent[0] <= max(_PAGE_WIDTH, right.extent[0]) else right


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    # Letters that the measuring font lacks are mostly full-width ones.
    measured = "".join(letter if letter < "\u2e80" else "W" for letter in text)
    font = FontProperties(size=_FONT)
    return float(text_to_path.get_text_width_height_descent(measured, font, False)[0])


def _faint_arcs(diagram: Diagram) -> set[int]:
    arcs = {i for i, edge in enumerate(diagram.edges) if diagram.nodes[edge.source].role == "class"}
    return arcs if _MOST_CLASS_ARCS < len(arcs) < len(diagram.edges) else set()


def _scene(diagram: Diagram, axis: int) -> Scene:
    sizes = np.array([(_width(node.label) + 2 * _PADDING, _HEIGHT) for node in diagram.nodes])
    # A branch's label stands just before its child, and needs room there.
    labels = np.zeros_like(sizes)
    for edge in diagram.edges:
        labels[edge.target] = _width(edge.label), _HEIGHT
    breadths = (np.maximum(sizes, labels)[:, 1 - axis] + (8 if axis else 5)).tolist()
    if diagram.shape == "tree":
        layout, gap = tree_layout(diagram.edges, breadths), 26.0
    else:
        layout, gap = network_layout(diagram.edges, breadths, _faint_arcs(diagram)), 0.0
    levels, places = np.array(layout.levels), np.array(layout.places)
    depths, leads = np.zeros((2, levels.max() + 1))
    # A leaf has its stretch to itself, so it may reach into the next level.
    inner = (
        [edge.source for edge in diagram.edges] if diagram.shape == "tree" else range(len(sizes))
    )
    np.maximum.at(depths, levels[inner], sizes[inner, axis])
    np.maximum.at(leads, levels[: len(sizes)], labels[:, axis])
    if diagram.shape == "network":
        for route in layout.routes:  # A long sideways step needs room, or it would run flat.
            for a, b in pairwise(route):
                leads[levels[b]] = max(
                    leads[levels[b]], min(24 + abs(places[a] - places[b]) / 12, 90)
                )
    starts = np.cumsum(depths + leads + gap) - depths
    bends = np.zeros((len(levels) - len(sizes), 2))
    bends[:, axis] = depths[levels[len(sizes) :]]
    sizes = np.concatenate([sizes, bends])
    along = starts[levels] + sizes[:, axis] / 2
    points = np.column_stack([places, along] if axis else [along, places])
    return Scene(axis, points, sizes, layout.routes)


def _canvas(figure: "Figure", scene: Scene, with_key: bool) -> "Axes":
    from matplotlib.patches import Patch

    low, high = scene.corners
    spare = max(0.0, 300 - scene.extent[0]) / 2 if with_key else 0.0
    margins = np.array([_MARGIN + spare + 20 * scene.axis, _MARGIN])
    low, high = low - margins - (0, 26 * with_key), high + margins
    figure.set_layout_engine("none")
    figure.set_size_inches(*(high - low) / 72)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(low[0], high[0]), ylim=(high[1], low[1]))
    axes.set_axis_off()
    if with_key:
        key = [Patch(fc=_FILLS[role], ec=_INK, lw=0.6, label=text) for role, text in _KEY.items()]
        axes.legend(handles=key, loc="upper left", ncols=3, frameon=False, fontsize=_FONT - 1)
    return axes


def _draw_nodes(axes: "Axes", diagram: Diagram, scene: Scene) -> None:
    from matplotlib.collections import PatchCollection
    from matplotlib.patches import FancyBboxPatch

    palette = colours(1 + max(node.class_index or 0 for node in diagram.nodes))
    boxes = []
    for node, centre, size in zip(diagram.nodes, scene.points, scene.sizes, strict=False):
        style = "square,pad=0" if node.role == "leaf" else "round,pad=0,rounding_size=7"
        (x, y), (width, height), fill = centre, size, _fill(node, palette)
        corner = x - width / 2, y - height / 2
        boxes.append(FancyBboxPatch(corner, width, height, style, fc=fill, ec=_INK, lw=0.7))
        axes.text(x, y, node.label, size=_FONT, ha="center", va="center_baseline", zorder=4)
    axes.add_collection(PatchCollection(boxes, match_original=True, zorder=3))


def _fill(node: Node, palette: list[Colour]) -> Colour | str:
    if node.class_index is None:
        return _FILLS[node.role]
    red, green, blue = (0.62 + 0.38 * part for part in palette[node.class_index])
    return red, green, blue


def _draw_branches(axes: "Axes", diagram: Diagram, scene: Scene) -> None:
    from matplotlib.collections import LineCollection

    lines, across = [], 1 - scene.axis
    for edge in diagram.edges:
        start, end = scene.side(edge.source, 1), scene.side(edge.target, -1)
        fork = start + 9 * np.eye(2)[scene.axis]
        turn = fork.copy()
        turn[across] = end[across]
        lines.append([start, fork, turn, end])
        x, y = end - (0, 14) if scene.axis else end - (6 + _width(edge.label) / 2, 0)
        backing = {"fc": "white", "ec": "none", "pad": 1.2}
        axes.text(x, y, edge.label, size=_FONT - 1, ha="center", va="center_baseline", bbox=backing)
    axes.add_collection(LineCollection(lines, colors=_INK, linewidths=0.7, zorder=1))


def _draw_arcs(axes: "Axes", diagram: Diagram, scene: Scene) -> None:
    from matplotlib.patches import FancyArrowPatch
    from matplotlib.path import Path

    faint, forward = _faint_arcs(diagram), np.eye(2)[scene.axis]
    for number, route in enumerate(scene.routes):
        vertices = [scene.side(route[0], 1)]
        for point in route[1:]:
            start, end = vertices[-1], scene.side(point, -1)
            pull = forward * min(max(abs(end - start)[scene.axis] / 2, 14), 45)
            vertices += [start + pull, end - pull, end]
            if point != route[-1]:
                vertices += [end, end, scene.side(point, 1)]
        path = Path(vertices, [Path.MOVETO] + [Path.CURVE4] * (len(vertices) - 1))
        colour, layer = (_FAINT, 1) if number in faint else (_INK, 2)
        axes.add_artist(
            FancyArrowPatch(
                path=path, arrowstyle="-|>", mutation_scale=9, color=colour, lw=0.7, zorder=layer
            )
        )
