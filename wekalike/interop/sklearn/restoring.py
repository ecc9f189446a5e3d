"""A filter's output as a frame, in which all that the filter left alone is as it came."""

from typing import Any

import numpy as np
import pandas as pd

from wekalike.data import Attribute, Instances, Ints
from wekalike.data.arrays import as_codes
from wekalike.interop.columns import label_of
from wekalike.interop.frames import series_values, to_pandas


def label_values(frame: pd.DataFrame, data: Instances) -> dict[str, pd.Series]:
    """For each nominal column, the frame's own value for each label, in the column's type."""
    found = {}
    for attribute, (_, column) in zip(data.attributes, frame.items(), strict=False):
        if column.dtype == "category":
            values = pd.Series(column.cat.categories).astype(column.dtype)
        elif column.dtype.kind == "b":
            values = pd.Series([False, True]).astype(column.dtype)
        elif attribute.is_nominal:
            values = column.dropna().drop_duplicates()
        else:
            continue
        found[attribute.name] = values.set_axis(list(map(label_of, series_values(values))))
    return found


def restored(
    output: Instances,
    frame: pd.DataFrame,
    given: Instances,
    labels: dict[str, pd.Series],
    same_rows: bool,
) -> pd.DataFrame:
    """`output`, which a filter made of `given`, which is `frame`. Neither has the class."""
    result = to_pandas(output)
    places = {attribute.name: j for j, attribute in enumerate(given.attributes)}
    kept = {
        k: places[attribute.name]
        for k, attribute in enumerate(output.attributes)
        if attribute.name in places and _alike(attribute, given.attributes[places[attribute.name]])
    }
    rows = np.arange(len(output)) if same_rows else _source_rows(output, given, kept)
    for k, j in kept.items():
        source = frame.iloc[rows.clip(0), j].reset_index(drop=True)
        before, after = given.column(j)[rows], output.column(k)
        same = (rows >= 0) & ((before == after) | (np.isnan(before) & np.isnan(after)))
        if same.all():
            result.isetitem(k, source)
            continue
        made = _typed(result.iloc[:, k], source, labels.get(output.header.names[k]), after)
        if made.dtype == source.dtype:  # A cell is a float, and has lost any nanoseconds.
            made = pd.concat([source[same], made[~same]]).sort_index()
        result.isetitem(k, made)
    if all(name in places for name in output.header.names):
        result.columns = frame.columns[[places[name] for name in output.header.names]]
    return result.set_axis(frame.index) if same_rows else result


def _alike(made: Attribute, given: Attribute) -> bool:
    return made.type == given.type and made.labels == given.labels


def _source_rows(output: Instances, given: Instances, kept: dict[int, int]) -> Ints:
    """The row that each row copies, or -1. Rows that only look alike as floats take turns."""
    both = np.vstack([given.values[:, list(kept.values())], output.values[:, list(kept)]])
    groups = pd.DataFrame(both).assign(any=0)
    kinds = groups.groupby(list(groups), dropna=False).ngroup().to_numpy()
    ours, theirs = kinds[: len(given)], kinds[len(given) :]
    sizes = np.bincount(ours, minlength=kinds.max(initial=0) + 1)
    turns = pd.Series(theirs).groupby(theirs).cumcount().to_numpy() % sizes[theirs].clip(1)
    order = np.append(np.argsort(ours, kind="stable"), -1)
    return np.where(sizes[theirs] > 0, order[(sizes.cumsum() - sizes)[theirs] + turns], -1)


def _typed(made: pd.Series, source: pd.Series, labels: pd.Series | None, cells: Any) -> pd.Series:
    """New cells in the type of the old ones, where it holds them: a mean is no integer."""
    dtype = source.dtype
    if labels is not None:
        values = labels.reindex(made.cat.categories).reset_index(drop=True)
        return values.reindex(as_codes(cells)).reset_index(drop=True)
    if isinstance(dtype, pd.PeriodDtype):
        return made.dt.to_period(dtype.freq)
    if dtype.kind == "m":
        return pd.to_timedelta(made, unit="s").astype(dtype)
    if dtype.kind == "M":
        zone = getattr(dtype, "tz", None) or getattr(getattr(dtype, "pyarrow_dtype", 0), "tz", None)
        return (made.dt.tz_localize("UTC") if zone else made).astype(dtype)
    return made.astype(dtype) if dtype.kind == "f" else made
