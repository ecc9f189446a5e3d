"""Columns of Python values as attributes and cells, and back, whichever library holds them."""

import datetime
import decimal
import numbers
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.data.arrays import as_codes
from wekalike.errors import DataError, warn
from wekalike.io.arff_rows import read_date
from wekalike.io.arff_words import TextError

Values = NDArray[Any]
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_PRECISE_DATES = "yyyy-MM-dd'T'HH:mm:ss.SSS"


def label_of(value: object) -> str:
    """A value's label. 1.0 is "1", because one missing cell makes whole numbers floats."""
    whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return str(int(value)) if whole else str(value)  # type: ignore[call-overload]


def _known(values: Values) -> list[Any]:
    return [value for value in values.tolist() if value is not None and value == value]


def nominal_for(name: str, values: Iterable[object]) -> Attribute:
    """A nominal attribute with a label for each of the values, in their order."""
    return Attribute.nominal(name, map(label_of, values))


def attribute_for(name: str, values: Values, *, labels: bool = False) -> Attribute:
    """Numbers and dates stay so, unless `labels`. Anything else is nominal, with sorted labels."""
    if values.dtype.kind == "M":
        whole = not np.nansum(cells_for(Attribute(name, "date"), values) % 1000)
        return Attribute(name, "date", date_format="" if whole else _PRECISE_DATES)
    if values.dtype.kind in "iuf" and not labels:
        return Attribute(name)
    known = _known(values)
    # Databases and Parquet files give columns of Python's own dates and decimals.
    if known and all(isinstance(value, datetime.date) for value in known):
        return attribute_for(
            name, _numbers(Attribute(name, "date"), values).astype("datetime64[ms]")
        )
    if known and not labels and all(isinstance(value, decimal.Decimal) for value in known):
        return Attribute(name)
    if known and all(isinstance(value, bytes | datetime.time) for value in known):
        return nominal_for(name, sorted(set(known)))
    odd = next((v for v in known if not isinstance(v, str | numbers.Real | np.bool_)), None)
    if odd is not None:
        raise DataError(
            f"The column '{name}' holds a {type(odd).__name__}. "
            "Convert it to numbers, text or datetime64 first."
        )
    if not labels and not any(isinstance(value, str | bool | np.bool_) for value in known):
        return Attribute(name)
    ordered = sorted(set(known), key=lambda value: (isinstance(value, str), value))
    return Attribute.nominal(name, dict.fromkeys(map(label_of, ordered)))


def cells_for(attribute: Attribute, values: Values) -> Floats:
    """None and NaN are missing, and so, with a warning, is a label that the attribute lacks."""
    if attribute.is_numeric:
        return _numbers(attribute, values)
    codes: dict[str, float] = {label: code for code, label in enumerate(attribute.labels)}
    texts = {value: label_of(value) for value in set(_known(values))}
    if unseen := set(texts.values()) - codes.keys():
        listed = ", ".join(sorted(unseen)[:5])
        warn(f"Labels of '{attribute.name}' that are not known count as missing: {listed}.")
    found = {value: codes.get(text, np.nan) for value, text in texts.items()}
    return np.array([found.get(value, np.nan) for value in values.tolist()], dtype=float)


def _numbers(attribute: Attribute, values: Values) -> Floats:
    try:
        if attribute.type == "numeric":
            return values.astype(float)
        if values.dtype.kind == "M":
            moments = values.astype("datetime64[ms]")
            return np.where(np.isnat(moments), np.nan, moments.astype(np.int64))
        millis = {value: _millis(attribute, value) for value in set(_known(values))}
        return np.array([millis.get(value, np.nan) for value in values.tolist()], dtype=float)
    except (TypeError, ValueError, TextError) as error:
        raise DataError(
            f"The column '{attribute.name}' must be {attribute.type}: {error}."
        ) from None


def _millis(attribute: Attribute, value: Any) -> float:
    """A date, or text or digits in the attribute's pattern; else ISO 8601, or milliseconds."""
    pattern = attribute.date_format
    if isinstance(value, numbers.Real):
        if not pattern.isalpha() or len(label_of(value)) > len(pattern):
            return float(value)
        value = label_of(value).zfill(len(pattern))  # A number has lost its leading zero.
    if isinstance(value, str):
        # A loose pattern such as yyyyMMdd would find a date in 2020-01-15, and the wrong one.
        if pattern.isalpha() and _ISO_DAY.match(value):
            return _since_1970(value)
        try:
            return read_date(attribute, value, lambda _, message: warn(f"{message}."))
        except TextError:
            if not _ISO_DAY.match(value):
                raise
    return _since_1970(value)


def _since_1970(value: Any) -> float:
    if getattr(value, "tzinfo", None):
        value = value.astimezone(datetime.UTC).replace(tzinfo=None)
    return float(np.datetime64(value, "ms").astype(np.int64))


def assembled(header: Header, columns: Iterable[Values], weights: ArrayLike | None) -> Instances:
    """A data set from one array for each attribute."""
    attributes, cells = [], []
    for attribute, values in zip(header.attributes, columns, strict=True):
        if attribute.type == "string":
            texts = dict.fromkeys(map(label_of, _known(values)))
            attribute = replace(attribute, labels=tuple(texts))
        attributes.append(attribute)
        cells.append(cells_for(attribute, values))
    if len({len(column) for column in cells}) != 1:
        raise DataError(
            "The columns must all have the same length, and there must be at least one."
        )
    return Instances(replace(header, attributes=tuple(attributes)), np.array(cells).T, weights)


def values_of(data: Instances, column: int) -> Values:
    """A column as floats, as datetime64, or as objects: labels, texts or bags, with None."""
    attribute, cells = data.attributes[column], data.column(column)
    if attribute.type == "numeric":
        return cells.copy()
    if attribute.type == "date":
        return cells.astype("datetime64[ms]")
    choices = np.fromiter((*attribute.labels, *attribute.bags, None), dtype=object)
    return choices[as_codes(cells)]
