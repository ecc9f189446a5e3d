"""Principal components and random projections."""

from wekalike.core import Filter
from wekalike.data import Header
from wekalike.filters.attribute.principal_components import Components, Project
from wekalike.filters.attribute.random_projection import Projection
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import JavaReader, read_steps
from wekalike.java_models.rows import header_in

_PACKAGE = "weka.filters.unsupervised.attribute"
# The filter and the evaluator spell the same fields in their own ways.
_OF_FILTER = (
    "m_TransformedFormat m_Eigenvalues m_Eigenvectors m_SortedEigens "
    "m_ReplaceMissingFilter m_NominalToBinaryFilter m_AttributeFilter"
)
_OF_EVALUATOR = (
    "m_transformedFormat m_eigenvalues m_eigenvectors m_sortedEigens "
    "m_replaceMissingFilter m_nominalToBinFilter m_attributeFilter"
)


def read_components(saved: JavaObject, scheme: object, header: Header) -> Project:
    fields = _OF_FILTER if isinstance(scheme, Filter) else _OF_EVALUATOR
    made, values, vectors, rising, *coding = fields.split()
    scaling = "m_centerFilter" if saved.flag("m_center") else "m_standardizeFilter"
    steps, columns = read_steps(saved, header, *coding, scaling)
    output, width = header_in(saved, made), len(columns.attributes)
    order = saved.ints(rising, width, below=width)[::-1]
    kept = saved.floats(vectors, width, width)[:, order[: len(output.inputs)]]
    return Project(Components(steps, columns, saved.floats(values, width)[order], kept), output)


def _random(saved: JavaObject, scheme: Filter, header: Header) -> Projection:
    steps, coded = read_steps(saved, header, "m_replaceMissing", "m_ntob")
    return Projection(steps, saved.floats("m_rmatrix", None, len(coded.attributes)))


READERS = [
    JavaReader(f"{_PACKAGE}.PrincipalComponents", read_components),
    JavaReader(f"{_PACKAGE}.RandomProjection", _random),
]
