"""Data to and from pandas."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from wekalike._imports import require
from wekalike.data import Attribute, Header, Instances
from wekalike.data.arrays import as_codes
from wekalike.data.matching import Matching
from wekalike.errors import DataError
from wekalike.interop.columns import Values, assembled, attribute_for, nominal_for, values_of
from wekalike.io.for_model import matched, types_for

if TYPE_CHECKING:
    import pandas as pd


def from_pandas(
    frame: "pd.DataFrame",
    class_index: int | str | None = "last",
    *,
    text: Collection[str] = (),
    weights: ArrayLike | None = None,
    relation: str = "data",
    like: Header | None = None,
) -> Instances:
    """Data from a frame. Categoricals, booleans and strings are nominal; dates are taken in UTC.

    Args:
        frame: One column for each attribute. Its index is not kept.
        class_index: The class, by name, by index from 0, as `first` or `last`; or None.
        text: The names of the columns that are free text: string attributes, not nominal ones.
        weights: A weight for each row.
        relation: The data set's name.
        like: A model's header, for new rows. Columns and labels are then matched by name, the
            class may be absent, and `class_index` and `text` are the header's.
    """
    text = (text,) if isinstance(text, str) else text
    columns = {str(name): column for name, column in frame.items()}
    if len(columns) < frame.shape[1]:
        raise DataError("Two columns of the frame have the same name. Rename one of them.")
    if like is not None:
        return _for_model(columns, like, weights, len(frame))
    if absent := [name for name in text if name not in columns]:
        raise DataError(f"The frame has no column named '{absent[0]}'.")
    attributes = (_attribute(name, column, name in text) for name, column in columns.items())
    header = Header(relation, tuple(attributes)).with_class(class_index)
    return assembled(header, map(series_values, columns.values()), weights)


def _for_model(
    columns: dict[str, "pd.Series"], like: Header, weights: ArrayLike | None, rows: int
) -> Instances:
    """The frame is fitted to the header just as a CSV file is."""
    header = like.with_class(None)
    wanted = Matching(header, Header("", tuple(map(Attribute, columns))), True, True).namesakes
    names = list(columns)
    used = {names[j]: series_values(columns[names[j]]) for j in wanted if j is not None}
    if absent := [like.names[j] for j in like.inputs if wanted[j] is None]:
        raise DataError(f"The frame has no column named '{absent[0]}'.")
    used = used or {"": np.full(rows, None)}
    types = types_for(header, list(used))
    attributes = tuple(replace(types[j], name=name) for j, name in enumerate(used))
    data = assembled(Header(like.relation, attributes), used.values(), weights)
    return matched(data, like, "The frame", keep_class=True)


def _attribute(name: str, column: "pd.Series", is_text: bool) -> Attribute:
    if is_text:
        return Attribute(name, "string")
    if column.dtype == "category":
        return nominal_for(name, column.cat.categories)
    if column.dtype.kind == "b":
        return nominal_for(name, (False, True))
    return attribute_for(name, series_values(column))


def series_values(column: Any) -> Values:
    """A pandas column as an array, with NaN, NaT or None for missing."""
    pandas = require("pandas", "pandas")
    if isinstance(column.dtype, pandas.CategoricalDtype):
        choices = np.fromiter([*column.dtype.categories, None], dtype=object)
        return np.asarray(choices[column.array.codes])
    if isinstance(column.dtype, pandas.PeriodDtype):
        column = column.array.to_timestamp()
    if column.dtype.kind == "M":
        moments = pandas.to_datetime(column, utc=True)
        return np.asarray(moments.to_numpy("datetime64[ms]", na_value=np.datetime64("NaT", "ms")))
    if column.dtype.kind == "m":
        spans = column.to_numpy("timedelta64[us]", na_value=np.timedelta64("NaT", "us"))
        return np.asarray(spans / np.timedelta64(1, "s"))
    if column.dtype.kind in "iuf":
        return np.asarray(column.to_numpy(float, na_value=np.nan))
    if isinstance(column.dtype, pandas.IntervalDtype):
        return np.array([None if each != each else str(each) for each in column], dtype=object)
    return np.asarray(column.astype(object).to_numpy(object, na_value=None))


def to_pandas(data: Instances) -> "pd.DataFrame":
    """A column for each attribute, categorical if it is nominal. Row weights are left out."""
    pandas = require("pandas", "pandas")
    columns = {}
    for j, attribute in enumerate(data.attributes):
        if attribute.is_nominal:
            codes = as_codes(data.column(j))
            columns[attribute.name] = pandas.Categorical.from_codes(codes, attribute.labels)
        else:
            columns[attribute.name] = values_of(data, j)
    frame: pd.DataFrame = pandas.DataFrame(columns)
    return frame
