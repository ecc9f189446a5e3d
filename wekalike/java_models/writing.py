"""A data set as the Java objects that Weka 3.8 and 3.9 read from a `.bsi` file."""

import struct
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from wekalike.data import Attribute, Header, Instances
from wekalike.data.labels import check_labels
from wekalike.errors import DataError
from wekalike.java_models.rows import TYPES, no_rows

_NULL, _END, _FIRST_HANDLE = b"p", b"x", 0x7E0000
# For each class, as Weka's files state them: its version number, its superclass, and its fields,
# each after the letter of its type.
_CLASSES: dict[str, tuple[int, str | None, str]] = {
    "weka.core.Instances": (
        -19412345060742748,
        None,
        "Im_ClassIndex Lm_Attributes Lm_Instances Lm_NamesToAttributeIndices Lm_RelationName",
    ),
    "weka.core.Attribute": (
        -742180568732916383,
        None,
        "Im_Index Im_Type Dm_Weight Lm_AttributeInfo Lm_Name",
    ),
    "weka.core.NominalAttributeInfo": (-4143961687839418499, None, "Lm_Hashtable Lm_Values"),
    "weka.core.RelationalAttributeInfo": (
        1183817540954301797,
        "weka.core.NominalAttributeInfo",
        "Lm_Header",
    ),
    "weka.core.AbstractInstance": (1482635194499365155, None, "Dm_Weight Lm_AttValues Lm_Dataset"),
    "weka.core.DenseInstance": (1482635194499365122, "weka.core.AbstractInstance", ""),
    "weka.core.SparseInstance": (
        -3579051291332630149,
        "weka.core.AbstractInstance",
        "Im_NumAttributes Lm_Indices",
    ),
    "java.util.ArrayList": (8683452581122892189, None, "Isize"),
    "java.util.Hashtable": (1421746759512286392, None, "FloadFactor Ithreshold"),
    "java.util.HashMap": (362498820763181265, None, "FloadFactor Ithreshold"),
    "java.lang.Integer": (1360826667806852920, "java.lang.Number", "Ivalue"),
    "java.lang.Number": (-8742448824652078965, None, ""),
    "[D": (4514449696888150558, None, ""),
    "[I": (5600894804908749477, None, ""),
}


def stream_of(data: Instances) -> Iterator[bytes]:
    yield b"\xac\xed\x00\x05"
    yield from _Writer().instances(data)


def _encoded(text: str) -> bytes:
    """Java's UTF-8 encodes each half of a surrogate pair, and has no zero byte."""
    if not text.isascii():
        text = "".join(map(chr, np.frombuffer(text.encode("utf-16-le"), "<u2").tolist()))
    return text.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")


def _name(text: str) -> bytes:
    return struct.pack(">H", len(text)) + text.encode()


class _Writer:
    """Each class, object, array and string gets the next handle, by which it is referred to."""

    def __init__(self) -> None:
        self.count = 0
        self.described: dict[str, bytes] = {}

    def _new(self) -> bytes:
        """Take a handle, and return a reference to it."""
        self.count += 1
        return self._latest()

    def _latest(self) -> bytes:
        return b"q" + struct.pack(">i", _FIRST_HANDLE + self.count - 1)

    def _class(self, name: str | None) -> bytes:
        if name is None or name in self.described:
            return _NULL if name is None else self.described[name]
        self.described[name] = self._new()
        version, parent, listed = _CLASSES[name]
        flags, fields = 3 if name.startswith("java.util.") else 2, listed.split()
        text = b"r" + _name(name) + struct.pack(">qbh", version, flags, len(fields))
        for field in fields:
            text += field[0].encode() + _name(field[1:])
            text += self._string("Ljava/lang/Object;") if field[0] == "L" else b""
        return text + _END + self._class(parent)

    def _object(self, name: str, layout: str = "", *values: float) -> bytes:
        """The start of an object or array, and the numbers that come first in it."""
        start = (b"u" if name[0] == "[" else b"s") + self._class(name)
        self._new()
        return start + struct.pack(f">{layout}", *values)

    def _string(self, text: str) -> bytes:
        self._new()
        content = _encoded(text)
        long = len(content) > 0xFFFF
        return struct.pack(">cq" if long else ">cH", b"|" if long else b"t", len(content)) + content

    def _list(self, size: int, items: Iterable[bytes]) -> Iterator[bytes]:
        yield self._object("java.util.ArrayList", "i", size) + b"w\x04" + struct.pack(">i", size)
        yield from items
        yield _END

    def _numbering(self, name: str, keys: Sequence[str]) -> Iterator[bytes]:
        room = 2 * len(keys) + 1
        yield self._object(name, "fi", 0.75, room) + b"w\x08" + struct.pack(">ii", room, len(keys))
        for number, key in enumerate(keys):
            yield self._string(key) + self._object("java.lang.Integer", "i", number)
        yield _END

    def instances(self, data: Instances) -> Iterator[bytes]:
        check_labels(data)
        header = data.header
        yield self._object("weka.core.Instances", "i", -1)
        owner, columns = self._latest(), enumerate(header.attributes)
        yield from self._list(len(header.names), (b"".join(self._attribute(*c)) for c in columns))
        yield from self._list(
            len(data), (row for b in data.blocks() for row in self._rows(b, owner))
        )
        yield from self._numbering("java.util.HashMap", header.names)
        yield self._string(header.relation)

    def _attribute(self, index: int, attribute: Attribute) -> Iterator[bytes]:
        if attribute.type == "date":
            raise DataError(
                f"A .bsi file cannot be given the date attribute '{attribute.name}', whose format "
                "would be a Java calendar. Write ARFF, which Weka reads too."
            )
        numbers = index, TYPES.index(attribute.type), attribute.weight
        yield self._object("weka.core.Attribute", "iid", *numbers)
        if attribute.type == "numeric":
            yield _NULL
        elif attribute.type == "relational":
            yield self._object("weka.core.RelationalAttributeInfo")
            yield from self._numbering("java.util.Hashtable", ())
            bags = (piece for bag in attribute.bags for piece in self.instances(bag))
            yield from self._list(len(attribute.bags), bags)
            yield from self.instances(no_rows(Header(attribute.name, attribute.inner)))
        else:
            yield self._object("weka.core.NominalAttributeInfo")
            yield from self._numbering("java.util.Hashtable", attribute.labels)
            yield from self._list(len(attribute.labels), map(self._string, attribute.labels))
        yield self._string(attribute.name)

    def _rows(self, data: Instances, owner: bytes) -> Iterator[bytes]:
        for values, weight, sparse in zip(data.values, data.weights, data.sparse, strict=True):
            kept = np.flatnonzero(values) if sparse else np.arange(len(values))
            row = self._object(f"weka.core.{'Sparse' if sparse else 'Dense'}Instance", "d", weight)
            row += self._object("[D", "i", len(kept)) + values[kept].astype(">f8").tobytes() + owner
            if sparse:
                row += struct.pack(">i", len(values)) + self._object("[I", "i", len(kept))
                row += kept.astype(">i4").tobytes()
            yield row
