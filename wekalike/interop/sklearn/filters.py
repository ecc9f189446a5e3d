"""A filter as a scikit-learn transformer, or as an imbalanced-learn sampler."""

import warnings
from functools import lru_cache
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils import TransformerTags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from wekalike.core import Filter, PassThrough
from wekalike.data import Instances, SparseCells
from wekalike.errors import DataError, OptionError, WekalikeError
from wekalike.interop.columns import Values
from wekalike.interop.frames import to_pandas
from wekalike.interop.sklearn.adapter import Adapter, is_frame, labelled, valued
from wekalike.testing.samples import ordinary


@lru_cache(maxsize=256)
def _changes_rows(scheme: Filter) -> bool:
    """Found by trial, so that a plugin's sampler need not declare it."""
    sample = ordinary(scheme.supports())
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            fitted, output = scheme.fit(sample)
    except WekalikeError:
        return ".instance." in scheme.name
    return isinstance(fitted.transform, PassThrough) or len(output) != len(sample)


def _resamples(adapter: "WekaFilter") -> bool:
    try:
        return _changes_rows(adapter._scheme())
    except OptionError:
        return False


def _transforms(adapter: "WekaFilter") -> bool:
    return not _resamples(adapter)


class WekaFilter(Adapter):
    """A filter, or its option string, as a step of a pipeline.

    One that changes attributes has `transform`. One that changes rows, such as SMOTE, has
    `fit_resample` instead, and needs imbalanced-learn's pipeline. A frame gives a frame; in a
    matrix, a label is its index. y, if given, is the last attribute and the class.

    Attributes:
        filter_: The fitted filter.
    """

    _kind = Filter

    def __init__(self, scheme: Filter | str = "ReplaceMissingValues") -> None:
        self.scheme = scheme

    def fit(self, X: Any, y: Any = None) -> Self:
        self._fit(X, y)
        return self

    @available_if(_transforms)  # type: ignore[untyped-decorator]
    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        data = self._inputs(X, self.filter_.header)
        return _like(X, self.filter_.apply(data), len(data))

    @available_if(_transforms)  # type: ignore[untyped-decorator]
    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return _like(X, *self._fit(X, y))

    @available_if(_resamples)  # type: ignore[untyped-decorator]
    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Values]:
        output, _ = self._fit(X, y)
        if not output.has_equal_weights:
            raise DataError(
                f"{self.filter_.scheme.short_name()} sets row weights, which a pipeline would "
                "drop. Put it in a FilteredClassifier inside a WekaClassifier."
            )
        nominal = output.header.class_attribute.is_nominal
        targets = self._classes[output.class_codes] if nominal else output.class_values.copy()
        return _like(X, output, None), targets

    def get_feature_names_out(self, input_features: Any = None) -> Values:
        check_is_fitted(self)
        return np.array(self._names_out, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags = TransformerTags() if _transforms(self) else None
        return tags

    def _fit(self, x: Any, y: Any) -> tuple[Instances, int]:
        scheme, data = self._scheme(), self._inputs(x)
        if y is not None and type_of_target(y) in ("binary", "multiclass"):
            data, self._classes = labelled(data, y)
        elif y is not None:
            data = valued(data, y)
        self.filter_, output = scheme.fit(data)
        self._names_out = [output.header.names[j] for j in output.header.inputs]
        return output, len(data)


def _like(x: Any, output: Instances, rows: int | None) -> Any:
    """The inputs of a filter's output, in the form of X. `rows` is how many a transform owes."""
    if rows not in (None, len(output)):
        raise DataError("This filter adds or drops rows. Put it in a FilteredClassifier.")
    inputs = output.select(output.header.inputs)
    cells = inputs.cells
    if isinstance(cells, SparseCells):
        return csr_array((cells.values, cells.columns, cells.starts), cells.shape, copy=True)
    if not is_frame(x):
        return np.array(cells, order="C")
    frame = to_pandas(inputs)
    return frame if rows is None else frame.set_axis(x.index)
