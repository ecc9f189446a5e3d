"""IBk and IB1: the nearest training rows decide."""

from collections.abc import Iterator

import numpy as np

from wekalike.classifiers.rules.zero_r import ZeroR
from wekalike.core import Capabilities, Model, Updateable, nested, option
from wekalike.data import Floats, Header, Instances
from wekalike.neighbours import Metric, Neighbours, RangeMetric
from wekalike.neighbours.searches import NearestNeighbourSearch


class IBkModel(Model):
    """The training rows themselves. `k` differs from the scheme's if `-X` chose it."""

    scheme: "IBk"
    train: Instances
    metric: Metric
    k: int

    def __post_init__(self) -> None:
        if self.k < 1:
            raise ValueError("IBk needs at least one neighbour")

    def distribution(self, data: Instances) -> Floats:
        if not len(self.train):
            return ZeroR().build(self.train).distribution(data)
        return self._tally(len(data), self._search(data, own_rows=False))

    def best_k(self) -> int:
        """The least k, up to the present one, with the least leave-one-out error."""
        train = self.train
        errors = np.zeros((min(self.k, len(train)), len(train)))
        for found in self._search(train, own_rows=True):
            if not len(found.rows):
                continue
            first, stop = found.queries[0], found.queries[-1] + 1
            found = found._replace(queries=found.queries - first)
            places = found.places()
            for k in range(len(errors)):
                votes = self._tally(stop - first, iter([found.take(places <= k)]))
                errors[k, first:stop] = self._errors(votes, train.class_values[first:stop])
        return int(errors.cumsum(axis=1)[:, -1].argmin()) + 1

    def _errors(self, votes: Floats, actual: Floats) -> Floats:
        if self.train.header.class_attribute.is_nominal:
            return np.where(votes.argmax(axis=1) == actual, 0.0, 1.0)
        return np.abs(votes[:, 0] - actual) ** (2 if self.scheme.mean_squared else 1)

    def _search(self, data: Instances, own_rows: bool) -> Iterator[Neighbours]:
        return self.metric.search(
            self.metric.rows(self.train),
            self.metric.rows(data),
            self.k,
            np.arange(len(data)) if own_rows else None,
            ties=True,
            widen=True,
            skip_identical=self.scheme.nearest_neighbour_search_algorithm.skips_identical(),
        )

    def _tally(self, count: int, blocks: Iterator[Neighbours]) -> Floats:
        train, classes = self.train, self.train.header.num_classes
        nominal = train.header.class_attribute.is_nominal
        sums: Floats = np.full((count, classes), nominal / len(train))
        totals = np.full(count, nominal * classes / len(train))
        with np.errstate(invalid="ignore", over="ignore"):
            for queries, rows, distances in blocks:
                votes = self._closeness(distances) * train.weights[rows]
                np.add.at(totals, queries, votes)
                if nominal:
                    np.add.at(sums.ravel(), queries * classes + train.class_codes[rows], votes)
                else:
                    np.add.at(sums.ravel(), queries, votes * train.class_values[rows])
            sums /= np.where(totals > 0, totals, 1)[:, None]
        return sums

    def _closeness(self, distances: Floats) -> Floats | float:
        if not (self.scheme.inverse_weighting or self.scheme.similarity_weighting):
            return 1.0
        average = np.sqrt(distances * distances / max(len(self.train.header.inputs), 1))
        return 1 / (average + 0.001) if self.scheme.inverse_weighting else 1 - average

    def describe(self, header: Header) -> str:
        scheme = self.scheme
        if not len(self.train):
            return "Warning: no training instances - ZeroR model used."
        weighting = "similarity-weighted " if scheme.similarity_weighting else ""
        weighting = "inverse-distance-weighted " if scheme.inverse_weighting else weighting
        window = f"using a maximum of {scheme.window_size} (windowed) training instances\n"
        return (
            "IB1 instance-based classifier\n"
            f"using {self.k} {weighting}nearest neighbour(s) for classification\n"
            f"{window if scheme.window_size else ''}"
        )

    def measures(self) -> dict[str, float]:
        return {"measureKNN": float(self.k)}


class IBk(Updateable, name="weka.classifiers.lazy.IBk"):
    """Let the k nearest training rows vote, together with any that tie with the last of them.

    As in Weka, each test row widens the attributes' ranges for the rows after it.
    """

    capabilities = Capabilities(numeric_class=True, weights=True, min_rows=0, row_independent=False)

    knn: int = option("-K", "The number of neighbours.", default=1, min=1, gui="KNN")
    window_size: int = option("-W", "Keep only the last rows; 0 keeps all.", default=0, min=0)
    cross_validate: bool = option(
        "-X", "Choose the number of neighbours, up to -K, by leave-one-out.", default=False
    )
    mean_squared: bool = option(
        "-E", "With -X and a numeric class, use squared and not absolute error.", default=False
    )
    inverse_weighting: bool = option("-I", "Weigh each vote by 1 / distance.", default=False)
    similarity_weighting: bool = option(
        "-F",
        "Weigh each vote by 1 - distance.",
        default=False,
        when=lambda scheme: not scheme.inverse_weighting,
    )
    nearest_neighbour_search_algorithm: NearestNeighbourSearch = nested(
        "-A",
        "The search, which holds the distance function.",
        default="weka.core.neighboursearch.LinearNNSearch",
    )

    def build(self, data: Instances) -> IBkModel:
        return self._holding(data, None)

    def _holding(self, data: Instances, earlier: Metric | None) -> IBkModel:
        if 0 < self.window_size < len(data):
            data = data.take(np.arange(len(data) - self.window_size, len(data)))
        metric = self.nearest_neighbour_search_algorithm.build(data, earlier)
        model = IBkModel(self, data, metric, self.knn)
        if self.cross_validate and self.knn > 1 and len(data):
            return IBkModel(self, data, metric, model.best_k())
        return model

    def update(self, model: Model, data: Instances) -> IBkModel:
        assert isinstance(model, IBkModel)
        return self._holding(model.train.append(data.labelled()), model.metric)


class IB1Model(Model):
    train: Instances

    def distribution(self, data: Instances) -> Floats:
        train = self.train
        result = np.zeros((len(data), train.header.num_classes))
        metric = RangeMetric.spanning(train, train.header.inputs)
        for found in metric.search(metric.rows(train), metric.rows(data), 1, widen=True):
            nearest = found.take(found.ranks() == 0)
            result[nearest.queries, train.class_codes[nearest.rows]] = 1
        return result

    def describe(self, header: Header) -> str:
        return "IB1 classifier"


class IB1(Updateable, name="weka.classifiers.lazy.IB1"):
    """Predict the class of the nearest training row, or of the first of several."""

    capabilities = Capabilities(row_independent=False)

    def build(self, data: Instances) -> IB1Model:
        return IB1Model(data)

    def update(self, model: Model, data: Instances) -> IB1Model:
        assert isinstance(model, IB1Model)
        return IB1Model(model.train.append(data.labelled()))
