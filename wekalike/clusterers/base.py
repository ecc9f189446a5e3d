"""The contract of a clusterer: options build a model, and a model puts rows into clusters."""

from functools import reduce
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from wekalike.clusterers.evaluation import ClusterEvaluation
from wekalike.core import Capabilities, Kind, Record
from wekalike.core.fitted import FittedScheme
from wekalike.core.learner import Learner
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError, WekalikeError
from wekalike.javacompat import exp, log, ordered_sum

if TYPE_CHECKING:
    from wekalike.core.diagram import Diagram


class ClusterModel(Record):
    """What a clusterer has learned. `num_clusters` and `assign` must be written."""

    def num_clusters(self) -> int:
        """How many clusters were found."""
        raise NotImplementedError(f"{type(self).__name__} must define num_clusters()")

    def assign(self, data: Instances) -> Ints:
        """The cluster of each row, from 0; -1 leaves a row unclustered."""
        raise NotImplementedError(f"{type(self).__name__} must define assign(data)")

    def describe(self, header: Header) -> str:
        """The model as text, for the report."""
        return repr(self)

    def distribution(self, data: Instances) -> Floats:
        """Each row's membership of each cluster, shape (rows, clusters); by default 0 or 1."""
        return np.asarray(self.assign(data)[:, None] == np.arange(self.num_clusters()), dtype=float)

    def graph(self, header: Header) -> str | None:
        """The text that `-g` writes, if the model is a graph."""
        return None

    def diagram(self, header: Header) -> "Diagram | None":
        """The nodes and edges that `--plot` draws, if the model is a graph."""
        return None


class DensityModel(ClusterModel):
    """A mixture of densities. `priors` and `log_densities` must be written."""

    def priors(self) -> Floats:
        """The probability of each cluster."""
        raise NotImplementedError(f"{type(self).__name__} must define priors()")

    def log_densities(self, data: Instances) -> Floats:
        """The log of each cluster's density at each row, shape (rows, clusters)."""
        raise NotImplementedError(f"{type(self).__name__} must define log_densities(data)")

    def num_clusters(self) -> int:
        return len(self.priors())

    def log_joint_densities(self, data: Instances) -> Floats:
        scores = self.log_densities(data) + log(self.priors())
        if not np.isfinite(scores).all():
            refuse_huge(data, "A mixture of densities")
        return scores

    def log_density(self, data: Instances) -> Floats:
        """The log of the whole mixture's density at each row."""
        return softmax_rows(self.log_joint_densities(data))[0]

    def distribution(self, data: Instances) -> Floats:
        return softmax_rows(self.log_joint_densities(data))[1]

    def assign(self, data: Instances) -> Ints:
        return np.asarray(self.distribution(data).argmax(axis=1), dtype=np.intp)


def softmax_rows(logs: Floats) -> tuple[Floats, Floats]:
    """From logarithms: the log of each row's sum, and each value's share of that sum."""
    columns = logs.T
    with np.errstate(invalid="ignore"):
        # Relative to the greatest, the values cannot all underflow.
        peaks = columns.max(axis=0)
        scaled = exp(columns - peaks)
    sums = reduce(np.add, scaled)
    return peaks + log(sums), (scaled / sums).T


class Clusterer(Learner, kind=Kind("clusterer", "wekalike.runs.cluster:ClusterRun")):
    """Groups similar rows. Authors write `build`; callers use `fit`.

    One that builds a `DensityModel` says so with `has_density = True`.
    """

    capabilities = Capabilities(no_class=True)
    has_density: ClassVar[bool] = False

    def build(self, data: Instances) -> ClusterModel:
        """Learn from data that has no class and suits the scheme's capabilities."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def fit(self, data: Instances) -> "FittedClusterer":
        """Check the data, then learn from it. A class, if one is set, is left out."""
        return FittedClusterer(self, data.header.structure(), self.build(self.admit_inputs(data)))

    def admit_inputs(self, data: Instances) -> Instances:
        """The rows to learn from, once checked and without their class."""
        inputs = data.without_class()
        if not inputs.attributes:
            raise DataError("There is no attribute to cluster by, apart from the class.")
        return self.admit(inputs)

    def after(self, model: ClusterModel) -> Self:
        """The scheme for the fold after this model's: in Weka, a count that fell stays low."""
        return self


class IncrementalClusterer(Clusterer):
    """A clusterer that can also take the rows as they come, as Weka's command line has it do."""

    def build_incrementally(self, data: Instances) -> ClusterModel:
        """Like `build`, but from one row after another, with no look at those to come."""
        raise NotImplementedError(f"{type(self).__name__} must define build_incrementally(data)")

    def fit_incrementally(self, data: Instances) -> "FittedClusterer":
        """Check the data, then learn from one row after another. Weka lets weights pass here."""
        inputs = self.admit_inputs(data.with_weights(None)).with_weights(data.weights)
        model = self.build_incrementally(inputs)
        return FittedClusterer(self, data.header.structure(), model)


class FittedClusterer(FittedScheme):
    """A model, with the scheme that built it and the header of its data, the class included."""

    scheme: Clusterer
    header: Header
    model: ClusterModel

    @property
    def num_clusters(self) -> int:
        """How many clusters were found, which may be fewer than were asked for."""
        return self.model.num_clusters()

    @property
    def input_header(self) -> Header:
        """The attributes that the model knows: all but the class."""
        header = self.header
        return Header(header.relation, tuple(header.attributes[j] for j in header.inputs))

    def inputs(self, data: Instances) -> Instances:
        """The columns that the model knows, from data with or without the training class."""
        if not self.input_header.difference(data.header):
            return data.with_class(None)
        if self.header.class_index is None and len(data.attributes) > len(self.header.attributes):
            # The class was taken out before the training, and is here to be compared with.
            return self.aligned(data.without_class())
        return self.aligned(data).without_class()

    def distribution(self, data: Instances) -> Floats:
        """Each row's membership of each cluster, shape (rows, clusters)."""
        return self.model.distribution(self.inputs(data))

    def log_density(self, data: Instances) -> Floats:
        """The log of the density at each row, for a model that has one."""
        if not isinstance(self.model, DensityModel):
            raise DataError(
                f"{self.scheme.short_name()} has no density. Put it in a MakeDensityBasedClusterer."
            )
        return self.model.log_density(self.inputs(data))

    def assign(self, data: Instances) -> Ints:
        """The cluster of each row, from 0; -1 if the row is unclustered."""
        clusters = np.asarray(self.model.assign(self.inputs(data)), dtype=np.intp)
        if (
            clusters.shape != (len(data),)
            or not ((clusters >= -1) & (clusters < self.num_clusters)).all()
        ):
            raise WekalikeError(
                f"{self.scheme.short_name()} did not give one cluster number from -1 to "
                f"{self.num_clusters - 1} for each row. That is a fault in the scheme."
            )
        return clusters

    def evaluate(self, data: Instances) -> ClusterEvaluation:
        """Count the rows of each cluster and, if the data has a nominal class, match the two."""
        header, clusters = data.header, self.assign(data)
        likelihood = None
        if isinstance(self.model, DensityModel) and len(data):
            likelihood = ordered_sum(self.log_density(data)) / len(data)
        if header.class_index is None or not header.class_attribute.is_nominal:
            return ClusterEvaluation(clusters, self.num_clusters, log_likelihood=likelihood)
        return ClusterEvaluation(
            clusters, self.num_clusters, header.class_attribute, data.class_codes, likelihood
        )

    def describe(self) -> str:
        """The model as Weka prints it."""
        return self.model.describe(self.input_header)

    def graph(self) -> str | None:
        """The text that `-g` writes, if the model is a graph."""
        return self.model.graph(self.input_header)

    def diagram(self) -> "Diagram | None":
        """The nodes and edges that `--plot` draws, if the model is a graph."""
        return self.model.diagram(self.input_header)
