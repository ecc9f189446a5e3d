"""Augment: more rows of the rare classes, made by noise or by a user's function."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wekalike.core import option, registry
from wekalike.data import Floats, Instances, Ints
from wekalike.errors import DataError, OptionError, did_you_mean
from wekalike.filters.instance.balance import Oversampler
from wekalike.javacompat import Random

Augmenter = Callable[[Instances, np.random.Generator], "Instances | ArrayLike"]


class _FunctionName(str):
    """A name that carries its function. A model file stores the name alone."""

    function: Augmenter
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        """Two functions may have one name, as all lambdas do."""
        function = getattr(other, "function", self.function)
        return str.__eq__(self, other) is True and function is self.function


class Augment(Oversampler, name="wekalike.filters.Augment"):
    """Add changed copies of random rows of the smaller classes, until the classes are balanced.

    By default each number gets normal noise, and a label is sometimes swapped for that of
    another row of the class. Missing values stay missing.

    A function of your own may make the changes. It is given the copies as `Instances` and a
    NumPy generator, and returns as many rows. Pass it to `Augment.using` in Python, or return
    it from a plugin's `wekalike_augmenters` hook and name it with --function.
    """

    noise: float = option(
        "--noise",
        "The noise's deviation as a share of the class's own, and the chance of a swap.",
        default=0.1,
        min=0,
        max=1,
        when=lambda scheme: scheme.function is None,
    )
    function: str | None = option("--function", "The name of a plugin's function.", default=None)

    @classmethod
    def using(cls, function: Augmenter, **options: Any) -> "Augment":
        """The filter with a function of your own in place of the noise."""
        name = _FunctionName(getattr(function, "__name__", "function"))
        name.function = function
        return cls(function=name, **options)

    def validate(self) -> None:
        if self.function is not None and self.noise != Augment.noise:
            raise OptionError("Augment: --noise and --function exclude each other. Choose one.")

    def new_rows(self, data: Instances, rows: Ints, count: int, random: Random) -> Instances:
        copies = data.take(rows[random.ints(len(rows), count)])
        generator = np.random.default_rng(random.next_int(2**30))
        if self.function is None:
            return copies.with_values(self._noisy(copies, data.take(rows), generator))
        changed = _find_function(self.function)(copies, generator)
        values = changed.values if isinstance(changed, Instances) else np.asarray(changed, float)
        if fault := _fault(copies, values):
            raise DataError(f"Augment: the function '{self.function}' {fault}.")
        return copies.with_values(values)

    def _noisy(self, copies: Instances, whole: Instances, generator: np.random.Generator) -> Floats:
        values = copies.values.copy(order="F")
        for j in copies.header.inputs:
            column, known = values[:, j], whole.column(j)[np.isfinite(whole.column(j))]
            if len(known) and copies.attributes[j].is_numeric:
                column += generator.normal(0, self.noise * known.std(), len(column))
            elif len(known) and copies.attributes[j].is_nominal:
                swapped = (generator.random(len(column)) < self.noise) & ~np.isnan(column)
                column[swapped] = generator.choice(known, swapped.sum())
        return values


def _find_function(name: str) -> Augmenter:
    """Only a function that was passed in or that a plugin offers: a name never imports one."""
    if isinstance(name, _FunctionName):
        return name.function
    offered: dict[str, Augmenter] = {
        each.__name__: each for each in registry.plugins().gather("wekalike_augmenters", Callable)
    }
    if name not in offered:
        raise OptionError(
            f"No plugin offers a function named '{name}'.{did_you_mean(name, offered)} "
            "Return it from the hook wekalike_augmenters, and load that module with --plugin."
        )
    return offered[name]


def _fault(copies: Instances, values: Floats) -> str | None:
    if values.shape != copies.values.shape:
        return f"must return rows of shape {copies.values.shape}, not {values.shape}"
    if not np.array_equal(values[:, copies.header.class_column], copies.class_values):
        return "must leave the class as it is"
    for attribute, column in zip(copies.attributes, values.T, strict=True):
        codes = np.arange(len(attribute.labels) + len(attribute.bags))
        if not attribute.is_numeric and not (np.isin(column, codes) | np.isnan(column)).all():
            return f"gave '{attribute.name}' a value that is not the index of a label"
    return None
