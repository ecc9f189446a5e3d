"""Data to and from pandas."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from wekalike._imports import require
from wekalike.data import Attribute, Header, Instances
from wekalike.data.arrays import as_codes
from wekalike.errors import DataError
from wekalike.interop.columns import Values, assembled, attribute_for, nominal_for, values_of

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
    needed = text if like is None else [like.names[j] for j in like.inputs]
    if absent := [name for name in needed if name not in columns]:
        raise DataError(f"The frame has no column named '{absent[0]}'.")
    if like is None:
        attributes = (_attribute(name, column, name in text) for name, column in columns.items())
        like = Header(relation, tuple(attributes)).with_class(class_index)
    blank = np.full(len(frame), None)
    values = (series_values(columns[name]) if name in columns else blank for name in like.names)
    return assembled(like, values, weights)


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
    if column.dtype.kind == "M":
        return np.asarray(column.to_numpy("datetime64[ms]"))
    if column.dtype.kind in "iuf":
        return np.asarray(column.to_numpy(float, na_value=np.nan))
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
