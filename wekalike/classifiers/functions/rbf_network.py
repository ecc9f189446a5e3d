"""RBFNetwork: k-means finds the basis functions, and a linear model weighs them."""

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.functions.linear_regression import LinearRegression
from wekalike.classifiers.functions.logistic import Logistic
from wekalike.clusterers.cluster_filters import ClusterMembership
from wekalike.clusterers.density_based import MakeDensityBasedClusterer
from wekalike.clusterers.k_means import SimpleKMeans
from wekalike.core import Capabilities, Classifier, Model, Transform, WrapperModel, option
from wekalike.data import Floats, Header, Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_classes
from wekalike.filters.attribute.scaling import Standardize


class RBFNetworkModel(WrapperModel):
    scaling: Transform
    basis: Transform

    def distribution(self, data: Instances) -> Floats:
        return super().distribution(self.basis.apply(self.scaling.apply(data)))

    def describe(self, header: Header) -> str:
        kind = "Logistic" if header.class_attribute.is_nominal else "Linear"
        return (
            f"Radial basis function network\n({kind} regression applied to K-means clusters "
            f"as basis functions):\n\n{self.member}"
        )


class RBFNetwork(AddOn, name="weka.classifiers.functions.RBFNetwork"):
    """A network of normalised Gaussian radial basis functions.

    k-means finds them, for each class by itself. Logistic or linear regression then learns from
    each row's share in each.
    """

    capabilities = Capabilities(date=False, numeric_class=True)

    num_clusters: int = option("-B", "The basis functions for each class.", default=2, min=1)
    clustering_seed: int = option("-S", "Seed of k-means.", default=1)
    ridge: float = option("-R", "The regression's ridge.", default=1e-8, min=0, max=1e100)
    max_its: int = option(
        "-M", "The most iterations of logistic regression; -1 for no limit.", default=-1, min=-1
    )
    min_std_dev: float = option("-W", "The least width of a basis function.", default=0.1, min=0)

    def build(self, data: Instances) -> Model:
        if not data.header.inputs:
            return without_inputs(self, data)
        refuse_huge(data, "RBFNetwork")
        refuse_many_classes(data, "RBFNetwork")
        centres = SimpleKMeans(num_clusters=self.num_clusters, seed=self.clustering_seed)
        densities = MakeDensityBasedClusterer(min_std_dev=self.min_std_dev, clusterer=centres)
        scaling, data = Standardize().build(data)
        basis, _ = ClusterMembership(density_based_clusterer=densities).build(_with_spread(data))
        output = self._output_layer(data.header).fit(basis.apply(data))
        return RBFNetworkModel(output, scaling, basis)

    def _output_layer(self, header: Header) -> Classifier:
        if header.class_attribute.is_nominal:
            return Logistic(ridge=self.ridge, max_its=self.max_its)
        return LinearRegression(attribute_selection_method="none", ridge=self.ridge)


def _with_spread(data: Instances) -> Instances:
    """Without any class of one row: Weka gives its numbers an infinite width, and so no density."""
    if not data.header.class_attribute.is_nominal or all(a.is_nominal for a in data.attributes):
        return data
    several = data.class_counts()[data.class_codes] > 1
    return data.take(several) if several.any() else data
