"""Rows as points in space, and what the members that learn from points have in common."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from wekalike.classifiers.imbalance.calibrators import SigmoidMap
from wekalike.core import Model, Record
from wekalike.data import Bools, Floats, Instances, Ints

_MOST_LABELS, _ROWS_AT_ONCE = 64, 4096
_LARGEST = 1e100
# A model whose held-out loss is this many nats worse gets 1/e of the share.
_NATS = 3.0


class PointCoding(Record):
    """Coordinate i is read from `columns[i]`, and is then centred and divided by `spreads[i]`.

    It is 1 or 0 as the cell equals `levels[i]`, which may be missing. If `widths[i]` is above 0,
    it is a number instead, whose far tails are pulled in towards its median `levels[i]`.
    """

    columns: Ints
    levels: Floats
    widths: Floats
    centres: Floats
    spreads: Floats

    @classmethod
    def fit(cls, data: Instances, most: int) -> "PointCoding | None":
        """The coding of the inputs that vary, unless it has more than `most` coordinates.

        Its points lie 1 from their centre, on average.
        """
        found = ((j, *each) for j in data.header.inputs for each in _coordinates(data, j))
        if len(plan := list(islice(found, most + 1))) > most:
            return None
        columns, levels, widths = np.reshape(plan, (-1, 3)).T
        raw = cls(columns.astype(np.intp), levels, widths, 0 * widths, np.ones(len(plan)))
        points = raw.apply(data)
        # Two labels are then as far apart as two random values of a number.
        spreads = np.where(widths > 0, points.std(axis=0), 1)
        spreads *= np.sqrt((points / spreads).var(axis=0).sum())
        return cls(raw.columns, levels, widths, points.mean(axis=0), spreads)

    def apply(self, data: Instances) -> Floats:
        read, places = np.unique(self.columns, return_inverse=True)
        cells = data.select(read.tolist()).values[:, places]
        missing, numeric = np.isnan(cells), self.widths > 0
        steps = (cells.clip(-_LARGEST, _LARGEST) - self.levels) / np.where(numeric, self.widths, 1)
        matches = (cells == self.levels) | (missing & np.isnan(self.levels))
        points = np.where(numeric, np.arcsinh(np.where(missing, 0, steps)), matches)
        return np.asarray((points - self.centres) / self.spreads)


def _coordinates(data: Instances, j: int) -> list[tuple[float, float]]:
    """The level and the width of each coordinate of one attribute."""
    column = data.column(j)
    known = column[~np.isnan(column)].clip(-_LARGEST, _LARGEST)
    found = [(np.nan, 0.0)] if 0 < len(known) < len(column) else []
    values, counts = np.unique(known, return_counts=True)
    if len(values) < 2:
        return found
    if data.attributes[j].is_nominal or len(values) == 2:
        commonest = np.argsort(-counts, kind="stable")[:_MOST_LABELS]
        return found + [(value, 0.0) for value in values[commonest][counts[commonest] > 1]]
    low, median, high = np.quantile(known, [0.25, 0.5, 0.75])
    width = 1.5 * (high - low or known.std())
    return found + [(median, width)] * bool(width > 1 / _LARGEST)


class Sample(NamedTuple):
    """Training points, which of them are of the rare class, and weights above 0 whose mean is 1."""

    points: Floats
    rare: Bools
    weights: Floats

    def take(self, rows: Ints | Bools) -> "Sample":
        return Sample(self.points[rows], self.rare[rows], self.weights[rows])


class PointScorer(Record):
    def chances(self, points: Floats) -> Floats:
        """The probability of the rare class at each point."""
        raise NotImplementedError


class PointModel(Model):
    """A scorer as the model of two classes, the rare one second."""

    coding: PointCoding
    scorer: PointScorer

    def distribution(self, data: Instances) -> Floats:
        blocks = data.blocks(_ROWS_AT_ONCE * len(data.attributes))
        chances = np.concatenate([self.scorer.chances(self.coding.apply(each)) for each in blocks])
        return np.column_stack([1 - chances, chances])


class Trial(NamedTuple):
    """One setting's held-out scores, their sigmoid, and its log-likelihood."""

    scores: Floats
    sigmoid: SigmoidMap
    merit: float

    @classmethod
    def of(cls, scores: Floats, sample: Sample) -> "Trial":
        sigmoid = SigmoidMap.fit(scores, sample.rare, sample.weights)
        chances = sigmoid.apply(scores).clip(1e-4, 1 - 1e-4)
        merit = np.log(np.where(sample.rare, chances, 1 - chances)) @ sample.weights
        return cls(scores, sigmoid, float(merit))


class Mixture(Record, tag="wekalike.BlendMixture"):
    """Turns the scores of rival settings into one probability, by a sigmoid and a share each."""

    sigmoids: tuple[SigmoidMap, ...]
    shares: Floats

    @classmethod
    def of(cls, trials: list[Trial]) -> tuple["Mixture", Ints, Floats]:
        """The mixture, which of the trials it keeps, and its held-out chances."""
        merits = np.array([each.merit for each in trials])
        shares = np.exp((merits - merits.max()) / _NATS)
        kept = np.flatnonzero(shares > 0.02)
        mixture = cls(tuple(trials[i].sigmoid for i in kept), shares[kept] / shares[kept].sum())
        return mixture, kept, mixture.apply(np.array([trials[i].scores for i in kept]))

    def apply(self, scores: Floats) -> Floats:
        parts = zip(self.shares, self.sigmoids, scores, strict=True)
        return np.asarray(sum(share * each.apply(row) for share, each, row in parts))
