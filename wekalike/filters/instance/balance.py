"""Random over- and undersampling, and the base of filters that grow the smaller classes."""

import numpy as np

from wekalike.core import Capabilities, Sampler, option
from wekalike.data import Instances, Ints
from wekalike.filters.instance.resample import check_size, class_rows
from wekalike.javacompat import Random


class _Balancer(Sampler):
    capabilities = Capabilities.everything(numeric_class=False, no_class=False)

    ratio: float = option(
        "--ratio",
        "The size of the smallest class over that of the largest, afterwards.",
        default=1.0,
        min=1e-6,
        max=1,
    )
    seed: int = option("-S", "Seed of the random numbers.", default=1)


class Oversampler(_Balancer):
    """Adds rows to every class that is too small, after the given rows. Write `new_rows`."""

    capabilities = Capabilities.everything(numeric_class=False, no_class=False, oversamples=True)

    def new_rows(self, data: Instances, rows: Ints, count: int, random: Random) -> Instances:
        """About `count` more rows of the class whose present rows are `rows`."""
        raise NotImplementedError(f"{type(self).__name__} must define new_rows()")

    def sample(self, data: Instances) -> Instances:
        groups = class_rows(data.class_codes, data.header.num_classes)
        target = int(max(map(len, groups)) * self.ratio)
        short = [rows for rows in groups if 0 < len(rows) < target]
        check_size(data, len(data) + sum(target - len(rows) for rows in short), self)
        random, output = Random(self.seed), data
        for rows in short:
            output = output.append(self.new_rows(data, rows, target - len(rows), random))
        return output


class RandomOverSampler(Oversampler, name="wekalike.filters.RandomOverSampler"):
    """Repeat random rows of the smaller classes until the classes are balanced."""

    def new_rows(self, data: Instances, rows: Ints, count: int, random: Random) -> Instances:
        return data.take(rows[random.ints(len(rows), count)])


class RandomUnderSampler(_Balancer, name="wekalike.filters.RandomUnderSampler"):
    """Drop random rows of the larger classes until the classes are balanced.

    The rows that stay keep their order.
    """

    def sample(self, data: Instances) -> Instances:
        target = int(data.class_counts()[data.minority_class()] / self.ratio)
        random, kept = Random(self.seed), np.ones(len(data), dtype=bool)
        for rows in class_rows(data.class_codes, data.header.num_classes):
            if len(rows) > target:
                kept[rows[random.permutation(len(rows))[target:]]] = False
        return data.take(kept)
