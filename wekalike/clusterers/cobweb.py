"""Cobweb: Fisher's (1987) tree of concepts, with Gennari's Classit for numeric attributes."""

import math
from dataclasses import dataclass, field

import numpy as np

from wekalike import limits
from wekalike.clusterers._concepts import Tally
from wekalike.clusterers.base import IncrementalClusterer
from wekalike.clusterers.cobweb_model import CobwebModel, kernel_rows
from wekalike.core import Capabilities, Seeded, option
from wekalike.data import Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import id_advice
from wekalike.errors import OptionError
from wekalike.javacompat import Random
from wekalike.monitor import report_progress


class Cobweb(Seeded, IncrementalClusterer, name="weka.clusterers.Cobweb"):
    """Grow a tree of clusters, putting each row where it makes values easiest to guess.

    Every node is a cluster. The command line feeds it in file order, whatever -S is, unless
    -force-batch-training is set.
    """

    capabilities = Capabilities(no_class=True, row_independent=False)

    acuity: float = option("-A", "The least standard deviation of a number.", default=1.0)
    cutoff: float = option(
        "-C",
        "The least category utility for which a node keeps its children.",
        default=0.01 * (1 / (2 * math.sqrt(math.pi))),
    )
    save_instance_data: bool = option(
        "-save-data", "Keep each node's rows, and write them into the graph.", default=False
    )
    seed: int = option("-S", "Seed of the order of the rows; below 0, the file's.", default=42)

    def validate(self) -> None:
        if not self.acuity > 0:
            raise OptionError(f"Cobweb: -A (acuity) must be above 0, not {self.acuity:g}.")

    def build(self, data: Instances) -> CobwebModel:
        shuffled = data if self.seed < 0 else data.take(Random(self.seed).permutation(len(data)))
        return self.build_incrementally(shuffled)

    def build_incrementally(self, data: Instances) -> CobwebModel:
        refuse_huge(data, self.short_name())
        tree = _Tree(data, self.acuity, self.cutoff)
        cells, advice = len(data) * tree.rows.size, id_advice(data.header, data.header.inputs)
        limits.TABLE_CELLS.check(cells, "A tree with a leaf for each row", advice)
        for row in range(len(data)):
            report_progress("Adding rows", row, len(data))
            tree.insert(row)
        nodes, parents = tree.preorder()
        saved = self.save_instance_data
        return CobwebModel(
            np.array(parents, dtype=np.intp),
            np.array([len(node.rows) for node in nodes], dtype=np.intp),
            np.array([node.tally.state() for node in nodes]),
            self.acuity,
            tree.merges,
            tree.splits,
            data.take([r for n in nodes if not n.children for r in n.rows]) if saved else None,
        )


@dataclass(eq=False, slots=True)
class _Node:
    tally: Tally
    rows: list[int]
    children: list["_Node"] = field(default_factory=list)


class _Tree:
    """Every trial leaves rounding errors, which decide ties. So trials come in Weka's order."""

    def __init__(self, data: Instances, acuity: float, cutoff: float) -> None:
        self.rows, self.cutoff = kernel_rows(data, acuity), cutoff
        self.root, self.merges, self.splits = self.node([]), 0, 0

    def node(self, rows: list[int]) -> _Node:
        return _Node(self.rows.tally(rows), rows)

    def utility(self, parent: _Node, children: list[_Node]) -> float:
        return self.rows.utility(parent.tally, [child.tally for child in children])

    def trials(self, parent: _Node, children: list[_Node], row: int) -> list[float]:
        return self.rows.trials(parent.tally, [child.tally for child in children], row)

    def insert(self, row: int) -> None:
        node: _Node | None = self.root
        while node:
            self.rows.add(node.tally, row, 1.0)
            if node.children:
                host = self.descend(node, row)
            else:
                host = None
                self.branch(node, row)
            if host is node:
                self.rows.add(node.tally, row, -1.0)
            else:
                node.rows.append(row)
            node = host

    def branch(self, leaf: _Node, row: int) -> None:
        """Part the row from those that the leaf has, if that is worth it."""
        if leaf.rows:
            children = [self.node(leaf.rows.copy()), self.node([row])]
            if not self.utility(leaf, children) < self.cutoff:
                leaf.children = children

    def descend(self, node: _Node, row: int) -> _Node | None:
        """Where the row goes next: to a child, to the node again after a split, or nowhere."""
        children, alone = node.children, self.node([row])
        trials = self.trials(node, children, row)
        best, host = self.utility(node, [*children, alone]), alone
        first, second = _two_best(children, trials)
        if max(trials) > best:
            best, host = max(trials), first
        merged = None
        if second:
            merged, utility = self.try_merge(node, children, first, second, row)
            if utility > best:
                best, host = utility, merged
        if first.children:
            spread = [child for child in children if child is not first] + first.children
            if (utility := self.try_split(node, spread, alone, row)) > best:
                best, host, node.children = utility, node, spread
        self.merges += host is merged
        self.splits += host is node
        if host is merged:
            children[-2:] = [host]
        elif host is alone:
            children.append(alone)
        if best < self.cutoff:
            node.children = []
            return None
        return None if host is alone else host

    def try_merge(
        self, node: _Node, children: list[_Node], first: _Node, second: _Node, row: int
    ) -> tuple[_Node, float]:
        """The two as one, and the utility with the row in it. The two stay last in `children`."""
        others = [child for child in children if child is not first and child is not second]
        children[:] = [*others, first, second]
        merged = self.node(first.rows + second.rows)
        merged.children = [first, second]
        self.rows.add(merged.tally, row, 1.0)
        utility = self.utility(node, [*others, merged])
        self.rows.add(merged.tally, row, -1.0)
        return merged, utility

    def try_split(self, node: _Node, children: list[_Node], alone: _Node, row: int) -> float:
        """The best utility that the row can reach if the node has these children."""
        best = self.utility(node, [*children, alone])
        trials = self.trials(node, children, row)
        first, second = _two_best(children, trials)
        merged = self.try_merge(node, children, first, second, row)[1] if second else best
        return max(best, *trials, merged)

    def preorder(self) -> tuple[list[_Node], list[int]]:
        """The nodes, and the place of each one's parent."""
        nodes, parents, pending = [], list[int](), [(self.root, -1)]
        while pending:
            node, parent = pending.pop()
            pending += [(child, len(parents)) for child in reversed(node.children)]
            nodes.append(node)
            parents.append(parent)
        return nodes, parents


def _two_best(children: list[_Node], utilities: list[float]) -> tuple[_Node, _Node | None]:
    """If the first child is the best, Weka finds no second."""
    best = utilities.index(max(utilities))
    if best == 0:
        return children[0], None
    others = (k for k in range(len(children)) if k != best)
    return children[best], children[max(others, key=utilities.__getitem__)]
