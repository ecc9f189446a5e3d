"""ClassificationViaClustering: cluster the rows without their class, then name the clusters."""

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.fallback import without_inputs
from wekalike.clusterers.base import Clusterer, FittedClusterer
from wekalike.clusterers.matching import match_classes
from wekalike.core import Capabilities, Model, nested, option
from wekalike.data import Floats, Header, Instances

_TITLE = "ClassificationViaClustering"


class MatchedClustersModel(Model):
    """`classes` has each cluster's class, or None."""

    clusterer: FittedClusterer
    classes: tuple[int | None, ...]

    def distribution(self, data: Instances) -> Floats:
        # The last entry is for the rows in no cluster.
        labels = np.array([-1 if label is None else label for label in (*self.classes, None)])
        predicted = labels[self.clusterer.assign(data), None]
        return np.asarray(predicted == np.arange(data.header.num_classes), dtype=float)

    def describe(self, header: Header) -> str:
        labels = header.class_attribute.labels
        text = f"{_TITLE}\n{'=' * len(_TITLE)}\n{self.clusterer}Clusters to classes mapping:\n"
        for k, c in enumerate(self.classes):
            text += f"  {k + 1}. Cluster: {'no class' if c is None else f'{labels[c]} ({c + 1})'}\n"
        text += "\nClasses to clusters mapping:\n"
        for c, label in enumerate(labels):
            cluster = f"{self.classes.index(c) + 1}. Cluster" if c in self.classes else "no cluster"
            text += f"  {c + 1}. Class ({label}): {cluster}\n"
        return text + "\n"


class LabelledClustersModel(Model):
    """`shares` has the class distribution of each cluster."""

    clusterer: FittedClusterer
    shares: Floats

    def distribution(self, data: Instances) -> Floats:
        return normalised(np.einsum("ik,kc->ic", self.clusterer.distribution(data), self.shares))

    def describe(self, header: Header) -> str:
        return f"{_TITLE}\n{'=' * len(_TITLE)}\n{self.clusterer}"


class ClassificationViaClustering(AddOn, name=f"weka.classifiers.meta.{_TITLE}"):
    """Cluster the rows, and give each class to the cluster that it fits best.

    A cluster that gets no class leaves its rows unclassified. SimpleKMeans finds 2 clusters
    unless its -N asks for more.
    """

    capabilities = Capabilities.everything(
        no_class=False, numeric_class=False, unlabelled=False, weights=False, min_rows=1
    )

    label_all_clusters: bool = option(
        "-label-all-clusters", "Let each cluster predict its own mix of classes.", default=False
    )
    clusterer: Clusterer = nested(
        "-W", "The clusterer.", default="weka.clusterers.SimpleKMeans", style="tail"
    )

    def supports(self) -> Capabilities:
        return self.capabilities.narrowed(self.clusterer.supports())

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data)
        clusterer = self.clusterer.fit(data)
        counts = np.zeros((clusterer.num_clusters + 1, data.header.num_classes))
        if self.label_all_clusters:
            np.add.at(counts[:-1].T, data.class_codes, clusterer.distribution(data))
            return LabelledClustersModel(clusterer, normalised(counts[:-1]))
        # Weka counts only every other row.
        np.add.at(counts, (clusterer.assign(data)[::2], data.class_codes[::2]), 1)
        return MatchedClustersModel(clusterer, tuple(match_classes(counts[:-1].astype(np.intp))))
