"""Rows on which several schemes take turns, so that what they have in common is kept."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np

from wekalike.data.instances import Instances

T = TypeVar("T")


class SharedInstances(Instances):
    """Rows that keep their inner folds and the models built on them, at a cost in memory."""

    @classmethod
    def of(cls, data: Instances) -> "SharedInstances":
        return cls(data.header, data.cells, data.weights, data.sparse)

    def hide_class(self) -> Instances:
        hide = super().hide_class
        if np.isnan(self.class_values).all():
            return self
        return once(self, "hidden", lambda: self.of(hide()))


def once(data: Instances, key: Hashable, compute: Callable[[], T]) -> T:
    """`compute()`, or for shared rows what it gave for this key before.

    Unlike `Instances.derived` it holds no lock, so `compute` may start threads on the same rows.
    """
    if not isinstance(data, SharedInstances):
        return compute()
    results: dict[Hashable, T] = vars(data).setdefault("_once", {})
    if (result := results.get(key)) is None:
        result = results[key] = compute()
    return result
