"""What the adapters share: a scheme's options as parameters, and X and y as a data set."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_random_state, column_or_1d, validate_data

from wekalike._imports import require
from wekalike.core import Classifier, Scheme, parse
from wekalike.core.learner import Learner
from wekalike.core.scheme import family
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import OptionError
from wekalike.filters.text.word_vector import WordFilter
from wekalike.interop.arrays import from_numpy, with_target
from wekalike.interop.columns import Values, nominal_for
from wekalike.interop.frames import from_pandas
from wekalike.javacompat import Random

_MOST_REPEATS = 100


class Adapter(BaseEstimator):  # type: ignore[misc]
    """`scheme__seed` is an option of the scheme, and `scheme__classifier__seed` a member's."""

    scheme: Any
    random_state: Any = None
    _kind: type[Scheme]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also each option of the scheme and of its members."""
        params: dict[str, Any] = super().get_params(deep=False)
        if deep:
            with contextlib.suppress(OptionError):  # scikit-learn wants such errors from fit.
                params.update(_flattened("scheme", self._scheme()))
        return params

    def set_params(self, **params: Any) -> Self:
        """A nested option replaces `scheme` by a changed copy, as schemes are immutable."""
        paths = {name: params.pop(name) for name in list(params) if name.startswith("scheme__")}
        super().set_params(**params)
        if paths:
            changes = {name.removeprefix("scheme__"): value for name, value in paths.items()}
            self.scheme = _changed(self._scheme(), changes)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        with contextlib.suppress(OptionError):
            tags.input_tags.allow_nan = self._scheme().supports().missing
        return tags

    def _scheme(self) -> Any:
        scheme = parse(self.scheme, self._kind) if isinstance(self.scheme, str) else self.scheme
        if not isinstance(scheme, self._kind):
            kind = self._kind.kind
            raise OptionError(f"scheme must be a {kind} or its option string, not {scheme!r}.")
        return scheme

    def _seeded_scheme(self) -> Any:
        """The scheme to fit. Without a `random_state`, its own seeds give Weka's digits."""
        if self.random_state is None:
            return self._scheme()
        scheme, random = self._scheme(), check_random_state(self.random_state)
        for path, _ in _flattened("scheme", self._scheme()):
            if path.endswith(("__seed", "__random_seed")):
                seed = int(random.randint(2**31 - 1))
                with contextlib.suppress(OptionError):  # J48 refuses a seed that it would not use.
                    scheme = _changed(scheme, {path.removeprefix("scheme__"): seed})
        return scheme

    def _inputs(self, x: Any, like: Header | None = None) -> Instances:
        """X as data; `like` is the header at fitting. A frame keeps its categories and dates."""
        if self._reads_text() and isinstance(next(iter(x), None), str) and not is_frame(x):
            # Bare documents, as CountVectorizer takes them.
            x = require("pandas", "pandas").DataFrame({"text": list(x)})
        if is_frame(x):
            validate_data(self, x, reset=like is None, skip_check_array=True)
            if np.isinf(x.select_dtypes("floating").to_numpy(float, na_value=np.nan)).any():
                raise ValueError("Input X contains infinity. Write NaN for a missing value.")
        else:
            finite = "allow-nan" if self.__sklearn_tags__().input_tags.allow_nan else True
            x = validate_data(
                self,
                x,
                reset=like is None,
                accept_sparse="csr",
                dtype=float,
                ensure_all_finite=finite,
            )
        if like is None:
            return (
                from_pandas(x, None, text=self._text_columns(x)) if is_frame(x) else from_numpy(x)
            )
        inputs = Header(like.relation, tuple(like.attributes[j] for j in like.inputs))
        if is_frame(x):
            data = from_pandas(x.set_axis(inputs.names, axis=1), like=inputs)
        else:
            data = from_numpy(x, names=inputs.names)
        if like.class_index is None:
            return data
        return with_target(data, like.class_attribute, np.full(len(data), np.nan))

    def _reads_text(self) -> bool:
        return any(map(_wants_text, family(self._scheme())))

    def _text_columns(self, frame: Any) -> list[str]:
        """Strings are free text for a scheme that reads text, and otherwise labels."""
        if not self._reads_text():
            return []
        return [
            str(name)
            for name, kind in frame.dtypes.items()
            if kind.kind == "O" and kind != "category"
        ]


def _wants_text(scheme: Scheme) -> bool:
    """Unlike SGDText, a scheme that takes any attribute at all, as ZeroR does, reads none."""
    if isinstance(scheme, Classifier):
        return scheme.supports().string and not scheme.supports().relational
    return isinstance(scheme, WordFilter)


def is_frame(x: object) -> bool:
    """Whether x is a pandas frame, without importing pandas."""
    return hasattr(x, "iloc") and getattr(x, "ndim", 0) == 2


def labelled(inputs: Instances, y: Any) -> tuple[Instances, Values]:
    """The inputs with a nominal class, and the classes in scikit-learn's sorted order."""
    y = _checked_target(y, None)
    check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    return with_target(inputs, nominal_for("class", classes), codes.astype(float)), classes


def valued(inputs: Instances, y: Any) -> Instances:
    """The inputs with a numeric class."""
    return with_target(inputs, Attribute("class"), _checked_target(y, float))


def weighted(data: Instances, sample_weight: Any, scheme: Learner) -> Instances:
    """The data with scikit-learn's sample weights, which are scaled up to a mean of at least 1.

    For a scheme that takes no weights, whole ones repeat rows, and others give their chances.
    """
    if sample_weight is None:
        return data
    weights = check_array(
        sample_weight, ensure_2d=False, dtype=float, copy=True, ensure_non_negative=True
    )
    if not weights.any():
        raise ValueError("Sample weights must contain at least one number that is not zero.")
    # Weka counts weights as rows. Boosting's sum to 1, which would leave J48 nothing to split.
    weights /= min(weights[weights > 0].mean(), 1)
    # In scikit-learn a weight of 0 removes the row; in Weka it still shapes cuts and ranges.
    data = data.with_weights(weights).take(weights > 0)
    if (
        scheme.needs_resampling(data)
        and not (weights % 1).any()
        and weights.mean() <= _MOST_REPEATS
    ):
        return data.take(np.repeat(np.arange(len(data)), data.weights.astype(int))).with_weights(
            None
        )
    return scheme.resampled(data, Random(getattr(scheme, "seed", 1)))


def _checked_target(y: Any, dtype: type | None) -> Any:
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    return check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=dtype, input_name="y")


def _parts(value: Any) -> dict[str, Any]:
    """A scheme's options by name, or the items of a repeated option by number."""
    if isinstance(value, tuple):
        return {str(place): item for place, item in enumerate(value)}
    return value.settings() if isinstance(value, Scheme) else {}


def _flattened(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    for name, part in _parts(value).items():
        yield f"{path}__{name}", part
        yield from _flattened(f"{path}__{name}", part)


def _changed(value: Any, changes: dict[str, Any]) -> Any:
    """A new member is put in place first, and then changes to its own options are made."""
    direct = {path: new for path, new in changes.items() if "__" not in path}
    deeper: dict[str, dict[str, Any]] = defaultdict(dict)
    for path in changes.keys() - direct.keys():
        name, _, rest = path.partition("__")
        deeper[name][rest] = changes[path]
    if unknown := (direct.keys() | deeper.keys()) - _parts(value).keys():
        known = ", ".join(_parts(value)) or "none"
        raise OptionError(f"Invalid parameter '{min(unknown)}' for {value!r}. It has: {known}.")
    value = _replaced(value, direct)
    return _replaced(value, {name: _changed(_parts(value)[name], deeper[name]) for name in deeper})


def _replaced(value: Any, parts: dict[str, Any]) -> Any:
    return (
        tuple((_parts(value) | parts).values())
        if isinstance(value, tuple)
        else value.replace(**parts)
    )
