"""A model's tree, network or dendrogram."""

from itertools import pairwise

import numpy as np

from wekalike.core.diagram import Diagram, Node
from wekalike.explorer.charts.base import GREY, Options, axis, colour, frame, themed
from wekalike.report.drawing import Scene, arranged
from wekalike.report.layout import tree_layout

_ZOOM, _MARGIN = 1.4, 24
_ONLY_LABELS = {"symbolSize": 0.1, "itemStyle": {"opacity": 1}, "progressive": 0, "z": 4}
_ROLES = {"class": "#e9a23b", "blanket": colour(0)}


def graph_chart(diagram: Diagram) -> tuple[Options, int, int]:
    """A tree or a network, and its width and height. It grows, so the text keeps its size."""
    short, scene = arranged(diagram)
    low = scene.corners[0]
    scene = scene._replace(points=(scene.points - low) * _ZOOM + _MARGIN, sizes=scene.sizes * _ZOOM)
    width, height = (scene.extent + 2 * _MARGIN).astype(int).tolist()
    is_tree = diagram.shape == "tree"
    boxes = [
        {"name": whole.label, "value": [*point, node.label], "label": _box(node, size, is_tree)}
        for whole, node, point, size in zip(
            diagram.nodes, short.nodes, scene.points.tolist(), scene.sizes.tolist(), strict=False
        )
    ]
    series = [
        *(_branches(short, scene) if is_tree else _arcs(scene)),
        {"type": "scatter", "data": boxes, "label": _text(), **_ONLY_LABELS},
    ]
    return (
        frame(
            grid={"left": 0, "right": 0, "top": 0, "bottom": 0, "outerBoundsMode": "none"},
            tooltip={"formatter": "{b}"},
            xAxis={"min": 0, "max": width, "show": False},
            yAxis={"min": 0, "max": height, "show": False, "inverse": True},
            series=series,
        ),
        width,
        height,
    )


def _text(**more: object) -> Options:
    return {"show": True, ":formatter": "p => p.value[2]", "fontSize": 12, **themed("ink"), **more}


def _box(node: Node, size: list[float], is_tree: bool) -> Options:
    edge = _ROLES.get(node.role, GREY) if node.class_index is None else colour(node.class_index)
    # A network's arcs pass behind other nodes, and would show through a tint.
    fill = {"backgroundColor": f"{edge}30"} if is_tree else themed("card", "backgroundColor")
    look = fill | {"borderColor": edge, "borderWidth": 1}
    return look | {"width": size[0], "height": size[1], "lineHeight": size[1], "borderRadius": 4}


def _lines(routes: list[list[list[float]]], **more: object) -> Options:
    return {
        "type": "lines",
        "coordinateSystem": "cartesian2d",
        "data": [{"coords": route} for route in routes],
        "lineStyle": {"color": GREY, "width": 1.2, "opacity": 1},
        "silent": True,
        "progressive": 0,
        "z": 1,
        **more,
    }


def _branches(diagram: Diagram, scene: Scene) -> list[Options]:
    routes, labels, forward = [], [], np.eye(2)[scene.axis]
    for edge in diagram.edges:
        start, end = scene.side(edge.source, 1), scene.side(edge.target, -1)
        fork = start + 12 * forward
        routes.append(np.array([start, fork, np.where(forward, fork, end), end]).tolist())
        labels.append([*(end - 6 * forward).tolist(), edge.label])
    backing = themed("card", "backgroundColor") | {"padding": 2, "distance": 2, "fontSize": 11}
    label = _text(position="top" if scene.axis else "left", **backing)
    marks = {"type": "scatter", "data": labels, "label": label, "silent": True, **_ONLY_LABELS}
    return [_lines(routes, polyline=True), marks]


def _arcs(scene: Scene) -> list[Options]:
    starts: list[list[list[float]]] = []
    ends = []
    for route in scene.routes:
        sides = (scene.side(point, sign).tolist() for point in route for sign in (-1, 1))
        *before, last = pairwise(list(sides)[1:-1])
        starts += map(list, before)
        ends.append(list(last))
    return [_lines(starts), _lines(ends, symbol=["none", "arrow"], symbolSize=8)]


def dendrogram_chart(diagram: Diagram) -> Options:
    places = tree_layout(diagram.edges, [1.0] * len(diagram.nodes)).places
    heights, inner = diagram.heights, {edge.source for edge in diagram.edges}
    routes = []
    for top, under, _ in diagram.edges:
        corner = [places[under], heights[top]]
        routes.append([[places[top], heights[top]], corner, [places[under], heights[under]]])
    leaves = [
        {"name": node.label, "value": [places[k], heights[k], node.label]}
        | {"itemStyle": {"color": GREY if node.class_index is None else colour(node.class_index)}}
        for k, node in enumerate(diagram.nodes)
        if k not in inner
    ]
    label = _text(position="bottom", rotate=90, align="right", verticalAlign="middle", fontSize=10)
    label |= {"width": 70, "overflow": "truncate"}
    return frame(
        grid={"left": 8, "right": 12, "top": 12, "bottom": 80},
        dataZoom={"type": "inside", "filterMode": "none"},
        tooltip={"formatter": "{b}"},
        xAxis={"min": min(places) - 1, "max": max(places) + 1, "show": False},
        yAxis=axis(
            "Distance", gap=40, min=0, max=max(heights) or 1, axisLabel={"showMaxLabel": False}
        ),
        series=[
            _lines(routes, polyline=True, clip=True),
            {"type": "scatter", "data": leaves, "label": label, "symbolSize": 7}
            | {"labelLayout": {"hideOverlap": True}},
        ],
    )
