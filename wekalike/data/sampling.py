"""Weka's weighted bootstrap, and the generator that it seeds from the data."""

import numpy as np

from wekalike.data.instances import Instances
from wekalike.data.text import row_text
from wekalike.data.types import Floats, Ints
from wekalike.errors import DataError
from wekalike.javacompat import Random, ordered_sum, string_hash


def data_random(data: Instances, seed: int, rows: Ints | None = None) -> Random:
    """A generator seeded from `seed` and the text of one row, so each fold gets its own.

    With `rows`, it is that of `data.take(rows)`, without the copy.
    """
    count = len(data if rows is None else rows)
    if not count:
        return Random(seed)
    place = Random(seed).next_int(count)
    return Random(string_hash(row_text(data, place if rows is None else rows[place])) + seed)


class Urn:
    """Draws rows with replacement, in proportion to their weights."""

    def __init__(self, weights: Floats) -> None:
        self.size, total = len(weights), ordered_sum(weights)
        if self.size and (not total > 0 or weights.min() < 0):
            raise DataError(
                "Rows can be resampled only if no weight is negative and some are not 0."
            )
        self.shares, self.aliases = _alias_table(self.size * (weights / total))
        self.is_even = bool((self.shares >= 1).all())

    def draw(self, random: Random, count: int) -> Ints:
        draws = self.size * random.doubles(count if self.size else 0)
        rows = draws.astype(np.intp)
        if self.is_even:
            return rows
        return np.where(draws < self.shares[rows] + rows, rows, self.aliases[rows])


def bootstrap_rows(weights: Floats, random: Random, count: int | None = None) -> Ints:
    """Draw `count` rows (default: as many as there are) in proportion to their weights."""
    return Urn(weights).draw(random, len(weights) if count is None else count)


def bootstrap(data: Instances, random: Random, count: int | None = None) -> Instances:
    """A weighted bootstrap sample, in draw order and with weights of 1."""
    return data.take(bootstrap_rows(data.weights, random, count)).with_weights(None)


def _alias_table(shares: Floats) -> tuple[Floats, Ints]:
    """Walker's alias method: row i keeps `shares[i]` of its slot and gives away the rest."""
    light = shares < 1
    if light.all() or not light.any():
        return shares, np.zeros(len(shares), dtype=np.intp)
    queue = np.flatnonzero(light).tolist() + np.flatnonzero(~light)[::-1].tolist()
    left, aliases, heavy = shares.tolist(), [0] * len(shares), int(light.sum())
    for row in queue[:-1]:
        donor = aliases[row] = queue[heavy]
        left[donor] += left[row] - 1
        heavy += left[donor] < 1
        if heavy == len(queue):
            break
    return np.array(left), np.array(aliases, dtype=np.intp)
