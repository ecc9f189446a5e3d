"""NumericCleaner: replacing numbers that are too small, too large or too near a value."""

import sys

import numpy as np

from wekalike.core import Transform, option
from wekalike.data import Floats, Instances, Ints
from wekalike.filters.attribute.columns import map_cells
from wekalike.filters.ranges import RangeFilter
from wekalike.javacompat import round_to

_MOST = sys.float_info.max


class CleanNumbers(Transform):
    scheme: "NumericCleaner"
    columns: Ints

    def apply(self, data: Instances) -> Instances:
        return map_cells(data, self.columns, lambda values, _: self.scheme.cleaned(values))


class NumericCleaner(RangeFilter, name="weka.filters.unsupervised.attribute.NumericCleaner"):
    """Replace numbers that are too small, too large or too near a value, and round them.

    A replacement of NaN makes the value missing.
    """

    row_by_row = True
    flag_order = (
        *("-min", "-min-default", "-max", "-max-default"),
        *("-closeto", "-closeto-default", "-closeto-tolerance", "-R", "-V"),
    )

    min_threshold: float = option("-min", "Replace values below this.", default=-_MOST)
    min_default: float = option("-min-default", "What replaces them.", default=-_MOST)
    max_threshold: float = option("-max", "Replace values above this.", default=_MOST)
    max_default: float = option("-max-default", "What replaces them.", default=_MOST)
    close_to: float = option(
        "-closeto", "Replace values near this, but not equal to it.", default=0.0
    )
    close_to_default: float = option("-closeto-default", "What replaces them.", default=0.0)
    close_to_tolerance: float = option("-closeto-tolerance", "How near that is.", default=1e-6)
    include_class: bool = option("-include-class", "Clean the class too.", default=False)
    decimals: int = option(
        "-decimals", "Round to so many decimals at the end; -1 does not round.", default=-1, max=300
    )

    def build(self, data: Instances) -> tuple[CleanNumbers, Instances]:
        spared = None if self.include_class else data.header.class_index
        columns = [j for j in self.chosen(data.header, "numeric", "date") if j != spared]
        transform = CleanNumbers(self, np.array(columns, dtype=np.intp))
        return transform, transform.apply(data)

    def cleaned(self, values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            gaps = np.abs(values - self.close_to)
            near = (gaps > 0) & (gaps < self.close_to_tolerance)
            replaced = np.select(
                [values < self.min_threshold, values > self.max_threshold, near],
                [self.min_default, self.max_default, self.close_to_default],
                values,
            )
            if self.decimals < 0:
                return replaced
            factor = 10.0**self.decimals
            scaled = replaced * factor
            return np.where(np.isinf(scaled), replaced, round_to(scaled, 0) / factor)
