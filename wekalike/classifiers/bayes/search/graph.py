"""A network while it is being searched."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from wekalike.classifiers.bayes.net.structure import Structure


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

    def __len__(self) -> int:
        return len(self.parents)

    def copy(self) -> "Graph":
        return Graph(self.parents)

    def add(self, tail: int, head: int) -> None:
        self.parents[head] += (tail,)

    def delete(self, tail: int, head: int) -> None:
        self.parents[head] = without(self.parents[head], tail)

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

    def is_cyclic(self) -> bool:
        left = set(range(len(self)))
        while roots := {node for node in left if left.isdisjoint(self.parents[node])}:
            left -= roots
        return bool(left)

    def complete_blanket(self, target: int, sizes: Sequence[int]) -> None:
        """Add arcs until every node is in the Markov blanket of `target`, as `-mbc` asks."""
        ancestors = self.ancestors(target)
        for node in range(len(self)):
            if node == target or node in Structure(self.parents).blanket(target):
                continue
            if node not in ancestors:
                self.add(target, node)
            elif math.prod(sizes[parent] for parent in self.parents[target]) < 1024:
                self.add(node, target)


def without(parents: tuple[int, ...], parent: int) -> tuple[int, ...]:
    return tuple(each for each in parents if each != parent)
