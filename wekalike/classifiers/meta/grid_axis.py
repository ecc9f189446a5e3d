"""One axis of a GridSearch: its coordinates, their values, and the option that they set."""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from wekalike.core import Scheme
from wekalike.core.options import Option
from wekalike.data import Header, Instances
from wekalike.errors import OptionError, first_few
from wekalike.filters.expressions.evaluation import numbers
from wekalike.javacompat.arithmetic import NEAR

S = TypeVar("S", bound=Scheme)


class Axis(NamedTuple):
    letter: str
    path: str
    low: float
    high: float
    step: float
    base: float
    expression: str

    def size(self) -> int:
        """The number of coordinates."""
        steps = (self.high - self.low) / self.step if self.step > 0 else math.nan
        if not 0 < steps < 1e15 or abs(self.coordinate(round(steps)) - self.high) > NEAR:
            low, high, step = (f"-{self.letter}-{end}" for end in ("min", "max", "step"))
            raise OptionError(f"GridSearch: {high} must lie a whole number of {step} above {low}.")
        return round(steps) + 1

    def coordinate(self, place: int) -> float:
        return self.low + place * self.step

    def value(self, place: int) -> float:
        names = {"I": self.coordinate(place), "BASE": self.base, "STEP": self.step}
        names |= {"FROM": self.low, "MIN": self.low, "TO": self.high, "MAX": self.high}
        return float(
            numbers(self.expression, Instances(Header("", ()), np.empty((1, 0))), names)[0]
        )

    def set_in(self, search: S, place: int) -> S:
        """The search with the value of this place in its classifier or its filter.

        Weka's package names an option from the classifier down, and Weka 3.6 from the search.
        """
        names, parts = self.path.split("."), search.settings()
        from_search = len(names) > 1 and names[0] in ("classifier", "filter") and parts[names[0]]
        if not from_search or (not parts["filter"] and _find(parts["classifier"], names[0])):
            names.insert(0, "classifier")
        return self._set(search, names, self.value(place))

    def _set(self, scheme: S, names: list[str], value: float) -> S:
        declared = _find(scheme, names[0])
        inner = getattr(scheme, declared.name) if declared else None
        if declared and len(names) > 1 and isinstance(inner, Scheme):
            return scheme.replace(**{declared.name: self._set(inner, names[1:], value)})
        if not declared or len(names) > 1 or declared.type not in (int, float, bool):
            usable = [
                each.gui_name
                for each in scheme.options()
                if each.type in (int, float) or each.style
            ]
            raise OptionError(
                f"GridSearch: -{self.letter}-property {self.path} is no numeric option of "
                f"{scheme.short_name()}, which has {first_few(usable, 8)}."
            )
        typed = declared.type(value) if math.isfinite(value) else value
        return scheme.replace(**{declared.name: typed})


def _find(scheme: Scheme, name: str) -> Option | None:
    return next((o for o in scheme.options() if o.gui_name.lower() == name.lower()), None)
