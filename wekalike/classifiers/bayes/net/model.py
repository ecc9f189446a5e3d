"""A fitted Bayesian network."""

import math
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from wekalike.classifiers.bayes.net import _counting
from wekalike.classifiers.bayes.net.counts import CodedData
from wekalike.classifiers.bayes.net.scores import reported_scores
from wekalike.classifiers.bayes.net.structure import Network, Structure
from wekalike.core import Model, Transform
from wekalike.data import Floats, Header, Instances
from wekalike.data.shared import once
from wekalike.errors import DataError
from wekalike.javacompat import java_double

if TYPE_CHECKING:
    from wekalike.core.diagram import Diagram


class BayesNetModel(Model):
    """`filters` turn data into the nominal attributes of `nodes`.

    `counts` holds each node's smoothed counts, and `totals` the divisor of each of their rows
    if that is not its sum. `multinomial` is the estimator's. The other fields serve only the
    report.
    """

    filters: tuple[Transform, ...]
    nodes: Header
    structure: Structure
    counts: tuple[Floats, ...]
    prior_counts: tuple[float, ...]
    training_rows: int
    use_ad_tree: bool = True
    totals: tuple[Floats, ...] | None = None
    reference: Network | None = None
    multinomial: bool = False

    def __post_init__(self) -> None:
        sizes, parents = [len(a.labels) for a in self.nodes.attributes], self.structure.parents
        if not len(sizes) == len(parents) == len(self.counts) == len(self.prior_counts):
            raise DataError(f"A network of {len(sizes)} attributes needs a table for each.")
        for name, size, each, table in zip(
            self.nodes.names, sizes, parents, self.counts, strict=True
        ):
            shape = math.prod(sizes[parent] for parent in each), size
            if table.shape != shape or not _counting.are_counts(table):
                raise DataError(
                    f"The table of '{name}' must hold {shape[0]} x {size} finite counts, "
                    "none of them negative."
                )
        if self.totals and [t.shape for t in self.totals] != [t.shape[:1] for t in self.counts]:
            raise DataError("A network needs one total for each row of each table.")

    def arcs(self) -> list[tuple[str, str]]:
        """Each arc, as the names of its parent and its child."""
        names = self.nodes.names
        families = zip(names, self.structure.parents, strict=True)
        return [(names[parent], child) for child, parents in families for parent in parents]

    def parents(self, node: int | str) -> list[str]:
        """The names of a node's parents, in the order of its table's keys."""
        return [self.nodes.names[parent] for parent in self.structure.parents[self._index(node)]]

    def markov_blanket(self) -> list[str]:
        """The names of the nodes that bear on the class."""
        blanket = self.structure.blanket(self.nodes.class_column)
        return [self.nodes.names[node] for node in sorted(blanket)]

    def probabilities(self, node: int | str) -> Floats:
        """A node's table as an array, with a row for each combination of its parents' labels."""
        table, totals = self.counts[self._index(node)], self._totals[self._index(node)]
        return np.asarray(table / np.where(totals > 0, totals, 1)[:, None])

    def table(self, node: int | str) -> dict[tuple[str, ...], dict[str, float]]:
        """A node's table as `{parents' labels: {own label: probability}}`."""
        attributes, index = self.nodes.attributes, self._index(node)
        keys = product(*(attributes[parent].labels for parent in self.structure.parents[index]))
        rows = zip(keys, self.probabilities(index).tolist(), strict=True)
        return {key: dict(zip(attributes[index].labels, row, strict=True)) for key, row in rows}

    def distribution(self, data: Instances) -> Floats:
        if self.multinomial:
            return self._from_words(self._filtered(data))
        # Networks from the very same rows have the same filters, which the result keeps alive.
        key = id(self.filters), self.nodes.class_column
        _, coded = once(data, key, lambda: (self.filters, self._coded(data)))
        self._check_fit(coded.header)
        sums = np.zeros((len(data), self.nodes.num_classes))
        # Nodes outside the class's blanket cancel out, but their rounding settles ties.
        for node, parents in enumerate(self.structure.parents):
            coded.columns.add_logs((*parents, node), self._logs[node], sums)
        _counting.normalise_logs(sums)
        return sums

    def _coded(self, data: Instances) -> CodedData:
        return CodedData(self._filtered(data).with_class(self.nodes.class_column), hide_class=True)

    def _filtered(self, data: Instances) -> Instances:
        for transform in self.filters:
            data = transform.apply(data)
        self._check_fit(data.header)
        return data

    def _check_fit(self, header: Header) -> None:
        if fault := self.nodes.difference(header):
            raise DataError(f"The data does not fit the network: {fault}.")

    def _from_words(self, data: Instances) -> Floats:
        """Only the words that occur count. Weka looks each up by the second attribute's value."""
        target = self.nodes.class_column
        sums = np.tile(self._logs[target], (len(data), 1))
        labels = np.nan_to_num(data.column(min(1, len(self.counts) - 1))).astype(np.intp)
        for node in self.nodes.inputs:
            rows = np.flatnonzero(data.column(node))
            table = self._logs[node].reshape(self.counts[node].shape).T
            sums[rows] += table.take(labels[rows] * (target != 1), axis=0, mode="clip")
        _counting.normalise_logs(sums)
        return sums

    def describe(self, header: Header) -> str:
        names = self.nodes.names
        lines = [
            "Bayes Network Classifier",
            "Using ADTree" if self.use_ad_tree else "not using ADTree",
            f"#attributes={len(names)} #classindex={self.nodes.class_column}",
            "Network structure (nodes followed by parents)",
        ]
        for attribute, parents in zip(self.nodes.attributes, self.structure.parents, strict=True):
            listed = "".join(f"{names[parent]} " for parent in parents)
            lines.append(f"{attribute.name}({len(attribute.labels)}): {listed}")
        lines += [f"LogScore {name}: {java_double(value)}" for name, value in self._scores.items()]
        if self.reference:
            extra, missing, turned, divergence = self._comparison
            lines.append(f"Missing: {missing} Extra: {extra} Reversed: {turned}")
            lines.append(f"Divergence: {java_double(divergence)}")
        return "\n".join(lines) + "\n"

    def graph(self, header: Header) -> str:
        return self.bif(dtd=True)

    def bif(self, *, dtd: bool = False) -> str:
        """The network as XML BIF. Weka's `-g` adds a DTD, which pyAgrum cannot parse."""
        from wekalike.classifiers.bayes.net.bif import bif_text

        return bif_text(self._network(), dtd=dtd)

    def tables_text(self, header: Header) -> str:
        """Every probability table, laid out for reading."""
        from wekalike.classifiers.bayes.net.tables import tables_text

        return tables_text(self._network())

    def diagram(self, header: Header) -> "Diagram":
        from wekalike.core.diagram import Diagram, Edge, Node

        target = self.nodes.class_column
        blanket = self.structure.blanket(target)
        nodes = (
            Node(name, "class" if node == target else "blanket" if node in blanket else "plain")
            for node, name in enumerate(self.nodes.names)
        )
        families = enumerate(self.structure.parents)
        edges = (Edge(parent, child) for child, parents in families for parent in parents)
        return Diagram("network", tuple(nodes), tuple(edges))

    def measures(self) -> dict[str, float]:
        names = ("ExtraArcs", "MissingArcs", "ReversedArcs", "Divergence")
        figures = dict(zip(names, map(float, self._comparison), strict=True))
        figures |= {f"{name}Score": self._scores[name] for name in ("Bayes", "BDeu", "MDL", "AIC")}
        figures["EntropyScore"] = self._scores["ENTROPY"]
        return {f"measure{name}": value for name, value in figures.items()}

    def _network(self) -> Network:
        tables = tuple(map(self.probabilities, range(len(self.counts))))
        return Network(self.nodes, self.structure, tables)

    def _index(self, node: int | str) -> int:
        names = self.nodes.names
        return names.index(node) if node in names else self.nodes.index(node)

    @cached_property
    def _comparison(self) -> tuple[int, int, int, float]:
        if self.reference is None:
            return 0, 0, 0, 0.0
        from wekalike.classifiers.bayes.net.comparison import compare

        return compare(self._network(), self.reference)

    @cached_property
    def _scores(self) -> dict[str, float]:
        return reported_scores(self.counts, self.prior_counts, self.training_rows)

    @cached_property
    def _logs(self) -> list[Floats]:
        return list(map(_counting.log_shares, self.counts, self._totals))

    @cached_property
    def _totals(self) -> tuple[Floats, ...]:
        return self.totals or tuple(map(_counting.row_sums, self.counts))
