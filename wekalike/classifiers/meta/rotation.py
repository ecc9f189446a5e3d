"""The projection of one group of attributes in a RotationForest."""

import numpy as np

from wekalike import limits
from wekalike.classifiers.add_on import old_fixed
from wekalike.classifiers.functions.inputs import product
from wekalike.core import Filter, FittedFilter, Record
from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.errors import DataError
from wekalike.filters.attribute.principal_components import PrincipalComponents, component_name
from wekalike.javacompat import ordered_sum, weka_argsort
from wekalike.javacompat._eigen import symmetric_eigen


class Rotation(Record):
    """Turns the columns of `group` into new ones."""

    group: Ints

    def apply(self, data: Instances) -> Floats:
        raise NotImplementedError


class FilterRotation(Rotation):
    filter: FittedFilter

    def apply(self, data: Instances) -> Floats:
        cells = data.values[:, [*self.group, data.header.class_column]]
        return self.filter.apply(Instances(self.filter.header, cells)).without_class().values


class AxesRotation(Rotation):
    """Principal components. The first five arrays have an item for each numeric input of theirs.

    Attributes:
        places: The attribute's place in the group.
        labels: The label for which the input is 1, or -1 if it is the value itself.
        fills: What stands for a missing value.
    """

    places: Ints
    labels: Ints
    fills: Floats
    means: Floats
    scales: Floats
    vectors: Floats

    def apply(self, data: Instances) -> Floats:
        inputs = _coded(data.values[:, self.group[self.places]], self.fills, self.labels)
        return product((inputs - self.means) / self.scales, self.vectors)


def _coded(values: Floats, fills: Floats, labels: Ints) -> Floats:
    filled = np.where(np.isnan(values), fills, values)
    return np.where(labels < 0, filled, filled == labels)


def fit_rotation(
    scheme: Filter, sample: Instances, group: Ints
) -> tuple[Rotation, list[Attribute]]:
    """The projection and its outputs, or `DataError`. `sample` has the group and then the class."""
    if type(scheme) is PrincipalComponents:
        return _principal_axes(scheme, sample, group)
    fitted, output = scheme.fit(sample)
    return FilterRotation(group, fitted), list(output.without_class().attributes)


def _principal_axes(
    scheme: PrincipalComponents, sample: Instances, group: Ints
) -> tuple[Rotation, list[Attribute]]:
    """The filter as Weka 3.6 had it, with JAMA's signs: J48's cuts are not symmetric."""
    inputs = [each for place in range(len(group)) for each in _varying(sample, place)]
    if not inputs:
        raise DataError("PrincipalComponents needs an attribute whose values differ.")
    limits.COMPONENT_COLUMNS.check(len(inputs), "A group of attributes, with a column a label,")
    places, labels, fills = map(np.array, zip(*inputs, strict=True))
    rows = _coded(sample.values[:, places], fills, labels)
    means = ordered_sum(rows, axis=0) / len(rows)
    matrix, scales = product((rows - means).T, rows - means), np.ones(len(means))
    if scheme.center_data:
        matrix /= len(rows) - 1
    else:
        squares = np.maximum(matrix.diagonal(), 1e-150)
        matrix, scales = (
            matrix / np.sqrt(np.outer(squares, squares)),
            np.sqrt(squares / (len(rows) - 1)),
        )
        np.fill_diagonal(matrix, 1)
    vectors = _leading_vectors(scheme, matrix)
    names = [_name(sample.header, place, label) for place, label, _ in inputs]
    most = scheme.maximum_attribute_names
    outputs = [Attribute(component_name(vector, names, most, old_fixed)) for vector in vectors.T]
    return AxesRotation(group, places, labels, fills, means, scales, vectors), outputs


def _varying(sample: Instances, place: int) -> list[tuple[int, int, float]]:
    """The place, label and fill of each input that an attribute gives, unless it is constant."""
    values, labels = sample.column(place), sample.attributes[place].labels
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return []
    if not labels:
        return [(place, -1, ordered_sum(known) / len(known))]
    counts = np.bincount(known.astype(np.intp))
    present = np.flatnonzero(counts).tolist() if len(labels) > 2 else [-1]
    return [(place, label, float(counts.argmax())) for label in present]


def _name(header: Header, place: int, label: int) -> str:
    attribute = header.attributes[place]
    return attribute.name if label < 0 else f"{attribute.name}={attribute.labels[label]}"


def _leading_vectors(scheme: PrincipalComponents, matrix: Floats) -> Floats:
    values, vectors = symmetric_eigen(matrix)
    values = np.maximum(values, 0)
    order = weka_argsort(values)[::-1]
    covered = values[order].cumsum() / (ordered_sum(values) or 1)
    count = 1 + int(covered.searchsorted(scheme.variance_covered))
    most = scheme.maximum_attributes
    return vectors[:, order[: min(count, most) if most > 0 else count]]
