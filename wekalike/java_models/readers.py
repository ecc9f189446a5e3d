"""The contract of a reader, and finding the one for a saved object."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from wekalike.classifiers.fallback import without_inputs
from wekalike.core import (
    Classifier,
    Filter,
    Fitted,
    FittedFilter,
    Model,
    Record,
    Scheme,
    Transform,
    registry,
)
from wekalike.data import Floats, Header
from wekalike.java_models.fields import is_listed
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.options import listed_scheme
from wekalike.java_models.rows import header_in, no_rows, read_attribute, read_header

S = TypeVar("S", bound=Scheme)
R = TypeVar("R", bound=Record)
_ATTRIBUTE, _DATA = "weka.core.Attribute", "weka.core.Instances"


@dataclass(frozen=True)
class JavaReader:
    """How to read the saved objects of one Java class. The hook `wekalike_java_readers` adds one.

    Attributes:
        name: The full name of the class.
        learnt: Given the object, its scheme and the header of its training data, returns the
            `Model`, `Transform` or `ClusterModel`. A part, such as a kernel, has none.
        scheme: Given the object, returns the scheme with its options. Built-in ones have a table.
        headers: Where to look for the training header if none was saved after the model: paths
            such as `m_Filter.m_InputFormat`, to a data set, a member or the class attribute.
        from_3_6: Whether the files of Weka 3.6 are known to mean the same.
    """

    name: str
    learnt: Callable[[JavaObject, Any, Header], Record] | None = None
    scheme: Callable[[JavaObject], Scheme] | None = None
    headers: tuple[str, ...] = ()
    from_3_6: bool = False


@cache
def _builtin_readers() -> dict[str, JavaReader]:
    found = registry.plugins().gather("wekalike_java_readers", JavaReader, installed=False)
    return {reader.name: reader for reader in found}


def _reader_of(saved: JavaObject) -> JavaReader:
    """As with schemes, installed plugins are asked only for what is not built in."""
    reader = _builtin_readers().get(saved.name)
    if reader is None and is_listed(saved.name) and saved.name in registry.builtin_names():
        reader = JavaReader(saved.name)
    if reader is None:
        offered = registry.plugins().gather("wekalike_java_readers", JavaReader)
        reader = next((each for each in offered if each.name == saved.name), None)
    if reader is None:
        saved.refuse("that wekalike has no reader for")
    return reader


def _any_scheme(saved: JavaObject) -> Scheme:
    reader = saved.derived(_reader_of)
    if saved.is_from_3_6 and not reader.from_3_6:
        saved.refuse("from Weka 3.6 or before, which wekalike cannot read")
    saved.checked()
    if reader.scheme:
        return reader.scheme(saved)
    return listed_scheme(saved, lambda member: member.derived(_any_scheme))


def read_scheme(saved: JavaObject, kind: type[S]) -> S:
    """The options of a saved object, trained or not, as a scheme that must be of this kind."""
    scheme = saved.derived(_any_scheme)
    if not isinstance(scheme, kind):
        saved.refuse(f"that is no {kind.kind}")
    return scheme


def read_learnt(saved: JavaObject, scheme: Scheme, header: Header, kind: type[R]) -> R:
    reader = saved.claimed().derived(_reader_of)
    if reader.learnt is None:
        saved.refuse("that wekalike has no reader for")
    learnt = reader.learnt(saved, scheme, header)
    assert isinstance(learnt, kind)
    return learnt


def read_classifier(saved: JavaObject, header: Header) -> Fitted:
    """A trained classifier, such as a member of another. `header` is that of its training data."""
    scheme = read_scheme(saved, Classifier)
    if header.class_index is None or not header.num_classes:
        saved.refuse("whose header has no class")
    if (own := inner_header(saved)) is not None:
        require_fit(saved, own, header)
    return Fitted(scheme, header, read_learnt(saved, scheme, header, Model))


def read_filter(saved: JavaObject, header: Header) -> tuple[FittedFilter, Header]:
    """A filter whose first batch had this header, and the header of its output."""
    scheme = read_scheme(saved, Filter)
    # A filter that is told to ignore the class keeps its input without one.
    require_fit(saved, header_in(saved, "m_InputFormat").with_class(header.class_index), header)
    transform = read_learnt(saved, scheme, header, Transform)
    output, made = header_in(saved, "m_OutputFormat"), transform.apply(no_rows(header)).header
    saved.require(not output.difference(made), "m_OutputFormat")
    output = output.with_class(made.class_index)
    return FittedFilter(scheme, header, transform, output.relation), output


def read_steps(
    saved: JavaObject, header: Header, *fields: str
) -> tuple[tuple[FittedFilter, ...], Header]:
    """The filters that a scheme runs on its own input, in this order, but for any that is null."""
    steps = []
    for field in fields:
        if saved.value(field) is not None:
            step, header = read_filter(saved.child(field), header)
            steps.append(step)
    return tuple(steps), header


def read_filters(
    saved: JavaObject, header: Header, *fields: str
) -> tuple[tuple[Transform, ...], Header]:
    """The transforms of `read_steps`."""
    steps, output = read_steps(saved, header, *fields)
    return tuple(step.transform for step in steps), output


def require_fit(saved: JavaObject, own: Header, header: Header) -> None:
    fault = own.difference(header)
    if fault or own.class_index != header.class_index:
        saved.refuse(f"that does not fit its header ({fault or 'the class is another attribute'})")


def inner_header(saved: JavaObject) -> Header | None:
    """The header of the training data, if the model keeps it."""
    return saved.derived(_inner_header)


def _inner_header(saved: JavaObject) -> Header | None:
    if saved.name == _DATA:
        return saved.derived(read_header)
    found = next(filter(None, map(inner_header, _header_holders(saved))), None)
    return with_inner_class(saved, found) if found and found.class_index is None else found


def with_inner_class(saved: JavaObject, header: Header) -> Header:
    """The header with the class that the model names, if it names one."""
    target = saved.derived(_inner_class)
    return header.with_class(header.names.index(target)) if target in header.names else header


def _inner_class(saved: JavaObject) -> str | None:
    if saved.name == _ATTRIBUTE:
        return saved.text("m_Name")
    if saved.name == _DATA:
        header = saved.derived(read_header)
        return None if header.class_index is None else header.class_attribute.name
    return next(filter(None, (each.derived(_inner_class) for each in _header_holders(saved))), None)


def _header_holders(saved: JavaObject) -> list[JavaObject]:
    paths = () if saved.name == _ATTRIBUTE else saved.derived(_reader_of).headers
    return [each for path in paths for each in _along(saved, path.split("."))]


def _along(saved: JavaObject, steps: list[str]) -> list[JavaObject]:
    """The objects at the end of a path. An array or list on the way leads to each of its items."""
    if not steps:
        return [saved]
    value = saved.fields.get(steps[0])
    if isinstance(value, JavaObject) and value.name.startswith("java.util."):
        value = value.contents()
    items = value if isinstance(value, list) else [value]
    return [
        end for item in items if isinstance(item, JavaObject) for end in _along(item, steps[1:])
    ]


def class_shares(zero_r: JavaObject, header: Header) -> Floats:
    """What a ZeroR predicts."""
    zero_r.expect("weka.classifiers.rules.ZeroR")
    zero_r.require(_is_attribute(zero_r, "m_Class", header, header.class_column), "m_Class")
    if header.class_attribute.is_nominal:
        return zero_r.floats("m_Counts", header.num_classes)
    return zero_r.numbers("m_ClassValue")


def column_of(saved: JavaObject, field: str, header: Header) -> int:
    """The place of the attribute in a field."""
    attribute = saved.child(field)
    column = attribute.whole("m_Index")
    if column not in range(len(header.names)) or not _is_attribute(saved, field, header, column):
        saved.refuse(f"that needs its own '{attribute.text('m_Name')}' as attribute {column + 1}")
    return column


def _is_attribute(saved: JavaObject, field: str, header: Header, column: int) -> bool:
    """Whether the attribute in a field is that column of the header."""
    attribute = saved.child(field).derived(read_attribute)
    return not Header("", (attribute,)).difference(Header("", (header.attributes[column],)))


def stand_in(zero_r: JavaObject, scheme: Classifier, header: Header, notice: str = "") -> Model:
    """The ZeroR that a scheme keeps in place of a model when the class is the only attribute."""
    prior = class_shares(zero_r, header)
    return replace(without_inputs(scheme, no_rows(header), notice), prior=prior)
