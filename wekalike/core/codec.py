"""Records to and from JSON values. Only known types are built, and no module is imported."""

import dataclasses
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.core import registry
from wekalike.core.record import Record
from wekalike.core.scheme import Scheme
from wekalike.data import Attribute, Header, Instances, SparseCells
from wekalike.errors import ModelFileError, OptionError

_DATA_TYPES: dict[str, type] = {
    "Attribute": Attribute,
    "Header": Header,
    "SparseCells": SparseCells,
}


def _subclasses(cls: type[Record]) -> Iterator[type[Record]]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def records_by_tag() -> dict[str, list[type[Record]]]:
    """The records defined so far. One defined again, as in a notebook, counts once."""
    latest = {(cls.__module__, cls.__qualname__): cls for cls in _subclasses(Record)}
    found: dict[str, list[type[Record]]] = {}
    for cls in latest.values():
        found.setdefault(cls._record_tag, []).append(cls)
    return found


def _check_unambiguous(tag: str, classes: list[type[Record]]) -> None:
    if len(classes) > 1:
        names = " and ".join(f"{cls.__module__}.{cls.__qualname__}" for cls in classes)
        raise ModelFileError(
            f"A model file cannot tell {names} apart: both have the tag {tag}. Give one a tag of "
            f'its own, as in class {classes[-1].__name__}(..., tag="{tag}2"), and train again.'
        )


def _checked(data: Instances) -> Instances:
    """Kernels index tables by label, so a stored cell must be one that its attribute has."""
    for j, attribute in enumerate(data.attributes):
        if attribute.is_nominal:
            cells = data.column(j)
            if not np.isin(cells[~np.isnan(cells)], np.arange(len(attribute.labels))).all():
                raise ValueError(f"a cell of '{attribute.name}' is not one of its labels")
    return data


class Encoder:
    """Turns a record into JSON values, and gathers its arrays into one pool per data type."""

    def __init__(self) -> None:
        self.scheme_names: set[str] = set()
        self._records = records_by_tag()
        self._arrays: dict[str, list[NDArray[Any]]] = {}
        self._sizes: dict[str, int] = {}
        # An ensemble's members share one header, which is written once and then referred to.
        self._shared: dict[int, tuple[int, object]] = {}

    def pools(self) -> dict[str, NDArray[Any]]:
        return {name: np.concatenate(arrays) for name, arrays in self._arrays.items()}

    def encode(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": repr(value)}
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if type(value) is tuple:
            return [self.encode(item) for item in value]
        if id(value) in self._shared:
            return {"same": self._shared[id(value)][0]}
        encoded = self._object(value)
        self._shared[id(value)] = len(self._shared), value
        return encoded

    def _object(self, value: Any) -> dict[str, Any]:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            return self._array(value)
        if isinstance(value, Scheme) and value.name:
            self.scheme_names.add(value.name)
            return {"scheme": value.name, "fields": self._fields(value.settings())}
        if isinstance(value, Instances):
            parts = value.header, value.cells, value.weights, value.sparse
            return {"instances": self.encode(parts)}
        if isinstance(value, Record) or type(value) in _DATA_TYPES.values():
            value = value.for_saving() if isinstance(value, Record) else value
            fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
            if isinstance(value, Record):
                tag = value._record_tag
                _check_unambiguous(tag, self._records.get(tag, []))
                return {"record": tag, "fields": self._fields(fields)}
            return {"data": type(value).__name__, "fields": self._fields(fields)}
        raise ModelFileError(
            f"A model file cannot hold a {type(value).__name__}. A record's fields may be None, "
            "numbers, strings, arrays, headers, data sets, named schemes, records and tuples."
        )

    def _fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: self.encode(value) for name, value in fields.items()}

    def _array(self, array: NDArray[Any]) -> dict[str, Any]:
        pool = array.dtype.name
        start = self._sizes.get(pool, 0)
        by_column = array.flags.f_contiguous and not array.flags.c_contiguous
        self._arrays.setdefault(pool, []).append(array.ravel("F" if by_column else "C"))
        self._sizes[pool] = start + array.size
        return {"array": pool, "start": start, "shape": array.shape, "by_column": by_column}


class Decoder:
    """The inverse of `Encoder`."""

    def __init__(self, path: str, scheme_names: list[str], pools: dict[str, NDArray[Any]]) -> None:
        self._path, self._pools = path, pools
        self._used = dict.fromkeys(pools, 0)
        # Finding the schemes imports their modules, which defines their records.
        self._schemes = {name: self._find(name) for name in scheme_names}
        self._records = records_by_tag()
        self._shared: list[object] = []

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return tuple(self.decode(item) for item in value)
        if not isinstance(value, dict):
            return value
        if "float" in value:
            return float(value["float"])
        if "same" in value:
            return self._shared[value["same"]]
        decoded = self._object(value)
        self._shared.append(decoded)
        return decoded

    def _object(self, value: dict[str, Any]) -> object:
        if "array" in value:
            return self._array(value)
        if "instances" in value:
            return _checked(Instances(*self.decode(value["instances"])))
        fields = {name: self.decode(item) for name, item in value["fields"].items()}
        if "scheme" in value:
            return self._schemes[value["scheme"]](**fields)
        if "data" in value:
            return _DATA_TYPES[value["data"]](**fields)
        return self._record(value["record"])(**fields)

    def _record(self, tag: str) -> type[Record]:
        if tag not in self._records:
            # A model can hold what another scheme built, without holding that scheme.
            registry.schemes(Scheme)
            self._records = records_by_tag()
        if tag not in self._records:
            raise ModelFileError(
                f"{self._path} holds a {tag}, which is not defined here. "
                "Install the version of its package that wrote the file."
            )
        _check_unambiguous(tag, self._records[tag])
        return self._records[tag][0]

    def _array(self, value: dict[str, Any]) -> NDArray[Any]:
        start, shape = value["start"], tuple(value["shape"])
        # Arrays follow each other in their pool, so together they cannot outgrow the file.
        if start != self._used[value["array"]] or min(shape, default=0) < 0:
            raise ValueError("an array is out of place")
        end = self._used[value["array"]] = start + math.prod(shape)
        flat = self._pools[value["array"]][start:end]
        return flat.copy().reshape(shape, order="F" if value["by_column"] else "C")

    def _find(self, name: str) -> type[Scheme]:
        try:
            return registry.find(name, Scheme)
        except OptionError as error:
            raise ModelFileError(
                f"{self._path} needs the scheme {name}, which is not installed. "
                "Install the plugin that has it, or load that with --plugin."
            ) from error
