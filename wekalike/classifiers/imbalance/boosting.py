"""Gradient boosting of small trees on binned inputs, for a nominal class."""

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.classifiers.imbalance import _boosting
from wekalike.core import Capabilities, Classifier, Model, option
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.errors import DataError
from wekalike.javacompat import exp, log
from wekalike.monitor import checkpoint

# A bin's number must fit in a byte, and one more bin holds the missing values.
_MOST_BINS = 255


def _probabilities(raw: Floats) -> Floats:
    """Softmax by rows. A single column holds the log odds of the second of two classes."""
    if raw.shape[1] == 1:
        raw = np.column_stack([np.zeros(len(raw)), raw])
    raised = exp(raw - raw.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


class GradientBoostingModel(Model):
    """`start` has a score for each class, or one for two. The arrays are those of `add_trees`."""

    start: Floats
    roots: Ints
    nodes: Ints
    numbers: Floats

    def __post_init__(self) -> None:
        size = len(self.numbers)
        if self.nodes.shape != (size, 4) or not len(self.start) or (self.nodes < 0).any():
            raise ValueError("boosted trees need four entries and a number for each node")
        left = self.nodes[:, 0]
        inside = (left == 0) | ((left > np.arange(size)) & (left < size - 1))
        if not (inside.all() and ((self.roots >= 0) & (self.roots < size)).all()):
            raise ValueError("a boosted tree points outside its nodes")

    def distribution(self, data: Instances) -> Floats:
        if self.nodes[:, 1].max(initial=0) >= len(data.attributes):
            raise DataError("The boosted trees test an attribute that the data lacks.")
        raw, nodes = np.tile(self.start, (len(data), 1)), np.ascontiguousarray(self.nodes)
        _boosting.add_trees(np.ascontiguousarray(data.values), self.roots, nodes, self.numbers, raw)
        shares = _probabilities(raw)
        return shares if data.header.num_classes > 1 else np.ones((len(data), 1))

    def describe(self, header: Header) -> str:
        tested = np.bincount(self.nodes[self.nodes[:, 0] > 0, 1], minlength=len(header.names))
        most = [j for j in np.argsort(-tested, kind="stable")[:10] if tested[j]]
        return (
            f"Gradient boosting: {len(self.roots)} trees with {tested.sum()} splits.\n\n"
            "Most splits by attribute:\n"
        ) + "".join(f"{tested[j]:8}  {header.names[j]}\n" for j in most)


class _Binned:
    """The inputs that vary, as small numbers. `tests[offsets[j] + bin]` is a bin's test value."""

    def __init__(self, data: Instances) -> None:
        columns, codes, tests = [], [], []
        for j in data.header.inputs:
            column = data.column(j)
            values, code = (_label_bins if data.attributes[j].is_nominal else _number_bins)(column)
            if code.min() < code.max():
                columns.append(j)
                codes.append(code.astype(np.uint8))
                tests.append(np.append(values, np.nan))
        self.columns = np.array(columns, dtype=np.intp)
        self.nominal = np.array([data.attributes[j].is_nominal for j in columns], dtype=np.intp)
        self.bins: NDArray[np.uint8] = np.ascontiguousarray(np.array(codes, dtype=np.uint8).T)
        self.offsets = np.cumsum([0, *map(len, tests)], dtype=np.intp)
        self.tests = np.concatenate([np.empty(0), *tests])


def _number_bins(column: Floats) -> tuple[Floats, Ints]:
    """Upper edges midway between values, at quantiles if there are many, and each row's bin."""
    missing = np.isnan(column)
    distinct, counts = np.unique(column[~missing], return_counts=True)
    gaps = np.arange(max(len(distinct) - 1, 0))
    if len(distinct) > _MOST_BINS:
        targets = np.arange(1, _MOST_BINS) * (counts.sum() / _MOST_BINS)
        gaps = np.unique(np.minimum(np.searchsorted(counts.cumsum(), targets), len(distinct) - 2))
    finite = np.nan_to_num(distinct)
    edges = np.append(finite[gaps] / 2 + finite[gaps + 1] / 2, np.inf)
    return edges, np.where(missing, len(edges), np.searchsorted(edges, column))


def _label_bins(column: Floats) -> tuple[Floats, Ints]:
    """The commonest labels, and each row's bin. Rarer ones are trained on as if missing."""
    missing = np.isnan(column)
    distinct, counts = np.unique(column[~missing], return_counts=True)
    labels = np.sort(distinct[np.argsort(-counts, kind="stable")[:_MOST_BINS]])
    return labels, np.where(np.isin(column, labels), np.searchsorted(labels, column), len(labels))


class GradientBoosting(Classifier, name="wekalike.classifiers.GradientBoosting"):
    """Add up small trees, each fitted to what those before it get wrong, by the log-loss.

    Numbers go into at most 255 bins, a nominal attribute is tested for one label, and each test
    learns which way missing values go. Nothing is random.
    """

    capabilities = Capabilities(weights=True)

    num_iterations: int = option("-I", "Rounds of boosting.", default=100, min=1, max=100_000)
    learning_rate: float = option(
        "--rate", "The share of each tree's step that is taken.", default=0.1, min=1e-6, max=1
    )
    leaves: int = option("--leaves", "The most leaves of a tree.", default=31, min=2, max=4096)
    min_rows: int = option("-M", "The fewest rows in a leaf.", default=20, min=1)
    ridge: float = option(
        "-R", "Shrinks the values of leaves that rest on little.", default=0.0, min=0, max=1e12
    )

    def build(self, data: Instances) -> GradientBoostingModel:
        classes, binned = max(data.header.num_classes, 2), _Binned(data)
        truth = data.class_codes == np.arange(classes)[:, None]
        start = log(np.maximum(truth @ data.weights, 1e-9))
        if classes == 2:
            start, truth = start[1:] - start[0], truth[1:]
        if not len(binned.columns):
            return GradientBoostingModel(
                start, np.empty(0, np.intp), np.empty((0, 4), np.intp), np.empty(0)
            )
        return _joined(start, self._trees(binned, truth, data.weights, start), binned)

    def _trees(
        self, binned: _Binned, truth: NDArray[np.bool_], weights: Floats, start: Floats
    ) -> list[tuple[Ints, Floats]]:
        limits.CELLS.check(3 * self.leaves * len(binned.tests), "GradientBoosting's histograms")
        nodes, values = np.zeros((4, 2 * self.leaves), np.intp), np.zeros(2 * self.leaves)
        inputs = binned.bins, binned.offsets, binned.nominal
        grower = _boosting.Grower(*inputs, self.leaves, self.min_rows, self.ridge, nodes, values)
        raw, trees = np.repeat(start[:, None], len(weights), axis=1), []
        for _ in range(self.num_iterations):
            checkpoint()
            shares = 1 / (1 + exp(-raw)) if len(raw) == 1 else _probabilities(raw.T).T
            for share, target, scores in zip(shares, truth, raw, strict=True):
                gradients, hessians = (share - target) * weights, share * (1 - share) * weights
                size = grower.grow(gradients, hessians, self.learning_rate, scores)
                trees.append((nodes[:, :size].copy(), values[:size].copy()))
        return trees


def _joined(
    start: Floats, trees: list[tuple[Ints, Floats]], binned: _Binned
) -> GradientBoostingModel:
    """The trees in one array, testing the data's own columns and values in place of bins."""
    sizes = np.array([len(values) for _, values in trees], dtype=np.intp)
    roots = sizes.cumsum() - sizes
    left, inputs, cuts, missing_left = np.concatenate([nodes for nodes, _ in trees], axis=1)
    tests = binned.tests[binned.offsets[inputs] + cuts]
    numbers = np.where(left > 0, tests, np.concatenate([values for _, values in trees]))
    left = np.where(left > 0, left + np.repeat(roots, sizes), 0)
    nodes = np.column_stack([left, binned.columns[inputs], binned.nominal[inputs], missing_left])
    return GradientBoostingModel(start, roots, nodes, numbers)
