"""LWL: a model for each test row, learned from the training rows weighted by their nearness."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wekalike.classifiers.lazy._local import Heap
from wekalike.classifiers.lazy.local_stumps import LocalStumps
from wekalike.classifiers.rules.zero_r import ZeroR
from wekalike.classifiers.trees.decision_stump import DecisionStump
from wekalike.core import Capabilities, Classifier, Model, Updateable, nested, option
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import OptionError
from wekalike.javacompat import exp, ordered_sum
from wekalike.monitor import checkpoint
from wekalike.neighbours import Metric
from wekalike.neighbours.searches import NearestNeighbourSearch

# Each takes distances in units of the k-th neighbour's.
_KERNELS: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda u: 1.0001 - u,
    "epanechnikov": lambda u: 0.75 * (1.0001 - u * u),
    "tricube": lambda u: (1.0001 - u**3) ** 3,
    "inverse-distance": lambda u: 1 / (1 + u),
    "gaussian": lambda u: exp(-u * u),
    "constant": np.ones_like,
}


class LWLModel(Model):
    scheme: "LWL"
    train: Instances
    metric: Metric

    def __post_init__(self) -> None:
        # The stumps' kernels index their tables by the class.
        if np.isnan(self.train.class_values).any():
            raise ValueError("each of LWL's training rows needs a class")

    def distribution(self, data: Instances) -> Floats:
        scheme, train = self.scheme, self.train
        result = ZeroR().build(train).distribution(data).copy()
        if not len(train) or not train.header.inputs:
            return result
        local = _Local(self, data)
        skips = scheme.nearest_neighbour_search_algorithm.skips_identical()
        metric = self.metric
        found = metric.candidates(metric.rows(train), metric.rows(data), local.k, skips)
        for i, (rows, keys) in enumerate(found):
            checkpoint()
            if len(rows):
                result[i] = local.output(i, rows, keys)
        return result

    def describe(self, header: Header) -> str:
        scheme = self.scheme
        if not header.inputs:
            return ZeroR().build(self.train).describe(header)
        return (
            f"Locally weighted learning\n{'=' * 27}\nUsing classifier: {scheme.classifier.name}\n"
            f"Using {scheme.weighting_kernel} weighting kernels\n"
            f"Using {scheme.knn if scheme.knn > 0 else 'all'} neighbours"
        )


class _Local:
    """Learns and asks the model of each row of `data`."""

    def __init__(self, model: LWLModel, data: Instances) -> None:
        self.scheme, self.train, self.metric = model.scheme, model.train, model.metric
        self.data, self.heap = data, Heap(len(self.train))
        self.k = min(self.scheme.knn, len(self.train)) if self.scheme.knn > 0 else len(self.train)
        is_stump = type(self.scheme.classifier) is DecisionStump
        is_dense = not isinstance(self.train.cells, SparseCells)
        self.stumps = LocalStumps(self.train) if is_stump and is_dense else None
        self.screens = self.k == len(self.train) and bool((self.train.weights >= 0).all())

    def output(self, i: int, rows: Ints, keys: Floats) -> Floats:
        stumps = self.stumps
        if stumps and self.screens and len(rows) == self.k:
            weights = self.train.weights * self._closeness(keys)
            if (output := stumps.screened(weights, self.data.values[i])) is not None:
                return output
        nearest = self.heap.nearest(keys, self.k)
        rows, plain = rows[nearest], self.train.weights[rows[nearest]]
        weights = plain * self._closeness(keys[nearest])
        if total := ordered_sum(weights):
            weights = weights * ordered_sum(plain) / total
        if stumps and (output := stumps.exact(rows, weights, self.data.values[i])) is not None:
            return output
        neighbours, member = self.train.take(rows).with_weights(weights), self.scheme.classifier
        if len(rows) < member.capabilities.min_rows:
            member.check(neighbours)
        return np.asarray(member.build(neighbours).distribution(self.data.take([i]))[0])

    def _closeness(self, keys: Floats) -> Floats:
        distances = self.metric.root(keys)
        reach = distances.max()
        scaled = distances / reach if 0 < reach < np.inf else np.ones(len(distances))
        return _KERNELS[self.scheme.weighting_kernel](scaled)


class LWL(Updateable, name="weka.classifiers.lazy.LWL"):
    """Locally weighted learning: fit a classifier to each test row's neighbours, by nearness.

    As in Weka, each test row widens the attributes' ranges for the rows after it.
    """

    capabilities = Capabilities(numeric_class=True, weights=True, min_rows=0, row_independent=False)

    weighting_kernel: str = option(
        "-U",
        "How a weight falls with distance.",
        default="linear",
        choices={str(code): name for code, name in enumerate(_KERNELS)},
    )
    knn: int = option(
        "-K",
        "The number of neighbours; -1 for all.",
        default=-1,
        convert=lambda k: k if k > 0 else -1,
        gui="KNN",
    )
    nearest_neighbour_search_algorithm: NearestNeighbourSearch = nested(
        "-A",
        "The search, which holds the distance function.",
        default="weka.core.neighboursearch.LinearNNSearch",
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.DecisionStump", style="tail"
    )

    def validate(self) -> None:
        if not self.classifier.supports().weights:
            raise OptionError(
                "LWL needs a classifier that takes row weights, and "
                f"{self.classifier.short_name()} does not. Use WeightedInstancesHandlerWrapper."
            )

    def supports(self) -> Capabilities:
        return replace(super().supports(), min_rows=0)

    def build(self, data: Instances) -> LWLModel:
        return LWLModel(self, data, self.nearest_neighbour_search_algorithm.build(data))

    def update(self, model: Model, data: Instances) -> LWLModel:
        assert isinstance(model, LWLModel)
        train = model.train.append(data.labelled())
        return LWLModel(
            self, train, self.nearest_neighbour_search_algorithm.build(train, model.metric)
        )
