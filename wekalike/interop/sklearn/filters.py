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
from wekalike.core.learner import Learner
from wekalike.core.scheme import family
from wekalike.data import Instances, SparseCells
from wekalike.errors import DataError, OptionError, WekalikeError
from wekalike.interop.arrays import to_csr
from wekalike.interop.columns import Values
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

    Args:
        scheme: The filter.
        target: What y is: `nominal`, `numeric`, or `auto`, which takes floats for numbers unless
            the filter needs labels.
        random_state: If given, it replaces the seeds in the filter's options.

    Attributes:
        filter_: The fitted filter.
    """

    _kind = Filter

    def __init__(
        self,
        scheme: Filter | str = "ReplaceMissingValues",
        *,
        target: str = "auto",
        random_state: Any = None,
    ) -> None:
        self.scheme = scheme
        self.target = target
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the filter from a first batch."""
        self._fit(X, y)
        return self

    def transform(self, X: Any) -> Any:
        """Filter a later batch."""
        check_is_fitted(self)
        data = self._inputs(X, self.filter_.header)
        return self._like(X, data, self.filter_.apply(data))

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Learn the filter, and return the filtered first batch."""
        return self._like(X, *self._fit(X, y))

    @available_if(_resamples)  # type: ignore[untyped-decorator]
    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Return the resampled X and y, each in the form in which it came."""
        data, output = self._fit(X, y)
        if not output.has_equal_weights:
            raise DataError(
                f"{self.filter_.scheme.short_name()} sets row weights, which a pipeline would "
                "drop. Put it in a FilteredClassifier inside a WekaClassifier."
            )
        nominal = output.header.class_attribute.is_nominal
        targets = self._classes[output.class_codes] if nominal else output.class_values.copy()
        inputs = self._like(X, data, output, same_rows=False)
        if hasattr(y, "iloc") and y.ndim == 1:
            dtype = y.dtype if nominal or y.dtype.kind == "f" else None
            return inputs, type(y)(targets, name=y.name, dtype=dtype)
        return inputs, targets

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

    def _fit(self, x: Any, y: Any) -> tuple[Instances, Instances]:
        scheme, data = self._seeded_scheme(), self._inputs(x)
        if is_frame(x):
            self._labels = _restoring().label_values(x, data)
        shape = np.asarray(y).shape
        if shape[1:] not in ((), (1,)):
            y = None  # Several targets cannot be a class, and most filters need none.
        if y is not None and self._has_labels(scheme, y):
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
        return data, output

    def _has_labels(self, scheme: Filter, y: Any) -> bool:
        if self.target not in ("auto", "nominal", "numeric"):
            raise OptionError(f"target must be auto, nominal or numeric, not {self.target!r}.")
        if self.target != "auto":
            return self.target == "nominal"
        if type_of_target(y) not in ("binary", "multiclass"):
            return False
        floats = np.asarray(y).dtype.kind == "f" and getattr(y, "dtype", None) != "category"
        return not floats or _needs_labels(scheme)

    def _like(self, x: Any, given: Instances, output: Instances, same_rows: bool = True) -> Any:
        """The inputs of a filter's output, in the form of X, which as data is `given`."""
        if same_rows and len(given) != len(output):
            raise DataError("This filter adds or drops rows. Put it in a FilteredClassifier.")
        inputs = output.without_class()
        if isinstance(inputs.cells, SparseCells):
            return to_csr(inputs.cells)
        if not is_frame(x):
            return np.array(inputs.cells, order="C")
        labels = getattr(self, "_labels", {})
        return _restoring().restored(inputs, x, given.without_class(), labels, same_rows)


# Only now: to serve set_output, TransformerMixin wraps these, which would hide the condition.
for _method in ("transform", "fit_transform"):
    setattr(WekaFilter, _method, available_if(_transforms)(getattr(WekaFilter, _method)))


def _needs_labels(scheme: Filter) -> bool:
    """Whether the filter, or a scheme inside it, samples by class or takes no numeric one."""
    members = (each.supports() for each in family(scheme) if isinstance(each, Learner))
    return any(each.resamples or not each.numeric_class for each in members)


def _restoring() -> Any:
    """Only a frame brings pandas in."""
    from wekalike.interop.sklearn import restoring

    return restoring
