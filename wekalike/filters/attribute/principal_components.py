"""Principal components, for the filter and for the attribute evaluator."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Filter, FittedFilter, Record, Transform, option
from wekalike.core.learner import Learner
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.data.many_labels import refuse_many_labels
from wekalike.data.ranges import range_text
from wekalike.data.sparse import narrowing_advice
from wekalike.errors import DataError
from wekalike.filters.attribute.columns import extremes
from wekalike.filters.attribute.eigenvectors import signed_eigenvectors
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.remove import Remove
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.attribute.scaling import Center, Standardize
from wekalike.javacompat import fixed, ordered_sum, weka_argsort


class Components(Record):
    """The axes that were found, by falling variance.

    Attributes:
        steps: The filters that turn rows into the centred numbers that the axes combine.
        columns: The attributes of those numbers.
        eigenvalues: The variance along every axis, kept or not.
        vectors: Shape (columns, axes kept).
    """

    steps: tuple[FittedFilter, ...]
    columns: Header
    eigenvalues: Floats
    vectors: Floats

    def shares(self) -> tuple[Floats, Floats]:
        """Each axis's share of the variance, and that of it and all before it."""
        total = ordered_sum(self.eigenvalues[::-1])
        return self.eigenvalues / total, self.eigenvalues.cumsum() / total

    def scores(self, data: Instances) -> Floats:
        """Each row's place on each kept axis."""
        for step in self.steps:
            data = step.apply(data)
        # Unlike BLAS, this rounds a row's sums alike wherever in a batch the row stands.
        rows, vectors = np.ascontiguousarray(data.values), np.ascontiguousarray(self.vectors)
        return np.asarray(np.einsum("ij,jk->ik", rows, vectors))

    def names(self, most: int) -> list[str]:
        """Each kept axis as a sum of its `most` largest terms, or of all if that is below 1."""
        return [component_name(vector, self.columns.names, most) for vector in self.vectors.T]


def component_name(
    vector: Floats, names: Sequence[str], most: int, number: Callable[..., str] = fixed
) -> str:
    most = most if most > 0 else len(vector)
    terms = (
        f"{'+' if place and vector[j] >= 0 else ''}{number(vector[j], 3, 5)}{names[j]}"
        for place, j in enumerate(weka_argsort(-np.abs(vector))[:most].tolist())
    )
    return "".join(terms) + ("..." if most < len(vector) else "")


class Project(Transform):
    """Replaces the inputs by their scores. `output` has the class last, if there is one."""

    components: Components
    output: Header

    def inputs(self, data: Instances) -> Floats:
        return self.components.scores(data)

    def apply(self, data: Instances) -> Instances:
        values = self.inputs(data)
        if data.header.class_index is not None:
            values = np.column_stack([values, data.class_values])
        return data.with_values(values, self.output)


def output_header(relation: str, names: list[str], source: Header) -> Header:
    """Numeric attributes with these names, and then the class of `source`, if it has one."""
    if len(set(names)) < len(names):
        raise DataError("Two principal components would have the same name. Raise -A.")
    attributes = tuple(map(Attribute, names))
    if source.class_index is None:
        return Header(relation, attributes)
    return Header(relation, (*attributes, source.class_attribute), len(names))


def _products(values: Floats) -> Floats:
    """Of each two columns. Where they cancel, Weka's order of adding decides between 0 and -0."""
    products = values.T @ values
    sizes = np.sqrt(products.diagonal())
    for j, cancelled in enumerate(np.abs(products) < 1e-12 * np.outer(sizes, sizes)):
        if cancelled.any():
            products[j, cancelled] = ordered_sum(values[:, cancelled] * values[:, [j]], axis=0)
    return products


class ComponentAnalysis(Learner):
    """What the filter and the evaluator share."""

    capabilities = Capabilities(numeric_class=True, no_class=True, unlabelled=True, min_rows=2)

    center_data: bool = option(
        "-C",
        "Only centre the attributes, so that those with wide ranges count more.",
        default=False,
    )
    variance_covered: float = option(
        "-R", "Keep enough components to cover this share of the variance.", default=0.95
    )
    maximum_attribute_names: int = option(
        "-A", "The most attributes in a component's name; -1 for all.", default=5
    )

    def analyse(self, data: Instances, most: int = -1) -> tuple[Components, Floats]:
        """The components, at most `most` if that is positive, and the matrix that they are of."""
        refuse_many_labels(data, "PrincipalComponents", paired=False)
        steps, rows = self._prepared(data)
        with np.errstate(all="ignore"):
            matrix = _products(rows.values) / (len(rows) - 1)
        if not np.isfinite(matrix).all() or not matrix.any():
            raise DataError(
                "PrincipalComponents cannot square values so large or so small. Leave out -C, "
                "or limit them with NumericCleaner first."
            )
        values, vectors = signed_eigenvectors(matrix)
        values = np.maximum(values, 0)
        order = weka_argsort(values)[::-1]
        found = Components(steps, rows.header, values[order], vectors[:, order])
        count = 1 + int(np.searchsorted(found.shares()[1], self.variance_covered))
        kept = found.vectors[:, : min(count, most) if most > 0 else count]
        return replace(found, vectors=kept), matrix

    def _prepared(self, data: Instances) -> tuple[tuple[FittedFilter, ...], Instances]:
        """The rows filled, coded as numbers, without class or constants, and centred."""
        steps = []

        def through(scheme: Filter, rows: Instances) -> Instances:
            step, output = scheme.fit(rows)
            steps.append(step)
            return output

        rows = through(NominalToBinary(), through(ReplaceMissingValues(), data))
        low, high = extremes(rows)
        idle = [j for j, flat in enumerate(low >= high) if flat or j == rows.header.class_index]
        width = len(rows.attributes) - len(idle)
        if not width:
            raise DataError("PrincipalComponents needs an attribute whose values differ.")
        advice = narrowing_advice(data.cells)
        limits.COMPONENT_COLUMNS.check(width, "This data, with a column for each label,", advice)
        if idle:
            rows = through(Remove(attribute_indices=range_text(idle)), rows)
        rows = through(Center() if self.center_data else Standardize(), rows)
        return tuple(steps), rows


class PrincipalComponents(
    ComponentAnalysis, Filter, name="weka.filters.unsupervised.attribute.PrincipalComponents"
):
    """Replace the attributes by the few uncorrelated blends of them that vary most.

    Missing values are filled and labels become columns of 0 and 1. The class goes last.
    """

    flag_order = ("-R", "-A", "-M", "-C")

    maximum_attributes: int = option("-M", "The most components; -1 for no limit.", default=-1)

    def build(self, data: Instances) -> tuple[Project, Instances]:
        components = self.analyse(data, self.maximum_attributes)[0]
        names = components.names(self.maximum_attribute_names)
        header = output_header(f"{data.header.relation}_principal components", names, data.header)
        transform = Project(components, header)
        return transform, transform.apply(data)
