"""Rows drawn from a random Bayesian network."""

from typing import Self

import numpy as np

from wekalike import limits
from wekalike.core import option
from wekalike.core.words import Words
from wekalike.data import Attribute, Floats, Ints
from wekalike.errors import OptionError, warn
from wekalike.generators.base import Generated, RowGenerator
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint

# Probabilities and draws are in thousandths.
_GRAIN = 1000


class BayesNetGenerator(
    RowGenerator, name="weka.datagenerators.classifiers.classification.BayesNet"
):
    """Rows from a connected Bayesian network with random arcs and tables.

    As in Weka, a command line sets the seed only if it has -S twice: -S 7 -S 7.
    """

    namesake = True

    num_attributes: int = option("-N", "The number of nodes.", default=10, min=1, max=10_000)
    num_arcs: int = option("-A", "The number of arcs.", default=20, min=0, max=1_000_000)
    cardinality: int = option("-C", "The labels of each node.", default=2, min=1, max=100_000)

    @classmethod
    def from_words(cls, words: Words) -> Self:
        first = words.value("-S")
        repeated = "-S" in words.head
        scheme = super().from_words(words)
        if first not in (None, "1") and not repeated:
            warn(f"As in Weka, this generator ignores a single -S. Write: -S {first} -S {first}")
        return scheme

    def to_args(self) -> list[str]:
        *others, arcs_flag, arcs, labels_flag, labels = super().to_args()
        return [*others, "-S", str(self.seed), arcs_flag, arcs, labels_flag, labels]

    def validate(self) -> None:
        nodes = self.num_attributes
        if not nodes - 1 <= self.num_arcs <= (most := nodes * (nodes - 1) // 2):
            raise OptionError(
                f"BayesNet: a connected network of {nodes} nodes (-N) has {nodes - 1} to {most} "
                f"arcs, not {self.num_arcs}. Change -A."
            )

    def prints_header(self) -> bool:
        return False

    def build(self, random: Random) -> Generated:
        nodes, labels = self.num_attributes, self.cardinality
        rows = self.blank_rows(nodes)
        parents = _random_parents(nodes, self.num_arcs, random)
        cells = sum(labels ** (len(each) + 1) for each in parents)
        limits.TABLE_CELLS.check(cells, "A network with so many arcs (-A) and labels (-C)")
        tables = [_random_table(labels ** len(each), labels, random) for each in parents]
        draws = random.ints(_GRAIN, rows.size).reshape(rows.shape)
        for node, table in enumerate(tables):
            checkpoint()
            settings = np.zeros(len(rows), dtype=np.intp)
            for parent in parents[node]:
                settings = settings * labels + rows[:, parent].astype(np.intp)
            rows[:, node] = _drawn_labels(table, settings, draws[:, node])
        # Weka calls the first node "class", and makes the last one the class.
        names = ["class", *(f"Node{node + 1}" for node in range(1, nodes))]
        values = [f"Value{label + 1}" for label in range(labels)]
        return Generated(self.table([Attribute.nominal(name, values) for name in names], rows))


def _random_parents(nodes: int, arcs: int, random: Random) -> list[list[int]]:
    """A tree that spans the nodes, and then more arcs. Each runs from the lower node."""
    parents: list[list[int]] = [[] for _ in range(nodes)]
    connected = np.zeros(nodes, dtype=bool)
    # Weka counts nodes in the order 1, 2, ..., 0.
    order = np.roll(np.arange(nodes), -1)

    def any_pair() -> tuple[int, int]:
        one, other = random.next_int(nodes), random.next_int(nodes)
        return one, (one + 1) % nodes if one == other else other

    def one_of(candidates: Ints) -> int:
        return int(candidates[random.next_int(nodes) % len(candidates)])

    made = 0
    while made < arcs:
        checkpoint()
        if 0 < made < nodes - 1:
            pair = one_of(order[connected[order]]), one_of(order[~connected[order]])
        else:
            pair = any_pair()
        parent, child = sorted(pair)
        if parent not in parents[child]:
            parents[child].append(parent)
            connected[parent] = connected[child] = True
            made += 1
    return parents


def _random_table(settings: int, labels: int, random: Random) -> Floats:
    cuts = np.sort(random.ints(_GRAIN, settings * (labels - 1)).reshape(settings, labels - 1))
    counts = np.diff(cuts, prepend=0, append=_GRAIN)
    return np.asarray((counts + 0.5) / (_GRAIN + 0.5 * labels))


def _drawn_labels(table: Floats, settings: Ints, draws: Ints) -> Ints:
    """Each row passes labels for as long as what is left of its draw exceeds their chance."""
    left = (draws.astype(np.float32) / np.float32(_GRAIN)).astype(float)
    labels, passing = np.zeros(len(draws), dtype=np.intp), np.arange(len(draws))
    for chances in table.T[:-1]:
        passing = passing[left[passing] > chances[settings[passing]]]
        left[passing] -= chances[settings[passing]]
        labels[passing] += 1
    return labels
