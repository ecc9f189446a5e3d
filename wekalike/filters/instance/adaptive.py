"""Borderline-SMOTE and ADASYN, which put their new rows where a class is hard to learn."""

from typing import NamedTuple

import numpy as np

from wekalike.core import option
from wekalike.data import Floats, Instances, Ints, bootstrap_rows
from wekalike.errors import warn
from wekalike.filters.attribute.columns import columns_where, remake
from wekalike.filters.instance.balance import Oversampler
from wekalike.filters.instance.synthesis import Space, between, numeric_inputs
from wekalike.javacompat import Random


class Steps(NamedTuple):
    """New row i lies `gaps[i]` of the way from the class's row `sources[i]` to its neighbour."""

    neighbours: Ints
    sources: Ints
    picks: Ints
    gaps: Floats


class Interpolator(Oversampler):
    """Balances the classes with rows between neighbours. `steps` says where they lie."""

    nearest_neighbors: int = option(
        "-K", "Neighbours in the class, towards which new rows lie.", default=5, min=1
    )

    def steps(self, data: Instances, rows: Ints, k: int, count: int, random: Random) -> Steps:
        """By default, from random rows of the class towards any of their `k` neighbours."""
        neighbours = rows[Space(data, rows, fill=True).neighbours(np.arange(len(rows)), k)]
        sources = random.ints(len(rows), count)
        return Steps(neighbours, sources, random.ints(k, count), random.doubles(count))

    def new_rows(self, data: Instances, rows: Ints, count: int, random: Random) -> Instances:
        label = data.header.class_attribute.labels[data.class_codes[rows[0]]]
        k = min(self.nearest_neighbors, len(rows) - 1)
        if k < self.nearest_neighbors:
            cure = f"-K is lowered to {k}" if k else "it stays as it is"
            warn(f"{self.short_name()}: the class '{label}' has {len(rows)} row(s), so {cure}.")
        if k < 1:
            return data.take([])
        known = data.labelled()
        rows = np.flatnonzero(known.class_codes == data.class_codes[rows[0]])
        neighbours, sources, picks, gaps = self.steps(known, rows, k, count, random)
        made = between(known, rows, neighbours, sources, picks, gaps[:, None])
        # Where only the neighbour lacks a number, the row's own is better than none.
        own, numbers = known.take(rows[sources]), set(numeric_inputs(data))
        lacking = {j: made.attributes[j] for j in columns_where(made, np.isnan) if j in numbers}

        def known_first(j: int) -> Floats:
            return np.where(np.isnan(made.column(j)), own.column(j), made.column(j))

        return remake(made, lacking, known_first).with_weights(own.weights)


class _AdaptiveSampler(Interpolator):
    def sources(self, space: Space, codes: Ints, rows: Ints, count: int, random: Random) -> Ints:
        """For each new row, the place in `rows` of the row that it starts from."""
        raise NotImplementedError

    def steps(self, data: Instances, rows: Ints, k: int, count: int, random: Random) -> Steps:
        space = Space(data, np.arange(len(data)), fill=True)
        sources = self.sources(space, data.class_codes, rows, count, random)
        picks, gaps = random.ints(k, len(sources)), random.doubles(len(sources))
        return Steps(space.neighbours(rows, k, rows), sources, picks, gaps)

    def evenly(self, rows: Ints, count: int, random: Random, cause: str) -> Ints:
        warn(f"{self.short_name()}: {cause}, so its new rows start from all its rows alike.")
        return random.ints(len(rows), count)


def foreign_shares(space: Space, codes: Ints, rows: Ints, k: int) -> Floats:
    """For each row, the share of other classes among its nearest neighbours."""
    neighbours = space.neighbours(rows, min(k, len(codes) - 1))
    return np.asarray((codes[neighbours] != codes[rows, None]).mean(axis=1))


class BorderlineSMOTE(_AdaptiveSampler, name="wekalike.filters.BorderlineSMOTE"):
    """Balance the classes with SMOTE's rows, made only from rows on a class's border.

    A row is on the border if at least half of its neighbours, but not all, are of other classes
    (Han, Wang and Mao, 2005).
    """

    border_neighbors: int = option(
        "-M", "Neighbours of any class that say whether a row is on the border.", default=10, min=1
    )

    def sources(self, space: Space, codes: Ints, rows: Ints, count: int, random: Random) -> Ints:
        shares = foreign_shares(space, codes, rows, self.border_neighbors)
        border = np.flatnonzero((shares >= 0.5) & (shares < 1))
        if not len(border):
            return self.evenly(rows, count, random, "a class has no row on a border")
        return border[random.ints(len(border), count)]


class ADASYN(_AdaptiveSampler, name="wekalike.filters.ADASYN"):
    """Balance the classes with SMOTE's rows, making most from rows amid other classes.

    A row's share of the new rows follows the share of other classes among its -K neighbours
    (He, Bai, Garcia and Li, 2008). Each is rounded, so the balance is not exact.
    """

    def sources(self, space: Space, codes: Ints, rows: Ints, count: int, random: Random) -> Ints:
        shares = foreign_shares(space, codes, rows, self.nearest_neighbors)
        if not shares.any():
            return self.evenly(rows, count, random, "a class has no neighbours of other classes")
        copies = np.rint(shares / shares.sum() * count).astype(np.intp)
        if not copies.any():  # So few rows are wanted that every share rounds to none.
            return np.sort(bootstrap_rows(shares, random, count))
        return np.repeat(np.arange(len(rows)), copies)
