"""The arcs of a network, and the contracts of the schemes that find them and fill its tables."""

from collections.abc import Sequence
from typing import ClassVar, Self

from wekalike.core import Kind, Record, Scheme
from wekalike.data import Floats, Header, Instances
from wekalike.errors import DataError


class Structure(Record):
    """The parents of each node. A node is an attribute's index, the class's too.

    Order matters: a node's first parent varies slowest down the rows of its table.
    """

    parents: Sequence[Sequence[int]]

    def __post_init__(self) -> None:
        parents = tuple(tuple(map(int, each)) for each in self.parents)
        object.__setattr__(self, "parents", parents)
        for node, each in enumerate(parents):
            if len({node, *each}) <= len(each) or not all(0 <= p < len(parents) for p in each):
                raise DataError(
                    f"Node {node} cannot have the parents {each}: "
                    f"they must be other nodes from 0 to {len(parents) - 1}, each given once."
                )

    @classmethod
    def naive_bayes(cls, header: Header) -> Self:
        """The class as the only parent of every other node."""
        target = header.class_column
        return cls([() if node == target else (target,) for node in range(len(header.names))])

    def blanket(self, node: int) -> set[int]:
        """The node's Markov blanket: its parents, its children and their other parents."""
        families = ({child, *each} for child, each in enumerate(self.parents) if node in each)
        return set(self.parents[node]).union(*families) - {node}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Structure) and self.parents == other.parents

    def __hash__(self) -> int:
        return hash(self.parents)


class Network(Record):
    """What an XML BIF file holds. `tables` are probabilities, and empty if the file has none."""

    nodes: Header
    structure: Structure
    tables: tuple[Floats, ...]


class BayesNetEstimator(Scheme, kind=Kind("network estimator", hosts=["BayesNet"])):
    """Fills the probability tables of a network.

    `multinomial` makes the network predict as under MultiNomialBMAEstimator.
    """

    multinomial: ClassVar[bool] = False

    def estimate(self, data: Instances, structure: Structure) -> tuple[Floats, ...]:
        """For each node, smoothed counts in the shape that `count_table` gives.

        The network divides each row by its sum, so probabilities will do too. Every attribute
        of `data` is nominal and no value is missing.
        """
        raise NotImplementedError(f"{type(self).__name__} must define estimate(data, structure)")

    def row_totals(self, data: Instances, structure: Structure) -> tuple[Floats, ...] | None:
        """What to divide each row of each table by, if not simply its sum."""
        return None

    def prior_counts(self, header: Header) -> tuple[float, ...]:
        """The count that each node's cells start from. Only the printed LogScore Bayes uses it."""
        return (0.5,) * len(header.names)


class SearchAlgorithm(Scheme, kind=Kind("network search", hosts=["BayesNet"])):
    """Finds the arcs of a network."""

    def search(self, data: Instances, estimator: BayesNetEstimator) -> Structure:
        """The parents of each node. Every attribute is nominal and no value is missing.

        `estimator` will fill the tables; only a search that tests predictions needs it.
        """
        raise NotImplementedError(f"{type(self).__name__} must define search(data, estimator)")
