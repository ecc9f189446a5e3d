"""InterquartileRange: flagging values that lie far outside the quartiles."""

import numpy as np

from wekalike.core import Capabilities, Transform, option
from wekalike.data import Attribute, Floats, Instances, Ints, select_range
from wekalike.errors import OptionError, warn
from wekalike.filters.attribute.base import WeightKeeper
from wekalike.filters.attribute.columns import splice
from wekalike.filters.ranges import range_option


class FlagOutliers(Transform):
    """`quartiles` has three rows, and a column for each of `columns`."""

    scheme: "InterquartileRange"
    columns: Ints
    quartiles: Floats

    def apply(self, data: Instances) -> Instances:
        scheme, values = self.scheme, data.select(self.columns.tolist()).values
        low, median, high = self.quartiles
        with np.errstate(all="ignore"):
            spread = high - low
            outlier, extreme = (
                (values > high + factor * spread) | (values < low - factor * spread)
                for factor in (scheme.outlier_factor, scheme.extreme_values_factor or 0)
            )
            offsets = (values - median) / spread
        if not scheme.extreme_values_as_outliers:
            outlier &= ~extreme
        if scheme.detection_per_attribute:
            prefixes = [f"{data.header.names[j]}_" for j in self.columns.tolist()]
            parts = [outlier, extreme, offsets][: 2 + scheme.output_offset_multiplier]
        else:
            prefixes, parts = [""], [flags.any(axis=1)[:, None] for flags in (outlier, extreme)]
        attributes = [new for prefix in prefixes for new in _attributes(prefix)[: len(parts)]]
        block = np.stack(parts, axis=2).reshape(len(data), len(attributes)).astype(float)
        flagged = splice(data, {len(data.attributes): (attributes, block)})
        return Instances(flagged.header, flagged.cells, sparse=False)


def _attributes(prefix: str) -> list[Attribute]:
    flags = (
        Attribute.nominal(prefix + name, ("no", "yes")) for name in ("Outlier", "ExtremeValue")
    )
    return [*flags, Attribute(f"{prefix}Offset")]


def _quartiles(values: Floats) -> Floats:
    """Weka sorts missing values last, and where it averages two values takes them one too high."""
    ranked, count = np.sort(values, axis=0), len(values)
    half, quarter = count // 2, count // 4
    with np.errstate(all="ignore"):
        return np.array(
            [
                ranked[place] if exact else (ranked[place] + ranked[place + 1]) / 2
                for place, exact in (
                    (quarter, half % 2),
                    (half, count % 2),
                    (count - quarter - 1, half % 2),
                )
            ]
        )


class InterquartileRange(
    WeightKeeper, name="weka.filters.unsupervised.attribute.InterquartileRange"
):
    """Append attributes that flag outliers and extreme values.

    These lie so many interquartile ranges below the first quartile, or above the third.
    RemoveWithValues can then drop their rows. As in Weka, every row gets the weight 1.
    """

    capabilities = Capabilities.everything(weights=False, min_rows=3)

    attribute_indices: str = range_option("-R")
    outlier_factor: float = option("-O", "The ranges that make an outlier.", default=3.0, min=0)
    extreme_values_factor: float | None = option(
        "-E", "The ranges that make an extreme value; else twice -O.", default=None
    )
    extreme_values_as_outliers: bool = option(
        "-E-as-O", "Flag extreme values as outliers too.", default=False
    )
    detection_per_attribute: bool = option("-P", "Flag each attribute by itself.", default=False)
    output_offset_multiplier: bool = option(
        "-M", "Add each value's distance from the median, in ranges. Implies -P.", default=False
    )

    def validate(self) -> None:
        if self.extreme_values_factor is None:
            object.__setattr__(self, "extreme_values_factor", 2 * self.outlier_factor)
        if not (self.extreme_values_factor or 0) > self.outlier_factor:
            raise OptionError("InterquartileRange: -E must be above -O.")
        if self.output_offset_multiplier:
            object.__setattr__(self, "detection_per_attribute", True)

    def build(self, data: Instances) -> tuple[FlagOutliers, Instances]:
        header = data.header
        listed = set(select_range(self.attribute_indices, header.names))
        columns = [j for j in header.inputs if j in listed and header.attributes[j].is_numeric]
        values = data.select(columns).values
        if np.isnan(values).any():
            warn(
                "As in Weka, InterquartileRange ranks missing values above all others, which "
                "shifts the quartiles. Use ReplaceMissingValues first."
            )
        transform = FlagOutliers(self, np.array(columns, dtype=np.intp), _quartiles(values))
        return transform, transform.apply(data)
