"""A model's picture. A large tree shows a few levels at a time."""

from typing import Any

from nicegui import ui

from wekalike.core.diagram import Diagram, Edge
from wekalike.explorer.charts.graph import dendrogram_chart, graph_chart
from wekalike.explorer.widgets.basics import box, button, chart, hint

_MOST_WHOLE, _MOST_IN_PART = 120, 40


def show_graph(diagram: Diagram) -> None:
    if diagram.shape == "dendrogram":
        chart(dendrogram_chart(diagram), "The dendrogram")
    elif diagram.shape == "tree" and len(diagram.nodes) > _MOST_WHOLE:
        _in_parts(diagram)
    else:
        _picture(diagram)


def _picture(diagram: Diagram, **more: Any) -> None:
    options, width, height = graph_chart(diagram)
    with box("scrolls fill").props("tabindex=0") as window:
        picture = chart(options, f"The {diagram.shape}", "natural", renderer="svg", **more)
        picture.style(f"width: {width}px; height: {height}px")
    # The root may lie far from the picture's corner.
    x, y = options["series"][-1]["data"][0]["value"][:2]
    find = f"const w = getHtmlElement({window.id})"
    scroll = f"w?.scrollTo({x} - w.clientWidth / 2, {y} - w.clientHeight / 2)"
    ui.run_javascript(f"setTimeout(() => {{ {find}; {scroll} }})")


def _in_parts(tree: Diagram) -> None:
    def go(path: list[int]) -> None:
        def clicked(event: Any) -> None:
            if event.data_index and event.name.endswith(" …"):
                go([*path, places[event.data_index]])

        part, places = top_of(tree, path[-1])
        with holder.clear():
            with box("line"):
                button("Back up", lambda: go(path[:-1]), "undo").set_enabled(len(path) > 1)
                hint(f"{len(places)} of {len(tree.nodes):,} nodes. Click one with … to go on.")
            _picture(part, on_point_click=clicked)

    holder = box("stack fill")
    go([0])


def top_of(tree: Diagram, root: int) -> tuple[Diagram, list[int]]:
    """As many whole levels under a node as fit, and those nodes' places in the tree."""
    branches: dict[int, list[Edge]] = {}
    for edge in tree.edges:
        branches.setdefault(edge.source, []).append(edge)
    edges, level = list[Edge](), [root]
    while below := [edge for node in level for edge in branches.get(node, ())]:
        if edges and len(edges) + len(below) >= _MOST_IN_PART:
            break
        edges, level = edges + below, [edge.target for edge in below]
    places = [root, *(edge.target for edge in edges)]
    numbers = {place: number for number, place in enumerate(places)}
    nodes = [tree.nodes[place] for place in places]
    for place in branches.keys() & level:
        nodes[numbers[place]] = tree.nodes[place]._replace(label=f"{tree.nodes[place].label} …")
    moved = (Edge(numbers[source], numbers[target], label) for source, target, label in edges)
    return Diagram("tree", tuple(nodes), tuple(moved)), places
