"""Id3: Quinlan's first tree, for labels only."""

import numpy as np

from wekalike.classifiers.trees.text import TreeText
from wekalike.classifiers.trees.tree import BY_LABEL, Tree, proportions
from wekalike.core import Capabilities, Classifier, Model
from wekalike.core.diagram import Diagram
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.arrays import renumbered
from wekalike.errors import CapabilityError
from wekalike.javacompat import log, ordered_sum
from wekalike.javacompat.arithmetic import NEAR

_LN2 = 0.6931471805599453


class Id3Model(Model):
    tree: Tree

    def distribution(self, data: Instances) -> Floats:
        for j in data.header.inputs:
            if np.isnan(data.column(j)).any():
                raise CapabilityError(
                    f"Id3 cannot predict with the missing values of '{data.header.names[j]}'. "
                    "Use ReplaceMissingValues first, or J48."
                )
        return self.tree.distribution(data)

    def _text(self, header: Header) -> TreeText:
        def label(node: int) -> int | None:
            shares = self.tree.outputs[node]
            return int(shares.argmax()) if shares.any() else None

        def leaf(node: int) -> str:
            index = label(node)
            return "null" if index is None else header.class_attribute.labels[index]

        return TreeText(self.tree, header, str, leaf, label)

    def describe(self, header: Header) -> str:
        return f"Id3\n\n{self._text(header).indented(indent='|  ')}"

    def diagram(self, header: Header) -> Diagram:
        return self._text(header).diagram()


class Id3(Classifier, name="weka.classifiers.trees.Id3"):
    """Grow an unpruned tree by information gain. A leaf without rows leaves a row unclassified.

    See Quinlan, Induction of Decision Trees (1986).
    """

    capabilities = Capabilities(numeric=False, date=False, missing=False, min_rows=0)

    def build(self, data: Instances) -> Id3Model:
        sizes, classes = np.array([len(a.labels) for a in data.attributes]), data.header.num_classes
        # A whole level grows at once. `nodes` says which of its `count` nodes each row is in.
        rows, nodes, count = np.arange(len(data)), np.zeros(len(data), dtype=np.intp), 1
        levels = []
        while count:
            counts = _table(nodes, data.class_codes[rows], count, classes)
            attributes = _best_attributes(data, rows, nodes, counts)
            branches = np.where(attributes < 0, 0, sizes[attributes])
            levels.append((branches, np.maximum(attributes, 0), counts))
            rows, nodes = rows[branches[nodes] > 0], nodes[branches[nodes] > 0]
            labels = data.values[rows, attributes[nodes]].astype(np.intp)
            nodes, count = (branches.cumsum() - branches)[nodes] + labels, branches.sum()
        branches, attributes, counts = map(np.concatenate, zip(*levels, strict=True))
        by_label, unused = np.full(len(counts), BY_LABEL), np.zeros(len(counts))
        outputs = proportions(counts, counts.sum(axis=1))
        return Id3Model(Tree(branches, attributes, by_label, unused, unused, outputs))


def _table(groups: Ints, labels: Ints, count: int, classes: int) -> Floats:
    cells = np.bincount(groups * classes + labels, minlength=count * classes)
    return cells.reshape(count, classes).astype(float)


def _entropy(counts: Floats) -> Floats:
    """The entropy of each row.

    Weka's Id3 turns each logarithm into bits before it multiplies. That rounds unlike `x_log_x`,
    and rounding decides ties between attributes.
    """
    totals = np.maximum(counts.sum(axis=1), 1)
    terms = counts * (log(np.maximum(counts, 1)) / _LN2)
    return np.asarray(-ordered_sum(terms, axis=1) / totals + log(totals) / _LN2)


def _best_attributes(data: Instances, rows: Ints, nodes: Ints, counts: Floats) -> Ints:
    """For each node of a level, the first attribute with the most gain; -1 if none gains."""
    mixed = ((counts > 0).sum(axis=1) > 1)[nodes]
    rows, nodes = rows[mixed], nodes[mixed]
    before, totals = _entropy(counts), counts.sum(axis=1)
    best, most = np.full(len(counts), -1), np.zeros(len(counts))
    for j in data.header.inputs if len(rows) else ():
        size = len(data.attributes[j].labels)
        cells = nodes * size + data.column(j)[rows].astype(np.intp)
        if len(counts) * size <= 8 * len(rows):
            used, groups = renumbered(cells, len(counts) * size)
        else:
            used, groups = np.unique(cells, return_inverse=True)
        owners = used // size
        table = _table(groups, data.class_codes[rows], len(used), counts.shape[1])
        gains = np.zeros(len(counts))
        gains[owners] = before[owners]
        np.subtract.at(gains, owners, table.sum(axis=1) / totals[owners] * _entropy(table))
        best[gains > most], most = j, np.maximum(gains, most)
    return np.where(most >= NEAR, best, -1)
