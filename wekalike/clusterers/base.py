"""The contract of a clusterer: options build a model, and a model puts rows into clusters."""

import numpy as np

from wekalike.clusterers.evaluation import ClusterEvaluation
from wekalike.core import Capabilities, Record
from wekalike.core.learner import Learner
from wekalike.data import Header, Instances, Ints
from wekalike.errors import DataError, WekalikeError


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


class Clusterer(Learner, kind="clusterer", runs_alone=True):
    """Groups similar rows. Authors write `build`; callers use `fit`."""

    capabilities = Capabilities(no_class=True)

    def build(self, data: Instances) -> ClusterModel:
        """Learn from data that has no class and suits the scheme's capabilities."""
        raise NotImplementedError(f"{type(self).__name__} must define build(data)")

    def fit(self, data: Instances) -> "FittedClusterer":
        """Check the data, then learn from it. A class, if one is set, is left out."""
        inputs = data.without_class()
        if not inputs.attributes:
            raise DataError("There is no attribute to cluster by, apart from the class.")
        return FittedClusterer(self, data.header.structure(), self.build(self.admit(inputs)))


class FittedClusterer(Record):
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
        if fault := self.header.difference(data.header):
            raise DataError(f"The data does not fit the model's training data: {fault}.")
        return data.with_class(self.header.class_index).without_class()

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
        if header.class_index is None or not header.class_attribute.is_nominal:
            return ClusterEvaluation(clusters, self.num_clusters)
        return ClusterEvaluation(
            clusters, self.num_clusters, header.class_attribute, data.class_codes
        )

    def describe(self) -> str:
        """The model as Weka prints it."""
        return self.model.describe(self.input_header)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<FittedClusterer {self.scheme!r} on {self.header.relation!r}>"
