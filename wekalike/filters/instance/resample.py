"""Weka's filters that sample or reweight rows. They leave later batches alone."""

from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Filter, Sampler, Seeded, option, parse
from wekalike.data import Instances, Ints, SparseCells
from wekalike.errors import OptionError, warn
from wekalike.javacompat import Random, ordered_sum


def check_size(data: Instances, rows: float, scheme: Filter) -> None:
    """Refuse to make more rows than memory is likely to hold."""
    cells, width = data.cells, len(data.attributes)
    if isinstance(cells, SparseCells):
        width = len(cells.values) // max(len(data), 1) + 1
    limits.CELLS.check(int(min(rows, 1e18)) * width, f"The output of {scheme.short_name()}")


def class_rows(codes: Ints, classes: int) -> list[Ints]:
    """The rows of each class, in file order."""
    return [np.flatnonzero(codes == label) for label in range(classes)]


def shuffled_end(items: list[int], count: int, random: Random) -> list[int]:
    """Draw `count` items without replacement, by swapping each to the end of the list."""
    for last in range(len(items) - 1, len(items) - count - 1, -1):
        place = random.next_int(last + 1)
        items[place], items[last] = items[last], items[place]
    return items


class _Resampler(Seeded, Sampler):
    flag_order = ("-B", "-S", "-Z", "-no-replacement", "-V")

    sample_size_percent: float = option(
        "-Z", "Size of the sample, as a percentage of the rows.", default=100.0, min=0, max=1e9
    )
    no_replacement: bool = option("-no-replacement", "Draw no row twice.", default=False)
    invert_selection: bool = option(
        "-V", "Keep the rows that were not drawn; needs -no-replacement.", default=False
    )

    def validate(self) -> None:
        if self.invert_selection and not self.no_replacement:
            raise OptionError(f"{self.short_name()}: -V needs -no-replacement.")
        if self.no_replacement and self.sample_size_percent > 100:
            raise OptionError(f"{self.short_name()}: with -no-replacement, -Z is at most 100.")

    def supports(self) -> Capabilities:
        return replace(super().supports(), oversamples=not self.no_replacement)

    def drawn(self, rows: Ints, count: int, random: Random) -> Ints:
        if not self.no_replacement:
            return rows[random.ints(len(rows), count)]
        items, end = shuffled_end(rows.tolist(), count, random), len(rows) - count
        return np.array(items[:end] if self.invert_selection else items[end:], dtype=np.intp)


class Resample(_Resampler, name="weka.filters.unsupervised.instance.Resample"):
    """Draw a random sample of the rows, with or without replacement."""

    capabilities = Capabilities.everything(weights=False)

    def sample(self, data: Instances) -> Instances:
        count = int(len(data) * self.sample_size_percent / 100)
        check_size(data, count, self)
        return data.take(self.drawn(np.arange(len(data)), count, Random(self.seed)))


class SupervisedResample(_Resampler, name="weka.filters.supervised.instance.Resample"):
    """Draw a random sample from each class, keeping the class shares or evening them out."""

    capabilities = Capabilities.everything(weights=False, numeric_class=False, no_class=False)

    bias_to_uniform_class: float = option(
        "-B", "0 keeps the class shares, and 1 makes them equal.", default=0.0, min=0, max=1
    )

    def sample(self, data: Instances) -> Instances:
        check_size(data, len(data) * self.sample_size_percent / 100, self)
        # Weka takes a missing class for the first class.
        groups = class_rows(np.maximum(data.class_codes, 0), data.header.num_classes)
        present, bias = sum(len(rows) > 0 for rows in groups), self.bias_to_uniform_class
        random, chosen = Random(self.seed), [np.empty(0, dtype=np.intp)]
        for label, rows in zip(data.header.class_attribute.labels, groups, strict=True):
            if not len(rows):
                continue
            share = (1 - bias) * len(rows) + bias * len(data) / present
            count = int(self.sample_size_percent / 100 * share)
            if self.no_replacement and count > len(rows):
                warn(f"Resample: the class '{label}' has too few rows for -B, so all are drawn.")
                count = len(rows)
            chosen.append(self.drawn(rows, count, random))
        return data.take(np.concatenate(chosen))


class SpreadSubsample(Seeded, Sampler, name="weka.filters.supervised.instance.SpreadSubsample"):
    """Drop random rows until no class is more than so many times as large as the smallest."""

    capabilities = Capabilities.everything(
        weights=False, numeric_class=False, no_class=False, unlabelled=False
    )
    flag_order = ("-M", "-X", "-S", "-W")

    distribution_spread: float = option(
        "-M", "The greatest ratio of class sizes: 1 for equal, 0 for any.", default=0.0, min=0
    )
    max_count: float = option(
        "-X",
        "The most rows of a class; 0 for any.",
        default=0.0,
        min=0,
        max=2**31,
        convert=lambda count: float(int(count)),
    )
    adjust_weights: bool = option(
        "-W", "Weight the kept rows so that each class keeps its total.", default=False
    )

    def sample(self, data: Instances) -> Instances:
        groups = [
            rows for rows in class_rows(data.class_codes, data.header.num_classes) if len(rows)
        ]
        random, chosen = Random(self.seed), [np.empty(0, dtype=np.intp)]
        smallest = min(groups, key=len, default=chosen[0])
        for rows in groups:
            taken: dict[int, None] = {}
            count = self._count(len(rows), len(smallest), rows is smallest)
            while len(taken) < count:
                taken[random.next_int(len(rows))] = None
            chosen.append(rows[list(taken)])
        sample = data.take(np.concatenate(chosen))
        if self.adjust_weights:
            shares = data.class_weights() / np.maximum(sample.class_counts(), 1)
            sample = sample.with_weights(shares[sample.class_codes])
        return sample

    def _count(self, size: int, least: int, is_smallest: bool) -> int:
        spread = self.distribution_spread
        whole = spread == 0 or (spread < 1 and is_smallest)
        count = size if whole else min(size, spread * least)
        return int(min(count, self.max_count) if self.max_count else count)


class ClassBalancer(Sampler, name="weka.filters.supervised.instance.ClassBalancer"):
    """Weight the rows so that every class has the same total. No row is added or dropped."""

    capabilities = Capabilities.everything(no_class=False)

    num_intervals: int = option(
        "-num-intervals", "Bins of equal width for a numeric class.", default=10, min=1, max=10**6
    )

    def sample(self, data: Instances) -> Instances:
        binned = data.select([data.header.class_column])
        if not binned.header.class_attribute.is_nominal:
            spec = f"weka.filters.unsupervised.attribute.Discretize -Y -B {self.num_intervals}"
            binned = parse(spec, Filter).fit(binned.with_class(None))[1].with_class(0)
        # Weka takes a missing class for the first class.
        codes, known = np.maximum(binned.class_codes, 0), data.weights != 0
        totals = np.bincount(codes, data.weights, max(binned.header.num_classes, 1))
        weights = data.weights.copy()
        # Weka divides by the declared classes, so the total shrinks if one is empty.
        each = ordered_sum(totals) / len(totals)
        weights[known] = each * weights[known] / totals[codes[known]]
        return data.with_weights(weights)
