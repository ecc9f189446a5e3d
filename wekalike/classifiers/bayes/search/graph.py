"""A network while it is being searched."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from wekalike.classifiers.bayes.net.structure import Structure
from wekalike.data import Bools


class Move(NamedTuple):
    """A change to the arc from `tail` to `head`."""

    kind: Literal["add", "delete", "reverse"]
    tail: int
    head: int

    def inverse(self) -> "Move":
        if self.kind == "reverse":
            return Move("reverse", self.head, self.tail)
        return self._replace(kind="add" if self.kind == "delete" else "delete")


class Graph:
    """The parents of each node, in the order in which they were added."""

    def __init__(self, parents: Iterable[Sequence[int]]) -> None:
        self.parents = [tuple(each) for each in parents]
        # For `open_arcs`: each node with those below it, and its parents. Additions keep them up.
        self._tables: tuple[Bools, Bools] | None = None

    def __len__(self) -> int:
        return len(self.parents)

    def copy(self) -> "Graph":
        return Graph(self.parents)

    def add(self, tail: int, head: int) -> None:
        self.parents[head] += (tail,)
        if self._tables:
            below, arcs = self._tables
            below[below[:, tail]] |= below[head]
            arcs[head, tail] = True

    def delete(self, tail: int, head: int) -> None:
        self.parents[head] = without(self.parents[head], tail)
        self._tables = None

    def apply(self, move: Move) -> None:
        kind, tail, head = move
        (self.add if kind == "add" else self.delete)(tail, head)
        if kind == "reverse":
            self.add(head, tail)

    def ancestors(self, *nodes: int) -> set[int]:
        """The nodes, and all nodes with a path to one of them."""
        found, waiting = set(nodes), list(nodes)
        while waiting:
            for parent in self.parents[waiting.pop()]:
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
        return found

    def can_add(self, tail: int, head: int) -> bool:
        return tail not in self.parents[head] and head not in self.ancestors(tail)

    def can_reverse(self, tail: int, head: int) -> bool:
        return tail not in self.ancestors(*without(self.parents[head], tail))

    def order(self) -> list[int]:
        """The nodes, each after its parents. Those on or below a cycle are left out."""
        children: list[list[int]] = [[] for _ in self.parents]
        for node, parents in enumerate(self.parents):
            for parent in parents:
                children[parent].append(node)
        waiting = [len(parents) for parents in self.parents]
        order = [node for node, count in enumerate(waiting) if not count]
        for node in order:
            for child in children[node]:
                waiting[child] -= 1
                if not waiting[child]:
                    order.append(child)
        return order

    def is_cyclic(self) -> bool:
        return len(self.order()) < len(self)

    def open_arcs(self) -> Bools:
        """`can_add` for every pair, indexed by head and tail."""
        below, arcs = self._tables = self._tables or self._tabulated()
        return ~(below | arcs)

    def _tabulated(self) -> tuple[Bools, Bools]:
        # Sets of nodes are the bits of an integer, which is far quicker than a row of an array.
        size = len(self)
        below, arcs = [1 << node for node in range(size)], [0] * size
        for node in reversed(self.order()):
            for parent in self.parents[node]:
                below[parent] |= below[node]
                arcs[node] |= 1 << parent
        packed = b"".join([bits.to_bytes(size // 8 + 1, "little") for bits in below + arcs])
        rows = np.frombuffer(packed, np.uint8).reshape(2 * size, -1)
        table = np.unpackbits(rows, 1, size, "little") != 0
        return table[:size], table[size:]

    def complete_blanket(self, target: int, sizes: Sequence[int]) -> None:
        """Add arcs until every node is in the Markov blanket of `target`, as `-mbc` asks."""
        ancestors, inside = self.ancestors(target), Structure(self.parents).blanket(target)
        for node in range(len(self)):
            if node == target or node in inside:
                continue
            if node not in ancestors:
                self.add(target, node)
                inside.update(self.parents[node])
            elif math.prod(sizes[parent] for parent in self.parents[target]) < 1024:
                self.add(node, target)


def without(parents: tuple[int, ...], parent: int) -> tuple[int, ...]:
    return tuple(each for each in parents if each != parent)
