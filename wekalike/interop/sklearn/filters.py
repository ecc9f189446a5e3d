"""A filter as a scikit-learn transformer, or as an imbalanced-learn sampler."""

import re
from functools import lru_cache
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.utils import TransformerTags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from wekalike.core import Filter, PassThrough, registry
from wekalike.core.scheme import family
from wekalike.data import Instances, SparseCells
from wekalike.errors import DataError, OptionError, WekalikeError
from wekalike.interop.arrays import to_csr
from wekalike.interop.columns import Values
from wekalike.interop.frames import to_pandas
from wekalike.interop.sklearn.adapter import Adapter, is_frame, labelled, valued
from wekalike.monitor import Monitor
from wekalike.testing.samples import ordinary


@lru_cache(maxsize=256)
def _changes_rows(scheme: Filter) -> bool:
    if scheme.supports().resamples:
        return True
    builtin = registry.builtin_names()
    return any(each.name not in builtin for each in family(scheme)) and _resamples_in_trial(scheme)


def _resamples_in_trial(scheme: Filter) -> bool:
    """For a plugin's sampler that does not declare itself, which it need not."""
    sample = ordinary(scheme.supports())
    try:
        with Monitor().watching():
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


class WekaFilter(TransformerMixin, Adapter):  # type: ignore[misc]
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
        """Learn the filter from a first batch."""
        self._fit(X, y)
        return self

    def transform(self, X: Any) -> Any:
        """Filter a later batch."""
        check_is_fitted(self)
        data = self._inputs(X, self.filter_.header)
        return _like(X, self.filter_.apply(data), len(data))

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Learn the filter, and return the filtered first batch."""
        return _like(X, *self._fit(X, y))

    @available_if(_resamples)  # type: ignore[untyped-decorator]
    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Return the resampled X and y, each in the form in which it came."""
        output, _ = self._fit(X, y)
        if not output.has_equal_weights:
            raise DataError(
                f"{self.filter_.scheme.short_name()} sets row weights, which a pipeline would "
                "drop. Put it in a FilteredClassifier inside a WekaClassifier."
            )
        nominal = output.header.class_attribute.is_nominal
        targets = self._classes[output.class_codes] if nominal else output.class_values.copy()
        if hasattr(y, "iloc") and y.ndim == 1:
            return _like(X, output, None), type(y)(targets, name=y.name, dtype=y.dtype)
        return _like(X, output, None), targets

    def get_feature_names_out(self, input_features: Any = None) -> Values:
        """The output's names. `input_features` names the columns if X was a bare matrix."""
        check_is_fitted(self)
        names, known = self._names_out, getattr(self, "feature_names_in_", None)
        if input_features is not None:
            given = list(input_features)
            if known is not None and given != list(known):
                raise ValueError("input_features is not equal to feature_names_in_.")
            if len(given) != self.n_features_in_:
                raise ValueError(
                    f"input_features should have length equal to {self.n_features_in_}."
                )
            if known is None:
                new = {f"x{j}": str(name) for j, name in enumerate(given)}
                names = [re.sub(r"^x\d+", lambda x: new.get(x[0], x[0]), name) for name in names]
        return np.array(names, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags = TransformerTags() if _transforms(self) else None
        return tags

    def _fit(self, x: Any, y: Any) -> tuple[Instances, int]:
        scheme, data = self._scheme(), self._inputs(x)
        shape = np.asarray(y).shape
        if shape[1:] not in ((), (1,)):
            y = None  # Several targets cannot be a class, and most filters need none.
        if y is not None and type_of_target(y) in ("binary", "multiclass"):
            data, self._classes = labelled(data, y)
        elif y is not None:
            data = valued(data, y)
        self.filter_, output = scheme.fit(data)
        if y is not None and output.header.class_index is None:
            raise DataError(
                f"{scheme.short_name()} removed y, which counts as the last attribute. "
                "Give the columns of X by name or number."
            )
        self._names_out = [output.header.names[j] for j in output.header.inputs]
        return output, len(data)


# Only now: to serve set_output, TransformerMixin wraps these, which would hide the condition.
for _method in ("transform", "fit_transform"):
    setattr(WekaFilter, _method, available_if(_transforms)(getattr(WekaFilter, _method)))


def _like(x: Any, output: Instances, rows: int | None) -> Any:
    """The inputs of a filter's output, in the form of X. `rows` is how many a transform owes."""
    if rows not in (None, len(output)):
        raise DataError("This filter adds or drops rows. Put it in a FilteredClassifier.")
    inputs = output.without_class()
    cells = inputs.cells
    if isinstance(cells, SparseCells):
        return to_csr(cells)
    if not is_frame(x):
        return np.array(cells, order="C")
    frame = to_pandas(inputs)
    return frame if rows is None else frame.set_axis(x.index)
