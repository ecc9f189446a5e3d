"""Weka's attributes, headers and data sets."""

from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.data import Attribute, Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import warn
from wekalike.java_models.objects import JavaObject

TYPES = "numeric", "nominal", "string", "date", "relational"
_DENSE = "weka.core.DenseInstance", "weka.core.Instance"
_SPARSE = "weka.core.SparseInstance", "weka.core.BinarySparseInstance"


def read_header(saved: JavaObject) -> Header:
    """The header of a `weka.core.Instances`, without any strings or bags."""
    saved.expect("weka.core.Instances")
    # An ensemble's members share one list of attributes.
    attributes = saved.child("m_Attributes").derived(_attributes)
    target = saved.whole("m_ClassIndex")
    return Header(saved.text("m_RelationName"), attributes, None if target < 0 else target)


def header_in(saved: JavaObject, field: str) -> Header:
    return saved.child(field).derived(read_header)


def no_rows(header: Header) -> Instances:
    return Instances(header, np.empty((0, len(header.attributes))))


def missing_row(header: Header) -> Instances:
    return Instances(header, np.full((1, len(header.attributes)), np.nan))


def _attributes(listed: JavaObject) -> tuple[Attribute, ...]:
    items = listed.contents()
    limits.ATTRIBUTES.check(len(items), "A saved header")
    return tuple(listed.member(item, "contents").derived(read_attribute) for item in items)


def read_attribute(saved: JavaObject) -> Attribute:
    saved.expect("weka.core.Attribute")
    kind = TYPES[saved.whole("m_Type", len(TYPES))]
    plain = Attribute(saved.text("m_Name"), weight=saved.number("m_Weight"))
    if kind == "nominal":
        return replace(plain, type="nominal", labels=_labels(saved))
    if kind == "date":
        return replace(plain, type="date", date_format=_date_format(saved))
    if kind == "relational":
        inner = header_in(_details(saved.claimed()), "m_Header").attributes
        return replace(plain, type="relational", inner=inner)
    return replace(plain, type="string") if kind == "string" else plain


def _details(attribute: JavaObject) -> JavaObject:
    """Weka 3.6 keeps the labels and the date format in the attribute itself."""
    return attribute if "m_Values" in attribute.fields else attribute.child("m_AttributeInfo")


def _labels(attribute: JavaObject) -> tuple[str, ...]:
    details, labels, size = _details(attribute), [], 0
    for item in details.items("m_Values"):
        label = item if type(item) is str else _long_text(details.member(item, "m_Values"))
        if label is not item:
            size += len(label)
            limits.JAVA_BYTES.check(size, "The text of an attribute")
        labels.append(label)
    return tuple(labels)


def _long_text(packed: JavaObject) -> str:
    """Weka packs a long string in a stream of its own."""
    from wekalike.java_models.stream import read_objects

    content = packed.expect("weka.core.SerializedObject").ints("m_storedObjectArray")
    found = read_objects(content.astype(np.int8).tobytes(), "A packed string")
    packed.require(len(found) == 1 and type(found[0]) is str, "m_storedObjectArray")
    return str(found[0])


def _date_format(attribute: JavaObject) -> str:
    saved = _details(attribute).child("m_DateFormat", "java.text.SimpleDateFormat")
    zone, pattern = saved.child("calendar").child("zone"), saved.text("pattern")
    if zone.fields.get("rawOffset") or zone.fields.get("useDaylight"):
        warn(
            f"Weka read the dates of '{attribute.text('m_Name')}' in the time zone "
            f"{zone.text('ID')}, and wekalike reads and prints dates in UTC."
        )
    return pattern


def read_instances(saved: JavaObject) -> Instances:
    """A `weka.core.Instances`, with its rows."""
    header = saved.derived(read_header)
    if header.structure() is not header:
        filled = map(_with_contents, header.attributes, saved.children("m_Attributes"))
        header = replace(header, attributes=tuple(filled))
    rows, width = saved.children("m_Instances", *_DENSE, *_SPARSE), len(header.attributes)
    stored = sum(row.array(row.fields.get(_cell_field(row)), "values").size for row in rows)
    limits.CELLS.check(stored, "A saved data set")
    sparse = [row.name in _SPARSE for row in rows]
    cells: Floats | SparseCells = (
        _sparse_cells(rows, width)
        if any(sparse)
        else np.array([row.floats("m_AttValues", width) for row in rows]).reshape(len(rows), width)
    )
    data = Instances(header, cells, [row.number("m_Weight") for row in rows], sparse)
    saved.require(has_known_codes(data), "m_Instances")
    return data


def _cell_field(row: JavaObject) -> str:
    return "m_Indices" if row.name in _SPARSE else "m_AttValues"


def _with_contents(attribute: Attribute, saved: JavaObject) -> Attribute:
    if attribute.type == "string":
        return replace(attribute, labels=_labels(saved))
    if attribute.type != "relational":
        return attribute
    bags = (read_instances(bag.claimed()) for bag in _details(saved).children("m_Values"))
    return replace(attribute, bags=tuple(bags))


def _entries(row: JavaObject, width: int) -> tuple[Ints, Floats]:
    if row.name in _DENSE:
        return np.arange(width), row.floats("m_AttValues", width)
    columns = row.ints("m_Indices", below=width)
    row.require(row.whole("m_NumAttributes") == width and (np.diff(columns) > 0).all(), "m_Indices")
    if row.name == "weka.core.BinarySparseInstance":
        return columns, np.ones(len(columns))
    return columns, row.floats("m_AttValues", len(columns))


def _sparse_cells(rows: list[JavaObject], width: int) -> SparseCells:
    columns, values = zip(*(_entries(row, width) for row in rows), strict=True)
    owners = np.arange(len(rows)).repeat([len(each) for each in columns])
    entries = owners, np.concatenate(columns), np.concatenate(values)
    return SparseCells.from_entries(*entries, (len(rows), width))


def has_known_codes(data: Instances) -> bool:
    """Whether each cell that stands for a label, a string or a bag is the number of one."""
    return all(
        are_codes(data.column(j), len(attribute.labels or attribute.bags))
        for j, attribute in enumerate(data.attributes)
        if not attribute.is_numeric
    )


def are_codes(values: Floats, count: int) -> bool:
    """Whether each value is missing, or is a whole number from 0 up to `count`."""
    known = values[~np.isnan(values)]
    return bool(((known >= 0) & (known < count) & (known == np.floor(known))).all())
