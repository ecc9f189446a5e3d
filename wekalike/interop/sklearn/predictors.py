"""A classifier of wekalike as a scikit-learn classifier or regressor."""

import contextlib
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from wekalike.core import Classifier, Fitted
from wekalike.data import Floats
from wekalike.errors import OptionError
from wekalike.interop.columns import Values
from wekalike.interop.sklearn.adapter import Adapter, labelled, valued, weighted


class _Predictor(Adapter):
    _kind = Classifier
    model_: Fitted

    def _distribution(self, x: Any) -> Floats:
        check_is_fitted(self)
        return self.model_.distribution(self._inputs(x, self.model_.header))


class WekaClassifier(ClassifierMixin, _Predictor):  # type: ignore[misc]
    """A scheme, or its option string, as a scikit-learn classifier.

    X is a matrix of numbers, or a data frame if it has categories, dates or text.
    A `random_state` replaces the seeds in the scheme's options.

    Attributes:
        classes_: The sorted labels.
        model_: The fitted model, which prints as in Weka and goes into `wekalike.save`.
    """

    def __init__(self, scheme: Classifier | str = "J48", *, random_state: Any = None) -> None:
        self.scheme = scheme
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from X and the labels y. A weight counts as that many rows."""
        scheme = self._seeded_scheme()
        data, self.classes_ = labelled(self._inputs(X), y)
        if len(self.classes_) > 2 and not scheme.supports().multiclass:
            raise ValueError(f"Only binary classification is supported by {scheme.short_name()}.")
        self.model_ = scheme.fit(weighted(data, sample_weight, scheme))
        return self

    def predict_proba(self, X: Any) -> Floats:
        """A row that the scheme leaves unclassified gets equal probabilities."""
        # RandomTree can give -1e-16, as Weka's does, and scikit-learn's metrics refuse that.
        shares = np.clip(self._distribution(X), 0, 1)
        return np.where(shares.any(axis=1, keepdims=True), shares, 1 / shares.shape[1])

    def predict(self, X: Any) -> Values:
        """The most probable of `classes_` for each row."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        with contextlib.suppress(OptionError):
            tags.classifier_tags.multi_class = self._scheme().supports().multiclass
        return tags


class WekaRegressor(RegressorMixin, _Predictor):  # type: ignore[misc]
    """A scheme for a numeric class, or its option string, as a scikit-learn regressor.

    Attributes:
        model_: The fitted model, which prints as in Weka and goes into `wekalike.save`.
    """

    def __init__(
        self, scheme: Classifier | str = "LinearRegression", *, random_state: Any = None
    ) -> None:
        self.scheme = scheme
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from X and the numbers y. A weight counts as that many rows."""
        scheme = self._seeded_scheme()
        self.model_ = scheme.fit(weighted(valued(self._inputs(X), y), sample_weight, scheme))
        return self

    def predict(self, X: Any) -> Floats:
        """The predicted value of each row."""
        return self._distribution(X)[:, 0]
