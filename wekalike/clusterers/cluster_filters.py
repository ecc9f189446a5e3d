"""The filters that turn clusters into attributes."""

import os
from dataclasses import replace

import numpy as np

from wekalike.clusterers.base import Clusterer, DensityModel, FittedClusterer, softmax_rows
from wekalike.core import Capabilities, Filter, Transform, nested, option
from wekalike.data import Attribute, Floats, Header, Instances, Ints, select_range
from wekalike.errors import DataError, OptionError
from wekalike.filters.attribute.columns import splice
from wekalike.filters.attribute.principal_components import output_header
from wekalike.javacompat import log, ordered_sum


class _ClusterFilter(Filter):
    capabilities = Capabilities.everything(min_rows=1)

    ignored_attribute_indices: str = option(
        "-I", "Attributes to hide from the clusterer, as the class is.", default="", always=False
    )

    def visible(self, header: Header) -> Ints:
        """The attributes that the clusterer sees."""
        ignored = select_range(self.ignored_attribute_indices, header.names)
        return np.array(sorted(set(header.inputs) - set(ignored)), dtype=np.intp)

    def waiving(self, clusterer: Clusterer) -> Clusterer:
        """Row weights that this filter was told to let pass must pass its clusterer too."""
        waived = self.do_not_check_capabilities
        return clusterer.replace(do_not_check_capabilities=True) if waived else clusterer

    def suited_to(self, clusterer: Clusterer) -> Capabilities:
        """The inputs are narrowed only if none is hidden; else the clusterer checks its own."""
        inner = clusterer.supports()
        kept = replace(inner, nominal_class=True, multiclass=True, numeric_class=True)
        narrowed = self.capabilities.narrowed(kept, inputs=not self.ignored_attribute_indices)
        return replace(narrowed, weights=inner.weights)


class AppendCluster(Transform):
    """`columns` are the attributes that the clusterer knows."""

    fitted: FittedClusterer
    columns: Ints

    def apply(self, data: Instances) -> Instances:
        clusters = self.fitted.assign(data.select(self.columns.tolist()))
        labels = (f"cluster{k + 1}" for k in range(self.fitted.num_clusters))
        cells = np.where(clusters < 0, np.nan, clusters)[:, None]
        new = [Attribute.nominal("cluster", labels)], cells
        return splice(data, {len(data.attributes): new})


class AddCluster(_ClusterFilter, name="weka.filters.unsupervised.attribute.AddCluster"):
    """Append each row's cluster, by a clusterer built on the first batch or read from a file."""

    flag_order = ("-serialized", "-W", "-I")

    clusterer: Clusterer = nested(
        "-W",
        "The clusterer, with its options.",
        default="weka.clusterers.SimpleKMeans",
        when=lambda scheme: scheme.serialized_clusterer_file is None,
    )
    serialized_clusterer_file: str | None = option(
        "-serialized",
        "A clusterer saved with -d, in place of -W.",
        default=None,
        file="read",
        convert=os.path.abspath,
    )

    def validate(self) -> None:
        chosen = any(each.flag == "-W" for each in self.changed_options())
        if self.serialized_clusterer_file and chosen:
            raise OptionError("AddCluster takes a clusterer by -serialized or -W, not both.")

    def supports(self) -> Capabilities:
        saved = self.serialized_clusterer_file
        return self.capabilities if saved else self.suited_to(self.clusterer)

    def build(self, data: Instances) -> tuple[AppendCluster, Instances]:
        columns = self.visible(data.header)
        rows, path = data.select(columns.tolist()), self.serialized_clusterer_file
        fitted = _saved_clusterer(path, rows) if path else self.waiving(self.clusterer).fit(rows)
        transform = AppendCluster(fitted, columns)
        return transform, transform.apply(data)


def _saved_clusterer(path: str, data: Instances) -> FittedClusterer:
    from wekalike.core.modelfile import load

    fitted: FittedClusterer = load(path, FittedClusterer)
    fault = fitted.input_header.difference(data.header)
    if fault and fitted.header.difference(data.header):
        raise DataError(
            f"The data does not fit the clusterer in {path}: its {fault}. "
            "Hide the attributes that it does not know with -I."
        )
    return fitted


class Memberships(Transform):
    """A density for each class that has rows, and the share of the weight that those have."""

    models: tuple[DensityModel, ...]
    shares: Floats
    columns: Ints
    output: Header

    def apply(self, data: Instances) -> Instances:
        rows = data.select(self.columns.tolist())
        pairs = zip(self.models, log(self.shares), strict=True)
        scores = np.hstack([model.log_joint_densities(rows) + share for model, share in pairs])
        values = softmax_rows(scores)[1]
        if data.header.class_index is not None:
            values = np.column_stack([values, data.class_values])
        return Instances(self.output, values, data.weights)


class ClusterMembership(
    _ClusterFilter, name="weka.filters.unsupervised.attribute.ClusterMembership"
):
    """Replace the attributes by the probability of each cluster. The class goes last.

    With a nominal class, the rows of each class are clustered by themselves.
    """

    density_based_clusterer: Clusterer = nested(
        "-W", "A density-based clusterer.", default="weka.clusterers.EM", style="tail"
    )

    def validate(self) -> None:
        if not self.density_based_clusterer.has_density:
            raise OptionError(
                f"{self.density_based_clusterer.short_name()} has no densities for "
                "ClusterMembership. Use EM, or put it in a MakeDensityBasedClusterer."
            )

    def supports(self) -> Capabilities:
        return self.suited_to(self.density_based_clusterer)

    def build(self, data: Instances) -> tuple[Memberships, Instances]:
        header, columns = data.header, self.visible(data.header)
        rows, groups = data.select(columns.tolist()), _groups(data)
        weights = np.bincount(groups, data.weights)
        # Weka overlooks a class that is the first attribute, and uses its first label's rows.
        present = np.flatnonzero(np.bincount(groups))[: 1 if header.class_index == 0 else None]
        models, names, clusterer = [], [], self.waiving(self.density_based_clusterer)
        for group in present.tolist():
            model = clusterer.fit(rows.take(groups == group)).model
            assert isinstance(model, DensityModel)
            models.append(model)
            names += [f"pCluster_{group}_{k}" for k in range(model.num_clusters())]
        output = output_header(f"{header.relation}_clusterMembership", names, header)
        shares = weights[present] / ordered_sum(weights)
        transform = Memberships(tuple(models), shares, columns, output)
        return transform, transform.apply(data)


def _groups(data: Instances) -> Ints:
    """The class of each row, where missing counts as the first; 0 without a nominal class."""
    header = data.header
    if header.class_index is None or not header.class_attribute.is_nominal:
        return np.zeros(len(data), dtype=np.intp)
    return np.maximum(data.class_codes, 0)
