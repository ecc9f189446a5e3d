"""A finished alternating decision tree, and its text."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from wekalike.classifiers.add_on import old_fixed
from wekalike.core import Model, Record
from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.data import Bools, Floats, Header, Instances, Ints
from wekalike.javacompat import escape


def branch_masks(data: Instances, column: int, threshold: float, rows: Ints) -> tuple[Bools, Bools]:
    """Which of the rows take each branch of a test. One without the value takes neither."""
    values = data.column(column)[rows]
    first = values == threshold if data.attributes[column].is_nominal else values < threshold
    return first, ~first & ~np.isnan(values)


class Splitter(Record):
    """Test `number` hangs under a `branch` of the test `parent`, where 0 is the root."""

    number: int
    parent: int
    branch: int
    attribute: int
    threshold: float
    values: tuple[float, float]

    def outcome(self, header: Header, branch: int) -> str:
        labels = header.attributes[self.attribute].labels
        if not labels:
            return f"{'>=' if branch else '<'} {old_fixed(self.threshold, 3)}"
        if len(labels) == 2:
            return f"= {labels[branch]}"
        return f"{'!=' if branch else '='} {labels[int(self.threshold)]}"


class ADTreeModel(Model):
    root: float
    splitters: tuple[Splitter, ...]

    def __post_init__(self) -> None:
        if any(not each.parent < each.number == k for k, each in enumerate(self.splitters, 1)):
            raise ValueError("a tree's nodes do not form a tree")

    def _walk(self) -> Iterator[tuple[Splitter, int, int]]:
        """Each branch of each test in pre-order, with its depth from 1."""
        below = defaultdict[tuple[int, int], list[tuple[Splitter, int]]](list)
        for each in reversed(self.splitters):
            below[each.parent, each.branch] += [(each, 1), (each, 0)]
        pending = [(*step, 1) for step in below[0, 0]]
        while pending:
            splitter, branch, depth = pending.pop()
            yield splitter, branch, depth
            pending += [(*step, depth + 1) for step in below[splitter.number, branch]]

    def distribution(self, data: Instances) -> Floats:
        scores, path = np.full(len(data), self.root), [np.arange(len(data))]
        for splitter, branch, depth in self._walk():
            rows = path[depth - 1]
            masks = branch_masks(data, splitter.attribute, splitter.threshold, rows)
            path[depth:] = [rows[masks[branch]]]
            scores[path[depth]] += splitter.values[branch]
        with np.errstate(over="ignore"):
            return np.asarray(1 / (1 + np.e ** np.column_stack([scores, -scores])))

    def describe(self, header: Header) -> str:
        lines = "".join(
            f"\n{'|  ' * depth}({each.number}){header.names[each.attribute]} "
            f"{each.outcome(header, branch)}: {old_fixed(each.values[branch], 3)}"
            for each, branch, depth in self._walk()
        )
        return (
            f"Alternating decision tree:\n\n: {old_fixed(self.root, 3)}{lines}\n"
            f"Legend: {_legend(header)}\n"
            f"Tree size (total number of nodes): {3 * len(self.splitters) + 1}\n"
            f"Leaves (number of predictor nodes): {2 * len(self.splitters) + 1}"
        )

    def graph(self, header: Header) -> str:
        box = " shape=box style=filled]\n"
        text = f'S0P0 [label="{old_fixed(self.root, 3)} ({escape(_legend(header))})"{box}'
        for each, branch, _ in self._walk():
            test, value = f"S{each.number}", old_fixed(each.values[branch], 3)
            if not branch:
                text += f"S{each.parent}P{each.branch}->{test} [style=dotted]\n"
                text += f'{test} [label="{each.number}: {escape(header.names[each.attribute])}"]\n'
            text += f'{test}->{test}P{branch} [label="{escape(each.outcome(header, branch))}"]\n'
            text += f'{test}P{branch} [label="{value}"{box}'
        return f"digraph ADTree {{\n{text}}}\n"

    def diagram(self, header: Header) -> Diagram:
        def value_node(value: float) -> Node:
            return Node(old_fixed(value, 3), "leaf", int(value > 0))

        nodes, edges = [value_node(self.root)], []
        for each in self.splitters:
            test = len(nodes)
            nodes += [Node(f"{each.number}: {header.names[each.attribute]}")]
            nodes += map(value_node, each.values)
            edges.append(Edge(3 * each.parent - 1 + each.branch if each.parent else 0, test))
            edges += [Edge(test, test + 1 + b, each.outcome(header, b)) for b in (0, 1)]
        return Diagram("tree", tuple(nodes), tuple(edges))

    def measures(self) -> dict[str, float]:
        count = len(self.splitters)
        inner = len({(each.parent, each.branch) for each in self.splitters})
        return {
            "measureTreeSize": 3.0 * count + 1,
            "measureNumLeaves": 2.0 * count + 1,
            "measureNumPredictionLeaves": 2.0 * count + 1 - inner,
        }


def _legend(header: Header) -> str:
    return "-ve = {}, +ve = {}".format(*header.class_attribute.labels)
