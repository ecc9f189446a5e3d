"""NumericTransform: a function of Java's Math class, applied to each number."""

import math
from collections.abc import Callable

import numpy as np

from wekalike.core import Transform, option
from wekalike.data import Floats, Instances, Ints
from wekalike.filters.attribute.columns import map_cells
from wekalike.filters.ranges import RangeFilter, range_option
from wekalike.javacompat import exp, log

_NAMED_ALIKE = "abs cbrt ceil cos cosh expm1 floor log10 log1p rint sin sinh sqrt tan tanh"
_METHODS: dict[str, Callable[[Floats], Floats]] = {
    **{name: getattr(np, name) for name in _NAMED_ALIKE.split()},
    "acos": np.arccos,
    "asin": np.arcsin,
    "atan": np.arctan,
    "exp": exp,
    "log": log,
    "nextDown": lambda x: np.nextafter(x, -np.inf),
    "nextUp": lambda x: np.nextafter(x, np.inf),
    "signum": lambda x: np.copysign(np.sign(x), x),
    "toDegrees": lambda x: x * (180 / math.pi),
    "toRadians": lambda x: x * (math.pi / 180),
    "ulp": lambda x: np.where(np.isinf(x), np.inf, np.spacing(abs(x))),
}


class ApplyMethod(Transform):
    columns: Ints
    method: str

    def apply(self, data: Instances) -> Instances:
        with np.errstate(all="ignore"):
            return map_cells(data, self.columns, self._results)

    def _results(self, values: Floats, _: Ints) -> Floats:
        results = _METHODS[self.method](values)
        return np.where(np.isinf(results), np.nan, results)


class NumericTransform(RangeFilter, name="weka.filters.unsupervised.attribute.NumericTransform"):
    """Apply a function, such as the square root, to each number of some attributes.

    A result that is not finite is missing.
    """

    row_by_row = True
    flag_order = ("-V", "-R")

    attribute_indices: str = range_option("-R", default="", always=False)
    class_name: str = option(
        "-C",
        "Where Weka finds the function; the choice has no effect here.",
        default="java.lang.Math",
        choices=("java.lang.Math", "java.lang.StrictMath"),
    )
    method_name: str = option("-M", "The function.", default="abs", choices=sorted(_METHODS))

    def build(self, data: Instances) -> tuple[ApplyMethod, Instances]:
        columns = np.array(self.chosen(data.header, "numeric", "date"), dtype=np.intp)
        transform = ApplyMethod(columns, self.method_name)
        return transform, transform.apply(data)
