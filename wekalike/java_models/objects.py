"""An object of Java's serialization stream as plain data, with checked access to its fields."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from wekalike.data import Floats, Ints
from wekalike.errors import ModelFileError
from wekalike.java_models.fields import is_listed, known_fields

T = TypeVar("T")

# What each collection writes: a block of sizes, and then its items or its keys and values in turn.
_LISTS = ("java.util.ArrayList", "java.util.LinkedList", "java.util.HashSet")
_MAPS = ("java.util.HashMap", "java.util.Hashtable", "java.util.TreeMap")


class Refusal(ModelFileError):
    """Why a whole Java file cannot be used. The text reads on from `FILE holds`."""


class JavaObject:
    """The names of an object's class and superclasses, and the values of its fields.

    A value is None, a bool, int, float or str, a NumPy array of primitives, a list, or another
    `JavaObject`. `written` holds what the class wrote after its fields. Each method that reads a
    field refuses the file if the field is absent or holds something else.
    """

    __slots__ = ("_claimed", "_derived", "classes", "fields", "written")

    def __init__(self, classes: tuple[str, ...]) -> None:
        self.classes = classes
        self.fields: dict[str, Any] = {}
        self.written: list[Any] | None = None
        self._claimed = False
        self._derived: dict[object, Any] | None = None

    @property
    def name(self) -> str:
        """The full name of the class."""
        return self.classes[0]

    @property
    def is_from_3_6(self) -> bool:
        """Whether this is a classifier of Weka 3.6 or before, when all had this superclass."""
        return "weka.classifiers.Classifier" in self.classes

    def __repr__(self) -> str:
        return f"<JavaObject {self.name}>"

    def refuse(self, fault: str) -> NoReturn:
        """Refuse the file. `fault` reads on from `FILE holds a CLASS`."""
        raise Refusal(f"a {self.name} {fault}")

    def require(self, condition: object, field: str) -> None:
        """Refuse the file, blaming a field, unless the condition holds."""
        if not condition:
            self.refuse(f"whose {field} is not as expected")

    def expect(self, *names: str) -> "JavaObject":
        """The object itself, if its class is one of these and has no field that is new to us."""
        if self.name not in names:
            self.refuse(f"where a {names[0]} was expected")
        return self.checked()

    def checked(self) -> "JavaObject":
        """The object itself. A field that no known release writes might change its predictions."""
        if is_listed(self.name) and (new := self.fields.keys() - known_fields(self.name)):
            self.refuse(f"with the unknown field {min(new)}")
        return self

    def derived(self, compute: Callable[["JavaObject"], T]) -> T:
        """`compute(self)`, worked out once however many other objects refer to this one."""
        if self._derived is None:
            self._derived = {}
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    def claimed(self) -> "JavaObject":
        """The object itself, the first time only: a tree must not lead back into itself."""
        if self._claimed:
            self.refuse("in two places at once")
        self._claimed = True
        return self

    def has(self, field: str) -> bool:
        """Whether the field is there and is not null."""
        return self.fields.get(field) is not None

    def value(self, field: str) -> Any:
        """The field's value, whatever it is."""
        if field not in self.fields:
            self.refuse(f"without the field {field}")
        return self.fields[field]

    def _typed(self, field: str, *types: type) -> Any:
        value = self.value(field)
        if value is None:
            self.refuse(f"whose {field} is empty: it was saved untrained, or is damaged")
        self.require(type(value) in types, field)
        return value

    def flag(self, field: str) -> bool:
        """A boolean."""
        return bool(self._typed(field, bool))

    def whole(self, field: str, below: int | None = None) -> int:
        """A whole number; with `below`, an index from 0 up to that."""
        value: int = self._typed(field, int)
        self.require(below is None or 0 <= value < below, field)
        return value

    def number(self, field: str) -> float:
        """A number of any type."""
        return float(self._typed(field, float, int))

    def numbers(self, *fields: str) -> Floats:
        """Several numbers, as an array."""
        return np.array([self.number(field) for field in fields])

    def text(self, field: str) -> str:
        """A string."""
        return str(self._typed(field, str))

    def floats(self, field: str, *shape: int | None) -> Floats:
        """An array, or arrays of arrays, of this shape. None stands for any length."""
        return self.array(self._typed(field, np.ndarray, list), field, *shape).astype(float)

    def ints(self, field: str, *shape: int | None, below: int | None = None) -> Ints:
        """Like `floats`; with `below`, the items are indices from 0 up to that."""
        array = self.array(self._typed(field, np.ndarray, list), field, *shape)
        self.require(array.dtype.kind != "f" or not array.size, field)
        self.require(below is None or ((array >= 0) & (array < below)).all(), field)
        return array.astype(np.intp)

    def array(self, value: Any, field: str, *shape: int | None) -> NDArray[Any]:
        """Check an array that was found somewhere inside a field."""
        size, *inner = shape or (None,)
        self.require(type(value) is (list if inner else np.ndarray), field)
        self.require(size in (None, len(value)), field)
        if not inner:
            return np.asarray(value)
        # An array that is listed many times would make a small file take much memory.
        self.require(len(set(map(id, value))) == len(value), field)
        rows = [self.array(row, field, *inner) for row in value]
        self.require(len({row.shape for row in rows}) < 2, field)
        return np.array(rows) if rows else np.empty((0, *(each or 0 for each in inner)))

    def child(self, field: str, *names: str) -> "JavaObject":
        """The object in a field, which must be of one of these classes if any are given."""
        return self.member(self._typed(field, JavaObject), field, *names)

    def member(self, value: Any, field: str, *names: str) -> "JavaObject":
        """Check an object that was found somewhere inside a field."""
        self.require(type(value) is JavaObject, field)
        found: JavaObject = value
        return found.expect(*names) if names else found.checked()

    def items(self, field: str, size: int | None = None) -> list[Any]:
        """The items of an array of objects, or of a list or set."""
        value = self._typed(field, list, JavaObject)
        items: list[Any] = value if isinstance(value, list) else value.contents()
        self.require(size in (None, len(items)), field)
        return items

    def children(self, field: str, *names: str, size: int | None = None) -> list["JavaObject"]:
        """Like `items`, where each is an object."""
        return [self.member(item, field, *names) for item in self.items(field, size)]

    def rows(self, field: str, size: int | None = None) -> list[list[Any]]:
        """Like `items`, where each is an array of objects."""
        rows = self.items(field, size)
        self.require(all(type(row) is list for row in rows), field)
        self.require(len(set(map(id, rows))) == len(rows), field)
        return rows

    def texts(self, field: str) -> list[str]:
        """Like `items`, where each is a string."""
        items = self.items(field)
        self.require(all(type(item) is str for item in items), field)
        return items

    def pairs(self, field: str) -> Iterator[tuple[Any, Any]]:
        """The keys and values of a map, in the order of the file."""
        return self.child(field).entries()

    def entries(self) -> Iterator[tuple[Any, Any]]:
        """The keys and values of this map."""
        items = self._after_sizes()
        if len(items) % 2 or not any(name in _MAPS for name in self.classes):
            self.refuse("where a map was expected")
        return zip(items[::2], items[1::2], strict=True)

    def contents(self) -> list[Any]:
        """The items of this list or set."""
        if "m_Objects" in self.fields:
            return self.items("m_Objects")[: self.whole("m_Size")]
        if "java.util.Vector" in self.classes:
            return self.items("elementData")[: self.whole("elementCount")]
        if not any(name in _LISTS for name in self.classes):
            self.refuse("where a list was expected")
        items = self._after_sizes()
        self.require(self.fields.get("size", len(items)) == len(items), "size")
        return items

    def characters(self) -> str:
        """The text of this `StringBuffer`."""
        units = self.expect("java.lang.StringBuffer").ints("value")[: self.whole("count")]
        return units.astype("<u2").tobytes().decode("utf-16-le", "replace")

    def _after_sizes(self) -> list[Any]:
        return [item for item in self.written or () if not isinstance(item, bytes)]
