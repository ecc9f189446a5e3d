"""Java's serialization stream, parsed by javaobj into `JavaObject`s within the stated limits.

Class names stay text: nothing is imported, called or made because a file names it.
"""

import gzip
import io
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from wekalike import limits
from wekalike._imports import require
from wekalike.java_models.objects import JavaObject

_core = require("javaobj.v2.core", "java")
_beans = require("javaobj.v2.beans", "java")
# It logs some kinds of damage, of which our one message says enough.
logging.getLogger("javaobj").addHandler(logging.NullHandler())

_PRIMITIVES = {
    "B": "i1",
    "C": "u2",
    "D": "f8",
    "F": "f4",
    "I": "i4",
    "J": "i8",
    "S": "i2",
    "Z": "?",
}
_MOST_SUPERCLASSES = 32
# The parser's calls from one object to the next, by way of an array of arrays.
_FRAMES_PER_LEVEL = 12
_PIECE = 1 << 22
# The parser takes a string that is cut short for a whole one, so a known string is put last.
_LAST_OBJECT = b"t\x00\x03end"
_recursing = threading.Lock()


def read_objects(content: bytes, source: str) -> list[Any]:
    """The objects that were written one after another, gzipped or not. `source` is for messages."""
    content = _unpacked(content, source)
    size, stream = len(content), io.BytesIO(content + _LAST_OBJECT)
    del content
    parser = _core.JavaStreamParser(stream, [_Builder(source, size)])
    with _room_to_recurse():
        try:
            *found, last = map(_plain, parser.run())
        except Exception:
            if stream.tell() <= size:
                raise
            last = None
    if not isinstance(last, str) or last != "end":
        raise EOFError
    return found


def _unpacked(content: bytes, source: str) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content
    # Measured first, so that a file which unpacks to too much never takes the memory.
    with gzip.GzipFile(fileobj=io.BytesIO(content)) as unpacking:
        while unpacking.read(_PIECE):
            limits.JAVA_BYTES.check(unpacking.tell(), source)
    return gzip.decompress(content)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """The parser recurses in Python alone, which takes no C stack."""
    with _recursing:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(min(before + _FRAMES_PER_LEVEL * limits.JAVA_DEPTH.value, 2**31 - 1))
        try:
            yield
        finally:
            sys.setrecursionlimit(before)


class _Builder:
    """javaobj's transformer: it is asked before any object or array is read."""

    def __init__(self, path: str, size: int) -> None:
        self.path, self.size, self.depth, self.count = path, size, 0, 0
        self.most_depth, self.most_objects = limits.JAVA_DEPTH.value, limits.JAVA_OBJECTS.value
        self.most_items = limits.JAVA_ARRAY.value
        self.lineages: dict[Any, tuple[str, ...]] = {}

    def create_instance(self, description: Any) -> "_Instance":
        self.depth += 1
        if self.depth > self.most_depth:
            limits.JAVA_DEPTH.check(self.depth, self.path)
        self._count()
        if description not in self.lineages:
            self.lineages[description] = _lineage(description)
        return _Instance(self, JavaObject(self.lineages[description]))

    def load_array(self, reader: Any, code: int, length: int) -> "_Primitives | None":
        stream, kind = reader.file_descriptor, _PRIMITIVES.get(chr(code))
        size = length * (np.dtype(kind).itemsize if kind else 1)
        if size > self.size - stream.tell():
            raise EOFError
        if length > self.most_items:
            limits.JAVA_ARRAY.check(length, self.path)
        self._count()
        if kind is None:
            return None
        stored = np.frombuffer(stream.read(size), "u1" if kind == "?" else f">{kind}")
        return _Primitives(stored.astype(kind))

    def load_custom_writeObject(self, parser: Any, reader: Any, name: str) -> None:
        return None

    def _count(self) -> None:
        self.count += 1
        if self.count > self.most_objects:
            limits.JAVA_OBJECTS.check(self.count, self.path)


def _lineage(description: Any) -> tuple[str, ...]:
    names: list[str] = []
    while description is not None:
        if len(names) == _MOST_SUPERCLASSES or description.name is None:
            raise ValueError("a class has no name, or no end of superclasses")
        names.append(description.name)
        description = description.super_class
    return tuple(names)


class _Primitives:
    """An array that looks empty to the parser, which would make a Python object of each item."""

    __slots__ = ("values",)

    def __init__(self, values: Any) -> None:
        self.values = values

    def __iter__(self) -> Iterator[Any]:
        return iter(())


class _Instance:
    """What the parser fills. It hands its fields on to a `JavaObject`."""

    __slots__ = ("annotations", "builder", "classdesc", "field_data", "handle", "plain")
    annotations: dict[Any, list[Any]]
    field_data: dict[Any, dict[Any, Any]]
    is_exception = False
    # The parser would skip the fields of a class that it takes for external.
    is_external_instance = property(lambda self: False, lambda self, value: None)

    def __init__(self, builder: _Builder, plain: JavaObject) -> None:
        self.builder, self.plain = builder, plain

    def load_from_blockdata(self, parser: Any, reader: Any) -> bool:
        return True

    def load_from_instance(self) -> None:
        self.builder.depth -= 1
        # Superclasses come first, so a field that a subclass declares again is the subclass's.
        self.plain.fields = {
            field.name: _plain(value)
            for values in self.field_data.values()
            for field, value in values.items()
        }
        if self.annotations:
            self.plain.written = [_plain(v) for items in self.annotations.values() for v in items]
        del self.field_data, self.annotations

    def validate(self) -> None:
        """The parser calls this on everything that it has read."""


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind is _Instance:
        return value.plain
    if kind is _beans.JavaArray:
        if type(value.data) is _Primitives:
            return value.data.values
        if value:
            # Converted in place and once, since other fields may refer to the same array.
            value.data[:] = [_plain(item) for item in value]
            value.clear()
        return value.data
    if kind is _beans.JavaString:
        return value.value
    if kind is _beans.JavaEnum:
        return value.value.value
    if kind is _beans.BlockData:
        return value.data
    return value
